"""Continuous batching: admit goals, build one batch from all of them, decode, sample."""

import bisect
import itertools
import time
from collections import deque
from dataclasses import dataclass

from llama_ros_py.backend import library
from llama_ros_py.backend.compute import Interrupted
from llama_ros_py.backend.context import CacheFull, Context, Run
from llama_ros_py.backend.projector import Projector
from llama_ros_py.engine.decode.sequence import Sequence
from llama_ros_py.engine.decode.slots import Scales, Slot, Slots, common_prefix, distinct
from llama_ros_py.engine.job import Job
from llama_ros_py.engine.worker import Worker
from llama_ros_py.errors import LlamaError
from llama_ros_py.settings import Settings

_SHORT = 16  # a sequence with more tokens than this to evaluate is reading, not streaming
_SHARED_STEP_SEC = 0.2  # how long a step may take when a prompt is read beside other work
_LONE_STEP_SEC = 1.0  # and alone, since a goal of equal priority that arrives waits for its end
_PIECE = 128  # on a CPU, pieces of this many tokens cost 1% more than large ones, and of 64, 4%
_SLOW_SEC, _REST = 0.05, 4  # a goal whose sampling takes longer sits out that many times as long
_MOST_AHEAD = 32
_TURN = 16  # steps that goals with one set of LoRA scales get before those with another


@dataclass(frozen=True)
class _Entry:
    sequence: Sequence
    slot: Slot
    run: Run
    n_ahead: int


class Scheduler:
    """Apart from `add` and `ended`, it runs on the worker's thread alone."""

    def __init__(
        self, settings: Settings, context: Context, projector: Projector | None, worker: Worker
    ) -> None:
        self._context, self._projector, self._worker = context, projector, worker
        self._n_parallel, self._extend = settings.context.n_parallel, settings.grp_attn
        self.slots = Slots(
            context,
            reuse=settings.cache.cache_prompt,
            similarity=settings.context.slot_prompt_similarity,
            share=self._extend.n == 1,  # self-extend moves cells, for everyone who shares them
        )
        self.running: dict[Sequence, Slot] = {}
        self.decodes = self.tokens_read = self.tokens_generated = 0
        self._inbox: deque[Sequence] = deque()
        self._waiting: list[Sequence] = []
        self._decoding: dict[Job, int] = {}  # tokens in the batch being decoded
        self._crowded: int | None = None  # the priority of a goal that found the cache full
        self._scales: Scales | None = None
        self._token_sec = 0.01
        # A GPU, and a mixture of experts, need large batches to be fast.
        self._reads_whole = bool(library.gpus() or context.model.header.own("expert_count"))
        self._steps = itertools.count()

    def add(self, sequence: Sequence) -> None:
        self._inbox.append(sequence)
        busy_with = max((job.request.priority for job in self._decoding), default=0)
        self._worker.wake(interrupt=sequence.job.request.priority > busy_with)

    def ended(self, job: Job) -> None:
        decoding = self._decoding
        wasted = job in decoding and (
            all(other.done for other in decoding)
            or (decoding[job] > _SHORT and not self._context.model.recurrent)
        )
        self._worker.wake(interrupt=wasted)

    def abandon(self, reason: str) -> None:
        running, self.running, self._decoding, self._crowded = self.running, {}, {}, None
        for sequence in running:
            sequence.job.end("error", reason)
        self.slots.clear()

    def step(self) -> bool:
        self._admit()
        if not (ready := self._ready()):
            return bool(self.running or self._waiting)
        try:
            self._evaluate(ready)
        except CacheFull:
            self._make_room()
        return True

    def _admit(self) -> None:
        for sequence in [sequence for sequence in self.running if sequence.job.done]:
            self._release(sequence)
            self._crowded = None
        while self._inbox:
            self._enqueue(self._inbox.popleft())
        self._waiting = [sequence for sequence in self._waiting if not sequence.job.done]
        while self._waiting:
            first = self._waiting[0]
            if not self._has_room(first):
                last = max(self.running, key=_rank)
                if last.job.request.priority >= first.job.request.priority:
                    return
                self._suspend(last)
                continue
            self._start(self._waiting.pop(0))

    def _start(self, sequence: Sequence) -> None:
        job = sequence.job
        try:
            slot = self.running[sequence] = self.slots.take(sequence.tokens, sequence.scales)
            if not job.started:
                job.reach(1)
                job.cached_tokens = len(slot.tokens)
                sequence.begin()
        except Exception as error:
            job.fail(error)

    def _has_room(self, sequence: Sequence) -> bool:
        if not self.running:
            return True
        if len(self.running) >= self._n_parallel:
            return False
        if self._crowded is not None and sequence.job.request.priority <= self._crowded:
            return False
        lists = [other.tokens for other in (*self.running, sequence)]
        needed = sum(map(len, lists))
        if needed >= self._context.n_ctx and self.slots.share:
            needed = distinct(lists)
        return needed < self._context.n_ctx

    def _enqueue(self, sequence: Sequence) -> None:
        bisect.insort(self._waiting, sequence, key=_rank)

    def _release(self, sequence: Sequence) -> None:
        size = len(sequence.prompt.tokens)
        worth = size - 8 if sequence.continues else size // 2
        if not sequence.job.done:
            worth = len(sequence.tokens)
        self.slots.release(self.running.pop(sequence), worth)

    def _suspend(self, sequence: Sequence) -> None:
        """Its tokens stay cached as an idle prefix for as long as there is room for them."""
        self._release(sequence)
        self._enqueue(sequence)

    def _make_room(self) -> None:
        if self.slots.evict():
            return
        last = max(self.running, key=_rank)
        if len(self.running) == 1:
            last.job.fail(LlamaError("the model's cache is full; raise context.n_ctx"))
        else:
            self._suspend(last)
            self._crowded = last.job.request.priority

    def _ready(self) -> list[Sequence]:
        """Who is in the next batch: streams first, then the prompts that have least to go."""
        live = [sequence for sequence in self.running if not sequence.job.done]
        for sequence in live:
            self._prepare(sequence)
        if not (live := [sequence for sequence in live if not sequence.job.done]):
            return []
        priority = max(sequence.job.request.priority for sequence in live)
        leaders = [sequence for sequence in live if sequence.job.request.priority == priority]
        now = time.monotonic()
        if rested := [sequence for sequence in leaders if sequence.rests_until <= now]:
            live, leaders = [sequence for sequence in live if sequence.rests_until <= now], rested
        # LoRA scales belong to the context, so goals with different ones take turns.
        groups = list(dict.fromkeys(sequence.scales for sequence in leaders))
        scales = groups[next(self._steps) // _TURN % len(groups)]
        if scales is not self._scales:
            self._context.set_scales(scales.values)
            self._scales = scales
        if not all(sequence.job.reading_done for sequence in leaders):
            live, self._worker.urgent = leaders, priority > 0  # nothing delays their first token
        else:  # lesser streams cost them little, but lesser prompts must wait
            live = [s for s in live if s in leaders or self._pending(s) <= _SHORT]
        return sorted(
            (sequence for sequence in live if sequence.scales is scales),
            key=lambda s: (self._pending(s) > _SHORT, s.job.rank[0], self._pending(s)),
        )

    def _pending(self, sequence: Sequence) -> int:
        return len(sequence.tokens) - len(self.running[sequence].tokens)

    def _prepare(self, sequence: Sequence) -> None:
        slot, job = self.running[sequence], sequence.job
        if sequence.full and sequence.n_keep is not None:
            self._shift(sequence, slot, sequence.n_keep)
        if self._pending(sequence) > _SHORT:  # another goal may have read the same since
            gained = self.slots.catch_up(slot, sequence.tokens, sequence.scales)
            if not job.reading_done:
                job.cached_tokens = min(job.cached_tokens + gained, job.prompt_tokens)

    def _shift(self, sequence: Sequence, slot: Slot, start: int) -> None:
        tokens = sequence.tokens
        end = start + (len(tokens) - start) // 2
        while 0 < start < len(tokens) and tokens[start] == tokens[start - 1] < 0:
            start -= 1  # an image goes whole
        while 0 < end < len(tokens) and tokens[end] == tokens[end - 1] < 0:
            end += 1
        if end <= start:
            sequence.n_keep = None  # what must be kept fills the context
            return
        self.slots.shift(slot, start, end - start)
        del tokens[start:end]

    def _allowance(self, first: int) -> int:
        """Tokens of prompts in one step, whose first sequence has `first` tokens to evaluate."""
        if self._worker.contended or first <= _SHORT:
            return max(8, int(_SHARED_STEP_SEC / self._token_sec) // 8 * 8)
        if self._reads_whole:
            return self._context.n_batch
        piece = max(1, int(_LONE_STEP_SEC / self._token_sec) // _PIECE) * _PIECE
        return first if piece < first < piece + _PIECE // 2 else piece  # a short rest is slow

    def _evaluate(self, ready: list[Sequence]) -> None:
        room, allowance = self._context.n_batch, self._allowance(self._pending(ready[0]))
        entries: list[_Entry] = []
        for sequence in ready:
            slot, reading = self.running[sequence], self._pending(sequence) > _SHORT
            most = min(room, allowance) if reading else room
            if most <= 0:
                break
            if self._extend.n > 1:
                most = min(most, self.slots.compress(slot, self._extend.n, self._extend.w))
            if sequence.tokens[len(slot.tokens)] < 0:
                self._decode(entries)
                self._decode_tile(sequence, slot)
                return
            entries.append(self._plan(sequence, slot, most, room // len(ready)))
            room -= len(entries[-1].run.tokens)
            allowance -= len(entries[-1].run.tokens) if reading else 0
        self._decode(entries)

    def _plan(self, sequence: Sequence, slot: Slot, most: int, share: int) -> _Entry:
        start = len(slot.tokens)
        tokens = sequence.tokens[start : start + most]
        if sequence.prompt.tiles:
            tokens = list(itertools.takewhile(lambda token: token >= 0, tokens))
        if start + len(tokens) < len(sequence.tokens):
            return _Entry(sequence, slot, Run(slot.id, slot.position, tokens), 0)
        try:
            ahead = sequence.ahead(min(most - len(tokens), share - 1, _MOST_AHEAD))
        except LlamaError as error:  # its grammar's, which must not end the others
            sequence.job.fail(error)
            ahead = []
        run = Run(slot.id, slot.position, tokens + ahead, 1 + len(ahead))
        return _Entry(sequence, slot, run, len(ahead))

    def _decode(self, entries: list[_Entry]) -> None:
        if not entries:
            return
        began = time.monotonic()
        self._decoding = {entry.sequence.job: len(entry.run.tokens) for entry in entries}
        try:
            if any(job.done for job in self._decoding):
                return  # it ended just too early to interrupt this decode
            self._context.decode([entry.run for entry in entries])
        except Interrupted:
            for entry in entries if self._context.model.recurrent else ():
                self.slots.cut(entry.slot, 0)  # its state may be half updated
            raise
        finally:
            size, self._decoding = sum(self._decoding.values()), {}
        self.decodes += 1
        if size >= 8:
            self._token_sec = (time.monotonic() - began) / size
        end = 0
        for entry in entries:
            end += len(entry.run.tokens)
            entry.slot.extend(entry.run.tokens)
            if not entry.sequence.job.reading_done:
                self.tokens_read += len(entry.run.tokens) - entry.n_ahead
            if entry.run.n_outputs:
                self._sample(entry, end - entry.run.n_outputs)

    def _sample(self, entry: _Entry, first_output: int) -> None:
        sequence, slot = entry.sequence, entry.slot
        tokens, known = sequence.tokens, len(sequence.tokens)
        sequence.job.reach(2)
        began = time.monotonic()
        try:
            # Logits after tokens decoded ahead are of use for as long as those proved right.
            while not sequence.job.done and tokens[known:] == slot.tokens[known : len(tokens)]:
                sequence.advance(self._context.logits(first_output + len(tokens) - known))
        except Exception as error:
            sequence.job.fail(error)
        if (took := time.monotonic() - began) > _SLOW_SEC:
            sequence.rests_until = time.monotonic() + _REST * took
        self.tokens_generated += len(tokens) - known
        if entry.n_ahead:
            self.slots.cut(slot, known + common_prefix(tokens[known:], slot.tokens[known:]))

    def _decode_tile(self, sequence: Sequence, slot: Slot) -> None:
        assert self._projector
        tile = sequence.prompt.tiles[sequence.tokens[len(slot.tokens)]]
        before = len(slot.tokens)
        self._decoding = {sequence.job: tile.n_tokens}
        try:
            if not sequence.job.done:
                position = slot.position
                slot.extend([tile.id] * tile.n_tokens, tile.n_positions)
                self._projector.decode(tile, self._context, slot.id, position)
                self.tokens_read += tile.n_tokens
        except (Interrupted, CacheFull, LlamaError) as error:
            self.slots.cut(slot, before)  # a tile can take several batches
            if not isinstance(error, LlamaError):
                raise
            sequence.job.fail(error)
        finally:
            self._decoding = {}


def _rank(sequence: Sequence) -> tuple[int, int]:
    return sequence.job.rank
