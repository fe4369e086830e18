"""Opens and closes the actions and services. They belong to the executor's thread."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future as ThreadFuture
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.clock import Clock, ClockType

from llama_ros_py.engine import Engine
from llama_ros_py.engine.request import check_limit
from llama_ros_py.errors import LlamaError, explain, warn
from llama_ros_py.names import ACTIONS, SERVICES
from llama_ros_py.ros.actions import DEEP_QUEUE, GoalRunner
from llama_ros_py.ros.interfaces import Interfaces, fields_of, make
from llama_ros_py.ros.outbox import Outbox
from llama_ros_py.ros.replies import ChatReply, ResponseReply
from llama_ros_py.ros.services import HANDLERS, Handler

_REPLIES = {"generate_response": ResponseReply, "generate_chat_completions": ChatReply}
_LINGER_SEC = 0.3  # for the last results to be fetched


class Endpoints:
    """A result can leave only through a live server, so servers outlast deactivation briefly."""

    def __init__(self, node: Any, on_failure: Callable[[str], None]) -> None:
        self.node, self.outbox = node, Outbox()
        self.engine: Engine | None = None
        self.types: Interfaces
        self.group = ReentrantCallbackGroup()  # or a callback that awaits would hold up the rest
        self._on_failure = on_failure
        self._servers: dict[str, tuple[Any, Callable[[], Any]]] = {}  # type, and how to destroy
        self._wanted: dict[str, Any] = {}
        self._in_flight = self._calls = 0
        self._last_end = self._stopped_at = 0.0
        self._pool = ThreadPoolExecutor(4, "llama-service")
        steady = Clock(clock_type=ClockType.STEADY_TIME)  # simulated time may stand still
        self._sweeper = node.create_timer(0.05, self._sweep, self.group, steady)

    def open(self, engine: Engine, types: Interfaces) -> list[str]:
        self.engine, self.types = engine, types
        self.outbox.interval = engine.settings.feedback.interval_ms / 1000
        self._wanted = {
            name: getattr(types.action, kind) for name, kind in ACTIONS.items() if engine.generator
        }
        for name, type_name in SERVICES.items():
            kind = getattr(types.srv, type_name, None)
            # llama_msgs has no ManageConversation, and an empty FormatChatMessages.
            usable = kind and (name != "format_chat_prompt" or fields_of(kind.Request))
            if usable and getattr(engine, HANDLERS[name].model):
                self._wanted[name] = kind
        for name, kind in self._wanted.items():
            if name in self._servers and self._servers[name][0] is not kind:
                self._servers.pop(name)[1]()
            if name not in self._servers:
                self._servers[name] = kind, self._create(name, kind)
        self._sweeper.reset()
        return list(self._wanted)

    def retire(self) -> None:
        self._stop_work("the node was deactivated")
        self._wanted = {}
        self._sweeper.reset()

    def wait_for_calls(self) -> None:
        """Returns once no thread of ours uses the engine."""
        pool, self._pool = self._pool, ThreadPoolExecutor(4, "llama-service")
        pool.shutdown()

    def close(self, timeout: float) -> None:
        """From another thread, while the executor still runs."""
        stopped = threading.Event()

        def stop() -> None:
            self._stop_work("the node is shutting down")
            stopped.set()

        deadline = time.monotonic() + timeout
        self.node.executor.create_task(stop)
        stopped.wait(timeout)
        while not self._drained() and time.monotonic() < deadline:
            time.sleep(0.01)
        self.outbox.close()

    @property
    def closing(self) -> bool:
        """Goals that keep coming must not keep the servers open, nor lose their results."""
        return not self.engine and time.monotonic() - self._stopped_at > 2 * _LINGER_SEC

    def begin(self) -> None:
        self._in_flight += 1

    def end(self) -> None:
        self._in_flight -= 1
        self._last_end = time.monotonic()

    def note_failure(self, endpoint: str, error: str) -> None:
        warn(f"{endpoint}: {error}")
        self._on_failure(error)

    def _stop_work(self, reason: str) -> None:
        engine, self.engine = self.engine, None
        if engine:
            engine.abandon(reason)
        self._stopped_at = time.monotonic()

    def _drained(self) -> bool:
        quiet = time.monotonic() - self._last_end > _LINGER_SEC
        return quiet and not (self._in_flight or self._calls)

    def _sweep(self) -> None:
        unwanted = self._servers.keys() - self._wanted.keys()
        if not unwanted or self._drained():
            for name in unwanted:
                self._servers.pop(name)[1]()
            self._sweeper.cancel()

    def _create(self, name: str, kind: Any) -> Callable[[], Any]:
        if name in ACTIONS:
            return GoalRunner(self, kind, name, _REPLIES[name]).destroy

        # The callback returns a future, which is sent when done. rclpy would poll an awaiting
        # callback at every spin, at a cost that grows with the square of the calls that wait.
        server = self.node.create_service(
            kind,
            name,
            lambda request, _: self._start(HANDLERS[name], request),
            qos_profile=DEEP_QUEUE,
            callback_group=self.group,
        )
        send = server.send_response

        def answer(step: ThreadFuture[Any], header: Any) -> None:
            self._calls -= 1
            try:
                response = make(kind.Response, **HANDLERS[name].finish(step.result()))
            except Exception as error:
                self.note_failure(name, reason := explain(error))
                response = make(kind.Response, error=reason)
            send(response, header)

        def follow(step: ThreadFuture[Any], header: Any) -> None:
            if not step.done():
                step.add_done_callback(lambda _: follow(step, header))
            elif not step.exception() and isinstance(step.result(), ThreadFuture):
                follow(step.result(), header)
            elif executor := self.node.executor:
                executor.create_task(answer, step, header)

        server.send_response = follow
        return lambda: self.node.destroy_service(server)

    def _start(self, handler: Handler, request: Any) -> ThreadFuture[Any]:
        self._calls += 1
        try:
            if not self.engine or not (model := getattr(self.engine, handler.model)):
                raise LlamaError("the node is not active")
            limits = self.engine.settings.limits
            check_limit(limits, "queue", "the number of waiting calls", self._calls - 1)
            return self._pool.submit(handler.start, model, request, self.types)
        except Exception as error:
            failed: ThreadFuture[Any] = ThreadFuture()
            failed.set_exception(error)
            return failed
