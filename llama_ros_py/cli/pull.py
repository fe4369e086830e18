"""Download or convert a model into the cache, and print its path."""

import argparse
from typing import Any

from llama_ros_py.cli import common
from llama_ros_py.settings.groups import QUANTIZATIONS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("repo", metavar="REPO", help="a Hugging Face repository")
    add("--filename", default="", metavar="F", help="the GGUF file, where there are several")
    add(
        "--quantization",
        type=str.lower,
        choices=QUANTIZATIONS,
        help="what a safetensors checkpoint is converted to (default: q8_0)",
    )


def run(arguments: argparse.Namespace) -> int:
    from llama_ros_py.models import resolve

    if arguments.filename and arguments.quantization:
        common.note("--quantization has no effect: the file is taken as it is")
    progress = _Bars()
    try:
        files = resolve(
            repo=arguments.repo,
            filename=arguments.filename,
            quantization=arguments.quantization or "q8_0",
            progress=progress,
        )
    finally:
        progress.close()
    if files.projector:
        common.note(f"projector: {files.projector}")
    print(files.model)
    return 0


class _Bars:
    """A bar for each stage in a terminal, and a line for each elsewhere."""

    def __init__(self) -> None:
        self._what = ""
        self._bar: Any = None

    def __call__(self, what: str, done: int, total: int) -> None:
        from tqdm import tqdm

        if what != self._what:
            self.close()
            self._what = what
            self._bar = tqdm(desc=what, unit="", unit_scale=True, disable=None)
            if self._bar.disable:
                common.note(what)
        self._bar.total = total or None
        self._bar.update(done - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
