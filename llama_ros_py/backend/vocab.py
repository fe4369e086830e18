"""A model's tokenizer. Safe to use from any thread while the model is open."""

import ctypes
from collections.abc import Iterable
from typing import Any

import llama_cpp

from llama_ros_py.backend.library import bind
from llama_ros_py.errors import LlamaError

_POINTER, _INT = ctypes.c_void_p, ctypes.c_int32
# Ours returns bytes and takes an address, and so spares a cast for every token.
_attribute = bind("llama_vocab_get_attr", ctypes.c_int, _POINTER, _INT)


class Vocab:
    """Special token ids are -1 where the vocabulary has none."""

    def __init__(self, handle: Any) -> None:
        self._handle = handle
        self._pieces: dict[int, bytes] = {}
        self.n_tokens: int = llama_cpp.llama_vocab_n_tokens(handle)
        self.bos: int = llama_cpp.llama_vocab_bos(handle)
        self.eos: int = llama_cpp.llama_vocab_eos(handle)
        self.sep: int = llama_cpp.llama_vocab_sep(handle)
        self.newline: int = llama_cpp.llama_vocab_nl(handle)
        self.add_bos: bool = llama_cpp.llama_vocab_get_add_bos(handle)
        self.add_eos: bool = llama_cpp.llama_vocab_get_add_eos(handle)
        self.add_sep: bool = llama_cpp.llama_vocab_get_add_sep(handle)
        self.fim: dict[str, int] = {
            part: getattr(llama_cpp, f"llama_vocab_fim_{part}")(handle)
            for part in ("pre", "suf", "mid", "sep")
        }
        tokens = range(self.n_tokens)
        self.eog = frozenset(t for t in tokens if llama_cpp.llama_vocab_is_eog(handle, t))
        # The tokens that llama.cpp finds in text only when asked to parse special ones.
        hidden = llama_cpp.LLAMA_TOKEN_ATTR_CONTROL | llama_cpp.LLAMA_TOKEN_ATTR_UNKNOWN
        self._control_ids = frozenset(t for t in tokens if _attribute(handle, t) & hidden)
        self.control = {self.piece(t).decode(errors="replace"): t for t in self._control_ids}
        self.control.pop("", None)

    def check(self, tokens: Iterable[int], field: str) -> None:
        # llama.cpp aborts on an id outside the vocabulary.
        for token in tokens:
            if not 0 <= token < self.n_tokens:
                raise LlamaError(
                    f"{field} has token id {token}, but ids run from 0 to {self.n_tokens - 1}"
                )

    def tokenize(
        self, text: str | bytes, add_special: bool = False, parse_special: bool = False
    ) -> list[int]:
        data = text.encode(errors="replace") if isinstance(text, str) else text
        size = len(data) + 8
        while True:
            buffer = (ctypes.c_int32 * size)()
            count = llama_cpp.llama_tokenize(
                self._handle, data, len(data), buffer, size, add_special, parse_special
            )
            if count >= 0:
                return buffer[:count]
            size = -count

    def piece(self, token: int, special: bool = True) -> bytes:
        """The token's bytes; without `special`, a control token has none."""
        if not special and token in self._control_ids:
            return b""
        if token not in self._pieces:
            self.check([token], "tokens")
            buffer = ctypes.create_string_buffer(64)
            while (
                size := llama_cpp.llama_token_to_piece(
                    self._handle, token, buffer, len(buffer), 0, True
                )
            ) < 0:
                buffer = ctypes.create_string_buffer(-size)
            self._pieces[token] = buffer.raw[:size]
        return self._pieces[token]
