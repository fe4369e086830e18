"""One clause without its politeness, and what kind of utterance it is."""

import itertools
from dataclasses import dataclass, replace
from typing import Literal

from llama_ros_py.commands.language import english
from llama_ros_py.commands.language.words import Word, Words, phrase_at, plain, poles, spell, texts

Mood = Literal[
    "order",
    "wish",
    "question",
    "forbidding",
    "remark",  # about the speaker
    "address",  # about the robot
    "description",  # of what something is
    "report",  # of the past, also as a question
    "statement",  # any other
    "fragment",
]
STATEMENTS = ("remark", "address", "description", "report", "statement")
_MAIN_CLAUSES = english.REQUESTS | english.FORBIDDINGS | english.WISHES | {("please",)}


@dataclass(frozen=True)
class Lexicon:
    """The words of a command file that bear on parsing."""

    verbs: frozenset[str] = frozenset()  # what its orders begin with
    values: frozenset[str] = frozenset()  # what its enumerated values begin with: no politeness


NO_LEXICON = Lexicon()


@dataclass(frozen=True)
class Clause:
    words: tuple[Word, ...]
    mood: Mood
    verb: int | None  # where the verb of an order is
    closing: tuple[Word, ...] = ()  # what followed it, such as "now please"

    @property
    def text(self) -> str:
        return spell(self.words)

    @property
    def plain(self) -> str:
        return plain(self.words)

    @property
    def verb_text(self) -> str:
        return "" if self.verb is None else self.words[self.verb].text


def parse_clause(words: Words, lexicon: Lexicon = NO_LEXICON) -> Clause:
    start, requested = opening_end(words, lexicon)
    end = _before_closings(words, start, lexicon)
    if start == end:
        return Clause(tuple(words), "fragment", None)
    manner = (replace(word, before=", ") for word in words[:start] if _is_manner(word))
    core, closing = (*words[start:end], *manner), tuple(words[end:])
    if forbidden_part(core) is not None:
        return Clause(core, "forbidding", None, closing)
    mood = "order" if requested else _mood(core, lexicon)
    verb = 0 if mood == "order" else len(core)
    if length := phrase_at(core, 0, english.WISHES):
        wants = core[0].kind == "subject"  # "I want water" has no verb, and "can I have" has
        verb = length + 1 if texts(core[length:])[:1] == ("to",) else verb if wants else length
    is_verb = verb < len(core) and _may_be_verb(core[verb], lexicon)
    return Clause(core, mood, verb if is_verb else None, closing)


def forbidden_part(core: Words) -> Words | None:
    """What a negated order says not to do. None for any other clause."""
    if length := phrase_at(core, 0, english.FORBIDDINGS):
        return None if any(word.after_pause for word in core[length:][:1]) else core[length:]
    if len(core) > 1 and core[0].text in english.CEASING and core[1].text.endswith("ing"):
        return core[1:]
    return None


def marker_end(words: Words, start: int) -> int:
    """Where the words of a correction that begin here end, as in "no sorry I mean"."""
    while length := phrase_at(words, start, english.CORRECTIONS):
        start += length
    return start


def opening_end(words: Words, lexicon: Lexicon) -> tuple[int, bool]:
    """Where the politeness at the start ends, and whether it made a request."""
    start, requested = 0, False
    while start < len(words) and words[start].text not in lexicon.values:
        request = phrase_at(words, start, english.REQUESTS)
        if phrase_at(words, start, english.FORBIDDINGS) > request:
            break
        length = request or phrase_at(words, start, english.GREETINGS)
        length = length or _serial_verb(words[start:], lexicon) or _is_aside(words[start:], lexicon)
        if not length:
            break
        start, requested = start + length, requested or bool(request)
    return start, requested


def _may_be_verb(word: Word, lexicon: Lexicon) -> bool:
    is_word = word.is_content and not word.text[0].isdigit()
    return word.text in lexicon.verbs or is_word


def _is_manner(word: Word) -> bool:
    is_polite = (word.text,) in english.GREETINGS
    return word.is_content and word.text.endswith("ly") and not is_polite


def _serial_verb(words: Words, lexicon: Lexicon) -> int:
    """The length of "go" in "go get it", where the next verb is the one that counts."""
    length = phrase_at(words, 0, english.SERIAL_VERBS)
    following = words[length : length + 1] if length else ()
    known = any(word.text in lexicon.verbs and word.is_content for word in following)
    return length if known and not poles(following) else 0


def _is_aside(words: Words, lexicon: Lexicon) -> bool:
    """Whether the first word, before the verb, is a manner or the name of the robot."""
    word, rest = words[0], words[1 : _before_closings(words, 1, lexicon)]
    if (
        not rest
        or not _may_be_verb(word, NO_LEXICON)
        or word.text in lexicon.verbs | english.CEASING
    ):
        return False
    if _is_manner(word):
        return rest[0].is_content
    if poles([word]) or rest[0].text in ("and", "then"):
        return False
    if rest[0].after_pause:
        return rest[0].kind != "determiner"
    verb, *following = rest[_is_manner(rest[0]) and len(rest) > 1 :]
    orders = verb.text in lexicon.verbs and verb.is_content and following
    return bool(orders or phrase_at(rest, 0, _MAIN_CLAUSES))


def _before_closings(words: Words, start: int, lexicon: Lexicon) -> int:
    end = len(words)
    while end > start and words[end - 1].text not in lexicon.values:
        lengths = range(min(5, end - start), 0, -1)
        length = next((n for n in lengths if texts(words[end - n : end]) in english.CLOSINGS), 0)
        if not length:
            break
        end -= length
    return end


def _mood(core: Words, lexicon: Lexicon) -> Mood:
    first, second = core[0], core[min(1, len(core) - 1)]
    if phrase_at(core, 0, english.WISHES):
        return "wish"
    if first.text in english.CONDITIONS and second.kind in ("subject", "pronoun", "determiner"):
        return "statement"
    if first.text in english.QUESTION_WORDS or first.kind == "auxiliary":
        if second.text in ("a", "an") and first.text in ("do", "have"):
            return "order"
        of_robot = any(
            a.text in _PAST_AUXILIARIES and b.text == "you" for a, b in itertools.pairwise(core)
        )
        has_been = texts(core[:3]) == ("have", "you", "been")
        return "report" if of_robot or has_been else "question"
    counts = any(pair in _HOW_MANY for pair in itertools.pairwise(texts(core)))
    if first.text not in lexicon.verbs and (counts or core[-1].text in ("what", "when", "where")):
        return "question"  # "rolls have how many calories"
    has_subject = first.kind in ("subject", "pronoun", "determiner")
    if not has_subject and (first.text in lexicon.verbs or not _has_own_verb(core, lexicon)):
        return "order"
    if any(word.text in english.PAST for word in core) or any(
        before.kind == "subject" and word.text.endswith("ed") and word.text != "need"
        for before, word in itertools.pairwise(core)
    ):
        return "report"
    if first.text in ("i", "we", "you"):
        return "address" if first.text == "you" else "remark"
    if any(word.text in ("is", "are", "'s", "'re") for word in core):
        return "description"
    return "fragment" if len(core) <= 3 and first.kind == "determiner" else "statement"


_HOW_MANY = (("how", "many"), ("how", "much"))
_PAST_AUXILIARIES = ("did", "were", "had")


def _has_own_verb(core: Words, lexicon: Lexicon) -> bool:
    """Whether the first words are the subject of a verb that follows them."""
    for word, following in zip(core[1:], [*core[2:], None], strict=False):
        if word.text in english.PAST or (word.kind == "auxiliary" and word.text != "'s"):
            return True
        stems = {word.text.removesuffix("s"), word.text.removesuffix("es")} - {word.text}
        if stems & lexicon.verbs and following and not following.is_content:
            return True
        if not word.is_content:
            return False
    return False
