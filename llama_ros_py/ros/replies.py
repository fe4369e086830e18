"""From the engine's tokens and results to the feedback and result messages of the two actions."""

from collections.abc import Callable
from typing import Any

from llama_ros_py.engine import Request, Result, Token, completions
from llama_ros_py.names import SEVERAL_TOKENS
from llama_ros_py.ros import requests
from llama_ros_py.ros.interfaces import Interfaces, fields_of, make


class GoalMessages:
    """The messages of one goal."""

    def __init__(self, types: Interfaces, action: Any, model: str) -> None:
        self._msg, self._action = types.msg, action
        self._sent = 0
        # Kept from the feedback: making them anew for a long result would hold up the executor.
        self._probs: list[Any] = []

    @staticmethod
    def request(goal: Any) -> Request:
        raise NotImplementedError

    def feedback(self, tokens: list[Token], result: Result | None) -> Any:
        """One message for these tokens, and for the end if it has come. None if none is needed."""
        raise NotImplementedError

    def result(self, result: Result) -> Any:
        raise NotImplementedError

    def _feedback(self, **values: Any) -> Any:
        self._sent += 1
        return make(self._action.Feedback, index=self._sent - 1, **values)

    def _result(self, result: Result, **values: Any) -> Any:
        if "outcome" in fields_of(self._action.Result):
            values["outcome"] = make(
                self._msg.Outcome,
                finish_reason=result.finish_reason,
                stop_word=result.stop_word,
                error=result.error,
                prompt_tokens=result.prompt_tokens,
                cached_tokens=result.cached_tokens,
                generated_tokens=len(result.tokens),
                queue_ms=result.queue_ms,
                prompt_ms=result.prompt_ms,
                generation_ms=result.generation_ms,
            )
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


class ResponseMessages(GoalMessages):
    request = staticmethod(requests.response_request)

    def feedback(self, tokens: list[Token], result: Result | None) -> Any:
        if not tokens:
            return None
        self._probs += map(self._probabilities, tokens)
        text = "".join(token.text for token in tokens)
        if len(tokens) == 1:
            part = self._msg.PartialResponse(text=text, token=tokens[0].id, probs=self._probs[-1])
        else:
            part = self._msg.PartialResponse(text=text, token=SEVERAL_TOKENS)
        return self._feedback(partial_response=part)

    def result(self, result: Result) -> Any:
        response = self._msg.Response(
            text=result.text,
            tokens=[token.id for token in result.tokens],
            probs=self._probs,
        )
        return self._result(result, response=response)


class ChatMessages(GoalMessages):
    request = staticmethod(requests.chat_request)

    def __init__(self, types: Interfaces, action: Any, model: str) -> None:
        super().__init__(types, action, model)
        self._identity = vars(completions.Identity(model))

    def feedback(self, tokens: list[Token], result: Result | None) -> Any:
        if not (result or any(token.deltas or token.candidates for token in tokens)):
            return None
        probs = [self._probabilities(t, completions.logprob) for t in tokens if t.candidates]
        self._probs += probs
        part = completions.chunk(tokens, result)
        choice = self._msg.ChatChoiceChunk(
            delta=self._turn(self._msg.ChatDeltaChunk, part), finish_reason=part.finish_reason
        )
        if probs and len(tokens) == 1:
            choice.logprobs = probs[0]
        usage = self._msg.UsageStats(**(part.usage._asdict() if part.usage else {}))
        return self._feedback(choices=[choice], usage=usage, **self._identity)

    def result(self, result: Result) -> Any:
        choices = []
        if said := completions.whole(result):
            message = self._turn(self._msg.ChatMessage, said)
            choices.append(
                self._msg.ChatChoice(
                    message=message, logprobs=self._probs, finish_reason=said.finish_reason
                )
            )
        usage = self._msg.UsageStats(**completions.usage(result)._asdict())
        return self._result(result, choices=choices, usage=usage, **self._identity)

    def _turn(self, kind: Any, said: completions.Said) -> Any:
        calls = [
            self._msg.ChatToolCall(name=call.name, arguments=call.arguments, id=call.id, index=i)
            for i, call in said.tool_calls.items()
        ]
        return kind(
            role="assistant",
            content=said.content,
            reasoning_content=said.reasoning_content,
            tool_calls=calls,
        )
