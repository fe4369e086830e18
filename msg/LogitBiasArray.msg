# Biases for several tokens.

LogitBias[] data  # One entry a token
