"""Arbitrary goals and requests are answered or refused, and leave the node as it was.

FUZZ_CASES=300 makes this a long run.
"""

import collections
import json
import math
import os

import pytest
from harness import ABORTED, SERVICES, SUCCEEDED, RunningNode
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from sensor_msgs.msg import Image
from std_msgs.msg import UInt8MultiArray
from support import EMBEDDING, REFERENCE, RERANK, VISION, model_path

from llama_ros_py import action, msg

CASES = int(os.environ.get("FUZZ_CASES", 15))
FRANCE = REFERENCE["generation"]["cases"][0]


def arbitrary(cases):
    options = settings(
        max_examples=cases,
        deadline=None,
        database=None,
        phases=[Phase.generate],  # a node that has died cannot shrink an example
        suppress_health_check=list(HealthCheck),
    )
    return lambda test: seed(1)(options(test))


def among(*values):
    return st.sampled_from(values)


def some(values, most=3):
    """A dictionary with a few of these keys, since one refused field hides all the others."""
    names = st.lists(st.sampled_from(sorted(values)), max_size=most, unique=True)
    return names.flatmap(lambda chosen: st.fixed_dictionaries({n: values[n] for n in chosen}))


# A ROS string cannot carry NUL or a lone surrogate, though JSON inside one can spell them.
WORDS = st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=12)
TEXT = st.one_of(
    WORDS,
    among("", " ", "\n", "a", "<|im_end|>", "<__media__>", "[SEP]", "\u2063", "{{ 1 }}", "../x"),
    st.builds(str.__mul__, among(" ", "a", "é", "<|im_end|>"), among(20_000, 2**20 + 1)),
)
KEYWORDS = among("type", "properties", "items", "enum", "const", "$ref", "anyOf", "required")
KEYWORDS |= among("pattern", "minimum", "maxLength", "minItems", "multipleOf", "format")
JSON = st.recursive(
    among(None, True, 0, -1, 10**30, 1e308, math.nan, "object", "string", "array", "integer")
    | among("#", "#/x", "(", "(a*)*b", "\ud800", "\0"),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYWORDS, inner, max_size=3),
    max_leaves=5,
)
SCHEMA = st.dictionaries(KEYWORDS, JSON, max_size=2).map(json.dumps) | TEXT | among("[" * 5000)
GBNF = st.lists(
    among('"a"', '""', "[0-9]", "[^a]", "[z-a]", ".", "root", "x", "|", "*", "+", "(", ")")
    | among("{2,}", "{99999999999}", "<[2]>", "<[99999]>", '"\\x00"', '"\\ud800"', "\nx ::="),
    max_size=6,
).map(lambda parts: "root ::= " + " ".join(parts))
INT = st.integers(-2, 5) | among(40, 100, 49151, 49152, 2**31 - 1, -(2**31))
FLOAT = st.floats(0, 1, width=32) | st.floats(width=32)
FLOAT |= among(math.nan, math.inf, -math.inf, 1e-45, 1e-5, -1.0, 2.0, 100.0, 1000.0, 1e29)
UINT = among(0, 1, 2, 3, 4, 31, 64, 2**16, 2**32 - 1)
BY_TYPE = {"boolean": st.booleans(), "int32": INT, "uint32": UINT, "string": TEXT}
BY_TYPE |= {"float": FLOAT, "double": FLOAT, "uint8": st.integers(0, 3)}
BY_NAME = {
    "grammar": GBNF,
    "grammar_schema": SCHEMA,
    "parameters": SCHEMA,
    "arguments": SCHEMA,
    "samplers_sequence": st.text("edskfypmxtiaz", max_size=34),
    "output_type": among("geometry_msgs/msg/Twist", "std_msgs/msg/Empty", "a/msg/B") | WORDS,
    "ros_type": among("", "", "geometry_msgs/msg/Point", "std_msgs"),
    "role": among("user", "user", "user", "assistant", "system", "tool", "", "?"),
    "name": among("go", "stop") | WORDS,
    "command": among("list", "save", "restore", "erase", ""),
    "audios": among([UInt8MultiArray()], [UInt8MultiArray(data=[1])]),
}


@st.composite
def images(draw):
    width, height = draw(UINT), draw(UINT)
    encoding, depth = draw(among(("rgb8", 3), ("mono8", 1), ("yuyv", 2), ("16UC1", 2), ("", 1)))
    step = min(draw(among(width * depth, width * depth, width * depth + 1, 0)), 2**32 - 1)
    size = min(draw(among(step * height, step * height, step * height + 1, 0)), 2**20)
    return Image(width=width, height=height, encoding=encoding, step=step, data=bytes(size))


def of_type(name):
    if name.startswith("sequence<"):
        return st.lists(of_type(name[9:-1]), max_size=3)
    if name == "sensor_msgs/Image":
        return images()
    return BY_TYPE[name] if name in BY_TYPE else message(getattr(msg, name.split("/")[-1]))


def fields(kind):
    types = kind.get_fields_and_field_types()
    return {name: BY_NAME[name] if name in BY_NAME else of_type(t) for name, t in types.items()}


def message(kind):
    values = fields(kind)
    always = {name: values[name] for name in values.keys() & {"role", "name", "function", "data"}}
    given = st.tuples(st.fixed_dictionaries(dict(sorted(always.items()))), some(values))
    return given.map(lambda pair: kind(**pair[0] | pair[1]))


def goals(kind):
    own = fields(kind.Goal)
    del own["sampling_config"]
    own["max_tokens"] = among(1, 2, 4, -3, -(2**31))  # the node's own is 4
    return st.tuples(some(own, 2), some(fields(msg.SamplingConfig), 4)).map(lambda p: p[0] | p[1])


@pytest.fixture(scope="module")
def target():
    parameters = {
        "model.path": model_path(),
        "embedding_model.path": model_path(EMBEDDING),
        "rerank_model.path": model_path(RERANK),
        "context.n_ctx": 256,
        "context.n_predict": 4,
    }
    with RunningNode(parameters) as running:
        running.ends = collections.Counter()
        yield running
        print(dict(running.ends))


def check_goal(goal):
    error = goal.outcome.error
    assert goal.status == (ABORTED if error else SUCCEEDED)
    assert "internal error" not in error and len(error) < 2000


def check_node(node, error):
    node.ends["refused" if error else "answered"] += 1
    assert node.generate(FRANCE["prompt"], max_tokens=2).tokens == FRANCE["greedy_tokens"][:2]


@arbitrary(CASES)
@given(goals(action.GenerateResponse))
def test_any_response_goal_ends_with_a_reason(target, values):
    goal = target.generate(**{"prompt": "Hi", "temp": 0.8, "seed": 1} | values)
    check_goal(goal)
    # A stock client stops listening at the result, which a busy machine lets it read first.
    assert goal.text.startswith(goal.streamed) and all(0 <= token < 49152 for token in goal.tokens)
    check_node(target, goal.outcome.error)


@arbitrary(CASES)
@given(
    goals(action.GenerateChatCompletions),
    st.lists(message(msg.ChatMessage), max_size=2),
    st.lists(message(msg.ChatReqTool), max_size=1),
)
def test_any_chat_goal_ends_with_a_reason(target, values, earlier, tools):
    messages = [*earlier, msg.ChatMessage(role="user", content="Hi")]
    goal = target.generate(**{"messages": messages, "tools": tools, "seed": 1} | values)
    check_goal(goal)
    check_node(target, goal.outcome.error)


@arbitrary(CASES)
@given(st.permutations("edskfypmxtia"), st.integers(0, 12), st.data())
def test_any_mix_of_valid_sampler_settings_draws_real_tokens(target, letters, count, data):
    unit = among(0.0, 1e-9, 0.05, 0.5, 1.0)
    units = ["top_p", "min_p", "typical_p", "tfs_z", "xtc_probability", "xtc_threshold"]
    large = ["temp", "dynatemp_range", "top_n_sigma", "penalty_freq", "dry_multiplier"]
    valid = dict.fromkeys([*units, "adaptive_target", "adaptive_decay", "mirostat_eta"], unit)
    valid |= dict.fromkeys(large, unit | among(1000.0))
    valid |= dict.fromkeys(["top_k", "min_keep", "n_prev"], among(0, 1, 2, 2**31 - 1))
    valid |= {"mirostat": among(0, 0, 1, 2), "penalty_repeat": among(0.001, 1000.0)}
    values = data.draw(some(valid, 12)) | {"samplers_sequence": "".join(letters[count:])}
    probabilities = {"n_probs": 3, "post_sampling_probs": True}
    goal = target.generate("a a a", ignore_eos=True, seed=1, **probabilities, **values)
    assert (goal.outcome.error, len(goal.tokens)) == ("", 4)
    assert all(0 <= probs.chosen_probability <= 1 for probs in goal.result.response.probs)
    check_node(target, goal.outcome.error)


REQUESTS = {name: st.fixed_dictionaries(fields(kind.Request)) for name, kind in SERVICES.items()}


@arbitrary(CASES // 5)
@given(st.fixed_dictionaries(REQUESTS))
def test_any_request_of_each_service_is_answered(target, requests):
    for name, values in requests.items():
        response = target.call(name, **values)
        assert "internal error" not in response.error and len(response.error) < 2000
        numbers = [*getattr(response, "embeddings", ()), *getattr(response, "scores", ())]
        assert all(map(math.isfinite, numbers))
        check_node(target, response.error)


def test_any_image_is_read_or_refused_by_a_vision_model():
    parameters = {"model.repo": VISION, "mmproj.max_image_side": 512, "context.n_ctx": 32}
    # No image fits this context, so each is checked and laid out but costs no encoding.
    with RunningNode(parameters) as node:
        normal = node.generate("Hi", max_tokens=2).tokens

        @arbitrary(CASES)
        @given(st.lists(images(), min_size=1, max_size=2), st.integers(0, 2))
        def check(frames, markers):
            goal = node.generate("<__media__>" * markers + "Hi", images=frames, max_tokens=1)
            check_goal(goal)
            assert "image" in goal.outcome.error or "n_ctx" in goal.outcome.error

        check()
        assert len(normal) == 2 and node.generate("Hi", max_tokens=2).tokens == normal
