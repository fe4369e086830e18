"""A command file's sentences, taken apart once for all the readers that learn from them."""

import importlib.resources
import itertools
import random
from collections import Counter
from collections.abc import Iterator, Sequence

from llama_ros_py.commands import ranking
from llama_ros_py.commands.arguments.lessons import Lesson, align, join
from llama_ros_py.commands.arguments.mentions import Vocabulary
from llama_ros_py.commands.definition import CommandSet, Definition
from llama_ros_py.commands.language import english
from llama_ros_py.commands.language.clause import Clause, parse_clause
from llama_ros_py.commands.language.words import Words, spell, split, split_name, texts
from llama_ros_py.commands.vectors import Vectors, nearest

_TOO_ALIKE = 0.55


class Material:
    def __init__(self, commands: CommandSet) -> None:
        self.commands = commands
        self.vocabularies = {
            command.name: {
                argument.path: Vocabulary(argument, commands.synonyms)
                for argument in command.arguments
                if argument.kind == "choice"
            }
            for command in commands.commands
        }
        self.verbs = _verbs(commands)
        self.lessons = [
            [
                align(command, example, self.clause(example.text), self.vocabularies[command.name])
                for example in command.examples
            ]
            for command in commands.commands
        ]
        self._values = [
            join(texts(lesson.layout.clause.words[span.start : span.end]))
            for lessons in self.lessons
            for lesson in lessons
            for span in lesson.layout.spans
            if span.argument.kind == "text"
        ]
        self.other = [self.clause(text) for text in commands.other]
        everyday = importlib.resources.files("llama_ros_py.commands.language").joinpath(
            "everyday.txt"
        )
        self.everyday = [self.clause(line) for line in everyday.read_text("utf-8").splitlines()]

    def clause(self, text: str) -> Clause:
        return parse_clause(split(text), self.verbs)

    def texts(self) -> Iterator[str]:
        """Most of what learning needs embedded, which is quicker in large batches."""
        for command, lessons in zip(self.commands.commands, self.lessons, strict=True):
            yield from self.sentences(command, lessons)
            for lesson in lessons:
                yield from (lesson.layout.skeleton, *texts(lesson.layout.clause.words))

    def no_commands(self, vectors: Vectors) -> list[Clause]:
        """The file's `other`, then the everyday sentences that are unlike all of its commands."""
        commands = zip(self.commands.commands, self.lessons, strict=True)
        ours = vectors.rows(text for pair in commands for text in self.sentences(*pair))
        likeness = (vectors.rows(map(ranking.meaning_of, self.everyday)) @ ours.T).max(axis=1)
        unlike = [c for c, alike in zip(self.everyday, likeness, strict=True) if alike < _TOO_ALIKE]
        return self.other + unlike

    def near_misses(self, lesson: Lesson, vectors: Vectors) -> list[Clause]:
        """Talk that shares words with the example, to learn that those alone make no command."""
        clause, rng = lesson.layout.clause, random.Random(lesson.example.text)
        spans = [s for s in lesson.layout.spans if s.argument.kind != "number"]
        things = [clause.words[s.start : s.end] for s in spans if s.start != clause.verb]
        things += [(w,) for b, w in itertools.pairwise(clause.words) if b.kind == "determiner"]
        things = [words for words in things if words[0].is_content]
        if clause.verb is None or not things:
            return []
        verb = rng.choice([c.words[0].text for c in self.everyday if c.verb == 0])
        if (
            verb in self.verbs
            or nearest(vectors.rows(sorted(self.verbs)), vectors[verb]) > _TOO_ALIKE
        ):
            return []
        order, thing = spell(clause.words[clause.verb :]), spell(rng.choice(things))
        forms = [rng.choice(english.NEAR_MISSES[:-2]), rng.choice(english.NEAR_MISSES[-2:])]
        return [self.clause(form.format(thing=thing, order=order, verb=verb)) for form in forms]

    def names_of(self, command: Definition) -> list[Words]:
        """Those of its enumerated values."""
        return [w for v in self.vocabularies[command.name].values() for _, w in v.phrases]

    def sentences(self, command: Definition, lessons: Sequence[Lesson]) -> list[str]:
        """All that shows what the command means."""
        said = [ranking.meaning_of(lesson.layout.clause) for lesson in lessons]
        varied = [text for lesson in lessons for text in ranking.swapped(lesson, self._values)]
        return [*said, *varied, *ranking.descriptions(command)]


def _verbs(commands: CommandSet) -> set[str]:
    """The words that orders begin with, apart from a name that the robot is called by."""
    clauses = [parse_clause(split(e.text)) for c in commands.commands for e in c.examples]
    orders = [c.words[c.verb :] for c in clauses if c.verb is not None]
    firsts = Counter(words[0].text for words in orders)
    for words in orders:
        if len(words) > 2 and words[1].text in firsts and words[2].kind != "content":
            firsts[words[0].text] -= 1
    described = [split(command.description) for command in commands.commands]
    named = [split_name(command.name) for command in commands.commands if not command.examples]
    openers = [w for w in described if len(w) > 2 and not w[1].is_content] + named
    return {word for word, count in firsts.items() if count > 0} | {
        words[0].text for words in openers if words[0].is_content
    }
