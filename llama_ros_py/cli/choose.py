"""Print each option with its probability, the likeliest first."""

import argparse

from llama_ros_py.cli import common
from llama_ros_py.cli.pictures import read_frame


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("question", metavar="QUESTION")
    add("options", nargs="*", metavar="OPTION", help="default: yes and no")
    add("-s", "--state", default="", metavar="TEXT", help="what it is about; -: standard input")
    add("-i", "--image", action="append", default=[], metavar="FILE", help="a picture; repeatable")
    add("--priority", type=int, metavar="N", help="a higher one goes first (default: 0)")
    common.add_connection(parser)


def run(arguments: argparse.Namespace) -> int:
    state = common.read_input("the state") if arguments.state == "-" else arguments.state
    images = list(map(read_frame, arguments.image))
    fields = {"state": state, "images": images, "priority": arguments.priority}
    with common.connect(arguments) as client:
        if arguments.options:
            answer = client.choose(arguments.question, arguments.options, **fields)
        else:
            answer = client.ask(arguments.question, **fields)
    pairs = zip(answer.probabilities, answer.keys, strict=True)
    for probability, key in sorted(pairs, key=lambda pair: (-pair[0], pair[1])):
        print(f"{probability:.4f}\t{key}")
    return 0
