"""Downloads the models of params/default.yaml, so that this can go on while llama.cpp compiles."""

import contextlib
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))  # the package may not be built yet

from llama_ros_py.errors import LlamaError  # noqa: E402
from llama_ros_py.models import hub  # noqa: E402
from llama_ros_py.settings.file import read_file  # noqa: E402

for name, repo in read_file(ROOT / "params/default.yaml", "/llama/llama_node").items():
    if name.endswith(".repo"):
        with contextlib.suppress(LlamaError):  # the node will try again, and say what is wrong
            hub.download(repo, "", name.removesuffix(".repo"), set(), lambda *_: None)
