"""Messages, tools and options of a chat, free of ROS types."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from llama_ros_py.errors import LlamaError

ROLES = ("system", "developer", "user", "assistant", "tool")
INSTRUCTION_ROLES = ("system", "developer")


@dataclass(frozen=True)
class ToolCall:
    name: str
    arguments: str
    id: str = ""


@dataclass(frozen=True)
class Tool:
    name: str
    description: str = ""
    parameters: Mapping[str, Any] | str = ""

    def schema(self) -> dict[str, Any]:
        """The JSON Schema of the arguments. A tool without one takes no arguments."""
        schema: Any = self.parameters
        if isinstance(schema, str):
            try:
                schema = json.loads(schema.strip() or "{}")
            except (ValueError, RecursionError) as error:
                raise LlamaError(
                    f"The parameters of tool {self.name!r} are not JSON ({error}). "
                    "Give a JSON Schema, or nothing for a tool without arguments."
                ) from error
        if not isinstance(schema, Mapping):
            raise LlamaError(f"The parameters of tool {self.name!r} must be a JSON Schema object.")
        return dict(schema) or {"type": "object", "properties": {}}


@dataclass(frozen=True)
class Message:
    role: str
    content: str = ""
    tool_calls: tuple[ToolCall, ...] = ()
    reasoning: str = ""
    tool_name: str = ""
    tool_call_id: str = ""


@dataclass(frozen=True)
class ChatOptions:
    """How to answer. Reasoning "none" turns thinking off; "inline" leaves it in the content."""

    tools: tuple[Tool, ...] = ()
    tool_choice: Literal["auto", "required", "none"] = "auto"
    tool_name: str = ""
    parallel_tool_calls: bool = False
    reasoning: Literal["none", "separate", "inline"] = "none"
    parse: bool = True


def turn_starts(messages: Sequence[Message]) -> list[int]:
    """Where a history may be cut: its start, and each user message that no tool result spans."""
    spoken = [(i, m) for i, m in enumerate(messages) if m.role not in INSTRUCTION_ROLES]
    starts = []
    awaited = False
    for index, message in reversed(spoken[1:]):
        if message.role == "tool":
            awaited = True
        elif message.tool_calls:
            awaited = False
        elif message.role == "user" and not awaited:
            starts.append(index)
    return [0, *reversed(starts)]
