"""The same verbs as `ros2 llama`."""

import argparse

from ros2cli.command import CommandExtension

from llama_ros_py.cli.main import add_verbs, run


class LlamaCommand(CommandExtension):
    """Run and query llama.cpp models."""

    def add_arguments(self, parser: argparse.ArgumentParser, cli_name: str) -> None:
        add_verbs(parser)

    def main(self, *, parser: argparse.ArgumentParser, args: argparse.Namespace) -> int:
        return run(args)
