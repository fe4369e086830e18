"""The OpenAI-compatible front: a second way into the same engine."""
