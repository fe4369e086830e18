"""Conversations in memory, and the files that they are saved in."""

import base64
import io
import json
import os
import threading
from collections import Counter
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from llama_ros_py.atomic import remove_leftovers, write_atomically
from llama_ros_py.backend.projector import Media, Pixels
from llama_ros_py.engine.prompt.formats import History, Turn
from llama_ros_py.engine.prompt.images import to_rgb
from llama_ros_py.engine.request import Frame
from llama_ros_py.errors import LlamaError
from llama_ros_py.settings import Settings

FORMAT_VERSION = 2  # 1 had `images`, each a PNG, where this has `media`
_LONGEST_NAME = 240


class Conversations:
    """At most `limits.conversations` are in memory or about to be.

    One that has not changed since it was saved gives up its place when another needs it. It is
    then parked: its next turn reads it back from its file.
    """

    def __init__(self, settings: Settings) -> None:
        home = Path(os.environ.get("ROS_HOME") or "~/.ros")
        directory = settings.conversations.directory or home / "llama_ros_py" / "conversations"
        self._directory = Path(os.path.expanduser(directory))
        self._limit = settings.limits.conversations
        self._live: dict[str, History] = {}
        self._as_saved: dict[str, None] = {}  # those that equal their file, oldest first
        self._parked: set[str] = set()
        self._open_turns: Counter[str] = Counter()
        self._lock = threading.Lock()
        self._file_lock = threading.Lock()  # or an older save could land after a newer one

    def begin_turn(self, name: str) -> None:
        """Holds a place for the conversation until `end_turn`."""
        with self._lock:
            self._make_room(name)
            self._open_turns[name] += 1

    def history(self, name: str) -> History:
        with self._lock:
            if name not in self._parked:
                return self._live.get(name, ())
        try:
            return self._read(name)
        except LlamaError as error:
            raise LlamaError(f"{error}; set reset to begin it afresh") from error

    def end_turn(self, name: str, history: History | None) -> None:
        """Without a history, the conversation stays as it was."""
        with self._lock:
            self._open_turns[name] -= 1
            if not self._open_turns[name]:
                del self._open_turns[name]
            if history is not None:
                self._live[name] = history
                self._as_saved.pop(name, None)
                self._parked.discard(name)

    def names(self) -> list[str]:
        """Those in memory and those saved."""
        saved = {
            unquote(file.name.removesuffix(".json")) for file in self._directory.glob("*.json")
        }
        with self._lock:
            return sorted(saved | self._live.keys())

    def save(self, name: str) -> None:
        with self._file_lock:
            with self._lock:
                history, parked = self._live.get(name), name in self._parked
            if parked and self._path(name).exists():
                return
            if history is None:
                raise LlamaError(f"there is no conversation {name!r:.80} in memory to save")
            self._write(name, history)
            with self._lock:
                if self._live.get(name) is history:
                    self._as_saved[name] = None

    def restore(self, name: str) -> None:
        with self._file_lock:
            history = self._read(name)
            with self._lock:
                self._check_idle(name, "restore")
                self._make_room(name)
                self._live[name], self._as_saved[name] = history, None
                self._parked.discard(name)

    def erase(self, name: str) -> None:
        """From memory and from disk."""
        with self._file_lock:
            known = name in self.names()
            with self._lock:
                self._check_idle(name, "erase")
                if not known and name not in self._parked:
                    raise LlamaError(f"there is no conversation {name!r:.80} to erase")
                if len(quote(name, safe="")) <= _LONGEST_NAME:
                    self._delete(self._path(name))
                self._live.pop(name, None)
                self._as_saved.pop(name, None)
                self._parked.discard(name)

    def _check_idle(self, name: str, command: str) -> None:
        if name in self._open_turns:
            raise LlamaError(f"conversation {name!r} has a goal running; {command} it afterwards")

    def _make_room(self, name: str) -> None:
        if name in self._live or name in self._open_turns:
            return
        if len(self._live) + sum(n not in self._live for n in self._open_turns) < self._limit:
            return
        spare = next((saved for saved in self._as_saved if saved not in self._open_turns), None)
        if spare is None:
            raise LlamaError(
                f"limits.conversations is {self._limit}, and so many are running or have unsaved "
                "turns; save or erase one, or raise the limit",
                kind="overloaded",
            )
        del self._live[spare], self._as_saved[spare]
        self._parked.add(spare)

    def _write(self, name: str, history: History) -> None:
        record = {"format": FORMAT_VERSION, "turns": [_dump(turn) for turn in history]}
        path = self._path(name)
        try:
            self._directory.mkdir(parents=True, exist_ok=True)
            remove_leftovers(self._directory)
            write_atomically(path, json.dumps(record))
        except OSError as error:
            raise LlamaError(
                f"could not save to conversations.directory {self._directory}: {error.strerror}",
                kind="internal",
            ) from error

    def _read(self, name: str) -> History:
        path = self._path(name)
        try:
            return load(path.read_bytes())
        except FileNotFoundError:
            raise LlamaError(
                f"there is no saved conversation {name!r} in {self._directory}"
            ) from None
        except (OSError, LlamaError) as error:
            raise LlamaError(f"could not restore {path}: {error}") from error

    def _delete(self, path: Path) -> None:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise LlamaError(
                f"could not erase {path}: {error.strerror}", kind="internal"
            ) from error

    def _path(self, name: str) -> Path:
        escaped = quote(name, safe="")  # no slash is left, so the file is in the directory
        if len(escaped) > _LONGEST_NAME:
            raise LlamaError(
                "this conversation_id is too long for a file name; use 80 bytes at most"
            )
        return self._directory / f"{escaped}.json"


def _dump(turn: Turn) -> dict[str, Any]:
    media = [
        {"audio": base64.b64encode(one).decode()}
        if isinstance(one, bytes)
        else {"image": _to_png(one)}
        for one in turn.media
    ]
    return {**vars(turn), "media": media}


def _media(turn: dict[str, Any], version: int) -> tuple[Media, ...]:
    if version == 1:
        return tuple(map(_from_png, _typed(turn["images"], list)))
    return tuple(
        base64.b64decode(one["audio"]) if "audio" in one else _from_png(one["image"])
        for one in _typed(turn["media"], list)
    )


def load(data: bytes) -> History:
    try:
        record = json.loads(data)
        if record["format"] not in (1, FORMAT_VERSION):
            raise LlamaError(
                f"its format is {record['format']!r:.20}, but this release reads up to "
                f"{FORMAT_VERSION}; upgrade llama_ros_py"
            )
        return tuple(
            Turn(
                _typed(turn["prompt"], str),
                _typed(turn["reply"], str),
                _typed(turn["ended"], bool),
                _media(turn, record["format"]),
                tuple(_typed(token, int) for token in _typed(turn.get("tokens", []), list)),
                _typed(turn.get("start", 0), int),
            )
            for turn in _typed(record["turns"], list)
        )
    except LlamaError:
        raise
    except Exception as error:  # Pillow alone raises half a dozen kinds
        raise LlamaError(f"the file is damaged ({error!r:.200})") from error


def _typed(value: Any, kind: type) -> Any:
    if not isinstance(value, kind):
        raise TypeError(f"{value!r:.40} is not of type {kind.__name__}")
    return value


def _to_png(pixels: Pixels) -> str:
    from PIL import Image

    Image.fromarray(pixels).save(buffer := io.BytesIO(), "PNG")
    return base64.b64encode(buffer.getvalue()).decode()


def _from_png(text: str) -> Pixels:
    from PIL import Image

    image = Image.open(io.BytesIO(base64.b64decode(text)), formats=["PNG"]).convert("RGB")
    return to_rgb(Frame(image.width, image.height, "rgb8", 3 * image.width, image.tobytes()))
