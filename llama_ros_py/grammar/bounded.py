"""Stops waiting for a native call that cannot be interrupted."""

import contextlib
import os
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

import psutil

T = TypeVar("T")


def bounded(call: Callable[[], T], cpu_seconds: float) -> T:
    """The result of a call that releases the GIL, or TimeoutError once it has used this much CPU.

    CPU time, so that a busy machine fails nobody. A call that is given up runs to its end at
    idle priority, and whatever it uses must not be touched again.
    """
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(call())
        except BaseException as error:
            future.set_exception(error)

    thread = threading.Thread(target=run, name="llama-bounded", daemon=True)
    thread.start()
    while not wait([future], cpu_seconds / 4).done:
        for each in psutil.Process().threads():
            if each.id == thread.native_id and each.user_time + each.system_time > cpu_seconds:
                with contextlib.suppress(OSError):  # it may just have ended
                    os.sched_setscheduler(each.id, os.SCHED_IDLE, os.sched_param(0))
                raise TimeoutError
    return future.result()
