"""Typed output holds what was asked for, and the type's defaults for the rest."""

import json
import math
import os

import interface_packages
import pytest
from builtin_interfaces.msg import Time
from geometry_msgs.msg import Pose, Quaternion, Twist
from harness import RunningNode
from scipy.spatial.transform import Rotation
from support import DEFAULT, model_path

from llama_ros_py.msg import ChatMessage, ChatReqTool, ChatTool
from llama_ros_py.typed import load_message, schema_for
from llama_ros_py.typed.constants import enumerations
from llama_ros_py.typed.form import Form

GESTURE, DELIVER = "robot_msgs/msg/Gesture", "robot_msgs/action/Deliver"


@pytest.fixture(scope="module", autouse=True)
def robot_msgs():
    prefix = interface_packages.load("robot_msgs")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AMENT_PREFIX_PATH", str(prefix), prepend=os.pathsep)
        yield


@pytest.fixture(scope="module")
def robot(robot_msgs):
    parameters = {"model.path": model_path(DEFAULT, "q8_0"), "prompt.conversation": True}
    with RunningNode(parameters, environment=interface_packages.environment("robot_msgs")) as node:
        yield node


def completed(type_name, filled, said=""):
    return json.loads(Form(type_name).complete(json.dumps(filled), said))


def test_a_pose_has_a_unit_quaternion_and_only_what_was_asked(robot):
    goal = robot.generate("Go to x=4, y=2.", output_type="geometry_msgs/Pose")
    expected = Pose()
    expected.position.x, expected.position.y = 4.0, 2.0
    assert load_message(Pose, goal.text) == expected and expected.orientation.w == 1
    assert goal.streamed == goal.text


def test_a_velocity_has_only_what_was_asked(robot):
    goal = robot.generate("Drive forward at 0.2 m/s.", output_type="geometry_msgs/Twist")
    expected = Twist()
    expected.linear.x = 0.2
    assert load_message(Twist, goal.text) == expected


def test_a_trajectory_for_one_joint_has_one_of_each(robot):
    goal = robot.generate("Move the elbow to 1.2.", output_type="robot_msgs/Trajectory")
    found = json.loads(goal.text)
    assert found["joint_names"] == ["elbow"]
    assert [point["positions"] for point in found["points"]] == [[1.2]]


def test_a_field_with_constants_gets_the_one_that_was_named(robot):
    found = json.loads(robot.generate("Take a bow.", output_type=GESTURE).text)
    assert found["action"] == 5


def test_the_arguments_of_a_typed_tool_are_the_whole_message(robot):
    tool = ChatReqTool(function=ChatTool(name="drive", ros_type="geometry_msgs/Twist"))
    messages = [ChatMessage(role="user", content="Drive forward at 0.2 m/s.")]
    goal = robot.generate(messages=messages, tools=[tool], tool_name="drive", stream=True)
    (call,) = goal.result.choices[0].message.tool_calls
    assert load_message(Twist, call.arguments).linear.x == 0.2
    chunks = (c for f in goal.feedback for c in f.choices[0].delta.tool_calls)
    assert "".join(chunk.arguments for chunk in chunks) == call.arguments


def test_generic_tools_get_a_call_or_plain_words(robot):
    place = {"type": "object", "properties": {"place": {"type": "string", "maxLength": 40}}}
    tools = [
        ChatReqTool(function=ChatTool(name=name, description=text, parameters=parameters))
        for name, text, parameters in (
            ("go", "Drive to a place.", json.dumps(place)),
            ("stop", "Stop moving.", ""),
        )
    ]

    def reply(text):
        messages = [ChatMessage(role="user", content=text)]
        return robot.generate(messages=messages, tools=tools, max_tokens=40).result.choices[0]

    assert [call.name for call in reply("stop stop stop").message.tool_calls] == ["stop"]
    (call,) = reply("please drive to the garage").message.tool_calls
    assert (call.name, json.loads(call.arguments)) == ("go", {"place": "garage"})
    assert "Paris" in reply("what is the capital of france").message.content


def test_only_constants_that_clearly_belong_to_a_field_are_its_values():
    names = ["rest", "wave", "point", "nod", "shrug", "bow", "clap"]
    assert enumerations(GESTURE) == {"action": dict(zip(names, range(7), strict=True))}
    assert schema_for(GESTURE)["properties"]["action"] == {"enum": list(range(7))}
    assert enumerations(DELIVER) == {"speed": {"normal": 0, "slow": 1, "fast": 2}}


@pytest.mark.parametrize("seconds", [0, 1.5, 1700000000.25, 0.999999])
def test_nanoseconds_stay_below_a_second(seconds):
    time = load_message(
        Time, Form("builtin_interfaces/Time").complete(f'{{"seconds":{seconds}}}', "")
    )
    assert (time.sec, time.nanosec) == (int(seconds), round(seconds % 1 * 10**6) * 1000)
    assert schema_for("builtin_interfaces/Time")["properties"]["nanosec"]["maximum"] == 10**9 - 1


def test_angles_become_the_quaternion_of_fixed_axes():
    angles = {"roll_degrees": 10, "pitch_degrees": -40, "yaw_degrees": 135}
    found = completed("geometry_msgs/Quaternion", angles)
    expected = Rotation.from_euler("xyz", [10, -40, 135], degrees=True).as_quat()
    assert list(found.values()) == pytest.approx(expected)


@pytest.mark.parametrize("filled", [{}, {"qx": 4, "qy": 2, "qw": 2}, {"qx": 0, "qw": 0}])
def test_a_quaternion_is_always_of_unit_length(filled):
    q = load_message(Quaternion, json.dumps(completed("geometry_msgs/Quaternion", filled)))
    assert math.hypot(q.x, q.y, q.z, q.w) == pytest.approx(1)


@pytest.mark.parametrize(
    ("said", "written", "seconds"),
    [
        ("Take it there.", 10, 0),
        ("Wait 2 minutes.", 2, 120),
        ("Wait 2 minutes.", 120, 120),
        ("Wait 2 minutes.", 2000, 120),
        ("Warte 2 Minuten.", 120, 120),
        ("Bring 3 cups and wait ten seconds.", 10, 10),
    ],
)
def test_a_duration_is_the_one_that_was_said(said, written, seconds):
    found = completed(DELIVER, {"wait.seconds": written}, said)
    assert found["wait"] == {"sec": seconds, "nanosec": 0} and found["count"] == 1


def test_a_number_that_was_copied_is_converted_to_the_unit_of_its_field():
    assert completed(GESTURE, {"reach": 30}, "Reach out 30 cm.")["reach"] == 0.3
    assert completed(GESTURE, {"reach": 0.3}, "Reach out 30 cm.")["reach"] == 0.3
    twist = completed(
        "geometry_msgs/Twist", {"turn_right": 90}, "Turn right at 90 degrees a second"
    )
    assert twist["angular"]["z"] == pytest.approx(-math.pi / 2)
