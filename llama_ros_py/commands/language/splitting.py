"""Where one step of a sentence may end and the next begin."""

from collections.abc import Collection
from typing import NamedTuple

from llama_ros_py.commands.language import english
from llama_ros_py.commands.language.clause import STATEMENTS, marker_end, parse_clause
from llama_ros_py.commands.language.words import Words, phrase_at

_MOST_BREAKS = 16


class Break(NamedTuple):
    at: int  # the first word of the later part, with its "and"
    chance: float  # going by the words around it alone
    elliptic: bool = False  # the later part borrows its verb, as in "and then the lab"


def find_breaks(words: Words, verbs: Collection[str]) -> list[Break]:
    breaks: list[Break] = []
    start, at = 0, _opening_end(words, 0, verbs) + 1
    while at < len(words):
        if (end := marker_end(words, at)) > at and words[at].text not in verbs:
            at = _opening_end(words, end, verbs) + 1  # what follows replaces, and does not add
        elif (found := _break_at(words, at, verbs)) and _may_end(words[start:at], found, verbs):
            breaks.append(found)
            start, at = at if not found.elliptic else start, _opening_end(words, at, verbs) + 1
        else:
            at += 1
    return sorted(sorted(breaks, key=lambda found: -found.chance)[:_MOST_BREAKS])


def _may_end(earlier: Words, found: Break, verbs: Collection[str]) -> bool:
    mood = parse_clause(earlier, verbs).mood
    if found.elliptic:
        return mood in ("order", "wish", "question")
    return mood != "fragment" or found.chance > 0.6  # or it is the subject: "the kids play"


def _opening_end(words: Words, start: int, verbs: Collection[str]) -> int:
    """The first word after any politeness."""
    core = parse_clause(words[start:], verbs).words
    return next((at for at in range(start, len(words)) if core and words[at] is core[0]), start)


def _break_at(words: Words, at: int, verbs: Collection[str]) -> Break | None:
    word, previous = words[at], words[at - 1]
    sequel = phrase_at(words, at, english.SEQUELS)
    joined = sequel or word.text in ("and", "but", "so", "because", "also") or word.after_pause
    rest = words[at + (word.text in ("but", "because")) :]
    clause = parse_clause(rest, verbs)
    if not clause.words or (clause.mood == "fragment" and not any(w.is_content for w in rest)):
        return None
    first, following = clause.words[0], clause.words[1:2]
    requested = phrase_at(words, at, english.REQUESTS) > 1
    known = clause.verb is not None and clause.words[clause.verb].text in verbs
    if not joined:
        if previous.kind not in ("content", "pronoun", "adverb") and previous.text not in _ENDINGS:
            return None
        begins = first is word or word.text == "please"
        if requested or (begins and (known or clause.mood == "forbidding")):
            return Break(at, 0.7 if requested else 0.4)
        acts = first is word and clause.verb == 0 and following and previous.is_content
        if acts and (following[0].kind == "determiner" or following[0].text in _ENDINGS):
            return Break(at, 0.1)
        return None
    if known or clause.mood in ("question", "forbidding", "wish"):
        return Break(at, 0.98 if sequel else 0.9)
    if clause.verb == 0 and following and following[0].kind != "conjunction":
        likely = sequel or not following[0].is_content
        return Break(at, 0.97 if sequel else 0.75 if likely else 0.3)
    if clause.mood in STATEMENTS and any(w.kind == "auxiliary" for w in clause.words):
        return Break(at, 0.6)
    if word.after_pause and not sequel and word.text != "and":
        return Break(at, 0.2)
    return Break(at, 0.95 if sequel else 0.3, elliptic=True)


_ENDINGS = frozenset({"up", "down", "off", "on", "back", "around", "this", "that"})
