"""Runs the JSON Schema Test Suite against the grammar and the final check together.

    python tools/schema_suite.py JSON-Schema-Test-Suite/tests/draft2020-12

The suite is at https://github.com/json-schema-org/JSON-Schema-Test-Suite. It exits with 1 if an
invalid instance is accepted.
"""

import json
import re
import sys
from collections import Counter
from pathlib import Path
from typing import Any

from llama_ros_py.backend.model import Model
from llama_ros_py.errors import LlamaError
from llama_ros_py.grammar.constraint import Constraint, ConstraintCompiler
from llama_ros_py.grammar.definition import Grammar
from llama_ros_py.models import resolve


def accepts(constraint: Constraint, model: Model, value: Any) -> bool:
    try:
        text = json.dumps(value, separators=(",", ":"), ensure_ascii=False)
        for token in model.vocab.tokenize(text):
            constraint.accept(token)
        constraint.check()
    except LlamaError:
        return False
    return constraint.satisfied


def main(folder: Path) -> int:
    path = resolve(repo="HuggingFaceTB/SmolLM2-135M-Instruct", quantization="f16").model
    model = Model(path, vocab_only=True)
    compiler, counts, reasons = ConstraintCompiler(model.vocab), Counter[str](), Counter[str]()
    for file in sorted(folder.glob("*.json")):
        for group in json.loads(file.read_text("utf-8")):
            grammar = Grammar("schema", json.dumps(group["schema"]))
            counts["schemas"] += 1
            try:
                compiler.compile(grammar)
            except LlamaError as error:
                counts["schemas refused"] += 1
                reasons[re.sub(r"'.*'| at #\S*", "", str(error))[:110]] += 1
                continue
            for test in group["tests"]:
                taken = accepts(compiler.compile(grammar), model, test["data"])
                kind = "valid" if test["valid"] else "invalid"
                counts[f"{kind} instances {'accepted' if taken else 'not accepted'}"] += 1
                if taken and not test["valid"]:
                    print(f"ACCEPTED: {file.name}: {group['description']}: {test['description']}")
    for name, count in (*sorted(counts.items()), *reasons.most_common()):
        print(f"{count:5}  {name}")
    return int(bool(counts["invalid instances accepted"]))


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
