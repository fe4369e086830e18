"""Run pytest for `colcon test`, with extra arguments from LLAMA_ROS_PY_PYTEST_ARGS.

`python -m pytest` would put the working folder on sys.path, where launch/ passes for a package.
"""

import os
import shlex
import sys

import pytest

if __name__ == "__main__":
    extra = shlex.split(os.environ.pop("LLAMA_ROS_PY_PYTEST_ARGS", ""))
    # Two files at a time, in their order; the tests of a file share their nodes.
    parallel = ["-n", "2", "--dist", "loadfile", "--no-loadscope-reorder"]
    sys.exit(pytest.main(parallel + sys.argv[1:] + extra))
