import os

# Tests run side by side, where llama.cpp's threads would spin for a core that another one has.
os.environ.setdefault("OMP_WAIT_POLICY", "passive")
