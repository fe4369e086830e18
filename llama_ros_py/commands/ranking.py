"""Which commands a clause may be: by its meaning, its words, its verb and its mood."""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from llama_ros_py.commands.arguments.cues import class_of, cue_before, phrase_start, share
from llama_ros_py.commands.arguments.lessons import Layout, Lesson, join
from llama_ros_py.commands.definition import Definition
from llama_ros_py.commands.fitting import Features
from llama_ros_py.commands.language.clause import STATEMENTS, Clause
from llama_ros_py.commands.language.words import Words, poles, split, split_name, texts
from llama_ros_py.commands.vectors import Floats, Vectors, centre, nearest

_SHRINKAGE = 200  # in sentences: with far fewer than this, all directions count alike
_SWAPS = 2
_MOST_SAMPLES = 40
_TERM_WEIGHT, _RIDGE = 0.6, 0.5
_USUAL_MOODS = {"order": 0.6, "question": 0.15, "wish": 0.12, "statement": 0.1}


def meaning_of(clause: Clause) -> str:
    return join(texts(clause.words))


def descriptions(command: Definition) -> list[str]:
    return list(
        dict.fromkeys(
            join(texts(w)) for w in (split_name(command.name), split(command.description)) if w
        )
    )


def swapped(lesson: Lesson, values: Sequence[str]) -> Iterator[str]:
    """The example with other texts as its values, which shows that those say little."""
    spans = [span for span in lesson.layout.spans if span.argument.kind == "text"]
    rng = random.Random(lesson.example.text)
    for _ in range(_SWAPS if spans else 0):
        words: list[str] = list(texts(lesson.layout.clause.words))
        for span in reversed(spans):
            words[span.start : span.end] = [rng.choice(values)]
        yield join(words)


class Discriminant:
    """Linear discriminant analysis. Unlike regression, its cost grows in step with the classes."""

    def __init__(self, classes: Sequence[Floats]) -> None:
        means = np.array([rows.mean(axis=0) for rows in classes])
        spread = np.concatenate([rows - mean for rows, mean in zip(classes, means, strict=True)])
        size = means.shape[1]
        scatter = spread.T @ spread + _SHRINKAGE * 0.5 / size * np.eye(size, dtype=np.float32)
        self._whiten = np.linalg.inv(np.linalg.cholesky(scatter / (len(spread) + _SHRINKAGE)))
        self._origin = means.mean(axis=0) * len(classes) / (len(classes) + 10)
        self._means = self._directions(means)

    def _directions(self, rows: Floats) -> Floats:
        white = (rows - self._origin) @ self._whiten.T
        return np.asarray(white / (np.linalg.norm(white, axis=-1, keepdims=True) + 1e-9))

    def likeness(self, vector: Floats) -> Floats:
        return self._means @ self._directions(vector)


def _terms(words: Words) -> set[str]:
    stems = [word.text[:5] for word in words]
    return {*stems, *(f"{a} {b}" for a, b in zip(["^", *stems], stems, strict=False))}


class Sample(NamedTuple):
    vector: Floats
    terms: dict[str, float]  # of length 1


class Terms:
    """Each command's words and word pairs, weighted by how few commands have them."""

    def __init__(self, commands: Sequence[Sequence[Words]]) -> None:
        counts = [
            Counter(term for words in command for term in _terms(words)) for command in commands
        ]
        owners = Counter(term for count in counts for term in count)
        self._size = len(commands)
        self._rarest = math.log(self._size + 2)
        self.rarity = {term: math.log((self._size + 2) / (n + 0.5)) for term, n in owners.items()}
        self._index: defaultdict[str, list[tuple[int, float]]] = defaultdict(list)
        for index, count in enumerate(counts):
            weights = {term: math.sqrt(n) * self.rarity[term] for term, n in count.items()}
            length = math.hypot(*weights.values())
            for term, weight in weights.items():
                self._index[term].append((index, weight / length))

    def weight(self, term: str) -> float:
        return self.rarity.get(term, self._rarest)

    def sample(self, vector: Floats, words: Words) -> Sample:
        weights = {term: self.weight(term) for term in sorted(_terms(words))}
        length = math.hypot(*weights.values())
        return Sample(vector, {term: weight / length for term, weight in weights.items()})

    def likeness(self, words: Words) -> Floats:
        weights = {term: self.weight(term) for term in sorted(_terms(words))}
        scores = np.zeros(self._size, np.float32)
        for term, weight in weights.items():
            for index, theirs in self._index.get(term, ()):
                scores[index] += weight * theirs
        return scores / np.float32(math.hypot(*weights.values()) or 1)


def telling_words(layout: Layout) -> Words:
    """All but the free texts and the numbers."""
    hidden = {i for s in layout.spans if s.argument.kind != "choice" for i in range(s.start, s.end)}
    return [word for i, word in enumerate(layout.clause.words) if i not in hidden]


def _frame(layout: Layout) -> tuple[tuple[str, str], ...]:
    """The arguments, each with the kind of word that introduces it."""
    return tuple((s.argument.name, cue_before(layout.clause, s.start)[1]) for s in layout.spans)


def _links(layout: Layout) -> set[tuple[str, str]]:
    """Each kind of preposition, with the argument that it is in or that it introduces."""
    words = layout.clause.words
    roles = {i: f"in {s.argument.name}" for s in layout.spans for i in range(s.start, s.end)}
    roles |= {phrase_start(words, s.start) - 1: s.argument.name for s in layout.spans}
    return {(class_of(w), roles.get(i, "")) for i, w in enumerate(words) if w.kind == "preposition"}


def _is_object(layout: Layout) -> bool:
    """Whether the verb acts on a value directly, so that it alone says what is to be done."""
    return any(cue == "verb" for _, cue in _frame(layout))


def contrast(groups: Sequence[Sequence[Sample]], sample: Sample) -> list[float]:
    """How far the sample is of each group rather than the others, by kernel ridge regression.

    It is fitted anew among the few likeliest commands, to bring out what tells just those apart.
    """
    known = [one for group in groups for one in group]
    columns = {
        term: i for i, term in enumerate({t: 0 for one in (*known, sample) for t in one.terms})
    }
    terms = np.zeros((len(known) + 1, len(columns)), np.float32)
    for row, one in zip(terms, (*known, sample), strict=True):
        row[[columns[term] for term in one.terms]] = list(one.terms.values())
    rows = np.hstack([np.array([one.vector for one in (*known, sample)]), _TERM_WEIGHT * terms])
    kernel = rows @ rows[:-1].T + 0.1
    labels = np.repeat(np.eye(len(groups)), [len(group) for group in groups], axis=0)
    fitted = np.linalg.solve(kernel[:-1] + _RIDGE * np.eye(len(known)), labels)
    return list(map(float, kernel[-1] @ fitted))


class Profile:
    """What one command's sentences are like."""

    def __init__(
        self,
        command: Definition,
        lessons: Sequence[Lesson],
        names: Sequence[Words],
        vectors: Vectors,
    ) -> None:
        layouts = [lesson.layout for lesson in lessons]
        clauses = [layout.clause for layout in layouts]
        described = [split(text) for text in descriptions(command)]
        self.phrases = [*map(telling_words, layouts), *described]
        self.verbs = Counter(c.words[c.verb].text for c in clauses if c.verb is not None)
        self._count = len(lessons)
        self._described = vectors.rows(descriptions(command))
        self._sentences = vectors.rows([*map(meaning_of, clauses), *descriptions(command)])
        self._skeletons = vectors.rows([*(one.skeleton for one in layouts), *descriptions(command)])
        self._verbs = vectors.rows(
            dict.fromkeys([*self.verbs, *(w[0].text for w in described if w)])
        )
        words = [word for phrase in (*self.phrases, *names) for word in phrase]
        self._words = vectors.rows(dict.fromkeys(word.text for word in words if word.is_content))
        self._known = {word.text for word in words}
        self._poles = poles(
            [word for phrase in self.phrases[: len(lessons) + 1] for word in phrase]
        )
        self._has_values = any(a.kind != "text" for a in command.arguments)
        self._frames = Counter(
            (one.clause.words[one.clause.verb].text, _frame(one))
            for one in layouts
            if one.clause.verb is not None
        )
        self._links = Counter(link for one in layouts for link in _links(one))
        self._moods = Counter(clause.mood for clause in clauses)

    def samples(self, terms: Terms) -> list[Sample]:
        pairs = zip(self._sentences, self.phrases, strict=True)
        return [terms.sample(vector, words) for vector, words in pairs][-_MOST_SAMPLES:]

    def features(self, layout: Layout, terms: Terms, vectors: Vectors) -> Features:
        clause = layout.clause
        sentence, skeleton = vectors[meaning_of(clause)], vectors[layout.skeleton]
        telling = telling_words(layout)
        content = [word.text for word in telling if word.is_content]
        weights = [terms.weight(word[:5]) for word in content]
        matches = [nearest(self._words, vectors[word]) ** 2 for word in content]
        closed = [word.text for word in telling if word.kind in ("preposition", "subordinator")]
        usual = _USUAL_MOODS.get(clause.mood, 0.015)
        said = poles(telling) - self._poles
        features = {
            "nearest": nearest(self._sentences, sentence),
            "described": nearest(self._described, sentence),
            "skeleton": nearest(self._skeletons, skeleton),
            "skeletons": nearest(centre(self._skeletons), skeleton),
            "words": float(np.average(matches, weights=weights)) if content else 0.3,
            "best word": max(matches, default=0.3),
            "new links": float(sum(word not in self._known for word in closed)),
            "links": sum(
                math.log(share(self._links[link], self._count, 0.1)) + 2 for link in _links(layout)
            ),
            "mood": math.log(share(self._moods[clause.mood], self._count, usual, 2)),
            "opposite": float(
                not self._has_values and any((a, -side) in self._poles for a, side in said)
            ),
        }
        if clause.verb is not None:
            verb = clause.words[clause.verb].text
            features["verb"] = nearest(self._verbs, vectors[verb]) ** 2
            features["verb share"] = self.verbs[verb] / (self._count + 1)
            if verb not in self._known and self.verbs:
                features["strange verb"] = 1 - features["verb"] ** 0.5
                features["strange verb on a value"] = features["strange verb"] * _is_object(layout)
            features["same frame"] = math.log1p(self._frames[verb, _frame(layout)])
        if clause.mood in STATEMENTS:
            features["unlike statement"] = float(not self._moods[clause.mood])
        return features
