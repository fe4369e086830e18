"""Everything that a generation model offers. Every method is safe to call from any thread."""

import math
import threading
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from llama_ros_py.backend.context import Context
from llama_ros_py.backend.projector import Projector
from llama_ros_py.chat.messages import Message
from llama_ros_py.engine.conversations import Conversations
from llama_ros_py.engine.decode.scheduler import Scheduler
from llama_ros_py.engine.decode.slots import Scales
from llama_ros_py.engine.job import Job
from llama_ros_py.engine.preparation import Preparer
from llama_ros_py.engine.prompt.formats import History
from llama_ros_py.engine.request import Request, Result, Token, check_limit, check_text
from llama_ros_py.engine.worker import Worker
from llama_ros_py.errors import LlamaError, warn
from llama_ros_py.settings import Sampling, Settings
from llama_ros_py.text.literal import MARK
from llama_ros_py.text.stop import printable


@dataclass
class _Accepted:
    """What a goal took from the node when it was accepted, so that changes cannot reach it."""

    defaults: Sampling
    scales: Scales
    conversation: str | None
    turns: History = ()


class Generator:
    def __init__(
        self,
        settings: Settings,
        context: Context,
        projector: Projector | None,
        draft: Context | None,
        adapters: Sequence[Path],
        worker: Worker,
    ) -> None:
        self.model, self.n_ctx, self.projector = context.model, context.n_ctx, projector
        self.sampling_defaults = settings.sampling
        self.scheduler = Scheduler(settings, context, projector, worker)
        self._settings, self._adapters = settings, adapters
        self._preparer = Preparer(settings, context, projector, draft)
        self._conversations = Conversations(settings)
        self._lock = threading.RLock()
        self._jobs: dict[Job, _Accepted] = {}
        self._lines: dict[str, deque[Job]] = {}  # turns of one conversation go one at a time
        self._pool = ThreadPoolExecutor(4, "llama-prepare")
        self._closed = False
        self._scales = Scales((0.0,) * len(adapters))
        if not settings.lora.init_without_apply:
            self.update_loras(dict(enumerate(a.scale for _, a in settings.lora.named)))

    def submit(self, request: Request, on_token: Callable[[Token], None] | None = None) -> Job:
        """Never raises and never waits: a bad request gives a job that has failed.

        `on_token` runs on the engine's thread, and must be quick.
        """
        job = Job(request, on_token, self._ended)
        try:
            request.check(self._settings.limits)
            self._accept(job)
        except Exception as error:
            job.fail(error)
        return job

    @property
    def n_goals(self) -> int:
        return len(self._jobs)

    def abandon(self, reason: str) -> None:
        """Ends every goal with this error."""
        with self._lock:
            jobs = list(self._jobs)
        for job in reversed(jobs):  # or the end of one would start the next
            job.end("error", reason)

    def close(self) -> None:
        with self._lock:
            self._closed = True
        self.abandon("the model was unloaded")
        self._pool.shutdown()

    def tokenize(self, text: str, *, add_bos: bool = False, special: bool = True) -> list[int]:
        check_text(self._settings.limits, "the text", [text])
        vocab = self.model.vocab
        tokens = vocab.tokenize(text, parse_special=special)
        if add_bos and vocab.bos < 0:
            raise LlamaError("add_bos is set, but this model has no BOS token")
        return [vocab.bos, *tokens] if add_bos else tokens

    def detokenize(self, tokens: Sequence[int]) -> str:
        check_limit(self._settings.limits, "prompt_bytes", "the number of tokens", len(tokens))
        return printable(b"".join(map(self.model.vocab.piece, tokens)))

    def format_chat(self, messages: Sequence[Message], *, add_assistant: bool = True) -> str:
        check_text(self._settings.limits, "the messages", map(str, messages))
        template = self._preparer.prompts.format.template
        return template.render(messages, add_generation_prompt=add_assistant).replace(MARK, "")

    def loras(self) -> list[tuple[Path, float]]:
        return list(zip(self._adapters, self._scales.values, strict=True))

    def update_loras(self, scales: Mapping[int, float]) -> None:
        """All or nothing, and only for goals submitted from now on."""
        with self._lock:
            values = list(self._scales.values)
            for index, scale in scales.items():
                if not 0 <= index < len(values):
                    raise LlamaError(
                        f"there is no LoRA {index}; {len(values)} are loaded, from id 0"
                    )
                if not math.isfinite(scale):
                    raise LlamaError(f"the scale of LoRA {index} is {scale}; give 0 to 1")
                values[index] = min(1.0, max(0.0, scale))
                if values[index] != scale:
                    warn(f"the scale {scale:g} of LoRA {index} is clamped to {values[index]:g}")
            if tuple(values) != self._scales.values:
                self._scales = Scales(tuple(values))

    def manage_conversation(self, command: str, name: str = "") -> list[str]:
        """Runs list, save, restore or erase, and returns the ids known afterwards."""
        store = self._conversations
        commands = {"save": store.save, "restore": store.restore, "erase": store.erase}
        if command != "list":
            if command not in commands:
                raise LlamaError(f"the command {command!r:.40} is not list, save, restore or erase")
            if not name and not self._settings.context.keep_history:
                raise LlamaError(f"{command} needs a conversation_id")
            check_limit(self._settings.limits, "stop_word_bytes", "conversation_id", len(name))
            if command != "save" and name in self._lines:
                raise LlamaError(
                    f"conversation {name!r} has a goal running; {command} it afterwards"
                )
            commands[command](name)
        return store.names()

    def _accept(self, job: Job) -> None:
        request, context = job.request, self._settings.context
        plain = not (request.chat or request.prompt_tokens or request.infill)
        name = request.conversation_id or ("" if context.keep_history and plain else None)
        with self._lock:
            if self._closed:
                raise LlamaError("the model was unloaded")
            if len(self._jobs) - context.n_parallel >= (limit := self._settings.limits.queue):
                raise LlamaError(f"the queue is full: limits.queue is {limit}; try again later")
            self._jobs[job] = _Accepted(self.sampling_defaults, self._scales, name)
            job.start_clock()
            if name is not None:
                self._lines.setdefault(name, deque()).append(job)
            if name is None or self._lines[name][0] is job:
                self._pool.submit(self._prepare, job)

    def _prepare(self, job: Job) -> None:
        if (accepted := self._jobs.get(job)) is None:
            return
        try:
            history = None
            if accepted.conversation is not None:
                history = self._conversations.history(accepted.conversation)
                history = () if job.request.reset else history
            sequence = self._preparer.prepare(job, accepted.defaults, accepted.scales, history)
            accepted.turns = sequence.prompt.turns
            self.scheduler.add(sequence)
        except Exception as error:
            job.fail(error)

    def _ended(self, job: Job, result: Result) -> None:
        self.scheduler.ended(job)
        with self._lock:
            accepted = self._jobs.pop(job, None)
            if accepted is None or (name := accepted.conversation) is None:
                return
            if not result.error and result.finish_reason != "cancelled":
                *past, last = accepted.turns
                turn = replace(last, reply=result.text, ended=result.finish_reason == "stop")
                spelled = tuple(token.id for token in result.tokens)
                turn = replace(turn, tokens=spelled, start=result.prompt_tokens)
                self._conversations.keep(name, (*past, turn))
            line = self._lines[name]
            was_first = line[0] is job
            line.remove(job)
            if not line:
                del self._lines[name]
            elif was_first and not self._closed:
                self._pool.submit(self._prepare, line[0])
