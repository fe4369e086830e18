"""Goals of the two actions, and their replies as they stream."""

import math
import queue
import uuid
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from action_msgs.msg import GoalStatus
from action_msgs.srv import CancelGoal

import llama_ros_py.msg as msg
from llama_ros_py.client.calls import Call, CallError, Line
from llama_ros_py.client.wire import Wire

if TYPE_CHECKING:
    from llama_ros_py.client.link import Link


@dataclass(frozen=True)
class Reply:
    """A finished goal. `result` is the action's own result message."""

    result: Any

    @property
    def text(self) -> str:
        return str(self.message.content)

    @property
    def message(self) -> Any:
        """The assistant's ChatMessage, with any tool calls, ready to add to a history."""
        if hasattr(self.result, "response"):
            return msg.ChatMessage(role="assistant", content=self.result.response.text)
        choices = self.result.choices
        return choices[0].message if choices else msg.ChatMessage(role="assistant")

    @property
    def outcome(self) -> Any:
        return self.result.outcome


class Chunk(str):
    """A piece of a reply. `probs` is its token's TokenProbArray; None if taken from the result."""

    probs: Any = None


class Goal(Call):
    def __init__(self, endpoint: str, request: Any, finish: Callable[[Reply], Any]) -> None:
        super().__init__(endpoint, request, finish)
        self.chunks: queue.SimpleQueue[Chunk | None] | None = None  # for a stream; None ends it
        self._texts: list[str] = []
        self.id = uuid.uuid4().bytes
        self._running_on: GoalLine | None = None
        self._stopping = False
        self._servers: set[bytes] = set()

    @property
    def text(self) -> str:
        return "".join(self._texts)

    def send(self, line: Line) -> None:
        assert isinstance(line, GoalLine)
        request = line.kind.SendGoalService.Request(goal=self.request)
        request.goal_id.uuid = list(self.id)
        self.forget = line.service.ask(request, lambda answer: self._accepted(answer, line))
        line.by_id[self.id] = self
        self.request = None  # it may hold images

    def stop(self) -> None:
        if not self._stopping:
            self._stopping = True
            self._cancel()

    def lost(self, line: Line, now: float) -> bool:
        """A restarted node keeps the action alive, but knows nothing of this goal."""
        assert isinstance(line, GoalLine)
        self._servers = self._servers or line.servers
        return bool(self._servers) and self._servers.isdisjoint(line.servers)

    def _accepted(self, answer: Any, line: "GoalLine") -> None:
        if not answer.accepted:
            line.release(self)
            self.fail(f"{line.name} refused the goal: the node is not active", "unavailable")
            return
        self._running_on = line
        request = line.kind.GetResultService.Request()
        request.goal_id.uuid = list(self.id)
        self.forget = line.results.ask(request, lambda answer: self._answered(answer, line))
        if self._stopping:
            self._cancel()

    def _cancel(self) -> None:
        if self._running_on:
            request = CancelGoal.Request()
            request.goal_info.goal_id.uuid = list(self.id)
            self._running_on.cancels.ask(request)

    def heard(self, feedback: Any) -> None:
        # After a gap, the rest comes from the result: only that keeps the text in order.
        if feedback.index != len(self._texts) or self.future.done():
            return
        if part := getattr(feedback, "partial_response", None):
            self._add(part.text, part.probs)
        else:
            self._add(feedback.choices[0].delta.content, feedback.choices[0].logprobs)

    def _add(self, text: str, probs: Any) -> None:
        self._texts.append(text)
        if text and self.chunks:
            chunk = Chunk(text)
            chunk.probs = probs
            self.chunks.put(chunk)

    def _checked(self, response: Any) -> Reply:
        self._running_on, reply = None, Reply(response.result)
        self._add(reply.text[len(self.text) :], None)
        if response.status == GoalStatus.STATUS_SUCCEEDED:
            return reply
        if response.status == GoalStatus.STATUS_CANCELED:
            if self._stopping:
                return reply
            raise CallError(
                "another client cancelled the goal", "cancelled", self.text, reply.result
            )
        problem = reply.outcome.error or "the node has forgotten the goal; send it again"
        raise CallError(problem, reply.outcome.finish_reason or "error", self.text, reply.result)


class GoalLine(Line):
    """The goals to one action, through its three services and its feedback topic.

    rclpy's ActionClient also reads the status of every goal at each change of any, which grows
    with the square of a queue, and on Kilted it keeps a future for every goal it ever sent.
    """

    window = math.inf  # the node orders them by priority

    def __init__(self, wire: Wire, kind: Any, name: str) -> None:
        self.kind, self._node = kind.Impl, wire.node
        self._topic = f"{name}/_action/feedback"
        wire.subscribe(self.kind.FeedbackMessage, self._topic, self._heard)
        self.results = wire.service(self.kind.GetResultService, f"{name}/_action/get_result")
        self.cancels = wire.service(CancelGoal, f"{name}/_action/cancel_goal")
        super().__init__(wire, self.kind.SendGoalService, f"{name}/_action/send_goal")
        self.name = name
        self.by_id: dict[bytes, Goal] = {}
        self.servers: set[bytes] = set()

    def ready(self) -> bool:
        services = (self.service, self.results, self.cancels)
        return all(s.ready() for s in services) and self._node.count_publishers(self._topic) > 0

    def survey(self) -> None:
        publishers = self._node.get_publishers_info_by_topic(self._topic)
        self.servers = {bytes(info.endpoint_gid) for info in publishers}

    def release(self, call: Call) -> None:
        assert isinstance(call, Goal)
        del self.by_id[call.id]
        super().release(call)

    def _heard(self, message: Any) -> None:
        if goal := self.by_id.get(bytes(message.goal_id.uuid)):
            goal.heard(message.feedback)


class Stream:
    """Yields a reply's text as it is made. Leaving the loop or dropping this cancels the goal."""

    def __init__(self, link: "Link", goal: Goal) -> None:
        self._link, self._goal = link, goal
        self._chunks = chunks = goal.chunks = queue.SimpleQueue()
        goal.future.add_done_callback(lambda _: chunks.put(None))

    def __iter__(self) -> Iterator[Chunk]:
        self._link.check_thread()
        try:
            yield from iter(self._chunks.get, None)
        except BaseException:
            self.cancel()
            raise
        self._chunks.put(None)  # for a second loop
        self.result()

    def result(self) -> Reply:
        """Waits for the end. After `cancel`, this is the reply as far as it got."""
        reply: Reply = self._link.wait(self._goal.future)
        return reply

    def cancel(self) -> None:
        """Returns at once. Any thread may call it."""
        if not self._goal.future.done():
            self._link.stop(self._goal)

    __del__ = cancel
