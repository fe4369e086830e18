"""Conversations on a hybrid model displace and cancel each other; a fresh node must agree."""

import argparse
import random
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from harness import RunningNode
from tiny_models import BOS, EXACT, write_model

from llama_ros_py.client import CallError, LlamaClient

CONVERSATIONS = 4
LAYERS = 48  # so that a decode is long enough to be met by an urgent goal
LONGEST = 150
FIELDS = {"temp": 0, "ignore_eos": True, "n_probs": 1}
Turn = tuple[list[int], Any]  # a prompt and its result


def run(options: argparse.Namespace) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        path = write_model(Path(folder, "model.gguf"), "lfm2", layers=LAYERS)
        parameters = EXACT | {"model.path": path, "feedback.interval_ms": 0.0}
        with (
            RunningNode(parameters) as node,
            LlamaClient(namespace=node.namespace, wait=60, timeout=120) as llama,
            ThreadPoolExecutor(CONVERSATIONS) as pool,
        ):
            seeds = [random.Random(f"{options.seed} {i}") for i in range(CONVERSATIONS)]
            count = options.goals // CONVERSATIONS
            talks = list(pool.map(lambda rng: _converse(llama, rng, count), seeds))
        turns = [turn for talk in talks for turn in talk]
        with (
            RunningNode(parameters | {"cache.cache_prompt": False}) as node,
            LlamaClient(namespace=node.namespace, wait=60, timeout=120) as llama,
        ):
            differing = sum(_differs(llama, *turn) for turn in turns)
    cached = sum(result.outcome.cached_tokens > 0 for _, result in turns)
    cut = sum(result.outcome.finish_reason != "length" for _, result in turns)
    print(f"{len(turns)} replies, {cached} from a kept state, {cut} cut off; {differing} differ")
    return [f"{differing} replies differ from a fresh node's"] if differing else []


def _converse(llama: LlamaClient, rng: random.Random, count: int) -> list[Turn]:
    turns, history = [], [BOS]
    for _ in range(count):
        history = history if len(history) < LONGEST else [BOS]
        prompt = history + rng.choices(range(40, 200), k=rng.randint(1, 20))
        fields = {"max_tokens": rng.randint(1, 8), "priority": rng.randint(0, 3)}
        stream = llama.generate_stream(prompt_tokens=prompt, **fields, **FIELDS)
        time.sleep(rng.uniform(0, 0.02))
        if rng.random() < 0.1:
            stream.cancel()
        try:
            result = stream.result().result
        except CallError as error:
            if error.reason != "cancelled":  # which it is only before it has reached the node
                raise
            continue
        history = prompt + list(result.response.tokens)
        if result.response.tokens:
            turns.append((prompt, result))
    return turns


def _differs(llama: LlamaClient, prompt: list[int], result: Any) -> bool:
    ours = result.response
    theirs = llama.generate(prompt_tokens=prompt, max_tokens=len(ours.tokens), **FIELDS)
    pairs = zip(ours.probs, theirs.result.response.probs, strict=True)
    return any(
        a.chosen_token != b.chosen_token or abs(a.chosen_probability - b.chosen_probability) > 0.002
        for a, b in pairs
    )
