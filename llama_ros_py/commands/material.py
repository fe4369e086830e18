"""A command file's sentences, taken apart once for all the readers that learn from them."""

import itertools
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from importlib.resources import files

from llama_ros_py.commands.arguments.lessons import Lesson, align
from llama_ros_py.commands.arguments.mentions import Vocabulary
from llama_ros_py.commands.definition import CommandSet, Definition
from llama_ros_py.commands.language import english
from llama_ros_py.commands.language.clause import Clause, Lexicon, parse_clause
from llama_ros_py.commands.language.words import Words, plain, spell, split, split_name, texts
from llama_ros_py.commands.profiles import descriptions
from llama_ros_py.commands.vectors import Vectors, nearest

_TOO_ALIKE = 0.55
_SWAPS = 2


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
        every = [vocabulary for own in self.vocabularies.values() for vocabulary in own.values()]
        self._sorts = list({vocabulary.sort: vocabulary for vocabulary in every}.values())
        names = (
            words for one in every for value, words in one.phrases if not isinstance(value, bool)
        )
        self.lexicon = Lexicon(_verbs(commands), frozenset(words[0].text for words in names))
        self.lessons = [
            [
                align(command, example, self.clause(example.text), self.vocabularies[command.name])
                for example in command.examples
            ]
            for command in commands.commands
        ]
        self.other = [self.clause(text) for text in commands.other]
        everyday = files("llama_ros_py.commands.language").joinpath("everyday.txt")
        self._everyday = [self.clause(line) for line in everyday.read_text("utf-8").splitlines()]
        self._chores = [c for c in self._everyday if c.verb_text not in {"", *self.lexicon.verbs}]
        self._free_texts = [
            lesson.layout.words_of(span)
            for lessons in self.lessons
            for lesson in lessons
            for span in lesson.layout.spans
            if span.argument.kind == "text"
        ]

    def clause(self, text: str) -> Clause:
        return parse_clause(split(text), self.lexicon)

    def vocabularies_in(self, words: Words) -> list[Vocabulary]:
        said = {word.text for word in words}
        return [vocabulary for vocabulary in self._sorts if said & vocabulary.words]

    def names_of(self, command: Definition) -> list[Words]:
        """Those of its enumerated values."""
        return [w for v in self.vocabularies[command.name].values() for _, w in v.phrases]

    def sentences(self, command: Definition, lessons: Sequence[Lesson]) -> list[str]:
        """All that shows what the command means."""
        said = [lesson.layout.clause.plain for lesson in lessons]
        varied = [text for lesson in lessons for text in self._swapped(lesson)]
        return [*said, *varied, *map(plain, descriptions(command))]

    def _swapped(self, lesson: Lesson) -> Iterator[str]:
        """The example with other free texts in place of its own, to show that those say little."""
        spans = [span for span in lesson.layout.spans if span.argument.kind == "text"]
        rng = random.Random(lesson.example.text)
        for _ in range(_SWAPS if spans else 0):
            words = list(lesson.layout.clause.words)
            for span in reversed(spans):
                words[span.start : span.end] = rng.choice(self._free_texts)
            yield plain(words)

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
        likeness = (vectors.rows(clause.plain for clause in self._everyday) @ ours.T).max(axis=1)
        pairs = zip(self._everyday, likeness, strict=True)
        return self.other + [clause for clause, alike in pairs if alike < _TOO_ALIKE]

    def near_misses(self, lesson: Lesson, vectors: Vectors) -> Iterator[Clause]:
        """Talk that shares words with the example, to learn that those alone order nothing."""
        layout, clause = lesson.layout, lesson.layout.clause
        spans = [s for s in layout.spans if s.argument.kind != "number" and s.start != clause.verb]
        things = [layout.words_of(span) for span in spans]
        things += [
            (w,) for before, w in itertools.pairwise(clause.words) if before.kind == "determiner"
        ]
        things = [words for words in things if words[0].is_content]
        if clause.verb is None or not things or not self._chores:
            return
        rng = random.Random(lesson.example.text)
        chore, thing = rng.choice(self._chores), spell(rng.choice(things))
        verb = chore.verb_text
        order = spell(clause.words[clause.verb :])
        yield self.clause(rng.choice(english.TALK_OF_A_THING).format(thing=thing))
        yield self.clause(rng.choice(english.TALK_OF_AN_ORDER).format(order=order))
        if nearest(vectors.rows([clause.verb_text]), vectors[verb]) < _TOO_ALIKE:
            elsewhere = f"{chore.text} in the {thing}" if len(chore.words) < 6 else ""
            yield self.clause(rng.choice([elsewhere, ""]) or f"{verb} the {thing}")


def _verbs(commands: CommandSet) -> frozenset[str]:
    """The words that orders begin with, apart from a name that the robot is called by."""
    said = [split(example.text) for command in commands.commands for example in command.examples]
    clauses = list(map(parse_clause, said))
    orders = [clause.words[clause.verb :] for clause in clauses if clause.verb is not None]
    firsts = Counter(words[0].text for words in orders)
    firsts.subtract(w[0].text for w, c in zip(said, clauses, strict=True) if c.words[0] is not w[0])
    for words in orders:
        if len(words) > 2 and words[1].text in firsts and not words[2].is_content:
            firsts[words[0].text] -= 1
    described = [split(command.description) for command in commands.commands]
    openers = [words for words in described if len(words) > 2 and not words[1].is_content]
    openers += [split_name(command.name) for command in commands.commands if not command.examples]
    named = {words[0].text for words in openers if words[0].is_content}
    return frozenset(named | {word for word, count in firsts.items() if count > 0})
