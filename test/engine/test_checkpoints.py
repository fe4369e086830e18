"""Models that cannot go back in a prompt reuse it all the same, and answer as a fresh engine."""

import random

import pytest
from requests_made import ask, ids, odds, request
from support import wait_until
from tiny_models import BOS, FORGETFUL

every_kind = pytest.mark.parametrize("kind", FORGETFUL)


def text(count, seed):
    return tuple(random.Random(seed).choices(range(40, 250), k=count))


def agrees(result, fresh, prompt):
    expected = ask(fresh, prompt_tokens=prompt, max_tokens=len(result.tokens), n_probs=1)
    assert ids(result) == ids(expected)
    return odds(result) == pytest.approx(odds(expected), abs=0.002)


@pytest.fixture
def pair(tiny, kind):
    return tiny({}, kind, layers=3), tiny({"cache.cache_prompt": False}, kind, layers=3)


@every_kind
def test_the_third_question_after_a_long_system_prompt_reads_a_tenth_at_most(pair):
    cached, fresh = pair
    for number in range(4):
        # The first two begin alike by chance, which the third does not.
        prompt = (BOS, *text(1000, "system"), *text(6, number // 2), *text(24, number + 9))
        before = cached.runner.tokens_read
        result = ask(cached, prompt_tokens=prompt, n_probs=1)
        assert agrees(result, fresh, prompt)
        read = cached.runner.tokens_read - before
        assert read == len(prompt) - result.cached_tokens
        assert read <= (len(prompt), 512, 100, 100)[number]


@every_kind
def test_conversations_by_turns_each_keep_their_own_slot(pair):
    cached, fresh = pair
    histories = [(BOS, *text(40, "system"), *text(60, name)) for name in "ab"]
    known = [0, 0]
    for turn in range(8):
        prompt = histories[turn % 2]
        result = ask(cached, prompt_tokens=prompt, n_probs=1)
        assert agrees(result, fresh, prompt)
        assert result.cached_tokens >= known[turn % 2]
        known[turn % 2] = len(prompt) + len(result.tokens) - 1
        histories[turn % 2] = (*prompt, *ids(result), *text(20, turn))


@every_kind
def test_a_history_that_drops_the_reply_or_respells_its_opening_is_still_reused(pair):
    cached, fresh = pair  # as a template does that strips a turn's reasoning
    first = (BOS, *text(200, "question"))
    ask(cached, prompt_tokens=first, max_tokens=60)
    for prompt in (first, (*first[:-3], *text(30, "next turn"))):
        result = ask(cached, prompt_tokens=prompt, n_probs=1)
        assert agrees(result, fresh, prompt) and result.cached_tokens >= 190


@every_kind
def test_a_displaced_goal_resumes_with_its_own_reply(tiny, kind):
    busy = tiny({"context.n_parallel": 1}, kind, layers=3)
    fresh = tiny({"cache.cache_prompt": False}, kind, layers=3)
    prompt, tokens = (BOS, *text(300, "system"), *text(20, "slow")), []
    slow = busy.submit(request(prompt_tokens=prompt, max_tokens=600, n_probs=1), tokens.append)
    wait_until(lambda: tokens)
    for number in range(3):
        other = (*prompt[:301], *text(20, number))
        assert agrees(ask(busy, prompt_tokens=other, priority=1, n_probs=1), fresh, other)
    assert agrees(slow.result(60), fresh, prompt)


@every_kind
def test_any_order_of_prompts_that_share_their_beginnings_gets_fresh_replies(pair):
    cached, fresh = pair
    rng, seen, reused = random.Random(3), [(BOS, *text(500, "system"))], 0
    for _ in range(8):
        stems = (rng.choice(seen) for _ in range(3))
        prompts = [(*s[: rng.randint(1, 600)], *text(40, rng.random())) for s in stems]
        jobs = [cached.submit(request(prompt_tokens=prompt, n_probs=1)) for prompt in prompts]
        for prompt, job in zip(prompts, jobs, strict=True):
            assert agrees(result := job.result(60), fresh, prompt)
            seen.append((*prompt, *ids(result)))
            reused += result.cached_tokens
    assert reused > 1000


def test_checkpoints_stay_within_their_memory(tiny):
    def most_held(mib):
        # Checkpoints are made between steps, whose size would else follow the machine's speed.
        parameters = {"cache.checkpoint_mib": mib, "context.n_ubatch": 32}
        generator, sizes = tiny(parameters, "qwen35", layers=30), []
        for number in range(3):
            ask(generator, prompt_tokens=(BOS, *text(600, number)), max_tokens=1)
            sizes.append(generator.runner.slots.checkpoints.size)
        return max(sizes)

    assert 1 << 19 < most_held(1) <= 1 << 20 < most_held(256)


@pytest.mark.parametrize(("mib", "layers"), [(0, 3), (1, 120)])
def test_without_room_for_a_checkpoint_the_prompt_is_read_again(tiny, caplog, mib, layers):
    generator = tiny({"cache.checkpoint_mib": mib}, "qwen35", layers=layers)
    first, second = (ask(generator, "a long enough prompt to come back to") for _ in range(2))
    assert ids(first) == ids(second) and second.cached_tokens == 0
    assert ("raise cache.checkpoint_mib" in caplog.text) == bool(mib)
