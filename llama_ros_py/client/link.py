"""A private node and the one thread that touches it, so that no caller's executor is needed."""

import atexit
import contextlib
import math
import queue
import secrets
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

import rclpy
from rclpy.context import Context
from rclpy.node import NodeNameNonExistentError
from rclpy.parameter import Parameter

import llama_ros_py.action as action
import llama_ros_py.srv as srv
from llama_ros_py import names
from llama_ros_py.client.calls import Call, Line
from llama_ros_py.client.goals import Goal, GoalLine
from llama_ros_py.client.wire import Wire
from llama_ros_py.errors import LlamaError

T = TypeVar("T")

ACTIONS = {name: getattr(action, kind) for name, kind in names.ACTIONS.items()}
SERVICES = {name: getattr(srv, kind) for name, kind in names.SERVICES.items()}
_WATCH_SEC = 0.05
_CALM_WATCH_SEC = 0.5  # looking at the graph takes CPU time from the model
_GONE_SEC = 1.0  # a last answer may arrive after its server has left the graph
_CLOSE_SEC = 2.0  # for cancellations to get through


class Link:
    def __init__(self, owner: Any, namespace: str, wait: float) -> None:
        self._wait, self._owns_context = wait, owner is None
        self._context = Context() if owner is None else owner.context
        if owner is None:
            self._context.init([], initialize_logging=False)
        self.node = rclpy.create_node(
            f"_llama_client_{secrets.token_hex(4)}",
            context=self._context,
            use_global_arguments=False,  # or a __node remap would give it its owner's name
            enable_rosout=False,
            start_parameter_services=False,
            parameter_overrides=[Parameter("start_type_description_service", value=False)],
        )
        prefix = namespace.rstrip("/") + "/" if namespace else ""
        try:
            resolve = (owner or self.node).resolve_service_name
            self.names = {name: resolve(prefix + name) for name in (*ACTIONS, *SERVICES)}
        except Exception as error:
            self._destroy_node()
            raise LlamaError(
                f"{namespace!r} is not a ROS namespace; write it like /llama"
            ) from error
        self._lines: dict[str, Line] = {}
        # Unlike a lock, this queue is safe in __del__ and under KeyboardInterrupt.
        self._inbox: queue.SimpleQueue[tuple[Callable[[Call], None], Call]] = queue.SimpleQueue()
        self._closing = self._ended = ""  # why
        self._close_by = 0.0
        self._wire, self._watch_at = Wire(self.node), math.inf
        self._thread = threading.Thread(target=self._run, name="llama-client", daemon=True)
        self._thread.start()
        atexit.register(self.close)

    def submit(self, call: Call) -> Future[Any]:
        call.future.add_done_callback(lambda done: self.stop(call) if done.cancelled() else None)
        self._post(self._enqueue, call)
        return call.future

    def stop(self, call: Call) -> None:
        self._post(self._stop, call)

    def check_thread(self) -> None:
        if threading.current_thread() is self._thread:
            raise LlamaError("a future's callback cannot wait for its client; use an _async form")

    def wait(self, future: Future[T]) -> T:
        try:
            if not future.done():
                self.check_thread()
            return future.result()
        except BaseException:  # such as Ctrl-C
            future.cancel()
            raise

    def nodes(self) -> dict[str, list[str]]:
        found = {}
        for name, namespace in self.node.get_node_names_and_namespaces():
            with contextlib.suppress(NodeNameNonExistentError):  # it has just left
                offered = self.node.get_service_names_and_types_by_node(name, namespace)
                ours = {
                    service.partition("/_action/")[0]
                    for service, types in offered
                    if types[0].startswith("llama_ros_py/")
                }
                if ours or name == "llama_node":
                    found[f"{namespace.rstrip('/')}/{name}"] = sorted(ours)
        return found

    def close(self) -> None:
        atexit.unregister(self.close)
        self._close_by = time.monotonic() + _CLOSE_SEC
        self._closing = "the client was closed"
        self._wire.ring()
        if threading.current_thread() is not self._thread:
            self._thread.join()

    def _post(self, step: Callable[[Call], None], call: Call) -> None:
        self._inbox.put((step, call))
        if self._ended:
            self._refuse_inbox()
        else:
            self._wire.ring()

    def _run(self) -> None:
        why = ""
        try:
            while not self._closing or (self._busy() and time.monotonic() < self._close_by):
                self._turn()
        except Exception as error:
            why = f"the client failed: {error!r}" if self._context.ok() else "ROS was shut down"
        self._ended = why or self._closing
        self._refuse_inbox()
        for line in self._lines.values():
            for call in (*line.waiting, *line.flying):
                call.fail(self._ended, "unavailable")
        self._wire.close()
        self._destroy_node()

    def _turn(self) -> None:
        self._wire.wait(self._watch_at - time.monotonic())
        if not self._context.ok():
            raise LlamaError("ROS was shut down")
        while not self._inbox.empty():
            step, call = self._inbox.get()
            step(call)
        if self._closing or time.monotonic() >= self._watch_at:
            self._watch()

    def _destroy_node(self) -> None:
        self.node.destroy_node()
        if self._owns_context:
            self._context.try_shutdown()

    def _busy(self) -> bool:
        return any(line.flying for line in self._lines.values() if isinstance(line, GoalLine))

    def _refuse_inbox(self) -> None:
        with contextlib.suppress(queue.Empty):
            while True:
                self._inbox.get_nowait()[1].fail(self._ended, "unavailable")

    def _enqueue(self, call: Call) -> None:
        if self._closing:
            call.fail(self._closing, "unavailable")
            return
        name = call.endpoint
        if name not in self._lines:
            kind = GoalLine if isinstance(call, Goal) else Line
            self._lines[name] = kind(self._wire, (ACTIONS | SERVICES)[name], self.names[name])
        self._lines[name].waiting.append(call)
        self._lines[name].advance()
        self._watch_at = min(self._watch_at, time.monotonic() + _WATCH_SEC)

    def _stop(self, call: Call) -> None:
        line = self._lines.get(call.endpoint)
        if line and call in line.flying:
            call.stop()
        else:
            call.fail("cancelled before it was sent", "cancelled")

    def _watch(self) -> None:
        active = [line for line in self._lines.values() if line.waiting or line.flying]
        for line in active:
            self._inspect(line, time.monotonic())
        # Quickly only while a call waits for its endpoint or nears its timeout.
        soon = time.monotonic() + 2 * _CALM_WATCH_SEC
        urgent = any(
            line.waiting or any(call.began + call.timeout < soon for call in line.flying)
            for line in active
        )
        pause = _WATCH_SEC if urgent else _CALM_WATCH_SEC
        self._watch_at = time.monotonic() + pause if active else math.inf

    def _inspect(self, line: Line, now: float) -> None:
        if line.ready():
            line.last_seen = now
        if isinstance(line, GoalLine):
            line.survey()
        for call in (*line.waiting, *line.flying):
            sent = call in line.flying
            if sent and (now - line.last_seen > _GONE_SEC or call.lost(line, now)):
                line.release(call)
                call.fail(f"the node behind {line.name} has gone; see its log", "unavailable")
            elif self._closing:
                call.stop()
                call.fail(self._closing, "cancelled")
            elif not sent and line.last_seen < now and now - call.began > self._wait:
                if not call.future.done():
                    call.fail(self._missing(line), "unavailable")
            elif now - call.began > call.timeout:
                call.stop()
                call.fail(f"{line.name} did not finish in {call.timeout:g} s", "timeout")
        for _ in range(len(line.waiting)):
            if not (call := line.waiting.popleft()).future.done():
                line.waiting.append(call)
        line.advance()

    def _missing(self, line: Line) -> str:
        leaf = "/" + line.name.rpartition("/")[2]
        nodes = self.nodes()
        elsewhere = [name for offered in nodes.values() for name in offered if name.endswith(leaf)]
        if elsewhere:
            remedy = f"there is {', '.join(elsewhere)}, so give that namespace"
        elif nodes:
            remedy = f"{', '.join(nodes)} is loading, is inactive or has no model for it"
        else:
            remedy = "start one with `llama-ros serve`, and check ROS_DOMAIN_ID"
        return f"no node offered {line.name} within {self._wait:g} s; {remedy}"
