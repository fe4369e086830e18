# A token and what it spells.

int32 token  # Token id
string text  # Its bytes as text; lossy where a piece is part of a character
uint8[] data  # Its exact bytes
