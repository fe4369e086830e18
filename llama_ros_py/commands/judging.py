"""Weighs the readings of a clause. A confidence is the product of several chances, calibrated.

Being like a command and having the form of an order are judged apart. Otherwise enough likeness
would outweigh any sign that "did you go to the lab" orders nothing.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from llama_ros_py.commands.arguments.cues import log_odds
from llama_ros_py.commands.arguments.lessons import Layout
from llama_ros_py.commands.arguments.skill import Filling, Skill
from llama_ros_py.commands.fitting import Features, Weights, probabilities, probability, softmax

AllWeights = Mapping[str, Weights]  # by the choice that they make
# Fixed, since scoring a file's examples with a generation model would take minutes.
_OWN_SAY, _MODELS_SAY = 0.65, 0.29
_MOST_IF_PUT_OFF = 0.4  # "tomorrow" and "in five minutes" are too rare in examples to be learned
_GRAVE_LEFTOVERS = ("number", "value", "foreign value", "condition", "negation", "verb")


@dataclass
class Reading:
    """A clause as one command: first the evidence, then what `judge` makes of it."""

    skill: Skill
    layout: Layout
    filling: Filling
    leftovers: dict[str, list[str]]
    of_spans: float  # the chance of these spans, if it is this command
    likeness: Features  # to this command
    background: Features  # likeness to what is no command
    form: Features
    opinion: float | None = None  # a generation model's log probability of the clause

    of_command: float = 0.0  # the chance of this command, if the clause is one at all
    in_scope: float = 0.0  # that it is about any command
    is_order: float = 0.0  # that it orders it
    is_whole: float = 0.0  # that it orders just that, with no word left that changes it
    confidence: float = 0.0

    @property
    def name(self) -> str:
        return self.skill.command.name

    @property
    def scope_features(self) -> Features:
        return self.likeness | self.background | {"lead": math.log(max(self.of_command, 0.05))}

    @property
    def grave_leftovers(self) -> dict[str, list[str]]:
        return {kind: said for kind, said in self.leftovers.items() if kind in _GRAVE_LEFTOVERS}

    @property
    def whole_features(self) -> Features:
        strays = {f"stray {kind}": 1.0 for kind in self.grave_leftovers}
        return (
            self.form | strays | {"stray beside a topic": float(len(strays) * self.skill.is_topic)}
        )

    @property
    def confidence_features(self) -> Features:
        chances = self.in_scope, self.is_whole, self.of_command, self.of_spans
        return {"bias": 1.0, "odds": log_odds(math.prod(chances) * self.filling.certainty)}


def judge(readings: list[Reading], weights: AllWeights) -> list[Reading]:
    """Puts the likeliest first."""
    if not readings:
        return []
    chances = probabilities([reading.likeness for reading in readings], weights["command"])
    for reading, chance in zip(readings, chances, strict=True):
        reading.of_command = chance
    if rivals := [reading for reading in readings if reading.opinion is not None]:
        _heed_opinions(rivals)
    for reading in readings:
        reading.in_scope = probability(reading.scope_features, weights["scope"])
        reading.is_order = probability(reading.form, weights["form"])
        reading.is_whole = probability(reading.whole_features, weights["form"])
        if not reading.skill.is_topic and reading.leftovers.keys() & {"condition", "number"}:
            reading.is_whole = min(reading.is_whole, _MOST_IF_PUT_OFF)
        reading.confidence = probability(reading.confidence_features, weights["confidence"])
    return sorted(readings, key=lambda reading: -reading.of_command)


def _heed_opinions(rivals: list[Reading]) -> None:
    together = sum(rival.of_command for rival in rivals)
    scores = [_OWN_SAY * math.log(r.of_command) + _MODELS_SAY * (r.opinion or 0) for r in rivals]
    for rival, share in zip(rivals, softmax(scores), strict=True):
        rival.of_command = together * share
