"""How likely the generation model finds one text after another, for an interpreter's close call."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass

from llama_ros_py.engine.generator import Generator
from llama_ros_py.engine.job import Job
from llama_ros_py.engine.request import Request
from llama_ros_py.errors import warn


@dataclass(frozen=True)
class Likelihoods:
    generator: Generator
    owner: Job  # it lends its priority, and its end ends the scoring
    until: float

    def __call__(self, pairs: Sequence[tuple[str, str]]) -> list[float] | None:
        """The log probability of each second text. None if the model cannot say in time."""
        if (seconds := self.until - time.monotonic()) <= 0:
            return None
        jobs = [self.generator.submit(self._request(*pair, seconds)) for pair in pairs]

        def cancel(_: object) -> None:
            for job in jobs:
                job.cancel()

        self.owner.future.add_done_callback(cancel)
        results = [job.result() for job in jobs]
        for job, result in zip(jobs, results, strict=True):
            if len(result.tokens) < len(job.request.continuation):
                if not self.owner.done:
                    why = "it took too long" if result.error_kind == "timeout" else result.error
                    warn(f"a close call got no second opinion: {why or 'the context is too small'}")
                return None
        return [sum(math.log(max(t.probability, 1e-30)) for t in r.tokens) for r in results]

    def _request(self, prompt: str, continuation: str, seconds: float) -> Request:
        add_bos = self.generator.model.vocab.add_bos
        before = self.generator.tokenize(prompt, add_bos=add_bos, special=False)
        whole = self.generator.tokenize(prompt + continuation, add_bos=add_bos, special=False)
        return Request(
            prompt_tokens=tuple(whole[: len(before)]),
            continuation=tuple(whole[len(before) :]),
            priority=self.owner.request.priority,
            timeout_sec=seconds,
        )
