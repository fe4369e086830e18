"""One request on its way, and the endpoints that take them. These run on the link's thread."""

import contextlib
import math
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError
from typing import Any

from llama_ros_py.client.wire import Wire
from llama_ros_py.errors import LlamaError

# A node that was restarted never answers, and ROS does not tell who serves a service.
_SERVICE_PATIENCE_SEC = 300.0


class CallError(LlamaError):
    """A call that failed, with the `text` made so far and the node's `result`, if one came.

    `reason` is `error`, `length`, `timeout`, `cancelled` or `unavailable`.
    """

    def __init__(self, message: str, reason: str = "error", text: str = "", result: Any = None):
        super().__init__(message)
        self.reason, self.text, self.result = reason, text, result


class Call:
    """A service call. `finish` turns the response into the future's value."""

    def __init__(self, endpoint: str, request: Any, finish: Callable[[Any], Any]) -> None:
        self.endpoint, self.request, self._finish = endpoint, request, finish
        self.future: Future[Any] = Future()
        self.began, self.timeout = time.monotonic(), math.inf
        self.sent = self.began
        self.forget: Callable[[], object] = lambda: None  # stops waiting for the answer

    @property
    def text(self) -> str:
        return ""

    def send(self, line: "Line") -> None:
        self.forget = line.service.ask(self.request, lambda answer: self._answered(answer, line))

    def stop(self) -> None:
        """Asks the node to give up. A service cannot."""

    def lost(self, line: "Line", now: float) -> bool:
        still_timed = self.timeout < math.inf and not self.future.done()
        return now - self.sent > _SERVICE_PATIENCE_SEC and not still_timed

    def fail(self, message: str, reason: str) -> None:
        self._settle(self.future.set_exception, CallError(message, reason, self.text))

    def _answered(self, response: Any, line: "Line") -> None:
        line.release(self)
        try:
            value = self._finish(self._checked(response))
        except Exception as error:
            self._settle(self.future.set_exception, error)
        else:
            self._settle(self.future.set_result, value)

    def _checked(self, response: Any) -> Any:
        if response.error:
            raise CallError(response.error, result=response)
        return response

    @staticmethod
    def _settle(setter: Callable[[Any], None], value: Any) -> None:
        with contextlib.suppress(InvalidStateError):  # cancelled, or timed out before
            setter(value)


class Line:
    """The calls to one service."""

    window: float = 128  # half of the node's default limits.queue; the rest wait here

    def __init__(self, wire: Wire, kind: Any, name: str) -> None:
        self.name, self.service = name, wire.service(kind, name)
        self.waiting: deque[Call] = deque()
        self.flying: set[Call] = set()
        self.last_seen = -math.inf

    def ready(self) -> bool:
        return self.service.ready()

    def advance(self) -> None:
        if not (self.waiting and self.ready()):
            return
        self.last_seen = time.monotonic()
        while self.waiting and len(self.flying) < self.window:
            if not (call := self.waiting.popleft()).future.done():
                call.sent = self.last_seen
                try:
                    call.send(self)
                    self.flying.add(call)
                except Exception as error:
                    call.fail(f"could not call {self.name}: {error!r}", "error")

    def release(self, call: Call) -> None:
        self.flying.discard(call)
        call.forget()
        call.forget = lambda: None
        self.advance()
