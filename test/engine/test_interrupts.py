"""A decode that is given up must leave every sequence as a fresh engine would have it."""

import pytest
from requests_made import ask, ids, odds, request
from tiny_models import BOS, KINDS

from llama_ros_py.backend.context import Context


@pytest.fixture
def interrupt(monkeypatch):
    """Asks llama.cpp to give up the next decode whose runs meet a condition."""
    decode, conditions = Context.decode, []

    def interrupted(context, runs, inputs=None):
        if conditions and conditions[0](runs):
            conditions.clear()
            context._compute.interrupt()
        decode(context, runs, inputs)

    monkeypatch.setattr(Context, "decode", interrupted)
    return conditions


@pytest.mark.parametrize("architecture", KINDS)
def test_an_idle_conversation_keeps_its_state_when_others_are_interrupted(
    tiny, interrupt, architecture
):
    busy, fresh = (tiny({}, architecture, layers=3) for _ in range(2))
    histories = []
    for first in (40, 90, 140):
        prompt = (BOS, *range(first, first + 20))
        histories.append((*prompt, *ids(ask(busy, prompt_tokens=prompt, max_tokens=1))))
    interrupt.append(lambda runs: len(runs) == 2)
    jobs = [busy.submit(request(prompt_tokens=histories[i], max_tokens=300)) for i in (0, 2)]
    replies = [ids(job.result(60)) for job in jobs]
    assert not interrupt
    second = ask(busy, prompt_tokens=histories[1], n_probs=1)
    expected = ask(fresh, prompt_tokens=histories[1], n_probs=1)
    assert second.cached_tokens == len(histories[1]) - 1
    assert odds(second) == pytest.approx(odds(expected), abs=0.002)
    assert replies == [ids(ask(fresh, prompt_tokens=histories[i], max_tokens=300)) for i in (0, 2)]


@pytest.mark.parametrize(
    ("move", "parameters"),
    [
        ("shift", {"context.n_ctx": 64, "context.ctx_shift": True, "context.n_keep": 10}),
        ("compress", {"grp_attn.n": 4, "grp_attn.w": 32}),
    ],
)
def test_an_interrupt_does_not_move_cached_tokens_twice(
    tiny, interrupt, monkeypatch, move, parameters
):
    expected = ask(tiny(parameters), "abc", 100, n_probs=1)
    original, moves = getattr(Context, move), []

    def moved(*arguments):
        moves.append(original(*arguments))
        interrupt.append(lambda _: True)

    monkeypatch.setattr(Context, move, moved)
    result = ask(tiny(parameters), "abc", 100, n_probs=1)
    assert moves and odds(result) == pytest.approx(odds(expected), abs=0.002)
