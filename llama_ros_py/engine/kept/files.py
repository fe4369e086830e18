"""A kept prefix as a file: a line of JSON, llama.cpp's state, and a CRC-32 of both."""

import hashlib
import json
import os
import zlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from llama_ros_py.atomic import write_atomically
from llama_ros_py.backend import library
from llama_ros_py.engine.request import Request
from llama_ros_py.settings import Settings

FORMAT_VERSION = 1
_SUFFIX = ".prefix"
_DIGITS = 32
NAME_PATTERN = "[0-9a-f]" * _DIGITS + _SUFFIX
_LONGEST_LINE = 1 << 24
_CRC_BYTES = 4


@dataclass(frozen=True)
class Prefix:
    tokens: list[int]
    ends: list[int]  # the position after each token
    scales: list[float]
    asked_by: str  # the `label` of a request with `keep`; those without make room for new ones


def fingerprint(settings: Settings, n_ctx: int, files: Sequence[Path]) -> str:
    """Of all that a cached token depends on, besides the tokens before it and the LoRA scales."""
    stats = [(s.st_ino, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for s in map(Path.stat, files)]
    context, cache = settings.context, settings.cache
    facts = (
        *(library.version(), library.cpu_features(), stats, n_ctx, cache.type_k, cache.type_v),
        *(context.swa_full, context.n_batch, context.n_ubatch, settings.mmproj),
        *(settings.rope, settings.yarn, settings.gpu, settings.rpc),
    )
    return _digest(facts)


def name_of(tokens: list[int], scales: list[float], owner: str) -> str:
    return _digest((owner, tokens, scales)) + _SUFFIX


def label(request: Request) -> str:
    """The same fields can give other tokens later: a history grows, a template tells the date."""
    media = [*(frame.data for frame in request.images), *request.audios]
    texts = request.prompt, request.prompt_tokens, request.chat, request.conversation_id
    output = request.output and request.output.description
    return _digest((texts, request.raw, output, [zlib.crc32(data) for data in media]))


def write(path: Path, prefix: Prefix, state: bytes, owner: str) -> None:
    """Only this user can read the file."""
    header = {"format": FORMAT_VERSION, "fingerprint": owner, **asdict(prefix)}
    line = json.dumps(header).encode() + b"\n"
    crc = zlib.crc32(state, zlib.crc32(line)).to_bytes(_CRC_BYTES, "little")
    write_atomically(path, b"".join((line, state, crc)))


def read_prefix(path: Path, owner: str) -> Prefix | None:
    """None for a file of another format, model or user, and for one that is damaged."""
    try:
        with path.open("rb") as file:
            is_ours = os.fstat(file.fileno()).st_uid == os.getuid()
            header = json.loads(file.readline(_LONGEST_LINE))
        fits = (header.pop("format"), header.pop("fingerprint")) == (FORMAT_VERSION, owner)
        prefix = Prefix(**header)
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None
    is_intact = path.name == name_of(prefix.tokens, prefix.scales, owner)
    return prefix if is_ours and fits and is_intact else None


def read_state(path: Path) -> bytes:
    """Raises OSError, also if the file is damaged."""
    with path.open("rb") as file:
        line = file.readline(_LONGEST_LINE)
        state = file.read(max(0, os.fstat(file.fileno()).st_size - len(line) - _CRC_BYTES))
        if zlib.crc32(state, zlib.crc32(line)).to_bytes(_CRC_BYTES, "little") != file.read():
            raise OSError("its checksum is wrong")
    return state


def _digest(facts: object) -> str:
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:_DIGITS]
