"""All that was learned of one command, and how it reads a clause."""

import itertools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from llama_ros_py.commands.arguments.implied import Implied
from llama_ros_py.commands.arguments.lessons import Layout, Lesson, Span
from llama_ros_py.commands.arguments.measures import Measure, Measured
from llama_ros_py.commands.arguments.mentions import Vocabulary
from llama_ros_py.commands.arguments.spans import SpanFinder
from llama_ros_py.commands.definition import Argument, Definition, Path
from llama_ros_py.commands.fitting import Weights, probabilities
from llama_ros_py.commands.language import english
from llama_ros_py.commands.language.clause import Clause
from llama_ros_py.commands.language.quantities import find_quantities
from llama_ros_py.commands.language.words import spell
from llama_ros_py.commands.vectors import Vectors
from llama_ros_py.grammar.validation import fault_in

_POLITE = ("please", "thanks", "thank", "for", "if", "will", "would", "can", "could", "ok", "okay")
_LEAST_GUESS = 0.1
_LONG_EXAMPLE = 5  # words


@dataclass
class Filling:
    """A command's arguments, as far as a clause gives them."""

    values: dict[Path, Any] = field(default_factory=dict)
    certainty: float = 1.0
    faults: list[str] = field(default_factory=list)  # with any, the command cannot be carried out
    doubts: list[str] = field(default_factory=list)


class Skill:
    def __init__(
        self,
        command: Definition,
        lessons: Sequence[Lesson],
        vocabularies: Mapping[Path, Vocabulary],
        vectors: Vectors,
    ) -> None:
        self.command, self.lessons, self.vocabularies = command, lessons, vocabularies
        self.passes_over_numbers = any(find_quantities(one.layout.carrier) for one in lessons)
        # As in "what is a good wine for fish": the sentence is of a topic, whatever its details.
        self.is_topic = not command.arguments and sum(
            len(lesson.layout.carrier) for lesson in lessons
        ) > _LONG_EXAMPLE * len(lessons)
        self._measures = {
            argument.path: Measure(command, argument, lessons)
            for argument in command.arguments
            if argument.kind == "number"
        }
        self.spans = SpanFinder(command, lessons, vocabularies, self._measures, vectors)
        self.implied = {
            a: Implied(a, lessons, vocabularies.get(a.path), self._measures.get(a.path), vectors)
            for a in command.arguments
        }

    def fill(self, layout: Layout, weights: Weights, vectors: Vectors) -> Filling:
        filling = Filling()
        for argument in self.command.arguments:
            spans = layout.spans_of(argument)
            readings = [self._spoken(span, layout, vectors) for span in spans]
            readings = readings or [self._unspoken(argument, layout, weights, vectors)]
            for reading in readings:
                if reading.value is None and reading.doubt:
                    filling.faults.append(reading.doubt)
                elif reading.doubt:
                    filling.doubts.append(reading.doubt)
                filling.certainty *= reading.certainty
            if values := [reading.value for reading in readings if reading.value is not None]:
                listed = argument.is_list and spans
                filling.values[argument.path] = list(dict.fromkeys(values)) if listed else values[0]
        if not filling.faults:
            self._check_whole(filling)
        return filling

    def _check_whole(self, filling: Filling) -> None:
        command = self.command
        if command.ros_type and command.arguments and not filling.values:
            if all(lesson.example.values for lesson in self.lessons):
                filling.faults.append(f"no value was said for a field of {command.ros_type}")
        elif fault := fault_in(command.schema, command.complete(filling.values)):
            filling.faults.append(f"the arguments do not fit {command.name}: {fault.message:.200}")

    def _spoken(self, span: Span, layout: Layout, vectors: Vectors) -> Measured:
        argument, said = span.argument, spell(layout.clause.words[span.start : span.end])
        if span.value is None:
            return Measured(None, 1.0, f"{said!r} is not a known {argument.name}")
        if argument.kind == "number":
            reading = self._measures[argument.path].read(span.value, layout, vectors)
        elif argument.kind == "text":
            reading = Measured(self._whole_text(span, layout.clause), 1.0)
        else:
            doubt = f"{said!r} may not mean {span.value}" if span.certainty < 0.9 else ""
            reading = Measured(span.value, span.certainty, doubt)
        return _checked(argument, reading)

    def _whole_text(self, span: Span, clause: Clause) -> str:
        """A value that is a sentence itself, such as a message, keeps its article and its close."""
        words = clause.words[span.start : span.end]
        if not self.spans.habits[span.argument].is_long:
            return spell(words)
        if (
            span.start
            and clause.words[span.start - 1].text in english.ARTICLES | english.POSSESSIVES
        ):
            words = (clause.words[span.start - 1], *words)
        if span.end == len(clause.words):
            words += tuple(itertools.takewhile(lambda w: w.text not in _POLITE, clause.closing))
        return spell(words)

    def _unspoken(
        self, argument: Argument, layout: Layout, weights: Weights, vectors: Vectors
    ) -> Measured:
        options = self.implied[argument].options(layout, vectors)
        chances = probabilities([features for _, features in options], weights)
        ranked = sorted(zip(chances, (v for v, _ in options), strict=True), key=lambda p: -p[0])
        chance, value = ranked[0]
        if value is None and argument.required and len(argument.choices) == 2:
            # The better of two is worth asking about by name.
            chance, value = (
                ranked[1] if ranked[1][0] > max(_LEAST_GUESS, 2 * ranked[2][0]) else ranked[0]
            )
        if value is None:
            if argument.required:
                return Measured(None, 1.0, f"{argument.name} is missing")
            return Measured(None, chance)
        doubt = f"{argument.name} was not said" if chance < 0.9 else ""
        if (measure := self._measures.get(argument.path)) and measure.has_sign and value:
            signed = measure.signed(value, layout, vectors)
            if not measure.axes_in(layout.carrier):  # then the example's own sign holds
                like = (lesson.example.values.get(argument.path) for lesson in self.lessons)
                signed = Measured(next(v for v in like if v and abs(v) == value), 1.0)
            value, chance, doubt = signed.value, chance * signed.certainty, signed.doubt or doubt
        return (
            Measured(value, chance, doubt)
            if argument.is_list
            else _checked(argument, Measured(value, chance, doubt))
        )


def _checked(argument: Argument, reading: Measured) -> Measured:
    """A value that does not fit is left out, and never clamped."""
    if (value := reading.value) is None:
        return reading
    if argument.kind == "number":
        if not math.isfinite(value):
            return Measured(None, 1.0, f"{argument.name} is too large")
        value = float(round(value, 6))
        value = int(value) if value.is_integer() and abs(value) < 2**53 else value
    if fault := fault_in(argument.schema, value):
        return Measured(None, 1.0, f"{argument.name} is out of range: {fault.message:.200}")
    return reading._replace(value=value)
