"""Conversations in memory, and the files that they are saved in."""

import base64
import contextlib
import io
import json
import os
import threading
import time
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from llama_ros_py.atomic import LEFTOVERS, write_atomically
from llama_ros_py.backend.projector import Pixels
from llama_ros_py.engine.prompt.formats import History, Turn
from llama_ros_py.engine.prompt.images import to_rgb
from llama_ros_py.engine.request import Frame
from llama_ros_py.errors import LlamaError
from llama_ros_py.settings import Settings

FORMAT_VERSION = 1
_LONGEST_NAME = 240


class Conversations:
    def __init__(self, settings: Settings) -> None:
        home = Path(os.environ.get("ROS_HOME") or "~/.ros")
        directory = settings.conversations.directory or home / "llama_ros_py" / "conversations"
        self._directory = Path(os.path.expanduser(directory))
        self._limit = settings.limits.conversations
        self._live: dict[str, History] = {}
        self._lock = threading.Lock()

    def history(self, name: str) -> History:
        with self._lock:
            self._check_room(name)
            return self._live.get(name, ())

    def keep(self, name: str, history: History) -> None:
        with self._lock:
            self._live[name] = history

    def names(self) -> list[str]:
        """Those in memory and those saved."""
        saved = {
            unquote(file.name.removesuffix(".json")) for file in self._directory.glob("*.json")
        }
        with self._lock:
            return sorted(saved | self._live.keys())

    def save(self, name: str) -> None:
        if (history := self._live.get(name)) is None:
            raise LlamaError(f"there is no conversation {name!r:.80} in memory to save")
        record = {"format": FORMAT_VERSION, "turns": [_dump(turn) for turn in history]}
        path = self._path(name)
        try:
            self._directory.mkdir(parents=True, exist_ok=True)
            self._remove_leftovers()
            write_atomically(path, json.dumps(record))
        except OSError as error:
            raise LlamaError(
                f"could not save to conversations.directory {self._directory}: {error.strerror}"
            ) from error

    def restore(self, name: str) -> None:
        path = self._path(name)
        try:
            history = load(path.read_bytes())
        except FileNotFoundError:
            raise LlamaError(
                f"there is no saved conversation {name!r} in {self._directory}"
            ) from None
        except (OSError, LlamaError) as error:
            raise LlamaError(f"could not restore {path}: {error}") from error
        with self._lock:
            self._check_room(name)
            self._live[name] = history

    def erase(self, name: str) -> None:
        """From memory and from disk."""
        if name not in self.names():
            raise LlamaError(f"there is no conversation {name!r:.80} to erase")
        if len(quote(name, safe="")) <= _LONGEST_NAME:
            try:
                self._path(name).unlink(missing_ok=True)
            except OSError as error:
                raise LlamaError(f"could not erase {self._path(name)}: {error.strerror}") from error
        with self._lock:
            self._live.pop(name, None)

    def _remove_leftovers(self) -> None:
        """Those of a save that was killed. A recent one may be another node's, in progress."""
        for file in self._directory.glob(LEFTOVERS):
            with contextlib.suppress(OSError):
                if time.time() - file.stat().st_mtime > 3600:
                    file.unlink()

    def _check_room(self, name: str) -> None:
        if name not in self._live and len(self._live) >= self._limit:
            raise LlamaError(
                f"{len(self._live)} conversations are in memory and limits.conversations is "
                f"{self._limit}; erase one or raise the limit"
            )

    def _path(self, name: str) -> Path:
        escaped = quote(name, safe="")  # no slash is left, so the file is in the directory
        if len(escaped) > _LONGEST_NAME:
            raise LlamaError(
                "this conversation_id is too long for a file name; use 80 bytes at most"
            )
        return self._directory / f"{escaped}.json"


def _dump(turn: Turn) -> dict[str, Any]:
    return {**vars(turn), "images": [_to_png(pixels) for pixels in turn.images]}


def load(data: bytes) -> History:
    try:
        record = json.loads(data)
        if record["format"] != FORMAT_VERSION:
            raise LlamaError(
                f"its format is {record['format']!r:.20}, but this release reads {FORMAT_VERSION}; "
                "upgrade llama_ros_py"
            )
        return tuple(
            Turn(
                _typed(turn["prompt"], str),
                _typed(turn["reply"], str),
                _typed(turn["ended"], bool),
                tuple(map(_from_png, _typed(turn["images"], list))),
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
