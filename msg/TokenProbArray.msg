# The candidates for one position in the reply.

TokenProb[] data  # The n_probs likeliest tokens
int32 chosen_token  # Id of the token that was sampled; it need not be in data

# Beyond llama_msgs:
float32 chosen_probability  # That token's probability, on the scale of data; set when n_probs > 0
