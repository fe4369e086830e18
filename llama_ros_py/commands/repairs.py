"""What a speaker took back: "the lab, no, the workshop" becomes "the workshop"."""

import itertools
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import NamedTuple

from llama_ros_py.commands.arguments.cues import phrase_start
from llama_ros_py.commands.arguments.mentions import Vocabulary
from llama_ros_py.commands.language import english
from llama_ros_py.commands.language.clause import Lexicon, marker_end, parse_clause
from llama_ros_py.commands.language.quantities import find_quantities
from llama_ros_py.commands.language.units import unit_at
from llama_ros_py.commands.language.words import Word, Words, phrase_at, poles, texts
from llama_ros_py.commands.vectors import Vectors

# These are corrections whatever follows them. The others are also ordinary words.
_PLAIN = {"mean", "meant", "correction", "oops", "scratch"}


class Repaired(NamedTuple):
    words: Words
    certainty: float = 1.0


class _Item(NamedTuple):
    """Words that another item of the same sort can stand in for."""

    start: int
    end: int
    sort: object
    bare: bool = False  # a number without its unit


def without_stumbles(words: Words) -> tuple[Word, ...]:
    """Without "er", and without the second word of "the the"."""
    kept: list[Word] = []
    for previous, word in zip((None, *words), words, strict=False):
        again = kept and kept[-1].text == word.text and word.kind == "determiner"
        if previous and previous.text in english.HESITATIONS:
            word = replace(word, before=" ", hesitant=True)
        if word.text not in english.HESITATIONS and not again:
            kept.append(word)
    return tuple(kept)


@dataclass(frozen=True)
class Repairer:
    lexicon: Lexicon
    vocabularies: Collection[Vocabulary]
    vectors: Vectors

    def repair(self, words: Words) -> Repaired:
        words, certainty = _without_false_start(self._without_contrast(words)), 1.0
        at = 1
        while at < len(words):
            end = marker_end(words, at)
            before, after = words[:at], words[end:]
            said_something = parse_clause(before).words[-1].text not in ("no", "oh", "ok", "please")
            if end > at and after and said_something and (new := self._correct(words, at, end)):
                words, certainty, at = new.words, certainty * new.certainty, 0
            at = max(at + 1, end if at else 1)
        return Repaired(words, certainty)

    def _correct(self, words: Words, at: int, end: int) -> Repaired | None:
        before, after = words[:at], words[end:]
        old, new = parse_clause(before, self.lexicon), parse_clause(after, self.lexicon)
        plain = end - at > 1 or words[at].after_pause or after[0].after_pause
        plain = plain or not _PLAIN.isdisjoint(texts(words[at:end]))
        first = new.words[0].text
        if phrase_at(words, at, english.FORBIDDINGS):
            return None
        if new.mood == "forbidding" or (first == old.words[0].text and new.words[0].is_content):
            return Repaired(after, 0.97)
        if grafted := self.graft(before, after):
            return grafted
        if first in self.lexicon.verbs and new.verb == 0 or (plain and new.mood == "question"):
            return Repaired(after, 0.97)
        if len(new.words) > 1 and new.verb == 0 and not new.words[1].is_content and plain:
            return Repaired(after, 0.9)
        if after[0].is_content and (plain or len(after) <= 2):
            return self._replace_phrase(before, after, 0, 0.9 if plain else 0.7)
        if after[0].kind == "determiner" and plain:
            return self._replace_phrase(before, after, 1, 0.9)
        return None

    def graft(self, before: Words, after: Words) -> Repaired | None:
        """`before` with the part that `after` parallels replaced by it."""
        if swapped := self._swap_items(before, after):
            return swapped
        if after[0].kind == "determiner" and any(word.kind == "determiner" for word in before):
            return self._replace_phrase(before, after, 1, 0.95)
        same = [i for i, word in enumerate(before) if word.text == after[0].text]
        if same and after[0].kind == "preposition":
            return Repaired((*before[: same[-1]], *after), 0.95)
        return None

    def _swap_items(self, before: Words, after: Words) -> Repaired | None:
        core = parse_clause(after).words
        theirs, items = self.items(before), self.items(core)
        covered = {i for item in items for i in range(item.start, item.end)}
        if not items or any(word.is_content for word in core[: items[0].start]):
            return None
        swaps: dict[_Item, Words] = {}
        for item in items:
            alike = [other for other in theirs if other.sort == item.sort and other not in swaps]
            if not alike:
                if item is items[0]:
                    return None
                covered -= set(range(item.start, item.end))
                continue
            cue = texts(core[: phrase_start(core, item.start)][-1:])
            cued = [o for o in alike if texts(before[: phrase_start(before, o.start)][-1:]) == cue]
            old = (cued or alike)[-1]
            unit = next((i for i in range(old.start, old.end) if unit_at(before, i)[0]), old.end)
            swaps[old] = (
                *core[item.start : item.end],
                *(before[unit : old.end] if item.bare else ()),
            )
        words = list(before)
        for old in sorted(swaps, key=lambda item: -item.start):
            words[old.start : old.end] = [replace(word, before=" ") for word in swaps[old]]
        return Repaired((*words, *core[max(covered) + 1 :]), 0.97)

    def items(self, words: Words) -> list[_Item]:
        found = [
            _Item(mention.start, mention.end, vocabulary.sort)
            for vocabulary in self.vocabularies
            for mention in vocabulary.find(words)
            if mention.certainty > 0.7
        ]
        found += [_Item(q.start, q.end, "number", not q.unit) for q in find_quantities(words)]
        found += [_Item(i, i + 1, axis) for i, w in enumerate(words) for axis, _ in poles([w])]
        items: list[_Item] = []
        for item in sorted(found, key=lambda item: (item.start, -item.end)):
            if not items or items[-1].end <= item.start:
                items.append(item)
        return items

    def _replace_phrase(
        self, before: Words, after: Words, skip: int, certainty: float
    ) -> Repaired | None:
        """Replaces the run of content words that is most like the first such run of `after`."""
        verb = parse_clause(before, self.lexicon)
        first = before.index(verb.words[0]) + (verb.verb == 0)
        runs = [run for run in _content_runs(before) if run.stop > first]
        if not runs or not (new := _content_runs(after)) or new[0].start != skip:
            return None
        runs = [range(max(run.start, first), run.stop) for run in runs]
        head = self.vectors[after[new[0].stop - 1].text]
        if new[0].stop < len(parse_clause(after).words):  # it goes on, so the speaker broke off
            runs = runs[-1:]
        old = max(
            runs, key=lambda run: self.vectors[before[run.stop - 1].text] @ head + run.start / 100
        )
        start = phrase_start(before, old.start) if skip else old.start
        inserted = (replace(after[0], before=" "), *after[1:])
        certainty *= 1 if len(runs) == 1 else 0.9
        return Repaired((*before[:start], *inserted, *before[old.stop :]), certainty)

    def _without_contrast(self, words: Words) -> Words:
        """Drops "not the kitchen" and "instead of the lab", where another value is given."""
        said = texts(words)
        for at in range(1, len(words) - 1):
            length = 2 if said[at : at + 2] in (("instead", "of"), ("rather", "than")) else 0
            length = length or int(said[at] == "not" and words[at - 1].kind != "auxiliary")
            if not length:
                continue
            start = at + length
            items = [item for item in self.items(words) if item.start >= start]
            if not items or any(word.is_content for word in words[start : items[0].start]):
                continue
            end = items[0].end + (said[items[0].end : items[0].end + 1] == ("but",))
            rest = (*words[: at - (said[at - 1] in ("and", "but"))], *words[end:])
            if any(item.sort == items[0].sort for item in self.items(rest)):
                return rest
        return words


def _without_false_start(words: Words) -> Words:
    """Drops the first number of "to six, er, seven"."""
    for first, second in itertools.pairwise(find_quantities(words)):
        if (
            first.end == second.start
            and words[second.start].hesitant
            and (second.unit or not first.unit)
        ):
            return (*words[: first.start], *words[second.start :])
    return words


def _content_runs(words: Words) -> list[range]:
    runs: list[range] = []
    for at, word in enumerate(words):
        if word.is_content and runs and runs[-1].stop == at:
            runs[-1] = range(runs[-1].start, at + 1)
        elif word.is_content:
            runs.append(range(at, at + 1))
    return runs
