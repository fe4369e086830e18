import array
import io
import subprocess

import cv2
import numpy as np
import pytest
from harness import ABORTED, CANCELED, RunningNode
from PIL import Image as Picture
from PIL import ImageDraw, ImageFont
from sensor_msgs.msg import CompressedImage, Image
from std_msgs.msg import UInt8MultiArray
from support import VISION

from llama_ros_py.client import LlamaClient
from llama_ros_py.engine import Engine, Frame, Request, Sampling, parse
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


def test_tile_side_gives_the_node_one_smaller_tile_for_a_frame():
    small = {"model.repo": VISION, "mmproj.tile_side": 256, "prompt.conversation": True}
    with RunningNode(small) as node:
        goal = node.generate(QUESTION, images=[image(RED)], max_tokens=3)
    assert goal.text.strip(" .").lower() == "red" and 64 < goal.outcome.prompt_tokens < 100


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
        ({"images": [Image(height=1, width=1, encoding="16SC1", step=2, data=[0, 0])]}, "16SC1"),
        ({"images": [Image(encoding="rgb8")]}, "0x0"),
        ({"prompt": "<__media__><__media__>", "images": [image(RED)]}, "2 <__media__> markers"),
        ({"audios": [UInt8MultiArray(data=[1])]}, "cannot hear audio"),
    ],
)
def test_bad_media_is_refused_with_its_cause(seer, fields, cause):
    assert cause in seer.generate(**{"prompt": "?"} | fields).outcome.error


def test_an_image_for_a_text_model_is_refused(node):
    assert "cannot see" in node.generate("?", images=[image(RED)]).outcome.error


def test_compressed_and_planar_frames_get_an_answer_about_them(seer):
    Picture.fromarray(BLUE).save(file := io.BytesIO(), "JPEG")
    compressed = CompressedImage(format="rgb8; jpeg compressed bgr8", data=file.getvalue())
    planes = cv2.cvtColor(RED, cv2.COLOR_RGB2YUV_I420).ravel()
    luma, colour = planes[: 640 * 480], planes[640 * 480 :].reshape(2, -1).T
    data = luma.tobytes() + colour.tobytes()
    planar = Image(width=640, height=480, step=640, encoding="nv12", data=data)
    with LlamaClient(namespace=seer.namespace, wait=60) as client:
        for frame, expected in ((compressed, "blue"), (planar, "red")):
            reply = client.generate(QUESTION, images=[frame], max_tokens=3, temp=0.0)
            assert expected in reply.text.lower()


def test_black_text_on_a_transparent_file_is_read(seer, tmp_path):
    sign = Picture.new("RGBA", (512, 256))
    ImageDraw.Draw(sign).text((90, 60), "STOP", "black", ImageFont.load_default(130))
    sign.save(tmp_path / "sign.png")
    options = ["-n", seer.namespace, "--wait=60", "-t0", "--max-tokens=8", "-r"]
    options += ["--image-url", (tmp_path / "sign.png").as_uri()]
    said = subprocess.check_output(["llama-ros", "prompt", *options, "What does the text say?"])
    assert b"stop" in said.lower()
