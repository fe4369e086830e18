"""Corrects a model's numbers by the quantities that the request names."""

import math

from llama_ros_py.commands.language import quantities, units, words

_MOST_CHARACTERS = 2000  # at the end of a request


def _named(request: str) -> list[quantities.Quantity]:
    return list(quantities.find_quantities(words.split(request[-_MOST_CHARACTERS:])))


def said_time(seconds: float, request: str) -> float:
    """A small model makes up a time for any field that takes one, or miscounts the minutes."""
    found = _named(request)
    times = {q.number: units.convert(q.number, q.unit, "second") for q in found if q.unit}
    times = {number: time for number, time in times.items() if time}
    # A number without a unit that we know may be of minutes or hours in another language.
    others = [q.number * factor for q in found if not q.unit for factor in (1, 60, 3600)]
    if any(n and math.isclose(seconds, n) for n in (*times, *times.values(), *others)):
        return seconds
    return next(iter(times)) if len(times) == 1 and seconds else seconds * bool(times)


def in_unit(value: float, unit: str, request: str) -> float:
    """A small model copies the 30 of "30 cm". A number that the model has converted stays."""
    copied = [q for q in _named(request) if math.isclose(abs(q.number), abs(value))]
    meant = {units.convert(value, q.unit, unit) if q.unit else value for q in copied} - {None}
    converted = meant.pop() if len(meant) == 1 else None
    return round(converted, 9) if converted else value
