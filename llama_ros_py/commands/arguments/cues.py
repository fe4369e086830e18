"""What a command's examples show of where each argument stands in a sentence."""

import math
from collections import Counter
from collections.abc import Sequence

from llama_ros_py.commands.arguments.lessons import Layout, Span
from llama_ros_py.commands.definition import Argument
from llama_ros_py.commands.language import english
from llama_ros_py.commands.language.clause import Clause
from llama_ros_py.commands.language.words import Word, Words, split_name


def phrase_start(words: Words, start: int) -> int:
    """Where the phrase begins, with its determiners."""
    while start and words[start - 1].kind == "determiner":
        start -= 1
    return start


def cue_before(clause: Clause, start: int) -> tuple[str, str, str]:
    """What introduces the words at `start`: the word itself, its group and its kind."""
    at = phrase_start(clause.words, start) - 1
    if at < 0:
        return "^", "^", "^"
    if at - 1 == clause.verb and clause.words[at].text in ("me", "us"):  # "find me a cushion"
        return clause.words[at].text, "verb", "verb"
    word = clause.words[at]
    if at == clause.verb:
        return word.text, "verb", "verb"
    group = english.PREPOSITIONS.get(word.text, word.kind)
    if group == "particle" and at - 1 == clause.verb:
        return word.text, "verb", "verb"
    return word.text, group, word.kind


def class_of(word: Word) -> str:
    return english.PREPOSITIONS.get(word.text, word.kind)


def class_after(words: Words, end: int) -> str:
    return words[end].kind if end < len(words) else "$"


def share(count: float, total: float, expected: float, trust: float = 1.0) -> float:
    """A share that leans on what is expected while there are few cases."""
    return (count + trust * expected) / (total + trust)


def log_odds(probability: float) -> float:
    probability = min(max(probability, 1e-4), 1 - 1e-4)
    return math.log(probability / (1 - probability))


class Habits:
    """Counts of how one argument was said."""

    def __init__(self, argument: Argument, layouts: Sequence[Layout]) -> None:
        self.count = self.clauses = 0
        self.cues: Counter[tuple[int, str]] = Counter()
        self.firsts: Counter[str] = Counter()
        self.afters: Counter[str] = Counter()
        # For the closed words: how often one was inside the value, and how often it ended it.
        self.inside: Counter[str] = Counter()
        self.ending: Counter[str] = Counter()
        self.values: set[str] = set()
        self.heads: list[str] = []
        self.name = {word.text for part in argument.path for word in split_name(part)}
        lengths = []
        for layout in layouts:
            for span in layout.spans_of(argument):
                self._note(layout, span)
                lengths.append(span.end - span.start)
        self.length = share(sum(map(math.log, lengths)), len(lengths), 0.5)

    @property
    def is_long(self) -> bool:
        """Whether its values are clauses rather than names."""
        return self.length > 0.9 and self.clauses > 0.3 * self.count

    def _note(self, layout: Layout, span: Span) -> None:
        words = layout.clause.words
        said = words[span.start : span.end]
        self.count += 1
        self.clauses += len(said) > 1 and (
            any(word.kind in ("subject", "auxiliary", "pronoun") for word in said)
            or said[1].kind == "determiner"
            and said[0].is_content
        )
        self.cues.update(enumerate(cue_before(layout.clause, span.start)))
        self.firsts[said[0].kind] += 1
        self.afters[class_after(words, span.end)] += 1
        self.values.update(word.text for word in said if word.kind in ("content", "pronoun"))
        self.heads.append(head_of(said).text)
        for word in said[1:]:
            self.inside.update(_levels(word))
        if span.end < len(words):
            self.ending.update(_levels(words[span.end]))

    def cue_share(self, cue: tuple[str, str, str]) -> float:
        """How likely this cue is, backing off from the word to its group and kind."""
        kind = share(self.cues[2, cue[2]], self.count, 0.2)
        group = share(self.cues[1, cue[1]], self.count, kind * (1 if cue[1] == cue[2] else 0.2))
        return group

    def inside_odds(self, word: Word) -> float:
        """Whether this word, after the start of the value, is part of it rather than its end."""
        probability = 0.95 if word.text == "of" else 0.5
        for level in reversed(_levels(word)[: 2 if word.text == "of" else 3]):
            inside = self.inside[level]
            probability = share(inside, inside + self.ending[level], probability, 1.5)
        return log_odds(probability)


def _levels(word: Word) -> list[str]:
    if word.is_content or word.kind == "determiner":
        return []
    return [word.text, f"<{class_of(word)}", f"<<{word.kind}"]


def head_of(words: Words) -> Word:
    """The last word of the first run of content words, as "book" in "blue book on the bed"."""
    head = None
    for word in words:
        if word.is_content:
            head = word
        elif head:
            break
    return head or words[-1]
