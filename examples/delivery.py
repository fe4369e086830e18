"""Takes sentences from the topic speech, asks back on say, and proposes goals on proposed_goal.

Needs `llama-ros serve`. It has the node learn commands/delivery_robot.yaml. Try it with:

    ros2 topic pub -1 /speech std_msgs/msg/String "data: run this over to the wear house"

Each step gives a PoseStamped, on the map or relative to where the robot is now. Those of one
sentence share a stamp, and are waypoints in their order. Whoever takes them decides whether it is
safe to drive there. A spoken "stop" is no emergency stop.
"""

import argparse
import contextlib
import json
import math
import re
import time
from pathlib import Path
from typing import Any, NamedTuple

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
YES = {"yes", "yeah", "yes please", "correct"}
NO = {"no", "nope", "no thanks"}
QUESTION_SEC = 15.0  # after this, a "yes" is about something else


class Waypoint(NamedTuple):
    frame: str = "base_link"
    x: float = 0.0
    y: float = 0.0
    yaw: float = 0.0

    def after(self, name: str, arguments: dict[str, Any]) -> "Waypoint":
        if name == "stop":
            return Waypoint()  # to be where the robot is
        if name in ("navigate", "dock"):
            return Waypoint("map", *PLACES[arguments.get("place", "charger")])
        meters, yaw = (
            arguments.get("meters", 0),
            self.yaw + math.radians(arguments.get("degrees", 0)),
        )
        x, y = self.x + meters * math.cos(yaw), self.y + meters * math.sin(yaw)
        return Waypoint(self.frame, x, y, yaw)

    def message(self, stamp: Any) -> PoseStamped:
        goal = PoseStamped()
        goal.header.frame_id, goal.header.stamp = self.frame, stamp
        goal.pose.position.x, goal.pose.position.y = float(self.x), float(self.y)
        goal.pose.orientation.z = math.sin(self.yaw / 2)
        goal.pose.orientation.w = math.cos(self.yaw / 2)
        return goal


def in_words(step: Any) -> str:
    arguments = json.loads(step.arguments)
    for unit, sides in (("degrees", ("left", "right")), ("meters", ("forward", "back"))):
        if unit in arguments:
            return f"{step.name} {sides[arguments[unit] < 0]} {abs(arguments[unit]):g} {unit}"
    return " ".join([step.name, *arguments.values()]).replace("_", " ")


class Dispatcher(Node):
    def __init__(self, llama_namespace: str) -> None:
        super().__init__("delivery_dispatcher")
        self.llama = LlamaClient(self, llama_namespace)
        self.names = self.llama.set_commands(COMMANDS)
        self.asked_about: list[Any] = []
        self.asked_at = 0.0
        self.goals = self.create_publisher(PoseStamped, "proposed_goal", 10)
        self.voice = self.create_publisher(String, "say", 10)
        self.create_subscription(String, "speech", self.hear, 10)

    def hear(self, message: String) -> None:
        answer = " ".join(re.findall(r"\w+", message.data.lower()))
        steps, self.asked_about = self.asked_about, []
        if steps and time.monotonic() - self.asked_at < QUESTION_SEC and answer in YES | NO:
            self.carry_out(steps) if answer in YES else self.say("All right, I won't.")
            return
        try:
            # With `allowed`, the call fails if another program has replaced the commands.
            heard = self.llama.interpret(message.data, allowed=self.names, timeout_sec=5.0)
        except CallError as error:
            self.say(f"I could not listen: {error}")
            return
        if heard.verdict == "command":
            self.carry_out(heard.steps)
        elif heard.verdict == "unsure" and heard.confidence > 0:  # at 0 the steps are incomplete
            self.asked_about, self.asked_at = list(heard.steps), time.monotonic()
            self.say(f"Do you mean: {', then '.join(map(in_words, heard.steps))}?")
        elif heard.verdict == "unsure":
            self.say(f"Please say that again; {heard.reason}.")

    def carry_out(self, steps: list[Any]) -> None:
        waypoint, stamp = Waypoint(), self.get_clock().now().to_msg()
        for step in steps:
            arguments = json.loads(step.arguments)
            if step.name == "status":
                self.say(f"Here your robot would report its {arguments['topic']}.")
            else:
                waypoint = waypoint.after(step.name, arguments)
                self.goals.publish(waypoint.message(stamp))
                print(f"proposed: {in_words(step)}", flush=True)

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
