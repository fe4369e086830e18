import pytest
from support import EMBEDDING, model_path

from llama_ros_py.engine import Engine, parse


@pytest.fixture(scope="session")
def embedding_engine():
    settings = parse({"embedding_model.path": model_path(EMBEDDING), "cpu.n_threads": 1})
    with Engine(settings) as engine:
        yield engine
