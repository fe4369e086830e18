import importlib
import json
import random
import sys
from decimal import Decimal

import jsonschema
import numpy as np
import pytest
from geometry_msgs.msg import Twist
from rclpy.serialization import deserialize_message, serialize_message
from std_msgs import msg as std
from std_srvs.srv import SetBool
from type_description_interfaces.msg import FieldType

from llama_ros_py.action import GenerateResponse
from llama_ros_py.backend.model import Model
from llama_ros_py.errors import LlamaError
from llama_ros_py.grammar.constraint import ConstraintCompiler
from llama_ros_py.grammar.definition import Grammar
from llama_ros_py.models import resolve
from llama_ros_py.typed import describe, load_message, schema_for, type_name_of

CLASSES = [
    value
    for package in ("std_msgs", "geometry_msgs", "sensor_msgs")
    for value in vars(importlib.import_module(f"{package}.msg")).values()
    if isinstance(value, type)
] + [FieldType, SetBool.Request, GenerateResponse.Goal]


@pytest.fixture(scope="module")
def typed_kit():
    path = resolve(repo="HuggingFaceTB/SmolLM2-135M-Instruct", quantization="f16").model
    model = Model(path, vocab_only=True)
    pieces = [model.vocab.piece(token) for token in range(model.vocab.n_tokens)]
    closers = np.array([piece in (b'"', b"]", b"}", b",") for piece in pieces])
    yield model.vocab, ConstraintCompiler(model.vocab), closers


def constraint_for(typed_kit, type_name):
    return typed_kit[1].compile(Grammar("schema", json.dumps(schema_for(type_name))))


def admits(typed_kit, type_name, text):
    constraint = constraint_for(typed_kit, type_name)
    for token in typed_kit[0].tokenize(text):
        if not constraint.allows(token):
            return False
        constraint.accept(token)
    return constraint.complete


def random_reply(typed_kit, type_name, seed, closing):
    vocab, _, closers = typed_kit
    constraint, rng, tokens = constraint_for(typed_kit, type_name), random.Random(seed), []
    while not constraint.complete:
        if not (step := constraint.forced()):
            mask = constraint.mask()
            if rng.random() < closing and (mask & closers).any():
                mask &= closers
            step = [int(rng.choice(np.flatnonzero(mask)))]
        for token in step:
            constraint.accept(token)
        tokens += step
    return b"".join(map(vocab.piece, tokens)).decode()


def assert_holds(value, expected):
    if isinstance(expected, dict):
        for name, item in expected.items():
            assert_holds(getattr(value, name), item)
    elif isinstance(expected, list):
        for pair in zip(value, expected, strict=True):
            assert_holds(*pair)
    elif isinstance(value, bytes):
        assert value[0] == expected
    else:
        assert value == (pytest.approx(expected) if "float" in type(value).__name__ else expected)


@pytest.mark.parametrize("message_class", CLASSES, ids=type_name_of)
def test_random_replies_load_and_survive_serialization(typed_kit, message_class):
    name = type_name_of(message_class)
    assert all(field in describe(name) for field in message_class.get_fields_and_field_types())
    # As binary floats, most decimals are not multiples of 0.000001.
    schema = json.loads(json.dumps(schema_for(name)), parse_float=Decimal)
    for seed, closing in enumerate([0.4, 0.6, 0.8]):
        reply = random_reply(typed_kit, name, seed, closing)
        jsonschema.Draft202012Validator(schema).validate(json.loads(reply, parse_float=Decimal))
        data = serialize_message(load_message(message_class, reply))
        assert_holds(deserialize_message(data, message_class), json.loads(reply))


@pytest.mark.parametrize(
    ("name", "good", "bad"),
    [
        ("Int8", "-128", "-129"),
        ("UInt8", "255", "256"),
        ("Byte", "0", "-1"),
        ("UInt64", str(2**53), str(2**64)),
        ("Float32", "-0.123456", "0.1234560"),
        ("Float32", "1", "1e39"),
        ("Float64", "1766667665.5", "1" + "0" * 11),
        ("String", r'"温度\n"', r'"\u0000"'),
        ("String", '"🤖"', r'"\ud800"'),
        ("String", json.dumps("a" * 200), json.dumps("a" * 201)),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_the_schema_ends_at_the_limits(typed_kit, name, good, bad):
    assert admits(typed_kit, f"std_msgs/msg/{name}", f'{{"data":{good}}}')
    assert not admits(typed_kit, f"std_msgs/msg/{name}", f'{{"data":{bad}}}')


def test_a_bounded_string_is_bounded_in_bytes(typed_kit):
    def text(name):
        fields = {"type_id": 1, "capacity": 0, "string_capacity": 0, "nested_type_name": name}
        return json.dumps(fields, ensure_ascii=False, separators=",:")

    assert admits(typed_kit, type_name_of(FieldType), text("a" * 200))
    assert admits(typed_kit, type_name_of(FieldType), text("🤖" * 63))
    assert not admits(typed_kit, type_name_of(FieldType), text("🤖" * 64))
    with pytest.raises(LlamaError, match="shorten it to 255"):
        load_message(FieldType, text("🤖" * 64))


def test_loading_takes_the_whole_range_of_the_type():
    assert load_message(std.UInt64, f'{{"data": {2**64 - 1}}}').data == 2**64 - 1
    assert load_message(SetBool, '{"data": true}') == SetBool.Request(data=True)


@pytest.mark.parametrize(
    ("message_class", "text", "reason"),
    [
        (std.Int8, '{"data": 128}', r"\$.data.*127"),
        (std.Int8, '{"data": true}', "integer"),
        (std.Int8, "{}", "required"),
        (std.Int8, '{"data": 1, "other": 2}', "other"),
        (std.Int8, '{"data": ', "not valid JSON"),
        (std.Float64, '{"data": NaN}', "finite"),
        (std.Float64, '{"data": 1e999}', "maximum"),
        (std.Float32, '{"data": 1e39}', "maximum"),
        (std.String, r'{"data": "a\u0000"}', "NUL"),
        (std.String, r'{"data": "\ud800"}', "surrogate"),
        (SetBool.Response, "{}", "not the class"),
        (dict, "{}", "not the class"),
    ],
)
def test_json_that_does_not_fit_is_refused_with_the_reason(message_class, text, reason):
    with pytest.raises(LlamaError, match=reason):
        load_message(message_class, text)


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("Twist", "write it like"),
        ("geometry_msgs/msg/Twist\n", "write it like"),
        ("../std_msgs/msg/String", "write it like"),
        ("this/msg/Zen", "no interface package"),
        ("geometry_msgs/msg/Twisty", "it has .*msg/Twist,"),
    ],
)
def test_a_name_that_is_no_interface_is_refused_and_imports_nothing(name, reason):
    with pytest.raises(LlamaError, match=reason):
        schema_for(name)
    assert "this" not in sys.modules


def test_a_service_means_its_request_and_an_action_its_goal():
    assert type_name_of(Twist) == "geometry_msgs/msg/Twist"
    assert type_name_of(SetBool) == type_name_of(SetBool.Request) == "std_srvs/srv/SetBool"
    assert list(schema_for("std_srvs/srv/SetBool")["properties"]) == ["data"]
    assert "prompt" in schema_for("llama_ros_py/action/GenerateResponse")["properties"]


def test_the_description_has_comments_units_constants_and_each_nested_type_once():
    assert "velocity in free space" in describe("geometry_msgs/msg/Twist")
    assert describe("geometry_msgs/msg/Twist").count("z: double") == 1
    assert "minimum range value [m]" in describe("sensor_msgs/msg/Range")
    assert "INFRARED=1" in describe("sensor_msgs/msg/Range")
    assert "success" not in describe("std_srvs/srv/SetBool")
