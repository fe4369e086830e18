"""What is saved by reading ahead: across a restart, and while a sentence is spoken."""

import tempfile
from collections.abc import Iterator
from typing import Any

import contestants
import workloads
from against_server import Bench, stream
from contestants import Node
from measure import Row, alternate, ratios, timed


def _first_token(node: Node, messages: list[dict[str, str]]) -> float:
    return timed(lambda: node.client.chat(messages, max_tokens=1))


def restart(bench: Bench) -> Iterator[Row]:
    cold, kept = [], []
    for number in range(min(bench.rounds, 3)):
        system = {"role": "system", "content": " ".join(workloads.sentences(65, number))}
        with tempfile.TemporaryDirectory() as folder:
            for times, said in ((cold, "Where are the drums?"), (kept, "How many sacks moved?")):
                with contestants.node(bench.language | {"cache.directory": folder}) as node:
                    node.client.chat([{"role": "user", "content": "Hi"}], max_tokens=1)
                    times.append(_first_token(node, [system, {"role": "user", "content": said}]))
    job = "First token after a restart, 1,000-token system prompt, against the cold time"
    yield Row(job, ratios(kept, cold), at_most=0.1, times={"kept": kept, "cold": cold})


def spoken(bench: Bench) -> Iterator[Row]:
    """An order of about 20 words, of which all but the last two were sent ahead."""

    def order(seed: int, words: int | None = None) -> list[dict[str, Any]]:
        text = " ".join(workloads.sentences(2, seed)).split()
        return [{"role": "user", "content": " ".join(text[:words])}]

    with contestants.node(bench.language) as node:

        def ahead(number: int) -> float:
            node.client.precompute(messages=order(number, -2))
            return _first_token(node, order(number))

        stream(node, "Hi", 1), ahead(99)
        sent, plain = alternate(bench.rounds, ahead, lambda n: _first_token(node, order(50 + n)))
    job = "First token of a 20-word sentence sent ahead but for two words, against none"
    yield Row(job, ratios(sent, plain), at_most=0.33, times={"ahead": sent, "none": plain})
