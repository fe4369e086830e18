"""Mixed goals from 8 clients: half of them in one activation, half across lifecycle cycles."""

import argparse
import random
import statistics
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

import psutil
from harness import ABORTED, CANCELED, SUCCEEDED, Caller, RunningNode
from sensor_msgs.msg import Image
from support import VISION, force

from llama_ros_py.msg import ChatMessage

WORDS = (
    "apple",
    "tiger",
    "piano",
    "ocean",
    "violin",
    "copper",
    "garden",
    "rocket",
)  # a client each
KINDS = {"echo": 50, "grammar": 25, "conversation": 10, "chat": 7, "refused": 5, "image": 3}
STATUS = dict.fromkeys(("stop", "stop_word", "length"), SUCCEEDED)
STATUS |= {"cancelled": CANCELED, "timeout": ABORTED, "error": ABORTED}
PARAMETERS = {
    "model.repo": VISION,
    "model.quantization": "q8_0",
    "mmproj.max_image_side": 512,
    "context.n_ctx": 2048,
}
MOST_GROWTH = 0.05


@dataclass
class Sent:
    kind: str
    goal: Any
    forced: str
    may_end: set[str]


class Client:
    """Repeats a word of its own, which the model repeats in turn. No other client may see it."""

    def __init__(self, caller: Caller, word: str, seed: int) -> None:
        self.counts: Counter[str] = Counter()
        self.misses: list[str] = []
        self._caller, self._word, self._random = caller, word, random.Random(f"{seed}{word}")
        self._last: Sent | None = None

    def run(self, goals: int, frame: Image) -> None:
        """Returns with its last goal still running."""
        for _ in range(goals):
            self.finish()
            self._last = self._send(frame)

    def finish(self, deactivated: bool = False) -> None:
        sent, self._last = self._last, None
        if sent is None:
            return
        try:
            goal = sent.goal.wait()
        except AssertionError:
            raise SystemExit(f"MISS: a goal of the kind {sent.kind} was lost") from None
        reason, error = goal.outcome.finish_reason, goal.outcome.error
        if sent.kind == "chat":
            text = "".join(choice.message.content for choice in goal.result.choices)
            parts = [chunk.choices[0].delta.content for chunk in goal.feedback]
        else:
            text, parts = goal.text, [message.partial_response.text for message in goal.feedback]
            self.counts["tokens"] += len(goal.tokens)
            self.counts["tokens streamed"] += len(parts)
        self.counts.update(["goals", f"kind {sent.kind}", f"end {reason}"])
        self.counts["replies with their own word"] += self._word in text
        expected = reason in sent.may_end or deactivated and "deactivated" in error
        if not expected or goal.status != STATUS[reason]:
            self.misses.append(f"{sent.kind} ended as {reason!r}, status {goal.status}: {error}")
        foreign = any(word in text for word in WORDS if word != self._word)
        wrong = sent.forced and text != sent.forced[: None if reason == "stop" else len(text)]
        if foreign or wrong or not all(part in text for part in parts):
            self.misses.append(f"{self._word}'s {sent.kind} goal got {text!r}, streamed {parts}")

    def _send(self, frame: Image) -> Sent:
        rng, word = self._random, self._word
        (kind,) = rng.choices(list(KINDS), list(KINDS.values()))
        fields: dict[str, Any] = {"prompt": f" {word}" * rng.randint(4, 7)}
        fields |= {"max_tokens": rng.randint(1, 4), "priority": rng.choice([0, 0, 0, -1])}
        forced, may_end = "", {"stop", "length"}
        if kind == "echo":
            fields["n_probs"] = rng.choice([0, 0, 3])
        elif kind == "grammar":
            forced, may_end = f" {word} {rng.randrange(1000)}", {"stop"}
            fields |= {"grammar": force(forced), "max_tokens": 16}
        elif kind == "conversation":
            fields |= {"conversation_id": word, "reset": rng.random() < 0.5}
        elif kind == "chat":
            fields["messages"] = [ChatMessage(role="user", content=fields.pop("prompt"))]
        elif kind == "refused":
            fields["top_p"], may_end = 2.0, {"error"}
        else:
            fields |= {"images": [frame], "priority": 0}
        if rng.random() < 0.1:
            fields["timeout_sec"] = rng.uniform(0.001, 0.5)
            may_end.add("timeout")
        goal = self._caller.send(**fields)
        if rng.random() < 0.1:
            time.sleep(rng.uniform(0, 0.3))
            goal.handle.cancel_goal_async()
            may_end.add("cancelled")
        return Sent(kind, goal, forced, may_end)


def frames() -> list[Image]:
    layout = {"width": 672, "height": 520, "encoding": "rgb8", "step": 3 * 672}  # 1 MB
    return [Image(data=random.Random(i).randbytes(3 * 672 * 520), **layout) for i in range(2)]


def share(total: int, parts: int, index: int) -> int:
    return (total + index) // parts


def soak(node: RunningNode, clients: list[Client], goals: int, cycles: int) -> list[str]:
    process, pictures = psutil.Process(node.process.pid), frames()
    memory: list[float] = []
    threads: list[float] = []

    def transitions(*labels: str) -> None:
        for label in labels:
            if not node.transition(label):
                raise SystemExit(f"MISS: {label} failed\n{node.log}")

    with ThreadPoolExecutor(len(clients)) as pool:
        for number in range(2 * cycles):
            size, cycling = share(goals, 2 * cycles, number), number >= cycles
            runs = [
                pool.submit(client.run, share(size, len(clients), i), pictures[number % 2])
                for i, client in enumerate(clients)
            ]
            for run in runs:
                run.result()
            if cycling:
                transitions("deactivate")
            for client in clients:
                client.finish(deactivated=cycling)
            memory.append(process.memory_info().rss / 2**20)
            threads.append(process.num_threads())
            print(f"round {number + 1}: {memory[-1]:.0f} MiB, {threads[-1]} threads", flush=True)
            if cycling:
                transitions("cleanup", "configure", "activate")
    misses = []
    for phase, rounds in (("one activation", slice(cycles)), ("cycles", slice(cycles, None))):
        early, late = ends(memory[rounds])
        few, many = ends(threads[rounds])
        print(
            f"{phase}: resident memory {early:.0f} to {late:.0f} MiB ({late / early - 1:+.1%}), "
            f"threads {few:g} to {many:g}"
        )
        if late > early * (1 + MOST_GROWTH):
            misses.append(f"memory grew in {phase}")
        if many > few + 1:  # a pool may start its last thread late
            misses.append(f"threads grew in {phase}")
    return misses


def ends(samples: Sequence[float]) -> tuple[float, float]:
    """The medians of the quarter after warm-up and of the last quarter."""
    quarter = max(1, len(samples) // 4)
    return statistics.median(samples[quarter : 2 * quarter]), statistics.median(samples[-quarter:])


def run(options: argparse.Namespace) -> list[str]:
    with RunningNode(PARAMETERS) as node, ExitStack() as stack:
        clients = []
        for word in WORDS:
            stack.callback((caller := Caller(node.namespace)).close)
            clients.append(Client(caller, word, options.seed))
        misses = soak(node, clients, options.goals, options.cycles)
    for name, count in sorted(sum((client.counts for client in clients), Counter()).items()):
        print(f"{name}: {count}")
    return misses + [miss for client in clients for miss in client.misses]
