"""Follows each field of SamplingConfig to its effect, or to its warning.

Expected distributions are worked out here from the model's own, by each sampler's definition.
"""

import numpy as np
import pytest
from support import force

from llama_ros_py.msg import GrammarTrigger, LogitBias, LogitBiasArray, SamplingConfig
from llama_ros_py.ros.requests import _sampling
from llama_ros_py.settings import Sampling

PROMPT = "red, green,\nblue, red, green,\nblue, red, green,"
NEWLINE, END = 198, 2
# Top-k first, which leaves the 20 tokens that the expectations start from.
PLAIN = {"temp": 1.0, "top_k": 20, "top_p": 1.0, "min_p": 0.0, "samplers_sequence": "kedsfypmxt"}


def biases(values):
    return LogitBiasArray(data=[LogitBias(token=t, bias=b) for t, b in values.items()])


def first_odds(node, **fields):
    goal = node.generate(PROMPT, max_tokens=1, n_probs=20, **fields)
    assert goal.outcome.error == ""
    return {entry.token: entry.probability for entry in goal.result.response.probs[0].data}


@pytest.fixture(scope="module")
def model(node):
    """The 20 likeliest tokens, their logits up to a constant, and the prompt's tokens."""
    odds = first_odds(node)
    prompt = list(node.call("tokenize", text=PROMPT).tokens)
    return np.array(list(odds)), np.log(list(odds.values())), prompt


def softmax(logits):
    weights = np.exp(logits - logits.max())
    return weights / weights.sum()


def keep(logits, kept):
    return np.where(kept, logits, -np.inf)


def first(logits, count):
    return keep(logits, np.arange(len(logits)) < count)


def typical(logits, mass):
    p = softmax(logits)
    order = np.argsort(np.abs(-np.log(p) + (p * np.log(p)).sum()))
    count = np.searchsorted(np.cumsum(p[order]), mass) + 1
    return keep(logits, np.isin(np.arange(len(p)), order[:count]))


def tail_free(logits, z):
    curvature = np.abs(np.diff(np.diff(softmax(logits))))
    return first(logits, max(1, (np.cumsum(curvature) <= z * curvature.sum()).sum()))


def dynamic(logits, exponent):
    p = softmax(logits)
    entropy = -(p * np.log(p)).sum() / np.log(len(p))
    return logits / (1.0 + 2.0 * entropy**exponent)


def uses(tokens, window):
    return np.array([window.count(token) for token in tokens])


def dry(tokens, logits, penalty):
    return logits - penalty * (tokens == NEWLINE)


DRY = {"dry_multiplier": 0.5, "dry_sequence_breakers": ["#"]}
# The prompt's last 10 tokens occurred before, followed by a newline.
CASES = [
    ({"temp": 2.0}, lambda t, x, p: x / 2),
    ({"top_k": 3}, lambda t, x, p: first(x, 3)),
    ({"top_p": 0.99}, lambda t, x, p: first(x, np.searchsorted(np.cumsum(softmax(x)), 0.99) + 1)),
    ({"min_p": 0.002}, lambda t, x, p: keep(x, x >= x.max() + np.log(0.002))),
    ({"top_p": 0.1, "min_keep": 4}, lambda t, x, p: first(x, 4)),
    ({"top_n_sigma": 3.0}, lambda t, x, p: keep(x, x >= x.max() - 3 * x.std())),
    ({"typical_p": 0.99}, lambda t, x, p: typical(x, 0.99)),
    ({"tfs_z": 0.999}, lambda t, x, p: tail_free(x, 0.999)),
    (
        {"xtc_probability": 1.0, "xtc_threshold": 0.001},
        lambda t, x, p: keep(x, np.arange(20) >= (softmax(x) >= 0.001).sum() - 1),
    ),
    ({"temp": 2.0, "dynatemp_range": 1.0}, lambda t, x, p: dynamic(x, 1)),
    (
        {"temp": 2.0, "dynatemp_range": 1.0, "dynatemp_exponent": 0.2},
        lambda t, x, p: dynamic(x, 0.2),
    ),
    ({"penalty_freq": 1.5}, lambda t, x, p: x - 1.5 * uses(t, p)),
    ({"penalty_present": 3.0}, lambda t, x, p: x - 3 * (uses(t, p) > 0)),
    ({"penalty_freq": 3.0, "penalty_last_n": 8}, lambda t, x, p: x - 3 * uses(t, p[-8:])),
    (
        {"penalty_freq": 3.0, "penalty_last_n": -1, "n_prev": 8},
        lambda t, x, p: x - 3 * uses(t, p[-8:]),
    ),
    (
        {"penalty_freq": 3.0, "penalize_nl": False},
        lambda t, x, p: x - 3 * uses(t, p) * (t != NEWLINE),
    ),
    (DRY | {"dry_base": 1.5}, lambda t, x, p: dry(t, x, 0.5 * 1.5 ** (10 - 2))),
    (DRY | {"dry_allowed_length": 7}, lambda t, x, p: dry(t, x, 0.5 * 1.75 ** (10 - 7))),
    (DRY | {"dry_penalty_last_n": 5}, lambda t, x, p: x),
    ({"dry_multiplier": 0.5}, lambda t, x, p: x),  # a newline breaks repeats by default
    (
        {"temp": 3.0, "min_p": 0.1, "samplers_sequence": "ktm"},
        lambda t, x, p: keep(x / 3, x / 3 >= x.max() / 3 + np.log(0.1)),
    ),
    ({"logit_bias": biases({NEWLINE: -3.0})}, lambda t, x, p: x - 3 * (t == NEWLINE)),
]


@pytest.mark.parametrize(("fields", "expected"), CASES, ids=[",".join(f) for f, _ in CASES])
def test_a_sampler_shapes_the_distribution_as_defined(node, model, fields, expected):
    tokens = model[0]
    odds = first_odds(node, post_sampling_probs=True, **PLAIN | fields)
    wanted = softmax(expected(*model))
    assert set(odds) == set(tokens[wanted > 0])
    assert [odds.get(token, 0) for token in tokens] == pytest.approx(wanted, rel=0.05, abs=0.002)


def test_the_repeat_penalty_lowers_only_tokens_that_were_used(node, model):
    tokens, logits, prompt = model
    odds = first_odds(node, post_sampling_probs=True, penalty_repeat=1.3, **PLAIN)
    change = np.log([odds[token] for token in tokens]) - logits
    fresh = change[uses(tokens, prompt) == 0]
    assert np.ptp(fresh) < 0.05 and (change[uses(tokens, prompt) > 0] < fresh[0] - 1).all()


def test_probabilities_are_the_models_own_whatever_the_samplers_do(node, model):
    odds = first_odds(node, temp=3.0, top_k=2, logit_bias=biases({NEWLINE: -np.inf}))
    assert list(odds) == list(model[0]) and next(iter(odds)) == NEWLINE


def story(node, **fields):
    fields = {"temp": 1.0, "seed": 1, "max_tokens": 16, "n_probs": 1, "ignore_eos": True} | fields
    return node.generate("Once upon a time", **fields)


def surprise(goal):
    return -np.mean([np.log2(entry.chosen_probability) for entry in goal.result.response.probs])


def test_a_seed_repeats_a_reply_and_no_seed_does_not(node):
    story(node)  # from here on the prompt is cached alike
    assert story(node).text == story(node).text != story(node, seed=2).text
    assert story(node, seed=2**32 - 1, temp=2.0).text != story(node, seed=2**32 - 1, temp=2.0).text


@pytest.mark.parametrize("version", [1, 2])
def test_mirostat_steers_surprise_towards_tau_at_the_rate_eta(node, version):
    calm, wild = (story(node, mirostat=version, mirostat_tau=tau, temp=1.5) for tau in (0.5, 12.0))
    assert surprise(calm) + 2 < surprise(wild)
    still, quick = (
        story(node, mirostat=version, mirostat_tau=2.0, mirostat_eta=e) for e in (0.0, 2.0)
    )
    assert still.text != quick.text


def test_adaptive_p_prefers_tokens_near_its_target(node):
    adaptive = {"samplers_sequence": "ka", "temp": 0.8}
    sure, unsure = (story(node, adaptive_target=target, **adaptive) for target in (0.9, 0.02))
    assert surprise(sure) + 1 < surprise(unsure)
    short, long = (
        story(node, adaptive_target=0.3, adaptive_decay=d, **adaptive) for d in (0.0, 0.99)
    )
    assert short.text != long.text


def test_ignore_eos_bans_the_end_token_unless_logit_bias_eog_softens_it(node):
    ending = {"logit_bias": biases({END: 100.0}), "max_tokens": 2}
    assert node.generate(PROMPT, **ending).outcome.finish_reason == "stop"
    assert node.generate(PROMPT, ignore_eos=True, **ending).outcome.finish_reason == "length"
    soft = {"ignore_eos": True, "logit_bias_eog": biases({END: -1.0})}
    assert node.generate(PROMPT, **soft, **ending).outcome.finish_reason == "stop"


def test_preserved_tokens_are_printed(node):
    fields = {"logit_bias": biases({1: 100.0}), "max_tokens": 1}
    assert node.generate(PROMPT, **fields).text == ""
    assert node.generate(PROMPT, preserved_tokens=[1], **fields).text == "<|im_start|>"


def test_a_lazy_grammar_takes_over_at_its_trigger(node):
    trigger = GrammarTrigger(type=GrammarTrigger.GRAMMAR_TRIGGER_TYPE_WORD, value="six")
    lazy = {"grammar": force("six robots"), "grammar_lazy": True, "grammar_triggers": [trigger]}
    assert (
        node.generate("One, two, three, four,", max_tokens=20, **lazy).text == " five, six robots"
    )


def test_the_reasoning_budget_forces_the_block_shut(node):
    start, end, other = (
        list(node.call("tokenize", text=t).tokens) for t in (" four,", " END", "!")
    )
    budget = {"reasoning_budget": 2, "reasoning_budget_start": start, "reasoning_budget_end": end}
    ask = {"prompt": "One, two, three, four,", "max_tokens": 8} | budget
    assert node.generate(**ask, reasoning_budget_message=" so").text.startswith(" five, so END")
    assert node.generate(**ask, reasoning_budget_forced=other + end).text.startswith(" five,! END")


@pytest.mark.parametrize(
    ("fields", "warning"),
    [
        ({"no_perf": True}, "no_perf has no effect"),
        ({"timing_per_token": True}, "timing_per_token has no effect"),
        ({"backend_sampling": True}, "backend_sampling has no effect"),
        ({"samplers_sequence": "kzt"}, "'z' has no effect"),
        (
            {"adaptive_target": 0.5},
            "adaptive_target has no effect unless samplers_sequence has 'a'",
        ),
        ({"mirostat": 2, "top_k": 5}, "top_k has no effect with mirostat"),
        ({"reasoning_budget": 3}, "reasoning_budget has no effect"),
        ({"logit_bias_eog": biases({END: 1.0})}, "logit_bias_eog has no effect"),
        ({"grammar": force("a"), "grammar_schema": "{}"}, "grammar_schema has no effect"),
    ],
)
def test_a_field_that_cannot_take_effect_gets_one_warning(node, fields, warning):
    for _ in range(2):
        assert node.generate(PROMPT, max_tokens=1, **fields).outcome.error == ""
    assert node.log.count(warning) == 1


def test_the_message_and_the_engine_have_the_same_defaults():
    assert _sampling(SamplingConfig()).changed() == {}
    fields = set(SamplingConfig.get_fields_and_field_types()) - {"grammar_triggers"}
    assert fields == {name for name in vars(Sampling()) if not name.startswith("_")}
