# A step of a streamed chat reply.

ChatDeltaChunk delta  # What this step adds
TokenProbArray logprobs  # Candidates at this token, as natural logarithms
string finish_reason  # Empty while the reply goes on; else stop, length or tool_calls
int32 index 0  # Place among the choices, from 0
