"""A model's chat template, and the fitting of a chat to what that template can express."""

import hashlib
import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from llama_ros_py.chat.messages import ROLES, Message, Tool, ToolCall
from llama_ros_py.chat.template_sandbox import (
    WrittenObject,
    compile_template,
    time_limit,
)
from llama_ros_py.chat.tools.call_format import ID_LENGTH, CallFormat
from llama_ros_py.chat.tools.generic import GENERIC, as_plain_turns
from llama_ros_py.chat.tools.hermes import HERMES
from llama_ros_py.chat.tools.llama3 import LLAMA3
from llama_ros_py.chat.tools.mistral import MISTRAL_ARGS, MISTRAL_CALL_ID, MISTRAL_LIST
from llama_ros_py.errors import LlamaError

CHATML = (
    "{% for message in messages %}"
    "{{ '<|im_start|>' + message.role + '\\n' + message.content + '<|im_end|>\\n' }}"
    "{% endfor %}"
    "{% if add_generation_prompt %}{{ '<|im_start|>assistant\\n' }}{% endif %}"
)

_NATIVE_FORMATS = (HERMES, MISTRAL_LIST, MISTRAL_CALL_ID, MISTRAL_ARGS, LLAMA3)
_REASONING_TAGS = (
    ("<think>", "</think>"),
    ("[THINK]", "[/THINK]"),
    ("<seed:think>", "</seed:think>"),
    ("<mm:think>", "</mm:think>"),
    ("<|START_THINKING|>", "<|END_THINKING|>"),
    ("<|channel>thought", "<channel|>"),
)
_MARK = re.compile(r"Probe\d+Mark")


class _Refused(Exception):
    """The template cannot express a chat in the shape that it was given."""


class ChatTemplate:
    """A compiled template. It never changes, so threads may share it.

    `protect` is applied to every string of a message or tool before the template sees it.
    """

    def __init__(
        self,
        source: str,
        *,
        bos: str = "",
        eos: str = "",
        protect: Callable[[str], str] = str,
    ) -> None:
        self.protect = protect
        self.reasoning_tags = next((t for t in _REASONING_TAGS if t[1] in source), None)
        self.call_format: CallFormat = GENERIC
        self._tokens = {"bos_token": bos, "eos_token": eos}
        self._content_as_parts = False
        self._arguments_as_text = False
        self._needs_reasoning = False
        with time_limit():
            try:
                self._template = compile_template(source)
            except Exception as error:
                raise LlamaError(
                    f"The chat template does not compile: {error}. "
                    "Set prompt.chat_template_file to a valid Jinja template."
                ) from error
            self._probe()

    def render(
        self,
        messages: Sequence[Message],
        *,
        add_generation_prompt: bool = True,
        tools: Sequence[Tool] = (),
        enable_thinking: bool = False,
    ) -> str:
        """The prompt, from the least changed shape of the chat of which nothing gets lost."""
        try:
            messages = self._prepared(messages)
            tools = [
                Tool(
                    self.protect(t.name),
                    self.protect(t.description),
                    self._deep(t.schema()),
                )
                for t in tools
            ]
        except RecursionError as error:
            raise LlamaError("A tool's schema or arguments nest too deeply.") from error
        refusal = None
        with time_limit():
            for shape, listed in self._shapes(messages, tools):
                try:
                    self._check_complete(shape, listed, add_generation_prompt, enable_thinking)
                    return self._run(shape, listed, add_generation_prompt, enable_thinking)
                except _Refused as error:
                    refusal = error
        raise LlamaError(
            f"The chat template cannot render these messages: {refusal}. "
            "Change them, or set prompt.chat_template_file to another template."
        )

    def _probe(self) -> None:
        question = Message("user", "Probe0Mark")
        # Strings come first: a template that wants one may still print a list, as Python would.
        self._content_as_parts = question.content not in self._try([question])
        self._needs_reasoning = not self._try([question, Message("assistant", "Yes"), question])
        call = ToolCall("probe_tool", '{"key": "value"}', "a1b2c3d4e")
        result = Message("tool", "Probe1Mark", tool_name=call.name, tool_call_id=call.id)
        chat = [question, Message("assistant", tool_calls=(call,)), result]
        key = {"key": {"type": "string", "description": "A key."}}
        tool = Tool(call.name, "Probe2Mark", {"type": "object", "properties": key})
        for self._arguments_as_text in (False, True):
            text = self._try(chat, [tool])
            if result.content not in text or tool.description not in text:
                continue
            for candidate in _NATIVE_FORMATS:
                # Without a marker of its own a call must fill its turn, under Llama's header.
                before = "" if candidate.after_text else "<|end_header_id|>"
                if _squeeze(before + candidate.write([call])) in _squeeze(text):
                    self.call_format = candidate
                    return

    def _try(self, messages: Sequence[Message], tools: Sequence[Tool] = ()) -> str:
        try:
            return self._run(messages, tools, True, False)
        except _Refused:
            return ""

    def _prepared(self, messages: Sequence[Message]) -> list[Message]:
        """Checked and protected messages, in which each call and result has an id and a name."""
        if not messages:
            raise LlamaError("There are no messages. Send at least one.")
        prepared = []
        unanswered: list[ToolCall] = []
        for index, message in enumerate(messages):
            _check_message(index, message)
            calls = tuple(
                ToolCall(
                    self.protect(call.name),
                    self.protect(_arguments(call)),
                    self._id(call.id or f"call_{index}_{number}"),
                )
                for number, call in enumerate(message.tool_calls)
            )
            unanswered = list(calls) or unanswered
            name, call_id = self.protect(message.tool_name), ""
            if message.role == "tool":
                call_id = self._id(message.tool_call_id or f"call_{index}")
                for call in unanswered:
                    if call.id == call_id if message.tool_call_id else name in ("", call.name):
                        name, call_id = name or call.name, call.id
                        unanswered.remove(call)
                        break
            role = "system" if message.role == "developer" else message.role
            content, reasoning = (
                self.protect(message.content),
                self.protect(message.reasoning),
            )
            prepared.append(Message(role, content, calls, reasoning, name, call_id))
        return prepared

    def _id(self, given: str) -> str:
        if self.call_format.writes_ids and not (len(given) == ID_LENGTH and given.isalnum()):
            return hashlib.sha256(ascii(given).encode()).hexdigest()[:ID_LENGTH]
        return self.protect(given)

    def _deep(self, value: Any) -> Any:
        if isinstance(value, Mapping):
            return {self._deep(key): self._deep(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [self._deep(item) for item in value]
        return self.protect(value) if isinstance(value, str) else value

    def _shapes(
        self, messages: Sequence[Message], tools: Sequence[Tool]
    ) -> Iterator[tuple[Sequence[Message], Sequence[Tool]]]:
        """The chat as it is, then in ever plainer shapes, each with the tools left to list."""
        shapes: list[tuple[Sequence[Message], Sequence[Tool]]] = []
        if self.call_format is not GENERIC:
            shapes += [(messages, tools), (_one_call_each(messages), tools)]
        shapes.append((as_plain_turns(messages, tools, self.call_format), ()))
        for shape, listed in shapes:
            yield shape, listed
            yield _alternating(shape, system=True), listed
            yield _alternating(shape, system=False), listed

    def _check_complete(
        self,
        messages: Sequence[Message],
        tools: Sequence[Tool],
        opening: bool,
        thinking: bool,
    ) -> None:
        """Render marks in place of the texts, which templates may trim or escape, and find all."""
        marks: dict[str, str] = {}

        def mark(what: str) -> str:
            text = f"Probe{len(marks)}Mark"
            marks[text] = what
            return text

        marked = [
            replace(
                message,
                content=message.content and mark(f"the text of a {message.role} message"),
                tool_calls=tuple(replace(c, name=mark("a tool call")) for c in message.tool_calls),
            )
            for message in messages
        ]
        listed = [replace(tool, name=mark("a tool")) for tool in tools]
        found = set(_MARK.findall(self._run(marked, listed, opening, thinking)))
        for text, what in marks.items():
            if text not in found:
                raise _Refused(f"it leaves out {what}")

    def _run(
        self,
        messages: Sequence[Message],
        tools: Sequence[Tool],
        opening: bool,
        thinking: bool,
    ) -> str:
        variables: dict[str, Any] = dict(self._tokens)
        if tools:
            variables["tools"] = [_tool_dict(tool) for tool in tools]
        try:
            text = self._template.render(
                variables,
                messages=[self._message_dict(message) for message in messages],
                add_generation_prompt=opening,
                enable_thinking=thinking,
                thinking=thinking,
            )
            text.encode()  # JSON can spell half a surrogate pair, which no tokenizer takes.
        except LlamaError:
            raise
        except Exception as error:  # A template is a program: it can raise anything.
            raise _Refused(str(error).rstrip(".") or type(error).__name__) from error
        return text

    def _message_dict(self, message: Message) -> dict[str, Any]:
        parts = [{"type": "text", "text": message.content}]
        blank = self._needs_reasoning and message.role == "assistant"
        optional = {
            "tool_calls": [self._call_dict(call) for call in message.tool_calls],
            "reasoning_content": message.reasoning,
            "name": message.tool_name,
            "tool_call_id": message.tool_call_id,
        }
        return {
            "role": message.role,
            "content": parts if self._content_as_parts else message.content,
            **({"reasoning_content": ""} if blank else {}),
            **{key: value for key, value in optional.items() if value},
        }

    def _call_dict(self, call: ToolCall) -> dict[str, Any]:
        arguments: Any = call.arguments
        if not self._arguments_as_text:
            arguments = WrittenObject(self._deep(json.loads(arguments)), arguments)
        function = {"name": call.name, "arguments": arguments}
        return {"id": call.id, "type": "function", "function": function}


def _tool_dict(tool: Tool) -> dict[str, Any]:
    function = {
        "name": tool.name,
        "description": tool.description,
        "parameters": tool.schema(),
    }
    return {"type": "function", "function": function}


def _squeeze(text: str) -> str:
    return "".join(text.split())


def _check_message(index: int, message: Message) -> None:
    if message.role not in ROLES:
        raise LlamaError(
            f"Message {index} has the unknown role {message.role!r}. Use {', '.join(ROLES)}."
        )
    for field, value, role in (
        ("tool_calls", message.tool_calls, "assistant"),
        ("reasoning_content", message.reasoning, "assistant"),
        ("tool_call_id", message.tool_call_id, "tool"),
        ("tool_name", message.tool_name, "tool"),
    ):
        if value and message.role != role:
            raise LlamaError(
                f"Message {index} has {field} and the role {message.role!r}. "
                f"Give it the role {role!r}, or leave {field} empty."
            )


def _arguments(call: ToolCall) -> str:
    """A call's arguments as the text of a JSON object. LangChain clients encode it twice."""
    text = "{}" if call.arguments.strip() in ("", "null") else call.arguments.strip()
    try:
        value = json.loads(text)
        if isinstance(value, str):
            text = value.strip() or "{}"
            value = json.loads(text)
    except ValueError:
        value = None
    if not isinstance(value, dict):
        raise LlamaError(
            f"The arguments of an earlier call of {call.name!r} are not a JSON object: "
            f"{text[:80]!r}. Correct the call or leave it out."
        )
    return text


def _one_call_each(messages: Sequence[Message]) -> list[Message]:
    """For templates whose turns hold either text or a single call."""
    split = []
    for message in messages:
        if message.content or not message.tool_calls:
            split.append(replace(message, tool_calls=()))
        split += [Message("assistant", tool_calls=(call,)) for call in message.tool_calls]
    return split


def _alternating(messages: Sequence[Message], *, system: bool) -> list[Message]:
    """User first and neighbours of one role joined. System text is the user's, unless it leads."""
    recast = []
    for message in messages:
        system = system and message.role == "system"
        demote = message.role == "system" and not system
        recast.append(replace(message, role="user") if demote else message)
    joined: list[Message] = []
    for role, run in groupby(recast, lambda message: message.role):
        group = list(run)
        if role == "tool" or any(message.tool_calls for message in group):
            joined += group
        else:
            content = "\n\n".join(filter(None, (message.content for message in group)))
            reasoning = "\n\n".join(filter(None, (message.reasoning for message in group)))
            joined.append(Message(role, content, reasoning=reasoning))
    first = int(joined[0].role == "system")
    if first == len(joined) or joined[first].role != "user":
        joined.insert(first, Message("user"))
    return joined
