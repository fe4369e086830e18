"""Turns the bytes of tokens into text that is safe to send, and finds stop words in it."""

import codecs
from collections.abc import Iterable, Sequence
from enum import Enum


class StopType(Enum):
    NO_STOP = 0
    FULL_STOP = 1
    PARTIAL_STOP = 2
    CANCEL = 3
    ABORT = 4


def printable(data: bytes) -> str:
    """Bytes as text that a ROS string can carry, which NUL would cut short."""
    return data.decode(errors="replace").replace("\0", "\ufffd")


def partial_length(text: str, words: Sequence[str]) -> int:
    """The length of the longest tail of the text that is a proper prefix of a word."""
    longest = 0
    for word in words:
        start = text.find(word[:1], max(0, len(text) - len(word) + 1))
        while 0 <= start < len(text) - longest:
            if word.startswith(text[start:]):
                longest = len(text) - start
                break
            start = text.find(word[:1], start + 1)
    return longest


class StopMatcher:
    """Releases text up to the first stop word, holding back what might still become one.

    The first word is the one that the text completes first, and of those the longest. So the
    result does not depend on how the text is split into tokens.
    """

    def __init__(self, words: Iterable[str]) -> None:
        self._words = [word for word in dict.fromkeys(words) if word]
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        self._held = ""
        self.word = ""

    def feed(self, piece: bytes, *, final: bool = False) -> tuple[str, StopType]:
        """The text that this piece releases. With `final`, nothing is held back."""
        text = self._held + self._decoder.decode(piece, final).replace("\0", "\ufffd")
        matches = [(at + len(word), at) for word in self._words if (at := text.find(word)) >= 0]
        if matches:
            end, start = min(matches)
            self.word, self._held = text[start:end], ""
            return text[:start], StopType.FULL_STOP
        cut = len(text) if final else len(text) - partial_length(text, self._words)
        self._held = text[cut:]
        holding = self._held or self._decoder.getstate()[0]
        return text[:cut], StopType.PARTIAL_STOP if holding else StopType.NO_STOP
