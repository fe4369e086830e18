"""A command set that is ready to read sentences. Any thread may look a sentence up."""

from collections.abc import Callable, Collection, Mapping

from llama_ros_py.commands.cache import LearnedCache
from llama_ros_py.commands.judging import AllWeights, Reading
from llama_ros_py.commands.language.clause import Clause, parse_clause
from llama_ros_py.commands.language.words import Words, split
from llama_ros_py.commands.learning import fit_weights
from llama_ros_py.commands.material import Material
from llama_ros_py.commands.reader import Reader
from llama_ros_py.commands.result import Interpretation, Step
from llama_ros_py.commands.vectors import Embed, Floats, Vectors

_Meanings = dict[tuple[str, ...], Step | None]


class Learned:
    def __init__(self, material: Material, weights: AllWeights, vectors: Vectors) -> None:
        self.material, self.weights = material, weights
        self.names = [command.name for command in material.commands.commands]
        self.reader = Reader(material, material.lessons, vectors)
        for index in range(len(self.names)):
            self.reader.skill(index, vectors)
        self._others = vectors.rows(clause.plain for clause in material.no_commands(vectors))
        self._sentences: _Meanings = {_key(split(text)): None for text in material.commands.other}
        self._clauses: _Meanings = {_key(clause.words): None for clause in material.other}
        clashing = set()
        for command, lessons in zip(material.commands.commands, material.lessons, strict=True):
            for lesson in lessons:
                step = Step(command.name, command.complete(lesson.example.values))
                self._sentences[_key(split(lesson.example.text))] = step
                if self._clauses.setdefault(key := _key(lesson.layout.clause.words), step) != step:
                    clashing.add(key)
        for key in clashing:  # their politeness alone tells them apart
            del self._clauses[key]
        self.vectors: Mapping[str, Floats] = vectors.everything()

    def look_up(self, text: str, allowed: Collection[str]) -> Interpretation | None:
        """The meaning of a sentence that the file has word for word, politeness apart."""
        words = split(text)
        if found := _found(self._sentences, _key(words), text, allowed):
            return found
        key = _key(parse_clause(words, self.material.lexicon).words)
        if len(set(key)) == 1 and (step := self._clauses.get(key[:1])) and not step.arguments:
            key = key[:1]  # "stop stop stop"
        return _found(self._clauses, key, text, allowed)

    def look_up_clause(self, clause: Clause, allowed: Collection[str]) -> Interpretation | None:
        return _found(self._clauses, _key(clause.words), clause.text, allowed)

    def read(self, clause: Clause, vectors: Vectors) -> list[Reading]:
        return self.reader.read(clause, self.weights, vectors, self._others)


def _key(words: Words) -> tuple[str, ...]:
    """Punctuation counts only after a negation: "Don't! Stop!" is not "don't stop"."""
    cut = {at for at in range(1, len(words)) if words[at - 1].kind == "negation"}
    return tuple(
        "," * (at in cut and word.after_pause) + word.text for at, word in enumerate(words)
    )


def _found(
    meanings: _Meanings, key: tuple[str, ...], text: str, allowed: Collection[str]
) -> Interpretation | None:
    if key not in meanings:
        return None
    if not (step := meanings[key]):
        return Interpretation(
            text, "none", (), 1.0, reason="the command file lists it under `other`"
        )
    if allowed and step.name not in allowed:
        return Interpretation(
            text, "none", (), 1.0, reason=f"it is {step.name}, which is not allowed"
        )
    return Interpretation(text, "command", (step,), 1.0)


def learn(
    material: Material,
    embed: Embed,
    report: Callable[[int, int], None],
    cache: LearnedCache | None = None,
) -> Learned:
    """`report` gets how much is done and the total. It may raise to give up."""
    report(0, 0)
    if cache and (kept := cache.load()):
        return Learned(material, kept[0], Vectors(embed, kept[1]))
    vectors = Vectors(embed, {})
    vectors.fetch(material.texts())
    weights = fit_weights(material, vectors, report)
    # Through a second store, which so holds only what reading needs.
    learned = Learned(material, weights, Vectors(lambda texts: list(vectors.rows(texts)), {}))
    if cache:
        cache.save(weights, learned.vectors)
    return learned
