"""Prints what `llama-ros evaluate` found. The figures come last, where a terminal leaves them."""

import json
import shutil
import textwrap
from collections.abc import Sequence
from typing import Any

from llama_ros_py.commands.evaluation import Attempt, calibration, confusions, figures

_MOST_CONFUSIONS = 15
_MEANINGS = {
    "right": "orders got the right steps",
    "acted": "orders got the verdict command",
    "precision": "with that verdict were right",
    "false": "non-commands got that verdict",
}


def show(attempts: Sequence[Attempt], method: str, least: float) -> None:
    width = shutil.get_terminal_size((100, 24)).columns
    _wrong(attempts, width)
    if confused := confusions(attempts):
        print("Confused commands")
        for (meant, taken), count in confused[:_MOST_CONFUSIONS]:
            print(f"  {count:3}  {meant} taken for {taken}")
        if rest := len(confused[_MOST_CONFUSIONS:]):
            print(f"       and {rest} more")
        print()
    _chart(attempts, max(10, min(40, width - 40)))
    print(textwrap.fill(f"On {method}, at a min_confidence of {least:g}", width))
    for name, share in figures(attempts).items():
        print(f"  {name:<10}{share!s:>7}  {share.part} of {share.whole} {_MEANINGS[name]}")
    if not figures(attempts)["false"].whole:
        print("  To measure false, add sentences that are no command.")


def _wrong(attempts: Sequence[Attempt], width: int) -> None:
    wrong = [attempt for attempt in attempts if attempt.is_wrong]
    if wrong:
        print(f"Wrong: {len(wrong)}. Those marked ! would have been acted on.")
    for attempt in sorted(wrong, key=lambda attempt: attempt.acted):
        found = attempt.found
        lines = {
            "! " if attempt.acted else "  ": json.dumps(found.text, ensure_ascii=False),
            "    meant  ": _steps(attempt.sentence.steps),
            "    got    ": f"{_steps(found.steps)} ({found.verdict}, {found.confidence:.2f})",
            "    why    ": found.reason,
        }
        for label, text in lines.items():
            if text:
                indent = " " * len(label)
                print(textwrap.fill(text, width, initial_indent=label, subsequent_indent=indent))
    if wrong:
        print()


def _steps(steps: Sequence[Any]) -> str:
    texts = [
        f"{step.name} {json.dumps(step.arguments, ensure_ascii=False)}".removesuffix(" {}")
        for step in steps
    ]
    return ", then ".join(texts) or "no command"


def _chart(attempts: Sequence[Attempt], width: int) -> None:
    if not (bands := list(calibration(attempts))):
        return
    print("Confidence against accuracy: # is right, | is what was claimed")
    for band in bands:
        filled = round(width * band.right.part / band.right.whole)
        bar = list("#" * filled + "." * (width - filled))
        bar[min(width - 1, round(width * band.confidence))] = "|"
        label = f"{band.low:.2f} to {band.high:.2f}"
        print(f"  {label}  {''.join(bar)} {band.right!s:>7} of {band.right.whole}")
    print()
