import contextlib

import pytest
from tiny_models import EXACT, write_model

from llama_ros_py.engine import Engine, parse
from llama_ros_py.errors import forget_logged_warnings


@pytest.fixture
def load():
    """Loads engines from parameters by dotted name, and closes them after the test."""
    forget_logged_warnings()
    with contextlib.ExitStack() as engines:
        yield lambda parameters: engines.enter_context(Engine(parse(parameters)))


@pytest.fixture
def tiny(load, tmp_path):
    """Loads the generator of a tiny model; equal arguments give equal weights."""
    paths = (tmp_path / f"{number}.gguf" for number in range(100))

    def make(parameters=None, architecture="llama", values=None, **options):
        path = write_model(next(paths), architecture, values, **options)
        return load({"model.path": path, "cpu.n_threads": 1} | EXACT | (parameters or {})).generator

    return make
