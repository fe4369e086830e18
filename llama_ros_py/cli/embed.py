"""Print a vector for each text, one JSON list a line."""

import argparse

from llama_ros_py.cli import common


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("texts", nargs="*", metavar="TEXT", help="default: the lines of standard input")
    add("--normalization", type=int, metavar="P", help="unit P-norm (default: 2); -1: none")
    add("--no-truncate", action="store_true", help="fail on a text that is too long")
    common.add_connection(parser)


def run(arguments: argparse.Namespace) -> int:
    import json

    from tqdm import tqdm

    texts = common.texts_or_lines(arguments.texts, "texts")
    options = {"normalization": arguments.normalization, "truncate": not arguments.no_truncate}
    with (
        common.connect(arguments) as client,
        tqdm(total=len(texts), unit="text", disable=None, delay=1, leave=False) as bar,
    ):
        for start in range(0, len(texts), 128):
            vectors = client.embed_many(texts[start : start + 128], **options)
            # Nine digits are all that a float32 has.
            lines = (json.dumps([float(f"{x:.9g}") for x in vector]) for vector in vectors)
            bar.clear()
            print("\n".join(lines), flush=True)
            bar.update(len(vectors))
    return 0
