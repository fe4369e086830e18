"""A model's vocabulary as llguidance sees it."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
from llguidance import LLTokenizer, TokenizerWrapper
from numpy.typing import NDArray

from llama_ros_py.backend.vocab import Vocab
from llama_ros_py.errors import LlamaError
from llama_ros_py.grammar.gbnf import Tokens

# Ids after the model's own: the end of the text, then one for each group of `TokenGroups`.
_SPARE_IDS = 128
_TOO_MANY = f"the GBNF grammar has too many different token rules; use at most {_SPARE_IDS - 2}"
# llguidance keeps a token that starts with this byte out of all text.
_SPECIAL = b"\xff"
AFTER_LITERAL = b",]} \n"  # what may follow a number, true, false or null in JSON


class GrammarVocab:
    def __init__(self, vocab: Vocab) -> None:
        self.vocab = vocab
        self.size = vocab.n_tokens
        self.eog = sorted(vocab.eog)
        pieces = vocab.all_pieces()
        # A token without text would pass any grammar for ever.
        self.special = vocab.eog | set(vocab.control.values())
        self.special |= {token for token, piece in enumerate(pieces) if not piece}
        self.bytes = {
            piece[0]: token
            for token, piece in enumerate(pieces)
            if len(piece) == 1 and token not in self.special
        }
        for token in self.special:
            pieces[token] = _SPECIAL + (pieces[token] or b"<empty %d>" % token)
        pieces += [_SPECIAL + b"<spare %d>" % index for index in range(_SPARE_IDS)]
        self.quotes = np.flatnonzero([piece.startswith(b'"') for piece in pieces])
        ends = [token for token, piece in enumerate(pieces) if piece[0] in AFTER_LITERAL]
        self.after_literal = np.array([*ends, *self.eog], np.intp)
        self.spell = _Speller(vocab, pieces, self.bytes)
        self.tokenizer = LLTokenizer(TokenizerWrapper(self.spell))
        # llguidance has its own copy now, and keeps the list alive.
        pieces.clear()

    @cached_property
    def shortest_first(self) -> list[tuple[int, bytes]]:
        return sorted(enumerate(self.vocab.all_pieces()), key=lambda entry: len(entry[1]))


class _Speller:
    """Spells forced text in tokens, in the shape that `TokenizerWrapper` asks for."""

    bos_token_id = None

    def __init__(self, vocab: Vocab, pieces: list[bytes], byte_tokens: dict[int, int]) -> None:
        self.tokens = pieces
        self.eos_token_id = vocab.n_tokens
        self._vocab = vocab
        self._bytes = byte_tokens
        # SentencePiece puts a space before the text: let a line break take it.
        self._lead = b"" if self._text(vocab.tokenize(b"a")) == b"a" else b"\n"
        self._skip = len(vocab.tokenize(self._lead))

    def __call__(self, text: bytes) -> list[int]:
        tokens = self._vocab.tokenize(self._lead + text)[self._skip :]
        if self._text(tokens) == text and self._vocab.eog.isdisjoint(tokens):
            return tokens
        # The tokenizer changed the text, and the grammar needs it exact.
        return [self._bytes[byte] for byte in text if byte in self._bytes]

    def _text(self, tokens: list[int]) -> bytes:
        return b"".join(self._vocab.piece(token, special=False) for token in tokens)


class TokenGroups:
    """Sorts tokens by the GBNF token rules that name them, and gives each group a spare id.

    llguidance follows only one of two rules that match a token, and cannot keep a named token
    from matching as text. Groups do not overlap, and spare ids are never text.
    """

    def __init__(self, rules: Iterable[Tokens], vocab: Vocab) -> None:
        distinct = list(dict.fromkeys(rules))
        if len(distinct) >= _SPARE_IDS - 1:
            raise LlamaError(_TOO_MANY)
        groups: NDArray[np.int32] = np.zeros(vocab.n_tokens, np.int32)
        self.named = np.zeros(vocab.n_tokens, np.bool_)
        for rule in distinct:
            vocab.check((high for _, high in rule.ranges), "the GBNF grammar")
            inside = self._members(rule)
            self.named |= inside
            groups = np.unique(groups * 2 + inside, return_inverse=True)[1].astype(np.int32)
        if groups.max() >= _SPARE_IDS - 1:
            raise LlamaError(_TOO_MANY)
        self.ids = groups + (vocab.n_tokens + 1)
        # As in llama.cpp, an end token ends the text and matches no rule.
        usable = np.ones(vocab.n_tokens, np.bool_)
        usable[list(vocab.eog)] = False
        self.matching: dict[Tokens, list[int]] = {
            rule: np.unique(self.ids[(self._members(rule) != rule.negated) & usable]).tolist()
            for rule in distinct
        }

    def _members(self, rule: Tokens) -> NDArray[np.bool_]:
        inside = np.zeros_like(self.named)
        for low, high in rule.ranges:
            inside[low : high + 1] = True
        return inside
