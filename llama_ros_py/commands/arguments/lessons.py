"""Examples taken apart: which words give an argument, and which words carry the command."""

import functools
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from llama_ros_py.commands.arguments.mentions import Vocabulary
from llama_ros_py.commands.definition import Argument, Definition, Example, Path
from llama_ros_py.commands.language import units
from llama_ros_py.commands.language.clause import Clause
from llama_ros_py.commands.language.quantities import Quantity, find_quantities
from llama_ros_py.commands.language.words import Word, Words, plain, split, split_name, texts


@dataclass(frozen=True)
class Span:
    """The words that give an argument. `value` is a Quantity for a number, None if unknown."""

    argument: Argument
    start: int
    end: int
    value: Any
    certainty: float = 1.0


@dataclass(frozen=True)
class Layout:
    """A clause with the spans of its arguments, in order."""

    clause: Clause
    spans: tuple[Span, ...]

    def spans_of(self, argument: Argument) -> list[Span]:
        return [span for span in self.spans if span.argument is argument]

    def words_of(self, span: Span) -> tuple[Word, ...]:
        return self.clause.words[span.start : span.end]

    @functools.cached_property
    def carrier_at(self) -> list[int]:
        taken = {i for span in self.spans for i in range(span.start, span.end)}
        return [i for i in range(len(self.clause.words)) if i not in taken]

    @functools.cached_property
    def carrier(self) -> list[Word]:
        return [self.clause.words[i] for i in self.carrier_at]

    @functools.cached_property
    def skeleton(self) -> str:
        """The clause with a neutral word for each value, since nouns drown out verbs."""
        words = list(self.clause.words)
        for span in reversed(self.spans):
            start, argument = span.start, span.argument
            if argument.kind == "text":
                start -= start - 1 in self.carrier_at and words[start - 1].kind == "determiner"
                words[start : span.end] = split("something")
            elif argument.kind == "number":
                words[start : span.end] = split_name(f"5 {span.value.unit}")[:2]
            elif (
                words[start].is_content and start != self.clause.verb and len(argument.choices) > 2
            ):
                words[start : span.end] = split_name(argument.path[-1])
        return plain(words)

    @functools.cached_property
    def gist(self) -> set[tuple[Argument, Any]]:
        """Layouts that agree in this give the same arguments, but for articles and such."""
        return {
            (
                span.argument,
                _main_words(self.words_of(span)) if span.argument.kind == "text" else span.value,
            )
            for span in self.spans
        }


def _main_words(words: Words) -> tuple[str, ...]:
    return tuple(word.text for word in words if word.kind not in ("determiner", "preposition"))


@dataclass(frozen=True)
class Lesson:
    example: Example
    layout: Layout

    def implies(self, argument: Argument) -> bool:
        """Whether it has a value for the argument that none of its words spell."""
        return argument.path in self.example.values and not self.layout.spans_of(argument)


def align(
    command: Definition, example: Example, clause: Clause, vocabularies: Mapping[Path, Vocabulary]
) -> Lesson:
    wanted = [
        (argument, value)
        for argument in command.arguments
        if argument.path in example.values
        for value in (
            example.values[argument.path] if argument.is_list else [example.values[argument.path]]
        )
    ]
    options = [list(_places(clause, *pair, vocabularies)) for pair in wanted]
    spans: list[Span] = []
    # The surest first: a long text, a value that is said just once, a number as it stands.
    for places in sorted(filter(None, options), key=_doubt):
        free = (p for p in places if all(p.end <= s.start or s.end <= p.start for s in spans))
        if place := next(free, None):
            spans.append(place)
    return Lesson(example, Layout(clause, tuple(sorted(spans, key=lambda span: span.start))))


def _doubt(places: list[Span]) -> tuple[float, ...]:
    return -places[0].certainty, len(places), places[0].start - places[0].end


def _places(
    clause: Clause, argument: Argument, value: Any, vocabularies: Mapping[Path, Vocabulary]
) -> Iterator[Span]:
    if argument.kind == "text":
        said, sought = texts(clause.words), texts(split(value))
        for start in range(len(said) if sought else 0):
            if said[start : start + len(sought)] == sought:
                yield Span(argument, start, start + len(sought), value)
    elif argument.kind == "choice":
        mentions = vocabularies[argument.path].find(clause.words)
        for mention in sorted(mentions, key=lambda mention: -mention.certainty):
            if mention.value == value:
                yield Span(argument, mention.start, mention.end, value, mention.certainty)
    else:
        fits = [(_fit(q, value), q) for q in find_quantities(clause.words)]
        for fit, quantity in sorted(fits, key=lambda pair: -pair[0]):
            if fit:
                yield Span(argument, quantity.start, quantity.end, quantity, fit)


def _fit(quantity: Quantity, value: float) -> float:
    """How surely the quantity is the value, in whichever unit that is; 0 if it cannot be."""
    if math.isclose(abs(quantity.number), abs(value)):
        return 1.0
    return 0.9 if units.unit_giving(quantity.number, quantity.unit, value) else 0.0
