"""The words of a clause that neither give an argument nor are usual for the command.

Each is a reason to doubt the reading: it may be a second place, a condition or a further order.
"""

from collections.abc import Collection, Iterator

from llama_ros_py.commands.arguments.lessons import Layout
from llama_ros_py.commands.arguments.mentions import Mention
from llama_ros_py.commands.arguments.skill import Skill
from llama_ros_py.commands.language import english
from llama_ros_py.commands.language.quantities import find_quantities
from llama_ros_py.commands.language.words import spell, texts

_Stretch = tuple[str, int, int]  # its kind, start and end


def find_leftovers(
    skill: Skill, layout: Layout, verbs: Collection[str], named: Collection[Mention]
) -> dict[str, list[str]]:
    """By kind. `verbs` are those of all commands, and `named` the values of any of them."""
    words, free = layout.clause.words, set(layout.carrier_at)
    stretches = (
        *_numbers(skill, layout),
        *_values(skill, layout),
        *_foreign_values(skill, layout, named),
        *_words(skill, layout, verbs),
    )
    found: dict[str, list[str]] = {}
    for kind, start, end in stretches:
        usual = all(skill.spans.carriers[word.text] for word in words[start:end])
        if free.issuperset(range(start, end)) and not usual:
            found.setdefault(kind, []).append(spell(words[start:end]))
            free.difference_update(range(start, end))
    return found


def _numbers(skill: Skill, layout: Layout) -> Iterator[_Stretch]:
    words = layout.clause.words
    for quantity in () if skill.passes_over_numbers else find_quantities(words):
        if quantity.unit or words[quantity.start].text not in ("one", "first", "second"):
            yield "number", quantity.start, quantity.end


def _values(skill: Skill, layout: Layout) -> Iterator[_Stretch]:
    words, given = layout.clause.words, [span.value for span in layout.spans]
    for vocabulary in skill.vocabularies.values():
        for mention in vocabulary.find(words):
            is_origin = "from" in texts(words[max(0, mention.start - 2) : mention.start])
            is_other = mention.certainty > 0.8 and mention.value not in given
            if is_other and words[mention.start].is_content and not is_origin:
                yield "value", mention.start, mention.end


def _foreign_values(skill: Skill, layout: Layout, named: Collection[Mention]) -> Iterator[_Stretch]:
    """Such as "loading dock", a place of another command, for the command to dock."""
    words = layout.clause.words
    own = {choice for argument in skill.command.arguments for choice in argument.choices}
    for mention in named:
        is_all = mention.end - mention.start == len(words)
        is_noun = is_all or (mention.start > 0 and words[mention.start - 1].kind == "determiner")
        is_described = skill.spans.described.issuperset(texts(words[mention.start : mention.end]))
        if mention.certainty == 1 and is_noun and mention.value not in own and not is_described:
            yield "foreign value", mention.start, mention.end


def _words(skill: Skill, layout: Layout, verbs: Collection[str]) -> Iterator[_Stretch]:
    clause = layout.clause
    for at, word in enumerate(clause.words):
        if word.text in english.CONDITIONS and clause.mood in ("order", "wish"):
            yield "condition", at, at + 1
        elif word.kind == "negation" or word.text in ("or", "but"):
            yield "negation", at, at + 1
        elif word.is_content and at != clause.verb and word.text not in skill.spans.described:
            is_noun = clause.words[at - 1].kind in ("determiner", "preposition")
            is_order = clause.verb is not None and word.text in verbs and not is_noun
            yield "verb" if is_order else "word", at, at + 1
