"""Reads one clause as one command."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from llama_ros_py.commands import ranking
from llama_ros_py.commands.arguments.cues import log_odds, share
from llama_ros_py.commands.arguments.leftovers import find_leftovers
from llama_ros_py.commands.arguments.lessons import Layout, Lesson
from llama_ros_py.commands.arguments.skill import Filling, Skill
from llama_ros_py.commands.arguments.spans import Option
from llama_ros_py.commands.fitting import Features, Weights, probabilities, probability, softmax
from llama_ros_py.commands.language.clause import Clause
from llama_ros_py.commands.material import Material
from llama_ros_py.commands.ranking import Discriminant, Profile, Terms, meaning_of
from llama_ros_py.commands.vectors import Floats, Vectors

_SHORTLIST = 5
# Fixed, since scoring a file's examples with a generation model would take minutes.
_OWN_SAY, _MODELS_SAY = 0.65, 0.29
AllWeights = Mapping[str, Weights]  # by the choice that they make


@dataclass
class Reading:
    """A clause as one command, with the evidence for each choice that led to it."""

    skill: Skill
    options: list[Option]
    features: Features
    leftovers: dict[str, list[str]]
    filling: Filling
    closest_others: list[float] = field(default_factory=list)  # of sentences that are no command
    opinion: float | None = None  # a generation model's log probability of the clause
    of_command: float = 0.0  # the chance of this command, if the clause is one at all
    of_spans: float = 0.0  # and of these spans, if it is this command
    scope: Features = field(default_factory=dict)
    in_scope: float = 0.0  # the chance that the clause is one, going by this reading
    evidence: Features = field(default_factory=dict)
    confidence: float = 0.0

    @property
    def layout(self) -> Layout:
        return self.options[0].layout

    @property
    def name(self) -> str:
        return self.skill.command.name


class Reader:
    """It learns from `lessons`, which may be only some of the material's, for each command."""

    def __init__(
        self, material: Material, lessons: Sequence[Sequence[Lesson]], vectors: Vectors
    ) -> None:
        commands = material.commands.commands
        self._material, self._lessons = material, lessons
        self._skills: dict[int, Skill] = {}
        self._profiles = [
            Profile(command, own, material.names_of(command), vectors)
            for command, own in zip(commands, lessons, strict=True)
        ]
        self._terms = Terms([profile.phrases for profile in self._profiles])
        self._discriminant = Discriminant(
            [
                vectors.rows(material.sentences(c, own))
                for c, own in zip(commands, lessons, strict=True)
            ]
        )
        self._samples = [profile.samples(self._terms) for profile in self._profiles]

    def skill(self, index: int, vectors: Vectors) -> Skill:
        if index not in self._skills:
            command = self._material.commands.commands[index]
            vocabularies = self._material.vocabularies[command.name]
            self._skills[index] = Skill(command, self._lessons[index], vocabularies, vectors)
        return self._skills[index]

    def read(
        self,
        clause: Clause,
        model: AllWeights,
        vectors: Vectors,
        others: Floats,
        without: Collection[int] = (),
    ) -> list[Reading]:
        """The likeliest first. `others` are the embeddings of sentences that are no command."""
        vectors.fetch([meaning_of(clause), *(word.text for word in clause.words)])
        sentence = vectors[meaning_of(clause)]
        meaning, terms = self._discriminant.likeness(sentence), self._terms.likeness(clause.words)
        ranked = map(int, np.argsort(-meaning - 2 * terms, kind="stable"))
        shortlist = [index for index in ranked if index not in without][:_SHORTLIST]
        skills = [self.skill(index, vectors) for index in shortlist]
        found = [skill.spans.find(clause, model["spans"], vectors) for skill in skills]
        vectors.fetch(options[0].layout.skeleton for options in found)
        groups = [self._samples[index] for index in shortlist]
        leads = (
            ranking.contrast(groups, self._terms.sample(sentence, clause.words)) if groups else []
        )
        readings = []
        for index, skill, options, lead in zip(shortlist, skills, found, leads, strict=True):
            layout = options[0].layout
            filling, leftovers = (
                skill.fill(layout, model["implied"], vectors),
                find_leftovers(skill, layout, self._material.verbs),
            )
            features = self._profiles[index].features(layout, self._terms, vectors)
            features |= {"meaning": float(meaning[index]), "terms": float(terms[index])}
            features |= {"contrast": lead} | _fit_of_arguments(
                skill, options[0], filling, leftovers
            )
            readings.append(Reading(skill, options, features, leftovers, filling))
        for reading in readings:
            reading.closest_others = np.sort(others @ sentence)[-3:].tolist()
        return judge(readings, model)


def judge(readings: list[Reading], model: AllWeights) -> list[Reading]:
    """Weighs the readings of one clause, and puts the likeliest first."""
    chances = probabilities([r.features for r in readings], model["command"]) if readings else []
    for reading, chance in zip(readings, chances, strict=True):
        reading.of_command = chance
    if rivals := [reading for reading in readings if reading.opinion is not None]:
        together = sum(rival.of_command for rival in rivals)
        scores = [
            _OWN_SAY * math.log(r.of_command) + _MODELS_SAY * (r.opinion or 0) for r in rivals
        ]
        for rival, share_of_it in zip(rivals, softmax(scores), strict=True):
            rival.of_command = together * share_of_it
    for reading in readings:
        _judge(reading, model)
    return sorted(readings, key=lambda reading: -reading.of_command)


def _fit_of_arguments(
    skill: Skill, option: Option, filling: Filling, leftovers: Mapping[str, list[str]]
) -> Features:
    spans = option.layout.spans
    features = {f"stray {kind}": math.log1p(len(words)) for kind, words in leftovers.items()}
    closed = [span for span in spans if span.argument.kind != "text" and span.value is not None]
    odd = sum(option.features.get(f"{group}: cue", 0.0) for group in ("free", "closed"))
    habits, clause = skill.spans.habits, option.layout.clause
    absent = [
        h
        for a, h in habits.items()
        if not option.layout.spans_of(a) and a.path not in filling.values
    ]
    forced = (
        "takes a carrier",
        "text: joins phrases",
        "text: cuts a phrase",
        "text: bare determiner",
    )
    return features | {
        "took the verb": option.features.get("takes the verb", 0.0) * (len(clause.words) > 2),
        "left out": sum(
            math.log(1 - share(min(h.count, len(skill.lessons)), len(skill.lessons), 0.4, 2))
            for h in absent
        ),
        "forced": min(2.0, sum(option.features.get(name, 0.0) for name in forced)),
        "faults": float(len(filling.faults)),
        "closed values": math.log1p(len(closed)),
        "free values": math.log1p(sum(span.argument.kind == "text" for span in spans)),
        "cues": odd,
        "certainty": math.log(max(filling.certainty, 0.1)),
    }


def _judge(reading: Reading, model: AllWeights) -> None:
    clause, closest = reading.layout.clause, reading.closest_others or [0.0]
    reading.scope = reading.features | {
        "bias": 1.0,
        "other": max(closest),
        "others": sum(closest) / len(closest),
        "lead": math.log(max(reading.of_command, 0.05)),
        f"is {clause.mood}": 1.0,
    }
    reading.in_scope = probability(reading.scope, model["scope"])
    chances = softmax([option.score for option in reading.options])
    key = values_of(reading.layout)
    reading.of_spans = sum(
        c for c, o in zip(chances, reading.options, strict=True) if values_of(o.layout) == key
    )
    chance = reading.in_scope * reading.of_command * reading.of_spans * reading.filling.certainty
    reading.evidence = {name: v for name, v in reading.features.items() if name.startswith("stray")}
    if not reading.skill.command.arguments:
        reading.evidence.pop("stray word", None)
    reading.evidence |= {"bias": 1.0, "odds": log_odds(chance)}
    reading.confidence = probability(reading.evidence, model["confidence"])


def values_of(layout: Layout) -> set[tuple[object, ...]]:
    """Layouts that agree in this give the same arguments, but for articles and such."""
    words = layout.clause.words
    return {
        (
            span.argument,
            tuple(
                w.text
                for w in words[span.start : span.end]
                if w.kind not in ("determiner", "preposition")
            ),
        )
        if span.argument.kind == "text"
        else (span.argument, span.value)
        for span in layout.spans
    }
