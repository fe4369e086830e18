"""A value that no word spells, as "mute" gives a volume of 0: it is that of the like examples."""

import json
import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from llama_ros_py.commands.arguments.cues import share
from llama_ros_py.commands.arguments.lessons import Layout, Lesson
from llama_ros_py.commands.arguments.measures import Measure
from llama_ros_py.commands.arguments.mentions import Vocabulary
from llama_ros_py.commands.definition import Argument
from llama_ros_py.commands.fitting import Features
from llama_ros_py.commands.language import english
from llama_ros_py.commands.language.words import Word, Words, plain, poles, split
from llama_ros_py.commands.vectors import Floats, Vectors, centre, nearest

_STAND_INS = {"text": split("something"), "number": split("5")}


@dataclass(frozen=True)
class _Meaning:
    value: Any  # None: the argument is left out. A number that takes a sign has none here
    views: Sequence[Words]
    sentences: Floats
    names: Floats
    openings: Floats  # such as "turn on"
    own: Words  # the words that no other meaning has
    own_rows: Floats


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
        implied = sum(lesson.implies(argument) for lesson in given)
        self._spoken = -math.log(share(implied, len(given), 0.3))
        self._known = {word.text for lesson in lessons for word in self._view(lesson.layout)}
        self._meanings: list[_Meaning] = []
        self._plain: set[str] = set()  # words that go with any value
        # Among many values that the examples always name, any guess would be an invention.
        if implied or len(argument.choices) == 2:
            self._learn(lessons, vocabulary, vectors)

    def key(self, value: Any) -> str:
        if isinstance(value, int | float) and self._measure:
            value = float(abs(value) if self._measure.has_sign else value)
        return json.dumps(value)

    def _learn(
        self, lessons: Sequence[Lesson], vocabulary: Vocabulary | None, vectors: Vectors
    ) -> None:
        argument = self._argument
        views: defaultdict[str, list[Words]] = defaultdict(list)
        for lesson in lessons:
            if not lesson.layout.spans_of(argument) or (vocabulary and not argument.is_list):
                key = self.key(lesson.example.values.get(argument.path))
                views[key].append(self._view(lesson.layout))
            else:
                self._plain.update(word.text for word in lesson.layout.carrier)
        names: defaultdict[str, list[Words]] = defaultdict(list)
        for value, words in vocabulary.phrases if vocabulary else ():
            names[self.key([value] if argument.is_list else value)].append(words)
        spoken = [lesson.layout for lesson in lessons if lesson.layout.spans_of(argument)]
        for key in names.keys() - views.keys():  # as it would be said, had it an example
            views[key] = [self._view(one, names[key][0]) for one in spoken[:4]] or names[key]
        words_of = {key: {w.text for v in (*views[key], *names[key]) for w in v} for key in views}
        owners = Counter(word for words in words_of.values() for word in words)
        self._plain |= {word for word, count in owners.items() if count > 1}
        for key in sorted(views):
            own = [Word(text, text) for text in sorted(words_of[key]) if owners[text] == 1]
            self._meanings.append(
                _Meaning(
                    json.loads(key),
                    views[key],
                    vectors.rows(map(plain, views[key])),
                    vectors.rows(map(plain, names[key])),
                    vectors.rows(_openings(views[key], {word.text for word in own})),
                    own,
                    vectors.rows(word.text for word in own if word.is_content),
                )
            )

    def _view(self, layout: Layout, name: Words = ()) -> Words:
        """The clause without the values of its other arguments, and with `name` for this one."""
        words = list(layout.clause.words)
        for span in reversed(layout.spans):
            is_own = span.argument is self._argument
            if stand_in := name if is_own else _STAND_INS.get(span.argument.kind):
                words[span.start : span.end] = stand_in
        return words

    def options(self, layout: Layout, vectors: Vectors) -> list[tuple[Any, Features]]:
        """Each value with what speaks for it. None stands for no value."""
        if not self._meanings:
            return [(None, {})]
        view, verb = self._view(layout), layout.clause.verb_text
        options = [
            (meaning.value, self._features(meaning, view, verb, vectors))
            for meaning in self._meanings
            if meaning.value is not None or not self._argument.required
        ]
        if all(value is not None for value, _ in options):
            kind = "choice" if self._argument.kind == "choice" else "open"
            new = sum(word.is_content and word.text not in self._known for word in view)
            missing = {f"missing {kind}": 1.0, f"missing {kind}: new words": float(min(new, 3))}
            options.append((None, missing | {"missing: spoken": self._spoken}))
        return options

    def _features(self, meaning: _Meaning, view: Words, verb: str, vectors: Vectors) -> Features:
        sentence, content = vectors[plain(view)], [word for word in view if word.is_content]
        own = max((nearest(meaning.own_rows, vectors[word.text]) for word in content), default=0)
        said, theirs = poles(view), poles(meaning.own)
        features = {
            "nearest": nearest(meaning.sentences, sentence),
            "centre": nearest(centre(meaning.sentences), sentence),
            "name": nearest(meaning.names, sentence),
            "own word": own**2,
        }
        if verb and verb not in self._known:
            features["opening"] = nearest(meaning.openings, vectors[verb])
        if measure := self._measure:
            features["same manner"] = float(self._manner(view) in map(self._manner, meaning.views))
            if measure.has_sign:
                axes = measure.axes_in(view)
                features["other axis"] = float(axes not in map(measure.axes_in, meaning.views))
                said = {(axis, side) for axis, side in said if axis >= english.SIGNED_AXES}
        features["same side"] = float(bool(said & theirs))
        features["other side"] = float(any((axis, -side) in theirs for axis, side in said - theirs))
        if meaning.value is None:
            features |= {"left out": 1.0, "left out: spoken": self._spoken}
        return features

    def _manner(self, view: Words) -> set[object]:
        """What the words say of a number's size: "slowly" does, but neither "go" nor "left"."""
        manner: set[object] = set()
        signed = self._measure and self._measure.has_sign
        for at, word in enumerate(view):
            if sides := poles([word]):
                manner |= {p for p in sides if p[0] >= english.SIGNED_AXES or not signed}
            elif word.is_content and word.text not in self._plain and (at or len(view) == 1):
                manner.add(word.text)
        return manner


def _openings(views: Sequence[Words], own: set[str]) -> list[str]:
    """Each first word, with the first word that only this meaning has."""
    pairs = ((view[0].text, next((w.text for w in view if w.text in own), "")) for view in views)
    return sorted({" ".join(dict.fromkeys(pair)) for pair in pairs if pair[1]})
