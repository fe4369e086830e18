# The shape of a model's network.

uint64 context_length  # Context that it was trained with, in tokens
uint64 embedding_length  # Values in a token's hidden vector
uint64 block_count  # Number of layers
uint64 feed_forward_length  # Values in a feed-forward layer's inner vector
bool use_parallel_residual  # Attention and feed-forward run side by side in a layer
string tensor_data_layout  # How the weights were rearranged in conversion
uint32 expert_count  # Experts in a mixture-of-experts layer
uint32 expert_used_count  # Experts used for each token
AttentionInfo attention  # Attention layers
RoPEInfo rope  # Rotary position encoding
