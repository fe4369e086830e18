"""Report versions, CPU features, GPUs, free memory, cached models and the nodes found."""

import argparse
import os
import sys
import time
from collections.abc import Iterator

from llama_ros_py.errors import LlamaError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--wait", type=float, default=4.0, metavar="SEC", help="to look for nodes (default: 4)"
    )


def run(arguments: argparse.Namespace) -> int:
    code = 0
    # A broken part must not hide the others: that is when this report is needed.
    for name, part in (
        ("package", _package()),
        ("llama.cpp", _backend()),
        ("cache", _cache()),
        ("ROS 2", _ros(arguments.wait)),
    ):
        lines: list[str] = []
        try:
            lines.extend(part)
        except (LlamaError, ImportError, OSError, RuntimeError) as error:
            lines.append(f"PROBLEM with {name}: {error}")
            code = 1
        print("\n".join(lines), flush=True)
    return code


def _package() -> Iterator[str]:
    from importlib import metadata

    yield f"python: {sys.version.split()[0]} ({sys.executable})"
    yield f"llama_ros_py: {metadata.version('llama_ros_py')}"
    for point in metadata.entry_points(group="ros2cli.command", name="llama"):
        if not point.value.startswith("llama_ros_py."):
            raise LlamaError(
                f"{point.value.partition('.')[0]} also provides `ros2 llama`, and ros2 runs only "
                "one of the two; use `llama-ros`, which has the same verbs"
            )


def _backend() -> Iterator[str]:
    from llama_ros_py.backend import library, machine
    from llama_ros_py.backend.rpc import sockets

    yield f"backend: {library.version()}"
    yield f"cpu features: {library.cpu_features().strip(' |')}"
    yield f"cpus: {min(len(machine.allowed_cpus()), machine.cpu_quota()):g} usable"
    yield f"free memory: {machine.free_memory() >> 20} MiB"
    yield f"rpc: {'built in' if sockets.is_built() else 'not in this build of llama.cpp'}"
    gpus = library.gpus()
    for gpu in gpus:
        memory = f"{gpu.free_bytes >> 20} of {gpu.total_bytes >> 20} MiB free"
        yield f"gpu {gpu.name}: {gpu.description}, {memory}"
    if not gpus:
        yield "gpus: none that this build of llama.cpp can use"


def _cache() -> Iterator[str]:
    from llama_ros_py.models import cached_models

    files = cached_models()
    yield f"cached models: {len(files)}"
    for file in files:
        yield f"  {file.stat().st_size >> 20:>6} MiB  {file}"


def _ros(wait: float) -> Iterator[str]:
    import rclpy

    from llama_ros_py.client import LlamaClient

    yield f"ros: {os.environ.get('ROS_DISTRO') or os.path.dirname(rclpy.__file__)}"
    yield f"middleware: {rclpy.get_rmw_implementation_identifier()}"
    yield f"domain: {os.environ.get('ROS_DOMAIN_ID') or 0}"
    with LlamaClient(wait=wait) as client:
        time.sleep(wait)
        nodes = client.nodes()
    yield f"nodes: {len(nodes)}"
    for node, endpoints in nodes.items():
        names = ", ".join(name.rpartition("/")[2] for name in endpoints)
        yield f"  {node}: {names or 'no endpoints seen; it may be loading or inactive'}"
