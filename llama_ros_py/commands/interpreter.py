"""From a sentence to its steps, a confidence and a verdict."""

import math
from collections.abc import Collection, Iterator
from dataclasses import replace

from llama_ros_py.commands.language import english
from llama_ros_py.commands.language.words import split
from llama_ros_py.commands.learned import Learned
from llama_ros_py.commands.opinion import ScoreTexts
from llama_ros_py.commands.parts import Part, PartReader
from llama_ros_py.commands.repairs import Repairer, without_stumbles
from llama_ros_py.commands.result import Interpretation
from llama_ros_py.commands.steps import Split, Splitter
from llama_ros_py.commands.vectors import Vectors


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
        return Interpretation(text, "none", confidence=1.0, reason="the sentence has no words")
    reader = PartReader(learned, vectors, allowed)
    material = learned.material
    repairer = Repairer(material.lexicon, material.vocabularies_in(words), vectors)
    splitter = Splitter(words, reader, repairer)
    splits = splitter.splits()
    if score_texts:
        clauses = [part.clause for part in splits[0].parts if part.step]
        if sum(reader.reconsider(clause, score_texts) for clause in clauses):
            splits = splitter.splits()
    return _verdict(text, splits, least)


def _verdict(text: str, splits: list[Split], least: float) -> Interpretation:
    best = splits[0]
    meaning = [step.meaning for step in best.steps]
    agreeing = sum(s.merit for s in splits if [step.meaning for step in s.steps] == meaning)
    of_split = agreeing / (sum(one.merit for one in splits) or 1)
    if not best.steps:
        part = best.parts[-1]
        return Interpretation(text, "none", (), of_split * part.no_command, reason=part.why_none)
    confidence = of_split * math.prod(step.confidence for step in best.steps)
    weakest = min(best.parts, key=lambda part: part.step.confidence if part.step else math.inf)
    found = Interpretation(text, "command", tuple(best.steps), confidence, weakest.alternatives)
    if faults := [fault for part in best.parts for fault in _faults(part)]:
        return replace(found, verdict="unsure", confidence=0.0, reason="; ".join(faults))
    if confidence >= least:
        return found
    doubts = list(weakest.doubts)
    if of_split < least or not doubts:
        doubts.insert(0, "it is unclear how many steps there are")
    return replace(found, verdict="unsure", reason="; ".join(doubts))


def _faults(part: Part) -> Iterator[str]:
    """Beside its steps, a sentence may hold talk, but no order or condition that is passed over."""
    yield from part.faults
    clause = part.clause
    may_be_a_cry = len(clause.words) == 1 and not part.is_listed  # "great"
    if part.is_barred:
        yield f"{clause.text!r} was passed over: {part.why_none}"
    elif (
        clause.words[0].text in english.CONDITIONS and clause.mood != "question" and part.merit < 1
    ):
        yield f"{clause.text!r} sets a condition or a time, which steps cannot have"
    elif not part.step and clause.mood == "order" and not may_be_a_cry and part.merit < 1:
        yield f"{clause.text!r} was not understood: {part.why_none}"
