"""Turns each typed sentence into a Twist on cmd_vel. Needs `llama-ros serve`.

The model's message is always valid, but not always safe or wise. So this program, not the model,
limits the speed and the time. Try it in a simulator first.
"""

import argparse
import contextlib
import signal
import sys
import time

import rclpy
from geometry_msgs.msg import Twist
from rclpy.signals import SignalHandlerOptions

from llama_ros_py.client import CallError, LlamaClient

MAX_LINEAR = 0.3  # m/s
MAX_ANGULAR = 0.8  # rad/s
MOVE_SEC = 1.0
RATE_HZ = 10

# A small model follows examples better than rules: (command, linear.x, angular.z).
EXAMPLES = [
    ("go forward", 0.2, 0),
    ("turn left", 0, 0.5),
    ("go backward", -0.2, 0),
    ("turn right", 0, -0.5),
    ("halt", 0, 0),
]


def request(sentence: str) -> str:
    shown = "".join(
        f'Command: {command}\n{{"linear":{{"x":{x},"y":0,"z":0}},'
        f'"angular":{{"x":0,"y":0,"z":{z}}}}}\n'
        for command, x, z in EXAMPLES
    )
    return f"Give the robot's velocity for the last command.\n{shown}Command: {sentence}"


def limited(proposal: Twist) -> Twist:
    """Only the two speeds that a wheeled robot has, each within its limit."""
    twist = Twist()
    twist.linear.x = max(-MAX_LINEAR, min(MAX_LINEAR, proposal.linear.x))
    twist.angular.z = max(-MAX_ANGULAR, min(MAX_ANGULAR, proposal.angular.z))
    return twist


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--topic", default="cmd_vel")
    parser.add_argument("--namespace", default="/llama")
    arguments = parser.parse_args()

    # ROS must outlive Ctrl-C, or the robot could not be told to stop.
    rclpy.init(args=[], signal_handler_options=SignalHandlerOptions.NO)
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    node = rclpy.create_node("drive_by_words")
    publisher = node.create_publisher(Twist, arguments.topic, 10)

    with LlamaClient(node, arguments.namespace) as llama, contextlib.suppress(KeyboardInterrupt):
        print("Type a command, such as: turn left. Ctrl-D ends.", file=sys.stderr)
        for sentence in filter(None, map(str.strip, sys.stdin)):
            if sentence.lower().rstrip(".!") == "stop":  # too important to leave to a model
                publisher.publish(Twist())
                continue
            try:
                twist = limited(llama.generate_message(Twist, request(sentence), temp=0))
            except CallError as error:
                print(f"not moving: {error}", file=sys.stderr)
                continue
            print(f"forward {twist.linear.x:g} m/s, turn {twist.angular.z:g} rad/s", flush=True)
            try:
                for _ in range(round(MOVE_SEC * RATE_HZ)):
                    publisher.publish(twist)
                    time.sleep(1 / RATE_HZ)
            finally:
                publisher.publish(Twist())
    time.sleep(0.2)  # for the last stop to be delivered
    rclpy.shutdown()


if __name__ == "__main__":
    main()
