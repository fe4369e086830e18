"""Finds where a sentence names an enumerated value: as written, or as it may have been misheard."""

import functools
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from jellyfish import metaphone
from rapidfuzz.distance import Indel

from llama_ros_py.commands.definition import Argument, spelling
from llama_ros_py.commands.language import english
from llama_ros_py.commands.language.quantities import numbers_in
from llama_ros_py.commands.language.words import Words, split_name

# How likely each kind of near match is to mean the value.
_SOUNDS_ALIKE, _SPELLED_NEARLY, _SPELLED_ALIKE, _PART = 0.95, 0.9, 0.6, 0.75


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    value: Any
    certainty: float


@dataclass(frozen=True)
class _Name:
    parts: tuple[str, ...]
    value: Any

    @property
    def joined(self) -> str:
        return "".join(self.parts)


class Vocabulary:
    """The names of one argument's values."""

    def __init__(self, argument: Argument, synonyms: Mapping[str, tuple[str, ...]]) -> None:
        self.sort = frozenset(argument.choices)  # the same for arguments that take the same values
        self.phrases = [
            (value, words)
            for value in argument.choices
            for name in (*_own_names(value), *synonyms.get(spelling(value), ()))
            if (words := split_name(name))
        ]
        self.words = {word.text for _, words in self.phrases for word in words}
        names = [_Name(_parts(words), value) for value, words in self.phrases]
        self._latest: tuple[Words, list[Mention]] = (), []
        self._exact = {name.joined: name.value for name in reversed(names)}
        self._names = [(name, metaphone(name.joined)) for name in names]
        self._longest = max((len(words) for _, words in self.phrases), default=0) + 2
        owners = Counter(p for p, _ in {(p, spelling(n.value)) for n in names for p in n.parts})
        self._telling = {
            word.text: value
            for value, words in self.phrases
            for word in words
            if len(words) > 1 and owners[word.text] == 1 and word.is_content and len(word.text) > 3
        }

    def find(self, words: Words) -> list[Mention]:
        """The latest answer is kept, since each clause is asked about several times."""
        asked, found = self._latest
        if asked is not words:
            self._latest = words, (found := self._find(words))
        return found

    def _find(self, words: Words) -> list[Mention]:
        found = [
            mention
            for start in range(len(words))
            for end in range(start + 1, min(len(words), start + self._longest) + 1)
            for mention in self._matches(words, start, end)
        ]
        return [m for m in found if not any(_outdoes(other, m) for other in found)]

    def _matches(self, words: Words, start: int, end: int) -> Iterator[Mention]:
        parts = _parts(tuple(words[start:end]))
        heard = tuple(english.SOUNDS_LIKE.get(part, part) for part in parts)
        joined = "".join(parts)
        for form in (joined, joined.removesuffix("s"), joined.removesuffix("es"), joined + "s"):
            if form in self._exact and (form == joined or min(len(form), len(joined)) > 2):
                yield Mention(start, end, self._exact[form], 1.0)
                return
        if len(parts) > 1 and (slip := "".join(parts[:-1] + heard[-1:])) in self._exact:
            yield Mention(start, end, self._exact[slip], _SPELLED_NEARLY)
            return
        if len(joined) < 4 or not any(word.is_content for word in words[start:end]):
            return
        sound = metaphone(joined)
        for name, its_sound in self._names:
            likeness = Indel.normalized_similarity(joined, name.joined, score_cutoff=0.6)
            # "room c" is no slip for "room a", however alike they are spelled.
            if not likeness or any(_is_label(p) and p not in heard for p in name.parts):
                continue
            if sound == its_sound and len(sound) > 1:
                certainty = _SOUNDS_ALIKE if likeness > 0.7 and len(sound) > 2 else _SPELLED_ALIKE
                yield Mention(start, end, name.value, certainty)
            elif likeness >= 0.8:
                certainty = _SPELLED_NEARLY if likeness > 0.9 else _SPELLED_ALIKE
                yield Mention(start, end, name.value, certainty)
        if len(parts) == 1 and joined in self._telling:
            yield Mention(start, end, self._telling[joined], _PART)


def _own_names(value: Any) -> tuple[str, ...]:
    return english.BOOLEANS[value] if isinstance(value, bool) else (str(value),)


def _is_label(part: str) -> bool:
    return len(part) == 1 or part[0].isdigit()


@functools.lru_cache(maxsize=1024)
def _parts(words: Words) -> tuple[str, ...]:
    """With numbers in digits, and those after their noun: "the third bed" is "bed 3"."""
    numbers, parts, at = numbers_in(tuple(words)), [], 0
    while at < len(words):
        end, number = numbers.get(at, (at + 1, None))
        if number is not None:
            parts.append(f"{number:g}")
        elif words[at].text != "number" or end not in numbers:
            parts.append(words[at].text)
        at = end
    if len(parts) == 2 and 0 in numbers and words[0].text.endswith(("st", "nd", "rd", "th")):
        parts.reverse()
    return tuple(parts)


def _outdoes(better: Mention, mention: Mention) -> bool:
    """Of mentions that overlap, a surer one counts, and then a longer one."""
    if better.end <= mention.start or mention.end <= better.start:
        return False
    around = better.start <= mention.start and mention.end <= better.end
    longer = around and better.end - better.start > mention.end - mention.start
    if mention.certainty == 1 and not (longer and better.certainty == 1):
        return False
    return better.certainty > mention.certainty or (
        better.certainty == mention.certainty and longer
    )
