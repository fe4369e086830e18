"""Spoken commands: their files, learning them and interpreting sentences. Free of ROS."""
