"""Two nodes behind examples/nginx.conf, of which one is killed under load. Needs nginx."""

import argparse
import collections
import http.client
import json
import shutil
import socket
import subprocess
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path

from over_http import HttpNode, free_port
from support import ROOT, force, wait_until

_CALLERS, _STAGE_SEC = 8, 8
_FAIR_ENDS = ("right", "cut off")  # a stream that has begun cannot move to the other node


def call(port: int, number: int) -> str:
    """How it ended. Every second one is a stream."""
    expected, stream = f" {number} is the number of this call.", bool(number % 2)
    body = {"prompt": "Hi", "grammar": force(expected), "stream": stream, "logprobs": 1}
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=120)) as connection:
        connection.request("POST", "/v1/completions", json.dumps(body | {"max_tokens": 50}))
        response = connection.getresponse()
        if response.status != 200:
            return f"status {response.status}"
        try:
            lines = response.read().splitlines()
        except http.client.IncompleteRead:
            return "cut off" if stream else "cut off, though no stream"
    answers = [json.loads(line.removeprefix(b"data: ")) for line in lines if b"{" in line]
    text = "".join(choice["text"] for answer in answers for choice in answer["choices"])
    return "right" if text == expected else "wrong"


def is_open(port: int) -> bool:
    with socket.socket() as probe:
        return not probe.connect_ex(("127.0.0.1", port))


def run(options: argparse.Namespace) -> list[str]:
    if not shutil.which("nginx"):
        return ["this phase needs nginx; on Debian or Ubuntu: sudo apt install nginx"]
    over, port = threading.Event(), free_port()

    def caller(first: int) -> list[str]:
        ends = []
        while not over.is_set():
            ends.append(call(port, first + len(ends)))
        return ends

    with ExitStack() as stack:
        kept, doomed = (stack.enter_context(HttpNode({})) for _ in range(2))
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        recipe = (ROOT / "examples/nginx.conf").read_text()
        for written, used in ((8080, port), (8081, kept.port), (8082, doomed.port)):
            recipe = recipe.replace(f":{written}", f":{used}")
        (folder / "nginx.conf").write_text(recipe)
        command = ["nginx", "-p", folder, "-c", folder / "nginx.conf"]
        log = stack.enter_context((folder / "log").open("w"))
        nginx = stack.enter_context(subprocess.Popen(command, stderr=log))
        stack.callback(nginx.terminate)
        wait_until(lambda: is_open(port))
        pool = stack.enter_context(ThreadPoolExecutor(_CALLERS))
        stack.callback(over.set)
        callers = [pool.submit(caller, 1001 * number) for number in range(_CALLERS)]
        time.sleep(_STAGE_SEC)
        served = [node.metric("goals_total") for node in (kept, doomed)]
        doomed.kill()
        time.sleep(_STAGE_SEC)
        again = stack.enter_context(HttpNode({"http.port": doomed.port}))
        time.sleep(_STAGE_SEC)
        over.set()
        ends = collections.Counter(end for one in callers for end in one.result())
        served.append(again.metric("goals_total"))
    print(f"calls: {dict(ends)}")
    print("served before the kill: {:.0f} and {:.0f}; after the restart: {:.0f}".format(*served))
    misses = [f"{count} calls: {end}" for end, count in ends.items() if end not in _FAIR_ENDS]
    if ends["cut off"] > _CALLERS:
        misses.append("more streams were cut off than were open at the kill")
    return misses + ["a node served nothing"] * (0 in served)
