"""Finds, downloads and converts model files. A cached model needs no hub client."""

from llama_ros_py.models.cache import cached_models
from llama_ros_py.models.progress import Progress
from llama_ros_py.models.source import ModelFiles, resolve

__all__ = ["ModelFiles", "Progress", "cached_models", "resolve"]
