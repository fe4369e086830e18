"""Camera frames: their time, and what they do to other goals."""

import itertools
import random
import time
from array import array
from collections.abc import Iterator

import contestants
from against_server import Bench, stream
from contestants import Node
from measure import Row, alternate, ratios, timed
from on_its_own import cancelled, endless, urgent
from sensor_msgs.msg import Image

_MODEL = {"model.repo": "HuggingFaceTB/SmolVLM-256M-Instruct"}
_SEEING = _MODEL | {"prompt.conversation": True}
_ONE_TILE = {"mmproj.max_image_side": 512}


def _frame(number: int) -> Image:
    data = array("B", random.Random(number).randbytes(640 * 480 * 3))
    return Image(width=640, height=480, encoding="rgb8", step=1920, data=data)


def _look(node: Node, number: int) -> float:
    frame = _frame(number)
    return timed(lambda: stream(node, "What is this?", 1, images=[frame]))


def frames(bench: Bench) -> Iterator[Row]:
    with (
        contestants.node(_SEEING) as tiled,
        contestants.node(_SEEING | _ONE_TILE) as whole,
        contestants.node(_SEEING | {"mmproj.tile_side": 256}) as small,
    ):
        for node in (tiled, whole, small):
            stream(node, "Hi", 1)
        a, b = alternate(min(bench.rounds, 5), lambda n: _look(small, n), lambda n: _look(whole, n))
        # Once, since the difference is far beyond any scatter and it takes long.
        again, all_tiles = _look(whole, 0), [_look(tiled, 0)]
    job = "A 640x480 frame to first token, `max_image_side` 512 against none"
    times = {"none": all_tiles, "the same frame again": [again]}
    yield Row(job, ratios(all_tiles, b[-1:]), at_least=5, times=times)
    job = "The same, `tile_side` 256 against that one tile of 512"
    yield Row(job, ratios(b, a), at_least=3, times={"256": a, "512": b})


def beside_a_frame(bench: Bench) -> Iterator[Row]:
    urgents, cancels, gaps = [], [], []
    with contestants.node(_SEEING | _ONE_TILE) as node:
        stream(node, "Hi", 1)
        idle = [urgent(node, 50 + number) for number in range(bench.rounds)]
        for number in range(bench.rounds):
            seeing = node.client.generate_stream("What is this?", images=[_frame(number)])
            time.sleep(0.3 + 0.03 * number)
            urgents.append(urgent(node, 20 + number))
            time.sleep(0.05 + 0.03 * number)
            cancels.append(cancelled(seeing))
        for number in range(min(bench.rounds, 3)):
            chunks, moments = endless(node, number), [time.perf_counter()]
            seeing = node.client.generate_async("?", images=[_frame(50 + number)], max_tokens=1)
            while not seeing.done():
                next(chunks.reading)
                moments.append(time.perf_counter())
            cancelled(chunks)
            gaps += [1000 * (after - before) for before, after in itertools.pairwise(moments)]
    job = "An urgent goal's first token while a frame is encoded, beyond an idle node's"
    extra = [a - b for a, b in zip(urgents, idle, strict=True)]
    yield Row(job, extra, "ms", at_most=200, times={"busy": urgents, "idle": idle})
    yield Row("Cancel to result, likewise", cancels, "ms", at_most=200)
    yield Row("From token to token in a stream of the frame's own priority", gaps, "ms")


def decisions(bench: Bench) -> Iterator[Row]:
    things = ("person", "door", "box", "dog", "chair", "forklift")
    questions = [{"type": 2, "instructions": f"Is there a {thing}?"} for thing in things]
    questions += [
        {"instructions": "Which room is this?", "keys": ["kitchen", "office", "warehouse"]},
        {"type": 1, "instructions": "How bright is it?", "descriptions": ["dark", "dim", "bright"]},
    ]

    def decide(node: Node, count: int, number: int) -> float:
        frame = _frame(100 * count + number)
        return timed(lambda: node.client.decide(questions[:count], images=[frame]))

    with contestants.node(_MODEL | _ONE_TILE) as node:
        stream(node, "Hi", 1)
        one, eight = alternate(
            min(bench.rounds, 5), lambda n: decide(node, 1, n), lambda n: decide(node, 8, n)
        )
    job = "Eight questions about a new frame, against one"
    yield Row(job, ratios(eight, one), at_most=1.5, times={"one": one, "eight": eight})
