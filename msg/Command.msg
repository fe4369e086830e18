# One step of what a sentence orders.

string name  # The command's name in the command file
string arguments  # A JSON object. For a ros_type it has every field of the type
float32 confidence  # The probability that this step is right
