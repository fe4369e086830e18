# A tool as a chat goal offers it.

string type "function"  # Kind of tool; function is the only one
ChatTool function  # Its name, purpose and arguments
