"""A reply's text, piece by piece, for the caller's thread."""

import queue
from collections.abc import Iterator

from llama_ros_py.client.goals import Chunk, Goal, Reply
from llama_ros_py.client.link import Link


class Stream:
    """Yields a reply's text as it is made. Leaving the loop or dropping this cancels the goal."""

    def __init__(self, link: Link, goal: Goal) -> None:
        self._link, self._goal = link, goal
        self._chunks = chunks = goal.chunks = queue.SimpleQueue()
        goal.future.add_done_callback(lambda _: chunks.put(None))

    def __iter__(self) -> Iterator[Chunk]:
        self._link.check_thread()
        try:
            yield from iter(self._chunks.get, None)
        except BaseException:
            self.cancel()
            raise
        self._chunks.put(None)  # for a second loop
        self.result()

    def result(self) -> Reply:
        """Waits for the end. After `cancel`, this is the reply as far as it got."""
        reply: Reply = self._link.wait(self._goal.future)
        return reply

    def cancel(self) -> None:
        """Returns at once. Any thread may call it."""
        if not self._goal.future.done():
            self._link.stop(self._goal)

    __del__ = cancel
