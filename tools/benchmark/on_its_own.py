"""Jobs that llama-server has no counterpart to: drafts, deadlines, priorities and growth."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

import contestants
import workloads
from against_server import Bench, stream, tokens
from contestants import Node
from measure import Row, alternate, ratios, timed

from llama_ros_py.client import CallError

_LOOP = """
import time
late, due = [], time.perf_counter()
for _ in range(1000):
    due += 0.01
    time.sleep(max(0, due - time.perf_counter()))
    late.append(time.perf_counter() - due)
print(1000 * sorted(late)[-10])
"""


def drafts(bench: Bench) -> Iterator[Row]:
    speculative = bench.language | {"speculative.type": "ngram-simple"}
    with contestants.node(bench.language) as plain, contestants.node(speculative) as drafting:
        for job, prompt, count, fields, target in (
            ("Rewrite a 200-token text, n-gram drafts", workloads.rewrite, 190, {"temp": 0.0}, 1.5),
            ("Free text, n-gram drafts", workloads.story, 96, {}, 0.97),
        ):

            def trial(node: Node, n: int, job: Any = (prompt, count, fields)) -> float:
                return float(stream(node, job[0](n), job[1], **job[2]).generation_ms)

            a, b = alternate(bench.rounds, lambda n: trial(drafting, n), lambda n: trial(plain, n))
            times = {"with": a, "without": b}
            yield Row(f"{job}, against none", ratios(b, a), at_least=target, times=times)


def cancelled(chunks: Any) -> float:
    return timed(lambda: (chunks.cancel(), chunks.result()))


def endless(node: Node, number: int) -> Any:
    chunks = node.client.generate_stream(workloads.story(number), ignore_eos=True)
    chunks.reading = iter(chunks)  # dropping the iterator would cancel the goal
    next(chunks.reading)
    return chunks


def urgent(node: Node, number: int) -> float:
    """Milliseconds to its first token."""
    prompt = f"{number} metres to the wall. Stop or go?"
    chunks = node.client.generate_stream(prompt, priority=1, max_tokens=2, ignore_eos=True)
    reading = iter(chunks)
    first = timed(lambda: next(reading))
    list(reading)
    return first


def deadlines(bench: Bench) -> Iterator[Row]:
    with contestants.node(bench.language) as node:

        def cancel(number: int) -> float:
            chunks = node.client.generate_stream(prompt_tokens=tokens(node, 3000, number))
            time.sleep(0.3 + 0.03 * number)
            return cancelled(chunks)

        def timeout(number: int) -> float:
            prompt, began = tokens(node, 3000, 50 + number), time.perf_counter()
            try:
                node.client.generate(prompt_tokens=prompt, timeout_sec=0.4)
            except CallError as error:
                assert error.reason == "timeout"
            return 1000 * (time.perf_counter() - began - 0.4)

        def urgent_when_busy(number: int) -> float:
            busy = [endless(node, index) for index in range(3)]
            busy.append(node.client.generate_stream(prompt_tokens=tokens(node, 3000, 200 + number)))
            time.sleep(0.3 + 0.03 * number)
            first = urgent(node, 20 + number)
            for chunks in busy:
                cancelled(chunks)
            return first

        stream(node, "Hello", 1)
        cancels, timeouts, idle, busy = alternate(
            bench.rounds, cancel, timeout, lambda n: urgent(node, 50 + n), urgent_when_busy
        )
    yield Row("Cancel to result, in a 3,000-token prompt", cancels, "ms", at_most=100)
    yield Row("Timeout to result, likewise", timeouts, "ms", at_most=100)
    extra = [a - b for a, b in zip(busy, idle, strict=True)]
    job = "An urgent goal's first token, all slots busy, beyond an idle node's"
    yield Row(job, extra, "ms", at_most=150, times={"busy": busy, "idle": idle})


def yielding(bench: Bench) -> Iterator[Row]:
    cancels: list[float] = []
    with (
        contestants.node(bench.language) as normal,
        contestants.node(bench.language | {"cpu.priority": "idle"}) as idle,
    ):

        def lateness(node: Node, number: int) -> float:
            chunks = endless(node, number)
            late = float(subprocess.check_output([sys.executable, "-c", _LOOP]))
            took = cancelled(chunks)
            cancels.extend([took] if node is idle else [])
            return late

        a, b = alternate(bench.rounds, lambda n: lateness(idle, n), lambda n: lateness(normal, n))
        hog = [
            sys.executable,
            "-c",
            "import time\nt = time.time()\nwhile time.time() < t + 1: pass",
        ]
        starved = []
        for number in range(bench.rounds):
            chunks = endless(idle, number)
            hogs = [subprocess.Popen(hog) for _ in range(contestants.THREADS)]
            time.sleep(0.5)
            starved.append(cancelled(chunks))
            for process in hogs:
                process.wait()
    job = "Lateness of a 100 Hz loop, 99th percentile, `idle` against `normal`"
    yield Row(job, ratios(a, b), at_most=0.25, times={"idle": a, "normal": b})
    yield Row("Cancel to result at `idle`, every core taken by others", starved, "ms", at_most=100)


def growth(bench: Bench) -> Iterator[Row]:
    def queue(node: Node, count: int) -> None:
        goals = [node.client.generate_async(f"{i:03}:", max_tokens=1) for i in range(count)]
        assert all(goal.result() for goal in goals)

    jobs: dict[str, tuple[int, Callable[[Node, int], object]]] = {
        "prompt": (100, lambda node, n: stream(node, tokens(node, n, n), 1)),
        "reply": (25, lambda node, n: stream(node, "Once upon a time", n)),
        "queue": (25, queue),
        "documents": (100, lambda node, n: node.client.rerank("drum", workloads.sentences(n, n))),
    }
    parameters = bench.language | {"rerank_model.repo": "cross-encoder/ms-marco-MiniLM-L6-v2"}
    with contestants.node(parameters | {"cache.cache_prompt": False}) as node:
        for name, (size, work) in jobs.items():
            memory: dict[int, float] = {}

            def trial(count: int, w: Any = work, m: Any = memory) -> float:
                took = timed(lambda: w(node, count))
                m.setdefault(count, node.process.memory_info().rss / 1e6)
                return took

            work(node, size)
            short, long = alternate(
                min(bench.rounds, 5), lambda _, n=size: trial(n), lambda _, n=size: trial(10 * n)
            )
            note = "memory {:.0f} to {:.0f} MB".format(*memory.values())
            job = f"Time at ten times the {name} ({size} to {10 * size})"
            yield Row(job, ratios(long, short), at_most=10, times={"long": long}, note=note)
