"""Runs models without ROS: `Engine(parse({"model.path": ...})).generator.submit(Request(...))`."""

from llama_ros_py.engine.engine import Engine
from llama_ros_py.engine.images import Frame
from llama_ros_py.engine.job import Job
from llama_ros_py.engine.request import Chat, Request, Result, Token
from llama_ros_py.settings import Sampling, parse
from llama_ros_py.text.stop import StopType

__all__ = [
    "Chat",
    "Engine",
    "Frame",
    "Job",
    "Request",
    "Result",
    "Sampling",
    "StopType",
    "Token",
    "parse",
]
