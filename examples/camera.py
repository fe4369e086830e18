"""Asks about the next frame on a topic. Needs `llama-ros serve params/vision.yaml`."""

import argparse

import rclpy
from rclpy.qos import qos_profile_sensor_data
from rclpy.task import Future
from sensor_msgs.msg import Image

from llama_ros_py.client import LlamaClient

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("question", nargs="?", default="Describe this picture in one sentence.")
parser.add_argument("--topic", default="image_raw")
parser.add_argument("--namespace", default="/llama")
arguments = parser.parse_args()

rclpy.init(args=[])
node = rclpy.create_node("camera_question")
answer = Future()

with LlamaClient(node, arguments.namespace) as llama:

    def on_frame(frame: Image) -> None:
        # Blocking here is safe: the client does not need this node's executor.
        reply = llama.generate(arguments.question, images=[frame], temp=0, max_tokens=48)
        answer.set_result(reply.text.strip())

    node.create_subscription(Image, arguments.topic, on_frame, qos_profile_sensor_data)
    node.get_logger().info(f"waiting for a frame on {arguments.topic}")
    rclpy.spin_until_future_complete(node, answer)
    print(answer.result())
rclpy.shutdown()
