"""Which prefixes are kept, and their states. Safe to use from any thread.

They are only a shortcut: whatever goes wrong with one, its tokens are read again.
"""

import contextlib
import os
import threading
import time
import weakref
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from llama_ros_py.atomic import remove_leftovers
from llama_ros_py.engine.kept import files
from llama_ros_py.engine.kept.files import Prefix
from llama_ros_py.engine.prefixes import common_prefix
from llama_ros_py.errors import LlamaError, log_once
from llama_ros_py.settings.groups import Cache

_LEAST_GAIN = 32  # in tokens, over what the KV cache has, to be worth a restore
_LEAST_NEW = 128  # tokens of instructions that no kept prefix has, to be worth a file
_MOST_UNASKED = 8  # in one run, or instructions that change with each goal would wear out a disk


@dataclass(eq=False)
class Loaded:
    prefix: Prefix
    state: bytes


@dataclass(eq=False)
class _Kept:
    prefix: Prefix | None  # None for a file that this node cannot use
    size: int
    used_at: float
    held: Loaded | None = None  # until it is on disk


class KeptPrefixes:
    def __init__(self, settings: Cache, fingerprint: str, *, only_whole: bool) -> None:
        """`only_whole` is for a model that cannot go back to the middle of a prefix."""
        self._owner, self._only_whole = fingerprint, only_whole
        self._most_bytes = settings.kept_mib << 20
        self._folder = Path(os.path.expanduser(settings.directory)) if settings.directory else None
        self._entries: dict[str, _Kept] = {}
        self._in_use = weakref.WeakValueDictionary[str, Loaded]()  # by goals that wait
        self._unasked = 0
        self._lock, self._reading = threading.Lock(), threading.Lock()
        self._disk = ThreadPoolExecutor(1, "llama-keep")
        if self._folder:
            self._open(self._folder)

    def close(self) -> None:
        """Returns once all is written."""
        self._disk.shutdown()

    def has(self, tokens: list[int], scales: Sequence[float]) -> bool:
        """Whether exactly these were kept on request, and are intact. It may wait for the disk."""
        entry = self._entries.get(name := self._name(tokens, scales))
        return bool(entry and entry.prefix and entry.prefix.asked_by and self._load(name, entry))

    def wants(self, instructions: list[int], scales: Sequence[float]) -> bool:
        if not self._folder or self._unasked >= _MOST_UNASKED:
            return False
        return len(instructions) - self._best(instructions, scales)[0] >= _LEAST_NEW

    def fetch(
        self, tokens: list[int], scales: Sequence[float], cached: Callable[[], int]
    ) -> Loaded | None:
        """One that has more of the tokens than are `cached`. It may wait for the disk."""
        shared, name = self._best(tokens[:-1], scales)
        if not (shared and (entry := self._entries.get(name)) and entry.prefix):
            return None
        entry.used_at = time.time()
        if shared - cached() < min(_LEAST_GAIN, len(entry.prefix.tokens) // 2 + 1):
            return None
        return self._load(name, entry)

    def add(self, prefix: Prefix, state: bytes) -> None:
        """Raises if one that was asked for has no room."""
        name, size = self._name(prefix.tokens, prefix.scales), len(state)
        with self._lock:
            if not prefix.asked_by and (known := self._entries.get(name)) and known.prefix:
                return
            self._unasked += not prefix.asked_by
            if not self._make_room(size, name):
                problem = (
                    f"a prefix of {len(prefix.tokens)} tokens takes {(size >> 20) + 1} MiB, for "
                    "which cache.kept_mib has no room; raise it, or forget a kept prefix"
                )
                if prefix.asked_by:
                    raise LlamaError(problem, kind="too_large")
                return log_once(problem)
            entry = self._entries[name] = _Kept(prefix, size, time.time(), Loaded(prefix, state))
            if self._folder:
                self._disk.submit(self._write, self._folder / name, entry)

    def forget(self, asked_by: str, tokens: list[int]) -> None:
        """All with this label or these tokens, whatever their scales. It waits for the disk."""
        names = [
            name
            for name, entry in self._entries.copy().items()
            if entry.prefix and (entry.prefix.asked_by == asked_by or entry.prefix.tokens == tokens)
        ]
        if not names:
            raise LlamaError("no prefix is kept for these fields; give those that it was kept with")
        for name in names:
            if problem := self._disk.submit(self._remove, name).result():
                raise LlamaError(problem)
            self._entries.pop(name, None)

    def _load(self, name: str, entry: _Kept) -> Loaded | None:
        assert entry.prefix
        with self._reading:
            if (loaded := entry.held or self._in_use.get(name)) or not self._folder:
                return loaded
            try:
                loaded = Loaded(entry.prefix, files.read_state(self._folder / name))
            except OSError as error:
                log_once(f"the kept prefix {self._folder / name} is dropped: {error}")
                self._drop(name)
                return None
            with contextlib.suppress(OSError):
                os.utime(self._folder / name)
            self._in_use[name] = loaded
            return loaded

    def _name(self, tokens: list[int], scales: Sequence[float]) -> str:
        return files.name_of(tokens, list(scales), self._owner)

    def _best(self, tokens: list[int], scales: Sequence[float]) -> tuple[int, str]:
        """How many of the tokens a kept prefix has, and its name."""
        found = [(0, "")]
        for name, entry in self._entries.copy().items():
            if (prefix := entry.prefix) and prefix.scales == list(scales):
                shared = common_prefix(prefix.tokens, tokens)
                if shared == len(prefix.tokens) or not self._only_whole:
                    found.append((shared, name))
        return max(found)

    def _open(self, folder: Path) -> None:
        try:
            folder.mkdir(0o700, parents=True, exist_ok=True)
            remove_leftovers(folder)
            for path in filter(Path.is_file, folder.glob(files.NAME_PATTERN)):
                stat, prefix = path.stat(), files.read_prefix(path, self._owner)
                self._entries[path.name] = _Kept(prefix, stat.st_size, stat.st_mtime)
        except OSError as error:
            raise LlamaError(f"cache.directory is {str(folder)!r}: {error.strerror}") from error
        self._make_room(0)
        if (size := sum(entry.size for entry in self._entries.values())) > self._most_bytes:
            log_once(
                f"the prefixes with `keep` take {size / 2**20:.1f} MiB, more than cache.kept_mib; "
                "raise it, or forget some"
            )

    def _make_room(self, size: int, replaced: str = "") -> bool:
        """Files of other models go first, then those used longest ago. None that was asked for."""
        others = {name: entry for name, entry in self._entries.copy().items() if name != replaced}
        spare = {n: e for n, e in others.items() if not (e.prefix and e.prefix.asked_by)}
        excess = size + sum(entry.size for entry in others.values()) - self._most_bytes
        if size and excess > sum(entry.size for entry in spare.values()):
            return False
        for name in sorted(spare, key=lambda n: (bool(spare[n].prefix), spare[n].used_at)):
            if excess > 0:
                excess -= spare[name].size
                self._drop(name)
        return True

    def _drop(self, name: str) -> None:
        self._entries.pop(name, None)
        self._disk.submit(self._remove, name)

    def _remove(self, name: str) -> str:
        """Returns why it could not, if so."""
        try:
            if self._folder:
                (self._folder / name).unlink(missing_ok=True)
        except OSError as error:
            log_once(problem := f"cannot delete the kept prefix {error.filename}: {error.strerror}")
            return problem
        return ""

    def _write(self, path: Path, entry: _Kept) -> None:
        assert entry.held
        try:
            path.parent.mkdir(0o700, parents=True, exist_ok=True)  # a cache may be cleared any time
            files.write(path, entry.held.prefix, entry.held.state, self._owner)
            entry.held = None
        except OSError as error:
            log_once(
                f"cannot write to cache.directory, so a prefix stays in memory: {error.strerror}"
            )
