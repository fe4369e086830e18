"""A value that no word spells, as "mute" gives a volume of 0: it is that of the like examples."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from llama_ros_py.commands.arguments.cues import share
from llama_ros_py.commands.arguments.lessons import Layout, Lesson, join
from llama_ros_py.commands.arguments.measures import Measure
from llama_ros_py.commands.arguments.mentions import Vocabulary
from llama_ros_py.commands.definition import Argument
from llama_ros_py.commands.fitting import Features
from llama_ros_py.commands.language.words import Word, Words, poles, split, texts
from llama_ros_py.commands.vectors import Floats, Vectors, centre, nearest


@dataclass(frozen=True)
class _Meaning:
    value: Any  # None: the argument is left out. A number that takes a sign has none here
    implied: int  # in so many examples
    sentences: Floats
    names: Floats
    verbs: Floats  # how its sentences begin, such as "turn on"
    own_words: Floats  # those that no other meaning has
    poles: set[tuple[int, int]]
    axes: list[set[int]]
    undirected: set[tuple[str, ...]]


class Implied:
    def __init__(
        self,
        argument: Argument,
        lessons: Sequence[Lesson],
        vocabulary: Vocabulary | None,
        measure: Measure | None,
        vectors: Vectors,
    ) -> None:
        self._argument, self._measure = argument, measure
        given = [lesson for lesson in lessons if argument.path in lesson.example.values]
        self._share = share(sum(lesson.implies(argument) for lesson in given), len(given), 0.3)
        self._ever_implied = any(lesson.implies(argument) for lesson in given)
        self._known = {word.text for lesson in lessons for word in self._view(lesson.layout)}
        said: dict[str, list[Words]] = {}
        implied: dict[str, int] = {}
        for lesson in lessons:
            unspoken = not lesson.layout.spans_of(argument)
            if unspoken or (vocabulary and not argument.is_list):
                key = self.key(lesson.example.values.get(argument.path))
                said.setdefault(key, []).append(self._view(lesson.layout))
                implied[key] = implied.get(key, 0) + unspoken
        names: dict[str, list[Words]] = {}
        for value, words in vocabulary.phrases if vocabulary else ():
            names.setdefault(self.key([value] if argument.is_list else value), []).append(words)
        for key in names.keys() - said.keys():  # as it would be said, had it an example
            said[key] = [self._with(lesson.layout, names[key][0]) for lesson in given[:4]]
        words_of = {
            key: {w.text for view in (*views, *names.get(key, ())) for w in view}
            for key, views in said.items()
        }
        self._meanings = []
        for key in sorted(said):
            own = words_of[key].difference(*(w for k, w in words_of.items() if k != key))
            own_words = [Word(text, text) for text in sorted(own)]
            self._meanings.append(
                _Meaning(
                    json.loads(key),
                    implied.get(key, 0),
                    vectors.rows(join(texts(view)) for view in said[key]),
                    vectors.rows(join(texts(words)) for words in names.get(key, ())),
                    vectors.rows(_openings(said[key], own)),
                    vectors.rows(word.text for word in own_words if word.is_content),
                    poles(own_words),
                    [measure.axes_in(view) for view in said[key]] if measure else [],
                    set(map(_undirected, said[key])) if measure else set(),
                )
            )

    def key(self, value: Any) -> str:
        if isinstance(value, int | float) and self._measure:
            value = float(abs(value) if self._measure.has_sign else value)
        return json.dumps(value)

    def _view(self, layout: Layout) -> Words:
        """The clause without the values of its other arguments."""
        words = list(layout.clause.words)
        for span in reversed(layout.spans):
            if span.argument is not self._argument and span.argument.kind != "choice":
                words[span.start : span.end] = split(
                    "thing" if span.argument.kind == "text" else "5"
                )
        return words

    def _with(self, layout: Layout, name: Words) -> Words:
        said = [(s.start, s.end) for s in layout.spans_of(self._argument)]
        view, clause = list(self._view(layout)), layout.clause.words
        if not said or clause[said[0][0]] not in view:
            return name
        start = view.index(clause[said[0][0]])
        view[start : start + said[0][1] - said[0][0]] = name
        return view

    def options(self, layout: Layout, vectors: Vectors) -> list[tuple[Any, Features]]:
        """Each value with what speaks for it. None stands for no value."""
        required = self._argument.required
        # Among many values that the examples always name, any guess would be an invention.
        if not (len(self._argument.choices) == 2 or self._ever_implied):
            return [(None, {})]
        view = self._view(layout)
        sentence = vectors[join(texts(view))]
        content = [word.text for word in view if word.is_content and word.text != "thing"]
        said, new = poles(view), sum(word not in self._known for word in content)
        verb = (
            layout.clause.words[layout.clause.verb].text if layout.clause.verb is not None else ""
        )
        verb = verb if verb not in self._known else ""
        options: list[tuple[Any, Features]] = []
        for meaning in self._meanings:
            if meaning.value is None and required:
                continue
            word = max((nearest(meaning.own_words, vectors[word]) for word in content), default=0)
            features = {
                "nearest": nearest(meaning.sentences, sentence) or nearest(meaning.names, sentence),
                "centre": nearest(centre(meaning.sentences), sentence),
                "name": nearest(meaning.names, sentence),
                "own word": word**2,
                "same words": float(_undirected(view) in meaning.undirected),
                "verb": nearest(meaning.verbs, vectors[verb]) if verb else 0.0,
                "implied before": math.log(1 + meaning.implied),
            }
            if self._measure and self._measure.has_sign:
                features["other axis"] = float(self._measure.axes_in(view) not in meaning.axes)
                said = {pole for pole in said if pole[0] not in self._measure.axes_in(view)}
            features["same side"] = float(bool(said & meaning.poles))
            features["other side"] = float(
                any((axis, -side) in meaning.poles for axis, side in said - meaning.poles)
            )
            if meaning.value is None:
                features |= {"left out": 1.0, "left out: spoken": -math.log(self._share)}
            options.append((meaning.value, features))
        if required or not any(value is None for value, _ in options):
            kind = "choice" if self._argument.kind == "choice" else "open"
            missing = {f"missing {kind}": 1.0, "missing: spoken": -math.log(self._share)}
            options.append((None, missing | {f"missing {kind}: new words": float(min(new, 3))}))
        return options


def _undirected(view: Words) -> tuple[str, ...]:
    return tuple(word.text for word in view if word.is_content and not poles([word]))


def _openings(views: Sequence[Words], own: set[str]) -> list[str]:
    """Each first word, with the first word that only this meaning has."""
    pairs = ((view[0].text, next((w.text for w in view if w.text in own), "")) for view in views)
    return sorted({join(list(dict.fromkeys(pair))) for pair in pairs if pair[1]})
