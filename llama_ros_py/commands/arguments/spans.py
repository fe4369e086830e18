"""Finds the likeliest ways to share a clause's words among the arguments of one command."""

import functools
import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from llama_ros_py.commands.arguments.cues import (
    Habits,
    class_after,
    class_of,
    cue_before,
    head_of,
    log_odds,
    phrase_start,
    share,
)
from llama_ros_py.commands.arguments.lessons import Layout, Lesson, Span
from llama_ros_py.commands.arguments.measures import Measure
from llama_ros_py.commands.arguments.mentions import Vocabulary
from llama_ros_py.commands.definition import Argument, Definition, Path
from llama_ros_py.commands.fitting import Features, Weights, score
from llama_ros_py.commands.language import english
from llama_ros_py.commands.language.clause import Clause
from llama_ros_py.commands.language.quantities import find_quantities
from llama_ros_py.commands.language.words import Word, phrase_at, poles, spell, split, split_name
from llama_ros_py.commands.vectors import Vectors, centre, nearest

_BEAM = 24
_LONGEST_UNKNOWN = 4
_CANNOT_END = ("determiner", "conjunction", "subordinator", "subject")


@dataclass(frozen=True)
class Option:
    layout: Layout
    features: Features
    score: float


@dataclass(frozen=True)
class _Partial:
    score: float
    spans: tuple[Span, ...]
    parts: tuple[Features, ...]


class SpanFinder:
    def __init__(
        self,
        command: Definition,
        lessons: Sequence[Lesson],
        vocabularies: Mapping[Path, Vocabulary],
        measures: Mapping[Path, Measure],
        vectors: Vectors,
    ) -> None:
        self.command, self.vocabularies, self.measures = command, vocabularies, measures
        layouts = [lesson.layout for lesson in lessons]
        self.habits = {argument: Habits(argument, layouts) for argument in command.arguments}
        self.typical = {
            argument: centre(vectors.rows([*habits.heads, *sorted(habits.name)]))
            for argument, habits in self.habits.items()
            if argument.kind == "text"
        }
        self.lessons = len(lessons)
        self.implied = {a: sum(lesson.implies(a) for lesson in lessons) for a in command.arguments}
        self.carriers = Counter(word.text for layout in layouts for word in layout.carrier)
        self.described = {w.text for w in (*split_name(command.name), *split(command.description))}
        self.values = {value for habits in self.habits.values() for value in habits.values}
        self.orders = Counter(
            (first.argument, second.argument)
            for layout in layouts
            for i, first in enumerate(layout.spans)
            for second in layout.spans[i + 1 :]
        )
        # Such as "through", where examples have a phrase after it that gives no argument.
        self.idle_cues = {
            cue[0]
            for layout in layouts
            for at in layout.carrier_at
            if layout.clause.words[at].is_content
            and (cue := cue_before(layout.clause, at))[2] == "preposition"
        }

    def find(self, clause: Clause, weights: Weights, vectors: Vectors) -> list[Option]:
        """The best first. Scores count from that of the clause without any argument."""
        if not self.command.arguments:
            return [Option(Layout(clause, ()), {}, 0.0)]
        scorer = _Scorer(self, clause, vectors)
        starting: list[list[tuple[Span, Features, float]]] = [[] for _ in clause.words]
        for span in scorer.candidates():
            features = scorer.features(span)
            starting[span.start].append((span, features, score(features, weights)))
        beams: list[list[_Partial]] = [[] for _ in range(len(clause.words) + 1)]
        beams[0].append(_Partial(0.0, (), ()))
        for at, spans in enumerate(starting):
            beam = sorted(beams[at], key=lambda partial: -partial.score)[:_BEAM]
            beams[at + 1] += beam
            for span, features, gain in sorted(spans, key=lambda item: -item[2])[:_BEAM]:
                for partial in beam:
                    if (link := scorer.link(partial.spans, span)) is not None:
                        total = partial.score + gain + score(link, weights)
                        parts = (*partial.parts, features, link)
                        beams[span.end].append(_Partial(total, (*partial.spans, span), parts))
        best = sorted(beams[-1], key=lambda partial: -partial.score)[:_BEAM]
        return [Option(Layout(clause, p.spans), _added(p.parts), p.score) for p in best]


def _added(parts: Sequence[Features]) -> Features:
    total: Features = {}
    for part in parts:
        for name, value in part.items():
            total[name] = total.get(name, 0.0) + value
    return total


class _Scorer:
    """The candidate spans of one clause, and what speaks for each."""

    def __init__(self, finder: SpanFinder, clause: Clause, vectors: Vectors) -> None:
        self._finder, self._clause, self._vectors = finder, clause, vectors
        self._words = clause.words
        self._claims = [self._claim(at) for at in range(len(self._words))]

    def candidates(self) -> Iterator[Span]:
        finder, words = self._finder, self._words
        for argument in finder.command.arguments:
            if argument.kind == "number":
                for quantity in find_quantities(words):
                    yield Span(argument, quantity.start, quantity.end, quantity)
            elif argument.kind == "text":
                for start, end in self._phrases(argument):
                    yield Span(argument, start, end, spell(words[start:end]))
            else:
                mentions = finder.vocabularies[argument.path].find(words)
                for m in mentions:
                    yield Span(argument, m.start, m.end, m.value, m.certainty)
                named = {i for m in mentions if m.certainty > 0.8 for i in range(m.start, m.end)}
                for start, end in self._content_runs():
                    if named.isdisjoint(range(start, end)):
                        yield Span(argument, start, end, None)

    def _phrases(self, argument: Argument) -> Iterator[tuple[int, int]]:
        words, habits = self._words, self._finder.habits[argument]
        for start, first in enumerate(words):
            seen = habits.firsts[first.kind] or habits.is_long
            alone = first.text in english.ALSO_PRONOUNS
            if not (seen or alone or first.kind in ("content", "pronoun")):
                continue
            for end in range(start + 1, len(words) + 1):
                last = words[end - 1]
                if end > start + 1 and first.kind == "determiner" and not seen:
                    break
                if (
                    argument.is_list
                    and end > start + 1
                    and (last.text == "and" or last.after_pause)
                ):
                    break
                content = [word for word in words[start:end] if word.is_content]
                if len(content) == 1 and poles(content) and content[0].text not in habits.values:
                    continue  # neither "forward" nor "to your left" is a place
                ends_well = last.kind not in _CANNOT_END or last.text in english.ALSO_PRONOUNS
                if ends_well and (last.kind != "preposition" or habits.is_long):
                    yield start, end

    def _content_runs(self) -> Iterator[tuple[int, int]]:
        """What may be a value that the enumeration lacks."""
        start = 0
        for at, word in enumerate((*self._words, Word("and", "and"))):
            is_label = word.text == "a" and start < at == len(self._words) - 1
            if not (word.is_content or is_label) or at == self._clause.verb:
                if 0 < at - start <= _LONGEST_UNKNOWN:
                    yield start, at
                start = at + 1

    def _claim(self, at: int) -> str:
        """What it says of a span that it takes this word."""
        word, finder = self._words[at], self._finder
        begun = at and self._words[at - 1].text in english.BEGINNING and word.text.endswith("ing")
        if at == self._clause.verb or begun or at < phrase_at(self._words, 0, english.WISHES):
            return "takes the verb"
        if word.kind == "adverb" or (word.is_content and word.text.endswith("ly")):
            return "takes a known value" if word.text in finder.values else "takes an adverb"
        if word.kind not in ("content", "pronoun"):
            return ""
        if finder.carriers[word.text] and word.text not in finder.values:
            return "takes a carrier"
        if word.text in finder.values and not finder.carriers[word.text]:
            return "takes a known value"
        if word.text in finder.described:
            return "takes a described word"
        if word.kind == "pronoun":
            return "takes a pronoun"
        run = at
        while run and self._words[run - 1].is_content and run - 1 != self._clause.verb:
            run -= 1
        idle = cue_before(self._clause, run)[0] in finder.idle_cues
        return "takes an idle word" if idle else "takes a new word"

    def features(self, span: Span) -> Features:
        argument, finder = span.argument, self._finder
        habits = finder.habits[argument]
        cue = cue_before(self._clause, span.start)
        rivals = [
            h for a, h in finder.habits.items() if a is not argument and a.kind == argument.kind
        ]
        group = "free" if argument.kind == "text" or span.value is None else "closed"
        usual = log_odds(share(habits.count, max(finder.lessons, habits.count), 0.5, 2))
        features = {
            f"{group}: usual": usual,
            f"{group}: required": float(argument.required and not finder.implied[argument]),
            f"{group}: cue": math.log(habits.cue_share(cue)),
            f"{group}: cue seen": float(habits.cues[0, cue[0]] > 0 and cue[1] != "verb"),
            f"{group}: cue is the name": float(cue[0] in habits.name),
            f"{group}: cue of another": float(
                not habits.cues[1, cue[1]] and any(h.cues[1, cue[1]] for h in rivals)
            ),
            f"{group}: source without its cue": float(
                habits.cues[1, "source"] == habits.count > 0 and cue[2] != "preposition"
            ),
            f"{group}: unseen source": float(
                cue[1] == "source"
                and not habits.cues[1, "source"]
                and not habits.name & english.SOURCES
            ),
        }
        if argument.kind == "text":
            return features | self._text_features(span, habits)
        if argument.kind == "number":
            fits = finder.measures[argument.path].takes(span.value)
            after = {word.text for word in self._words[span.end : span.end + 1]}
            return features | {
                "number": 1.0,
                "number: unit fits" if fits else "number: wrong unit": float(bool(span.value.unit)),
                "number: name follows": float(bool(after & habits.name)),
            }
        if span.value is None:
            claims = self._claims[span.start : span.end]
            carried = sum(c in ("takes a carrier", "takes a described word") for c in claims)
            return features | {"unknown": 1.0, "unknown: carried": carried / len(claims)}
        said = self._words[span.start : span.end]
        return features | {
            "mention": 1.0,
            "mention: certainty": math.log(span.certainty),
            "mention: closed word": float(not any(word.is_content for word in said)),
            "mention: cuts a phrase": float(self._cuts(span.start) + self._cuts(span.end)),
        }

    def _text_features(self, span: Span, habits: Habits) -> Features:
        words, finder = self._words, self._finder
        said = words[span.start : span.end]
        head = self._vectors[head_of(said).text]
        likeness = {argument: nearest(rows, head) for argument, rows in finder.typical.items()}
        others = [value for argument, value in likeness.items() if argument is not span.argument]
        closed = [word for word in said[1:] if not word.is_content and word.kind != "determiner"]
        first = 0.8 if said[0].is_content else 0.1 if said[0].kind == "pronoun" else 0.03
        after = class_after(words, span.end)
        features = {
            "text": 1.0,
            "text: first": math.log(share(habits.firsts[said[0].kind], habits.count, first, 2)),
            "text: next": math.log(
                share(habits.afters[after], habits.count, _AFTER.get(after, 0.05), 3)
            ),
            "text: length": abs(math.log(len(said)) - habits.length),
            "text: likeness": likeness[span.argument],
            "text: likeness lead": likeness[span.argument] - max(others) if others else 0.0,
            "text: known head": float(head_of(said).text in habits.heads),
            "text: inner words": sum(map(habits.inside_odds, closed)),
            "text: inner cue": float(sum(map(functools.partial(self._cues_other, span), closed))),
            "text: inner pause": float(sum(word.after_pause for word in said[1:])),
            "text: cuts a phrase": float(self._cuts(span.start) + self._cuts(span.end)),
            "text: joins phrases": float(
                sum(
                    b.kind in ("determiner", "pronoun", "subject")
                    and a.kind in ("content", "pronoun")
                    or a.kind == "pronoun"
                    for a, b in zip(said, said[1:], strict=False)
                )
                * (not habits.is_long)
            ),
            "text: bare determiner": float(said[-1].kind == "determiner" and after == "content"),
            "text: after of": float(cue_before(self._clause, span.start)[0] == "of"),
        }
        claims = Counter(filter(None, self._claims[span.start : span.end]))
        return features | {claim: float(count) for claim, count in claims.items()}

    def _cues_other(self, span: Span, word: Word) -> float:
        """How strongly this word introduces another argument."""
        if word.kind != "preposition":
            return 0.0
        others = (h for a, h in self._finder.habits.items() if a is not span.argument)
        return max(
            (
                1.0 if word.text in h.name else h.cues[1, class_of(word)] / max(h.count, 1)
                for h in others
            ),
            default=0.0,
        )

    def _cuts(self, at: int) -> bool:
        """Whether a border here parts two words that belong together."""
        if not 0 < at < len(self._words) or self._words[at].after_pause:
            return False
        loose = ("takes a new word", "takes a known value", "takes an idle word")
        return all(self._words[i].is_content and self._claims[i] in loose for i in (at - 1, at))

    def link(self, earlier: tuple[Span, ...], span: Span) -> Features | None:
        """What speaks for this span after those. None if it cannot follow them."""
        if not earlier:
            return {}
        last, argument = earlier[-1], span.argument
        if any(other.argument is argument for other in earlier):
            if not (argument.is_list and last.argument is argument):
                return None
            between = self._words[last.end : phrase_start(self._words, span.start)]
            listed = all(word.kind in ("conjunction", "adverb") for word in between)
            return {"listed" if listed else "listed apart": 1.0}
        orders, arguments = self._finder.orders, self._finder.command.arguments
        seen, turned = orders[last.argument, argument], orders[argument, last.argument]
        in_order = arguments.index(last.argument) < arguments.index(argument)
        return {"order": math.log(share(seen, seen + turned, 0.7 if in_order else 0.3, 2))}


_AFTER = {"$": 0.55, "preposition": 0.3}
