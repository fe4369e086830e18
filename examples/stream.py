"""Streams a reply, and cancels it after some words. Needs `llama-ros serve`."""

import argparse

from llama_ros_py.client import LlamaClient

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("prompt", nargs="?", default="Tell me a long story about a warehouse robot.")
parser.add_argument("--words", type=int, default=30)
parser.add_argument("--namespace", default="/llama")
arguments = parser.parse_args()

with LlamaClient(namespace=arguments.namespace) as llama:
    stream = llama.generate_stream(arguments.prompt, temp=0)
    text = ""
    for chunk in stream:
        print(chunk, end="", flush=True)
        text += chunk
        if len(text.split()) >= arguments.words:
            break  # leaving the loop cancels the goal
    outcome = stream.result().outcome
    print(f"\n[{outcome.finish_reason} after {outcome.generated_tokens} tokens]")
