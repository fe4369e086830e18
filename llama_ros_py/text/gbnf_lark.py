"""Rewrites GBNF rules in llguidance's Lark dialect without changing their language.

llguidance lexes greedily and GBNF has no lexer. So a regular grammar becomes one lexeme, and any
other gets lexemes of one character: neither leaves the lexer a choice.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from llama_ros_py.errors import LlamaError
from llama_ros_py.text.gbnf import Chars, Choice, Node, Ref, Repeat, Sequence, Tokens

TokenIds = Mapping[Tokens, list[int]]

_EMPTY = Sequence(())
_NEVER = Choice(())
# A regex holds a copy of a rule for each use. Beyond these sizes the rules stay rules.
_MAX_REGEX_NODES = 200_000
_MAX_REGEX_DEPTH = 60


def walk(node: Node) -> Iterator[Node]:
    """The node and all below it, without following references."""
    pending = [node]
    while pending:
        yield (node := pending.pop())
        pending.extend(_children(node))


def to_lark(rules: dict[str, Node], token_ids: TokenIds) -> str:
    """`token_ids` gives the ids that llguidance is to match for a token rule."""
    live = _productive(rules, token_ids)
    if "root" not in live:
        raise LlamaError("the GBNF grammar matches no text; give each rule a way to end")
    rules = {
        name: _loop(name, _prune(rule, live, token_ids))
        for name, rule in rules.items()
        if name in live
    }
    try:
        body = f"start: /{_Regex(rules).write(rules['root'], 0)}/"
    except _NotRegularError:
        body = _Rules(rules, token_ids).text
    # GBNF leaves the choice among a text's spellings in tokens to the model.
    return '%llguidance {"no_forcing": true}\n' + body


def _children(node: Node) -> tuple[Node, ...]:
    if isinstance(node, Repeat):
        return (node.item,)
    return node.items if isinstance(node, Sequence | Choice) else ()


def _sequence(items: Iterable[Node]) -> Node:
    kept = tuple(item for item in items if item is not _EMPTY)
    if any(item is _NEVER for item in kept):
        return _NEVER
    return Sequence(kept) if len(kept) > 1 else kept[0] if kept else _EMPTY


def _choice(items: Iterable[Node]) -> Node:
    kept = tuple(item for item in items if item is not _NEVER)
    return Choice(kept) if len(kept) > 1 else kept[0] if kept else _NEVER


def _repeat(item: Node, least: int, most: int | None) -> Node:
    if item is _EMPTY or most == 0 or (item is _NEVER and least == 0):
        return _EMPTY
    return _NEVER if item is _NEVER else Repeat(item, least, most)


def _productive(rules: dict[str, Node], token_ids: TokenIds) -> set[str]:
    """The rules that match some text, found in linear time."""
    missing: dict[int | str, int] = dict.fromkeys(rules, 1)
    users: dict[int | str, list[int | str]] = defaultdict(list)
    for name, rule in rules.items():
        users[id(rule)].append(name)
        for node in walk(rule):
            for child in _children(node):
                users[id(child)].append(id(node))
            match node:
                case Ref(target):
                    users[target].append(id(node))
                    missing[id(node)] = 1
                case Sequence(items):
                    missing[id(node)] = len(items)
                case Choice():
                    missing[id(node)] = 1
                case Repeat(least=least):
                    missing[id(node)] = min(least, 1)
                case Chars(ranges):
                    missing[id(node)] = not ranges
                case Tokens():
                    missing[id(node)] = not token_ids[node]
    ready = [key for key, count in missing.items() if count == 0]
    for key in ready:
        for user in users[key]:
            missing[user] -= 1
            if missing[user] == 0:
                ready.append(user)
    return {key for key in ready if isinstance(key, str)}


def _prune(node: Node, live: set[str], token_ids: TokenIds) -> Node:
    """Drop what can never end, so that no text leads into a dead end."""
    items = [_prune(child, live, token_ids) for child in _children(node)]
    match node:
        case Sequence():
            return _sequence(items)
        case Choice():
            return _choice(items)
        case Repeat(_, least, most):
            return _repeat(items[0], least, most)
        case Ref(name):
            return node if name in live else _NEVER
        case Chars(ranges):
            return node if ranges else _NEVER
        case Tokens():
            return node if token_ids[node] else _NEVER


def _loop(name: str, rule: Node) -> Node:
    """Turn `a ::= x a | y` into `x* y`: right recursion costs an Earley parser quadratic time."""
    again, last = _split(name, rule)
    return _sequence([_repeat(again, 0, None), last])


def _split(name: str, node: Node) -> tuple[Node, Node]:
    """Return x and y such that the node is `x name | y`."""
    match node:
        case Ref(target) if target == name:
            return _EMPTY, _NEVER
        case Sequence((*head, tail)):
            again, last = _split(name, tail)
            if again is not _NEVER:
                return _sequence([*head, again]), _sequence([*head, last])
        case Choice(items):
            parts = [_split(name, item) for item in items]
            return _choice(part[0] for part in parts), _choice(part[1] for part in parts)
        case Repeat(item, 0, 1):
            again, last = _split(name, item)
            return again, _repeat(last, 0, 1)
    return _NEVER, node


def _char_class(node: Chars) -> str:
    spans = (
        f"\\x{{{low:x}}}" + (f"-\\x{{{high:x}}}" if high > low else "") for low, high in node.ranges
    )
    return f"[{''.join(spans)}]"


def _operator(node: Repeat) -> str:
    bounds = f"{{{node.least},{'' if node.most is None else node.most}}}"
    return {"{0,}": "*", "{1,}": "+", "{0,1}": "?"}.get(bounds, bounds)


class _NotRegularError(Exception):
    pass


class _Regex:
    def __init__(self, rules: dict[str, Node]) -> None:
        self._rules = rules
        self._nodes = 0

    def write(self, node: Node, depth: int) -> str:
        self._nodes += 1
        # Recursion shows as endless depth.
        if self._nodes > _MAX_REGEX_NODES or depth > _MAX_REGEX_DEPTH:
            raise _NotRegularError
        items = [self.write(child, depth + 1) for child in _children(node)]
        match node:
            case Chars():
                return _char_class(node)
            case Ref(name):
                return self.write(self._rules[name], depth + 1)
            case Sequence():
                return "".join(items) or "(?:)"
            case Choice():
                return f"(?:{'|'.join(items)})"
            case Repeat():
                return f"(?:{items[0]}){_operator(node)}"
            case Tokens():
                raise _NotRegularError


class _Rules:
    """A Lark rule for each group, since Lark allows little nesting."""

    def __init__(self, rules: dict[str, Node], token_ids: TokenIds) -> None:
        self._rules = rules
        self._token_ids = token_ids
        self._lexemes: dict[Chars, str] = {}
        self._names: dict[int, str] = {}
        self._pending: list[Node] = []
        lines = [f"start: {self._symbol(Ref('root'))}"]
        lines += [f"{self._names[id(node)]}: {self._body(node)}" for node in self._pending]
        lines += [f"{name}: /{_char_class(node)}/" for node, name in self._lexemes.items()]
        self.text = "\n".join(lines)

    def _symbol(self, node: Node) -> str:
        if isinstance(node, Ref):
            node = self._rules[node.name]
        if isinstance(node, Chars):
            return self._lexemes.setdefault(node, f"C{len(self._lexemes)}")
        if id(node) not in self._names:
            self._names[id(node)] = f"r{len(self._names)}"
            self._pending.append(node)
        return self._names[id(node)]

    def _body(self, node: Node) -> str:
        match node:
            case Choice(items):
                return " | ".join(map(self._option, items))
            case Repeat(item):
                return self._symbol(item) + _operator(node)
            case Tokens():
                return " | ".join(f"<[{token}]>" for token in self._token_ids[node])
        return self._option(node)

    def _option(self, node: Node) -> str:
        items = node.items if isinstance(node, Sequence) else (node,)
        return " ".join(map(self._symbol, items)) or '""'
