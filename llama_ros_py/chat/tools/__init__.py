"""How models spell tool calls."""
