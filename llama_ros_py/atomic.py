"""Writes a file so that a kill, a full disk or a power cut leaves the earlier one whole."""

import errno
import os
import tempfile
from pathlib import Path

LEFTOVERS = "tmp*.part"  # what a kill leaves beside the file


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
