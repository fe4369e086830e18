"""Starts one llama_node: ros2 launch llama_ros_py llama.launch.py params_file:=FILE"""

from launch import LaunchContext, LaunchDescription
from launch.actions import DeclareLaunchArgument, OpaqueFunction
from launch.events.process import ProcessExited
from launch.substitutions import LaunchConfiguration
from launch_ros.actions import LifecycleNode


def _exited(event: ProcessExited, context: LaunchContext) -> None:
    # Launch reports success whatever became of its processes, unless something raises.
    if event.returncode and not context.is_shutdown:
        raise RuntimeError(f"llama_node ended with code {event.returncode}; see above")


def _node(context: LaunchContext) -> list[LifecycleNode]:
    file, autostart = (
        LaunchConfiguration(n).perform(context) for n in ("params_file", "autostart")
    )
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
            on_exit=_exited,
        )
    ]


def generate_launch_description() -> LaunchDescription:
    arguments = [
        ("params_file", "", "Parameter file; empty: the package's params/default.yaml."),
        ("namespace", "llama", "Namespace of the node and its endpoints."),
        ("node_name", "llama_node", "Name of the node."),
        ("autostart", "", "true or false; empty: as the file says, by default true."),
    ]
    return LaunchDescription(
        [
            *(DeclareLaunchArgument(n, default_value=d, description=t) for n, d, t in arguments),
            OpaqueFunction(function=_node),
        ]
    )
