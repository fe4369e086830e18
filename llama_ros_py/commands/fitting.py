"""Log-linear choices: each option has named features, and its score is their weighted sum."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

Features = dict[str, float]
Weights = Mapping[str, float]


@dataclass(frozen=True)
class Trial:
    options: Sequence[Features]
    right: Collection[int]
    weight: float = 1.0


def score(features: Features, weights: Weights) -> float:
    return sum(weights[name] * value for name, value in features.items())


def softmax(scores: Sequence[float]) -> list[float]:
    top = max(scores)
    powers = [math.exp(score - top) for score in scores]  # for so few, numpy is slower
    total = sum(powers)
    return [power / total for power in powers]


def probabilities(options: Sequence[Features], weights: Weights) -> list[float]:
    return softmax([score(option, weights) for option in options])


def probability(features: Features, weights: Weights) -> float:
    """That of yes, in a yes-or-no choice."""
    return softmax([score(features, weights), 0.0])[0]


def yes_or_no(features: Features, answer: bool, weight: float = 1.0) -> Trial:
    return Trial([features, {}], [0 if answer else 1], weight)


def fit(trials: Sequence[Trial], prior: Weights, stiffness: float) -> dict[str, float]:
    """The likeliest weights under a Gaussian prior, so that a few trials move them little."""
    from scipy.optimize import minimize  # slow to import, and a restart fits nothing

    trials = [trial for trial in trials if 0 < len(trial.right) < len(trial.options)]
    if not trials:
        return dict(prior)
    names, start = list(prior), np.array(list(prior.values()))
    table = np.array([[o.get(name, 0.0) for name in names] for t in trials for o in t.options])
    right = np.array([i in t.right for t in trials for i in range(len(t.options))])
    sizes = [len(trial.options) for trial in trials]
    firsts = np.cumsum([0, *sizes[:-1]])
    counts = np.array([trial.weight for trial in trials])

    def shares(scores: Any) -> tuple[Any, Any]:
        totals = np.logaddexp.reduceat(scores, firsts)
        return totals, np.exp(scores - np.repeat(totals, sizes))

    def loss(weights: Any) -> tuple[float, Any]:
        scores, moved = table @ weights, weights - start
        of_all, expected = shares(scores)
        of_right, wanted = shares(np.where(right, scores, -1e30))
        value = counts @ (of_all - of_right) + stiffness * moved @ moved / 2
        return value, ((expected - wanted) * np.repeat(counts, sizes)) @ table + stiffness * moved

    best = minimize(loss, start, jac=True, method="L-BFGS-B").x
    return dict(zip(names, best.tolist(), strict=True))
