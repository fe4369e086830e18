"""Tells a model what a type's fields mean."""

import re
import textwrap
from typing import Any

from ament_index_python.packages import get_package_share_path
from rosidl_adapter.parser import parse_message_string
from rosidl_parser.definition import NamespacedType

from llama_ros_py.typed.lookup import class_for, full_name, nested_name
from llama_ros_py.typed.messages import fields

# Some interface files hold pages of comments, and every token of a prompt costs time.
_MAX_COMMENT = 160


def describe(type_name: str) -> str:
    """The type's fields, constants and comments, then those of each type inside it, once."""
    lines = []
    names = [full_name(type_name)]
    for name in names:
        message_class = class_for(name)
        comments, constants = _read_interface(name)
        lines.append(name + comments.get("", ""))
        spellings = message_class.get_fields_and_field_types()
        for field, slot in fields(message_class):
            lines.append(f"  {field}: {spellings[field]}{comments.get(field, '')}")
            inner = getattr(slot, "value_type", slot)
            if isinstance(inner, NamespacedType) and nested_name(inner) not in names:
                names.append(nested_name(inner))
        if constants:
            lines.append(f"  (constants: {', '.join(constants)})")
    # Python spells a nested type without /msg/, so the headings do too.
    return "\n".join(re.sub(r"^(\w+)/msg/", r"\1/", line) for line in lines)


def _read_interface(type_name: str) -> tuple[dict[str, str], list[str]]:
    """The comments by field, the type's own under "", and the constants."""
    package, kind, name = type_name.split("/")
    path = get_package_share_path(package) / kind / f"{name}.{kind}"
    if not path.is_file():
        return {}, []
    first_part = re.split(r"(?m)^---\s*$", path.read_text("utf-8", "replace"))[0]
    spec = parse_message_string(package, name, first_part)
    comments = {"": _comment(spec)} | {field.name: _comment(field) for field in spec.fields}
    return comments, [f"{constant.name}={constant.value}" for constant in spec.constants]


def _comment(element: Any) -> str:
    text = " ".join(line.strip("# ") for line in element.annotations.get("comment", []))
    text = textwrap.shorten(text, _MAX_COMMENT, placeholder="...")
    if "unit" in element.annotations:
        text = f"{text} [{element.annotations['unit']}]".strip()
    return f"  # {text}" if text else ""
