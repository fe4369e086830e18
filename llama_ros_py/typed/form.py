"""A type as a flat form, of which a model fills in only what was asked for.

A small model that must write every field repeats its last number, and cannot work out a quaternion.
"""

import importlib
import json
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from rosidl_parser import definition as idl

from llama_ros_py.typed import examples
from llama_ros_py.typed.constants import enumerations
from llama_ros_py.typed.interface_file import read_interface
from llama_ros_py.typed.lookup import class_for, full_name, nested_name
from llama_ros_py.typed.meanings import MEANINGS
from llama_ros_py.typed.messages import SHORT_FLOAT, fields, plain_message, slot_schema

_Path = tuple[str, ...]
_MOST_SECONDS = 2**31 - 1
_HEADER = "std_msgs/msg/Header"


@dataclass(frozen=True)
class _Blank:
    path: _Path
    schema: dict[str, Any]
    comment: str = ""
    unit: str = ""
    options: Mapping[str, Any] | None = None
    items: "Form | None" = None  # of a list of messages
    is_common: bool = False  # of a type that a model knows without being told


class Form:
    def __init__(self, type_name: str) -> None:
        self._type = full_name(type_name)
        class_for(self._type)  # for its clear errors
        blanks = list(_blanks(self._type, ()))
        self._blanks = dict(zip(_names([blank.path for blank in blanks]), blanks, strict=True))
        if any(blank.unit for blank in blanks):
            _quantities().in_unit(1, "meter", "1 cm")  # loads the units before a reply needs them

    @property
    def is_one_value(self) -> bool:
        """Such as std_msgs/String, for which a form would add nothing."""
        if self._type in MEANINGS or len(self._blanks) > 1:
            return False
        return all(len(b.path) == 1 and not (b.options or b.items) for b in self._blanks.values())

    @property
    def schema(self) -> dict[str, Any]:
        properties = {name: blank.schema for name, blank in self._blanks.items()}
        return {"type": "object", "properties": properties, "additionalProperties": False}

    @property
    def instructions(self) -> str:
        return "" if self._own_examples() else "Fields:\n" + self.listing()

    @property
    def examples(self) -> tuple[tuple[str, str], ...]:
        """Turns to put before a request."""
        has_lists = any("items" in blank.schema for blank in self._blanks.values())
        chosen = self._own_examples() or [*examples.OTHERS, *[examples.WITH_LISTS] * has_lists]
        return tuple(
            (examples.RULE * (index == 0) + request, json.dumps(filled, separators=(",", ":")))
            for index, (request, filled) in enumerate(chosen)
        )

    def _own_examples(self) -> list[tuple[str, dict[str, Any]]]:
        if not all(blank.is_common for blank in self._blanks.values()):
            return []
        return [one for one in examples.GEOMETRY if one[1].keys() <= self._blanks.keys()]

    def listing(self, indent: str = "") -> str:
        lines = []
        for name, blank in self._blanks.items():
            kind = " or ".join(map(json.dumps, blank.options)) if blank.options else ""
            note = ", ".join(filter(None, (kind or _kind(blank.schema), blank.comment)))
            lines.append(f"{indent}- {name}: {note}")
            lines += [blank.items.listing(indent + "  ")] if blank.items else []
        return "\n".join(lines)

    def complete(self, filled: str, said: str) -> str:
        """The JSON of the whole message. `said` is the request, whose units are looked at."""
        message = self._whole(json.loads(filled), said)
        return json.dumps(message, ensure_ascii=False, separators=(",", ":"))

    def _whole(self, filled: Mapping[str, Any], said: str) -> dict[str, Any]:
        given = {}
        for name, value in filled.items():
            blank = self._blanks[name]
            if blank.options:
                value = blank.options[value]
            elif blank.items:
                value = [blank.items._whole(item, said) for item in value]
            elif blank.unit and blank.schema.get("type") == "number":
                if len(blank.path) > 1 and blank.path[-1] == "seconds":
                    value = _quantities().said_time(value, said)
                converted = _quantities().in_unit(value, blank.unit, said)
                if blank.schema["minimum"] <= converted <= blank.schema["maximum"]:
                    value = converted
            given[blank.path] = value
        return dict(_message(self._type, plain_message(class_for(self._type)()), given))


def _quantities() -> ModuleType:
    """Imported late, since pint is slow to load."""
    return importlib.import_module("llama_ros_py.typed.said")


def _blanks(type_name: str, path: _Path) -> Iterator[_Blank]:
    if meaning := MEANINGS.get(type_name):
        for name, unit in meaning.units.items():
            schema = dict(SHORT_FLOAT)
            if name == "seconds":
                schema |= {"minimum": -_MOST_SECONDS * type_name.endswith("Duration")}
                schema |= {"maximum": _MOST_SECONDS}
            yield _Blank((*path, name), schema, unit=unit, is_common=True)
        return
    file = read_interface(type_name)
    for name, slot in fields(class_for(type_name)):
        here, comment = (*path, name), file.comments.get(name, "")
        inner = getattr(slot, "value_type", None)
        if isinstance(slot, idl.NamespacedType):
            yield from _blanks(nested_name(slot), here)
        elif isinstance(inner, idl.NamespacedType):
            items = Form(nested_name(inner))
            yield _Blank(here, slot_schema(slot) | {"items": items.schema}, comment, items=items)
        elif options := enumerations(type_name).get(name):
            yield _Blank(here, {"enum": list(options)}, options=options)
        else:
            unit = file.units.get(name, "")
            yield _Blank(here, slot_schema(slot), comment, unit, is_common=type_name == _HEADER)


def _names(paths: list[_Path]) -> list[str]:
    """The shortest end of each path that no other has."""
    ends = Counter(path[start:] for path in paths for start in range(len(path)))
    names = []
    for path in paths:
        least = 2 if path[-1] in ("seconds", "data") else 1  # which say too little alone
        own = (path[-n:] for n in range(least, len(path)) if ends[path[-n:]] == 1)
        names.append(".".join(next(own, path)))
    return names


def _kind(schema: Mapping[str, Any]) -> str:
    if "items" in schema:
        return f"list of {_kind(schema['items'])}s"
    return str(schema.get("type", "string"))


def _message(type_name: str, defaults: dict[str, Any], given: Mapping[_Path, Any]) -> Any:
    if not given:
        return defaults
    if meaning := MEANINGS.get(type_name):
        return meaning.fields({path[0]: value for path, value in given.items()})
    message = dict(defaults)
    for name, slot in fields(class_for(type_name)):
        if isinstance(slot, idl.NamespacedType):
            own = {path[1:]: value for path, value in given.items() if path[0] == name}
            message[name] = _message(nested_name(slot), defaults[name], own)
        else:
            message[name] = given.get((name,), defaults[name])
    return message
