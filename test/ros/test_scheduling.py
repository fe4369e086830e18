"""Batching, reuse, priorities, deadlines and drafts must leave the plain greedy text as it is."""

import json

import pytest
from harness import ABORTED, SUCCEEDED, RunningNode
from support import REFERENCE, long_text, model_path

from llama_ros_py.engine import Engine, Request, Sampling, parse

CASES = REFERENCE["generation"]["cases"]
COPY = "Text: The arm lifts the red box onto the upper shelf, then returns to its home pose.\n" * 2
COPY += "Text:"


def test_batched_and_then_cached_goals_give_the_text_of_transformers(node):
    for _ in range(2):
        goals = [node.send(case["prompt"], max_tokens=8) for case in CASES]
        assert [goal.wait().text for goal in goals] == [case["greedy_text"] for case in CASES]
    assert all(g.outcome.cached_tokens == g.outcome.prompt_tokens - 1 for g in goals)


def test_a_long_system_prompt_is_read_once_despite_a_goal_in_between(node):
    system = long_text(85, "pallet")
    first = node.generate(system + "\nWhere is pallet 3?", max_tokens=1)
    node.generate("Something else entirely", max_tokens=1)
    second = node.generate(system + "\nWhich aisle has pallet 9?", max_tokens=1)
    assert first.outcome.prompt_tokens > 1000 and first.outcome.cached_tokens == 0
    assert second.outcome.prompt_tokens - second.outcome.cached_tokens <= 8


def test_an_urgent_goal_starts_at_once_and_the_displaced_one_loses_nothing(node):
    prompt, fields = CASES[1]["prompt"], {"max_tokens": 30, "ignore_eos": True}
    expected = node.generate(prompt, **fields).text
    others = [node.send(f"Story {i}:", ignore_eos=True).streaming() for i in range(3)]
    displaced = node.send(prompt, **fields).streaming()
    urgent = node.generate(CASES[0]["prompt"], max_tokens=40, priority=1)
    assert urgent.text.startswith(CASES[0]["greedy_text"])
    assert len(displaced.feedback) < 30 and not any(goal.future.done() for goal in others)
    assert displaced.wait().text == displaced.streamed == expected
    for goal in others:
        goal.cancel()


def test_a_timeout_ends_a_reply_with_its_text_and_a_queued_goal_before_it_starts(node):
    running = [node.send(f"Story {i}:", ignore_eos=True).streaming() for i in range(4)]
    queued = node.generate("Hello", timeout_sec=0.1)
    assert (queued.status, queued.outcome.finish_reason, queued.tokens) == (ABORTED, "timeout", [])
    assert queued.outcome.prompt_ms == 0 and queued.outcome.queue_ms >= 100
    for goal in running:
        goal.cancel()
    endless = node.generate("Story 0:", ignore_eos=True, timeout_sec=1.5)
    assert (endless.status, endless.outcome.finish_reason) == (ABORTED, "timeout")
    assert endless.text == endless.streamed != ""


def test_cancelling_a_prompt_does_not_harm_the_stream_in_its_batch(node):
    prompt, fields = CASES[1]["prompt"], {"max_tokens": 20, "ignore_eos": True}
    expected = node.generate(prompt, **fields).text
    stream = node.send(prompt, **fields).streaming()
    for topic in ("tote", "bin", "drum"):
        assert node.generate(long_text(100, topic), timeout_sec=0.1).status == ABORTED
    assert stream.wait().text == expected


def test_forced_tokens_have_the_probabilities_of_a_token_by_token_run(node):
    schema = json.dumps({"const": {"action": "go_to_dock"}})
    forced = node.generate("Command:", grammar_schema=schema, n_probs=2)
    assert (forced.status, json.loads(forced.text)) == (SUCCEEDED, {"action": "go_to_dock"})
    assert node.generate("Command:", grammar_schema=schema).tokens == forced.tokens
    prompt = list(node.call("tokenize", text="Command:").tokens)
    for index, entry in enumerate(forced.result.response.probs):
        step = node.generate(prompt_tokens=prompt + forced.tokens[:index], max_tokens=1, n_probs=2)
        best = step.result.response.probs[0].data[0]
        assert entry.chosen_token == forced.tokens[index]
        assert entry.data[0].probability == pytest.approx(best.probability, abs=0.01)


@pytest.mark.parametrize("kind", ["ngram-mod", "draft-simple"])
def test_drafts_leave_greedy_and_seeded_text_as_it_is(node, kind):
    parameters = {"model.path": model_path(), "speculative.type": kind}
    if kind == "draft-simple":
        parameters["speculative.draft.model.path"] = model_path(quantization="q8_0")
    with RunningNode(parameters) as drafting:
        for fields in ({}, {"temp": 0.7, "seed": 3}):
            goal = drafting.generate(COPY, max_tokens=24, **fields)
            assert goal.text == goal.streamed == node.generate(COPY, max_tokens=24, **fields).text
        assert ("using ngram-simple" in drafting.log) == (kind == "ngram-mod")


def test_forced_tokens_and_drafts_save_decodes():
    parameters = {"model.path": model_path(), "speculative.type": "ngram-simple"}
    schema = json.dumps({"const": {"action": "go_to_dock", "reason": "the battery is low"}})
    with Engine(parse(parameters | {"context.n_ctx": 256})) as engine:
        for sampling in (Sampling(temp=0.0), Sampling(grammar_schema=schema, n_probs=1)):
            before = engine.generator.runner.decodes
            result = engine.generator.submit(
                Request(COPY, sampling=sampling, max_tokens=30)
            ).result()
            assert engine.generator.runner.decodes - before < len(result.tokens) / 3


def test_fixed_text_that_a_longer_token_could_take_in_costs_no_decode_of_its_own():
    note = {"note": {"type": "string"}}  # '":"' must follow the name, but '":"/' is a token too
    schema = json.dumps({"type": "object", "properties": note, "required": ["note"]})
    examples = '{"note":"hi"}\n{"note":"bye"}\n'
    request = Request(examples, sampling=Sampling(temp=0.0, grammar_schema=schema), max_tokens=4)
    runs = []
    for no_guesses in ({}, {"grp_attn.n": 2}):  # self-extend does nothing else in its first window
        parameters = {"model.path": model_path(), "context.n_ctx": 256} | no_guesses
        with Engine(parse(parameters)) as engine:
            text = engine.generator.submit(request).result().text
            runs.append((text, engine.generator.runner.decodes))
    assert runs[0][0] == runs[1][0] and runs[0][0].startswith('{"note":"')
    assert (runs[0][1], runs[1][1]) == (1, 2)
