"""From goal messages to the engine's requests. Fields that llama_msgs lacks take their defaults."""

import dataclasses
import functools
from collections.abc import Iterable
from typing import Any, Literal

from llama_ros_py import typed
from llama_ros_py.chat.messages import ChatOptions, Message, Tool, ToolCall
from llama_ros_py.engine import Chat, Frame, OutputType, Request, Sampling, completions
from llama_ros_py.engine.decisions.questions import Inquiry, Question
from llama_ros_py.errors import LlamaError
from llama_ros_py.grammar.definition import Trigger
from llama_ros_py.typed.form import Form

_CHOICES: dict[int, Literal["auto", "required", "none"]] = {0: "auto", 1: "required", 2: "none"}
# What rosidl makes of the default that llama_msgs gives, which was meant to be ours.
_GARBLED_BREAKERS = ["\\n", ":", '\\"",', '*"']


def response_request(goal: Any) -> Request:
    return dataclasses.replace(
        _common(goal),
        prompt=goal.prompt,
        reset=goal.reset,
        conversation_id=getattr(goal, "conversation_id", ""),
        prompt_tokens=tuple(getattr(goal, "prompt_tokens", ())),
        infill_suffix=getattr(goal, "infill_suffix", ""),
        infill_context=tuple(getattr(goal, "infill_context", ())),
    )


def chat_request(goal: Any) -> Request:
    if goal.tool_choice not in _CHOICES:
        raise LlamaError(
            f"tool_choice is {goal.tool_choice}; use 0 (auto), 1 (required) or 2 (none)"
        )
    reasoning: dict[int, Literal["none", "separate", "inline"]] = {
        0: "separate" if goal.extract_reasoning else "none",
        1: "separate",
        2: "inline" if goal.stream else "separate",
        3: "separate",
    }
    if (value := goal.reasoning_format.value) not in reasoning:
        raise LlamaError(f"reasoning_format is {value}; use one of its constants, 0 to 3")
    options = ChatOptions(
        tools=tuple(_tool(tool, not goal.force_pure_content_parser) for tool in goal.tools),
        tool_choice=_CHOICES[goal.tool_choice],
        tool_name=getattr(goal, "tool_name", ""),
        parallel_tool_calls=goal.parallel_tool_calls,
        reasoning=reasoning[value],
        parse=not goal.force_pure_content_parser,
    )
    return dataclasses.replace(_common(goal), chat=Chat(chat_messages(goal.messages), options))


def chat_messages(messages: Iterable[Any]) -> tuple[Message, ...]:
    return tuple(
        Message(
            role=message.role,
            content=message.content
            + "".join(completions.part_text(p.type, p.text) for p in message.content_parts),
            tool_calls=tuple(ToolCall(c.name, c.arguments, c.id) for c in message.tool_calls),
            reasoning=message.reasoning_content,
            tool_name=message.tool_name,
            tool_call_id=message.tool_call_id,
        )
        for message in messages
    )


def _tool(tool: Any, is_parsed: bool) -> Tool:
    function, ros_type = tool.function, getattr(tool.function, "ros_type", "")
    output = _arguments_type(ros_type, is_parsed) if ros_type else None
    return completions.function_tool(
        tool.type, function.name, function.description, function.parameters, output
    )


@functools.lru_cache(maxsize=256)
def _output_type(name: str) -> OutputType:
    if (form := Form(name)).is_one_value:
        return OutputType(typed.schema_for(name), typed.describe(name))
    return OutputType(form.schema, form.instructions, form.complete, form.examples)


@functools.lru_cache(maxsize=256)
def _arguments_type(name: str, is_parsed: bool) -> OutputType:
    """A call that is left in the content cannot be completed, so the model writes all of it."""
    if (form := Form(name)).is_one_value or not is_parsed:
        return OutputType(typed.schema_for(name), typed.describe(name))
    return OutputType(form.schema, form.listing(), form.complete)


def inquiry(request: Any) -> Inquiry:
    questions = tuple(
        Question(one.type, one.instructions, tuple(one.keys), tuple(one.descriptions))
        for one in request.questions
    )
    frames = _frames(request.images)
    return Inquiry(questions, request.state, frames, request.priority, request.timeout_sec)


def _frames(images: Iterable[Any]) -> tuple[Frame, ...]:
    return tuple(
        Frame(i.width, i.height, i.encoding, i.step, memoryview(i.data), bool(i.is_bigendian))
        for i in images
    )


def _common(goal: Any) -> Request:
    config, output_type = goal.sampling_config, getattr(goal, "output_type", "")
    return Request(
        images=_frames(goal.images),
        audios=tuple(bytes(audio.data) for audio in goal.audios if len(audio.data)),
        stop=tuple(getattr(goal, "stop", ())),
        sampling=_sampling(config),
        triggers=tuple(Trigger(t.type, t.value, t.token) for t in config.grammar_triggers),
        output=_output_type(output_type) if output_type else None,
        max_tokens=getattr(goal, "max_tokens", 0),
        priority=getattr(goal, "priority", 0),
        timeout_sec=getattr(goal, "timeout_sec", 0.0),
    )


def _sampling(config: Any) -> Sampling:
    """A message cannot leave a field out, so one at its default counts as unset."""
    values: dict[str, Any] = {}
    for field in dataclasses.fields(Sampling):
        if not hasattr(config, field.name):
            continue
        value = getattr(config, field.name)
        if field.name.startswith("logit_bias"):
            value = [(entry.token, entry.bias) for entry in value.data]
        elif field.name == "dry_sequence_breakers" and value == _GARBLED_BREAKERS:
            value = field.default
        elif field.name == "dry_sequence_breakers":
            # An interface file cannot hold a newline, so its default spells one with a backslash.
            value = [{"\\n": "\n", '\\"': '"'}.get(breaker, breaker) for breaker in value]
        values[field.name] = tuple(value) if isinstance(field.default, tuple) else value
    biases = {name: values[name] for name in ("logit_bias", "logit_bias_eog") if name in values}
    return Sampling(**Sampling(**values).changed(), **biases)
