"""The only package that touches llama.cpp. No pointer or borrowed array leaves it."""

from importlib import metadata

from llama_ros_py.errors import LlamaError

SUPPORTED_VERSION = "0.3.38"

# Checked before anything binds to the library, whose structures differ between releases.
try:
    _found = metadata.version("llama-cpp-python")
except metadata.PackageNotFoundError:
    _found = "not installed"
if _found != SUPPORTED_VERSION:
    raise LlamaError(
        f"llama-cpp-python is {_found}, but only {SUPPORTED_VERSION} is supported; "
        f"run: pip install llama-cpp-python=={SUPPORTED_VERSION}"
    )
