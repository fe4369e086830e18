"""Fits the weights to a command file, on readings of examples that the reader has not seen."""

import functools
import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from llama_ros_py.commands.arguments.lessons import Lesson
from llama_ros_py.commands.arguments.skill import Skill
from llama_ros_py.commands.fitting import Trial, fit, yes_or_no
from llama_ros_py.commands.judging import AllWeights, Reading, judge
from llama_ros_py.commands.material import Material
from llama_ros_py.commands.reader import Reader
from llama_ros_py.commands.scoring import same_arguments
from llama_ros_py.commands.vectors import Vectors

_FOLDS = 5
# Plenty for some hundred weights, and it bounds the time for many commands.
_MOST_HELD_OUT, _MOST_TALK = 300, 120
# How firmly each choice keeps the weights that it starts from.
_STIFFNESS = {"spans": 3, "implied": 3, "command": 2, "scope": 3, "form": 3, "confidence": 20}
# For each order, a robot is taken to hear so much talk, so much of it in the words of an order, and
# so many orders that are of its own field but that it cannot do.
_TALK, _NEAR_MISS, _NOT_A_SKILL = 0.15, 0.15, 0.05
_OWN_TALK = 3  # a sentence of the file's `other` counts as so many everyday ones


@dataclass
class Case:
    """The readings of a clause whose meaning is known: a `lesson` of `command`, or no command."""

    readings: list[Reading]
    weight: float = 1.0
    command: str = ""
    lesson: Lesson | None = None
    is_near_miss: bool = False


class Fold(NamedTuple):
    kept: list[list[Lesson]]  # for each command
    held_out: list[tuple[int, Lesson]]  # each with its command's index


def starting_weights() -> AllWeights:
    """Those that suit most files. tools/tune_commands.py fits them."""
    text = files("llama_ros_py.commands").joinpath("weights.json").read_text("utf-8")
    return dict(json.loads(text))


def fit_weights(
    material: Material, vectors: Vectors, report: Callable[[int, int], None]
) -> AllWeights:
    weights = starting_weights()
    trials = (
        trial
        for skill, lesson in held_out_skills(material, vectors)
        for trial in argument_trials(skill, lesson, weights, vectors)
    )
    weights = fit_arguments(trials, weights, _STIFFNESS)
    cases, done, total = [], 0, sum(len(fold.held_out) for fold in _folds(material))
    for case in held_out_cases(material, weights, vectors):
        cases.append(case)
        report(done := done + bool(case.lesson), total)
    return fit_verdicts(cases, weights, _STIFFNESS)


def _folds(material: Material) -> Iterator[Fold]:
    every = [(index, lesson) for index, own in enumerate(material.lessons) for lesson in own]
    for number in range(min(_FOLDS, len(every))):
        out = every[number::_FOLDS]
        examples = {lesson.example for _, lesson in out}
        kept = [[one for one in own if one.example not in examples] for own in material.lessons]
        yield Fold(kept, out[:: 1 + (len(every) - 1) // _MOST_HELD_OUT])


def held_out_skills(material: Material, vectors: Vectors) -> Iterator[tuple[Skill, Lesson]]:
    """Lessons with arguments, each with its command as it is learned without it."""
    for fold in _folds(material):
        skills: dict[int, Skill] = {}
        for index, lesson in fold.held_out:
            if (command := material.commands.commands[index]).arguments:
                if index not in skills:
                    vocabularies = material.vocabularies[command.name]
                    skills[index] = Skill(command, fold.kept[index], vocabularies, vectors)
                yield skills[index], lesson


def argument_trials(
    skill: Skill, lesson: Lesson, weights: AllWeights, vectors: Vectors
) -> Iterator[tuple[str, Trial]]:
    layout = lesson.layout
    options = skill.spans.find(layout.clause, weights["spans"], vectors)
    right = [i for i, option in enumerate(options) if option.layout.gist == layout.gist]
    yield "spans", Trial([option.features for option in options], right)
    for argument, implied in skill.implied.items():
        if not layout.spans_of(argument):
            values, features = zip(*implied.options(layout, vectors), strict=True)
            key = implied.key(lesson.example.values.get(argument.path))
            right = [i for i, value in enumerate(values) if implied.key(value) == key]
            missing = [i for i, value in enumerate(values) if value is None]
            yield "implied", Trial(features, right or missing)


def fit_arguments(
    trials: Iterable[tuple[str, Trial]], prior: AllWeights, stiffness: Mapping[str, float]
) -> AllWeights:
    named, weights = list(trials), dict(prior)
    for name in ("spans", "implied"):
        weights[name] = fit([t for of, t in named if of == name], prior[name], stiffness[name])
    return weights


def held_out_cases(material: Material, weights: AllWeights, vectors: Vectors) -> Iterator[Case]:
    talk, own = material.no_commands(vectors), len(material.other)
    everyday = range(own, len(talk), 1 + (len(talk) - own) // _MOST_TALK)
    tried = [*range(0, own, 1 + own // _MOST_TALK), *everyday]
    rows = vectors.rows(clause.plain for clause in talk)
    for number, fold in enumerate(_folds(material)):
        reader, unheard = Reader(material, fold.kept, vectors), tried[number::_FOLDS]
        heard = np.delete(rows, unheard, axis=0)
        read = functools.partial(reader.read_all, weights=weights, vectors=vectors, others=heard)
        orders = read([lesson.layout.clause for _, lesson in fold.held_out])
        for (index, lesson), readings in zip(fold.held_out, orders, strict=True):
            name = material.commands.commands[index].name
            yield Case(readings, 1.0, name, lesson)
            if rest := [replace(reading) for reading in readings if reading.name != name]:
                yield Case(rest, _NOT_A_SKILL)
        stride = 1 + _FOLDS * len(fold.held_out) // _MOST_TALK
        lessons = (lesson for _, lesson in fold.held_out[::stride])
        for readings in read([m for one in lessons for m in material.near_misses(one, vectors)]):
            yield Case(readings, _NEAR_MISS * stride, is_near_miss=True)
        for index, readings in zip(unheard, read([talk[i] for i in unheard]), strict=True):
            weight = _TALK * len(fold.held_out) / len(unheard) * (_OWN_TALK if index < own else 1)
            yield Case(readings, weight)


def fit_verdicts(
    cases: Sequence[Case], prior: AllWeights, stiffness: Mapping[str, float]
) -> AllWeights:
    """Each choice is fitted on what those before it, once fitted, make of the cases."""
    weights = dict(prior)
    for name, make_trial in _TRIALS.items():
        for case in cases:
            case.readings = judge(case.readings, weights)
        trials = [trial for case in cases if (trial := make_trial(case))]
        weights[name] = fit(trials, prior[name], stiffness[name])
    return weights


def _which_command(case: Case) -> Trial:
    right = [i for i, reading in enumerate(case.readings) if reading.name == case.command]
    return Trial([reading.likeness for reading in case.readings], right, case.weight)


def _is_in_scope(case: Case) -> Trial:
    best = case.readings[0]
    weight = case.weight * (best.is_order if case.is_near_miss else 1)  # as far as it gets through
    return yes_or_no(best.scope_features, bool(case.command), weight)


def _is_an_order(case: Case) -> Trial | None:
    if case.is_near_miss:
        return yes_or_no(case.readings[0].whole_features, False, case.weight)
    own = (reading for reading in case.readings if reading.name == case.command)
    return next((yes_or_no(reading.whole_features, True, case.weight) for reading in own), None)


def _is_right(case: Case) -> Trial | None:
    best = case.readings[0]
    if best.filling.faults:
        return None
    wanted = case.lesson.example.values if case.lesson else {}
    right = best.name == case.command and same_arguments(best.filling.values, wanted, {})
    return yes_or_no(best.confidence_features, right, case.weight)


_TRIALS = {
    "command": _which_command,
    "form": _is_an_order,
    "scope": _is_in_scope,
    "confidence": _is_right,
}
