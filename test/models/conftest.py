import pytest
from stand_in_hub import StandInHub
from tiny_checkpoints import tiny_llama


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """An empty cache in place of the user's."""
    monkeypatch.setenv("LLAMA_ROS_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with StandInHub() as hub:
        hub.use_in_this_process(tmp_path, monkeypatch)
        yield hub


@pytest.fixture
def checkpoint(tmp_path, cache):
    return tiny_llama().save(tmp_path / "tiny")
