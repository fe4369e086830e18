"""Units as people say them, on pint. A unit here is a text that pint reads, such as `meter`."""

import functools
import math
import threading
from typing import Any

import pint

from llama_ros_py.commands.language import english
from llama_ros_py.commands.language.words import Words, texts

_lock = threading.RLock()  # pint's registry is not safe across threads
_TEMPERATURES = {"c": "degree_Celsius", "f": "degree_Fahrenheit"}
# To pint all of these are pure numbers, so it would turn degrees into percent.
_ANGLES = frozenset({"degree", "radian", "turn"})
_NO_UNITS = frozenset({"point", "link", "rod", "hand", "line", "pica", "bag", "stone", "shot"})


@functools.cache
def _registry() -> Any:
    return pint.UnitRegistry()


def unit_at(words: Words, start: int) -> tuple[int, str]:
    """How many words here are a unit, and which; 0 and "" if none are."""
    following = (*texts(words[start : start + 4]), "", "", "", "")
    if following[:2] == ("per", "cent"):
        return 2, "percent"
    if not (unit := _named(following[0])):
        return 0, ""
    if unit == "degree":
        scale = _TEMPERATURES.get(following[1]) or _named(following[1])
        if scale.startswith("degree_"):
            return 2, scale
    if following[1] in ("per", "a", "an") and _measures(_named(following[2])) == "[time]":
        return 3, f"{unit} / {_named(following[2])}"
    if following[1] and "/" in words[start + 1].before and _named(following[1]):
        return 2, f"{unit} / {_named(following[1])}"
    return 1, unit


@functools.lru_cache(maxsize=4096)
def _named(word: str) -> str:
    """Only a whole name counts: to pint, "pins" are picoinches and "at" is a pressure."""
    if word in english.UNIT_SPELLINGS:
        return english.UNIT_SPELLINGS[word]
    word = word.replace("metre", "meter").replace("litre", "liter")
    if len(word) < 3 or not (word.isascii() and word.isalpha()):
        return ""
    for name in {word, word.removesuffix("s"), word.removesuffix("es")} - _NO_UNITS:
        with _lock:
            if any(prefix + unit == name for prefix, unit, _ in _registry().parse_unit_name(name)):
                pure = not _registry().get_dimensionality(name)
                return name if not pure or name in _ANGLES or name == "percent" else ""
    return ""


def _measures(unit: str) -> str:
    with _lock:
        return str(_registry().get_dimensionality(unit)) if unit else ""


def base_of(unit: str) -> str:
    """The SI unit of the same kind."""
    with _lock:
        return str(_registry().Quantity(1, unit).to_base_units().units)


def convert(number: float, unit: str, to: str) -> float | None:
    """None if the two measure different things."""
    if unit == to or (unit == "degree" and to.startswith("degree_")):
        return number
    if (unit.partition(" ")[0] in _ANGLES) != (to.partition(" ")[0] in _ANGLES):
        return None
    try:
        with _lock:
            return float(_registry().Quantity(number, unit).to(to).magnitude)
    except (pint.PintError, OverflowError):
        return None


def unit_giving(number: float, unit: str, value: float) -> str:
    """The unit in which this quantity has that value, but for its sign; "" if there is none."""
    if not unit:
        return ""
    others = [*dict.fromkeys(english.UNIT_SPELLINGS.values()), "inch", "day", "gallon"]
    for other in (unit, base_of(unit), *others):
        converted = convert(number, unit, other)
        if converted is not None and math.isclose(abs(converted), abs(value), rel_tol=0.01):
            return other
    return ""


def unit_named_in(words: Words) -> str:
    """The unit in a name such as `speed_rpm`, or in a description such as "In meters"."""
    for at, word in enumerate(words):
        length, unit = unit_at(words, at)
        introduced = at and (words[at - 1].text == "in" or word.before.endswith(("(", "[")))
        alone = at + length == len(words) and len(words) <= 3 and word.text != "turn"
        if unit and (introduced or alone):
            return unit
    return ""
