import array

import numpy as np
import pytest
from harness import ABORTED, CANCELED, RunningNode
from PIL import Image as Picture
from sensor_msgs.msg import Image
from std_msgs.msg import UInt8MultiArray
from support import VISION

from llama_ros_py.engine import Engine, Frame, Request, Sampling, parse
from llama_ros_py.engine.prompt.images import to_rgb
from llama_ros_py.msg import ChatContent, ChatMessage

QUESTION = "What color is the square? Answer with one word."
SEEING = {"model.repo": VISION, "mmproj.max_image_side": 512, "prompt.conversation": True}


def square(color):
    pixels = np.full((480, 640, 3), 255, np.uint8)
    pixels[100:380, 180:460] = color
    return pixels


def image(pixels, encoding="rgb8"):
    height, width, depth = pixels.shape
    data = array.array("B", pixels.tobytes())
    return Image(height=height, width=width, encoding=encoding, step=width * depth, data=data)


RED, BLUE = square((255, 0, 0)), square((0, 0, 255))


@pytest.fixture(scope="module")
def seer():
    with RunningNode(SEEING) as node:
        yield node


def test_the_same_question_about_different_frames_gets_each_frames_answer(seer):
    frames = [image(RED), image(BLUE), image(RED[..., ::-1], "8UC3")]
    goals = [seer.generate(QUESTION, images=[frame], max_tokens=3) for frame in frames]
    assert [goal.text.strip(" .").lower() for goal in goals] == ["red", "blue", "red"]
    assert 64 < goals[0].outcome.prompt_tokens < 100  # one tile


def test_a_second_question_about_a_frame_reads_only_the_question(seer):
    seer.generate(QUESTION, images=[image(RED)], max_tokens=1)
    goal = seer.generate("What shape is this?", images=[image(RED)], max_tokens=1)
    assert goal.outcome.cached_tokens > 64


def test_a_chat_takes_several_images_where_its_parts_put_them(seer):
    def turn(text):
        parts = [ChatContent(type="image"), ChatContent(type="text", text=text)]
        return ChatMessage(role="user", content_parts=parts)

    messages = [turn("Look."), ChatMessage(role="assistant", content="Ok."), turn(QUESTION)]
    goals = [
        seer.generate(messages=messages, images=[image(RED), image(second)], max_tokens=3)
        for second in (RED, BLUE)
    ]
    assert [g.result.choices[0].message.content.strip(" .") for g in goals] == ["Red", "Blue"]
    assert 64 < goals[1].outcome.cached_tokens < 128 < goals[1].outcome.prompt_tokens


def test_a_saved_conversation_keeps_its_picture(seer):
    seer.generate("Look.", images=[image(BLUE)], conversation_id="seen", max_tokens=1)
    for command in ("save", "restore"):
        assert seer.call("manage_conversation", command=command, conversation_id="seen").error == ""
    assert "blue" in seer.generate(QUESTION, conversation_id="seen", max_tokens=3).text.lower()


def test_an_encoding_that_was_cancelled_is_not_taken_for_a_finished_one(seer):
    green = [image(square((0, 160, 0)))]
    assert seer.generate(QUESTION, images=green, timeout_sec=0.4).status == ABORTED
    assert seer.send(QUESTION, images=green).cancel().status == CANCELED
    assert "green" in seer.generate(QUESTION, images=green, max_tokens=3).text.lower()


def test_a_frame_is_encoded_once_and_tiled_in_full_without_max_image_side():
    frame = Frame(640, 480, "rgb8", 1920, RED.tobytes())
    with Engine(parse(SEEING | {"cache.cache_prompt": False, "context.n_ctx": 256})) as engine:
        for prompt in (QUESTION, "Look: <__media__>" + QUESTION):
            request = Request(prompt, images=(frame,), sampling=Sampling(temp=0.0), max_tokens=3)
            assert "red" in engine.generator.submit(request).result().text.lower()
        assert engine.generator.projector.tiles_encoded == 1
    with Engine(parse({"model.repo": VISION, "context.n_ctx": 256})) as engine:
        result = engine.generator.submit(Request("?", images=(frame,))).result()
        assert int(result.error.split()[2]) > 13 * 64  # too many tokens for this context
    with Engine(
        parse({"model.repo": VISION, "context.n_ctx": 256, "mmproj.disabled": True})
    ) as engine:
        assert "cannot see" in engine.generator.submit(Request("?", images=(frame,))).result().error


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        (
            {"images": [Image(height=2, width=2, encoding="rgb8", step=6, data=[0] * 11)]},
            "11 bytes",
        ),
        ({"images": [Image(height=1, width=1, encoding="16UC1", step=2, data=[0, 0])]}, "16UC1"),
        ({"images": [Image(encoding="rgb8")]}, "0x0"),
        ({"prompt": "<__media__><__media__>", "images": [image(RED)]}, "2 <__media__> markers"),
        ({"audios": [UInt8MultiArray(data=[1])]}, "audio"),
    ],
)
def test_bad_media_is_refused_with_its_cause(seer, fields, cause):
    assert cause in seer.generate(**{"prompt": "?"} | fields).outcome.error


def test_an_image_for_a_text_model_is_refused(node):
    assert "cannot see" in node.generate("?", images=[image(RED)]).outcome.error


@pytest.mark.parametrize(
    ("encoding", "layout"),
    [
        *[("rgb8", "RGB"), ("bgr8", "BGR"), ("rgba8", "RGBX"), ("bgra8", "BGRX"), ("mono8", "L")],
        *[("8UC1", "L"), ("8UC3", "BGR"), ("8UC4", "BGRX")],
    ],
)
def test_frames_are_read_as_their_encoding_and_step_say(encoding, layout):
    step = 40 * len(layout) + 7
    data = np.random.default_rng(0).bytes(step * 36)
    picture = Picture.frombytes(
        "L" if layout == "L" else "RGB", (40, 36), data, "raw", layout, step
    )
    assert (to_rgb(Frame(40, 36, encoding, step, data)) == picture.convert("RGB")).all()


@pytest.mark.parametrize("encoding", ["yuyv", "yuv422_yuy2", "uyvy", "yuv422"])
def test_yuv_frames_give_the_colors_of_bt601(encoding):
    red, blue = (81, 90, 81, 240), (41, 240, 41, 110)  # as Y, U, Y, V
    row = np.array((red + blue) * 8, np.uint8).reshape(32, 2)
    data = (row if "yuy" in encoding else row[:, ::-1]).tobytes() * 32
    pixels = to_rgb(Frame(32, 32, encoding, 64, data))[5, :4].astype(int)
    assert np.abs(pixels - ([[255, 0, 0]] * 2 + [[0, 0, 255]] * 2)).max() <= 2
