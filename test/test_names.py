import ast
from collections import Counter

from support import ROOT


def test_no_two_classes_have_one_name():
    trees = (ast.parse(path.read_text()) for path in (ROOT / "llama_ros_py").rglob("*.py"))
    names = Counter(n.name for tree in trees for n in tree.body if isinstance(n, ast.ClassDef))
    assert len(names) > 100 and [name for name, count in names.items() if count > 1] == []
