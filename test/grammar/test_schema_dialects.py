"""Schemas as libraries write them. Python's jsonschema is the judge of each reply."""

import json

import jsonschema
import pytest

from llama_ros_py.chat.messages import Tool
from llama_ros_py.chat.tools.lark import arguments_schema
from llama_ros_py.errors import LlamaError
from llama_ros_py.grammar.schema import PreparedSchema

DIGIT = {"type": "integer", "minimum": 0, "maximum": 9}
COLOUR = {"enum": ["red", "green", "blue"], "title": "Colour", "type": "string"}


def closed(properties, *required):
    fixed = {"type": "object", "additionalProperties": False}
    return fixed | {"properties": properties, "required": list(required)}


def tagged(tag, name):
    kind = {"const": tag, "default": tag, "title": "Kind", "type": "string"}
    return {"properties": {"kind": kind, name: DIGIT}, "required": [name], "type": "object"}


UNION = {
    "$defs": {"Go": tagged("go", "meters"), "Turn": tagged("turn", "meters")},
    "properties": {
        "action": {
            "discriminator": {"propertyName": "kind"},
            "oneOf": [{"$ref": "#/$defs/Go"}, {"$ref": "#/$defs/Turn"}],
        }
    },
    "required": ["action"],
    "type": "object",
}
ENFORCED = {
    "control characters": {"enum": ["a\x1bb", "\x00", "x\x7f\x0b", "tab\t"]},
    "control character in a name": closed({"a\x01": DIGIT}, "a\x01"),
    "dict[Enum, bool]": {
        "$defs": {"Colour": COLOUR},
        "additionalProperties": {"type": "boolean"},
        "propertyNames": {"$ref": "#/$defs/Colour"},
        "type": "object",
    },
    "zod's record": {
        "type": "object",
        "propertyNames": {"type": "string", "pattern": "^[a-c]$"},
        "additionalProperties": DIGIT,
    },
    "zod 3's optional": closed({"a": {"anyOf": [{"not": {}}, DIGIT]}, "b": {"not": {}}}),
    "set[Enum]": {
        "$defs": {"Colour": COLOUR},
        "items": {"$ref": "#/$defs/Colour"},
        "type": "array",
        "uniqueItems": True,
        "minItems": 2,
    },
    "a pattern for the listed name alone": closed({"a": {"type": "integer"}}, "a")
    | {"patternProperties": {"^a$": DIGIT}},
    "counts as floats": {"type": "string", "maxLength": 2.0, "minLength": 1.0},
    "the oldest $schema": DIGIT | {"$schema": "http://json-schema.org/schema#"},
    "draft 4": DIGIT
    | {"$schema": "http://json-schema.org/draft-04/schema#", "exclusiveMaximum": True},
    "draft 7's tuple": {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "type": "array",
        "items": [DIGIT, COLOUR],
        "additionalItems": False,
    },
    "a reference to a property": closed({"a": DIGIT, "b": {"$ref": "#/properties/a"}}, "b"),
    "an enum with a not": {"enum": [1, 2, 3], "not": {"const": 2}},
    "optional properties in a list": {
        "type": "array",
        "items": closed({"x": DIGIT, "y": DIGIT, "z": COLOUR}, "y"),
        "maxItems": 2,
    },
}


@pytest.mark.filterwarnings("ignore:The metaschema specified by")
@pytest.mark.parametrize("name", ENFORCED)
def test_random_replies_are_valid_without_a_later_check(kit, name):
    constraints = [kit.compile("schema", json.dumps(ENFORCED[name])) for _ in range(15)]
    replies = {kit.walk(constraint, seed) for seed, constraint in enumerate(constraints)}
    assert len(replies) > 1 and not constraints[0].warnings
    for reply in replies:
        jsonschema.validate(json.loads(reply), ENFORCED[name])
    for constraint in constraints:
        constraint.check()


@pytest.mark.parametrize(
    "text, fits",
    [
        ('{"start":1,"id":0,"end":2}', True),
        ('{"id":0,"end":2,"start":1}', True),
        ('{"id":0}', True),
        ('{"start":1,"end":2}', False),
        ('{"id":0,"end":2,"end":2}', False),
    ],
)
def test_optional_properties_come_in_any_order_and_once(kit, text, fits):
    schema = closed({"end": DIGIT, "id": DIGIT, "start": DIGIT}, "id")
    assert kit.matches("schema", json.dumps(schema), text) == fits


def test_a_tagged_union_as_a_tool_gets_its_tag_and_no_invented_argument(kit):
    schema = arguments_schema(Tool("act", "", UNION), 0, 64)
    source = "\n".join(["start: arguments_0", *schema.rules])
    actions = [json.loads(kit.walk(kit.compile("lark", source), seed)) for seed in range(10)]
    assert {(*call, *call["action"]) for call in actions} == {("action", "kind", "meters")}
    assert {call["action"]["kind"] for call in actions} == {"go", "turn"} and not schema.warnings


DECIMAL = {"type": "string", "pattern": r"^(?!^[-+.]*$)[+-]?0*\d*\.?\d*$"}


@pytest.mark.parametrize(
    "schema, good, bad, cause",
    [
        (DECIMAL, "-1.5", "-.", "does not match"),
        ({"pattern": r"^(.)[(?=]\1$"}, "a?a", "a?b", "does not match"),
        ({"items": DIGIT, "uniqueItems": True}, [1, 2], [1, 1], "non-unique"),
        ({"contains": {"const": 1}}, [2, 1], [2], "contain"),
        ({"not": {"const": 1}}, 2, 1, "should not"),
        ({"dependencies": {"a": ["b"]}}, {"a": 1, "b": 1}, {"a": 1}, "dependency"),
        ({"if": {"minimum": 5}, "then": {"multipleOf": 0.1}}, 5.3, 5.35, "multiple"),
        (
            {"oneOf": [{"type": "number"}, {"type": "integer"}]},
            1.5,
            1,
            "several options of a oneOf",
        ),
    ],
)
def test_what_cannot_be_enforced_is_checked_at_the_end(kit, schema, good, bad, cause):
    for value in (good, bad):
        constraint = kit.compile("schema", json.dumps(schema))
        assert kit.feed(constraint, json.dumps(value, separators=(",", ":")))
        if value is good:
            constraint.check()
    with pytest.raises(LlamaError, match=f"the reply does not fit its schema at .*{cause}"):
        constraint.check()


def test_a_check_that_would_take_for_ever_is_given_up():
    schema = PreparedSchema({"not": {"pattern": "^(a|a|aa)+(?=b)"}})
    with pytest.raises(LlamaError, match="cannot be checked"):
        schema.check(json.dumps("a" * 5000))
