# One turn of a chat.

string role  # system, user, assistant or tool
string content  # The turn's text
ChatContent[] content_parts  # The turn's text in parts, instead of content
ChatToolCall[] tool_calls  # Calls that the assistant made in this turn
string reasoning_content  # The assistant's thoughts before its answer
string tool_name  # In a tool turn: the tool that ran
string tool_call_id  # In a tool turn: the id of the call that it answers
