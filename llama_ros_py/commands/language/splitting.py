"""Where one step of a sentence may end and the next begin."""

from collections.abc import Collection
from typing import NamedTuple

from llama_ros_py.commands.language import english
from llama_ros_py.commands.language.clause import (
    STATEMENTS,
    Clause,
    Lexicon,
    marker_end,
    opening_end,
    parse_clause,
)
from llama_ros_py.commands.language.words import Words, phrase_at

_MOST_BREAKS = 16
_LINKS = frozenset({"and", "but", "so", "because", "also"})
_ENDINGS = frozenset({"up", "down", "off", "on", "back", "around", "this", "that"})


class Break(NamedTuple):
    at: int  # the first word of the later part, with its "and"
    chance: float  # going by the words around it alone
    elliptic: bool = False  # the later part borrows its verb, as in "and then the lab"


def find_breaks(words: Words, lexicon: Lexicon, not_at: Collection[int]) -> list[Break]:
    def after_opening(start: int) -> int:
        start += opening_end(words[start:], lexicon)[0]
        if negation := phrase_at(words, start, english.FORBIDDINGS):
            start += negation
            if any(word.after_pause for word in words[start : start + 1]):
                return start  # "Don't! Stop!"
            start += sum(word.text in ("ever", "you") for word in words[start : start + 2])
        return start + 1

    breaks: list[Break] = []
    start, at = 0, after_opening(0)
    while at < len(words):
        if (end := marker_end(words, at)) > at and words[at].text not in lexicon.verbs:
            at = after_opening(end)  # what follows replaces, and does not add
            continue
        found = None if at in not_at else _break_at(words, at, lexicon)
        if found and _may_end(parse_clause(words[start:at], lexicon), found):
            breaks.append(found)
            start, at = start if found.elliptic else at, after_opening(at)
        else:
            at += 1
    return sorted(sorted(breaks, key=lambda found: -found.chance)[:_MOST_BREAKS])


def _may_end(earlier: Clause, found: Break) -> bool:
    if found.elliptic:
        return earlier.mood in ("order", "wish", "question")
    return earlier.mood != "fragment" or found.chance > 0.6  # or it is a subject: "the kids play"


def _break_at(words: Words, at: int, lexicon: Lexicon) -> Break | None:
    word = words[at]
    rest = words[at + (word.text in ("but", "because")) :]
    if not rest or opening_end(rest, lexicon)[0] == len(rest):
        return None
    clause = parse_clause(rest, lexicon)
    if clause.mood == "fragment" and not any(word.is_content for word in rest):
        return None
    known, following = clause.verb_text in lexicon.verbs, clause.words[1:2]
    sequel = phrase_at(words, at, english.SEQUELS)
    if not (sequel or word.text in _LINKS or word.after_pause):
        return _unmarked_break(words, at, clause, known)
    if known or clause.mood in ("question", "forbidding", "wish"):
        return Break(at, 0.98 if sequel else 0.95 if known else 0.9)
    if clause.verb == 0 and following and following[0].kind != "conjunction":
        return Break(at, 0.97 if sequel else 0.3 if following[0].is_content else 0.85)
    if clause.mood in STATEMENTS and any(word.kind == "auxiliary" for word in clause.words):
        return Break(at, 0.6)
    if sequel or word.text == "and":
        return Break(at, 0.95 if sequel else 0.3, elliptic=True)
    return Break(at, 0.2) if word.after_pause else None


def _unmarked_break(words: Words, at: int, clause: Clause, known: bool) -> Break | None:
    """Speech recognition often writes no comma."""
    word, previous = words[at], words[at - 1]
    ends = previous.kind in ("content", "pronoun", "adverb") or previous.text in _ENDINGS
    if not ends or previous.text == "you":
        return None
    if phrase_at(words, at, english.REQUESTS) > 1:
        return Break(at, 0.7)
    begins, following = clause.words[0] is word, clause.words[1:2]
    if (begins or word.text == "please") and (known or clause.mood == "forbidding"):
        return Break(at, 0.4)
    has_object = any(w.kind == "determiner" or w.text in _ENDINGS for w in following)
    if begins and clause.verb == 0 and has_object and previous.is_content:
        return Break(at, 0.1)
    return None
