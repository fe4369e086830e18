# One token of a streamed reply.

# Text released by this token; empty while a character or a possible stop word is incomplete
string text
int32 token  # Token id; -1 if feedback lags and this holds the text of several tokens
TokenProbArray probs  # The candidates at this position
