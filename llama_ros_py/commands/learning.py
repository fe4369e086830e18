"""Fits the weights to a command file, on readings of examples that the reader has not seen."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from importlib.resources import files

import numpy as np

from llama_ros_py.commands.arguments.lessons import Lesson
from llama_ros_py.commands.arguments.skill import Skill
from llama_ros_py.commands.fitting import Trial, fit, yes_or_no
from llama_ros_py.commands.material import Material
from llama_ros_py.commands.ranking import meaning_of
from llama_ros_py.commands.reader import AllWeights, Reader, Reading, judge, values_of
from llama_ros_py.commands.scoring import same_arguments
from llama_ros_py.commands.vectors import Vectors

FOLDS = 5
_MOST_HELD_OUT = 600  # plenty for some hundred weights
_MOST_EVERYDAY = 120
# How firmly each choice keeps the weights that it starts from.
STIFFNESS = {"spans": 3.0, "implied": 3.0, "command": 2.0, "scope": 3.0, "confidence": 20.0}
_NO_COMMAND = 0.15  # the share of what a robot hears that is taken to be talk
_NEAR_MISS = 0.15
_NOT_A_SKILL = 0.05  # and the share that orders what it cannot do, in its own field


@dataclass
class Case:
    """The readings of a clause whose meaning is known: the `lesson` of `command`, or none."""

    readings: list[Reading]
    command: str = ""
    lesson: Lesson | None = None
    weight: float = 1.0

    @property
    def is_right(self) -> bool:
        best = self.readings[0]
        if not self.lesson or best.name != self.command:
            return False
        return same_arguments(best.filling.values, self.lesson.example.values, {})


def starting_weights() -> AllWeights:
    """Those that suit most files. tools/tune_commands.py fits them."""
    weights: AllWeights = json.loads(files(__package__).joinpath("weights.json").read_text("utf-8"))
    return weights


def fit_model(
    material: Material, prior: AllWeights, vectors: Vectors, report: Callable[[int, int], None]
) -> AllWeights:
    model = {name: dict(weights) for name, weights in prior.items()}
    trials: dict[str, list[Trial]] = {"spans": [], "implied": []}
    for kept, held_out in _folds(material):
        for index, lessons in held_out.items():
            command = material.commands.commands[index]
            skill = Skill(command, kept[index], material.vocabularies[command.name], vectors)
            for lesson in lessons if command.arguments else ():
                for name, trial in argument_trials(skill, lesson, model, vectors):
                    trials[name].append(trial)
    for name, some in trials.items():
        model[name] = fit(some, model[name], STIFFNESS[name])
    cases, total = [], min(_MOST_HELD_OUT, sum(map(len, material.lessons)))
    done = 0
    for case in held_out_cases(material, model, vectors):
        cases.append(case)
        report(min(done := done + bool(case.lesson), total), total)
    return model | fit_verdicts(cases, model, STIFFNESS)


def _folds(material: Material) -> Iterator[tuple[list[list[Lesson]], dict[int, list[Lesson]]]]:
    total = sum(map(len, material.lessons))
    stride = 1 + (total - 1) // _MOST_HELD_OUT if total else 1
    for fold in range(FOLDS):
        kept, held_out = [], {}
        for index, lessons in enumerate(material.lessons):
            out = lessons[(fold + index) % FOLDS :: FOLDS] if (index + fold) % stride == 0 else []
            kept.append([lesson for lesson in lessons if lesson not in out])
            if out:
                held_out[index] = out
        yield kept, held_out


def argument_trials(
    skill: Skill, lesson: Lesson, model: AllWeights, vectors: Vectors
) -> Iterator[tuple[str, Trial]]:
    options = skill.spans.find(lesson.layout.clause, model["spans"], vectors)
    wanted = values_of(lesson.layout)
    right = [i for i, option in enumerate(options) if values_of(option.layout) == wanted]
    yield "spans", Trial([option.features for option in options], right)
    for argument, implied in skill.implied.items():
        if not lesson.layout.spans_of(argument):
            meanings = implied.options(lesson.layout, vectors)
            key = implied.key(lesson.example.values.get(argument.path))
            right = [i for i, (value, _) in enumerate(meanings) if implied.key(value) == key]
            right = right or [i for i, (value, _) in enumerate(meanings) if value is None]
            yield "implied", Trial([features for _, features in meanings], right)


def held_out_cases(material: Material, model: AllWeights, vectors: Vectors) -> Iterator[Case]:
    others = material.no_commands(vectors)
    own = len(material.other)
    step = 1 + (len(others) - own) // _MOST_EVERYDAY
    tried = [*range(min(own, _MOST_HELD_OUT)), *range(own, len(others), step)]
    rows = vectors.rows(map(meaning_of, others))
    count = min(_MOST_HELD_OUT, sum(map(len, material.lessons)))
    for fold, (kept, held_out) in enumerate(_folds(material) if count else ()):
        reader, talk = Reader(material, kept, vectors), tried[fold::FOLDS]
        known = np.delete(rows, talk, axis=0)
        for index, lessons in held_out.items():
            name = material.commands.commands[index].name
            for lesson in lessons:
                readings = reader.read(lesson.layout.clause, model, vectors, known)
                yield Case(readings, name, lesson)
                if rest := [replace(reading) for reading in readings if reading.name != name]:
                    yield Case(rest, weight=_NOT_A_SKILL)
                stride = 1 + count // _MOST_EVERYDAY
                for miss in (
                    material.near_misses(lesson, vectors) if (index + fold) % stride == 0 else ()
                ):
                    weight = _NEAR_MISS * stride
                    yield Case(reader.read(miss, model, vectors, known), weight=weight)
        for index in talk:
            weight = _NO_COMMAND * count / len(tried) * (3 if index < own else 1)
            yield Case(reader.read(others[index], model, vectors, known), weight=weight)


def fit_verdicts(
    cases: Sequence[Case], prior: AllWeights, stiffness: Mapping[str, float]
) -> dict[str, dict[str, float]]:
    """Each choice is fitted on what those before it, once fitted, make of the cases."""
    model = {name: dict(weights) for name, weights in prior.items()}
    for name, make_trial in _TRIALS.items():
        for case in cases:
            case.readings = judge(case.readings, model)
        trials = [trial for case in cases if (trial := make_trial(case))]
        model[name] = fit(trials, model[name], stiffness[name])
    return {name: model[name] for name in _TRIALS}


def _which_command(case: Case) -> Trial:
    right = [i for i, reading in enumerate(case.readings) if reading.name == case.command]
    return Trial([reading.features for reading in case.readings], right, case.weight)


def _is_a_command(case: Case) -> Trial | None:
    return yes_or_no(case.readings[0].scope, bool(case.command), case.weight)


def _is_right(case: Case) -> Trial | None:
    best = case.readings[0]
    return None if best.filling.faults else yes_or_no(best.evidence, case.is_right, case.weight)


_TRIALS = {"command": _which_command, "scope": _is_a_command, "confidence": _is_right}
