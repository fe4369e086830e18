"""launch/llama.launch.py under the real `ros2 launch`."""

import contextlib
import importlib.util
import os
import signal
import subprocess
import time

import pytest
from harness import Caller
from over_http import free_port
from rpc_workers import running_worker
from support import ROOT, force, model_path, wait_until

from llama_ros_py.client import LlamaClient

pytestmark = pytest.mark.skipif(
    not importlib.util.find_spec("ros2launch"),
    reason="THE LAUNCH FILE IS UNTESTED: ros2launch is not installed (the ROS 2 wheels lack it)",
)

BESIDE_A_DRIVER = """
from launch import LaunchDescription
from launch.actions import ExecuteProcess, IncludeLaunchDescription
def generate_launch_description():
    driver = ExecuteProcess(cmd=["sh", "driver.sh"])
    return LaunchDescription([driver, IncludeLaunchDescription({ours!r})])
"""
WITH_OVERRIDES = """
from launch import LaunchDescription
from launch_ros.actions import Node
def generate_launch_description():
    overrides = [{{"use_sim_time": True, "context.n_ctx": 256}}]
    where = dict(package="llama_ros_py", executable="llama_node", namespace={namespace!r})
    return LaunchDescription([Node(**where, parameters=overrides)])
"""


@contextlib.contextmanager
def launched(folder, target=("llama_ros_py", "llama.launch.py"), **arguments):
    words = [f"{name}:={value}" for name, value in arguments.items()]
    with (folder / "output").open("w") as log:
        process = subprocess.Popen(
            ["ros2", "launch", "--noninteractive", *target, *words],
            stdout=log,
            stderr=subprocess.STDOUT,
            cwd=folder,
            env=os.environ | {"ROS_HOME": str(folder), "PYTHONUNBUFFERED": "1"},
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # as in a terminal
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


def driver(folder):
    """A base driver, which answers once when it is asked, and runs until it is stopped."""
    script = "until [ -e asked ]; do sleep 0.1; done; touch answered; exec sleep 600"
    (folder / "driver.sh").write_text(script)
    ours = str(ROOT / "launch/llama.launch.py")
    (folder / "robot.launch.py").write_text(BESIDE_A_DRIVER.format(ours=ours))
    return ["robot.launch.py"]


def test_the_rest_of_a_launch_goes_on_when_the_node_fails(tmp_path):
    with launched(tmp_path, driver(tmp_path), params_file="absent.yaml") as process:
        wait_until(lambda: "process has died" in (tmp_path / "output").read_text())
        time.sleep(1)
        (tmp_path / "asked").touch()
        wait_until((tmp_path / "answered").exists)
        assert process.poll() is None
        os.killpg(process.pid, signal.SIGINT)
        assert process.wait(30) == 0


def test_a_required_node_that_fails_ends_the_whole_launch(tmp_path):
    arguments = {"params_file": "absent.yaml", "required": "true"}
    with launched(tmp_path, driver(tmp_path), **arguments) as process:
        assert process.wait(60) != 0
    assert "llama_node ended with code 1" in (tmp_path / "output").read_text()


def test_required_and_respawn_exclude_each_other(tmp_path):
    with launched(tmp_path, required="true", respawn="true") as process:
        assert process.wait(60) != 0
    assert "required and respawn are both true" in (tmp_path / "output").read_text()


def test_a_node_with_only_overrides_serves_the_default_models(tmp_path):
    namespace = f"/overridden_{os.getpid()}"
    (tmp_path / "own.launch.py").write_text(WITH_OVERRIDES.format(namespace=namespace))
    with launched(tmp_path, ["own.launch.py"]), contextlib.closing(Caller(namespace)) as caller:
        wait_until(lambda: caller.state() == "active", 600)
        assert caller.generate("Hi", grammar=force("ok")).text == "ok"


def test_a_node_that_lost_its_worker_is_started_again(tmp_path):
    namespace, address = f"/respawned_{os.getpid()}", f"127.0.0.1:{(port := free_port())}"
    values = f"model: {{path: {model_path()}}}\nrpc: {{servers: ['{address}']}}\n"
    (tmp_path / "remote.yaml").write_text(values)
    arguments = {"params_file": "remote.yaml", "namespace": namespace, "respawn": "true"}
    output = tmp_path / "output"
    with launched(tmp_path, **arguments), LlamaClient(namespace=namespace, wait=120) as client:
        for starts in (1, 2):
            with running_worker(f"--port={port}"):
                wait_until(lambda n=starts: output.read_text().count("ready in") == n)
                assert client.generate("Hi", grammar=force("ok")).text == "ok"
    assert f"{address} was lost" in output.read_text()
