"""Runs the goals of either action. Every accepted goal ends exactly once, with a reason."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from rclpy.action import ActionServer, CancelResponse, GoalResponse
from rclpy.qos import QoSProfile

from llama_ros_py.engine import Job, Result, Token
from llama_ros_py.errors import LlamaError, explain
from llama_ros_py.ros.replies import Reply

if TYPE_CHECKING:
    from llama_ros_py.ros.endpoints import Endpoints

# Goals that arrive in a burst wait here for the executor; with ROS's 10, the rest would be lost.
DEEP_QUEUE = QoSProfile(depth=1024)
_KEEP_RESULTS_SEC = 10  # Humble's 900 would hold every reply for that long


@dataclass
class _Goal:
    reply: Reply
    job: Job | None = None


class _Server(ActionServer):
    """Runs a goal's execute callback only once its result is there.

    rclpy polls a callback that awaits at every spin, at a cost that grows with the square of the
    goals that wait.
    """

    def notify_execute(self, handle: Any, execute_callback: Any) -> None:
        if execute_callback:
            super().notify_execute(handle, execute_callback)


class GoalRunner:
    def __init__(
        self, endpoints: "Endpoints", kind: Any, name: str, reply: Callable[..., Reply]
    ) -> None:
        self.kind = kind
        self._endpoints, self._name, self._reply = endpoints, name, reply
        self._types = endpoints.types
        self._goals: dict[bytes, _Goal] = {}
        self._server = _Server(
            endpoints.node,
            kind,
            name,
            self._conclude,  # required, but each goal is given its own
            callback_group=endpoints.group,
            goal_callback=self._offered,
            handle_accepted_callback=self._accepted,
            cancel_callback=self._cancel,
            goal_service_qos_profile=DEEP_QUEUE,
            result_service_qos_profile=DEEP_QUEUE,
            cancel_service_qos_profile=DEEP_QUEUE,
            feedback_pub_qos_profile=DEEP_QUEUE,
            result_timeout=_KEEP_RESULTS_SEC,
        )

    def destroy(self) -> None:
        self._server.destroy()

    def _offered(self, _: Any) -> Any:
        return GoalResponse.REJECT if self._endpoints.closing else GoalResponse.ACCEPT

    def _accepted(self, handle: Any) -> None:
        endpoints, key = self._endpoints, bytes(handle.goal_id.uuid)
        generator = endpoints.engine.generator if endpoints.engine else None
        model = generator.model.header.values.get("general.name", "") if generator else ""
        goal = self._goals[key] = _Goal(self._reply(self._types, self.kind, str(model)))
        endpoints.begin()

        def stream(make: Callable[[], Any]) -> None:
            endpoints.outbox.put(
                key, lambda: (message := make()) and handle.publish_feedback(message)
            )

        def on_token(token: Token) -> None:
            stream(lambda: goal.reply.feedback(token))

        def on_result(result: Result) -> None:
            if result.message:
                stream(lambda: goal.reply.last_feedback(result))
            conclude = functools.partial(self._conclude, result=result)
            endpoints.outbox.put(
                key, lambda: self._server.notify_execute(handle, conclude), is_result=True
            )

        try:
            if not generator:
                raise LlamaError("the node is not active")
            goal.job = generator.submit(goal.reply.request(handle.request), on_token)
            goal.job.future.add_done_callback(lambda future: on_result(future.result()))
        except Exception as error:
            on_result(Result("error", explain(error)))
        # rclpy keeps the goal until its result expires.
        handle.request.images, handle.request.audios = [], []
        handle.execute()

    def _cancel(self, handle: Any) -> Any:
        goal = self._goals.get(bytes(handle.goal_id.uuid))
        if goal and goal.job:
            goal.job.cancel()
        # Even too late: when all goals are cancelled, rclpy skips the one after a refusal.
        return CancelResponse.ACCEPT

    def _conclude(self, handle: Any, result: Result) -> Any:
        key = bytes(handle.goal_id.uuid)
        try:
            message = self._goals[key].reply.result(result)
            if result.error:
                handle.abort()
                self._endpoints.note_failure(self._name, result.error)
            elif result.finish_reason == "cancelled":
                handle.canceled()
            else:
                handle.succeed()
            return message
        finally:
            del self._goals[key]
            self._endpoints.end()
