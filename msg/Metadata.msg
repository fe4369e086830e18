# What a GGUF file says of its model. A missing key gives an empty string, 0 or false.

GeneralInfo general  # Identity and origin
ModelInfo model  # Shape of the network
TokenizerInfo tokenizer  # Vocabulary and chat template
