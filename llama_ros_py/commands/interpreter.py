"""From a sentence to its steps, a confidence and a verdict."""

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from llama_ros_py.commands.language import english
from llama_ros_py.commands.language.clause import STATEMENTS, Clause, forbidden_part, parse_clause
from llama_ros_py.commands.language.splitting import Break, find_breaks
from llama_ros_py.commands.language.words import Words, split, texts
from llama_ros_py.commands.learned import Learned
from llama_ros_py.commands.opinion import ScoreTexts, consult
from llama_ros_py.commands.reader import Reading, judge
from llama_ros_py.commands.repairs import Repaired, Repairer, without_stumbles
from llama_ros_py.commands.result import Interpretation, Step, Verdict
from llama_ros_py.commands.vectors import Vectors

_LEAST_IN_SCOPE = 0.12  # below it a clause is no command, and nothing is asked
_LEAST_ALTERNATIVE = 0.05
_MOST_JOINED = 4  # parts of a sentence that are tried as one clause
_BEAM = 8


@dataclass(frozen=True)
class _Part:
    """A stretch of the sentence, as one step or as none."""

    clause: Clause
    merit: float  # how well it stands alone, against other ways to split the sentence
    step: Step | None = None
    faults: tuple[str, ...] = ()  # with any, nothing is carried out
    doubts: tuple[str, ...] = ()
    alternatives: tuple[Step, ...] = ()
    why_none: str = ""
    no_command: float = 1.0  # the chance of that, for a part without a step
    joined: bool = False  # to the part before it, by a word or a pause


@dataclass(frozen=True)
class _Split:
    merit: float = 1.0
    parts: tuple[_Part, ...] = ()

    @property
    def steps(self) -> list[Step]:
        """A step without arguments that is said twice running, as in "stop, halt", is one."""
        steps: list[Step] = []
        for step in (part.step for part in self.parts if part.step):
            if steps and not step.arguments and steps[-1].meaning == step.meaning:
                steps[-1] = max(steps[-1], step, key=lambda one: one.confidence)
            else:
                steps.append(step)
        return steps


def interpret(
    learned: Learned,
    text: str,
    vectors: Vectors,
    allowed: Collection[str],
    least: float,
    score_texts: ScoreTexts | None = None,
) -> Interpretation:
    """`allowed` names the commands that may be given, all if it is empty."""
    if exact := learned.look_up(text, allowed):
        return exact
    if not (words := without_stumbles(split(text))):
        return Interpretation(text, "none", (), 1.0, reason="the sentence has no words")
    parser = _SentenceParser(learned, words, vectors, allowed)
    splits = parser.splits()
    if score_texts and parser.reconsider(splits[0], score_texts):
        splits = parser.splits()
    best = splits[0]
    if not (steps := best.steps):
        return Interpretation(
            text, "none", (), best.parts[-1].no_command, reason=best.parts[-1].why_none
        )
    meaning = [step.meaning for step in steps]
    agreeing = sum(s.merit for s in splits if [step.meaning for step in s.steps] == meaning)
    of_split = agreeing / sum(one.merit for one in splits)
    confidence = of_split * math.prod(step.confidence for step in steps)
    weakest = min(
        (p for p in best.parts if p.step), key=lambda p: p.step.confidence if p.step else 1
    )
    verdict: Verdict
    if faults := [*(fault for part in best.parts for fault in part.faults), *_asides(best)]:
        verdict, confidence, reason = "unsure", 0.0, "; ".join(faults)
    elif confidence >= least:
        verdict, reason = "command", ""
    else:
        doubts = list(weakest.doubts)
        if of_split < least:
            doubts.insert(0, "it is unclear how many steps there are")
        verdict, reason = "unsure", "; ".join(doubts)
    return Interpretation(text, verdict, tuple(steps), confidence, weakest.alternatives, reason)


def _company(earlier: _Split, part: _Part) -> float:
    """Beside another step, a wish or a statement is more often its reason than a step itself."""
    last = earlier.parts[-1] if earlier.parts else None
    if not last:
        return 1.0
    if any(one.step and one.clause.mood == "fragment" for one in (last, part)):
        return 0.1
    if len(last.clause.words) == 1 and last.merit < 1 and not part.joined:
        return 0.1  # a bare verb takes what follows as its object
    if not (last.step and part.step) or last.step.meaning == part.step.meaning:
        return 1.0
    return (
        1.0 if {last.clause.mood, part.clause.mood} <= {"order", "question", "forbidding"} else 0.2
    )


def _asides(split: _Split) -> Iterator[str]:
    """Beside its steps, a sentence may hold talk, but no order or condition that is passed over."""
    for part in split.parts:
        first = part.clause.words[0].text
        if first in english.CONDITIONS and part.clause.mood != "question":
            yield f"{part.clause.text!r} sets a condition or a time, which steps cannot have"
        elif not part.step and part.clause.mood == "order" and len(part.clause.words) > 1:
            yield f"{part.clause.text!r} was not understood"


class _SentenceParser:
    def __init__(
        self, learned: Learned, words: Words, vectors: Vectors, allowed: Collection[str]
    ) -> None:
        self._learned, self._words, self._vectors, self._allowed = learned, words, vectors, allowed
        self._verbs = learned.material.verbs
        self._repairer = Repairer(self._verbs, learned.vocabularies_in(words), vectors)
        self._parts: dict[tuple[str, ...], _Part] = {}
        self._readings: dict[Clause, list[Reading]] = {}

    def reconsider(self, split: _Split, score_texts: ScoreTexts) -> bool:
        """Gets a second opinion on each close call among its steps. False if there was none."""
        clauses = [p.clause for p in split.parts if p.step and p.clause in self._readings]
        clauses = [clause for clause in clauses if consult(self._readings[clause], score_texts)]
        for clause in clauses:
            self._readings[clause] = judge(self._readings[clause], self._learned.model)
        self._parts = {key: part for key, part in self._parts.items() if part.clause not in clauses}
        return bool(clauses)

    def splits(self) -> list[_Split]:
        """The ways to take the sentence apart, the best first."""
        words = self._words
        self._vectors.fetch(word.text for word in words)
        breaks = [Break(0, 1.0), *find_breaks(words, self._verbs), Break(len(words), 1.0)]
        best = [[_Split()]]
        for end in range(1, len(breaks)):
            found = []
            for start in range(end):
                if end - start > _MOST_JOINED and (start, end) != (0, len(breaks) - 1):
                    continue
                chance = breaks[end].chance * math.prod(
                    1 - b.chance for b in breaks[start + 1 : end]
                )
                for earlier in best[start]:
                    part = self._stretch(earlier, breaks[start], breaks[end].at)
                    part = replace(part, joined=breaks[start].chance > 0.5)
                    merit = earlier.merit * chance * part.merit * _company(earlier, part)
                    if not part.step and end - start > 1 and part.clause.mood != "forbidding":
                        merit *= 0.4  # that a long stretch is no command is no surprise
                    found.append(_Split(merit, (*earlier.parts, part)))
            best.append(sorted(found, key=lambda one: -one.merit)[:_BEAM])
        return best[-1]

    def _stretch(self, earlier: _Split, start: Break, end: int) -> _Part:
        words = self._words[start.at + (start.at and self._words[start.at].text == "but") : end]
        repaired = self._repairer.repair(words)
        part = self._part(repaired)
        if start.elliptic and earlier.parts[-1].step:
            core = parse_clause(repaired.words).words
            if grafted := self._repairer.graft(earlier.parts[-1].clause.words, core):
                whole = self._part(grafted)
                return whole if whole.step or not part.step else part
        if start.elliptic and not part.step:
            return replace(part, merit=0.1 * part.merit, clause=replace(part.clause, mood="order"))
        return part

    def _part(self, repaired: Repaired) -> _Part:
        if (key := texts(repaired.words)) not in self._parts:
            self._parts[key] = self._read(parse_clause(repaired.words, self._verbs))
        part = self._parts[key]
        if not part.step or repaired.certainty == 1:
            return part
        step = replace(part.step, confidence=part.step.confidence * repaired.certainty)
        return replace(
            part, step=step, doubts=(*part.doubts, f"it was taken as {part.clause.text!r}")
        )

    def _read(self, clause: Clause) -> _Part:
        learned = self._learned
        if exact := learned.look_up_clause(clause, self._allowed):
            return _Part(
                clause, 1.0, exact.steps[0] if exact.steps else None, why_none=exact.reason
            )
        without: set[str] = set()
        if clause.mood == "forbidding":
            without, settled = self._forbidden(clause)
            if settled:
                return _Part(clause, 0.9, why_none="the order is negated")
        if clause not in self._readings:
            self._readings[clause] = learned.read(clause, self._vectors, without)
        readings = self._readings[clause]
        open_ones = [r for r in readings if not self._allowed or r.name in self._allowed]
        in_scope = open_ones[0].in_scope * sum(r.of_command for r in open_ones) if open_ones else 0
        least = 0.5 if without else _LEAST_IN_SCOPE
        if in_scope < least:
            why = "the order is negated" if without else "it is like none of the commands"
            if readings and readings[0].in_scope >= least and readings[0] not in open_ones:
                why = f"it sounds like {readings[0].name}, which is not allowed"
            return _Part(
                clause,
                0.3 if clause.mood == "order" else 0.8,
                why_none=why,
                no_command=1 - in_scope,
            )
        best, *others = open_ones
        merit = best.confidence**1.5 * (0.3 if best.filling.faults else 1)
        if (
            clause.mood in STATEMENTS
            and in_scope < 0.5
            and len(clause.words) < len(self._words) - 1
        ):
            return _Part(
                clause, 0.8 * (1 - in_scope), why_none="it is a statement", no_command=1 - in_scope
            )
        alternatives = [_step(r) for r in others if r.of_command > _LEAST_ALTERNATIVE]
        faults = tuple(f"{best.name}: {fault}" for fault in best.filling.faults)
        return _Part(
            clause,
            max(merit, 0.02),
            _step(best),
            faults,
            _doubts(best, others),
            tuple(alternatives),
        )

    def _forbidden(self, clause: Clause) -> tuple[set[str], bool]:
        """The commands that a negated order cannot be, and whether it is surely none at all.

        It may still be another one: "don't move" can be the command to stand still.
        """
        core = forbidden_part(clause.words) or ()
        if not core:
            return set(), False
        opening = texts(clause.words[: len(clause.words) - len(core)])
        plain = parse_clause(core, self._verbs)
        best = self._learned.read(plain, self._vectors, ())[0]
        theirs = [lesson.layout.clause for lesson in best.skill.lessons]
        its_verb = any(c.verb is not None and c.words[c.verb].text == core[0].text for c in theirs)
        ceases = opening[0] in english.CEASING
        alike = {(word,) for word in english.CEASING} if ceases else {opening}
        if not its_verb and any(texts(c.words[: len(opening)]) in alike for c in theirs):
            return set(), False
        whole = best.confidence > 0.5 and not best.filling.faults and plain.verb is not None
        return {best.name}, whole and not ceases


def _step(reading: Reading) -> Step:
    arguments = reading.skill.command.complete(reading.filling.values)
    return Step(reading.name, arguments, reading.confidence)


def _doubts(best: Reading, others: list[Reading]) -> tuple[str, ...]:
    """What to ask about, the gravest first."""
    doubts = [(best.in_scope, f"it may not be an order to {best.name}")]
    if others:
        doubts.append((best.of_command, f"it may be {best.name} or {others[0].name}"))
    if best.skill.command.arguments:
        doubts.append((best.of_spans, f"it is unclear which words give {best.name}'s arguments"))
    doubts += [(best.filling.certainty, doubt) for doubt in best.filling.doubts]
    stray = [
        said
        for kind, words in best.leftovers.items()
        if f"stray {kind}" in best.evidence
        for said in words
    ]
    if stray:
        doubts.append((0.8, f"{', '.join(map(repr, stray))} was not understood"))
    doubts.sort()
    return tuple(doubt for rank, (chance, doubt) in enumerate(doubts) if not rank or chance <= 0.8)
