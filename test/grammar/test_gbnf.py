import json
import random

import llama_cpp
import numpy as np
import pytest

from llama_ros_py.errors import LlamaError

ARITHMETIC = r"""
root ::= (sum "=" gap atom "\n")+
sum  ::= atom ([-+*/] atom)*
atom ::= [a-z] [a-z0-9_]* gap | [0-9]+ gap | "(" gap sum ")" gap
gap  ::= [ \t\n]*
"""
JSON = r"""
root   ::= "{" gap (text ":" gap value ("," gap text ":" gap value)*)? "}"
value  ::= (root | "[" gap (value ("," gap value)*)? "]" | "-"? [0-9]+ | "null") gap | text
text   ::= "\"" ([^"\\\x00-\x1F] | "\\" ["\\nt])* "\"" gap
gap    ::= ([ \n] gap)?
"""


class Native:
    """llama.cpp's own grammar sampler, for grammars that are safe for it."""

    def __init__(self, vocab, source):
        self.size = vocab.n_tokens
        self.sampler = llama_cpp.llama_sampler_init_grammar(vocab._handle, source.encode(), b"root")
        assert self.sampler

    def mask(self):
        data = np.zeros(self.size, [("id", "i4"), ("logit", "f4"), ("p", "f4")])
        data["id"] = np.arange(self.size)
        pointer = data.ctypes.data_as(llama_cpp.llama_token_data_p)
        array = llama_cpp.llama_token_data_array(pointer, self.size, -1, False)
        llama_cpp.llama_sampler_apply(self.sampler, array)
        return data["logit"] == 0


def comparable(kit):
    """llama.cpp also lets a control token pass as text, and judges parts of a character loosely."""
    plain = np.array([p.decode(errors="ignore").encode() == p != b"\0" for p in kit.pieces])
    plain[list(set(kit.vocab.control.values()) - kit.vocab.eog)] = False
    return plain


def assert_same_masks(kit, source, plain, seed, steps):
    ours, native, rng = kit.compile("gbnf", source), Native(kit.vocab, source), random.Random(seed)
    text = b""
    for _ in range(steps):
        mask, expected = ours.mask(), native.mask()
        wrong = np.flatnonzero((mask != expected) & plain)
        assert [kit.pieces[token] for token in wrong[:5]] == [], f"after {text}"
        for token in [*rng.sample(range(len(mask)), 20), *kit.vocab.eog]:
            assert ours.allows(token) == mask[token]
        mask[list(kit.vocab.eog)] = False
        assert not (ours.complete and mask.any())
        if not (mask & plain).any():
            break
        token = kit.draw(mask & plain, rng)
        assert ours.allows(token)
        ours.accept(token)
        llama_cpp.llama_sampler_accept(native.sampler, token)
        text += kit.pieces[token]
    llama_cpp.llama_sampler_free(native.sampler)


@pytest.mark.parametrize(
    "source",
    [
        ARITHMETIC,
        JSON,
        'root ::= "a"* "ab" | "a" "b"{2,4} "c"?',
        'root ::= [a-c]+ [b-d]{2} ("(" root ")")?',
        'root ::= . . "\\n" [^a-y\\u00e9]',
        'root ::= start\nstart ::= "x" start "y" | # nothing\n "" ',
        'root ::= ""',
        'root ::= [0-9]* ("" | "x")',
        'root ::= [-\\]\\[a-] [z-a0] [] "\\x41\\U0001F916" [ぁ-ゟ]{ 1 , }',
        'root ::= item\r\nitem ::= "a" | "b" item | ("c" ("," item)?)\r\n',
        'root ::= ("a" "b"?){2}{0,2} "z"{0}',
        "root ::= <|im_start|> !<[1000-30000]>{1,3} <[1000]> .*",
        'root ::= <[500-600]> "a" | <[550-650,700]> "b" | [a-z ]+ "c"',
        'root ::= !<[1]> "1" | [a-z]+ "2"',
    ],
)
def test_masks_equal_those_of_llama_cpp(kit, source):
    plain = comparable(kit)
    for seed in range(2):
        assert_same_masks(kit, source, plain, seed, 6)


@pytest.mark.parametrize(
    ("source", "good", "bad"),
    [
        (ARITHMETIC, "a=1\n", "a=1"),
        ("root ::= .+", "a\nb", ""),
        ("root ::= <[1]>", "<|im_start|>", "a"),
        ('root ::= start\nstart ::= "a"', "a", "aa"),
        ('root ::= "温度 25°C 🤖"', "温度 25°C 🤖", "温度"),
        ('root ::= x\nx ::= "a" x "b" | "a" x "c" | "a"', "a" * 61 + "bc" * 30, "a" * 60 + "b"),
        ('root ::= "a" | "b" never\nnever ::= "c" never', "a", "b"),
        ('root ::= ("a"*)* "b"', "aab", "aa"),
        ('root ::= [a-z ]+ "c" | "(" root ")"', "(some basic)", "(some)"),
        ('root ::= "a"{2,5000}', "a" * 6000, "a"),
        ('root ::= "a"\nroot ::= "b"', "b", "a"),
    ],
    ids=lambda value: value[:30],
)
def test_a_grammar_takes_its_own_text_and_no_other(kit, source, good, bad):
    assert kit.matches("gbnf", source, good)
    assert not kit.matches("gbnf", source, bad)


def test_a_text_that_could_never_end_cannot_begin(kit):
    constraint = kit.compile("gbnf", 'root ::= "a" | "b" never\nnever ::= "c" never')
    assert np.flatnonzero(constraint.mask()).tolist() == [kit.token("a")]


def test_a_control_token_never_passes_as_text(kit):
    constraint = kit.compile("gbnf", "root ::= .*")
    assert not constraint.allows(kit.token("<|im_start|>"))
    assert not constraint.mask()[kit.token("<|im_start|>")]


def test_what_llama_cpp_drops_silently_is_a_warning(kit):
    warnings = kit.compile("gbnf", 'root ::= "a"\nroot ::= "b"{1,5000}').warnings
    assert len(warnings) == 2
    assert "twice" in warnings[0]
    assert "5000" in warnings[1]


def test_the_end_is_allowed_once_satisfied_and_forced_once_complete(kit):
    constraint = kit.compile("gbnf", 'root ::= "yes" "!"?')
    assert constraint.forced() == []
    with pytest.raises(LlamaError, match="ended before"):
        constraint.accept(kit.vocab.eos)
    assert kit.feed(constraint, "yes")
    assert (constraint.satisfied, constraint.complete) == (True, False)
    assert kit.feed(constraint, "!")
    assert (constraint.satisfied, constraint.complete) == (True, True)
    assert set(np.flatnonzero(constraint.mask())) == kit.vocab.eog


@pytest.mark.parametrize("token", [-1, 10**6, 1000])
def test_a_token_outside_the_grammar_is_an_error_and_changes_nothing(kit, token):
    constraint = kit.compile("gbnf", 'root ::= "1"')
    with pytest.raises(LlamaError, match="token"):
        constraint.accept(token)
    assert kit.feed(constraint, "1")


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ('root ::= "open', 'closing "'),
        ("root ::= [a-", "closing ]"),
        ('root ::= ("a"', r"expected \)"),
        ('other ::= "a"', "no root rule"),
        ("", "no root rule"),
        ('root ::= "a"\nb ::= c', "line 2.*'c' is not defined"),
        ('root ::= "\\q"', "escape"),
        ('root ::= "\\x4"', "escape"),
        ('my_rule ::= "a"', "expected ::="),
        ("root ::= *", "item to repeat"),
        ('root ::= "a"{3,2}', "upper bound"),
        ('root ::= "a"{99999999999}', "at most 2000"),
        ('root ::= "a"{' + "9" * 5000 + "}", "expected }"),
        ("root ::= root", "matches no text"),
        ('root ::= "c"? root "a" | "b"', "left-recursive"),
        ('root ::= "\\ud800" | "\\x00" | "\\UFFFFFFFF"', "matches no text"),
        ("root ::= <|im_end|>", "matches no text"),
        ('root ::= "\ud800"', "Unicode"),
        ("root ::= <[999999]>", "999999"),
        ("root ::= <[5-3]>", "backwards"),
        ("root ::= <no such token>", "not one token"),
        ("root ::= " + " ".join(f"<[{n}]>" for n in range(100, 300)), "too many"),
        ("root ::= " + "(" * 5000 + '"a"' + ")" * 5000, "64 levels"),
        ('root ::= "a"' + "?" * 5000, "64 levels"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_a_bad_grammar_is_refused_with_the_reason(kit, source, reason):
    with pytest.raises(LlamaError, match=reason):
        kit.compile("gbnf", source)


@pytest.mark.parametrize(
    ("kind", "source", "text"),
    [
        ("gbnf", JSON, json.dumps({"a": [{"name": "dock " * 9, "x": n} for n in range(200)]})),
        ("gbnf", 'root ::= "(" root ")" | list\nlist ::= [a-z]+ (" " list)?', "go " * 9000 + "x"),
        ("schema", '{"type": "string", "maxLength": 30000}', json.dumps("a word " * 4000)),
    ],
    ids=["json", "right recursion", "counted string"],
)
def test_a_long_reply_fits_the_limits(kit, kind, source, text):
    assert kit.matches(kind, source, text)


def test_damaged_grammars_compile_or_are_refused(kit):
    rng, outcomes = random.Random(0), set()
    for _ in range(300):
        letters = list(rng.choice([ARITHMETIC, JSON]))
        for _ in range(rng.randint(1, 3)):
            letters[rng.randrange(len(letters))] = rng.choice(["", *'"[]()|*+?{}<>!\\-^.#\n\0é1'])
        try:
            outcomes.add(bool(kit.compile("gbnf", "".join(letters)).mask().any()))
        except LlamaError:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}
