"""Runs the goals of either action. Every accepted goal ends exactly once, with a reason."""

import functools
import math
import time
from dataclasses import dataclass
from typing import Any

from rclpy.action import CancelResponse, GoalResponse

from llama_ros_py.engine import Job, Result, Token
from llama_ros_py.ros.compat import DeferredActionServer
from llama_ros_py.ros.outbox import Channel
from llama_ros_py.ros.replies import ChatMessages, GoalMessages, ResponseMessages
from llama_ros_py.ros.serving import Serving

_MESSAGES = {"generate_response": ResponseMessages, "generate_chat_completions": ChatMessages}


@dataclass
class _OpenGoal:
    messages: GoalMessages
    channel: Channel
    job: Job | None = None
    deadline: float = math.inf


class ActionEndpoint:
    def __init__(self, serving: Serving, kind: Any, name: str) -> None:
        self.kind, self._serving, self._name = kind, serving, name
        self._types = serving.types
        self._goals: dict[bytes, _OpenGoal] = {}
        self._server = DeferredActionServer(
            serving.node,
            kind,
            name,
            callback_group=serving.group,
            goal_callback=self._offered,
            handle_accepted_callback=self._accepted,
            cancel_callback=self._cancel,
        )

    def destroy(self) -> None:
        self._server.destroy()

    def _offered(self, _: Any) -> Any:
        return GoalResponse.REJECT if self._serving.closing else GoalResponse.ACCEPT

    def _accepted(self, handle: Any) -> None:
        serving = self._serving
        messages = _MESSAGES[self._name](self._types, self.kind, serving.model_name)
        goal = _OpenGoal(messages, Channel(functools.partial(_publish, handle, messages)))
        self._goals[bytes(handle.goal_id.uuid)] = goal
        serving.note_request()
        try:
            generator = serving.engine_with("generator").generator
            assert generator
            request = messages.request(handle.request)
            goal.deadline = time.monotonic() + (request.timeout_sec or math.inf)
            goal.job = generator.submit(
                request, functools.partial(serving.outbox.put, goal.channel)
            )
            goal.job.future.add_done_callback(lambda done: self._ended(handle, done.result()))
        except Exception as error:
            self._ended(handle, Result.failure(error))
        # rclpy keeps the goal until its result expires.
        handle.request.images, handle.request.audios = [], []
        handle.execute()

    def _ended(self, handle: Any, result: Result) -> None:
        """On whichever thread ended the job."""
        goal, outbox = self._goals[bytes(handle.goal_id.uuid)], self._serving.outbox
        if result.message:
            outbox.put(goal.channel, result)  # a chat's last chunk
        cut_off = result.error or result.finish_reason == "cancelled"
        conclude = functools.partial(self._conclude, result=result)
        outbox.finish(
            goal.channel,
            functools.partial(self._server.conclude, handle, conclude),
            within=0 if cut_off else goal.deadline - time.monotonic(),
        )

    def _cancel(self, handle: Any) -> Any:
        goal = self._goals.get(bytes(handle.goal_id.uuid))
        if goal and goal.job:
            goal.job.cancel()
            self._serving.outbox.hurry(goal.channel)  # it may have ended with feedback to go
        # Even too late: when all goals are cancelled, rclpy skips the one after a refusal.
        return CancelResponse.ACCEPT

    def _conclude(self, handle: Any, result: Result) -> Any:
        try:
            message = self._goals.pop(bytes(handle.goal_id.uuid)).messages.result(result)
            if result.error:
                handle.abort()
                self._serving.note_failure(self._name, result.error)
            elif result.finish_reason == "cancelled":
                handle.canceled()
            else:
                handle.succeed()
            return message
        finally:
            self._serving.note_answer(of_goal=True)


def _publish(handle: Any, messages: GoalMessages, items: list[Token | Result]) -> None:
    tokens = [item for item in items if isinstance(item, Token)]
    result = items[-1] if isinstance(items[-1], Result) else None
    if (message := messages.feedback(tokens, result)) is not None:
        handle.publish_feedback(message)
