"""Starts one llama_node: ros2 launch llama_ros_py llama.launch.py params_file:=FILE"""

import functools

from launch import Action, LaunchContext, LaunchDescription
from launch.actions import DeclareLaunchArgument, OpaqueFunction, RegisterEventHandler
from launch.conditions import IfCondition
from launch.event_handlers import OnShutdown
from launch.events import Shutdown
from launch.events.process import ProcessExited
from launch.substitutions import LaunchConfiguration
from launch_ros.actions import LifecycleNode


def _exited(required: bool, event: ProcessExited, context: LaunchContext) -> list[Action]:
    """Launch reports success whatever became of its processes, unless it meets an exception."""
    if not event.returncode or context.is_shutdown:
        return []
    failure = f"llama_node ended with code {event.returncode}; see above"
    if required:
        raise RuntimeError(failure)  # which shuts everything else down

    def fail_if_idle(shutdown: Shutdown, _: LaunchContext) -> None:
        if shutdown.reason == "idle":  # nothing else is left running
            # Raising here would keep the shutdown from its other handlers.
            context.asyncio_loop.call_exception_handler({"message": failure})

    return [RegisterEventHandler(OnShutdown(on_shutdown=fail_if_idle))]


def _node(context: LaunchContext) -> list[LifecycleNode]:
    file, autostart = (
        LaunchConfiguration(n).perform(context) for n in ("params_file", "autostart")
    )
    required = IfCondition(LaunchConfiguration("required")).evaluate(context)
    respawn = IfCondition(LaunchConfiguration("respawn")).evaluate(context)
    if required and respawn:
        raise RuntimeError("required and respawn are both true; choose one")
    return [
        LifecycleNode(
            package="llama_ros_py",
            executable="llama_node",
            name=LaunchConfiguration("node_name"),
            namespace=LaunchConfiguration("namespace").perform(context) or "/",
            # The node reads the file itself: launch_ros would pass over a missing one.
            arguments=[file] if file else [],
            ros_arguments=["-p", f"autostart:={autostart}"] if autostart else [],
            output="screen",
            respawn=respawn,
            respawn_delay=2.0,
            on_exit=functools.partial(_exited, required),
        )
    ]


def generate_launch_description() -> LaunchDescription:
    arguments = [
        ("params_file", "", "Parameter file; empty: the package's params/default.yaml."),
        ("namespace", "llama", "Namespace of the node and its endpoints."),
        ("node_name", "llama_node", "Name of the node."),
        ("autostart", "", "true or false; empty: as the file says, by default true."),
        ("required", "false", "true: end the whole launch when the node fails."),
        ("respawn", "false", "true: start the node again when it exits, as after a lost worker."),
    ]
    return LaunchDescription(
        [
            *(DeclareLaunchArgument(n, default_value=d, description=t) for n, d, t in arguments),
            OpaqueFunction(function=_node),
        ]
    )
