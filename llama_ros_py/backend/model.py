"""A loaded model."""

import os
from pathlib import Path

import llama_cpp

from llama_ros_py.backend import library
from llama_ros_py.backend.vocab import Vocab


class Model:
    def __init__(self, path: Path | str, *, vocab_only: bool = False) -> None:
        library.start()
        params = llama_cpp.llama_model_default_params()
        params.vocab_only = vocab_only
        self._handle = llama_cpp.llama_model_load_from_file(os.fsencode(path), params)
        self.vocab = Vocab(llama_cpp.llama_model_get_vocab(self._handle))
