# A model's vocabulary.

string model  # Kind of tokenizer, such as gpt2 or llama
uint32 bos_token_id  # Id of the beginning-of-sequence token
uint32 eos_token_id  # Id of the end-of-sequence token
uint32 unknown_token_id  # Id of the token for text outside the vocabulary
uint32 padding_token_id  # Id of the padding token
uint32 separator_token_id  # Id of the token between two texts
bool add_bos_token  # A prompt should start with the beginning-of-sequence token
string chat_template  # Jinja source that turns a chat into a prompt
