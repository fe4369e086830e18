"""Answers from notes that embeddings shortlist and a reranker picks. Needs `llama-ros serve`."""

import argparse

import numpy as np

from llama_ros_py.client import LlamaClient

NOTES = [
    "The charging dock is in the north corridor, next to the lift.",
    "A full charge of the battery takes three hours.",
    "The gripper can lift at most two kilograms.",
    "Spare wheels are kept in the workshop, on the top shelf.",
    "The canteen is closed on Sundays.",
    "Clean the lidar's window with a dry cloth every week.",
]

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("question", nargs="?", default="Where is the charging dock?")
parser.add_argument("--namespace", default="/llama")
arguments = parser.parse_args()

with LlamaClient(namespace=arguments.namespace) as llama:
    # The vectors have length 1, so their dot product is the cosine.
    similarity = np.array(llama.embed_many(NOTES)) @ llama.embed(arguments.question)
    shortlist = [NOTES[index] for index in np.argsort(-similarity)[:3]]
    best = shortlist[np.argmax(llama.rerank(arguments.question, shortlist))]
    print("note:", best)

    request = f"{best}\n\nAnswer in one sentence: {arguments.question}"
    reply = llama.chat([{"role": "user", "content": request}], temp=0, max_tokens=48)
    print("answer:", reply.text)
