"""FUZZ_CASES=50000 makes this a long run."""

import os

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from llama_ros_py.text.stop import StopMatcher, StopType


def run(pieces, words):
    """What is released, as (index of the piece, text), and the StopType after each piece."""
    matcher, released, types = StopMatcher(words), [], []
    for index, piece in enumerate(pieces):
        more, stop = matcher.feed(index, piece)
        released += more
        types.append(stop)
        if stop is StopType.FULL_STOP:
            return released, types
    return released + matcher.flush()[0], types


@pytest.mark.parametrize(
    ("pieces", "word", "text", "types"),
    [
        (["Hi", ".\n"], "\n", "Hi.", "NO FULL"),
        (["ok<", "/s>"], "</s>", "ok", "PARTIAL FULL"),
        (["aENDb"], "END", "a", "FULL"),
        (["E", " ND"], "END", "E ND", "PARTIAL NO"),
        (["###", " User", ":"], "### User:", "", "PARTIAL PARTIAL FULL"),
        (["<", "<", "/s>"], "</s>", "<", "PARTIAL PARTIAL FULL"),
        (["a", "<"], "</s>", "a<", "NO PARTIAL"),
    ],
)
def test_text_is_cut_where_the_word_begins(pieces, word, text, types):
    released, seen = run([piece.encode() for piece in pieces], [word])
    assert "".join(part for _, part in released) == text
    assert seen == [StopType[f"{name}_STOP"] for name in types.split()]


def test_tokens_of_the_stop_word_are_never_released():
    assert run([b"a", b"\xe6", b"\xb8\xa9", b"b"], ["温b"])[0] == [(0, "a")]


def test_a_token_is_held_no_longer_than_it_must_be():
    matcher = StopMatcher(["</s>"])
    assert matcher.feed(0, b"<") == ([], StopType.PARTIAL_STOP)
    assert matcher.feed(1, b"<") == ([(0, "<")], StopType.PARTIAL_STOP)
    assert matcher.feed(2, b"b") == ([(1, "<"), (2, "b")], StopType.NO_STOP)


TEXT = st.text("ab <\né温🤖", max_size=20).map(str.encode)


@seed(1)
@settings(max_examples=int(os.environ.get("FUZZ_CASES", 800)), deadline=None, database=None)
@given(
    data=TEXT | st.binary(max_size=12) | st.text().map(str.encode),
    cuts=st.lists(st.integers(0, 40)),
    words=st.lists(st.text("ab <\né温🤖\ufffd", max_size=4), max_size=4),
)
def test_any_split_gives_the_text_cut_at_the_first_match(data, cuts, words):
    borders = [0, *sorted(cuts), len(data) + 40]
    pieces = [data[start:end] for start, end in zip(borders, borders[1:], strict=False)]
    text = data.decode(errors="replace").replace("\0", "\ufffd")
    end = min((text.find(word) for word in words if word and word in text), default=None)
    released, _ = run(pieces, words)
    assert "".join(part for _, part in released) == text[:end]
    assert [index for index, _ in released] == list(range(len(pieces if end is None else released)))
