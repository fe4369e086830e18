# The answer to one DecisionQuestion.

bool success  # Whether this question was answered
string error  # Why this question failed; empty on success
uint8 type  # The question's
string choice  # The likeliest of keys
float32 score  # For a SCORE, the expected level, counted from 0
float32 noul  # For a NOUL, the probability of yes
float32 confidence  # The probability of choice
string[] keys  # The question's. Where it has none: the levels' numbers, or no and yes
float32[] probabilities  # One for each key; they add up to 1
