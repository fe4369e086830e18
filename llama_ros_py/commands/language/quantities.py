"""Finds numbers, in digits or in words, with their units."""

import functools
import math
import re
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from text_to_num import find_numbers

from llama_ros_py.commands.language import english, units
from llama_ros_py.commands.language.words import Words, texts


@dataclass(frozen=True)
class Quantity:
    start: int
    end: int
    number: float
    unit: str = ""
    signed: bool = False  # it was said with a minus or a plus


@dataclass(frozen=True)
class _Token:
    """A word as text2num wants it."""

    word: str
    after_pause: bool

    def text(self) -> str:
        return self.word

    def nt_separated(self, previous: Any) -> bool:
        # "thirty second" is far more often a duration than a rank.
        return self.after_pause or self.word == "second"

    def not_a_number_part(self) -> bool:
        return False


@functools.lru_cache(maxsize=64)
def numbers_in(words: Words) -> dict[int, tuple[int, float]]:
    """Each plain number's end and value, by its start."""
    tokens: list[Any] = [_Token(word.text, word.after_pause or word.hesitant) for word in words]
    found = {n.start: (n.end, float(n.value)) for n in find_numbers(tokens, "en", 0)}
    for index, word in enumerate(words):
        if not word.text.isalpha() and (value := _digits(word.text)) is not None:
            found[index] = index + 1, value
    return found


def _digits(text: str) -> float | None:
    text = re.sub(r"(?<=\d)(st|nd|rd|th)$", "", text)
    if re.fullmatch(r"-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?", text):
        text = text.replace(",", "")
    try:
        return float(Fraction(text.replace(",", ".")))
    except (ValueError, ZeroDivisionError, OverflowError):
        return None


def find_quantities(words: Words) -> tuple[Quantity, ...]:
    return _quantities(tuple(words))


@functools.lru_cache(maxsize=256)
def _quantities(words: Words) -> tuple[Quantity, ...]:
    found: list[Quantity] = []
    start, numbers = 0, numbers_in(words)
    while start < len(words):
        quantity = _QuantityParser(words, numbers, start).quantity()
        if quantity and found and (joined := _join(words, found[-1], quantity)):
            found[-1] = joined
        elif quantity:
            found.append(quantity)
        start = quantity.end if quantity else start + 1
    return tuple(found)


def _join(words: Words, first: Quantity, second: Quantity) -> Quantity | None:
    """One quantity for "an hour and ten minutes"."""
    if not (first.unit and second.unit) or words[second.start].after_pause:
        return None
    size = units.convert(1, second.unit, first.unit)
    if size is None or size >= 1 or texts(words[first.end : second.start]) not in ((), ("and",)):
        return None
    added = math.copysign(size * second.number, first.number)
    return replace(first, end=second.end, number=first.number + added)


class _QuantityParser:
    def __init__(self, words: Words, numbers: dict[int, tuple[int, float]], start: int) -> None:
        self._words, self._start, self._at = words, start, start
        self._numbers = numbers

    def quantity(self) -> Quantity | None:
        minus = self._take("minus", "negative")
        signed = minus or self._take("plus") or self._text().startswith("-")
        if (number := self._amount()) is None:
            return None
        if (self._text(), self._text(1)) == ("out", "of") and self._at + 2 in self._numbers:
            self._at = self._numbers[self._at + 2][0]  # "nine out of ten" is nine
        length, unit = units.unit_at(self._words, self._at)
        self._at += length
        if unit:
            number += math.copysign(self._added_fraction(), number)
        return Quantity(self._start, self._at, -number if minus else number, unit, signed)

    def _amount(self) -> float | None:
        if (fraction := self._fraction()) is not None:
            return fraction
        if self._text() == "a" and self._text(1) in ("hundred", "thousand", "million"):
            self._at += 1
        if self._at in self._numbers:
            number = self._number()
            return number + math.copysign(self._added_fraction(), number)
        if self._text() == "point" and self._at + 1 in self._numbers and self._opens_decimal():
            self._at += 1
            return float("0." + self._spoken_digits())
        return self._one_word_before_a_unit()

    def _number(self) -> float:
        in_words = self._text().isalpha()
        self._at, number = self._numbers[self._at]
        if self._at in self._numbers and not self._words[self._at].after_pause:
            end, following = self._numbers[self._at]
            if not in_words and self._text() in ("hundred", "thousand", "million"):
                scale = 10 ** int(math.log10(following))
                self._at, number = end, number * scale + following - scale
            elif (
                in_words
                and self._text().isalpha()
                and not self._words[self._at].hesitant
                and 1 <= number <= 9
                and 10 <= following <= 99
            ):
                self._at, number = end, 100 * number + following  # "one eighty"
            elif "/" in self._text() and following < 1:
                self._at, number = end, number + math.copysign(following, number)
        return number

    def _opens_decimal(self) -> bool:
        """Not so in "go to point five", where a unit does not follow."""
        end = self._at + 1
        while end in self._numbers:
            end = self._numbers[end][0]
        return bool(units.unit_at(self._words, end)[0])

    def _spoken_digits(self) -> str:
        digits = ""
        while self._at in self._numbers:
            end, value = self._numbers[self._at]
            zeros = sum(word.text == "zero" for word in self._words[self._at : end - 1])
            digits, self._at = digits + "0" * zeros + str(abs(int(value))), end
        return digits

    def _one_word_before_a_unit(self) -> float | None:
        one, full = self._text() in ("a", "an"), self._text(1) in ("full", "whole")
        unit = self._text(1 + (one and full))
        if not units.unit_at(self._words, self._at + 1 + (one and full))[0]:
            return None
        if one and (full or unit != "turn"):  # "make a turn" gives no angle
            self._at += 1 + full
            return 1.0
        slip = english.SOUNDS_LIKE.get(self._text(), "")
        if slip.isdigit() and len(unit) > 3 and unit.endswith("s") == (slip != "1"):
            self._at += 1
            return float(slip)
        return None

    def _fraction(self) -> float | None:
        """Such as "half a" or "three quarters of an"."""
        began, count = self._at, 1.0
        if self._text(1) in english.FRACTIONS and self._text() != "the":
            if self._at in self._numbers:
                count = self._numbers[self._at][1]
            self._at += self._at in self._numbers or self._text() == "a"
        name = self._text()
        if name not in english.FRACTIONS or (name == "third" and self._text(1) != "of"):
            self._at = began
            return None
        self._at += 1
        end = self._at
        self._take("of")
        self._take("a", "an")
        if not units.unit_at(self._words, self._at)[0]:
            if name.startswith("half") and count == 1:
                self._at = began  # "half way" and "half speed" are half of what?
                return None
            self._at = end
        return count / english.FRACTIONS[name]

    def _added_fraction(self) -> float:
        """Such as "and a half"."""
        count = self._numbers.get(self._at + 1, (0, float(self._text(1) == "a")))[1]
        if self._text() != "and" or not count or self._text(2) not in english.FRACTIONS:
            return 0.0
        self._at += 3
        return count / english.FRACTIONS[self._text(-1)]

    def _text(self, ahead: int = 0) -> str:
        at = self._at + ahead
        return self._words[at].text if at < len(self._words) else ""

    def _take(self, *options: str) -> bool:
        found = self._text() in options
        self._at += found
        return found
