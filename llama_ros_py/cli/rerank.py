"""Print documents with their scores for a query, best first."""

import argparse

from llama_ros_py.cli import common
from llama_ros_py.errors import LlamaError

_AT_ONCE = 64  # small enough for the bar to move


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("query", metavar="QUERY")
    add("documents", nargs="*", metavar="DOCUMENT", help="default: the lines of standard input")
    add("--top", type=int, metavar="N", help="print only the best N")
    common.add_connection(parser)


def run(arguments: argparse.Namespace) -> int:
    from tqdm import tqdm

    if arguments.top is not None and arguments.top < 1:
        raise LlamaError(f"--top is {arguments.top}; give 1 or more")
    documents = common.texts_or_lines(arguments.documents, "documents")
    scores: list[float] = []
    with (
        common.connect(arguments) as client,
        tqdm(total=len(documents), unit="document", disable=None, delay=1, leave=False) as bar,
    ):
        for start in range(0, len(documents), _AT_ONCE):
            scores += client.rerank(arguments.query, documents[start : start + _AT_ONCE])
            bar.update(len(scores) - start)
    ranked = sorted(zip(scores, documents, strict=True), key=lambda pair: -pair[0])
    for score, document in ranked[: arguments.top]:
        print(f"{score:.4f}\t{document}")
    return 0
