"""A choice among runs of tokens as wholes: which of them to score, and which one wins.

A run is at most as likely as its first token. So a choice is often settled once one run is scored.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from llama_ros_py.backend.context import Floats
from llama_ros_py.grammar.listed import Branch
from llama_ros_py.settings import Sampling

_NEGLIGIBLE = 1e-3  # of the likeliest, for a draw that has no min_p
_CLOSE_RIVAL = math.log(0.5)  # it would probably have to be scored next, so it goes along at once


def log_softmax(logits: Floats) -> Floats:
    shifted = logits - logits.max()
    return np.asarray(shifted - np.log(np.exp(shifted).sum()))


def log_chance(branch: Branch, index: int, logs: Floats) -> float:
    """That of the branch's token at this index, or just after its tokens, that of its end."""
    if index < len(branch.tokens):
        return float(logs[branch.tokens[index]])
    return 0.0 if branch.endings is None else float(np.logaddexp.reduce(logs[branch.endings]))


@dataclass
class _Standing:
    score: float  # the log probability; until it is `known`, an upper bound
    known: bool


class Fork:
    def __init__(
        self, branches: Sequence[Branch], logits: Floats, biases: Sequence[float], margin: float
    ) -> None:
        """Branches within `margin` of the best, in log probability, are scored."""
        self.branches, self.logits, self._margin = branches, logits, margin
        logs = log_softmax(logits)
        self._standings = [
            _Standing(bias + log_chance(branch, 0, logs), not branch.to_decode)
            for branch, bias in zip(branches, biases, strict=True)
        ]

    def wanted(self) -> list[int]:
        """The branches to score next, the most promising first. None once the choice is settled."""
        standings = self._standings
        best = max((one.score for one in standings if one.known), default=-math.inf)
        rivals = [
            index
            for index, one in enumerate(standings)
            if not one.known and one.score > best - self._margin
        ]
        rivals.sort(key=lambda index: -standings[index].score)
        least = standings[rivals[0]].score + _CLOSE_RIVAL - self._margin if rivals else 0
        return [index for index in rivals if standings[index].score >= least]

    def note(self, index: int, rest: float) -> None:
        """`rest` is the log probability of all of the branch but its first token."""
        self._standings[index] = _Standing(self._standings[index].score + rest, known=True)

    @property
    def scores(self) -> list[float]:
        return [one.score if one.known else -math.inf for one in self._standings]


def margin_for(sampling: Sampling) -> float:
    return -math.log(sampling.min_p or _NEGLIGIBLE) if sampling.temp > 0 else 0.0


def chances(scores: Sequence[float], sampling: Sampling) -> list[float]:
    """Of drawing each, by top_k, top_p, min_p and then the temperature, as for tokens."""
    order = np.argsort(np.negative(scores), kind="stable")
    logs = np.array(scores)[order] - max(scores)
    shares = np.exp(logs) / np.exp(logs).sum()
    kept = (np.cumsum(shares) - shares < sampling.top_p) & (np.exp(logs) >= sampling.min_p)
    kept[1 if sampling.temp <= 0 else max(0, sampling.top_k) or len(kept) :] = False
    kept[0] = True
    weights = np.zeros(len(scores))
    weights[order[kept]] = np.exp(logs[kept] / max(sampling.temp, 1e-6))
    return list(map(float, weights / weights.sum()))
