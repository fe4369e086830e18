"""Keeps what was learned across restarts. It is only a shortcut: a bad entry is learned again."""

import contextlib
import hashlib
import io
import json
import zipfile
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from llama_ros_py.atomic import write_atomically
from llama_ros_py.commands.definition import CommandSet
from llama_ros_py.commands.judging import AllWeights
from llama_ros_py.commands.vectors import Floats
from llama_ros_py.errors import warn

FORMAT_VERSION = 1
_MOST_ENTRIES = 16


class LearnedCache:
    """The entry for one command set, one embedding model and this version of the code."""

    def __init__(self, home: Path, embedder_id: str, commands: CommandSet) -> None:
        digest = hashlib.sha256(ascii((embedder_id, commands)).encode())
        for source in sorted(Path(__file__).parent.rglob("*")):
            if source.suffix in (".py", ".json", ".txt"):
                digest.update(source.read_bytes())
        self._path = home / "commands" / f"v{FORMAT_VERSION}" / f"{digest.hexdigest()[:32]}.npz"

    def load(self) -> tuple[AllWeights, dict[str, Floats]] | None:
        try:
            with self._path.open("rb") as file, np.load(file) as entry:
                weights, texts = json.loads(entry["index"].tobytes())
                vectors = dict(zip(texts, entry["vectors"], strict=True))
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (OSError, EOFError, ValueError, KeyError, RuntimeError, zipfile.BadZipFile) as error:
            warn(f"{self._path} is damaged ({error}), so the commands are learned again")
            return None
        with contextlib.suppress(OSError):
            self._path.touch()
        return weights, vectors

    def save(self, weights: AllWeights, vectors: Mapping[str, Floats]) -> None:
        index = np.frombuffer(json.dumps([weights, list(vectors)]).encode(), np.uint8)
        np.savez(data := io.BytesIO(), index=index, vectors=np.array(list(vectors.values())))
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self._path, data.getvalue())
            with contextlib.suppress(FileNotFoundError):  # another node is tidying too
                entries = sorted(self._path.parent.iterdir(), key=lambda path: path.stat().st_mtime)
                for old in entries[:-_MOST_ENTRIES]:
                    old.unlink()
        except OSError as error:
            warn(
                f"cannot write to {self._path.parent} ({error.strerror}), so the commands will be "
                "learned at each start; set LLAMA_ROS_CACHE to a writable folder"
            )
