"""The models of one node, and the thread that runs them."""

import contextlib
import os
from collections.abc import Callable

from llama_ros_py.backend import library, machine
from llama_ros_py.backend.compute import Compute
from llama_ros_py.backend.rpc.workers import Workers
from llama_ros_py.commands.definition import RosTypes
from llama_ros_py.engine.decisions.decider import Decider
from llama_ros_py.engine.encoders import Embedder, Reranker
from llama_ros_py.engine.generator import Generator
from llama_ros_py.engine.interpreting import Interpreter
from llama_ros_py.engine.journal import Journal
from llama_ros_py.engine.learner import begin_reading
from llama_ros_py.engine.loader import Loader
from llama_ros_py.engine.worker import Worker
from llama_ros_py.errors import LlamaError, log
from llama_ros_py.models import Progress
from llama_ros_py.settings import Settings


def dedicate_process() -> None:
    """Settings for a process whose one job is to run an engine. A library leaves them alone."""
    machine.limit_kept_memory()


def _exit_at_once(reason: str) -> None:
    log.critical("%s", reason)
    os._exit(1)


class Engine:
    """Loads what the settings name, or raises LlamaError. A model that they do not name is None.

    `progress` gets what is going on, how much is done and the total. It may raise to give up.
    `ros_types` lets commands have a `ros_type`. `on_worker_lost` is told why, on any thread, and
    must end the process without `close`: llama.cpp cannot go on without an RPC worker.
    """

    def __init__(
        self,
        settings: Settings,
        progress: Progress | None = None,
        ros_types: RosTypes | None = None,
        on_worker_lost: Callable[[str], None] = _exit_at_once,
    ) -> None:
        self.settings, self.journal = settings, Journal()
        self.generator: Generator | None = None
        self.embedder: Embedder | None = None
        self.reranker: Reranker | None = None
        self.interpreter: Interpreter | None = None
        self.decider: Decider | None = None
        library.set_verbosity(settings.verbosity)
        library.use_numa(settings.context.numa)
        reading = begin_reading(settings, ros_types) if settings.commands.file else None
        with contextlib.ExitStack() as resources:
            worker = Worker(Compute(settings.cpu, settings.cpu_batch))
            resources.callback(worker.compute.close)
            remote = None
            if settings.rpc.servers:
                remote = Workers(settings.rpc.servers, on_worker_lost)
                resources.callback(remote.close)
            self._load(Loader(settings, worker, resources, progress or (lambda *_: None), remote))
            resources.callback(worker.stop)
            for part in (self.generator, self.embedder, self.reranker):
                if part:
                    resources.callback(part.close)
            runner = self.generator.runner if self.generator else None
            worker.start(runner, self.embedder, self.reranker)
            if self.generator:
                self.decider = Decider(settings.limits, self.generator, self.embedder, self.journal)
            if self.embedder and self.embedder.pooled:
                self.interpreter = Interpreter(settings, self.embedder, self.generator, ros_types)
                resources.callback(self.interpreter.close)
                if reading:
                    self.interpreter.learn_at_start(reading, progress)
            elif settings.commands.file or settings.commands.input_topic:
                raise LlamaError("commands need whole sentences embedded; set context.pooling_type")
            self._resources = resources.pop_all()

    def _load(self, loader: Loader) -> None:
        settings = self.settings
        role = settings.role if settings.model.given else ""
        if role == "embedding":
            self.embedder = loader.embedder(settings.model, "model")
        elif settings.embedding_model.given:
            self.embedder = loader.embedder(settings.embedding_model, "embedding_model")
        if role == "reranking":
            self.reranker = loader.reranker(settings.model, "model")
        elif settings.rerank_model.given:
            self.reranker = loader.reranker(settings.rerank_model, "rerank_model")
        if role == "generation":  # last, since its context takes what memory is left
            self.generator = loader.generator()

    def abandon(self, reason: str) -> None:
        """Ends all work in hand with this error. The engine stays usable."""
        for part in (self.interpreter, self.generator, self.embedder, self.reranker):
            if part:
                part.abandon(LlamaError(reason, kind="unavailable"))

    def close(self) -> None:
        """Ends all work and frees the models. No other call may be in progress."""
        self._resources.close()
        machine.give_back_memory()

    def __enter__(self) -> "Engine":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
