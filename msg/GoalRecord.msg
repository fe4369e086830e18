# A finished goal of either front, with what it takes to explain it. It holds what people said.

std_msgs/Header header  # Its stamp is the goal's end, by the node's clock
string endpoint  # Such as generate_response or /v1/chat/completions
string id  # An action's goal id in hexadecimal, or an HTTP reply's id; else empty
string model  # The name of the model's file
# What the model read, with <__media__> for each tile; or the sentence; or the state and questions
string prompt
int32[] prompt_tokens  # The same as tokens, with -1 for each of a picture or clip
string reply  # What the model wrote, unparsed; or the interpretation or the answers as JSON
int32[] reply_tokens  # The tokens that it wrote
uint32 seed  # The seed that was used, also if the goal left it to chance
string settings  # A JSON object: priority, limits, sampling, grammar and LoRA scales, as applied
string[] warnings  # What the goal asked for in vain
Outcome outcome  # How it ended
