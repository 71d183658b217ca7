"""A rule that has been read, as a tree, and the way back from the tree to text."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from cardkit.card import RANK_NAMES
from cardkit.induction.language.vocabulary import COMPARISONS, FACTS

# Stands for the length of the line in `size`: a size below this is a true bound.
LONG = 10_000


@dataclass(frozen=True)
class Node:
    """One step of a rule. `op` is an operator, a function, one of NAMES, or:

    const, var   `value` is the constant, or the name of a loop's variable
    .            the fact `value` about the card args[0]
    chain        comparisons in a row, as in 1 < x < 5
    if           args are the question, then the answers for yes and for no
    list         args are the items
    range, slice `value` is the range, or the (start, stop, step) to cut from args[0]
    item         args[0][args[1]]
    table        args are the key, then each row's key and value in turn
    for          args[1] for `value` in args[0], if all of args[2:]
    """

    op: str
    args: tuple["Node", ...] = ()
    value: Any = None
    kind: str = field(default="truth", compare=False)
    size: float = field(default=1, compare=False)  # no number in its value is larger than this
    length: int = field(default=1, compare=False)  # nor a list longer

    @cached_property
    def depth(self) -> int:
        return 1 + max((arg.depth for arg in self.args), default=0)

    @cached_property
    def cost(self) -> int:
        """Roughly the steps that it takes to work out on a line of fifty cards."""
        costs = [arg.cost for arg in self.args]
        if self.op == "for":
            return costs[0] + (50 if self.length >= LONG else self.length) * sum(costs[1:])
        return 1 + sum(costs)

    @cached_property
    def place(self) -> int | None:
        """Where this card lies in the line, if that is fixed: -1 for the last, 0 for the first."""
        match self:
            case Node("item", (Node("line"), Node("const", value=int(place)))):
                return place
        return {"last": -1, "first": 0}.get(self.op)

    @cached_property
    def sources(self) -> frozenset[str | int]:
        """What its value depends on: "card", "position", "line", places and loop variables."""
        if self.place is not None:
            return frozenset([self.place])
        if self.op == "len" and self.args[0].op == "line":
            return frozenset(["position"])
        if self.op in ("card", "line", "position", "var"):
            return frozenset([self.value or self.op])
        inner = frozenset().union(*(arg.sources for arg in self.args))
        return inner - {self.value} if self.op == "for" else inner

    def walk(self) -> Iterator["Node"]:
        yield self
        for arg in self.args:
            yield from arg.walk()

    def __str__(self) -> str:
        return _text(self)


OPPOSITES = {"==": "!=", "<": ">=", ">": "<=", "in": "not in", "and": "or"}
OPPOSITES |= {second: first for first, second in OPPOSITES.items()}


def negated(test: Node) -> Node:
    if test.op == "not":
        return test.args[0]
    if test.op in ("and", "or"):
        return Node(OPPOSITES[test.op], tuple(map(negated, test.args)))
    return Node(OPPOSITES[test.op], test.args) if test.op in OPPOSITES else Node("not", (test,))


# How tightly each operator binds, as in Python.
_BINDING = {"if": 1, "or": 2, "and": 3, "not": 4, "chain": 5, **dict.fromkeys(COMPARISONS, 5)}
_BINDING |= {"+": 6, "-": 6, "*": 7, "/": 7, "//": 7, "%": 7, "negative": 8, "**": 9}
_PAST_IF, _TIGHT = 2, 10


def _text(node: Node, binding: int = 0, beside: Node | None = None) -> str:
    """The node as text, in brackets if it binds more loosely than its surroundings."""
    own = _BINDING.get(node.op, _TIGHT)
    if node.op == "const" and node.kind == "number":
        if beside and beside.value == "rank" and node.value in (1, 11, 12, 13):
            return RANK_NAMES[node.value]
        own = _BINDING["negative"] if node.value < 0 else own
    text = _bare(node, own, beside)
    return f"({text})" if own < binding else text


def _bare(node: Node, own: int, beside: Node | None) -> str:
    match node:
        case Node("const", kind="card"):
            return repr(node.value.code)
        case Node("const", value=float(number)):
            return f"{number:.6f}".rstrip("0")
        case Node("const" | "var" | "range"):
            return str(node.value)
        case Node(".", (card,)):
            return f"{_text(card, _TIGHT)}.{node.value}"
        case Node("and" | "or", parts):
            return f" {node.op} ".join(_text(part, _BINDING["not"]) for part in parts)
        case Node("not", (inner,)):
            return f"not {_text(inner, _BINDING['+'])}"  # a comparison reads better in brackets
        case Node("negative", (inner,)):
            return f"-{_text(inner, own)}"
        case Node("if", (question, yes, no)):
            return f"{_text(yes, _PAST_IF)} if {_text(question, _PAST_IF)} else {_text(no)}"
        case Node("chain", links):
            rest = (f" {link.op} {_text(link.args[1], own + 1)}" for link in links)
            return _text(links[0].args[0], own + 1) + "".join(rest)
        case Node(op, (left, right)) if op in COMPARISONS:
            return f"{_text(left, own + 1)} {op} {_text(right, own + 1, left)}"
        case Node(op, (left, right)) if op in _BINDING:
            return f"{_text(left, own + 1 if op == '**' else own)} {op} {_text(right, own + 1)}"
        case Node("list", items):
            inside = ", ".join(_text(item, 0, beside) for item in items)
            return f"({inside},)" if len(items) == 1 else f"({inside})"
        case Node("slice", (items,)):
            cut = ":".join("" if end is None else str(end) for end in node.value)
            return f"{_text(items, _TIGHT)}[{cut.removesuffix(':')}]"
        case Node("item", (items, index)):
            return f"{_text(items, _TIGHT)}[{index}]"
        case Node("table", (key, *rows)):
            pairs = (f"{k}: {v}" for k, v in zip(rows[::2], rows[1::2], strict=True))
            return f"{{{', '.join(pairs)}}}[{key}]"
        case Node("index", (items, item)):
            return f"{_text(items, _TIGHT)}.index({item})"
        case Node("for", (items, each, *tests)):
            only = "".join(f" if {_text(test, _PAST_IF)}" for test in tests)
            return f"[{each} for {node.value} in {_text(items, _PAST_IF)}{only}]"
        case Node("min" | "max", (Node("list", (_, _, *_)) as items,)):
            return f"{node.op}{items}"
        case Node(op, (Node("for") as loop,)):
            return f"{op}({_shorthand(op, loop) or str(loop)[1:-1]})"
        case Node(op, args):
            return f"{op}({', '.join(map(str, args))})" if args else op
    raise AssertionError(node)


def _shorthand(function: str, loop: Node) -> str | None:
    """The one word that stands for the loop in count(red), count(hearts) or streak(color)."""
    match function, loop.args:
        case "count" | "streak", (Node("line"), Node(".", (Node("var", value=name),), fact)):
            return str(fact) if name == loop.value and fact in FACTS else None
        case "count", (
            Node("line"),
            Node("==", (Node(".", (Node("var", value=name),), "suit"), Node("const", value=suit))),
        ):
            return str(suit) if name == loop.value else None
    return None
