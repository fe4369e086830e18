# What one step adds to a chat reply.

string content  # New text of the answer
string role  # Who speaks: assistant
ChatToolCall[] tool_calls  # New parts of tool calls; parts with one index belong together
string reasoning_content  # New text of the thoughts
