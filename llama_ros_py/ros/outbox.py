"""Sends feedback at a pace that a stock client can follow.

A stock client keeps 10 messages, gets those of all goals on one topic, and stops listening when
its result arrives. So bursts are spread out, and a result waits until the feedback has landed.
"""

import threading
import time
from collections import deque
from collections.abc import Callable, Hashable
from typing import NamedTuple

from llama_ros_py.errors import explain

_CLIENT_DEPTH = 10


class _Item(NamedTuple):
    send: Callable[[], object]
    is_result: bool


class Outbox:
    def __init__(self) -> None:
        self.interval = 0.0
        self._lines: dict[Hashable, deque[_Item]] = {}  # taken in turn, so a burst delays nobody
        self._due: dict[Hashable, float] = {}  # when a line's last feedback should have landed
        self._recent: deque[float] = deque([0.0], maxlen=_CLIENT_DEPTH)
        self._changed = threading.Condition()
        self._closed = False
        self._thread = threading.Thread(target=self._run, name="llama-feedback", daemon=True)
        self._thread.start()

    def put(self, goal: Hashable, send: Callable[[], object], *, is_result: bool = False) -> None:
        with self._changed:
            self._lines.setdefault(goal, deque()).append(_Item(send, is_result))
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()
        self._thread.join()

    def _run(self) -> None:
        while self._send_one():
            pass

    def _send_one(self) -> bool:
        with self._changed:
            while not self._closed:
                goal = min(self._lines, key=self._ready_at, default=None)
                wait = None if goal is None else self._ready_at(goal) - time.monotonic()
                if wait is not None and wait <= 0:
                    break
                self._changed.wait(wait)
            else:
                return False
            line = self._lines.pop(goal)
            item = line.popleft()
            if line:
                self._lines[goal] = line
        try:
            item.send()
        except Exception as error:
            explain(error)
        if item.is_result:
            self._due.pop(goal, None)
        else:
            self._recent.append(now := time.monotonic())
            backlog = sum(now - sent < 2 * _CLIENT_DEPTH * self.interval for sent in self._recent)
            self._due[goal] = now + backlog * self.interval
        return True

    def _ready_at(self, goal: Hashable) -> float:
        if self._lines[goal][0].is_result:
            return self._due.get(goal, 0.0)
        return self._recent[-1] + self.interval
