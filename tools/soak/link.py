"""Cut and restore the link between node and client, in two network namespaces. Needs root."""

import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import ExitStack

import rclpy
from harness import RunningNode
from rclpy.signals import SignalHandlerOptions
from support import REFERENCE, wait_until

from llama_ros_py.client import LlamaClient

ROBOT, BASE = "192.0.2.1", "192.0.2.2"  # reserved for examples, and there is no route out
DEVICE = "radio"
FRANCE = REFERENCE["generation"]["cases"][0]
STORY = {"max_tokens": 100, "ignore_eos": True, "temp": 0}
SHORT_SEC, LONG_SEC = 3, 30  # DDS forgets a peer after 20 s


def ip(command: str) -> None:
    subprocess.run(["ip", *command.split()], check=True)


def is_up(namespace: str) -> bool:
    return b"state UP" in subprocess.check_output(["ip", "-n", namespace, "link", "show", DEVICE])


def inside(namespace: str, peer: str) -> list[str]:
    """A command's prefix. With a /dev/shm of its own, nothing can go around the link."""
    script = f'mount -t tmpfs tmpfs /dev/shm && ROS_STATIC_PEERS={peer} exec "$@"'
    return ["ip", "netns", "exec", namespace, "sh", "-c", script, "sh"]


def make_namespaces(stack: ExitStack, *names: str) -> list[str]:
    if os.geteuid() or not shutil.which("ip"):
        raise SystemExit("this makes network namespaces; run it as root, with iproute2 installed")
    namespaces = [f"llama-soak-{os.getpid()}-{name}" for name in names]
    for namespace in namespaces:
        ip(f"netns add {namespace}")
        stack.callback(ip, f"netns delete {namespace}")
        ip(f"-n {namespace} link set lo up")
    return namespaces


def main() -> int:
    with ExitStack() as stack:
        robot, base = make_namespaces(stack, "robot", "base")
        ip(f"-n {robot} link add {DEVICE} type veth peer name {DEVICE} netns {base}")
        for namespace, address in ((robot, ROBOT), (base, BASE)):
            ip(f"-n {namespace} address add {address}/30 dev {DEVICE}")
            ip(f"-n {namespace} link set {DEVICE} up")
        # Fast DDS uses only the interfaces that are running when it starts.
        wait_until(lambda: all(map(is_up, (robot, base))))
        command = [*inside(base, ROBOT), sys.executable, "-m", "soak.link", robot]
        client = stack.enter_context(subprocess.Popen(command))
        stack.callback(client.terminate)
        return client.wait()


def cut(llama: LlamaClient, seconds: int, expected: str) -> bool:
    name = f"cut for {seconds} s"
    chunks = iter(llama.generate_stream("Once upon", **STORY))
    text = next(chunks)
    ip(f"link set {DEVICE} down")
    time.sleep(1)
    call = llama.tokenize_async("Hi")
    time.sleep(seconds - 1)
    silent = not call.done()
    ip(f"link set {DEVICE} up")
    restored = time.monotonic()
    whole = text + "".join(chunks) == expected
    print(
        f"{name}: the result came {time.monotonic() - restored:.1f} s after the link, "
        f"{'whole' if whole else 'WRONG'}"
    )
    answered = call.result() == llama.tokenize("Hi")
    normal = llama.generate(FRANCE["prompt"], max_tokens=8, temp=0).text == FRANCE["greedy_text"]
    print(
        f"{name}: nothing crossed the cut: {silent}; a call made meanwhile was answered: "
        f"{answered}; the next goal is normal: {normal}"
    )
    return silent and whole and answered and normal


def base_station(robot: str) -> int:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))
    rclpy.init(signal_handler_options=SignalHandlerOptions.NO)
    with (
        RunningNode(command=[*inside(robot, BASE), "llama_node"]) as node,
        LlamaClient(namespace=node.namespace, wait=60, timeout=120) as llama,
    ):
        expected = llama.generate("Once upon", **STORY).text
        llama.tokenize("Hi")
        passed = [cut(llama, seconds, expected) for seconds in (SHORT_SEC, LONG_SEC)]
    rclpy.shutdown()
    print(f"{passed.count(False)} misses")
    return int(not all(passed))


if __name__ == "__main__":
    sys.exit(base_station(sys.argv[1]))
