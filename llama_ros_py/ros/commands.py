"""Interpretations as messages, and the topics on which sentences come and their answers go."""

import functools
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from dataclasses import replace
from typing import Any

from std_msgs.msg import String

import llama_ros_py.msg as msg
from llama_ros_py.commands.result import Interpretation, Step
from llama_ros_py.engine import Engine, Result, Sentence
from llama_ros_py.errors import LlamaError
from llama_ros_py.names import INTERPRETATION_TOPIC, QUEUE_DEPTH
from llama_ros_py.ros.interfaces import make

_MOST_ECHOED = 1000  # characters of a sentence that was refused
_OVERTAKEN = "a later sentence was answered first, and may have called this one off"


def ros_types(name: str) -> tuple[Mapping[str, Any], Mapping[str, Any]]:
    from llama_ros_py.typed.messages import full_schema_and_defaults  # slow to import

    return full_schema_and_defaults(name)


def command_message(step: Step) -> Any:
    return make(msg.Command, name=step.name, arguments=step.json, confidence=step.confidence)


def interpretation_message(found: Interpretation) -> Any:
    return make(
        msg.Interpretation,
        text=found.text,
        verdict=found.verdict,
        steps=list(map(command_message, found.steps)),
        confidence=found.confidence,
        alternatives=list(map(command_message, found.alternatives)),
        reason=found.reason,
    )


def no_interpretation(text: str, result: Result) -> Interpretation:
    return Interpretation(text[:_MOST_ECHOED], "none", reason=result.error or result.finish_reason)


class CommandTopics:
    """Any thread may number and publish. The rest belongs to the executor's thread."""

    def __init__(self, node: Any, group: Any, on_failure: Callable[[str, str], None]) -> None:
        self._node, self._group, self._on_failure = node, group, on_failure
        self._lock = threading.RLock()
        self._publisher: Any = None
        self._subscription: Any = None
        self._heard = 0
        self._latest_order = 0  # the number of the latest sentence that was answered as a command

    def open(self, engine: Engine) -> None:
        if topic := engine.settings.commands.input_topic:
            hear = functools.partial(self._hear, engine)
            try:
                self._subscription = self._node.create_subscription(
                    String, topic, hear, QUEUE_DEPTH, callback_group=self._group
                )
            except Exception as error:
                problem = " ".join(str(error).split())
                raise LlamaError(f"commands.input_topic is {topic!r}: {problem}") from error
        self._publisher = self._publisher or self._node.create_publisher(
            msg.Interpretation, INTERPRETATION_TOPIC, QUEUE_DEPTH
        )

    def stop_listening(self) -> None:
        if self._subscription:
            self._node.destroy_subscription(self._subscription)
            self._subscription = None

    def close(self) -> None:
        with self._lock:
            if self._publisher:
                self._node.destroy_publisher(self._publisher)
                self._publisher = None

    def next_number(self) -> int:
        """For each sentence as it arrives, whichever way."""
        with self._lock:
            self._heard += 1
            return self._heard

    def announce(self, number: int, result: Result) -> None:
        """For a goal of any kind, whose caller gets an answer of its own."""
        if result.interpretation:
            self.publish(number, result.interpretation)

    def publish(self, number: int, found: Interpretation) -> None:
        with self._lock:
            if found.verdict == "command":
                self._latest_order = max(number, self._latest_order)
            if self._publisher:
                self._publisher.publish(interpretation_message(found))

    def _hear(self, engine: Engine, message: Any) -> None:
        interpreter, settings = engine.interpreter, engine.settings.commands
        assert interpreter
        limits = settings.input_priority, settings.input_timeout_sec
        job = interpreter.submit(Sentence(message.data, (), 0, *limits, speaker="topic"))
        answer = functools.partial(self._answer, engine, self.next_number(), message.data)
        job.future.add_done_callback(answer)

    def _answer(self, engine: Engine, number: int, text: str, done: Future[Result]) -> None:
        """An example is answered at once. So "stop" can pass "go", which must then not be done."""
        result = done.result()
        found = result.interpretation or no_interpretation(text, result)
        if result.error:
            self._on_failure("commands.input_topic", result.error)
        with self._lock:
            if found.verdict == "command" and number < self._latest_order:
                found = replace(found, verdict="unsure", reason=_OVERTAKEN)
            self.publish(number, found)
        engine.journal.note("commands.input_topic", "", replace(result, interpretation=found))
