"""One typed definition of every parameter."""

from llama_ros_py.settings.groups import Settings
from llama_ros_py.settings.parse import parse
from llama_ros_py.settings.sampling import Sampling

__all__ = ["Sampling", "Settings", "parse"]
