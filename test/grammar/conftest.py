import random

import numpy as np
import pytest

from llama_ros_py.backend.model import Model
from llama_ros_py.grammar.constraint import ConstraintCompiler
from llama_ros_py.grammar.definition import Grammar
from llama_ros_py.models import resolve


class Kit:
    """A real vocabulary, and ways to drive a constraint over it."""

    def __init__(self, path):
        self.path = path
        self.model = Model(path, vocab_only=True)
        self.vocab = self.model.vocab
        self.compiler = ConstraintCompiler(self.vocab)
        self.pieces = [self.vocab.piece(token) for token in range(self.vocab.n_tokens)]
        self._short = np.array([len(piece) == 1 for piece in self.pieces])
        self._closers = np.array([piece in (b'"', b"]", b"}", b",") for piece in self.pieces])

    def compile(self, kind, source, *triggers, **options):
        return self.compiler.compile(Grammar(kind, source, triggers), **options)

    def token(self, text):
        [token] = self.vocab.tokenize(text, parse_special=True)
        return token

    def feed(self, constraint, text):
        """False at the first token that is refused."""
        for token in self.vocab.tokenize(text, parse_special=True):
            if not constraint.allows(token):
                return False
            constraint.accept(token)
        return True

    def matches(self, kind, source, text):
        constraint = self.compile(kind, source)
        return self.feed(constraint, text) and constraint.satisfied

    def draw(self, mask, rng):
        """Any allowed token, with a leaning to those that end things."""
        some = mask & rng.choice([self._closers, self._short, mask])
        return int(rng.choice(np.flatnonzero(some if some.any() else mask)))

    def walk(self, constraint, seed):
        """The text of a random reply, made the way the engine makes one."""
        rng, text = random.Random(seed), b""
        while not constraint.complete:
            for token in constraint.forced() or [self.draw(constraint.mask(), rng)]:
                assert constraint.allows(token)
                constraint.accept(token)
                if token in self.vocab.eog:
                    return text.decode()
                text += self.pieces[token]
        assert constraint.satisfied
        return text.decode()


@pytest.fixture(scope="session")
def kit():
    return Kit(resolve(repo="HuggingFaceTB/SmolLM2-135M-Instruct", quantization="f16").model)
