"""From a spoken quantity to the value of a number argument: its unit and its sign."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from jellyfish import metaphone

from llama_ros_py.commands.arguments.lessons import Layout, Lesson
from llama_ros_py.commands.definition import Argument, Definition
from llama_ros_py.commands.language import english, units
from llama_ros_py.commands.language.quantities import Quantity
from llama_ros_py.commands.language.words import Words, poles, split, split_name, texts
from llama_ros_py.commands.vectors import Vectors, nearest

_UNSURE = 0.5


class Measured(NamedTuple):
    value: Any  # None: there is none to give
    certainty: float
    doubt: str = ""


class Measure:
    def __init__(self, command: Definition, argument: Argument, lessons: Sequence[Lesson]) -> None:
        self._argument = argument
        spoken = [
            (span.value, value)
            for lesson in lessons
            for span, value in _spoken_values(lesson, argument)
        ]
        self._said_units = {quantity.unit for quantity, _ in spoken}
        self.unit = _find_unit(command, argument, spoken)
        self._signs = _Signs(command, argument, lessons)

    def takes(self, quantity: Quantity) -> bool:
        """Whether its unit is of the right kind, as far as that is known."""
        return not (quantity.unit and self.unit) or self._convert(quantity) is not None

    def read(self, quantity: Quantity, layout: Layout, vectors: Vectors) -> Measured:
        name, certainty, doubt = self._argument.name, 1.0, ""
        if (number := self._convert(quantity)) is None:
            return Measured(None, 0, f"{name} cannot be given in {quantity.unit}")
        if quantity.unit and not self.unit and quantity.unit not in self._said_units:
            certainty, doubt = _UNSURE, f"the unit of {name} is not known"
        elif not quantity.unit and self._said_units - {self.unit} and "" not in self._said_units:
            following = "".join(texts(layout.clause.words[quantity.end : quantity.end + 1]))
            if metaphone(following.removesuffix("s")) != metaphone(self.unit):  # "leaders"
                certainty, doubt = _UNSURE, f"no unit was said for {name}"
        if quantity.unit not in ("", self.unit) and self._argument.schema.get("type") == "integer":
            number = round(number) if abs(round(number) - number) < 0.02 * abs(number) else number
        signed = self.signed(abs(number), layout, vectors) if number else Measured(0.0, 1.0)
        if quantity.signed or number < 0:
            clash = signed.value is not None and signed.value < 0
            signed = Measured(number, _UNSURE, f"the sign of {name} is unclear")
            signed = signed if clash else Measured(number, 1.0)
        return Measured(signed.value, certainty * signed.certainty, doubt or signed.doubt)

    def signed(self, size: float, layout: Layout, vectors: Vectors) -> Measured:
        sign, certainty = self._signs.read(layout.carrier, vectors)
        doubt = f"the direction of {self._argument.name} is unclear" if certainty < 0.9 else ""
        return Measured(sign * size, certainty, doubt)

    def axes_in(self, words: Words) -> set[int]:
        return {axis for axis, _ in poles(words) if axis in self._signs.of_axis}

    @property
    def has_sign(self) -> bool:
        return self._signs.matter

    def _convert(self, quantity: Quantity) -> float | None:
        if not (quantity.unit and self.unit):
            return quantity.number
        return units.convert(quantity.number, quantity.unit, self.unit)


def _spoken_values(lesson: Lesson, argument: Argument) -> list[tuple[Any, float]]:
    value: Any = lesson.example.values.get(argument.path)
    values = value if isinstance(value, list) else [value]
    return list(zip(lesson.layout.spans_of(argument), values, strict=False))


def _find_unit(
    command: Definition, argument: Argument, spoken: list[tuple[Quantity, float]]
) -> str:
    shown = Counter(units.unit_giving(q.number, q.unit, value) for q, value in spoken if value)
    places = [split(argument.description), split_name(argument.path[-1])]
    if sum(other.kind == "number" for other in command.arguments) == 1:
        places.append(split(command.description))
    named = [units.unit_named_in(words) for words in places]
    # "22 degrees" shows less than a description that says Celsius.
    for unit in filter(None, named):
        if all(not seen or units.convert(1, seen, unit) == 1 for seen in shown):
            scales = [u for u in named if u.startswith(unit + "_")]
            return scales[0] if scales else unit
    return next((unit for unit, _ in shown.most_common() if unit), "")


class _Signs:
    """Which words make a number negative."""

    def __init__(self, command: Definition, argument: Argument, lessons: Sequence[Lesson]) -> None:
        signed = [
            (lesson.layout.carrier, 1 if value > 0 else -1)
            for lesson in lessons
            if isinstance(value := lesson.example.values.get(argument.path), int | float)
            and value
            and not any(span.value.signed for span in lesson.layout.spans_of(argument))
        ]
        described = _described_axes(f"{argument.description}. {command.description}")
        self.of_axis = described | _shown_axes(signed)  # the sign of each axis's first side
        lowest = argument.schema.get("minimum", argument.schema.get("exclusiveMinimum", -1))
        negatives = any(sign < 0 for _, sign in signed)
        self.matter = lowest < 0 and (negatives or bool(described))
        self._guessed = lowest < 0 and not lessons and not described
        self._guessed &= not any(other.kind == "choice" for other in command.arguments)
        if self._guessed:
            self.of_axis, self.matter = dict.fromkeys(range(english.SIGNED_AXES), 1), True
        signs_of: defaultdict[str, set[int]] = defaultdict(set)
        for words, sign in signed:
            for word in words:
                signs_of[word.text].add(sign)
        self._neutral = {word for word, signs in signs_of.items() if len(signs) > 1}
        # Where no known direction explains an example's sign, its other words do.
        self._of_word = {
            word.text: sign
            for words, sign in signed
            if not any(axis in self.of_axis for axis, _ in poles(words))
            for word in words
            if word.is_content and word.text not in self._neutral
        }
        self._neutral |= signs_of.keys() - self._of_word.keys()

    def read(self, words: Words, vectors: Vectors) -> tuple[int, float]:
        if not self.matter:
            return 1, 1.0
        said = [(axis, side) for axis, side in poles(words) if axis < english.SIGNED_AXES]
        signs = {side * self.of_axis[axis] for axis, side in poles(words) if axis in self.of_axis}
        if signs:
            return min(signs), _UNSURE if len(signs) > 1 else 0.85 if self._guessed else 1.0
        if said:  # a direction that this argument does not have
            return 1, 0.3
        if signs := {self._of_word[word.text] for word in words if word.text in self._of_word}:
            return min(signs), 0.95 if len(signs) == 1 else _UNSURE
        return self._by_meaning(words, vectors)

    def _by_meaning(self, words: Words, vectors: Vectors) -> tuple[int, float]:
        """An unknown word may be a direction, as "retreat" is."""
        unknown = [w.text for w in words if w.is_content and w.text not in self._neutral]
        sides: dict[int, list[str]] = {1: [], -1: []}
        for axis, sign in self.of_axis.items():
            sides[sign] += english.OPPOSITES[axis][0]
            sides[-sign] += english.OPPOSITES[axis][1]
        for word, sign in self._of_word.items():
            sides[sign].append(word)
        sounds = set(map(metaphone, unknown))
        heard = [s for s, side in sides.items() if sounds & {metaphone(w) for w in side}]
        if len(heard) == 1:  # "write"
            return heard[0], 0.9
        rows = {sign: vectors.rows(side) for sign, side in sides.items()}
        lean = sum(
            nearest(rows[1], vectors[word]) - nearest(rows[-1], vectors[word]) for word in unknown
        )
        return (1 if lean > -0.02 else -1), min(0.85, 0.6 + 2 * abs(lean))


def _described_axes(description: str) -> dict[int, int]:
    """From such words as "left is positive"."""
    axes: dict[int, int] = {}
    for part in re.split(r"[.;,]| and ", description.lower()):
        signs = {sign for word, sign in (("positive", 1), ("negative", -1)) if word in part}
        if len(signs) == 1:
            axes |= {axis: side * min(signs) for axis, side in poles(split(part))}
    return axes


def _shown_axes(signed: Sequence[tuple[Words, int]]) -> dict[int, int]:
    """The axes that the examples agree on. In "back up", the better attested one is meant."""
    axes: dict[int, int] = {}
    while True:
        votes: defaultdict[int, list[int]] = defaultdict(list)
        for words, sign in signed:
            if not any(axis in axes for axis, _ in poles(words)):
                for axis, side in poles(words):
                    votes[axis].append(side * sign)
        agreed = [axis for axis in sorted(votes) if len(set(votes[axis])) == 1]
        if not (agreed := [axis for axis in agreed if axis < english.SIGNED_AXES]):
            return axes
        best = max(agreed, key=lambda axis: len(votes[axis]))
        axes[best] = votes[best][0]
