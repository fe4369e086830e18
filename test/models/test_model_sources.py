"""Finding a model by path or on the hub, and the cache in between."""

import os
import shutil
import subprocess
import sys

import pytest
from huggingface_hub import constants, hf_hub_download
from tiny_checkpoints import tiny_bert, tiny_llama, tiny_vlm

from llama_ros_py.errors import LlamaError
from llama_ros_py.models import ModelFiles, cached_models, resolve

GGUF = b"GGUF" + bytes(100)
SHARDS = {f"q4/big-0000{n}-of-00003.gguf": GGUF + bytes([n]) for n in (1, 2, 3)}
FIRST, SECOND, _ = SHARDS


def test_a_path_beats_a_repo_and_expands_the_home_folder(hub, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "a.gguf").write_bytes(GGUF)
    assert resolve(path="~/a.gguf", repo="acme/a") == ModelFiles(tmp_path / "a.gguf", None)
    assert hub.requests == []


@pytest.mark.parametrize(
    ("files", "path", "reason"),
    [
        ({}, "a.gguf", "there is no file or folder"),
        ({}, "a\0\n.gguf", "there is no file or folder"),
        ({}, "a" * 5000, "check the path|there is no file"),
        ({"a.gguf": b"<html>"}, "a.gguf", "not a GGUF file"),
        ({"a.gguf": GGUF}, "", r"name one of its GGUF files: a\.gguf"),
        ({FIRST: GGUF}, FIRST, r"big-00002-of-00003\.gguf is missing"),
        (SHARDS, SECOND, r"name the first one, big-00001-of-00003\.gguf"),
        ({"config.json": b"{}", "pytorch_model.bin": b""}, "", r"convert_hf_to_gguf\.py"),
        ({"adapter_config.json": b"{}"}, "", r"convert_lora_to_gguf\.py"),
    ],
    ids=range(9),
)
def test_a_bad_path_is_refused_in_one_line_that_names_it(tmp_path, files, path, reason):
    for name, data in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(data)
    with pytest.raises(LlamaError, match=reason) as error:
        resolve(path=f"{tmp_path}/{path}", parameter="lora.arm")
    assert str(error.value).startswith(f"lora.arm.path {f'{tmp_path}/{path}'!r}: ")
    assert str(error.value).isprintable()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, r"model\.path and model\.repo are empty"),
        ({"filename": "a.gguf"}, r"model\.filename is 'a\.gguf', but"),
        ({"repo": "acme/a", "quantization": "q3"}, r"model\.quantization is 'q3'.*q4_k_m"),
        ({"repo": "/home/a.gguf"}, r"no repository id.*model\.path"),
        ({"repo": "acme/typo"}, r"^model\.repo 'acme/typo': the hub has no such repository"),
        ({"repo": "acme/gated"}, "gated.*HF_TOKEN"),
        ({"repo": "acme/broken"}, "500.*try again"),
        ({"repo": "acme/a"}, r"several.*model\.filename to one of: a\.gguf, q4/big-00001[^,]*$"),
        ({"repo": "acme/a", "filename": "b.gguf"}, r"'b\.gguf'.*no such file.*a\.gguf"),
        ({"repo": "acme/a", "filename": "../../a.gguf"}, "no such file"),
        ({"repo": "acme/a", "filename": "README.md"}, "not a GGUF file"),
        ({"repo": "acme/a", "filename": SECOND}, "name the first one"),
        ({"repo": "acme/part", "filename": FIRST}, "lacks its part q4/big-00002"),
    ],
)
def test_a_bad_repo_or_filename_is_refused_with_the_remedy(hub, arguments, message):
    hub.add("acme/a", {"a.gguf": GGUF, "README.md": b"hello"} | SHARDS)
    hub.add("acme/part", {FIRST: GGUF})
    hub.errors = {"acme/gated": (403, "GatedRepo"), "acme/broken": (500, "")}
    with pytest.raises(LlamaError, match=message):
        resolve(**arguments)
    assert cached_models() == []


def test_the_first_shard_fetches_all_shards_with_progress(hub):
    hub.add("acme/a", SHARDS | {"other.gguf": GGUF})
    seen = []
    model = resolve(repo="acme/a", filename=FIRST, progress=lambda *step: seen.append(step)).model
    assert {f"q4/{file.name}": file.read_bytes() for file in model.parent.iterdir()} == SHARDS
    assert model.match(FIRST)
    assert (f"downloading {SECOND}", 105, 105) in seen
    assert not any("other" in path for _, path in hub.requests)


def test_a_repos_only_gguf_needs_no_filename(hub):
    hub.add("acme/a", {"a.gguf": GGUF, "config.json": b"{}"})
    assert resolve(repo="acme/a").model.read_bytes() == GGUF


@pytest.mark.parametrize("filename", ["", "a.gguf"])
def test_a_cached_model_starts_with_no_request_and_no_heavy_import(hub, checkpoint, filename):
    hub.add("acme/a", {"a.gguf": GGUF} if filename else checkpoint)
    model = resolve(repo="acme/a", filename=filename).model
    hub.requests.clear()
    code = f"""
import sys
from llama_ros_py.models import resolve
print(resolve(repo="acme/a", filename={filename!r}).model)
assert not {{"huggingface_hub", "gguf", "numpy", "llama_cpp"}} & set(sys.modules)
"""
    output = subprocess.check_output([sys.executable, "-c", code], text=True, cwd=checkpoint)
    assert output.strip() == str(model)
    assert hub.requests == []
    assert cached_models() == [model]


def test_a_file_that_another_program_downloaded_is_used_with_no_request(hub):
    hub.add("acme/a", {"a.gguf": GGUF})
    theirs = hf_hub_download("acme/a", "a.gguf")
    hub.requests.clear()
    assert str(resolve(repo="acme/a", filename="a.gguf").model) == theirs
    assert hub.requests == []


@pytest.mark.parametrize("make", [tiny_llama, tiny_bert, tiny_vlm])
def test_another_quantization_of_a_downloaded_checkpoint_needs_no_hub(hub, tmp_path, make):
    hub.add("acme/a", make().save(tmp_path / "source"))
    full = resolve(repo="acme/a", quantization="f16").model
    hub.close()
    assert resolve(repo="acme/a").model.stat().st_size < full.stat().st_size


def test_a_converted_model_works_in_a_copy_of_the_cache_alone(hub, checkpoint, cache, monkeypatch):
    hub.add("acme/a", checkpoint)
    model = resolve(repo="acme/a").model
    hub.close()
    shutil.rmtree(constants.HF_HUB_CACHE)
    moved = cache.rename(cache.with_name("robot"))
    monkeypatch.setenv("LLAMA_ROS_CACHE", str(moved))
    assert resolve(repo="acme/a").model == moved / model.relative_to(cache)


def test_an_unverified_checkpoint_is_refused_before_its_weights_are_fetched(hub, tmp_path):
    tiny = tiny_llama().set("config.json", "rope_scaling", {"factor": 8})
    hub.add("acme/a", tiny.save(tmp_path / "source"))
    with pytest.raises(LlamaError, match="rope_scaling"):
        resolve(repo="acme/a")
    assert not any("safetensors" in path for _, path in hub.requests)


def test_an_uncached_repo_fails_offline_and_works_once_online(hub, monkeypatch):
    hub.add("acme/a", {"a.gguf": GGUF})
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(LlamaError, match=r"model\.repo 'acme/a'.*not cached.*HF_HUB_OFFLINE"):
        resolve(repo="acme/a")
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    assert resolve(repo="acme/a").model.read_bytes() == GGUF


def test_an_unreachable_hub_is_named(hub):
    hub.close()
    with pytest.raises(LlamaError, match=f"not cached, and the download from {hub.url} failed"):
        resolve(repo="acme/a", filename="a.gguf")


@pytest.mark.parametrize("filename", ["", "a.gguf"])
@pytest.mark.parametrize("damage", [os.unlink, lambda file: os.truncate(file, 50)])
def test_a_deleted_or_truncated_cached_file_is_made_again(hub, checkpoint, filename, damage):
    hub.add("acme/a", {"a.gguf": GGUF} if filename else checkpoint)
    model = resolve(repo="acme/a", filename=filename).model
    whole = model.read_bytes()
    damage(model.resolve())
    assert cached_models() == []
    assert resolve(repo="acme/a", filename=filename).model.read_bytes() == whole


def test_a_folder_is_converted_once_and_again_when_a_file_changes(checkpoint):
    before = resolve(path=str(checkpoint)).model.read_bytes()
    resolve(path=str(checkpoint), progress=lambda *_: pytest.fail("converted again"))
    weights = checkpoint / "model.safetensors"
    stat = weights.stat()
    weights.write_bytes(weights.read_bytes()[:-4] + bytes(4))
    os.utime(weights, ns=(stat.st_atime_ns, stat.st_mtime_ns))
    model = resolve(path=str(checkpoint)).model
    assert model.read_bytes() != before
    assert cached_models() == [model]


def test_the_cache_is_versioned_and_follows_xdg(checkpoint, tmp_path, monkeypatch):
    monkeypatch.delenv("LLAMA_ROS_CACHE")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "xdg"))
    assert resolve(path=str(checkpoint)).model.is_relative_to(
        tmp_path / "xdg" / "llama_ros_py" / "models" / "v1"
    )


@pytest.mark.parametrize("fault", ["offline", "down"])
def test_without_the_hub_a_checkpoint_that_another_tool_fetched_converts(
    hub, checkpoint, monkeypatch, fault
):
    files = {file.name: file.read_bytes() for file in checkpoint.iterdir()}
    for repo, names in (("acme/whole", files), ("acme/part", ["config.json"])):
        hub.add(repo, files)
        for name in names:
            hf_hub_download(repo, name)
    if fault == "offline":
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    else:
        hub.errors = dict.fromkeys(("acme/whole", "acme/part"), (503, ""))
    assert resolve(repo="acme/whole").model.read_bytes().startswith(b"GGUF")
    with pytest.raises(LlamaError, match="not cached"):
        resolve(repo="acme/part")


@pytest.mark.parametrize("filename", ["a.gguf", ""])
def test_a_file_in_the_hubs_cache_loads_although_ours_cannot_be_written(
    hub, tmp_path, monkeypatch, filename
):
    hub.add("acme/a", {"a.gguf": GGUF})
    (tmp_path / "file").touch()
    monkeypatch.setenv("LLAMA_ROS_CACHE", str(tmp_path / "file/cache"))
    with pytest.raises(LlamaError, match="cannot write to the cache"):
        resolve(repo="acme/a", filename=filename)
    fetched = hf_hub_download("acme/a", "a.gguf")
    assert str(resolve(repo="acme/a", filename=filename).model) == fetched
