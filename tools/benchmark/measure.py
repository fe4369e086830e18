"""Alternating measurements, and the rows of the table that they make."""

import statistics
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, field

import psutil

Trial = Callable[[int], float]  # gets the number of the round, which picks its input


def timed(work: Callable[[], object]) -> float:
    """Milliseconds."""
    began = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - began)


def alternate(rounds: int, *trials: Trial) -> list[list[float]]:
    """The values of each trial. Their order is reversed from each round to the next."""
    values: list[list[float]] = [[] for _ in trials]
    for number in range(rounds):
        for index in range(len(trials))[:: -1 if number % 2 else 1]:
            time.sleep(0.05)  # for the other program's threads to stop spinning
            values[index].append(trials[index](number))
    return values


def in_turns(*contenders: tuple[psutil.Process, Callable[[], object]]) -> list[float]:
    """Milliseconds for each call, while the processes that serve them run by turns of 0.2 s.

    The speed of a shared machine drifts within seconds, and so both meet the same drift.
    """
    spent = [0.0] * len(contenders)
    with ThreadPoolExecutor(len(contenders)) as pool:
        try:
            for process, _ in contenders:
                process.suspend()
            calls = [pool.submit(work) for _, work in contenders]
            while running := [index for index, call in enumerate(calls) if not call.done()]:
                for index in running:
                    began = time.perf_counter()
                    contenders[index][0].resume()
                    wait([calls[index]], 0.2)
                    contenders[index][0].suspend()
                    spent[index] += 1000 * (time.perf_counter() - began)
        finally:
            for process, _ in contenders:
                process.resume()
    for call in calls:
        call.result()
    return spent


def ratios(numerators: list[float], denominators: list[float]) -> list[float]:
    return [a / b for a, b in zip(numerators, denominators, strict=True)]


@dataclass
class Row:
    job: str
    values: list[float]
    unit: str = "x"
    at_least: float | None = None
    at_most: float | None = None
    times: dict[str, list[float]] = field(default_factory=dict)  # what the values came from, in ms
    note: str = ""

    @property
    def median(self) -> float:
        return statistics.median(self.values)

    def markdown(self) -> str:
        digits = 2 if self.unit == "x" else 1
        figure = f"{self.median:.{digits}f} {self.unit}"
        if len(self.values) > 1:
            figure += f" ({min(self.values):.{digits}f} to {max(self.values):.{digits}f})"
        target, met = "", True
        if self.at_least is not None:
            target, met = f"at least {self.at_least:g}", self.median >= self.at_least
        if self.at_most is not None:
            target, met = f"at most {self.at_most:g}", self.median <= self.at_most
        details = [f"{name} {statistics.median(ms):,.1f} ms" for name, ms in self.times.items()]
        details += [self.note] if self.note else []
        cells = (self.job, figure, target + ("" if met else ": **missed**"), "; ".join(details))
        return f"| {' | '.join(cells)} |"
