import json

import pytest

from llama_ros_py.errors import LlamaError
from llama_ros_py.grammar.definition import Trigger, TriggerType

CALL = 'root ::= "go(" [0-9] ")"'


@pytest.mark.parametrize(
    ("trigger", "free"),
    [
        (Trigger(TriggerType.WORD, "go("), "I go now, ergo"),
        (Trigger(TriggerType.PATTERN, r"go\("), "I go now, ergo"),
        (Trigger(TriggerType.PATTERN, r"(?:now|then) (x?)(go\()"), "go(x) now go"),
        (Trigger(TriggerType.PATTERN, r"^[\s\S]*?!(go\()[\s\S]*$"), "go(x)\n!go"),
        (Trigger(TriggerType.PATTERN_START, r"\s*(go\()"), "\n go"),
    ],
)
def test_text_is_free_until_the_trigger_and_bound_from_its_start(kit, trigger, free):
    constraint = kit.compile("gbnf", CALL, trigger)
    assert kit.feed(constraint, free)
    assert (constraint.satisfied, constraint.complete) == (True, False)
    assert constraint.allows(kit.vocab.eos)
    assert kit.feed(constraint, "(")
    assert not constraint.satisfied
    assert not constraint.allows(kit.token("x"))
    assert kit.feed(constraint, "7)")
    assert constraint.complete


def test_a_start_pattern_does_not_fire_later_in_the_text(kit):
    constraint = kit.compile("gbnf", CALL, Trigger(TriggerType.PATTERN_START, r"go\("))
    assert kit.feed(constraint, "so go(anything")
    assert constraint.satisfied


@pytest.mark.parametrize("opening", ["<|im_start|>", '"<|im_start|>"'])
@pytest.mark.parametrize("by_token", [True, False])
def test_a_control_token_triggers_a_rule_that_names_or_quotes_it(kit, opening, by_token):
    trigger = Trigger(TriggerType.WORD, "<|im_start|>")
    if by_token:
        trigger = Trigger(TriggerType.TOKEN, token=kit.token("<|im_start|>"))
    constraint = kit.compile("gbnf", f'root ::= {opening} "ok"', trigger)
    assert kit.feed(constraint, "free <|im_start|>")
    assert kit.walk(constraint, 0) == "ok"


@pytest.mark.parametrize("trigger", [Trigger(1, "go("), Trigger(2, r"go\(")])
def test_a_token_that_overshoots_the_trigger_into_illegal_text_is_refused(kit, trigger):
    constraint = kit.compile("gbnf", 'root ::= "go(\\"x\\")"', trigger)
    assert kit.feed(constraint, "go")
    mask = constraint.mask()
    for text, fits in [("()", False), ('("', True), ("(", True), ("x", True)]:
        assert constraint.allows(kit.token(text)) == fits
    assert not mask[kit.token("()")]
    assert mask[kit.token("(")]
    with pytest.raises(LlamaError, match="does not fit"):
        constraint.accept(kit.token("()"))
    assert kit.feed(constraint, '("x")')
    assert constraint.complete


def test_a_lazy_schema_forces_tokens_only_after_its_trigger(kit):
    source = json.dumps({"const": {"action": "stop"}})
    constraint = kit.compile("schema", source, Trigger(TriggerType.WORD, "{"))
    assert constraint.forced() == []
    assert kit.feed(constraint, 'Sure: {"')
    assert constraint.forced() == kit.vocab.tokenize('action": "stop"}')


@pytest.mark.parametrize(
    ("trigger", "reason"),
    [
        (Trigger(7, "go"), "type 7"),
        (Trigger(0, token=-1), "token id -1"),
        (Trigger(0, token=1000), "cannot start with"),
        (Trigger(1, "stop"), "cannot start with"),
        (Trigger(1, ""), "needs a value"),
        (Trigger(2, "("), "no regular expression"),
        (Trigger(2, "(" * 500 + ")" * 500), "no regular expression"),
        (Trigger(2, "((a{999}){999}){999}"), "repeats too much"),
        (Trigger(2, "(" + "[ab]c" * 190 + "){9000}"), "repeats too much"),
        (Trigger(2, "(?x)(a{ 999}){ 999}"), "flag x"),
    ],
)
def test_a_bad_trigger_is_refused_with_the_reason(kit, trigger, reason):
    with pytest.raises(LlamaError, match=reason):
        kit.compile("gbnf", CALL, trigger)


def test_a_pattern_that_backtracks_without_end_is_an_error(kit):
    constraint = kit.compile("gbnf", CALL, Trigger(TriggerType.PATTERN, r"^(a|aa|\w)+\1[^a]"))
    with pytest.raises(LlamaError, match="too slow"):
        kit.feed(constraint, "a" * 2000)
