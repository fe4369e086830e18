# One part of a chat message.

string type  # Kind of part, such as text
string text  # The part's text
