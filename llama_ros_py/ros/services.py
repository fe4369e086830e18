"""Runs the calls of one service off the executor, and answers each exactly once."""

import functools
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from llama_ros_py.errors import explain, queue_full
from llama_ros_py.ros.compat import create_deferred_service
from llama_ros_py.ros.handlers import HANDLERS
from llama_ros_py.ros.interfaces import make
from llama_ros_py.ros.serving import Serving

Answer = Callable[[Any], None]


class ServiceEndpoint:
    def __init__(self, serving: Serving, kind: Any, name: str) -> None:
        self.kind, self._serving, self._name = kind, serving, name
        self._handler = HANDLERS[name]
        self._open_calls = 0  # of this service alone, so that a flood of one refuses no other
        self._server = create_deferred_service(serving.node, kind, name, serving.group, self._take)

    def destroy(self) -> None:
        self._serving.node.destroy_service(self._server)

    def _take(self, request: Any, answer: Answer) -> None:
        serving, handler = self._serving, self._handler
        try:
            engine = serving.engine_with(handler.model)
            if self._open_calls > engine.settings.limits.queue and not handler.is_goal:
                raise queue_full(engine.settings.limits.queue)
            model = getattr(engine, handler.model)
            work = serving.pool.submit(handler.start, model, request, serving.types)
        except Exception as error:
            answer(self._failure(request, error))
            return
        self._open_calls += 1
        serving.note_request()
        work.add_done_callback(functools.partial(self._follow, request, answer))

    def _follow(self, request: Any, answer: Answer, work: Future[Any]) -> None:
        """A handler gives the response's fields, or a further future from the engine."""
        if not work.exception() and isinstance(work.result(), Future):
            work.result().add_done_callback(functools.partial(self._follow, request, answer))
        elif executor := self._serving.node.executor:
            executor.create_task(self._answer, request, answer, work)

    def _answer(self, request: Any, answer: Answer, work: Future[Any]) -> None:
        self._open_calls -= 1
        self._serving.note_answer(of_goal=False)
        try:
            response = make(self.kind.Response, **self._handler.finish(work.result()))
        except Exception as error:
            response = self._failure(request, error)
        answer(response)

    def _failure(self, request: Any, error: Exception) -> Any:
        reason = explain(error)
        if request != self.kind.Request():  # LlamaClient probes with an empty one
            self._serving.note_failure(self._name, reason)
        return make(self.kind.Response, error=reason)
