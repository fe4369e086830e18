"""Tools for any template: they are explained in the system message and used in plain turns.

The wording was tuned on SmolLM2. Such a model calls a tool unforced only if it is shown the call
of that very tool, and repeats its call after the result unless it is asked for words.
"""

import json
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from llama_ros_py.chat.messages import Message, Tool, ToolCall
from llama_ros_py.chat.tools.call_format import NAME, CallFormat

GENERIC = CallFormat(
    name="generic",
    # Models that know no format like to indent their JSON and to fence it.
    markers=tuple(
        f'{fence}{{{indent}"tool":'
        for fence in ("", "```json\n", "```\n")
        for indent in ("", " ", "\n  ", "\n    ")
    ),
    heads=(f' "{NAME}", "arguments": ',),
    tails=("}",),
    separator='\n{"tool":',
)


def as_plain_turns(
    messages: Sequence[Message], tools: Sequence[Tool], call_format: CallFormat
) -> list[Message]:
    """The same chat with tools, calls and results written into system, assistant and user text."""
    plain = []
    for role, run in groupby(messages, lambda message: message.role):
        group = list(run)
        plain += [_report(group)] if role == "tool" else [_spell(m, call_format) for m in group]
    if tools:
        own = [plain.pop(0).content] if plain[0].role == "system" else []
        plain.insert(0, Message("system", "\n\n".join([*own, _explain(tools, call_format)])))
    return plain


def _report(results: Sequence[Message]) -> Message:
    lines = [f"Here is the result of {m.tool_name or 'the tool'}: {m.content}" for m in results]
    return Message("user", "\n".join(lines) + "\n\nNow answer me in plain words.")


def _spell(message: Message, call_format: CallFormat) -> Message:
    if not message.tool_calls:
        return message
    parts = (message.content, call_format.write(message.tool_calls))
    return replace(message, content="\n".join(filter(None, parts)), tool_calls=())


def _explain(tools: Sequence[Tool], call_format: CallFormat) -> str:
    listing, examples = [], []
    for tool in tools:
        schema = tool.schema()
        listing.append(f"- {tool.name}: {tool.description} Arguments: {_json(schema)}")
        names = schema.get("properties")
        blanks = [f"{_json(name)}: ..." for name in names] if isinstance(names, dict) else ["..."]
        example = ToolCall(tool.name, f"{{{', '.join(blanks)}}}", "a1b2c3d4e")
        examples.append(call_format.write([example]))
    return "\n".join(
        [
            "You are an assistant with these tools:",
            *listing,
            "\nTo call a tool, reply with only its JSON:",
            *examples,
        ]
    )


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
