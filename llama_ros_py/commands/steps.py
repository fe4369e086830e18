"""Finds the likeliest ways to take a sentence apart into steps and talk."""

import math
from dataclasses import dataclass, replace

from llama_ros_py.commands.language.clause import parse_clause
from llama_ros_py.commands.language.splitting import Break, find_breaks
from llama_ros_py.commands.language.words import Words
from llama_ros_py.commands.parts import Part, PartReader
from llama_ros_py.commands.repairs import Repaired, Repairer
from llama_ros_py.commands.result import Step

_MOST_JOINED = 4  # stretches between breaks that are tried as one clause
_BEAM = 8
_LEAST_OF_ONE_TOPIC = 0.15  # the chance that its "and" or its comma begins no new step


@dataclass(frozen=True)
class Split:
    merit: float = 1.0
    parts: tuple[Part, ...] = ()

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


class Splitter:
    def __init__(self, words: Words, reader: PartReader, repairer: Repairer) -> None:
        self._words, self._reader, self._repairer = words, reader, repairer
        names = [range(item.start + 1, item.end) for item in repairer.items(words)]
        breaks = find_breaks(words, repairer.lexicon, {at for inside in names for at in inside})
        self._breaks = [Break(0, 1.0), *breaks, Break(len(words), 1.0)]

    def splits(self) -> list[Split]:
        """The best first."""
        last = len(self._breaks) - 1
        best = [[Split()]]
        for end in range(1, last + 1):
            starts = (s for s in range(end) if end - s <= _MOST_JOINED or (s, end) == (0, last))
            found = [split for start in starts for split in self._extend(best[start], start, end)]
            best.append(sorted(found, key=lambda split: -split.merit)[:_BEAM])
        return best[-1]

    def _extend(self, splits: list[Split], start: int, end: int) -> list[Split]:
        """Each of the splits, with all between these two breaks as one more part."""
        first, *passed, last = self._breaks[start : end + 1]
        chance = last.chance * math.prod(1 - one.chance for one in passed)
        words = self._words[first.at : last.at]
        alone = len(words) == len(self._words)
        repaired = self._repairer.repair(words[1:] if words[0].text == "but" and start else words)
        own, longer = self._part(repaired, alone), []
        if repaired.certainty < 0.9:  # the "wait" of "wait time" corrects nothing
            own = max(own, self._part(Repaired(words), alone), key=_confidence)
        if own.is_one_topic and passed:
            chance = max(chance, _LEAST_OF_ONE_TOPIC * last.chance)
        after = self._words[last.at : last.at + 1]
        own = replace(own, is_listed=any(w.text in ("and", "then") for w in (words[0], *after)))
        for split in splits:
            part = self._with_borrowed_verb(split.parts[-1], own) if first.elliptic else own
            merit = split.merit * chance * part.merit
            if split.parts:
                merit *= _company(split.parts[-1], part, joined=first.chance > 0.5)
            if not part.step:
                merit *= 0.4 ** len(passed)  # that a long stretch is no command is no surprise
            longer.append(Split(merit, (*split.parts, part)))
        return longer

    def _with_borrowed_verb(self, earlier: Part, part: Part) -> Part:
        """For "the kitchen" in "go to the lab and then the kitchen"."""
        grafted = earlier.step and self._repairer.graft(earlier.clause.words, part.clause.words)
        if grafted and (whole := self._part(grafted, alone=False)).step:
            return whole
        if part.step:
            return part
        return replace(part, merit=0.1 * part.merit, clause=replace(part.clause, mood="order"))

    def _part(self, repaired: Repaired, alone: bool) -> Part:
        part = self._reader.part(parse_clause(repaired.words, self._repairer.lexicon), alone=alone)
        if not part.step or repaired.certainty == 1:
            return part
        step = replace(part.step, confidence=part.step.confidence * repaired.certainty)
        doubts = (*part.doubts, f"it was taken as {part.clause.text!r}")
        return replace(part, step=step, doubts=doubts)


def _confidence(part: Part) -> float:
    return part.step.confidence if part.step else 0.0


def _company(earlier: Part, part: Part, *, joined: bool) -> float:
    """How well two parts go together. `joined` says that a word or a pause is between them."""
    if any(one.step and one.clause.mood == "fragment" for one in (earlier, part)):
        return 0.1
    if len(earlier.clause.words) == 1 and earlier.merit < 1 and not joined:
        return 0.1  # a bare verb takes what follows as its object
    if not (earlier.step and part.step) or earlier.step.meaning == part.step.meaning:
        is_order = all(one.step or one.clause.mood == "forbidding" for one in (earlier, part))
        return 1.0 if joined or is_order else 0.4
    # Beside another step, a wish or a statement is more often its reason than a step itself.
    moods = {earlier.clause.mood, part.clause.mood}
    return 1.0 if moods <= {"order", "question", "forbidding"} else 0.2
