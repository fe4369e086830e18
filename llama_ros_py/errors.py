"""How problems are reported: one exception for bad input, and warnings that are given once."""

import functools
import logging

log = logging.getLogger("llama_ros_py")


class LlamaError(Exception):
    """A failure whose message names the cause and the way out."""


@functools.lru_cache(maxsize=1024)
def warn(message: str) -> None:
    """Logs a message once, so that a caller in a loop cannot flood the log."""
    log.warning("%s", message)


def explain(error: BaseException) -> str:
    """What to tell a caller. Anything but bad input is a fault of ours, and is logged in full."""
    if isinstance(error, LlamaError):
        text = str(error)  # it may quote a field of any size; the way out is at its end
        return text if len(text) <= 1500 else f"{text[:1000]} ... {text[-500:]}"
    log.error("internal error", exc_info=error)
    return f"internal error: {error!r:.300}"
