"""A request from its acceptance to its one result."""

import itertools
import threading
import time
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from dataclasses import replace

from llama_ros_py.chat.reply_parser import ReplyParser
from llama_ros_py.engine.request import FinishReason, Request, Result, Token
from llama_ros_py.errors import explain
from llama_ros_py.text.stop import StopMatcher, StopType

_numbers = itertools.count()


class Job:
    """Any thread may end a job, so a cancel or a deadline never waits for the model."""

    def __init__(
        self,
        request: Request,
        on_token: Callable[[Token], None] | None,
        on_end: Callable[["Job", Result], None],
    ) -> None:
        self.request = request
        self.rank = (-request.priority, next(_numbers))  # the least goes first
        self.future: Future[Result] = Future()
        self.future.set_running_or_notify_cancel()
        self.done = False
        self.prompt_tokens = self.cached_tokens = 0
        self._on_token, self._on_end = on_token, on_end
        self._lock = threading.RLock()
        self._times = [time.monotonic()]  # accepted, given a slot, prompt read
        self._tokens: list[Token] = []
        self._matcher: StopMatcher[Token] = StopMatcher(())
        self._parser: ReplyParser | None = None
        self._needs_whole = False
        self._timer: threading.Timer | None = None

    def cancel(self) -> None:
        self.end("cancelled")

    def result(self, timeout: float | None = None) -> Result:
        return self.future.result(timeout)

    def start_clock(self) -> None:
        if 0 < (seconds := self.request.timeout_sec) < threading.TIMEOUT_MAX:
            reason = ("timeout", f"timeout_sec ran out after {seconds:g} s")
            self._timer = threading.Timer(seconds, self.end, reason)
            self._timer.daemon = True
            self._timer.start()

    def expect(self, stop: Iterable[str], parser: ReplyParser | None, needs_whole: bool) -> None:
        """With `needs_whole`, a reply that is cut short is of no use and counts as a failure."""
        with self._lock:
            self._matcher, self._parser, self._needs_whole = StopMatcher(stop), parser, needs_whole

    def reach(self, phase: int) -> None:
        """Notes when the job got a slot (1) and when its prompt had been read (2)."""
        if len(self._times) == phase:
            self._times.append(time.monotonic())

    @property
    def started(self) -> bool:
        return len(self._times) > 1

    @property
    def reading_done(self) -> bool:
        return len(self._times) > 2

    def add(self, token: Token, piece: bytes) -> None:
        with self._lock:
            if self.done:
                return
            released, stop = self._matcher.feed(token, piece)
            self._send(released)
        if stop is StopType.FULL_STOP:
            self.end("stop_word")

    def fail(self, error: BaseException) -> None:
        self.end("error", explain(error))

    def end(self, reason: FinishReason, error: str = "") -> None:
        """The first call decides the result."""
        with self._lock:
            if self.done:
                return
            self.done = True
            try:
                result = self._conclude(reason, error)
            except Exception as fault:
                result = Result("error", explain(fault), tuple(self._tokens))
        if self._timer:
            self._timer.cancel()
        try:
            self._on_end(self, result)
        finally:
            self._on_token = self._timer = None
            self.future.set_result(result)

    def _conclude(self, reason: FinishReason, error: str) -> Result:
        self._send(self._matcher.flush()[0])
        word, parser = self._matcher.word, self._parser
        if word and reason in ("stop", "length"):
            reason = "stop_word"
        unfinished = self._needs_whole or (parser and parser.in_call)
        if unfinished and reason == "length":
            error = "the reply was cut short before it was valid; raise max_tokens or context.n_ctx"
        elif unfinished and reason == "stop_word":
            reason, error = (
                "error",
                f"the stop word {word!r} cut the reply short before it was valid",
            )
        times = [*self._times, *[time.monotonic()] * 3]
        return Result(
            reason,
            error,
            tuple(self._tokens),
            word,
            self.prompt_tokens,
            self.cached_tokens,
            queue_ms=1000 * (times[1] - times[0]),
            prompt_ms=1000 * (times[2] - times[1]),
            generation_ms=1000 * (times[3] - times[2]),
            last_deltas=tuple(parser.finish()) if parser else (),
            message=parser.message if parser else None,
        )

    def _send(self, released: list[tuple[Token, str]]) -> None:
        for token, text in released:
            deltas = tuple(self._parser.feed(text)) if self._parser else ()
            self._tokens.append(replace(token, text=text, deltas=deltas))
            if self._on_token:
                self._on_token(self._tokens[-1])
