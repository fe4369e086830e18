# A model's rotary position encoding.

uint64 dimension_count  # Values of each head that are rotated
float32 freq_base  # Base of the rotation frequencies
string scaling_type  # How the context was stretched: none, linear or yarn
float32 scaling_factor  # By what factor
uint32 scaling_original_context_length  # Context before stretching, in tokens
bool scaling_finetuned  # The model was trained further after stretching
