"""Three times as many goals as the default model can serve, in mixed priorities."""

import argparse
import itertools
import random
import time

from harness import RunningNode
from soak.calls import Timed, report, ticks, wait_for
from support import EMBEDDING, long_text

from llama_ros_py.client import LlamaClient

PARAMETERS = {
    "model.repo": "HuggingFaceTB/SmolLM2-360M-Instruct",
    "embedding_model.repo": EMBEDDING,
    "context.n_ctx": 4096,
    "cpu.n_threads": -1,
    "limits.queue": 32,
}
# Each kind's share of the goals and its fields. The urgent two together fit what can be served.
KINDS = {
    "priority 100": (4, {"priority": 100}),
    "priority 1": (8, {"priority": 1}),
    "priority 0": (47, {}),
    "priority 0, a long prompt": (1, {}),
    "priority 0, a deadline of 3 s": (30, {"timeout_sec": 3.0}),
    "priority -1": (10, {"priority": -1}),
}
URGENT = ("priority 100", "priority 1", "embedding")


def run(options: argparse.Namespace) -> list[str]:
    rng, topics = random.Random(options.seed), (f"box {n}" for n in itertools.count())
    with RunningNode(PARAMETERS) as node, LlamaClient(namespace=node.namespace, wait=60) as llama:

        def send(kind: str) -> Timed:
            prompt = long_text(30 if "long" in kind else 2, next(topics))
            fields = {"max_tokens": 4, "ignore_eos": True, **KINDS[kind][1]}
            return Timed(kind, llama.generate_async(prompt, **fields))

        wait_for([send("priority 0")])
        began = time.monotonic()
        wait_for([send("priority 0") for _ in range(32)])
        rate = 3 * 32 / (time.monotonic() - began)
        print(f"the model serves {rate / 3:.1f} goals a second, and is sent {rate:.1f}")
        calls, shares = [], [share for share, _ in KINDS.values()]
        for number in itertools.islice(ticks(rate), int(rate * options.seconds)):
            calls.append(send(*rng.choices(list(KINDS), shares)))
            if number % round(rate) == 0:
                calls.append(Timed("embedding", llama.embed_async(long_text(2, next(topics)))))
        wait_for(calls)
        report(calls)
        return [
            f"{call.kind}: {call.end}" for call in calls if call.end not in _allowed_ends(call.kind)
        ]


def _allowed_ends(kind: str) -> set[str]:
    if kind in URGENT:
        return {"succeeded"}
    return {"succeeded", "refused", "shed", *(["timeout"] if "deadline" in kind else [])}
