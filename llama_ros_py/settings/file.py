"""Reads a parameter file: ROS 2's format, or the bare mapping of llama_ros 4 and 5.

ROS's own reader refuses a byte-order mark, and passes over a file that names another node in
silence. Values are left as text here, to be read as the type of the setting that they are for.
"""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from llama_ros_py.errors import LlamaError
from llama_ros_py.settings.legacy import modernize

_SECTION = "ros__parameters"
_MOST_KEYS = 10_000  # aliases can make a small file endless


class _Loader(yaml.SafeLoader):
    yaml_implicit_resolvers = {
        first: [(tag, pattern) for tag, pattern in pairs if tag.endswith((":null", ":merge"))]
        for first, pairs in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }

    def compose_mapping_node(self, anchor: Any) -> Any:
        node = super().compose_mapping_node(anchor)
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise LlamaError(f"line {key.start_mark.line + 1} repeats the key {key.value}")
            seen.add(str(key.value))
        return node


def read_file(path: str | Path, node: str) -> dict[str, Any]:
    """The file's parameters for the node with this full name, by their dotted names."""
    try:
        document = yaml.load(Path(os.path.expanduser(path)).read_bytes(), _Loader)
        if not isinstance(document, dict):
            raise LlamaError("it holds no mapping of parameters")
        return modernize(_select(document, node))
    except OSError as error:
        raise LlamaError(f"parameter file {path}: {error.strerror}") from error
    except Exception as error:  # explicit tags make PyYAML raise errors of every kind
        raise LlamaError(f"parameter file {path}: {' '.join(str(error).split())}") from error


def _select(document: dict[Any, Any], node: str) -> dict[str, Any]:
    values: dict[str, Any] = {}
    others, stray = set(), []
    leaves = list(zip(_leaves(document, ()), range(_MOST_KEYS), strict=False))
    if len(leaves) == _MOST_KEYS:
        raise LlamaError(f"it has {_MOST_KEYS} keys or more")
    flat = not any(_SECTION in keys for (keys, _), _ in leaves)
    for (keys, value), _ in leaves:
        if flat and not keys[0].startswith("/") and keys[0] not in node.split("/"):
            values[".".join(keys)] = value
        elif _SECTION not in keys:
            stray.append(".".join(keys))
        elif keys[-1] != _SECTION:
            at = keys.index(_SECTION)
            if _matches(target := "/".join(keys[:at]), node):
                values[".".join(keys[at + 1 :])] = value
            else:
                others.add(target)
    if stray:
        raise LlamaError(f"{stray[0]} is not under {_SECTION}; check the spelling and indentation")
    if others and not values:
        raise LlamaError(
            f"it is for {', '.join(sorted(others))}, but this node is {node}; use that or /**"
        )
    if not values:
        raise LlamaError("it sets no parameter")
    return values


def _leaves(
    mapping: dict[Any, Any], above: tuple[str, ...]
) -> Iterator[tuple[tuple[str, ...], Any]]:
    for key, value in mapping.items():
        if isinstance(value, dict) and value:
            yield from _leaves(value, (*above, str(key)))
        else:
            yield (*above, str(key)), None if value == {} else value


def _matches(target: str, node: str) -> bool:
    """By ROS's wildcards. A name without a namespace matches in any."""
    parts = [part for part in target.split("/") if part]
    if len(parts) <= 1:
        parts.insert(0, "**")
    wildcards = {"**": "(/[^/]+)*", "*": "/[^/]+"}
    parts = [p for i, p in enumerate(parts) if p != "**" or parts[i - 1 : i] != ["**"]]
    return bool(re.fullmatch("".join(wildcards.get(p, "/" + re.escape(p)) for p in parts), node))
