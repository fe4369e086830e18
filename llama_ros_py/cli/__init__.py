"""The `llama-ros` command, which is also `ros2 llama`."""
