"""Pure text handling: stop words, chat templates, grammars and tool calls."""
