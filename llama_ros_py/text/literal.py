"""Keeps what a user typed from being read as control tokens.

A mark is slipped into such text. It survives any chat template, stops the text from matching a
control token, and is taken out again just before tokenizing.
"""

import re
from collections.abc import Iterable, Iterator

MARK = "\ufdd0"  # a noncharacter, which Unicode sets aside for a program's internal use


class Literals:
    def __init__(self, control: Iterable[str]) -> None:
        words = sorted((word for word in control if len(word) > 1), key=len, reverse=True)
        self._pattern = re.compile("|".join(map(re.escape, words)) or "(?!)")
        self._beginnings = {word[:end] for word in words for end in range(1, len(word))}
        self._longest = len(words[0]) if words else 0

    def protect(self, text: str) -> str:
        while self._pattern.search(text):  # again, since control tokens may overlap
            text = self._pattern.sub(lambda match: match[0][0] + MARK + match[0][1:], text)
        # Two texts that a template joins could spell a control token between them.
        tails = (text[-size:] for size in range(1, self._longest))
        return (
            text + MARK
            if any(tail.strip() and tail in self._beginnings for tail in tails)
            else text
        )

    def split(self, prompt: str) -> Iterator[tuple[str, bool]]:
        """The prompt as plain texts and control tokens, each with whether it is the latter."""
        position = 0
        for match in self._pattern.finditer(prompt):
            yield prompt[position : match.start()].replace(MARK, ""), False
            yield match[0], True
            position = match.end()
        yield prompt[position:].replace(MARK, ""), False
