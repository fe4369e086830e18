"""One clause without its politeness, and what kind of utterance it is."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from llama_ros_py.commands.language import english
from llama_ros_py.commands.language.words import Word, Words, phrase_at, poles, spell, texts

# A remark is about I or you, a description says what something is, and a report is of the past.
Mood = Literal[
    "order",
    "wish",
    "question",
    "forbidding",
    "remark",
    "description",
    "statement",
    "report",
    "fragment",
]
STATEMENTS = ("remark", "description", "statement", "report")


@dataclass(frozen=True)
class Clause:
    words: tuple[Word, ...]
    mood: Mood
    verb: int | None  # where the verb of an order is
    closing: tuple[Word, ...] = ()  # what followed it, such as "now please"

    @property
    def text(self) -> str:
        return spell(self.words)


def parse_clause(words: Words, verbs: Collection[str] = ()) -> Clause:
    """`verbs` are the words that orders are known to begin with."""
    start, requested = _skip_openings(words, verbs)
    end = _before_closings(words, start)
    core, closing = tuple(words[start:end]), tuple(words[end:])
    if not core:
        return Clause(tuple(words), "fragment", None)
    if forbidden_part(core) is not None:
        return Clause(core, "forbidding", None, closing)
    mood = "order" if requested else _mood(core, verbs)
    verb = None
    if mood == "order":
        verb = 0
    elif length := phrase_at(core, 0, english.WISHES):
        verb = length + (texts(core[length : length + 1]) == ("to",))
    if verb is not None and not (verb < len(core) and _may_be_verb(core[verb], verbs)):
        verb = None
    return Clause(core, mood, verb, closing)


def forbidden_part(core: Words) -> Words | None:
    """What a negated order says not to do. None for any other clause."""
    if length := phrase_at(core, 0, english.FORBIDDINGS):
        return core[length:]
    if len(core) > 1 and core[0].text in english.CEASING and core[1].text.endswith("ing"):
        return core[1:]
    return None


def marker_end(words: Words, start: int) -> int:
    """Where the words of a correction that begin here end, as in "no sorry I mean"."""
    while length := phrase_at(words, start, english.CORRECTIONS):
        start += length
    return start


def _may_be_verb(word: Word, verbs: Collection[str]) -> bool:
    return word.text in verbs or (word.is_content and word.text.isalpha())


def _skip_openings(words: Words, verbs: Collection[str]) -> tuple[int, bool]:
    start, requested = 0, False
    while start < len(words):
        request = phrase_at(words, start, english.REQUESTS)
        if phrase_at(words, start, english.FORBIDDINGS) > request:
            break
        length = request or phrase_at(words, start, english.GREETINGS)
        length = length or _serial_verb(words[start:], verbs)
        if not length and not _is_aside(words, start, verbs):
            break
        start, requested = start + (length or 1), requested or bool(request)
    return start, requested


def _serial_verb(words: Words, verbs: Collection[str]) -> int:
    """The length of "go" in "go get it", where the next verb is the one that counts."""
    length = phrase_at(words, 0, english.SERIAL_VERBS)
    known = 0 < length < len(words) and words[length].text in verbs and words[length].is_content
    return length if known and not poles(words[length : length + 1]) else 0


def _is_aside(words: Words, at: int, verbs: Collection[str]) -> bool:
    """Whether this word, before the verb, is a manner or the name that the robot is called by."""
    word, rest = words[at], words[at + 1 :]
    if rest and rest[0].after_pause and word.is_content and word.text not in verbs:
        return _before_closings(words, at + 1) > at + 1 and (rest[0].kind != "determiner")
    if not rest or word.text in verbs or not word.is_content:
        return False
    if word.text.endswith("ly") and (rest[0].is_content or rest[0].text in verbs):
        return True
    if _before_closings(words, at + 1) == at + 1 or word.text in english.CEASING:
        return False
    opens = english.REQUESTS | english.FORBIDDINGS | english.WISHES | {("please",)}
    manner = rest[0].text.endswith("ly") and len(rest) > 1 and rest[1].text in verbs
    ordered = rest[0].text in verbs and rest[0].is_content and len(rest) > 1
    return bool(phrase_at(rest, 0, opens)) or manner or ordered


def _before_closings(words: Words, start: int) -> int:
    end = len(words)
    while True:
        lengths = range(min(5, end - start), 0, -1)
        length = next((n for n in lengths if texts(words[end - n : end]) in english.CLOSINGS), 0)
        if not length:
            return end
        end -= length


def _mood(core: Words, verbs: Collection[str]) -> Mood:
    first = core[0]
    if phrase_at(core, 0, english.WISHES):
        return "wish"
    if first.text in english.QUESTION_WORDS:
        return "question"
    if first.kind == "auxiliary":
        asks = len(core) > 1 and core[1].text not in ("a", "an")
        return "question" if asks else "order"
    has_subject = first.kind in ("subject", "pronoun", "determiner")
    if not has_subject and (first.text in verbs or not _has_own_verb(core)):
        return "order"
    past = any(word.text in english.PAST for word in core) or any(
        word.text.endswith("ed") and before.kind == "subject"
        for before, word in zip(core, core[1:], strict=False)
    )
    if past:
        return "report"
    if first.text in ("i", "we", "you"):
        return "remark"
    if any(word.text in ("is", "are", "'s", "'re") for word in core):
        return "description"
    return "fragment" if len(core) <= 3 and first.kind == "determiner" else "statement"


def _has_own_verb(core: Words) -> bool:
    """Whether the first words are the subject of a verb that follows them."""
    for word in core:
        if word.text in english.PAST or (word.kind == "auxiliary" and word.text != "'s"):
            return True
        if not word.is_content:
            return False
    return False
