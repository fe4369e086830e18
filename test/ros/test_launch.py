"""launch/llama.launch.py under the real launch system."""

import contextlib
import importlib.util
import os
import signal
import subprocess
import sys

import pytest
from harness import Caller
from support import ROOT, force, model_path, wait_until

pytestmark = pytest.mark.skipif(
    not importlib.util.find_spec("launch_ros"),
    reason="THE LAUNCH FILE IS UNTESTED: launch_ros is not installed (the ROS 2 wheels lack it)",
)

# What `ros2 launch` does, without needing ros2cli.
LAUNCH = """
import sys
from launch import LaunchDescription, LaunchService
from launch.actions import IncludeLaunchDescription
arguments = [tuple(word.split(":=")) for word in sys.argv[2:]]
service = LaunchService(noninteractive=True)
service.include_launch_description(
    LaunchDescription([IncludeLaunchDescription(sys.argv[1], launch_arguments=arguments)])
)
sys.exit(service.run())
"""


@contextlib.contextmanager
def launched(folder, **arguments):
    words = [f"{name}:={value}" for name, value in arguments.items()]
    with (folder / "output").open("w") as log:
        process = subprocess.Popen(
            [sys.executable, "-u", "-c", LAUNCH, ROOT / "launch/llama.launch.py", *words],
            stdout=log,
            stderr=subprocess.STDOUT,
            cwd=folder,
            env=os.environ | {"ROS_HOME": str(folder)},
            start_new_session=True,
        )
    try:
        yield process
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def test_a_flat_file_and_every_argument_reach_the_node(tmp_path):
    (tmp_path / "my file.yaml").write_text(f"model: {model_path()}\nn_ctx: 128\n")
    namespace = f"/launched_{os.getpid()}"
    arguments = {"params_file": "my file.yaml", "namespace": namespace, "node_name": "brain"}
    with (
        launched(tmp_path, autostart="false", **arguments) as process,
        contextlib.closing(Caller(namespace, "brain")) as caller,
    ):
        assert caller.state() == "unconfigured"
        assert caller.transition("configure") and caller.transition("activate")
        assert caller.generate("Hi", grammar=force("ok")).text == "ok"
        os.killpg(process.pid, signal.SIGINT)  # as a terminal does; launch then sends its own
        assert process.wait(30) == 0
    assert "process has finished cleanly" in (tmp_path / "output").read_text()


def test_a_missing_file_fails_the_launch_and_is_named(tmp_path):
    with launched(tmp_path, params_file="absent.yaml") as process:
        wait_until(lambda: process.poll() is not None)
    assert "absent.yaml: No such file" in (tmp_path / "output").read_text()
    assert process.returncode != 0
