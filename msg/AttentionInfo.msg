# A model's attention layers.

uint64 head_count  # Number of query heads
uint64 head_count_kv  # Number of key and value heads
float32 max_alibi_bias  # Largest ALiBi position bias
float32 clamp_kqv  # Largest magnitude allowed in queries, keys and values
float32 layer_norm_epsilon  # Added to the variance in layer normalization
float32 layer_norm_rms_epsilon  # Added to the mean square in RMS normalization
uint32 key_length  # Values in one head's key
uint32 value_length  # Values in one head's value
