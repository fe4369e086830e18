"""Goals of the two actions, and their replies as they stream."""

import math
import queue
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from action_msgs.msg import GoalStatus
from rclpy.action import ActionClient

import llama_ros_py.msg as msg
from llama_ros_py.client.calls import DEEP_QUEUE, Call, CallError, Line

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
        self._handle: Any = None
        self._stopping = False
        self._servers: set[bytes] = set()

    @property
    def text(self) -> str:
        return "".join(self._texts)

    def send(self, line: Line) -> None:
        self._expect(line.client.send_goal_async(self.request, self._heard), self._accepted, line)
        self.request = None  # it may hold images

    def stop(self) -> None:
        if self._handle and not self._stopping:
            self._handle.cancel_goal_async()
        self._stopping = True

    def lost(self, line: Line, now: float) -> bool:
        """A restarted node keeps the action alive, but knows nothing of this goal."""
        assert isinstance(line, GoalLine)
        self._servers = self._servers or line.servers
        return bool(self._servers) and self._servers.isdisjoint(line.servers)

    def _accepted(self, handle: Any, line: Line) -> None:
        if not handle.accepted:
            line.release(self)
            self.fail(f"{line.name} refused the goal: the node is not active", "unavailable")
            return
        self._handle = handle
        self._expect(handle.get_result_async(), self._answered, line)
        if self._stopping:
            handle.cancel_goal_async()

    def _heard(self, message: Any) -> None:
        feedback = message.feedback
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
        self._handle, reply = None, Reply(response.result)
        self._add(reply.text[len(self.text) :], None)
        if response.status == GoalStatus.STATUS_SUCCEEDED:
            return reply
        if response.status == GoalStatus.STATUS_CANCELED:
            if self._stopping:
                return reply
            raise CallError(
                "another client cancelled the goal", "cancelled", self.text, reply.result
            )
        problem = reply.outcome.error or "the node no longer knows the goal; send it again"
        raise CallError(problem, reply.outcome.finish_reason or "error", self.text, reply.result)


class GoalLine(Line):
    """The goals to one action."""

    window = math.inf  # the node orders them by priority
    servers: set[bytes] = set()

    def ready(self) -> bool:
        return bool(self.client.server_is_ready())

    def survey(self) -> None:
        publishers = self.node.get_publishers_info_by_topic(f"{self.name}/_action/feedback")
        self.servers = {bytes(info.endpoint_gid) for info in publishers}

    def close(self) -> None:
        self.client.destroy()

    def _connect(self, kind: Any) -> Any:
        return ActionClient(
            self.node,
            kind,
            self.name,
            goal_service_qos_profile=DEEP_QUEUE,
            result_service_qos_profile=DEEP_QUEUE,
            cancel_service_qos_profile=DEEP_QUEUE,
            feedback_sub_qos_profile=DEEP_QUEUE,
        )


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
