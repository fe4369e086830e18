"""Checks the call formats on a folder of chat templates, such as llama.cpp's models/templates.

For each template that gets a native format, its own rendering of some calls must pass the grammar
and read back equal. Usage: python tools/check_templates.py FOLDER
"""

import json
import sys
from collections import defaultdict
from pathlib import Path

from llguidance import LLMatcher, LLTokenizer

from llama_ros_py.chat.messages import ChatOptions, Message, Tool, ToolCall
from llama_ros_py.chat.plan import plan_chat
from llama_ros_py.chat.template import ChatTemplate
from llama_ros_py.chat.tools.generic import GENERIC
from llama_ros_py.errors import LlamaError

ARGUMENTS = {
    "place": "kitchen",
    "note": "Grüß Gott, {1} <b>\nnext line",  # without quotes, which LFM2.5 fails to escape
    "code": "007",
    "speed": -1.5,
    "fast": True,
    "until": None,
    "pose": {"x": 1, "frame": "map"},
    "via": ["hall", "lab"],
}
POSE = {"x": {"type": "integer"}, "frame": {"type": "string"}}
PROPERTIES = {
    "place": {"type": "string", "enum": ["kitchen", "lab"]},
    "note": {"type": "string"},
    "code": {"type": "string", "pattern": r"^\d{3}$"},
    "speed": {"type": "number", "minimum": -2},
    "fast": {"type": "boolean"},
    "until": {"type": "null"},
    "pose": {"type": "object", "properties": POSE, "required": ["x"]},
    "via": {"type": "array", "items": {"type": "string"}},
}
DESCRIBED = {name: schema | {"description": "A value."} for name, schema in PROPERTIES.items()}
TOOLS = (
    Tool("go", "Drive.", {"type": "object", "properties": DESCRIBED, "required": ["place"]}),
    Tool("halt", "Stop."),
)
QUESTION = Message("user", "Go on.")


def fault(template: ChatTemplate, calls: tuple[ToolCall, ...]) -> str:
    results = [Message("tool", "Done.", tool_call_id=call.id) for call in calls]
    text = template.render([QUESTION, Message("assistant", "", calls), *results], tools=TOOLS)
    text = text[text.index(QUESTION.content) : text.index("Done.")]
    text = text[text.index(template.call_format.markers[0]) :]
    options = ChatOptions(TOOLS, "required", parallel_tool_calls=True)
    plan = plan_chat(template, [QUESTION], options, control={})
    assert plan.grammar
    matcher = LLMatcher(LLTokenizer("byte"), plan.grammar.source, log_level=0)
    data = text.encode()
    taken = matcher.try_consume_tokens(list(data))
    # What the grammar does not take should be the markup that ends the turn.
    while taken and not matcher.is_accepting():
        matcher.rollback(1)
        taken -= 1
    plan.parser.feed(data[:taken].decode())
    plan.parser.finish()
    read, wanted = (
        [(call.name, json.loads(call.arguments)) for call in some]
        for some in (plan.parser.message.tool_calls, calls)
    )
    if read and read == wanted[: len(read)] and not plan.parser.message.content:
        one_a_turn = not (template.call_format.parallel and template.call_format.after_text)
        if read == wanted or one_a_turn:
            return ""
    return f"{text!r} reads as {read}"


def main(folder: str) -> int:
    go, halt = (
        ToolCall("go", json.dumps(ARGUMENTS, ensure_ascii=False), "a" * 9),
        ToolCall("halt", "{}", "b" * 9),
    )
    families, failed = defaultdict(list), False
    for path in sorted(Path(folder).glob("*.jinja")):
        try:
            template = ChatTemplate(path.read_text(encoding="utf-8"))
            template.render([QUESTION], tools=TOOLS)
        except LlamaError:
            families["none"].append(path.stem)
            continue
        families[template.call_format.name].append(path.stem)
        for calls in ((go,), (halt,), (go, halt)) if template.call_format is not GENERIC else ():
            if problem := fault(template, calls):
                print(f"{path.stem}: {problem}")
                failed = True
    for family, names in families.items():
        print(f"{family} ({len(names)}): {', '.join(names)}")
    return failed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
