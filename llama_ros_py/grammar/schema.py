"""Checks a JSON Schema and readies it for llguidance."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import unquote

from llguidance import LLMatcher, LLParserLimits

from llama_ros_py.errors import LlamaError

_COMPACT = {
    "item_separator": ",",
    "key_separator": ":",
    "whitespace_flexible": False,
    # Without \u there is no NUL, no lone surrogate and no second spelling of a property's name.
    "json_allowed_escapes": 'nrbtf\\"',
}
_SPACED = _COMPACT | {"item_separator": ", ", "key_separator": ": "}
# llguidance recurses once for each property, and a full stack ends the process. Its work on
# patterns and on counted properties grows with a power of their number. allOf merges objects,
# so these bound the whole schema.
_MAX_NAMES = {"properties": 2000, "required": 2000, "patternProperties": 32}
_MAX_COUNTED = 100
# llguidance reads every number as a double.
_MAX_EXACT = 2**53

_HOLDS_SCHEMAS = {"items", "additionalItems", "prefixItems", "additionalProperties"}
_HOLDS_SCHEMAS |= {"anyOf", "oneOf", "allOf"}
_NAMES_SCHEMAS = {"properties", "patternProperties"}
_BOUNDS = {"minimum": -1, "exclusiveMinimum": -1, "maximum": 1, "exclusiveMaximum": 1}
_ENFORCED_OR_NOTES = frozenset(
    """type const enum required minItems maxItems minProperties maxProperties minLength maxLength
    pattern multipleOf $anchor $defs definitions $schema $id id $comment title description default
    readOnly writeOnly examples deprecated contentMediaType contentEncoding""".split()  # noqa: SIM905
)
_UNSUPPORTED = frozenset(
    """not if then else uniqueItems contains minContains maxContains propertyNames dependencies
    dependentRequired dependentSchemas unevaluatedItems unevaluatedProperties $dynamicRef
    $recursiveRef""".split()  # noqa: SIM905
)
_FORMATS = ["date-time", "time", "date", "duration", "uuid"]
_FORMATS += ["email", "hostname", "ipv4", "ipv6", "uri"]


def prepare_schema(
    schema: Mapping[str, Any] | str, *, max_depth: int = 64, spaced: bool = False
) -> tuple[dict[str, Any], list[str]]:
    """Return a checked copy of the schema for llguidance, and what it will not enforce.

    Without spaces a reply has a sixth fewer tokens. `spaced` is for JSON amid other text, which
    a model begins in its own style.
    """
    root = _parse(schema)
    checker = _Checker(root, max_depth)
    try:
        checker.visit(root, "#", 1)
    except RecursionError:
        raise LlamaError("the JSON Schema is nested too deeply; flatten it") from None
    root["x-guidance"] = dict(_SPACED if spaced else _COMPACT)
    failed, messages = LLMatcher.validate_grammar_with_warnings(
        json.dumps({"grammars": [{"json_schema": root}]}),
        limits=LLParserLimits(verbose_errors=False),
    )
    if failed:
        raise LlamaError(f"the JSON Schema cannot be enforced: {messages[0][:500]}")
    return root, checker.warnings + messages


def _parse(schema: Mapping[str, Any] | str) -> dict[str, Any]:
    try:
        root = json.loads(schema if isinstance(schema, str) else json.dumps(dict(schema)))
        json.dumps(root, allow_nan=False, ensure_ascii=False).encode()
    except (ValueError, TypeError, RecursionError) as error:
        raise LlamaError(f"the JSON Schema is not valid JSON: {error}") from None
    if root is True:
        return {}
    if not isinstance(root, dict):
        raise LlamaError('a JSON Schema must be an object, such as {"type": "string"}')
    return root


def _parts(value: Any) -> Iterator[Any]:
    yield value
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _parts(item)


class _Checker:
    """Walks the subschemas in use, in llguidance's order, and edits them in place."""

    def __init__(self, root: dict[str, Any], max_depth: int) -> None:
        self.warnings: list[str] = []
        self._root = root
        self._max_depth = max_depth
        self._followed = {"#"}
        self._names: Counter[str] = Counter()
        self._room = dict(_MAX_NAMES)

    def visit(self, node: Any, path: str, depth: int) -> None:
        if not isinstance(node, dict):
            return
        if depth > self._max_depth:
            raise LlamaError(
                f"the JSON Schema is nested more than {self._max_depth} levels deep "
                "(limits.grammar_depth); flatten it"
            )
        for key, value in list(node.items()):
            here = f"{path}/{key}"
            self._count(key, value)
            if key in _HOLDS_SCHEMAS:
                for child in value if isinstance(value, list) else [value]:
                    self.visit(child, here, depth + 1)
            elif key in _NAMES_SCHEMAS:
                for name, child in value.items() if isinstance(value, dict) else ():
                    self.visit(child, f"{here}/{name}", depth + 1)
            elif key == "$ref":
                self._follow(value, depth)
            else:
                self._check_keyword(node, key, here)

    def _count(self, key: str, value: Any) -> None:
        if key in ("minProperties", "maxProperties"):
            self._room["properties"] = _MAX_COUNTED
        elif key in ("const", "enum"):
            objects = (part for part in _parts(value) if isinstance(part, dict))
            self._names["properties"] += max(map(len, objects), default=0)
        elif key in _MAX_NAMES and isinstance(value, dict | list):
            self._names[key] += len(value)
        for kind, most in self._room.items():
            if self._names[kind] > most:
                raise LlamaError(
                    f"the JSON Schema has too many names under {kind!r}; use at most {most} in all"
                )

    def _follow(self, ref: Any, depth: int) -> None:
        if not isinstance(ref, str) or not (ref == "#" or ref.startswith("#/")):
            raise LlamaError(
                f"the JSON Schema's $ref {str(ref)[:200]!r} is not a pointer into the schema and "
                'is never fetched; put its target under $defs and write "#/$defs/name"'
            )
        if ref in self._followed:
            return
        self._followed.add(ref)
        target: Any = self._root
        try:
            for step in unquote(ref).split("/")[1:]:
                name = step.replace("~1", "/").replace("~0", "~")
                target = target[int(name) if isinstance(target, list) else name]
        except (LookupError, TypeError, ValueError):
            raise LlamaError(
                f"the JSON Schema's $ref {ref[:200]!r} points at nothing; define it"
            ) from None
        self.visit(target, ref, depth + 1)

    def _check_keyword(self, node: dict[str, Any], key: str, here: str) -> None:
        value = node[key]
        if key in _BOUNDS and isinstance(value, int | float) and value * _BOUNDS[key] > _MAX_EXACT:
            # A bound moved inwards still gives valid output.
            value = node[key] = _MAX_EXACT * _BOUNDS[key]
        if key in (*_BOUNDS, "const", "enum"):
            if any(isinstance(x, int | float) and abs(x) > _MAX_EXACT for x in _parts(value)):
                raise LlamaError(
                    f"the JSON Schema has a number beyond 2^53 at {here}; make it a string"
                )
        elif key == "uniqueItems" and value is False:
            del node[key]
        elif key in _UNSUPPORTED:
            raise LlamaError(
                f"the JSON Schema keyword {key!r} at {here} cannot be enforced; remove it"
            )
        elif key == "format":
            if value not in _FORMATS:
                del node[key]
                self.warnings.append(f"JSON Schema format {value!r} at {here} is not enforced")
        elif key in ("$id", "id") and node is not self._root:
            # It would give the pointers below it another meaning than the one checked here.
            raise LlamaError(f"the JSON Schema has a nested {key} at {here}; remove it")
        elif key == "minProperties" and value not in (0, 1):
            self.warnings.append(f"JSON Schema keyword at {here} counts a repeated name twice")
        elif key not in _ENFORCED_OR_NOTES and not (
            key == "x-guidance" and value in (_COMPACT, _SPACED)
        ):
            self.warnings.append(f"JSON Schema keyword {key!r} at {here} is not enforced")
