"""How problems are reported: one exception with a kind, and warnings that reach their caller."""

import contextlib
import functools
import logging
from collections.abc import Iterator
from contextvars import ContextVar
from typing import Literal

log = logging.getLogger("llama_ros_py")

ErrorKind = Literal[
    "invalid",  # the request or a setting is wrong, and fails again if it is sent again
    "too_large",  # likewise, for a limit or the size of the context
    "overloaded",  # there is no room now; it may succeed later
    "unavailable",  # the model or the node has gone
    "timeout",
    "internal",  # no fault of the caller
]
# A ROS response has no field for the kind, so LlamaClient knows two of them by these words.
QUEUE_FULL = "the queue is full"
TIMED_OUT = "timeout_sec ran out"

_collected: ContextVar[list[str] | None] = ContextVar("warnings", default=None)


class LlamaError(Exception):
    """A failure whose message names the cause and the way out."""

    def __init__(self, *args: object, kind: ErrorKind = "invalid") -> None:
        super().__init__(*args)
        self.kind = kind


def queue_full(limit: int) -> LlamaError:
    return LlamaError(f"{QUEUE_FULL}: limits.queue is {limit}; try again later", kind="overloaded")


def shed_for(limit: int, priority: int, higher: int) -> LlamaError:
    return LlamaError(
        f"{QUEUE_FULL}: limits.queue is {limit}, and this goal of priority {priority} made room "
        f"for one of priority {higher}; try again later",
        kind="overloaded",
    )


def unloaded() -> LlamaError:
    return LlamaError("the model was unloaded", kind="unavailable")


def reportable(error: BaseException) -> LlamaError:
    """What to tell a caller. Any other exception is a fault of ours, and is logged in full."""
    if not isinstance(error, LlamaError):
        log.error("internal error", exc_info=error)
        return LlamaError(f"internal error: {error!r:.300}", kind="internal")
    text = str(error)  # it may quote a field of any size; the way out is at its end
    short = text if len(text) <= 1500 else f"{text[:1000]} ... {text[-500:]}"
    return LlamaError(short, kind=error.kind)


def explain(error: BaseException) -> str:
    return str(reportable(error))


def warn(message: str) -> None:
    """Tells the caller whose warnings are being collected, each time, and the log once."""
    if (collected := _collected.get()) is not None and message not in collected:
        collected.append(message)
    log_once(message)


@contextlib.contextmanager
def collect_warnings(into: list[str]) -> Iterator[None]:
    """Adds to the list what this thread warns of meanwhile."""
    token = _collected.set(into)
    try:
        yield
    finally:
        _collected.reset(token)


def forget_logged_warnings() -> None:
    log_once.cache_clear()


@functools.lru_cache(maxsize=1024)
def log_once(message: str) -> None:
    """Only once, so that a caller in a loop cannot flood the log."""
    log.warning("%s", message)
