# A loaded LoRA adapter.

int32 id  # Place in load order, from 0
string path  # The adapter's file; not read by update_loras
float32 scale  # Strength: 0 is off, 1 is full
