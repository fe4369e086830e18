"""Kills, full disks, aborts and rivals during a download or a conversion."""

import contextlib
import subprocess
import sys
import textwrap

import pytest

from llama_ros_py.errors import LlamaError
from llama_ros_py.models import cached_models, resolve

GGUF = b"GGUF" + bytes(100_000)
PAUSE = """
def progress(what, done, total):
    if what.startswith("converting") and done == 3:
        print("paused", flush=True)
        input()
"""


@pytest.fixture
def start(tmp_path):
    """Runs resolve in another process, which prints the model's path or the error."""
    with contextlib.ExitStack() as stack:

        def start(prelude="", **arguments):
            code = f"progress = None\n{prelude}\n" + textwrap.dedent(f"""
                from llama_ros_py.errors import LlamaError
                from llama_ros_py.models import resolve
                try:
                    print(resolve(progress=progress, **{arguments!r}).model)
                except LlamaError as error:
                    print(error)
            """)
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
            process = subprocess.Popen([sys.executable, "-c", code], cwd=tmp_path, **pipes)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        yield start


def leftovers(folder):
    return [*folder.rglob(".partial/*"), *folder.rglob("*.incomplete")]


def disk_of(size):
    """Writes past `size` then fail as they do on a full disk, with another errno."""
    return f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({size}, {size}))"


def test_a_killed_download_looks_incomplete_and_the_next_one_cleans_up(hub, start, tmp_path):
    hub.add("acme/a", {"a.gguf": GGUF})
    hub.stall = True
    process = start(repo="acme/a")
    assert hub.stalled.wait(60)
    process.kill()
    process.wait()
    assert list(tmp_path.rglob("*.incomplete"))
    assert cached_models() == []
    hub.stall = False
    assert resolve(repo="acme/a").model.read_bytes() == GGUF
    assert leftovers(tmp_path) == []


def test_a_download_in_progress_is_not_taken_for_a_leftover(hub, start, tmp_path):
    hub.add("acme/a", {"a.gguf": GGUF, "b.gguf": GGUF + b"b"})
    hub.stall = True
    start(repo="acme/a", filename="a.gguf")
    assert hub.stalled.wait(60)
    hub.stall, live = False, leftovers(tmp_path)
    resolve(repo="acme/a", filename="b.gguf")
    assert leftovers(tmp_path) == live != []


@pytest.mark.parametrize("next_quantization", ["f16", "q8_0"])
def test_a_killed_conversion_looks_incomplete_and_any_next_one_cleans_up(
    checkpoint, cache, start, next_quantization
):
    process = start(PAUSE, path=str(checkpoint), quantization="f16")
    assert process.stdout.readline() == "paused\n"
    process.kill()
    process.wait()
    assert leftovers(cache)
    assert cached_models() == []
    assert [resolve(path=str(checkpoint), quantization=next_quantization).model] == cached_models()
    assert leftovers(cache) == []


def test_of_two_processes_one_converts_and_the_other_waits(checkpoint, start):
    first = start(PAUSE, path=str(checkpoint), quantization="f16")
    assert first.stdout.readline() == "paused\n"
    seen = []

    def release(what, *_):
        if not seen:
            print(file=first.stdin, flush=True)
        seen.append(what)

    model = resolve(path=str(checkpoint), quantization="f16", progress=release).model
    assert first.stdout.readline() == f"{model}\n"
    assert {what.split()[0] for what in seen} == {"waiting"}


def test_a_full_disk_during_a_download_is_named_and_leaves_nothing(hub, start, tmp_path):
    hub.add("acme/a", {"a.gguf": GGUF})
    output, _ = start(disk_of(50_000), repo="acme/a").communicate()
    assert "free some space or set HF_HUB_CACHE" in output
    assert (leftovers(tmp_path), cached_models()) == ([], [])


@pytest.mark.parametrize("missing", [1, 10_000, 17_000])
def test_a_full_disk_during_a_conversion_is_named_and_leaves_nothing(
    checkpoint, cache, start, missing
):
    model = resolve(path=str(checkpoint), quantization="f16").model
    disk = disk_of(model.stat().st_size - missing)
    model.unlink()
    output, _ = start(disk, path=str(checkpoint), quantization="f16").communicate()
    assert "free some space or set LLAMA_ROS_CACHE" in output
    assert (leftovers(cache), cached_models()) == ([], [])


def test_a_full_disk_during_quantization_is_named_and_leaves_nothing(checkpoint, cache, start):
    fill = f"def progress(what, *_):\n    if what.startswith('quantizing'): {disk_of(5000)}"
    output, _ = start(fill, path=str(checkpoint)).communicate()
    assert "could not quantize to q8_0" in output
    assert (leftovers(cache), cached_models()) == ([], [])


def test_a_cache_that_cannot_be_made_is_named(checkpoint, cache):
    cache.touch()
    with pytest.raises(LlamaError, match="set LLAMA_ROS_CACHE to a writable folder"):
        resolve(path=str(checkpoint))


@pytest.mark.parametrize("stage", ["downloading model.safetensors", "converting", "quantizing"])
def test_what_progress_raises_aborts_the_work_and_reaches_the_caller(
    hub, checkpoint, tmp_path, stage
):
    hub.add("acme/a", checkpoint)
    stop = InterruptedError("an OSError, yet no fault of the disk")

    def abort(what, done, _):
        if what.startswith(stage) and done:
            raise stop

    with pytest.raises(InterruptedError) as raised:
        resolve(repo="acme/a", progress=abort)
    assert raised.value is stop
    assert (leftovers(tmp_path), cached_models()) == ([], [])
    assert resolve(repo="acme/a").model.is_file()
