"""Put a node's layers on two workers in network namespaces, and cut one off. Needs root."""

import signal
import subprocess
import sys
import time
from contextlib import ExitStack

import psutil
import rclpy
from harness import RunningNode
from rclpy.signals import SignalHandlerOptions
from rpc_workers import running_worker
from soak.link import ip, make_namespaces
from support import REFERENCE

from llama_ros_py.client import CallError, LlamaClient

NETWORKS = ("192.0.2", "198.51.100")  # reserved for examples, and there is no route out


def main() -> int:
    with ExitStack() as stack:
        robot, *helpers = make_namespaces(stack, "robot", "first", "second")
        for number, (helper, network) in enumerate(zip(helpers, NETWORKS, strict=True)):
            ip(f"-n {robot} link add wire{number} type veth peer name wire netns {helper}")
            for namespace, device, host in ((robot, f"wire{number}", 1), (helper, "wire", 2)):
                ip(f"-n {namespace} address add {network}.{host}/30 dev {device}")
                ip(f"-n {namespace} link set {device} up")
        command = ["ip", "netns", "exec", robot, sys.executable, "-m", "soak.remote", *helpers]
        process = stack.enter_context(subprocess.Popen(command))
        stack.callback(process.terminate)
        return process.wait()


def answers(parameters: dict[str, list[str]]) -> tuple[list[str], float]:
    """Greedy texts, and the node's resident memory in MB."""
    with RunningNode(parameters) as node:
        cases = REFERENCE["generation"]["cases"]
        texts = [node.generate(case["prompt"], max_tokens=48).text for case in cases]
        return texts, psutil.Process(node.process.pid).memory_info().rss / 1e6


def cut_off(parameters: dict[str, list[str]], helper: str) -> bool:
    with RunningNode(parameters) as node, LlamaClient(namespace=node.namespace, wait=60) as llama:
        chunks = iter(llama.generate_stream("Once upon", ignore_eos=True, timeout_sec=60))
        next(chunks)
        ip(f"-n {helper} link set wire down")  # no packet tells the node of this
        cut, said = time.monotonic(), "nothing"
        try:
            list(chunks)
        except CallError as error:
            said = str(error)
        print(f"{time.monotonic() - cut:.1f} s after the cut, the client heard: {said}")
        code = node.process.wait(30)
        print(f"the node exited with {code}")
    time.sleep(3)  # the worker gives the node up in the same time
    ip(f"-n {helper} link set wire up")
    return code == 1 and f"{parameters['rpc.servers'][1]} was lost" in said


def on_the_robot(helpers: list[str]) -> int:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))
    rclpy.init(signal_handler_options=SignalHandlerOptions.NO)
    with ExitStack() as stack:
        servers = []
        for helper, network in zip(helpers, NETWORKS, strict=True):
            worker = running_worker(f"--host={network}.2", prefix=["ip", "netns", "exec", helper])
            servers.append(stack.enter_context(worker).address)
        remote = {"rpc.servers": servers}
        (expected, local_mb), (texts, remote_mb) = answers({}), answers(remote)
        print(f"the node's memory: {local_mb:.0f} MB alone, {remote_mb:.0f} MB with workers")
        checks = {
            "the greedy texts are the local ones": texts == expected,
            "the node's memory falls": remote_mb < local_mb,
            "the loss is told": cut_off(remote, helpers[1]),
            "the same workers serve the next node": answers(remote)[0] == expected,
        }
    rclpy.shutdown()
    for what, holds in checks.items():
        print(f"{what}: {holds}")
    return int(not all(checks.values()))


if __name__ == "__main__":
    sys.exit(on_the_robot(sys.argv[1:]))
