# A model's identity and origin: the GGUF keys under general.

string architecture  # Network family, such as llama
uint32 quantization_version  # Revision of the quantized block formats
uint32 alignment  # Alignment of tensor data in the file, in bytes
string name  # Display name
string author  # Who made the model
string version  # The model's version
string organization  # Who published it
string basename  # Family name, without size or fine-tune
string finetune  # What it was tuned for, such as Instruct
string description  # Free text about the model
string quantized_by  # Who quantized this file
string size_label  # Number of weights in short, such as 360M
string license  # Licence, as an SPDX expression
string license_name  # The licence's full name
string license_link  # Address of the licence text
string url  # Address of the model's home page
string repo_url  # Address of its repository
string doi  # Digital Object Identifier
string uuid  # Unique id of the model
string file_type  # Main tensor type, such as MOSTLY_Q8_0

# Beyond llama_msgs:
string[] tags  # Search terms
string[] languages  # Codes of the languages that it knows
string[] datasets  # Data sets that it was trained on
