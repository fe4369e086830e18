"""A stretch of a sentence as one step or as none, with what to ask if it is unsure."""

import itertools
from collections.abc import Collection
from dataclasses import dataclass, replace

from llama_ros_py.commands.definition import Definition
from llama_ros_py.commands.judging import Reading, judge
from llama_ros_py.commands.language import english
from llama_ros_py.commands.language.clause import STATEMENTS, Clause, forbidden_part, parse_clause
from llama_ros_py.commands.language.words import texts
from llama_ros_py.commands.learned import Learned
from llama_ros_py.commands.opinion import ScoreTexts, consult
from llama_ros_py.commands.profiles import descriptions
from llama_ros_py.commands.result import Step
from llama_ros_py.commands.vectors import Vectors

# Below either of these a clause is no command, and nothing is asked.
_LEAST_IN_SCOPE, _LEAST_ORDER = 0.37, 0.1
_LEAST_OF_A_TOPIC = 0.22  # its sentences vary more, so a fainter likeness is worth a question
_LEAST_STATED, _LEAST_STATED_ASIDE = 0.2, 0.5  # the same for a statement, alone and beside others
_LEAST_ALTERNATIVE = 0.05
_WORTH_ASKING = 0.8
_NEGATED = "the order is negated"


@dataclass(frozen=True)
class Part:
    clause: Clause
    merit: float  # how well it stands alone, against other ways to split the sentence
    step: Step | None = None
    faults: tuple[str, ...] = ()  # with any, nothing is carried out
    doubts: tuple[str, ...] = ()
    alternatives: tuple[Step, ...] = ()
    why_none: str = ""
    no_command: float = 1.0  # the chance of that, for a part without a step
    is_barred: bool = False  # it is a command, but not an allowed one
    is_one_topic: bool = False  # all of it is clearly about one command without arguments
    is_listed: bool = False  # an "and" or a "then" joins it to another part


class PartReader:
    """For the clauses of one sentence, each of which it reads once."""

    def __init__(self, learned: Learned, vectors: Vectors, allowed: Collection[str]) -> None:
        self._learned, self._vectors, self._allowed = learned, vectors, allowed
        self._readings: dict[tuple[str, ...], list[Reading]] = {}

    def reconsider(self, clause: Clause, score_texts: ScoreTexts) -> bool:
        """Gets a second opinion, if the clause is a close call. False if there was none."""
        readings = self._readings.get(texts(clause.words), [])
        if consulted := consult(readings, score_texts):
            readings[:] = judge(readings, self._learned.weights)
        return consulted

    def part(self, clause: Clause, *, alone: bool) -> Part:
        """`alone` says that the clause is the whole sentence."""
        if exact := self._learned.look_up_clause(clause, self._allowed):
            step, known = next(iter(exact.steps), None), self._learned.look_up_clause(clause, ())
            return Part(clause, 1.0, step, why_none=exact.reason, is_barred=known != exact)
        readings = self._read(clause)
        if clause.mood == "forbidding":
            readings = self._not_forbidden(clause, readings)
            if not readings or readings[0].in_scope * readings[0].of_command < 0.3:
                return Part(clause, 0.9, why_none=_NEGATED)
        permitted = [r for r in readings if not self._allowed or r.name in self._allowed]
        if not permitted or sum(reading.of_command for reading in permitted) < _LEAST_IN_SCOPE:
            barred = readings[0].in_scope >= _LEAST_IN_SCOPE and readings[0] not in permitted
            why = f"it sounds like {readings[0].name}, which is not allowed" if barred else ""
            return replace(_no_step(clause, 0.0, why), is_barred=barred)
        best, *others = permitted
        chance = best.in_scope * best.is_order
        if best.in_scope < (_LEAST_OF_A_TOPIC if best.skill.is_topic else _LEAST_IN_SCOPE):
            return _no_step(clause, chance)
        least_stated = _LEAST_STATED if alone else _LEAST_STATED_ASIDE
        is_one_topic = best.skill.is_topic and best.of_command > 0.95 and best.in_scope > 0.55
        if is_one_topic and alone:  # "my tires are old should I change them" is worth a question
            least_stated = 0.0
        if best.is_order < _LEAST_ORDER or (clause.mood in STATEMENTS and chance < least_stated):
            return _no_step(clause, chance, f"it speaks of {best.name}, but does not order it")
        is_flawed = best.filling.faults or ("verb" in best.leftovers and not best.skill.is_topic)
        return Part(
            clause,
            max(0.02, best.confidence**1.5 * (0.3 if is_flawed else 1)),
            _step(best),
            tuple(f"{best.name}: {fault}" for fault in best.filling.faults),
            _doubts(best, others),
            tuple(_step(other) for other in others if other.of_command > _LEAST_ALTERNATIVE),
            is_one_topic=is_one_topic,
        )

    def _read(self, clause: Clause) -> list[Reading]:
        if (key := texts(clause.words)) not in self._readings:
            self._readings[key] = self._learned.read(clause, self._vectors)
        return self._readings[key]

    def _not_forbidden(self, clause: Clause, readings: list[Reading]) -> list[Reading]:
        """A negated order may be another command: "don't move" can be the one to stand still."""
        if not (core := forbidden_part(clause.words)):
            return readings
        affirmed = parse_clause(core, self._learned.material.lexicon)
        best = self._read(affirmed)[0]
        opening = texts(clause.words[: len(clause.words) - len(core)])
        ceases = opening[0] in english.CEASING
        openings = {(word,) for word in english.CEASING} if ceases else {opening}
        theirs = [lesson.layout.clause for lesson in best.skill.lessons]
        said_so = any(texts(other.words[: len(opening)]) in openings for other in theirs)
        if said_so and not any(other.verb_text == core[0].text for other in theirs):
            return readings  # its own examples are negated, as "stop recording" is
        if _ceases(best.skill.command, core[0].text):
            for reading in readings:
                if reading.name == best.name:
                    reading.leftovers.pop("negation", None)
            return judge(readings, self._learned.weights)
        whole = best.confidence > 0.5 and not best.filling.faults
        if whole and affirmed.verb is not None and not ceases:
            return []
        return judge([r for r in readings if r.name != best.name], self._learned.weights)


def _ceases(command: Definition, verb: str) -> bool:
    """Whether the command is described as the end of that, as "Stop moving" is of "move"."""
    return any(
        first.text in english.CEASING and second.text.startswith(verb.removesuffix("e"))
        for words in descriptions(command)
        for first, second in itertools.pairwise(words)
    )


def _no_step(clause: Clause, chance: float, why: str = "") -> Part:
    merit = (0.3 if clause.mood == "order" else 0.8) * (1 - chance)
    why = why or "it is like none of the commands"
    return Part(clause, merit, why_none=why, no_command=1 - chance)


def _step(reading: Reading) -> Step:
    arguments = reading.skill.command.complete(reading.filling.values)
    return Step(reading.name, arguments, 0.0 if reading.filling.faults else reading.confidence)


def _doubts(best: Reading, others: list[Reading]) -> tuple[str, ...]:
    """What to ask about, the gravest first."""
    doubts = [(best.in_scope * best.is_order, f"it may not be the command {best.name}")]
    if others:
        doubts.append((best.of_command, f"it may be {best.name} or {others[0].name}"))
    if best.skill.command.arguments:
        doubts.append((best.of_spans, f"it is unclear which words give {best.name}'s arguments"))
    doubts += [(best.filling.certainty, doubt) for doubt in best.filling.doubts]
    if stray := [repr(said) for words in best.grave_leftovers.values() for said in words]:
        chance = best.is_whole / best.is_order
        doubts.append((chance, f"{best.name} has no place for {', '.join(stray)}"))
    (_, gravest), *rest = sorted(doubts)
    return gravest, *(doubt for chance, doubt in rest if chance <= _WORTH_ASKING)
