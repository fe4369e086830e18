# One candidate for a position in the reply.

int32 token  # Token id
float32 probability  # From 0 to 1; a natural logarithm in chat logprobs
string token_text  # The token as text
