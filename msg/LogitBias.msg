# Makes one token more or less likely.

int32 token  # Token id
float32 bias  # Added to the token's logit; -inf bans the token
