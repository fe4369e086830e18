"""The model asks for a tool, this program runs it, the model answers. Needs `llama-ros serve`."""

import argparse
import json

from llama_ros_py.client import LlamaClient

TEMPERATURES = {"kitchen": 23, "workshop": 17, "garage": 9}
THERMOMETER = {
    "name": "get_temperature",
    "description": "Read the temperature of a room.",
    "parameters": {
        "type": "object",
        "properties": {"room": {"enum": list(TEMPERATURES)}},
        "required": ["room"],
        "additionalProperties": False,
    },
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("question", nargs="?", default="What is the temperature in the kitchen?")
parser.add_argument("--namespace", default="/llama")
arguments = parser.parse_args()

with LlamaClient(namespace=arguments.namespace) as llama:
    messages = [{"role": "user", "content": arguments.question}]
    tools = [{"function": THERMOMETER}]
    # A small model seldom decides to call a tool. With a larger one, leave tool_name out.
    reply = llama.chat(messages, tools=tools, tool_name="get_temperature", temp=0)
    messages.append(reply.message)
    for call in reply.message.tool_calls:
        room = json.loads(call.arguments)["room"]  # the schema admits no other rooms
        result = f"It is {TEMPERATURES[room]} degrees Celsius in the {room}."
        print(f"{call.name}({room}): {result}")
        messages.append({"role": "tool", "tool_call_id": call.id, "content": result})
    print("answer:", llama.chat(messages, tools=tools, temp=0, max_tokens=32).text)
