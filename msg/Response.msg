# A whole reply.

string text  # The reply, without any matched stop word; equals the joined feedback
int32[] tokens  # Token ids, one for each feedback message
TokenProbArray[] probs  # The candidates at each of those tokens
