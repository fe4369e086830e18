"""rclpy's own ActionClient, as a user's node would have it."""

import contextlib
from collections.abc import Iterator
from typing import Any

import rclpy
from rclpy.action import ActionClient
from rclpy.executors import SingleThreadedExecutor
from rclpy.signals import SignalHandlerOptions

from llama_ros_py.action import GenerateResponse
from llama_ros_py.msg import SamplingConfig


class StockClient:
    def __init__(self, context: rclpy.Context) -> None:
        self.node = rclpy.create_node("stock_client", context=context)
        self._executor = SingleThreadedExecutor(context=context)
        self._executor.add_node(self.node)
        self._clients: dict[str, ActionClient] = {}

    def stream(self, namespace: str, prompt: str, count: int, **sampling: Any) -> None:
        if namespace not in self._clients:
            name = f"{namespace}/generate_response"
            self._clients[namespace] = ActionClient(self.node, GenerateResponse, name)
            self._clients[namespace].wait_for_server()
        config, pieces = SamplingConfig(ignore_eos=True, **sampling), []
        goal = GenerateResponse.Goal(prompt=prompt, max_tokens=count, sampling_config=config)
        sent = self._clients[namespace].send_goal_async(
            goal, lambda message: pieces.append(message.feedback.partial_response.text)
        )
        response = self._wait(self._wait(sent).get_result_async()).result.response
        assert len(response.tokens) == count and "".join(pieces) == response.text

    def _wait(self, future: Any) -> Any:
        self._executor.spin_until_future_complete(future)
        return future.result()


@contextlib.contextmanager
def stock_client() -> Iterator[StockClient]:
    context = rclpy.Context()
    rclpy.init(context=context, signal_handler_options=SignalHandlerOptions.NO)
    client = StockClient(context)
    try:
        yield client
    finally:
        client.node.destroy_node()
        rclpy.shutdown(context=context)
