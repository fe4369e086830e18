"""From the engine's tokens and results to the feedback and result messages of the two actions."""

import math
import secrets
import time
from collections.abc import Callable, Iterable
from typing import Any

from llama_ros_py.backend import library
from llama_ros_py.chat.reply_parser import Delta
from llama_ros_py.engine import Request, Result, Token
from llama_ros_py.ros import requests
from llama_ros_py.ros.interfaces import Interfaces, fields_of, make


class Reply:
    """The messages of one goal."""

    def __init__(self, types: Interfaces, action: Any, model: str) -> None:
        self._msg, self._action, self._model = types.msg, action, model
        self._sent = 0
        # Kept from the feedback: making them anew for a long result would hold up the executor.
        self._probs: list[Any] = []

    @staticmethod
    def request(goal: Any) -> Request:
        raise NotImplementedError

    def feedback(self, token: Token) -> Any:
        """None if the token has nothing to tell."""
        raise NotImplementedError

    def last_feedback(self, result: Result) -> Any:
        return None

    def result(self, result: Result) -> Any:
        raise NotImplementedError

    def _feedback(self, **values: Any) -> Any:
        self._sent += 1
        return make(self._action.Feedback, index=self._sent - 1, **values)

    def _result(self, result: Result, **values: Any) -> Any:
        if "outcome" in fields_of(self._action.Result):
            outcome = {**vars(result), "generated_tokens": len(result.tokens)}
            values["outcome"] = make(self._msg.Outcome, **outcome)
        return make(self._action.Result, **values)

    def _probabilities(self, token: Token, scale: Callable[[float], float] = float) -> Any:
        return make(
            self._msg.TokenProbArray,
            data=[
                self._msg.TokenProb(
                    token=c.token, probability=scale(c.probability), token_text=c.text
                )
                for c in token.candidates
            ],
            chosen_token=token.id,
            chosen_probability=scale(token.probability) if token.candidates else 0.0,
        )


class ResponseReply(Reply):
    request = staticmethod(requests.response_request)

    def feedback(self, token: Token) -> Any:
        self._probs.append(self._probabilities(token))
        partial = self._msg.PartialResponse(text=token.text, token=token.id, probs=self._probs[-1])
        return self._feedback(partial_response=partial)

    def result(self, result: Result) -> Any:
        response = self._msg.Response(
            text=result.text,
            tokens=[token.id for token in result.tokens],
            probs=self._probs,
        )
        return self._result(result, response=response)


class ChatReply(Reply):
    request = staticmethod(requests.chat_request)

    def __init__(self, types: Interfaces, action: Any, model: str) -> None:
        super().__init__(types, action, model)
        self._identity = {
            "id": f"chatcmpl-{secrets.token_hex(16)}",
            "created": int(time.time()),
            "model": model,
            "system_fingerprint": library.version(),
        }

    def feedback(self, token: Token) -> Any:
        if not (token.deltas or token.candidates):
            return None
        if not token.candidates:
            return self._chunk(token.deltas, {})
        self._probs.append(self._probabilities(token, _log))
        return self._chunk(token.deltas, {"logprobs": self._probs[-1]})

    def last_feedback(self, result: Result) -> Any:
        if result.message is None:
            return None
        # Usage comes once, since clients add up that of all chunks.
        choice = {"finish_reason": _finish_reason(result)}
        return self._chunk(result.last_deltas, choice, usage=self._usage(result))

    def result(self, result: Result) -> Any:
        msg, choices = self._msg, []
        if said := result.message:
            calls = [
                msg.ChatToolCall(name=call.name, arguments=call.arguments, id=call.id, index=index)
                for index, call in enumerate(said.tool_calls)
            ]
            message = msg.ChatMessage(
                role="assistant",
                content=said.content,
                reasoning_content=said.reasoning,
                tool_calls=calls,
            )
            choice = {"logprobs": self._probs, "finish_reason": _finish_reason(result)}
            choices.append(msg.ChatChoice(message=message, **choice))
        return self._result(result, choices=choices, usage=self._usage(result), **self._identity)

    def _chunk(self, deltas: Iterable[Delta], choice: dict[str, Any], **values: Any) -> Any:
        msg = self._msg
        delta = msg.ChatDeltaChunk(role="assistant")
        calls: dict[int, Any] = {}
        for part in deltas:
            delta.content += part.content
            delta.reasoning_content += part.reasoning
            if (index := part.call_index) >= 0:
                call = calls.setdefault(index, msg.ChatToolCall(index=index))
                call.id += part.call_id
                call.name += part.call_name
                call.arguments += part.arguments
        delta.tool_calls = list(calls.values())
        choices = [msg.ChatChoiceChunk(delta=delta, **choice)]
        return self._feedback(choices=choices, **self._identity, **values)

    def _usage(self, result: Result) -> Any:
        return self._msg.UsageStats(
            prompt_tokens=result.prompt_tokens,
            completion_tokens=len(result.tokens),
            total_tokens=result.prompt_tokens + len(result.tokens),
        )


def _log(probability: float) -> float:
    return math.log(max(probability, 1e-45))  # the least that a float32 can tell from 0


def _finish_reason(result: Result) -> str:
    if result.finish_reason not in ("stop", "stop_word"):
        return "length"  # OpenAI's only word for a reply that was cut short
    return "tool_calls" if result.message and result.message.tool_calls else "stop"
