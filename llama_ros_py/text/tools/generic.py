"""Tools for any template: they are explained in the system message and used in plain turns."""

import json
from collections.abc import Sequence
from dataclasses import replace

from llama_ros_py.text.chat import Message, Tool, ToolCall
from llama_ros_py.text.tools.call_format import NAME, CallFormat

GENERIC = CallFormat(
    name="generic",
    markers=("{",),
    heads=(f'"name": "{NAME}", "arguments": ',),
    tails=("}",),
    separator="\n{",
    after_text=False,
)


def as_plain_turns(
    messages: Sequence[Message], tools: Sequence[Tool], call_format: CallFormat
) -> list[Message]:
    """The same chat with tools, calls and results written into system, assistant and user text."""
    plain = [_plain(message, call_format) for message in messages]
    if tools:
        own = [plain.pop(0).content] if plain[0].role == "system" else []
        plain.insert(0, Message("system", "\n\n".join([*own, _explain(tools, call_format)])))
    return plain


def _plain(message: Message, call_format: CallFormat) -> Message:
    if message.role == "tool":
        return Message("user", f"Result of {message.tool_name or 'the tool'}: {message.content}")
    if message.tool_calls:
        parts = (message.content, call_format.write(message.tool_calls))
        return replace(message, content="\n".join(filter(None, parts)), tool_calls=())
    return message


def _explain(tools: Sequence[Tool], call_format: CallFormat) -> str:
    listing = "\n".join(
        f"- {tool.name}: {tool.description} Arguments: "
        + json.dumps(tool.schema(), ensure_ascii=False)
        for tool in tools
    )
    example = call_format.write([ToolCall("tool_name", '{"argument": "value"}', "a1b2c3d4e")])
    return (
        f"You have these tools:\n{listing}\n\nTo use a tool, reply with only:\n{example}\n"
        "When you have its result, or need no tool, answer in plain words."
    )
