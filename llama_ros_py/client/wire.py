"""Waits for answers and feedback, in place of an executor.

An executor builds two wait sets and a task for each message. At one message a token, that takes
about 2% of a small model's speed on two cores. These are the calls that it makes itself.
"""

import contextlib
import math
from collections.abc import Callable
from typing import Any

from rclpy.impl.implementation_singleton import rclpy_implementation as _rclpy
from rclpy.qos import QoSProfile

# With ROS's depth of 10, a burst of requests or answers would be lost.
_DEEP_QUEUE = QoSProfile(depth=1024)
Callback = Callable[[Any], None]


class Service:
    def __init__(self, client: Any) -> None:
        self.client = client
        self._expected: dict[int, Callback] = {}

    def ready(self) -> bool:
        return bool(self.client.service_is_ready())

    def ask(self, request: Any, then: Callback | None = None) -> Callable[[], object]:
        """Returns a function that stops waiting for the answer."""
        number = self.client.handle.send_request(request)
        if then:
            self._expected[number] = then
        return lambda: self._expected.pop(number, None)

    def take(self) -> None:
        header, response = self.client.handle.take_response(self.client.srv_type.Response)
        if header and (then := self._expected.pop(header.request_id.sequence_number, None)):
            then(response)


class Wire:
    """One thread uses it; any may `ring`."""

    def __init__(self, node: Any) -> None:
        self.node = node
        self._bell = node.create_guard_condition(None)
        self._services: list[Service] = []
        self._subscriptions: list[Any] = []
        self._wait_set: Any = None
        # A shutdown destroys the node from another thread; what is held here outlasts that.
        self._held = contextlib.ExitStack()
        self._held.enter_context(node.context.handle)
        self._held.enter_context(self._bell.handle)
        node.context.on_shutdown(self.ring)

    def service(self, kind: Any, name: str) -> Service:
        client = self.node.create_client(kind, name, qos_profile=_DEEP_QUEUE)
        self._add(client)
        self._services.append(Service(client))
        return self._services[-1]

    def subscribe(self, kind: Any, topic: str, callback: Callback) -> None:
        subscription = self.node.create_subscription(kind, topic, callback, _DEEP_QUEUE)
        self._add(subscription)
        self._subscriptions.append(subscription)

    def ring(self) -> None:
        """Ends the current or the next `wait`."""
        with contextlib.suppress(Exception):  # closed, so nobody waits
            self._bell.handle.trigger_guard_condition()

    def wait(self, seconds: float) -> None:
        """Runs the callbacks of what arrives first."""
        if self._wait_set is None:
            sizes = len(self._subscriptions), 1, 0, len(self._services), 0, 0
            self._wait_set = _rclpy.WaitSet(*sizes, self.node.context.handle)
        wait_set = self._wait_set
        wait_set.clear_entities()
        wait_set.add_guard_condition(self._bell.handle)
        for subscription in self._subscriptions:
            wait_set.add_subscription(subscription.handle)
        for service in self._services:
            wait_set.add_client(service.client.handle)
        wait_set.wait(-1 if seconds == math.inf else max(0, int(1e9 * seconds)))
        answered = [s for i, s in enumerate(self._services) if wait_set.is_ready("client", i)]
        for index, subscription in enumerate(self._subscriptions):
            if wait_set.is_ready("subscription", index):
                # A result must not overtake the feedback that came before it.
                _take(subscription, _DEEP_QUEUE.depth if answered else 1)
        for service in answered:
            service.take()

    def close(self) -> None:
        self._wait_set = None
        self._held.close()

    def _add(self, entity: Any) -> None:
        self._held.enter_context(entity.handle)
        self._wait_set = None


def _take(subscription: Any, most: int) -> None:
    for _ in range(most):
        if not (taken := subscription.handle.take_message(subscription.msg_type, False)):
            return
        subscription.callback(taken[0])
