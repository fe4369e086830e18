"""Shows the progress of long work."""

from typing import Any

from llama_ros_py.cli import common


class Bars:
    """A bar for each stage in a terminal, and a line for each elsewhere."""

    def __init__(self, *, leave: bool = True) -> None:
        self._leave = leave
        self._what = ""
        self._bar: Any = None

    def __call__(self, what: str, done: int, total: int) -> None:
        from tqdm import tqdm

        if what != self._what:
            self.close()
            self._what = what
            self._bar = tqdm(desc=what, unit="", disable=None, leave=self._leave)
            if self._bar.disable:
                common.note(what)
        self._bar.total, self._bar.unit_scale = total or None, max(done, total) > 9999
        self._bar.update(done - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()

    def __enter__(self) -> "Bars":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
