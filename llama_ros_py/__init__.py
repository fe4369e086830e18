"""A ROS 2 lifecycle node that runs language models on llama.cpp."""
