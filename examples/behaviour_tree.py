"""A py_trees behaviour tree that interprets a sentence, and decides whether the way is free.

Needs `llama-ros serve` and `pip install py_trees`. It has the node learn
commands/delivery_robot.yaml. No tick waits for the model: a leaf is RUNNING until its future is
done, and a leaf that is interrupted cancels its goal.
"""

import argparse
import time
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import Any

from py_trees.behaviour import Behaviour
from py_trees.common import Status
from py_trees.composites import Selector, Sequence

from llama_ros_py.client import CallError, LlamaClient

COMMANDS = Path(__file__).parent / "commands" / "delivery_robot.yaml"
TICK_SEC = 0.02


class Ask(Behaviour):
    """Starts a call, and succeeds if `accept` likes its answer."""

    def __init__(self, name: str, start: Callable[[], Future], accept: Callable[[Any], bool]):
        super().__init__(name)
        self.start, self.accept = start, accept
        self.future: Future = Future()

    def initialise(self) -> None:
        self.future = self.start()

    def update(self) -> Status:
        if not self.future.done():
            return Status.RUNNING
        try:
            return Status.SUCCESS if self.accept(self.future.result()) else Status.FAILURE
        except CallError as error:
            print(f"{self.name} failed: {error}")
            return Status.FAILURE

    def terminate(self, new_status: Status) -> None:
        self.future.cancel()


class Say(Behaviour):
    """Stands for your robot's own actions."""

    def __init__(self, name: str, text: Callable[[], str]) -> None:
        super().__init__(name)
        self.text = text

    def update(self) -> Status:
        print(self.text())
        return Status.SUCCESS


def make_tree(llama: LlamaClient, sentence: str, state: str) -> Behaviour:
    understand = Ask(
        "understand",
        lambda: llama.interpret_async(sentence, timeout_sec=30.0),
        lambda heard: heard.verdict == "command",
    )
    look = Ask(
        "is the way free?",
        lambda: llama.choose_async("How is the corridor?", ["free", "blocked"], state=state),
        lambda answer: answer.choice == "free",
    )

    def order() -> str:
        return ", then ".join(f"{s.name} {s.arguments}" for s in understand.future.result().steps)

    go = Sequence("go", memory=True, children=[look, Say("drive", lambda: f"do: {order()}")])
    act = Selector("act", memory=True, children=[go, Say("wait", lambda: f"wait with: {order()}")])
    obey = Sequence("obey", memory=True, children=[understand, act])
    return Selector("listen", memory=True, children=[obey, Say("ask", lambda: "Say that again?")])


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("sentence", nargs="?", default="take this to the lab")
    parser.add_argument("--state", default="The corridor is free.", help="what the robot knows")
    parser.add_argument("--namespace", default="/llama", help="that of the llama node")
    arguments = parser.parse_args()
    with LlamaClient(namespace=arguments.namespace, wait=60) as llama:
        llama.set_commands(COMMANDS)
        tree, ticks = make_tree(llama, arguments.sentence, arguments.state), 0
        while tree.status in (Status.INVALID, Status.RUNNING):
            tree.tick_once()
            ticks += 1
            time.sleep(TICK_SEC)
    print(f"({ticks} ticks)")


if __name__ == "__main__":
    main()
