# Token counts of a chat completion.

int32 completion_tokens  # Tokens generated
int32 prompt_tokens  # Tokens in the prompt
int32 total_tokens  # Their sum
