"""ROS interface types as JSON Schemas, and JSON as ROS messages."""

from llama_ros_py.typed.description import describe
from llama_ros_py.typed.lookup import class_for, type_name_of
from llama_ros_py.typed.messages import load_message, schema_for

__all__ = ["class_for", "describe", "load_message", "schema_for", "type_name_of"]
