# The model's request to run a tool.

string name  # The tool's name
string arguments  # A JSON object as text; in a chunk, the next fragment of it
string id  # Names this call, for the answering turn's tool_call_id
int32 index 0  # Place among the reply's calls, from 0
