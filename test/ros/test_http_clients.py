"""The HTTP front under OpenAI's SDK and LangChain, on the default models."""

import json
import math
from typing import Literal

import numpy as np
import openai
import pytest
from langchain.agents import create_agent
from langchain_core.vectorstores import InMemoryVectorStore
from langchain_openai import ChatOpenAI, OpenAIEmbeddings
from over_http import HttpNode
from pydantic import BaseModel
from support import DEFAULT, DELIVERY, EMBEDDING, REFERENCE, RERANK, model_path, wait_until

from llama_ros_py.msg import ChatMessage, Interpretation

KEY = "a-key-for-the-test"
FRANCE = [{"role": "user", "content": "What is the capital of France?"}]
GREEDY = {"model": "any", "temperature": 0}


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    key_file = tmp_path_factory.mktemp("http") / "key"
    key_file.write_text(f"\ufeff{KEY}\r\n", encoding="utf-8")  # as Notepad saves it
    parameters = {
        "model.path": model_path(DEFAULT, "q8_0"),
        "embedding_model.path": model_path(EMBEDDING),
        "rerank_model.path": model_path(RERANK),
        "commands.file": str(DELIVERY),
        "http.api_key_file": str(key_file),
        "prompt.conversation": True,
    }
    with HttpNode(parameters, key=KEY) as node:
        yield node
        assert KEY not in node.log


@pytest.fixture(scope="module")
def sdk(served):
    with openai.OpenAI(base_url=served.url, api_key=KEY, max_retries=0) as client:
        yield client


@pytest.fixture(scope="module")
def chat_model(served):
    return ChatOpenAI(base_url=served.url, api_key=KEY, max_retries=0, max_tokens=60, **GREEDY)


def test_a_chat_has_the_actions_reply_and_shares_its_cache(served, sdk):
    goal = served.generate(messages=[ChatMessage(**FRANCE[0])], max_tokens=20)
    reply = sdk.chat.completions.create(messages=FRANCE, max_completion_tokens=20, **GREEDY)
    (choice,) = reply.choices
    assert choice.message.content == goal.result.choices[0].message.content
    assert "Paris" in choice.message.content and choice.finish_reason == "stop"
    assert reply.usage.prompt_tokens == goal.outcome.prompt_tokens
    assert reply.usage.prompt_tokens_details.cached_tokens == goal.outcome.prompt_tokens - 1
    assert reply.model in [model.id for model in sdk.models.list()]


def test_a_stream_adds_up_to_the_whole_reply_with_its_logprobs_and_usage(sdk):
    fields = {"messages": FRANCE, "max_tokens": 5, "logprobs": True, "top_logprobs": 2, **GREEDY}
    whole = sdk.chat.completions.create(**fields)
    counted = {"stream": True, "stream_options": {"include_usage": True}}
    chunks = list(sdk.chat.completions.create(**counted, **fields))
    parts = [choice for chunk in chunks for choice in chunk.choices]
    assert "".join(part.delta.content or "" for part in parts) == whole.choices[0].message.content
    assert (parts[-1].finish_reason, chunks[-1].usage.completion_tokens) == ("length", 5)
    entries = [entry for part in parts if part.logprobs for entry in part.logprobs.content]
    assert b"".join(bytes(e.bytes) for e in entries).decode() == whole.choices[0].message.content
    assert all(len(e.top_logprobs) == 2 and e.top_logprobs[0].logprob == e.logprob for e in entries)


def test_completions_are_raw_and_take_several_prompts_and_choices(served, sdk):
    prompts = ["The capital of France is", "One, two, three,"]
    reply = sdk.completions.create(prompt=prompts, n=2, max_tokens=1, logprobs=1, **GREEDY)
    assert [choice.text for choice in reply.choices] == [" Paris"] * 2 + [" four"] * 2
    tokens = [list(served.call("tokenize", text=prompt).tokens) for prompt in prompts]
    assert reply.usage.prompt_tokens == len(tokens[0] + tokens[1])
    own = served.generate(prompt_tokens=tokens[0], max_tokens=1, n_probs=1).result.response.probs[0]
    odds = math.exp(reply.choices[0].logprobs.token_logprobs[0])
    assert odds == pytest.approx(own.chosen_probability, abs=0.02)
    chunks = sdk.completions.create(prompt=tokens[1], stop=" six", stream=True, **GREEDY)
    assert "".join(chunk.choices[0].text for chunk in chunks) == " four, five,"


class Order(BaseModel):
    room: Literal["kitchen", "garage", "office"]
    item: Literal["cup", "hammer", "pen"]


def test_structured_output_in_each_of_its_spellings(sdk, chat_model):
    said, meant = (
        "Answer in JSON. Bring the hammer to the garage.",
        Order(room="garage", item="hammer"),
    )
    messages = [{"role": "user", "content": said}]
    parsed = sdk.chat.completions.parse(messages=messages, response_format=Order, **GREEDY)
    assert parsed.choices[0].message.parsed == meant
    for method in ("json_schema", "function_calling"):
        assert chat_model.with_structured_output(Order, method=method).invoke(said) == meant
    with pytest.raises(openai.LengthFinishReasonError):
        sdk.chat.completions.parse(messages=messages, response_format=Order, max_tokens=2, **GREEDY)


def test_a_reply_can_be_a_ros_message(sdk):
    messages = [{"role": "user", "content": "Drive forward at 0.2 m/s."}]
    extra = {"output_type": "geometry_msgs/msg/Twist", "priority": 1, "top_k": 1}
    reply = sdk.chat.completions.create(messages=messages, extra_body=extra, **GREEDY)
    assert json.loads(reply.choices[0].message.content)["linear"] == {"x": 0.2, "y": 0, "z": 0}


def get_temperature(room: Literal["kitchen", "garage"]) -> str:
    """Measure the temperature in a room."""
    return f"It is {23 if room == 'kitchen' else 9} degrees in the {room}."


def test_an_agent_calls_its_tool_and_answers_from_the_result(chat_model):
    question = {"role": "user", "content": "Measure the temperature in the kitchen."}
    agent = create_agent(chat_model, [get_temperature])
    _, call, result, answer = agent.invoke({"messages": [question]})["messages"]
    assert [(c["name"], c["args"]) for c in call.tool_calls] == [
        ("get_temperature", {"room": "kitchen"})
    ]
    assert result.tool_call_id == call.tool_calls[0]["id"] and "23" in answer.content
    first, *rest = chat_model.bind_tools([get_temperature], tool_choice="any").stream([question])
    assert sum(rest, first).tool_calls[0]["args"] == {"room": "kitchen"}


@pytest.mark.parametrize("form", ["float", openai.omit], ids=["float", "base64"])
def test_embeddings_equal_those_of_transformers(sdk, form):
    cases = REFERENCE["embedding"]["cases"]
    reply = sdk.embeddings.create(
        model="any", input=[c["text"] for c in cases], encoding_format=form
    )
    for one, case in zip(reply.data, cases, strict=True):
        assert np.dot(one.embedding, case["unit_vector"]) > 0.9995
    assert reply.usage.total_tokens == sum(case["n_tokens"] for case in cases)


def test_retrieval_over_more_texts_than_the_queue_holds(served, sdk):
    notes = [f"Crate {number} is in aisle {number % 7}." for number in range(300)]
    notes.insert(150, "A full charge gives about six hours of driving.")
    embeddings = OpenAIEmbeddings(
        base_url=served.url, api_key=KEY, check_embedding_ctx_length=False
    )
    store = InMemoryVectorStore.from_texts(notes, embeddings)
    assert (
        store.similarity_search("How long does the battery last?", 1)[0].page_content == notes[150]
    )
    with pytest.raises(openai.BadRequestError, match="check_embedding_ctx_length"):
        sdk.embeddings.create(model="any", input=[[9906, 1917]])


def test_reranking_gives_the_scores_of_transformers_best_first(served):
    case = REFERENCE["rerank"]["cases"][0]
    best = sorted(enumerate(case["scores"]), key=lambda entry: -entry[1])[:2]
    body = {"query": case["query"], "top_n": 2}
    results = served.ask("/v1/rerank", body | {"documents": case["documents"]})[1]["results"]
    bare = served.ask("/v1/rerank", body | {"texts": case["documents"], "return_text": True})[1]
    for (index, score), result, other in zip(best, results, bare, strict=True):
        assert result == {"index": index, "relevance_score": pytest.approx(score, abs=0.03)}
        assert (other["text"], other["score"]) == (
            case["documents"][index],
            pytest.approx(score, abs=0.03),
        )


def test_a_sentence_is_interpreted_and_published(served):
    heard = []
    served.node.create_subscription(Interpretation, "interpretation", heard.append, 10)

    def said():
        return served.ask("/v1/interpret", {"text": "back up two meters and then dock"})

    status, found = wait_until(lambda: (answer := said()) and heard and answer)
    steps = [(step["name"], step["arguments"]) for step in found["steps"]]
    assert (status, found["verdict"], steps) == (
        200,
        "command",
        [("drive", {"meters": -2}), ("dock", {})],
    )
    assert heard[0].text == found["text"]
    assert served.ask("/v1/interpret", {"text": "go", "allowed": ["fly"]})[0] == 400


def test_the_sdk_raises_its_own_errors(served, sdk):
    for key in ("wrong", KEY[:-1], KEY + "x"):
        with pytest.raises(openai.AuthenticationError):
            sdk.with_options(api_key=key).models.list()
    assert served.ask("/metrics", headers={"Authorization": KEY})[0] == 401
    assert served.ask("/health", headers={"Authorization": ""}) == (200, {"status": "ok"})
    with pytest.raises(openai.BadRequestError, match="top_p"):
        sdk.chat.completions.create(messages=FRANCE, top_p=7, stream=True, **GREEDY)
    with pytest.raises(openai.BadRequestError) as refused:
        sdk.completions.create(prompt="word " * 3000, stream=True, **GREEDY)
    assert refused.value.code == "context_length_exceeded"
