"""The one thread that computes. Models take turns on it, so they never fight over the cores."""

import threading
from typing import Protocol

from llama_ros_py.backend.compute import Compute, Interrupted
from llama_ros_py.errors import explain


class Task(Protocol):
    def step(self) -> bool:
        """Does a short piece of work. False if there was none."""

    def abandon(self, reason: str) -> None:
        """Fails the work in hand and returns to a clean state."""


class Worker:
    def __init__(self, compute: Compute) -> None:
        self.compute = compute
        self.tasks: list[Task] = []
        self.urgent = False  # set by a task that wants the next turn too
        self.contended = False  # whether several tasks had work in the last round
        self._wake = threading.Event()
        self._stopping = False
        self._thread = threading.Thread(target=self._run, name="llama-engine", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def wake(self, *, interrupt: bool = False) -> None:
        if interrupt:
            self.compute.interrupt()
        self._wake.set()

    def stop(self) -> None:
        self._stopping = True
        self.wake(interrupt=True)
        if self._thread.is_alive():
            self._thread.join()

    def _run(self) -> None:
        while True:
            self._wake.clear()
            self.compute.resume()
            if self._stopping:
                return
            self.urgent, worked = False, 0
            for task in self.tasks:
                worked += self._turn(task)
                if self.urgent or self.compute.interrupted:
                    break
            self.contended = worked > 1
            if not worked:
                self._wake.wait()

    def _turn(self, task: Task) -> bool:
        try:
            return task.step()
        except Interrupted:
            return True
        except Exception as error:
            task.abandon(explain(error))
            return True
