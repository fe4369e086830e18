"""Calls through LlamaClient, each with how and when it ended."""

import concurrent.futures
import statistics
import time
from collections.abc import Iterable, Iterator
from typing import Any

PATIENCE_SEC = 120  # after the last call was made


class Timed:
    def __init__(self, kind: str, future: concurrent.futures.Future[Any]) -> None:
        self.kind, self.future = kind, future
        self._began, self.seconds = time.monotonic(), 0.0
        future.add_done_callback(self._ended)

    @property
    def end(self) -> str:
        if not self.future.done():
            return "never ended"
        if (error := self.future.exception()) is None:
            return "succeeded"
        if error.kind == "overloaded":
            return "shed" if "made room" in str(error) else "refused"
        return error.reason

    def _ended(self, _: object) -> None:
        self.seconds = time.monotonic() - self._began


def ticks(rate: float) -> Iterator[int]:
    """Counts at so many a second, however long its caller takes."""
    began, number = time.monotonic(), 0
    while True:
        time.sleep(max(0.0, began + number / rate - time.monotonic()))
        yield number
        number += 1


def wait_for(calls: Iterable[Timed]) -> None:
    concurrent.futures.wait([call.future for call in calls], PATIENCE_SEC)


def report(calls: list[Timed]) -> None:
    for kind, end in sorted({(call.kind, call.end) for call in calls}):
        seconds = [call.seconds for call in calls if (call.kind, call.end) == (kind, end)]
        print(
            f"{kind}: {len(seconds)} {end}, after a median of {statistics.median(seconds):.3f} s "
            f"and at most {max(seconds):.3f} s"
        )
