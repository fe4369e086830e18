"""The grammar that keeps tool calls valid, in llguidance's Lark dialect."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from llama_ros_py.chat.messages import Tool
from llama_ros_py.chat.tools.call_format import ID, ID_LENGTH, NAME, CallFormat
from llama_ros_py.errors import LlamaError
from llama_ros_py.grammar.schema import PreparedSchema

MAX_PARALLEL_CALLS = 8
_TERMINALS = [
    r"ANY: /(?s:.*)/",
    r"SPACE: /[ \t\r\n]+/",
    r"GAP: /[ \t\r\n]{1,4}/",
    f"CALL_ID: /[A-Za-z0-9]{{{ID_LENGTH}}}/",
]


def arguments_schema(tool: Tool, number: int, max_depth: int) -> PreparedSchema:
    """What the arguments of the tool with this number in the grammar are held to."""
    given = tool.schema()
    kind = given.get("type", "object")
    if "object" not in (kind if isinstance(kind, list) else [kind]):
        raise LlamaError(
            f"The parameters of tool {tool.name!r} have the type {kind!r}. "
            'Make them an "object" with one property for each argument.'
        )
    try:
        return PreparedSchema(
            {**given, "type": "object"},
            f"arguments_{number}",
            max_depth=max_depth,
            spaced=True,
            narrow=_forbid_unlisted,
        )
    except LlamaError as error:
        raise LlamaError(f"The parameters of tool {tool.name!r} are unusable: {error}") from error


def _forbid_unlisted(schema: dict[str, Any]) -> None:
    """A model that may invent arguments does, and a small one never stops."""
    nodes = list(_subschemas(schema))
    for node in nodes:
        # Where several schemas describe one object, each lists only some of its properties.
        joined = node.keys() & {"anyOf", "$ref"}
        own = node.keys() & {
            "properties",
            "patternProperties",
            "required",
            "minProperties",
        }
        if node.keys() & {"allOf"} or len(joined) + bool(own) > 1:
            return
    for node in nodes:
        listed = node.get("properties")
        if not isinstance(listed, dict) or not (listed or node is schema):
            continue
        needed = node.get("required", [])
        complete = isinstance(needed, list) and all(str(name) in listed for name in needed)
        if complete and not node.keys() & {"minProperties", "const", "enum"}:
            node.setdefault("additionalProperties", False)


def _subschemas(schema: dict[str, Any]) -> Iterator[dict[str, Any]]:
    pending: list[Any] = [schema]
    while pending:
        node = pending.pop()
        if isinstance(node, list):
            pending += node
        elif isinstance(node, dict):
            yield node
            pending += [node.get(key) for key in ("items", "prefixItems", "anyOf")]
            pending.append(node.get("additionalProperties"))
            for key in ("properties", "patternProperties", "$defs"):
                if isinstance(node.get(key), dict):
                    pending += node[key].values()


def control_tokens(call_format: CallFormat, control: Mapping[str, int]) -> dict[str, int]:
    """The control tokens that the format is spelled with."""
    f = call_format
    spelling = "\0".join((*f.markers, *f.heads, *f.tails, f.separator, f.start, f.end))
    return {text: token for text, token in control.items() if text and text in spelling}


def call_grammar(
    call_format: CallFormat,
    schemas: Mapping[str, PreparedSchema],
    control: Mapping[str, int],
    *,
    required: bool,
    parallel: bool,
) -> str:
    """Calls of the tools in `schemas`; unless they are required, also free text."""
    tokens = control_tokens(call_format, control)
    symbols = {text: f"<[{token}]>" for text, token in tokens.items()} | {ID: "CALL_ID"}
    splitter = re.compile(f"({'|'.join(map(re.escape, sorted(symbols, key=len, reverse=True)))})")

    def spell(*texts: str, name: str = "") -> str:
        choices = [
            " ".join(
                symbols.get(piece) or json.dumps(piece.replace(NAME, name))
                for piece in splitter.split(text)
                if piece
            )
            for text in texts
        ]
        return f"({' | '.join(choices)})" if any(choices) else ""

    if required:
        rules = [f"start: GAP? {spell(call_format.markers[0])} calls"]
    else:
        # The parser sees only text, so a marker counts too when it is spelled letter by letter.
        rules = [f"MARKER: {' | '.join(json.dumps(marker) for marker in call_format.markers)}"]
        if call_format.after_text:
            rules += ["TEXT: /(?s:.+)/", "lead[lazy]: ANY MARKER"]
        else:
            rules += [
                "TEXT: /(?s:.+)/ & ~(SPACE? MARKER ANY)",
                "lead: LEAD",
                "LEAD: SPACE? MARKER",
            ]
        before = "TEXT?" if call_format.after_text else "SPACE?"
        leads = [f"{before} {spell(m)}" for m in call_format.markers if splitter.search(m)]
        rules.append(f"start: TEXT? | ({' | '.join(['lead', *leads])}) calls")
    more = f"({spell(call_format.separator)} call){{0,{MAX_PARALLEL_CALLS - 1}}}"
    heads = [f"{spell(*call_format.heads, name=n)} arguments_{i}" for i, n in enumerate(schemas)]
    rules += [
        f"calls: {spell(call_format.start)} call {more * parallel} {spell(call_format.end)} GAP?",
        f"call: ({' | '.join(heads)}) {spell(*call_format.tails)}",
        *(rule for schema in schemas.values() for rule in schema.rules),
    ]
    return "\n".join([*rules, *_TERMINALS]) + "\n"
