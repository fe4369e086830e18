"""The one exception that bad input raises."""


class LlamaError(Exception):
    """A failure whose message names the cause and the way out."""
