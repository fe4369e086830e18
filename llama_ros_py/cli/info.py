"""Describe the nodes in a namespace: endpoints, model and LoRA adapters."""

import argparse
import time
from typing import TYPE_CHECKING

from llama_ros_py.cli import common

if TYPE_CHECKING:
    from llama_ros_py.client import LlamaClient

_SETTLE_SEC = 0.5  # nodes that share a namespace are not discovered at the same moment


def add_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_connection(parser)


def run(arguments: argparse.Namespace) -> int:
    namespace = f"/{arguments.namespace.strip('/')}".rstrip("/")
    with common.connect(arguments) as client:
        nodes = _active_nodes(client, namespace, arguments.wait)
        for node, endpoints in nodes.items():
            print(f"node: {node}\nendpoints: {', '.join(endpoints)}")
        if any("get_metadata" in endpoints for endpoints in nodes.values()):
            metadata = client.metadata()
            general, model = metadata.general, metadata.model
            print(f"model: {general.name}")
            print(f"architecture: {general.architecture}, {model.block_count} layers")
            print(f"file type: {general.file_type}")
            print(f"trained context: {model.context_length} tokens")
            print(f"chat template: {'yes' if metadata.tokenizer.chat_template else 'no'}")
            for lora in client.list_loras():
                print(f"lora {lora.id}: {lora.path}, scale {lora.scale:g}")
    return 0


def _active_nodes(client: "LlamaClient", namespace: str, wait: float) -> dict[str, list[str]]:
    from llama_ros_py.client import CallError

    def here() -> dict[str, list[str]]:
        return {
            node: [name.removeprefix(f"{namespace}/") for name in endpoints]
            for node, endpoints in client.nodes().items()
            if endpoints and node.rpartition("/")[0] == namespace
        }

    deadline = time.monotonic() + wait
    while not here():
        if time.monotonic() > deadline:
            seen = ", ".join(client.nodes())
            remedy = f"found {seen}" if seen else "start one with `llama-ros serve`"
            raise CallError(f"no node is active in {namespace or '/'}; {remedy}", "unavailable")
        time.sleep(0.05)
    time.sleep(_SETTLE_SEC)
    return here()
