# One token of a streamed reply.

# Text released by this token; empty while a character or a possible stop word is incomplete
string text
int32 token  # Token id
TokenProbArray probs  # The candidates at this position
