"""What a reply must look like, before it is compiled for a vocabulary."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Literal, NamedTuple


class TriggerType(IntEnum):
    TOKEN = 0
    WORD = 1
    PATTERN = 2
    PATTERN_START = 3


@dataclass(frozen=True)
class Trigger:
    """What switches a lazy grammar on."""

    type: int
    value: str = ""
    token: int = 0


class Delimited(NamedTuple):
    """A listed value outside JSON, with the markup that stands around it."""

    before: str
    value: str
    after: str


@dataclass(frozen=True)
class Grammar:
    """GBNF, a JSON Schema or llguidance's Lark dialect. With triggers it is lazy."""

    kind: Literal["gbnf", "schema", "lark"]
    source: str
    triggers: tuple[Trigger, ...] = ()
    listed: frozenset[str] = frozenset()  # for Lark: the JSON values to choose among as wholes
    delimited: frozenset[Delimited] = frozenset()  # in their place, for other notations
