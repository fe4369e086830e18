"""Turns each typed sentence into a Twist on cmd_vel. Needs `llama-ros serve`.

It has the node learn commands/drive.yaml. The node only proposes, so this program limits the speed
and the time. A typed or spoken "stop" is no emergency stop. Try it in a simulator first.
"""

import argparse
import contextlib
import signal
import sys
import time
from pathlib import Path
from typing import Any

import rclpy
from geometry_msgs.msg import Twist
from rclpy.signals import SignalHandlerOptions

from llama_ros_py.client import LlamaClient, LlamaError
from llama_ros_py.typed import load_message

COMMANDS = Path(__file__).parent / "commands" / "drive.yaml"
MAX_LINEAR = 0.3  # m/s
MAX_ANGULAR = 0.8  # rad/s
MOVE_SEC = 1.0
RATE_HZ = 10


def twists_for(llama: LlamaClient, sentence: str) -> list[Twist]:
    """One for each step. None, with a word to the user, unless all of them can be driven."""
    try:
        heard = llama.interpret(sentence)
        if heard.verdict != "command":
            return not_moving(heard.reason)
        twists = [
            Twist() if s.name == "stop" else load_message(Twist, s.arguments) for s in heard.steps
        ]
    except LlamaError as error:  # also if another program has replaced the node's commands
        return not_moving(str(error))
    if any(abs(t.linear.x) > MAX_LINEAR or abs(t.angular.z) > MAX_ANGULAR for t in twists):
        return not_moving(f"the limits are {MAX_LINEAR} m/s and {MAX_ANGULAR} rad/s")
    return twists


def not_moving(reason: str) -> list[Twist]:
    print(f"not moving: {reason}", flush=True)
    return []


def drive(publisher: Any, twist: Twist) -> None:
    print(f"forward {twist.linear.x:g} m/s, turn {twist.angular.z:g} rad/s", flush=True)
    try:
        for _ in range(round(MOVE_SEC * RATE_HZ) if twist != Twist() else 0):
            publisher.publish(twist)
            time.sleep(1 / RATE_HZ)
    finally:
        publisher.publish(Twist())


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
        llama.set_commands(COMMANDS)
        print("Type a command, such as: drive forward slowly. Ctrl-D ends.", file=sys.stderr)
        for sentence in filter(None, map(str.strip, sys.stdin)):
            for twist in twists_for(llama, sentence):
                drive(publisher, twist)
    time.sleep(0.2)  # for the last stop to be delivered
    rclpy.shutdown()


if __name__ == "__main__":
    main()
