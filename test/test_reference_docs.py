"""The generated references say what the definitions say."""

import re
import runpy
from pathlib import Path

import pytest

from llama_ros_py.settings import parse
from llama_ros_py.settings.file import read_file

ROOT = Path(__file__).resolve().parent.parent
PAGES = runpy.run_path(str(ROOT / "scripts/generate_docs.py"))["PAGES"]


@pytest.mark.parametrize("name", PAGES)
def test_a_generated_page_is_up_to_date(name):
    page = (ROOT / "docs" / name).read_text(encoding="utf-8")
    assert page == PAGES[name](), "run: python scripts/generate_docs.py"


def test_the_example_file_in_the_reference_loads(tmp_path):
    page = (ROOT / "docs/parameters.md").read_text(encoding="utf-8")
    (example,) = re.findall(r"(?s)```yaml\n(.*?)```", page)
    (tmp_path / "my.yaml").write_text(example)
    assert parse(read_file(tmp_path / "my.yaml", "/llama/llama_node")).context.n_ctx == 2048
