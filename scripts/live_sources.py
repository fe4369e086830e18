"""Join the checkout's sources and the generated interfaces into one `llama_ros_py` package.

scripts/setup copies this into its virtual environment, where a .pth file calls `install`. Edits
then need no build, and the source folder does not hide the interfaces at the repository's root.
"""

import os
import sys
from importlib.machinery import ModuleSpec, PathFinder


class _Finder:
    def __init__(self, folders: list[str]) -> None:
        self._folders = folders

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name != "llama_ros_py":
            return None
        found = PathFinder.find_spec(name)
        if found and found.origin:
            folder = os.path.realpath(os.path.dirname(found.origin))
            if folder not in self._folders:
                return found  # Another installation comes first, such as a sourced workspace.
        spec = PathFinder.find_spec(name, [os.path.dirname(self._folders[0])])
        if spec:
            spec.submodule_search_locations = list(filter(os.path.isdir, self._folders))
        return spec


def install(sources: str, generated: str) -> None:
    sys.meta_path.insert(0, _Finder([os.path.realpath(sources), os.path.realpath(generated)]))
