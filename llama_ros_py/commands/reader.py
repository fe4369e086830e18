"""Reads one clause as each of the commands that it may be."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from llama_ros_py.commands.arguments.cues import share
from llama_ros_py.commands.arguments.leftovers import find_leftovers
from llama_ros_py.commands.arguments.lessons import Lesson
from llama_ros_py.commands.arguments.skill import Filling, Skill
from llama_ros_py.commands.arguments.spans import Option
from llama_ros_py.commands.fitting import Features, softmax
from llama_ros_py.commands.judging import AllWeights, Reading, judge
from llama_ros_py.commands.language.clause import Clause
from llama_ros_py.commands.language.words import texts
from llama_ros_py.commands.material import Material
from llama_ros_py.commands.profiles import Profile
from llama_ros_py.commands.ranking import Discriminant, Terms, contrast
from llama_ros_py.commands.vectors import Floats, Vectors

_SHORTLIST = 5
_SIGNS_OF_FORCE = (
    "takes a carrier",
    "text: joins phrases",
    "text: cuts a phrase",
    "text: bare determiner",
)


class Reader:
    """It learns from `lessons`, which may be only some of the material's, for each command."""

    def __init__(
        self, material: Material, lessons: Sequence[Sequence[Lesson]], vectors: Vectors
    ) -> None:
        self._material, self._lessons = material, lessons
        self._skills: dict[int, Skill] = {}
        commands = list(zip(material.commands.commands, lessons, strict=True))
        self._profiles = [Profile(c, own, material.names_of(c), vectors) for c, own in commands]
        self._verbs = {verb for profile in self._profiles for verb in profile.verbs}
        moods = Counter(mood for profile in self._profiles for mood in profile.moods)
        self._moods = {mood for mood, count in moods.items() if count > 1 + len(commands) / 5}
        self._terms = Terms([profile.phrases for profile in self._profiles])
        self._samples = [profile.samples(self._terms) for profile in self._profiles]
        self._discriminant = Discriminant([vectors.rows(material.sentences(*c)) for c in commands])

    def skill(self, index: int, vectors: Vectors) -> Skill:
        if index not in self._skills:
            command = self._material.commands.commands[index]
            vocabularies = self._material.vocabularies[command.name]
            self._skills[index] = Skill(command, self._lessons[index], vocabularies, vectors)
        return self._skills[index]

    def read(
        self,
        clause: Clause,
        weights: AllWeights,
        vectors: Vectors,
        others: Floats,
    ) -> list[Reading]:
        """The likeliest first. `others` are the embeddings of sentences that are no command."""
        return self.read_all([clause], weights, vectors, others)[0]

    def read_all(
        self, clauses: Sequence[Clause], weights: AllWeights, vectors: Vectors, others: Floats
    ) -> list[list[Reading]]:
        """Quicker than one by one, since their texts are embedded together."""
        vectors.fetch(text for c in clauses for text in (c.plain, *texts(c.words)))
        shortlists = [self._shortlist(clause, vectors[clause.plain]) for clause in clauses]
        found = [
            {i: self.skill(i, vectors).spans.find(clause, weights["spans"], vectors) for i in some}
            for clause, some in zip(clauses, shortlists, strict=True)
        ]
        vectors.fetch(options[0].layout.skeleton for one in found for options in one.values())
        return [
            judge(self._readings(*each, weights, vectors, others), weights)
            for each in zip(clauses, shortlists, found, strict=True)
        ]

    def _readings(
        self,
        clause: Clause,
        shortlist: dict[int, Features],
        found: dict[int, list[Option]],
        weights: AllWeights,
        vectors: Vectors,
        others: Floats,
    ) -> list[Reading]:
        sentence = vectors[clause.plain]
        closest = np.sort(others @ sentence)[-3:].tolist() or [0.0]
        named = [
            mention
            for vocabulary in self._material.vocabularies_in(clause.words)
            for mention in vocabulary.find(clause.words)
        ]
        readings = []
        for index, likeness in shortlist.items():
            skill, profile = self._skills[index], self._profiles[index]
            layout = found[index][0].layout
            filling = skill.fill(layout, weights["implied"], vectors)
            leftovers = find_leftovers(skill, layout, self._material.lexicon.verbs, named)
            messages = [a for a, habits in skill.spans.habits.items() if habits.is_long]
            likeness |= profile.likeness(layout, self._terms, self._verbs, messages, vectors)
            likeness |= _fit_of_arguments(skill, found[index][0], filling)
            likeness |= {f"stray {kind}": math.log1p(len(said)) for kind, said in leftovers.items()}
            background = {
                "bias": 1.0,
                "other": closest[-1],
                "others": sum(closest) / len(closest),
                "other is nearer": max(0.0, closest[-1] - likeness["nearest"]),
                f"is {clause.mood}": 1.0,
            }
            of_spans = _chance_of_best(found[index])
            form = profile.form(layout, self._moods, vectors)
            form["strange verb beside a topic"] = form.get("strange verb", 0.0) * skill.is_topic
            readings.append(
                Reading(skill, layout, filling, leftovers, of_spans, likeness, background, form)
            )
        return readings

    def _shortlist(self, clause: Clause, sentence: Floats) -> dict[int, Features]:
        meaning, terms = self._discriminant.likeness(sentence), self._terms.likeness(clause.words)
        best = np.argsort(-meaning - 2 * terms, kind="stable")[:_SHORTLIST].tolist()
        sample = self._terms.sample(sentence, clause.words)
        leads = contrast([self._samples[index] for index in best], sample)
        return {
            index: {
                "meaning": float(meaning[index]),
                "terms": float(terms[index]),
                "contrast": lead,
            }
            for index, lead in zip(best, leads, strict=True)
        }


def _chance_of_best(options: Sequence[Option]) -> float:
    chances, best = softmax([option.score for option in options]), options[0].layout.gist
    return sum(c for c, option in zip(chances, options, strict=True) if option.layout.gist == best)


def _fit_of_arguments(skill: Skill, option: Option, filling: Filling) -> Features:
    layout, count = option.layout, len(skill.lessons)
    free = sum(span.argument.kind == "text" for span in layout.spans)
    closed = sum(span.value is not None for span in layout.spans) - free
    usual_but_absent = [
        share(min(habits.count, count), count, 0.4, 2)
        for argument, habits in skill.spans.habits.items()
        if not layout.spans_of(argument) and argument.path not in filling.values
    ]
    features = option.features
    return {
        "free values": math.log1p(free),
        "closed values": math.log1p(closed),
        "left out": sum(math.log(1 - usual) for usual in usual_but_absent),
        "cues": features.get("free: cue", 0.0) + features.get("closed: cue", 0.0),
        "took the verb": features.get("takes the verb", 0.0) * (len(layout.clause.words) > 2),
        "forced": min(2.0, sum(features.get(name, 0.0) for name in _SIGNS_OF_FORCE)),
        "faults": float(len(filling.faults)),
        "certainty": math.log(max(filling.certainty, 0.1)),
    }
