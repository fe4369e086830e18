"""Audio through a tiny model and projector with random weights."""

import json
import struct
import subprocess

import numpy as np
import pytest
from harness import RunningNode
from sensor_msgs.msg import Image
from std_msgs.msg import UInt8MultiArray
from support import ROOT
from tiny_models import EXACT, write_model
from tiny_projectors import tone, write_projector

from llama_ros_py.client import LlamaClient
from llama_ros_py.errors import LlamaError
from llama_ros_py.msg import ChatContent, ChatMessage

REFERENCE = json.loads((ROOT / "test/data/audio.json").read_text())
LOW, HIGH = tone(300), tone(5000)
LIMITS = {"limits.audios": 2, "limits.audio_bytes": 2_000_000, "limits.audio_seconds": 40}
LETTERS = "root ::= [a-f][g-m][n-z][0-9][A-F][G-M][N-Z]"
GREY = Image(width=32, height=32, step=32, encoding="mono8", data=bytes([99] * 1024))


@pytest.fixture(scope="module")
def hearer(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ears")
    files = {
        "model.path": write_model(folder / "model.gguf", values={"{}.context_length": 4096}),
        "mmproj.path": write_projector(folder / "projector.gguf", eyes=True),
    }
    with RunningNode(files | EXACT | LIMITS | {"context.n_ctx": 4096}) as node:
        yield node


def hear(node, *files, prompt="Say: <__media__> And?", **fields):
    audios = [UInt8MultiArray(data=file) for file in files]
    return node.generate(prompt, audios=audios, grammar=LETTERS, **fields)


def odds(goal):
    assert not goal.outcome.error
    return [one.chosen_probability for one in goal.result.response.probs]


@pytest.mark.parametrize("case", REFERENCE["cases"], ids=lambda case: str(case["tone"]))
def test_a_clip_gives_the_tokens_and_probabilities_of_llama_server(hearer, case):
    goal = hear(hearer, tone(*case["tone"]), n_probs=1)
    assert (goal.outcome.prompt_tokens, goal.tokens) == (case["prompt_tokens"], case["tokens"])
    assert odds(goal) == pytest.approx(case["probabilities"], rel=0.02)


def test_a_second_question_about_a_clip_reads_only_the_question(hearer):
    hear(hearer, LOW, prompt="One?")
    assert hear(hearer, LOW, prompt="Two?").outcome.cached_tokens > 750
    assert hear(hearer, HIGH, prompt="Two?").outcome.cached_tokens < 50


@pytest.mark.parametrize("size", [0x7FFFFFFF, 0xFFFFFFFF])
def test_a_recording_from_a_pipe_has_no_length_in_its_header_and_sounds_the_same(hearer, size):
    unknown = struct.pack("<I", size)
    piped = LOW[:4] + unknown + LOW[8:40] + unknown + LOW[44:]
    clean, other = (odds(hear(hearer, file, n_probs=1)) for file in (LOW, piped))
    assert other == pytest.approx(clean, rel=1e-3)


def test_parts_and_markers_put_clips_and_pictures_in_their_order(hearer):
    def chat(content="", *kinds):
        parts = [ChatContent(type=kind) for kind in kinds]
        messages = [ChatMessage(role="user", content=content, content_parts=parts)]
        return odds(hear(hearer, LOW, prompt=None, messages=messages, images=[GREY], n_probs=1))

    def odds(goal):
        return [one.data[0].probability for one in goal.result.choices[0].logprobs]

    picture_first, clip_first = chat(), chat("", "input_audio", "image")
    assert chat("", "image", "audio") == pytest.approx(picture_first, rel=1e-3)
    assert chat("<__audio__><__media__>") == pytest.approx(clip_first, rel=1e-3)
    assert clip_first != pytest.approx(picture_first, rel=1e-3)


def test_a_saved_conversation_keeps_its_clip(hearer):
    for name in ("kept", "restored"):
        hear(hearer, HIGH, conversation_id=name)
    for command in ("save", "restore"):
        assert not hearer.call("manage_conversation", command=command, conversation_id=name).error
    kept, restored = (hear(hearer, prompt="So?", conversation_id=n) for n in ("kept", "restored"))
    assert restored.tokens == kept.tokens and restored.outcome.prompt_tokens > 750


def test_the_client_and_the_command_line_take_files(hearer, tmp_path):
    expected = hear(hearer, HIGH, prompt="?").text
    with LlamaClient(namespace=hearer.namespace, wait=60) as client:
        reply = client.generate("?", audios=[HIGH], temp=0.0, grammar=LETTERS)
        assert reply.text == expected
        for wrong, cause in ((HIGH, "needs a list"), ([b""], "empty file")):
            with pytest.raises(LlamaError, match=cause):
                client.generate("?", audios=wrong)
    (tmp_path / "high.wav").write_bytes(HIGH)
    options = ["-n", hearer.namespace, "--wait=60", "-t0", "-o", f'grammar="{LETTERS}"']
    command = ["llama-ros", "prompt", *options, "--audio", tmp_path / "high.wav", "?"]
    assert subprocess.check_output(command, text=True) == expected + "\n"


NOT_NUMBERS = LOW[:20] + struct.pack("<HHIIHH", 3, 1, 16000, 64000, 4, 32) + LOW[36:44]
NOT_NUMBERS += np.full(8000, np.nan, "<f4").tobytes()


@pytest.mark.parametrize(
    ("files", "fields", "cause"),
    [
        ([LOW[44:]], {}, "no WAV, MP3 or FLAC"),
        ([b"\x89PNG\r\n\x1a\n" + bytes(50)], {}, "no WAV, MP3 or FLAC"),
        ([LOW[:30]], {}, "damaged"),
        ([b"fLaC" + bytes(100)], {}, "damaged"),
        ([b"ID3" + bytes(100)], {}, "damaged"),
        ([LOW[:46]], {}, "at least 0.05 s"),
        ([NOT_NUMBERS], {}, "NaN"),
        ([LOW] * 3, {}, "limits.audios"),
        ([tone(300, 11, 48000, 2)], {}, "limits.audio_bytes"),
        ([tone(300, 41, 8000)], {}, "limits.audio_seconds"),
        ([], {"prompt": "<__audio__>"}, "0 clips"),
        ([LOW], {"prompt": "", "prompt_tokens": [1]}, "prompt_tokens replaces"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_audio_is_refused_with_its_cause(hearer, files, fields, cause):
    assert cause in hear(hearer, *files, **fields).outcome.error


def test_audio_for_a_text_model_is_refused(node):
    assert "cannot hear audio" in hear(node, LOW).outcome.error
