# A tool that the model may call.

int32 TOOL_CHOICE_AUTO=0  # The model decides whether to call a tool
int32 TOOL_CHOICE_REQUIRED=1  # The model must call a tool
int32 TOOL_CHOICE_NONE=2  # The model answers in text

string name  # What the model calls it by
string description  # Tells the model what it does and when to use it
string parameters  # JSON Schema of its arguments

# Beyond llama_msgs:
string ros_type  # A ROS type whose fields are the arguments, instead of parameters
