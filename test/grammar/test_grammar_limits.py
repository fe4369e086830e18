import json
import os
import subprocess
import sys
import threading

import pytest

from llama_ros_py.errors import LlamaError
from llama_ros_py.grammar.definition import Grammar

# A failure here is a crash or a hang, so the grammars run in a process of their own, under caps.
PROGRAM = """
import json, resource, sys
from llama_ros_py.grammar.constraint import ConstraintCompiler
from llama_ros_py.backend.model import Model
from llama_ros_py.errors import LlamaError
from llama_ros_py.grammar.definition import Grammar

model = Model(sys.argv[1], vocab_only=True)
compiler = ConstraintCompiler(model.vocab)
resource.setrlimit(resource.RLIMIT_DATA, (2**31, 2**31))
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
[word] = model.vocab.tokenize("aaaa")
for source in json.load(sys.stdin):
    try:
        kind = "schema" if source.startswith("{") else "gbnf"
        constraint = compiler.compile(Grammar(kind, source))
        for _ in range(1000):
            constraint.accept(word if constraint.allows(word) else int(constraint.mask().argmax()))
        print("followed")
    except LlamaError as error:
        print(repr(error))
"""


def chain(length, link, last='"a"'):
    rules = [f"r{n} ::= {link.replace('NEXT', f'r{n + 1}')}" for n in range(length)]
    return "\n".join(["root ::= r0", *rules, f"r{length} ::= {last}"])


def ambiguous(width):
    options = " | ".join(f". r{n} r{n}" for n in range(width))
    rules = [f'r{n} ::= . root root | ""' for n in range(width)]
    return "\n".join([f'root ::= {options} | ""', *rules])


def names(count):
    return {f"p{n}": {} for n in range(count)}


BOMBS = [
    (chain(3000, "NEXT"), "nest more than"),
    (chain(390, "NEXT", '"a"+'), "followed"),
    (chain(100, "NEXT NEXT"), "followed"),
    (chain(14, "NEXT NEXT", '"a"?'), "optional items"),
    ('root ::= ((("a"{2000}){2000}){2000}){2000}', "followed"),
    ('root ::= ((.{0,2000}){0,2000}){1,2000} | "(" root ")"', "optional items"),
    ("root ::= .* [a-m] .{200}", "followed"),
    ('root ::= root root | "a"', "left-recursive"),
    (ambiguous(1), "follow"),
    (ambiguous(200), "follow"),
    ('{"type": "string", "pattern": "^a{1000000000}$"}', "grammar"),
    ('{"type": "array", "items": {"const": 1}, "minItems": 1000000000}', "grammar"),
    ('{"type": "array", "items": {"$ref": "#"}, "minItems": 1}', "grammar"),
    (json.dumps({"type": "string", "pattern": "(" * 5000 + ")" * 5000}), "cannot be enforced"),
    (json.dumps({"properties": names(1000), "minProperties": 1}), "too many names"),
    (json.dumps({"allOf": [{"patternProperties": names(30)}] * 30}), "too many names"),
    (json.dumps({"const": names(25_000)}), "too many names"),
]


def test_a_grammar_built_to_explode_is_followed_or_refused(kit):
    result = subprocess.run(
        [sys.executable, "-c", PROGRAM, str(kit.path)],
        input=json.dumps([source for source, _ in BOMBS]),
        capture_output=True,
        text=True,
        cwd=kit.path.parent,
        check=False,
    )
    assert result.returncode == 0, result.stdout + result.stderr
    for (source, expected), outcome in zip(BOMBS, result.stdout.splitlines(), strict=True):
        assert expected in outcome, source[:80]


def test_a_mask_that_would_take_seconds_is_given_up_while_it_still_runs(kit):
    options = " | ".join(f"[b-z] r{n} r{n}" for n in range(50))
    rules = "".join(f'r{n} ::= [b-z] s s | ""\n' for n in range(50))
    source = f'root ::= "b"{{40}} s\ns ::= {options} | ""\n{rules}'
    constraint = kit.compiler.compile(Grammar("gbnf", source))
    for token in kit.vocab.tokenize("b") * 40:
        constraint.accept(token)
    with pytest.raises(LlamaError, match="too slow"):
        constraint.mask()
    assert [os.sched_getscheduler(thread) for thread in mask_threads()].count(os.SCHED_IDLE) == 1


def test_masks_share_their_threads(kit):
    constraint = kit.compiler.compile(Grammar("gbnf", "root ::= [a-z]+"))
    before = mask_threads()
    for _ in range(20):
        assert constraint.mask().any()
    assert before and mask_threads() <= before


def mask_threads():
    return {thread.native_id for thread in threading.enumerate() if thread.name == "llama-bounded"}
