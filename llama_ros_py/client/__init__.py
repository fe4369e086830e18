"""Calls a running node from Python, inside a ROS node or without one."""

from llama_ros_py.client.awaiting import CallFuture
from llama_ros_py.client.calls import CallError
from llama_ros_py.client.client import LlamaClient
from llama_ros_py.client.goals import Chunk, Reply
from llama_ros_py.client.stream import Stream
from llama_ros_py.errors import LlamaError

__all__ = ["CallError", "CallFuture", "Chunk", "LlamaClient", "LlamaError", "Reply", "Stream"]
