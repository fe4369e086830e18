"""LlamaClient under await, and with OpenAI's spellings."""

import asyncio
import json
import threading

import pytest
from harness import outcome_of
from support import REFERENCE, force, wait_until

from llama_ros_py.client import CallError, LlamaClient, LlamaError

FRANCE = REFERENCE["generation"]["cases"][0]
ENDLESS = {"ignore_eos": True, "max_tokens": 4000, "conversation_id": "awaited"}


@pytest.fixture(scope="module")
def client(node):
    with LlamaClient(namespace=node.namespace, wait=60) as client:
        yield client
        client.manage_conversation("erase", "awaited")


async def converse(client):
    reply = await client.generate_async(FRANCE["prompt"], max_tokens=8, temp=0.0)
    stream = client.generate_stream(FRANCE["prompt"], max_tokens=8, temp=0.0)
    chunks = [chunk async for chunk in stream]
    with pytest.raises(CallError, match="top_p"):
        await client.generate_async("Hi", top_p=5.0)
    with pytest.raises(CallError, match="top_p"):
        [chunk async for chunk in client.generate_stream("Hi", top_p=5.0)]
    assert await client.tokenize_async(FRANCE["prompt"]) == FRANCE["tokens"]
    return {reply.text, "".join(chunks), (await stream).text}


async def wait_for_ever(client, begun, streams):
    if streams:
        async for _ in client.generate_stream("Once", **ENDLESS):
            begun.set()
    else:
        future = client.generate_async("Once", **ENDLESS)
        begun.set()
        await future


def has_ended(client):
    """Goals of one conversation run in turn, and one that was cancelled leaves no turn."""
    reply = client.generate("Hi", conversation_id="awaited", max_tokens=1, timeout=60)
    return reply.outcome.prompt_tokens < 100


def test_await_and_async_for_under_asyncio(client):
    assert asyncio.run(converse(client)) == {FRANCE["greedy_text"]}


def test_await_and_async_for_in_an_rclpy_coroutine(node, client):
    assert outcome_of(node._executor.create_task(converse, client)) == {FRANCE["greedy_text"]}


@pytest.mark.parametrize("streams", [False, True])
def test_cancelling_an_asyncio_task_cancels_its_goal(client, streams):
    async def cancel():
        task = asyncio.create_task(wait_for_ever(client, begun := asyncio.Event(), streams))
        await begun.wait()
        await asyncio.sleep(0.3)
        task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task

    asyncio.run(cancel())
    assert has_ended(client)


@pytest.mark.parametrize("streams", [False, True])
def test_an_rclpy_task_holds_up_no_callback_and_cancelling_it_cancels_its_goal(
    node, client, streams
):
    task = node._executor.create_task(wait_for_ever, client, begun := threading.Event(), streams)
    wait_until(begun.is_set)
    assert node.generate("Hi", grammar=force("ok")).text == "ok"  # on the same executor
    node._on_executor(task.cancel)
    assert has_ended(client)


def test_openais_spellings_give_the_prompt_and_reply_of_our_own(client):
    schema = {"type": "object", "properties": {"on": {"type": "boolean"}}, "required": ["on"]}
    schema["additionalProperties"] = False
    function = {"name": "light", "parameters": schema}
    call = {"name": "light", "arguments": '{"on": true}'}
    theirs = [
        {"role": "user", "content": [{"type": "text", "text": "Light on."}]},
        {
            "role": "assistant",
            "content": None,
            "tool_calls": [{"id": "1", "type": "function", "function": call}],
        },
        {"role": "tool", "tool_call_id": "1", "name": "light", "content": "done"},
    ]
    ours = [
        {"role": "user", "content": "Light on."},
        {"role": "assistant", "tool_calls": [call | {"id": "1"}]},
        {"role": "tool", "tool_call_id": "1", "content": "done"},
    ]
    strict = [{"type": "function", "function": function | {"strict": True}}]
    expected = client.render_chat(ours, tools=[{"function": function}]).prompt
    assert client.render_chat(theirs, tools=strict).prompt == expected
    for choice in ("required", {"type": "function", "function": {"name": "light"}}):
        reply = client.chat(
            theirs[:1], tools=strict, tool_choice=choice, temperature=0, model="any"
        )
        assert [c.name for c in reply.message.tool_calls] == ["light"]
    form = {"type": "json_schema", "json_schema": {"name": "s", "strict": True, "schema": schema}}
    reply = client.chat(theirs[:1], response_format=form, max_completion_tokens=20, stop="zzz")
    assert json.loads(reply.text).keys() == {"on"}
    with pytest.raises(LlamaError, match="keep one"):
        client.chat(ours[:1], temperature=0, temp=1)
