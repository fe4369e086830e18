"""How well a command file is understood: on its own examples, or on labelled sentences."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from llama_ros_py.commands.definition import CommandSet, Definition, flatten
from llama_ros_py.commands.file.nodes import suggest
from llama_ros_py.commands.result import Interpretation
from llama_ros_py.commands.scoring import same_arguments
from llama_ros_py.errors import LlamaError
from llama_ros_py.grammar.validation import fault_in
from llama_ros_py.settings.groups import Limits

_BANDS = (0.0, 0.2, 0.4, 0.6, 0.8, 0.9, 0.97)


@dataclass(frozen=True)
class Expected:
    name: str
    arguments: Mapping[str, Any]
    heads: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Labelled:
    text: str
    steps: tuple[Expected, ...] = ()  # none: it is no command


@dataclass(frozen=True)
class Attempt:
    sentence: Labelled
    found: Interpretation

    @property
    def acted(self) -> bool:
        return self.found.verdict == "command"

    @property
    def has_right_steps(self) -> bool:
        return len(self.found.steps) == len(self.sentence.steps) and all(
            step.name == wanted.name
            and same_arguments(step.arguments, wanted.arguments, wanted.heads)
            for step, wanted in zip(self.found.steps, self.sentence.steps, strict=True)
        )

    @property
    def is_wrong(self) -> bool:
        return not self.has_right_steps if self.sentence.steps else self.acted


class Share(NamedTuple):
    part: int
    whole: int

    def __str__(self) -> str:
        return f"{self.part / self.whole:.1%}" if self.whole else "-"


class Band(NamedTuple):
    low: float
    high: float
    confidence: float  # the mean of what was claimed
    right: Share


def figures(attempts: Sequence[Attempt]) -> dict[str, Share]:
    orders = [attempt for attempt in attempts if attempt.sentence.steps]
    others = [attempt for attempt in attempts if not attempt.sentence.steps]
    acted = [attempt for attempt in attempts if attempt.acted]
    return {
        "right": Share(sum(order.has_right_steps for order in orders), len(orders)),
        "acted": Share(sum(order.acted for order in orders), len(orders)),
        "precision": Share(sum(attempt.has_right_steps for attempt in acted), len(acted)),
        "false": Share(sum(other.acted for other in others), len(others)),
    }


def confusions(attempts: Sequence[Attempt]) -> list[tuple[tuple[str, str], int]]:
    """What was meant and what it was taken for, the most frequent first."""
    pairs = (
        tuple(" + ".join(step.name for step in steps) or "no command" for steps in both)
        for attempt in attempts
        if attempt.is_wrong
        for both in [(attempt.sentence.steps, attempt.found.steps)]
    )
    return Counter((meant, taken) for meant, taken in pairs if meant != taken).most_common()


def calibration(attempts: Sequence[Attempt]) -> Iterator[Band]:
    """Of the interpretations that have steps."""
    for low, high in zip(_BANDS, (*_BANDS[1:], 1.0), strict=True):
        band = [
            attempt
            for attempt in attempts
            if attempt.found.steps and low <= min(attempt.found.confidence, 0.999) < high
        ]
        if band:
            claimed = sum(attempt.found.confidence for attempt in band) / len(band)
            yield Band(low, high, claimed, Share(sum(a.has_right_steps for a in band), len(band)))


def cross_validation(
    commands: CommandSet, count: int
) -> Iterator[tuple[CommandSet, list[Labelled]]]:
    """For each fold, the file without some of its sentences, and those sentences."""
    for fold in range(count):
        kept, held_out = [], [Labelled(text) for text in commands.other[fold::count]]
        for index, command in enumerate(commands.commands):
            out = command.examples[(fold + index) % count :: count]
            kept.append(
                replace(command, examples=tuple(e for e in command.examples if e not in out))
            )
            for example in out:
                step = Expected(command.name, command.complete(example.values))
                held_out.append(Labelled(example.text, (step,)))
        other = tuple(text for i, text in enumerate(commands.other) if i % count != fold)
        if held_out:
            yield replace(commands, commands=tuple(kept), other=other), held_out


def parse_labelled(
    text: str, commands: CommandSet, most_bytes: int = Limits.sentence_bytes
) -> list[Labelled]:
    """From JSON Lines."""
    known, sentences = {command.name: command for command in commands.commands}, []
    for number, line in enumerate(text.split("\n"), 1):
        try:
            if line.strip():
                sentences.append(_labelled(json.loads(line), known, most_bytes))
        except (LlamaError, ValueError, RecursionError) as error:
            raise LlamaError(f"line {number}: {getattr(error, 'msg', error)}") from None
    if not sentences:
        raise LlamaError("it has no sentences")
    return sentences


def _labelled(value: Any, known: Mapping[str, Definition], most_bytes: int) -> Labelled:
    _check(value, {"text": str, "steps": list}, "text")
    if not value["text"].strip() or len(value["text"].encode(errors="replace")) > most_bytes:
        raise LlamaError(f"the text is empty, or longer than limits.sentence_bytes, {most_bytes}")
    return Labelled(value["text"], tuple(_expected(step, known) for step in value.get("steps", ())))


def _expected(step: Any, known: Mapping[str, Definition]) -> Expected:
    _check(step, {"name": str, "arguments": dict, "heads": dict}, "name")
    if not (command := known.get(step["name"])):
        raise LlamaError(
            f"there is no command {step['name']!r:.60}; {suggest(step['name'], known)}"
        )
    arguments = command.complete(dict(flatten(step.get("arguments", {}))))
    for name in arguments.keys() - (names := command.schema.get("properties", {})).keys():
        raise LlamaError(f"{command.name} has no argument {name!r:.60}; {suggest(name, names)}")
    if fault := fault_in(command.schema, arguments):
        raise LlamaError(f"the arguments do not fit {command.name}: {fault.message:.200}")
    heads = {name: str(head) for name, head in step.get("heads", {}).items()}
    return Expected(command.name, arguments, heads)


def _check(value: Any, kinds: Mapping[str, type], required: str) -> None:
    if not isinstance(value, dict) or required not in value:
        raise LlamaError(f"{json.dumps(value):.60} must be an object with {required!r}")
    for key, inner in value.items():
        if key not in kinds:
            raise LlamaError(f"{key!r:.60} is not a key here; {suggest(key, kinds)}")
        if not isinstance(inner, kinds[key]):
            raise LlamaError(f"{key} must be a {kinds[key].__name__}")
