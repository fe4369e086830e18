"""Fits the weights that every command file starts from: llama_ros_py/commands/weights.json.

    python tools/tune_commands.py COMMANDS.yaml SENTENCES.jsonl [COMMANDS.yaml SENTENCES.jsonl ...]

It starts from tools/command_priors.json, which is written by reasoning and keeps the weights of
rare features sound. Keep sentences aside to measure with: those given here do not count as unseen.
"""

import dataclasses
import json
import random
import sys
from collections.abc import Iterator
from pathlib import Path

from llama_ros_py.commands import learning
from llama_ros_py.commands.arguments.lessons import Layout, Lesson, Span, align
from llama_ros_py.commands.arguments.skill import Skill
from llama_ros_py.commands.definition import CommandSet, Example, flatten
from llama_ros_py.commands.evaluation import Labelled, parse_labelled
from llama_ros_py.commands.file.parse import read_commands
from llama_ros_py.commands.fitting import Trial
from llama_ros_py.commands.judging import AllWeights
from llama_ros_py.commands.language.clause import Clause, parse_clause
from llama_ros_py.commands.language.words import Words, split
from llama_ros_py.commands.learned import Learned
from llama_ros_py.commands.material import Material
from llama_ros_py.commands.repairs import Repairer, without_stumbles
from llama_ros_py.commands.vectors import Embed, Vectors
from llama_ros_py.engine import Engine, parse
from llama_ros_py.ros.commands import ros_types
from llama_ros_py.settings.groups import Limits

ROOT = Path(__file__).resolve().parent.parent
STIFFNESS = {"spans": 1.5, "implied": 1, "command": 1, "scope": 1, "form": 2, "confidence": 8}
UNKNOWN_VALUES = ("museum", "attic", "blue crate", "melon", "old tower", "hangar", "corner office")
MOST_WEIGHT = 150  # in sentences, so that one large set does not drown out the others


class TuningSet:
    def __init__(
        self, commands: CommandSet, sentences: list[Labelled], embed: Embed, weight: float
    ) -> None:
        self.material, self.vectors = Material(commands), Vectors(embed, {})
        self.learned = Learned(self.material, {}, self.vectors)
        self.weight = weight * min(1, MOST_WEIGHT / len(sentences))
        self.labelled = [
            (clause, sentence)
            for sentence in sentences
            if len(sentence.steps) < 2 and (clause := self._clause(sentence.text))
        ]

    def _clause(self, text: str) -> Clause | None:
        words, lexicon = without_stumbles(split(text)), self.material.lexicon
        repairer = Repairer(lexicon, self.material.vocabularies_in(words), self.vectors)
        clause = parse_clause(repairer.repair(words).words, lexicon)
        return clause if clause.words and clause.mood != "forbidding" else None

    def _lesson(self, clause: Clause, sentence: Labelled) -> tuple[Skill, Lesson]:
        (step,) = sentence.steps
        skill = self.learned.reader.skill(self.learned.names.index(step.name), self.vectors)
        defaults = skill.command.defaults.items()
        values = dict(pair for pair in flatten(step.arguments) if pair not in defaults)
        return skill, align(skill.command, Example("", values), clause, skill.vocabularies)

    def argument_trials(self, weights: AllWeights) -> Iterator[tuple[str, Trial]]:
        lessons = [self._lesson(*pair) for pair in self.labelled if pair[1].steps]
        for skill, lesson in (*lessons, *learning.held_out_skills(self.material, self.vectors)):
            for one, share in ((lesson, 1.0), *((one, 0.3) for one in self._spoilt(skill, lesson))):
                for name, trial in learning.argument_trials(skill, one, weights, self.vectors):
                    yield name, dataclasses.replace(trial, weight=share * self.weight)

    def _spoilt(self, skill: Skill, lesson: Lesson) -> Iterator[Lesson]:
        """The lesson with a required value left out, or replaced by one that is not listed."""
        layout, words = lesson.layout, lesson.layout.clause.words
        for span in layout.spans:
            argument = span.argument
            if argument.kind == "text" or not argument.required or argument.is_list:
                continue
            if skill.spans.implied[argument] or span.start == layout.clause.verb:
                continue
            values = {p: v for p, v in lesson.example.values.items() if p != argument.path}

            def aligned(spoilt: Words, example: Example = Example("", values)) -> Lesson:  # noqa: B008
                clause = parse_clause(spoilt, self.material.lexicon)
                return align(skill.command, example, clause, skill.vocabularies)

            if rest := (*words[: span.start], *words[span.end :]):
                yield aligned(rest)
            if len(argument.choices) > 2:
                unknown = split(random.Random(layout.clause.plain).choice(UNKNOWN_VALUES))
                other = aligned((*words[: span.start], *unknown, *words[span.end :]))
                spans = (
                    *other.layout.spans,
                    Span(argument, span.start, span.start + len(unknown), None),
                )
                yield Lesson(other.example, Layout(other.layout.clause, spans))

    def cases(self, weights: AllWeights) -> Iterator[learning.Case]:
        for case in learning.held_out_cases(self.material, weights, self.vectors):
            yield dataclasses.replace(case, weight=case.weight * self.weight / 2)
        self.learned.weights = weights
        for clause, sentence in self.labelled:
            readings = self.learned.read(clause, self.vectors)
            if sentence.steps:
                lesson = self._lesson(clause, sentence)[1]
                yield learning.Case(readings, self.weight, sentence.steps[0].name, lesson)
            elif not (readings[0].filling.faults and clause.mood == "order"):
                yield learning.Case(readings, self.weight)


def tuning_sets(paths: list[str], embed: Embed) -> Iterator[TuningSet]:
    """Each also without its examples, so that such files work too."""
    for file, labels in zip(paths[::2], paths[1::2], strict=True):
        commands = read_commands(file, Limits(), ros_types)
        sentences = parse_labelled(Path(labels).read_text("utf-8"), commands)
        yield TuningSet(commands, sentences, embed, 1.0)
        bare = tuple(dataclasses.replace(command, examples=()) for command in commands.commands)
        yield TuningSet(dataclasses.replace(commands, commands=bare), sentences, embed, 0.25)


def tune(paths: list[str], embed: Embed) -> None:
    weights = prior = json.loads((ROOT / "tools/command_priors.json").read_text())
    sets = list(tuning_sets(paths, embed))
    for _ in range(2):  # the weights decide which wrong spans are found to learn from
        trials = [trial for one in sets for trial in one.argument_trials(weights)]
        weights = learning.fit_arguments(trials, prior, STIFFNESS)
    cases = [case for one in sets for case in one.cases(weights)]
    weights = learning.fit_verdicts(cases, weights, STIFFNESS)
    rounded = {name: {k: round(v, 2) for k, v in some.items()} for name, some in weights.items()}
    (ROOT / "llama_ros_py/commands/weights.json").write_text(json.dumps(rounded, indent=1) + "\n")


if __name__ == "__main__":
    if len(sys.argv) < 3 or len(sys.argv) % 2 == 0:
        sys.exit(__doc__)
    with Engine(
        parse({"embedding_model.repo": "sentence-transformers/all-MiniLM-L6-v2"})
    ) as engine:
        tune(sys.argv[1:], lambda texts: engine.embedder.embed_for_goal(texts, 0).result())
