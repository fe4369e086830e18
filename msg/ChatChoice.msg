# A whole chat reply.

ChatMessage message  # The assistant's turn
TokenProbArray[] logprobs  # Candidates at each token, as natural logarithms; empty if n_probs is 0
string finish_reason  # stop, length or tool_calls
int32 index  # Place among the choices, from 0
