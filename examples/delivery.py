"""Takes sentences from the topic speech, asks back on say, and proposes goals on proposed_goal.

Needs `llama-ros serve`. It has the node learn commands/delivery_robot.yaml. Try it with:

    ros2 topic pub -1 /speech std_msgs/msg/String "data: run this over to the wear house"

A goal is a PoseStamped, on the map or relative to the robot. Whoever takes it decides whether it is
safe to drive there. A spoken "stop" is no emergency stop.
"""

import argparse
import contextlib
import json
import math
import time
from pathlib import Path
from typing import Any

import rclpy
from geometry_msgs.msg import PoseStamped
from rclpy.executors import ExternalShutdownException
from rclpy.node import Node
from std_msgs.msg import String

from llama_ros_py.client import CallError, LlamaClient

COMMANDS = Path(__file__).parent / "commands" / "delivery_robot.yaml"
PLACES = {
    "charger": (0, 0),
    "kitchen": (4, 2),
    "reception": (1, 8),
    "mail_room": (3, 8),
    "lab": (9, 2),
    "warehouse": (15, 6),
    "meeting_room_a": (5, 11),
    "meeting_room_b": (8, 11),
    "cafeteria": (4, 5),
    "elevator": (0, 5),
    "workshop": (12, 2),
    "server_room": (11, 9),
    "loading_bay": (18, 6),
}
YES = {"yes", "yeah", "yes please", "right", "correct"}
NO = {"no", "nope", "no thanks"}
QUESTION_SEC = 15.0  # after this, a "yes" is about something else


def pose(frame: str, x: float = 0.0, y: float = 0.0, degrees: float = 0.0) -> PoseStamped:
    goal = PoseStamped()
    goal.header.frame_id = frame
    goal.pose.position.x, goal.pose.position.y = float(x), float(y)
    half = math.radians(degrees) / 2
    goal.pose.orientation.z, goal.pose.orientation.w = math.sin(half), math.cos(half)
    return goal


def goal_for(name: str, arguments: dict[str, Any]) -> PoseStamped:
    if name in ("navigate", "dock"):
        return pose("map", *PLACES[arguments.get("place", "charger")])
    # A stop is the goal to be where the robot is.
    return pose("base_link", arguments.get("meters", 0), degrees=arguments.get("degrees", 0))


def in_words(steps: list[Any]) -> str:
    parts = ([step.name, *map(str, json.loads(step.arguments).values())] for step in steps)
    return ", then ".join(" ".join(part).replace("_", " ") for part in parts)


class Dispatcher(Node):
    def __init__(self, llama_namespace: str) -> None:
        super().__init__("delivery_dispatcher")
        self.llama = LlamaClient(self, llama_namespace)
        self.llama.set_commands(COMMANDS)
        self.asked_about: list[Any] = []
        self.asked_at = 0.0
        self.goals = self.create_publisher(PoseStamped, "proposed_goal", 10)
        self.voice = self.create_publisher(String, "say", 10)
        self.create_subscription(String, "speech", self.hear, 10)

    def hear(self, message: String) -> None:
        answer = message.data.lower().strip(" .!")
        steps, self.asked_about = self.asked_about, []
        if steps and time.monotonic() - self.asked_at < QUESTION_SEC and answer in YES | NO:
            self.carry_out(steps) if answer in YES else self.say("All right, I won't.")
            return
        try:
            heard = self.llama.interpret(message.data, priority=1, timeout_sec=2.0)
        except CallError as error:
            self.say(f"I could not listen: {error}")
            return
        if heard.verdict == "command":
            self.carry_out(heard.steps)
        elif heard.verdict == "unsure" and heard.confidence > 0:  # at 0 the steps are incomplete
            self.asked_about, self.asked_at = list(heard.steps), time.monotonic()
            self.say(f"Do you mean: {in_words(heard.steps)}?")
        elif heard.verdict == "unsure":
            self.say(f"Please say that again; {heard.reason}.")

    def carry_out(self, steps: list[Any]) -> None:
        for step in steps:
            arguments = json.loads(step.arguments)
            if step.name == "status":
                self.say(f"Here your robot would report its {arguments['topic']}.")
            else:
                goal = goal_for(step.name, arguments)
                goal.header.stamp = self.get_clock().now().to_msg()
                self.goals.publish(goal)
                print(f"proposed: {in_words([step])}", flush=True)

    def say(self, text: str) -> None:
        self.voice.publish(String(data=text))
        print(text, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--namespace", default="/llama", help="that of the llama node")
    arguments, ros_arguments = parser.parse_known_args()
    rclpy.init(args=["delivery", *ros_arguments])
    with contextlib.suppress(KeyboardInterrupt, ExternalShutdownException):
        rclpy.spin(Dispatcher(arguments.namespace))
    rclpy.try_shutdown()


if __name__ == "__main__":
    main()
