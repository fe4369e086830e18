"""Download or convert a model into the cache, and print its path."""

import argparse

from llama_ros_py.cli import common
from llama_ros_py.cli.bars import Bars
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
    with Bars() as progress:
        files = resolve(
            repo=arguments.repo,
            filename=arguments.filename,
            quantization=arguments.quantization or "q8_0",
            progress=progress,
        )
    if files.projector:
        common.note(f"projector: {files.projector}")
    print(files.model)
    return 0
