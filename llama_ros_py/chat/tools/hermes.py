"""Hermes, Qwen and their kin: each call is a JSON object between <tool_call> tags."""

from llama_ros_py.chat.tools.call_format import NAME, CallFormat

HERMES = CallFormat(
    name="hermes",
    markers=("<tool_call>",),
    heads=(f'\n{{"name": "{NAME}", "arguments": ',),
    tails=("}\n</tool_call>",),
    separator="\n<tool_call>",
)
