"""Llama 3.1 to 3.3: the whole reply is a JSON object, at times after <|python_tag|>."""

from llama_ros_py.chat.tools.call_format import NAME, CallFormat

LLAMA3 = CallFormat(
    name="llama3",
    markers=("{", "<|python_tag|>{"),
    heads=(f'"name": "{NAME}", "parameters": ',),
    tails=("}",),
    separator="\n{",
    after_text=False,
)
