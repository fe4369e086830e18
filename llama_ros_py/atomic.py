"""Writes a file so that a kill, a full disk or a power cut leaves the earlier one whole."""

import contextlib
import errno
import os
import tempfile
import time
from pathlib import Path


def remove_leftovers(folder: Path) -> None:
    """Those of a write that was killed. A recent one may be another node's, in progress."""
    for file in folder.glob("tmp*.part"):
        with contextlib.suppress(OSError):
            if time.time() - file.stat().st_mtime > 3600:
                file.unlink()


def write_atomically(path: Path, content: str | bytes) -> None:
    if path.exists() and not path.is_file():  # renaming would replace even a device
        raise OSError(errno.EINVAL, "it is not a regular file")
    descriptor, temporary = tempfile.mkstemp(".part", dir=path.parent)
    try:
        with open(descriptor, "wb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(descriptor)
        os.replace(temporary, path)
    finally:
        Path(temporary).unlink(missing_ok=True)
