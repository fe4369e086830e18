"""A client sends goals and calls at 50 Hz while the node is killed and started again."""

import argparse
import random
import threading
import time
from contextlib import ExitStack

from harness import RunningNode
from soak.calls import PATIENCE_SEC, Timed, report, ticks, wait_for
from support import force, wait_until

from llama_ros_py.client import LlamaClient

PARAMETERS = {"limits.queue": 16}


def run(options: argparse.Namespace) -> list[str]:
    rng, over = random.Random(options.seed), threading.Event()
    goals: list[Timed] = []
    calls: list[Timed] = []

    def send() -> None:
        for number in ticks(50):
            if over.is_set():
                return
            goals.append(Timed("goal", llama.generate_async("Hi", grammar=force(f" {number}"))))
            calls.append(Timed("service call", llama.tokenize_async("Hi")))

    def wait_until_served() -> None:
        start = len(goals)
        wait_until(lambda: any(goal.end == "succeeded" for goal in goals[start:]), PATIENCE_SEC)

    with ExitStack() as stack:
        node = stack.enter_context(RunningNode(PARAMETERS))
        llama = stack.enter_context(LlamaClient(namespace=node.namespace, wait=PATIENCE_SEC))
        (sender := threading.Thread(target=send)).start()
        try:
            for _ in range(options.restarts):
                wait_until_served()
                time.sleep(rng.uniform(0, 5))
                node.kill()
                time.sleep(rng.uniform(0, 2))
                node = stack.enter_context(RunningNode(PARAMETERS, namespace=node.namespace))
            wait_until_served()
        finally:
            over.set()
            sender.join()
        wait_for(goals + calls)
        report(goals + calls)
        misses = [f"a service call: {call.end}" for call in calls if call.end != "succeeded"]
        for number, goal in enumerate(goals):
            if goal.end not in ("succeeded", "refused", "unavailable"):
                misses.append(f"goal {number}: {goal.end}")
            elif goal.end == "succeeded" and goal.future.result().text != f" {number}":
                misses.append(f"goal {number} got {goal.future.result().text!r}")
        return misses
