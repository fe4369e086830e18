# A question about a state or about frames.

# Pick one of keys
uint8 CHOICE=0
# Rate on the ordered levels in descriptions
uint8 SCORE=1
# Yes or no
uint8 NOUL=2

uint8 type  # One of the constants above
string instructions  # The question, in words
string[] keys  # A CHOICE's options. For the other types, optional names of the answers
# For a CHOICE, optionally what each key means. For a SCORE, 2 to 10 levels from the lowest up.
# For a NOUL, optionally what no and what yes mean
string[] descriptions
