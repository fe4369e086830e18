"""A sentence as words. Each keeps its spelling, so that a free-text value is what was said."""

import functools
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import regex

from llama_ros_py.commands.language import english

_WORD = regex.compile(
    r"""(?xi)
      (?: (?<![\p{L}\d]) [-−] )? (?: \d+ (?:[.,:/]\d+)* (?:(?:st|nd|rd|th)\b)? | (?<!\w)\.\d+ )
    | \b (?:do|does|did|ca|wo|is|are|was|were|have|has|had|could|would|should|must|need)
      (?=n['’]?t\b)
    | \b can (?=not\b) | n['’]?t\b
    | ['’] (?:s|m|re|ve|d|ll) \b
    | \b (?:counter|anti) [- ] clockwise \b
    | [\p{L}\p{M}]+ | \p{No} | \p{Sc} | [%°]
    """
)
_PAUSES = frozenset(",;:.!?…—–\n")
_WHOLE_WORDS = {"n't": "not", "nt": "not", "ca": "can", "wo": "will"}
_KINDS = {
    word: kind
    for kind, words in {
        "adverb": english.ADVERBS | english.HESITATIONS,
        "negation": english.NEGATIONS,
        "conjunction": english.CONJUNCTIONS,
        "subordinator": english.SUBORDINATORS | english.QUESTION_WORDS,
        "auxiliary": english.AUXILIARIES,
        "subject": english.SUBJECTS,
        "pronoun": english.PRONOUNS,
        "determiner": english.DETERMINERS,
        "preposition": english.PREPOSITIONS,
    }.items()
    for word in words
}


@dataclass(frozen=True)
class Word:
    text: str  # in lower case, without accents
    spelled: str
    before: str = " "  # the spaces and punctuation before it
    hesitant: bool = False  # an "er" came before it

    @property
    def kind(self) -> str:
        """Its closed class, or `content`."""
        return _KINDS.get(self.text, "content")

    @property
    def is_content(self) -> bool:
        return self.text not in _KINDS

    @property
    def after_pause(self) -> bool:
        return not _PAUSES.isdisjoint(self.before)


Words = Sequence[Word]


def split(text: str) -> tuple[Word, ...]:
    text = unicodedata.normalize("NFC", text)
    words, end = [], 0
    for match in _WORD.finditer(text):
        words.append(Word(_fold(match[0]), match[0], text[end : match.start()]))
        end = match.end()
    return tuple(words)


def split_name(name: str) -> tuple[Word, ...]:
    """The words of an identifier in snake_case or camelCase."""
    return split(regex.sub(r"(?<=\p{Ll})(?=\p{Lu})|_", " ", name))


@functools.lru_cache(maxsize=4096)
def _fold(word: str) -> str:
    bare = regex.sub(r"[\u0300-\u036f]|(?<=\p{L})[- ]", "", unicodedata.normalize("NFKD", word))
    folded = unicodedata.normalize("NFC", bare).casefold().translate(str.maketrans("’−⁄", "'-/"))
    return _WHOLE_WORDS.get(folded, folded)


def texts(words: Words) -> tuple[str, ...]:
    return tuple(word.text for word in words)


def spell(words: Words) -> str:
    """The words as they were written."""
    return "".join(word.before * (i > 0) + word.spelled for i, word in enumerate(words))


def plain(words: Words) -> str:
    """The words as they are embedded: in lower case and without punctuation."""
    return " ".join(texts(words)).replace(" '", "'")


def phrase_at(words: Words, start: int, phrases: Collection[tuple[str, ...]]) -> int:
    """The length of the longest of the phrases that begins here; 0 if none does."""
    following = texts(words[start : start + 6])
    return next((n for n in range(len(following), 0, -1) if following[:n] in phrases), 0)


def poles(words: Words) -> set[tuple[int, int]]:
    """The axis and the side, 1 or -1, of each word that has an opposite."""
    return {_POLES[word.text] for word in words if word.text in _POLES}


_POLES = {
    word: (axis, side)
    for axis, sides in enumerate(english.OPPOSITES)
    for side, words in zip((1, -1), sides, strict=True)
    for word in words
}
