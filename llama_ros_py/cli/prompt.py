"""Stream one reply."""

import argparse
from pathlib import Path

from llama_ros_py.cli import common
from llama_ros_py.cli.pictures import fetch_frame, read_frame


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("words", nargs="*", metavar="TEXT", help="the prompt; - or nothing: standard input")
    add("-i", "--image", action="append", default=[], metavar="FILE", help="a picture; repeatable")
    add("--image-url", action="append", default=[], metavar="URL", help="a picture to download")
    add("--audio", action="append", default=[], metavar="FILE", help="WAV, MP3 or FLAC; repeatable")
    add("--type", metavar="TYPE", help="reply in JSON for a type such as geometry_msgs/msg/Twist")
    add("--probs", action="store_true", help="colour each token by its probability")
    add("-c", "--conversation", metavar="ID", help="continue the conversation with this id")
    add("-r", "--reset", action="store_true", help="begin the conversation afresh")
    add("--stats", action="store_true", help="token counts and times, on standard error")
    common.add_sampling(parser)
    common.add_connection(parser)


def run(arguments: argparse.Namespace) -> int:
    options = {
        "images": [*map(read_frame, arguments.image), *map(fetch_frame, arguments.image_url)],
        "audios": [Path(path).read_bytes() for path in arguments.audio],
        "output_type": arguments.type,
        "conversation_id": arguments.conversation,
        "reset": arguments.reset,
        "n_probs": 1 if arguments.probs else None,
    } | common.sampling(arguments)
    words = arguments.words or ["-"]
    prompt = " ".join(common.read_input("the prompt") if word == "-" else word for word in words)
    with common.connect(arguments) as client:
        stream = client.generate_stream(prompt, **options)
        common.show(stream, arguments.probs)
        outcome = stream.result().outcome
    common.note_cut(outcome)
    if arguments.stats:
        common.note(
            f"{outcome.prompt_tokens} prompt tokens ({outcome.cached_tokens} cached) in "
            f"{outcome.prompt_ms:.0f} ms; {outcome.generated_tokens} generated in "
            f"{outcome.generation_ms:.0f} ms; {outcome.queue_ms:.0f} ms queued"
        )
    return 0
