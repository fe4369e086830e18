"""YAML whose values stay text, to be read as the type that they are for: `no` is then a word."""

import re
from typing import Any

import yaml

from llama_ros_py.errors import LlamaError

_MOST_ITEMS = 100_000


class TextLoader(yaml.SafeLoader):
    yaml_implicit_resolvers = {
        first: [(tag, pattern) for tag, pattern in pairs if tag.endswith((":null", ":merge"))]
        for first, pairs in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }

    def get_single_node(self) -> Any:
        """Checks the document with its aliases expanded, which can make a small file endless."""
        root = super().get_single_node()
        pending, count = [root] if root else [], 0
        while pending:
            item = pending.pop()
            if isinstance(item, yaml.ScalarNode):
                # Text copied from a web page has them, and YAML takes them for letters.
                if not item.style and re.search("^-?\xa0|:\xa0", item.value):
                    line = item.start_mark.line + 1
                    raise LlamaError(f"line {line} has a no-break space; type a plain one")
                continue
            if (count := count + len(item.value)) > _MOST_ITEMS:
                raise LlamaError(f"with its aliases expanded it has over {_MOST_ITEMS} items")
            if isinstance(item, yaml.SequenceNode):
                pending += item.value
                continue
            seen = set()
            for key, value in item.value:
                line = key.start_mark.line + 1
                if not isinstance(key, yaml.ScalarNode):
                    raise LlamaError(f"line {line} has a key that is no name; quote any {{ or [")
                if key.value in seen:
                    raise LlamaError(f"line {line} repeats the key {key.value}; keep one")
                seen.add(key.value)
                pending += [key, value]
        return root

    def construct_object(self, node: Any, deep: bool = False) -> Any:
        try:
            return super().construct_object(node, deep)
        except (AttributeError, LookupError, ValueError) as error:  # such as `!!bool maybe`
            line = node.start_mark.line + 1
            raise LlamaError(f"line {line} has a value that does not fit its tag") from error
