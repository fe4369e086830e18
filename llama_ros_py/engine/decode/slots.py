"""Which tokens each sequence of the KV cache holds, and how a new goal reuses them."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field

from llama_ros_py.backend.context import Context
from llama_ros_py.engine.prefixes import common_prefix, distinct

_clock = itertools.count(1)


@dataclass(frozen=True, eq=False)
class Scales:
    """LoRA scales. What was cached under one instance is never used under another."""

    values: tuple[float, ...] = ()


@dataclass(eq=False)
class Slot:
    id: int
    tokens: list[int] = field(default_factory=list)
    ends: list[int] = field(default_factory=list)  # the position after each token
    scales: Scales | None = None
    exact: int | None = None  # tokens after these were moved, and differ from a fresh evaluation
    compressed: int = 0  # the position up to which self-extend has done its work
    busy: bool = False
    last_used: int = 0
    # How many tokens a later goal is likely to need. One that shares fewer leaves the slot alone.
    reusable: int = 0

    @property
    def position(self) -> int:
        return self.ends[-1] if self.ends else 0

    def extend(self, tokens: Sequence[int], n_positions: int | None = None) -> None:
        """`n_positions` is for an image, whose tokens may share positions."""
        start = self.position
        self.tokens += tokens
        if n_positions is None:
            self.ends += range(start + 1, start + len(tokens) + 1)
        else:
            self.ends += [start] * (len(tokens) - 1) + [start + n_positions]

    def shared_with(self, tokens: list[int], scales: Scales) -> int:
        if scales is not self.scales:
            return 0
        shared = common_prefix(self.tokens, tokens)
        return shared if self.exact is None else min(shared, self.exact)


class Slots:
    def __init__(self, context: Context, *, reuse: bool, similarity: float, share: bool) -> None:
        self._context, self._reuse, self._similarity = context, reuse, similarity
        self.share = share and reuse and not (context.model.recurrent or context.model.n_swa)
        self.all = [Slot(index) for index in range(context.n_sequences)]

    @property
    def used(self) -> int:
        """Tokens in the cache, counting shared ones once. Any thread may ask."""
        lists = [list(slot.tokens) for slot in self.all]
        return distinct(lists) if self.share else sum(map(len, lists))

    def take(self, tokens: list[int], scales: Scales) -> Slot:
        """An idle slot, holding as much of `tokens` as any slot does, less the last."""
        idle = [slot for slot in self.all if not slot.busy]
        best = max(idle, key=lambda slot: self._usable(slot, tokens, scales))
        shared = self._usable(best, tokens, scales)
        # Copying a prefix is free, so a slot whose rest may be needed again is not taken over.
        if not shared or (self.share and shared < best.reusable):
            best = min(idle, key=lambda slot: (bool(slot.tokens), slot.last_used))
        self.cut(best, self._usable(best, tokens, scales))
        best.busy, best.scales = True, scales
        self.catch_up(best, tokens, scales)
        return best

    def catch_up(self, slot: Slot, tokens: list[int], scales: Scales) -> int:
        """Copies a longer prefix from another slot, if there is one. Returns the tokens gained."""
        if not self.share or slot.exact is not None:
            return 0
        source = max(self.all, key=lambda other: self._usable(other, tokens, scales))
        shared = self._usable(source, tokens, scales)
        gained = shared - len(slot.tokens)
        if gained <= 0:
            return 0
        self.cut(slot, 0)
        self._context.share(source.id, slot.id, source.ends[shared - 1])
        slot.tokens, slot.ends = source.tokens[:shared], source.ends[:shared]
        return gained

    def release(self, slot: Slot, reusable: int) -> None:
        if slot.exact is not None:
            self.cut(slot, slot.exact)
        if not self._reuse:
            self.cut(slot, 0)
        slot.busy, slot.last_used, slot.reusable = (
            False,
            next(_clock),
            min(reusable, len(slot.tokens)),
        )

    def cut(self, slot: Slot, count: int) -> None:
        """Keeps `count` tokens, or none if the model cannot go back to there."""
        if count < len(slot.tokens) or not count:
            if not self._context.cut(slot.id, slot.ends[count - 1] if count else 0):
                count = 0
            del slot.tokens[count:], slot.ends[count:]
        if slot.exact is not None and count <= slot.exact:
            slot.exact, slot.compressed = None, 0

    def evict(self) -> bool:
        """Frees the idle prefix that was used longest ago. False if there is none."""
        cached = [slot for slot in self.all if slot.tokens and not slot.busy]
        if cached:
            self.cut(min(cached, key=lambda slot: slot.last_used), 0)
        return bool(cached)

    def shift(self, slot: Slot, start: int, count: int) -> None:
        """Drops tokens from the middle; where that cannot be done, all from `start` on."""
        end = start + count
        sharers = [
            o for o in self.all if o is not slot and common_prefix(o.tokens, slot.tokens) > end
        ]
        if (
            not self._context.can_shift
            or len(slot.tokens) <= end
            or slot.position != len(slot.tokens)
            or any(other.busy for other in sharers)
        ):
            self.cut(slot, min(start, len(slot.tokens)))
            return
        for other in sharers:  # their tokens are the very cells that move
            self.cut(other, end)
        self._context.shift(slot.id, start, count)
        del slot.tokens[start:end], slot.ends[-count:]
        slot.exact = start if slot.exact is None else min(start, slot.exact)

    def compress(self, slot: Slot, factor: int, window: int) -> int:
        """Self-extend: compresses a full window. Returns how many tokens the next still takes."""
        if slot.position - slot.compressed >= window:
            self._context.compress(slot.id, slot.compressed, factor)
            slot.compressed += -((slot.compressed - slot.position) // factor)
            slot.ends[-1], slot.exact = slot.compressed, 0
        return window - (slot.position - slot.compressed)

    def clear(self) -> None:
        self._context.clear()
        self.all = [Slot(slot.id) for slot in self.all]

    def _usable(self, slot: Slot, tokens: list[int], scales: Scales) -> int:
        shared = slot.shared_with(tokens, scales) if self._reuse else 0
        if shared < self._similarity * len(tokens) and shared < max(slot.reusable, 16 * slot.busy):
            return 0
        return min(shared, len(tokens) - 1)  # the last token is decoded for its logits
