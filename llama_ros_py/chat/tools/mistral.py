"""Mistral: [TOOL_CALLS], then a JSON list (Nemo) or a name and [ARGS] (later models)."""

from dataclasses import replace

from llama_ros_py.chat.tools.call_format import ID, NAME, CallFormat

MISTRAL_LIST = CallFormat(
    name="mistral",
    markers=("[TOOL_CALLS]",),
    start="[",
    heads=(f'{{"name": "{NAME}", "arguments": ',),
    tails=(f', "id": "{ID}"}}', "}"),
    separator=", ",
    end="]",
)
MISTRAL_ARGS = CallFormat(
    name="mistral",
    markers=("[TOOL_CALLS]",),
    heads=(f"{NAME}[ARGS]",),
    separator="[TOOL_CALLS]",
)
MISTRAL_CALL_ID = replace(MISTRAL_ARGS, heads=(f"{NAME}[CALL_ID]{ID}[ARGS]", f"{NAME}[ARGS]"))
