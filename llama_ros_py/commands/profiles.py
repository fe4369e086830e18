"""What one command's sentences are like, and how a clause compares with them."""

import math
from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np

from llama_ros_py.commands.arguments.cues import class_of, cue_before, phrase_start, share
from llama_ros_py.commands.arguments.lessons import Layout, Lesson, Span
from llama_ros_py.commands.definition import Argument, Definition
from llama_ros_py.commands.fitting import Features
from llama_ros_py.commands.language import english
from llama_ros_py.commands.language.words import Words, plain, poles, split, split_name, texts
from llama_ros_py.commands.ranking import Sample, Terms, stem
from llama_ros_py.commands.vectors import Vectors, centre, nearest

_MOST_SAMPLES = 40
_USUAL_PREPOSITION = 0.2
_USUAL_MOODS = {"order": 0.6, "question": 0.15, "wish": 0.12, "statement": 0.1}


def descriptions(command: Definition) -> list[Words]:
    """Its name and its description, which stand in for examples."""
    both = (split_name(command.name), split(command.description))
    return list({texts(words): words for words in both if words}.values())


class Profile:
    def __init__(
        self,
        command: Definition,
        lessons: Sequence[Lesson],
        names: Sequence[Words],
        vectors: Vectors,
    ) -> None:
        """`names` are those of its enumerated values."""
        layouts, described = [lesson.layout for lesson in lessons], descriptions(command)
        about = list(map(plain, described))
        self.phrases = [*map(_telling_words, layouts), *described]
        self.verbs = Counter(filter(None, (one.clause.verb_text for one in layouts)))
        self._count = len(lessons)
        self._described = vectors.rows(about)
        self._sentences = vectors.rows([*(one.clause.plain for one in layouts), *about])
        self._skeletons = vectors.rows([*(one.skeleton for one in layouts), *about])
        self._verbs = vectors.rows(dict.fromkeys([*self.verbs, *(w[0].text for w in described)]))
        words = [word for phrase in (*self.phrases, *names) for word in phrase]
        self._words = vectors.rows(dict.fromkeys(word.text for word in words if word.is_content))
        self._known = {word.text for word in words}
        self._has_values = any(argument.kind != "text" for argument in command.arguments)
        self._poles = poles([w for phrase in self.phrases[: len(lessons) + 1] for w in phrase])
        self._frames = Counter((one.clause.verb_text, _frame(one)) for one in layouts)
        self._cues = {cue for one in layouts for cue in _frame(one)}
        self._links = Counter(link for one in layouts for link in _links(one))
        self._has_texts = any(argument.kind == "text" for argument in command.arguments)
        self._prepositions = Counter(kind for one in layouts for kind in _prepositions(one))
        self.moods = Counter(one.clause.mood for one in layouts)
        self._leaves = {s.argument for one in layouts for s in one.spans if _is_left(one, s)}

    def samples(self, terms: Terms) -> list[Sample]:
        pairs = zip(self._sentences, self.phrases, strict=True)
        return [terms.sample(vector, words) for vector, words in pairs][-_MOST_SAMPLES:]

    def likeness(
        self,
        layout: Layout,
        terms: Terms,
        verbs: Collection[str],
        messages: Collection[Argument],
        vectors: Vectors,
    ) -> Features:
        """`verbs` are those of all commands. `messages` are the arguments that are sentences."""
        clause, telling = layout.clause, _telling_words(layout)
        sentence, skeleton = vectors[clause.plain], vectors[layout.skeleton]
        content = [word.text for word in telling if word.is_content]
        weights = [terms.weight(stem(word)) for word in content]
        matches = [nearest(self._words, vectors[word]) ** 2 for word in content]
        links = (share(self._links[link], self._count, 0.1) for link in _links(layout))
        mood = share(self.moods[clause.mood], self._count, _USUAL_MOODS.get(clause.mood, 0.015), 2)
        opposed = any((axis, -side) in self._poles for axis, side in poles(telling) - self._poles)
        features = {
            "few examples": 1 / (1 + self._count),
            "nearest": nearest(self._sentences, sentence),
            "described": nearest(self._described, sentence),
            "skeleton": nearest(self._skeletons, skeleton),
            "skeletons": nearest(centre(self._skeletons), skeleton),
            "words": float(np.average(matches, weights=weights)) if content else 0.3,
            "links": sum(math.log(link) + 2 for link in links),
            "prepositions": self._odds_of_prepositions(layout) if self._has_texts else 0.0,
            "mood": math.log(mood),
            "opposite": float(opposed and not self._has_values),
        }
        if verb := clause.verb_text:
            features["verb"] = nearest(self._verbs, vectors[verb]) ** 2
            features["verb of another"] = float(verb in verbs and verb not in self._known)
            features["own verb before a message"] = float(
                verb in self.verbs and any(span.argument in messages for span in layout.spans)
            )
            features["same frame"] = math.log1p(self._frames[verb, _frame(layout)])
            features["strange verb on a value"] = self._strangeness(verb, vectors) * any(
                cue == "verb" for _, cue in _frame(layout)
            )
        return features

    def form(self, layout: Layout, moods: Collection[str], vectors: Vectors) -> Features:
        """What speaks against the clause being an order to do this, however like it it is.

        `moods` are those that are usual in the examples of all commands.
        """
        clause, features = layout.clause, {"bias": 1.0}
        is_value = clause.mood == "fragment" and not any(word.is_content for word in layout.carrier)
        if clause.mood != "order" and not (is_value and clause.closing):  # "the lab, please"
            known = self.moods[clause.mood] or (not self._count and clause.mood == "question")
            features[f"{'like' if known else 'unlike'} {clause.mood}"] = 1.0
            features["mood of other commands"] = float(not known and clause.mood in moods)
        if verb := clause.verb_text:
            objects = {(name, cue) for name, cue in _frame(layout) if cue == "verb"}
            features["strange verb"] = strangeness = self._strangeness(verb, vectors)
            features["strange verb on a new word"] = strangeness * any(
                word.is_content and word.text not in self._known
                for word in layout.carrier
                if word.text != verb
            )
            is_rare = any(self._links[link] < self._count / 3 for link in _links(layout) if link[1])
            features["strange chore at a value"] = features["strange verb on a new word"] * is_rare
            features["new object"] = float(bool(strangeness and objects - self._cues))
        if any(
            _is_left(layout, span) and span.argument not in self._leaves for span in layout.spans
        ):
            features["value is left"] = 1.0
        return features

    def _odds_of_prepositions(self, layout: Layout) -> float:
        """Of those that it has and lacks. Only they tell "take it to" from "take it off"."""
        said, odds = _prepositions(layout), 0.0
        for kind in sorted(said | self._prepositions.keys()):
            own = share(self._prepositions[kind], self._count, _USUAL_PREPOSITION, 2)
            odds += math.log(own / _USUAL_PREPOSITION if kind in said else 1 - own)
        return odds

    def _strangeness(self, verb: str, vectors: Vectors) -> float:
        if verb in self._known or not self._count:
            return 0.0
        return 1 - nearest(self._verbs, vectors[verb])


def _telling_words(layout: Layout) -> Words:
    """All but the free texts and the numbers."""
    hidden = {i for s in layout.spans if s.argument.kind != "choice" for i in range(s.start, s.end)}
    return [word for i, word in enumerate(layout.clause.words) if i not in hidden]


def _frame(layout: Layout) -> tuple[tuple[str, str], ...]:
    """The arguments, each with the kind of word that introduces it."""
    return tuple((s.argument.name, cue_before(layout.clause, s.start)[1]) for s in layout.spans)


def _prepositions(layout: Layout) -> set[str]:
    return {class_of(word) for word in layout.clause.words if word.kind == "preposition"} - {"of"}


def _links(layout: Layout) -> list[tuple[str, str]]:
    """Each kind of preposition, with the argument that it is in or that it introduces."""
    words = layout.clause.words
    roles = {i: f"in {s.argument.name}" for s in layout.spans for i in range(s.start, s.end)}
    roles |= {phrase_start(words, s.start) - 1: s.argument.name for s in layout.spans}
    return sorted(
        {(class_of(w), roles.get(i, "")) for i, w in enumerate(words) if w.kind == "preposition"}
    )


def _is_left(layout: Layout, span: Span) -> bool:
    """Whether the value is what to keep from or to come from, as in "stay out of the kitchen"."""
    if span.argument.kind == "number" or english.SOURCES & set(span.argument.name.split("_")):
        return False
    words = layout.clause.words
    before = texts(words[: phrase_start(words, span.start)])
    return before[-1:] in english.LEAVING or before[-2:] in english.LEAVING
