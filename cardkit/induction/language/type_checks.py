"""Building a rule's tree so that each part gets the kind of thing that it needs.

A kind is "number", "truth", "suit", "color", "parity", "card", "mixed", or "list of" one of them.
"""

from collections.abc import Sequence
from typing import Any

from cardkit.errors import listed
from cardkit.induction.language.tree import LONG, Node
from cardkit.induction.language.vocabulary import FACTS, FUNCTIONS

MAX_POWER = 4
NUMERIC = ("number", "truth")
_FACT_OF_KIND = {"number": "rank", "suit": "suit", "color": "color", "parity": "parity"}
_IN_WORDS = {"truth": "a yes-or-no test", "mixed": "a mixture", "parity": "odd or even"}


class Misfit(Exception):
    """A part that does not fit where it stands. The reader adds the caret."""


def named(node: Node) -> str:
    return "a list" if item_kind(node) else _IN_WORDS.get(node.kind, f"a {node.kind}")


def shown(node: Node) -> str:
    return text if len(text := str(node)) < 60 else text[:60] + "…"


def item_kind(node: Node) -> str:
    """The kind of a list's items; empty if it is not a list."""
    return node.kind.removeprefix("list of ") if node.kind.startswith("list") else ""


def constant(kind: str, value: Any) -> Node:
    return Node("const", (), value, kind, max(abs(value), 1) if kind == "number" else 1)


def fact(card: Node, name: str) -> Node:
    if card.kind != "card":
        hint = " Pick one of its cards, such as line[-2]." if item_kind(card) == "card" else ""
        raise Misfit(f"Only a card has .{name}, and {shown(card)} is {named(card)}.{hint}")
    kind = FACTS[name].kind
    return Node(".", (card,), name, kind, 13 if kind == "number" else 1)


def as_kind(node: Node, kind: str) -> Node:
    """A card stands for its rank, suit or color where one of those is wanted."""
    if node.kind == "card" and kind in _FACT_OF_KIND:
        return fact(node, _FACT_OF_KIND[kind])
    if node.kind == kind or (node.kind in NUMERIC and kind in NUMERIC):
        return node
    if kind != "truth":
        raise Misfit(f"This needs a {kind}, but {shown(node)} is {named(node)}.")
    raise not_a_test(node)


def not_a_test(node: Node) -> Misfit:
    about = f"card.{_FACT_OF_KIND.get(node.kind)}"
    if node.op == "const" and node.kind in _FACT_OF_KIND:
        hint = f"Write {about} == {node}, or for several, {about} in ({node}, ...)."
    elif node.op in ("if", "table", "after", "opposite") and node.kind in _FACT_OF_KIND:
        hint = f"Say what must match it: {about} == ({shown(node)})"
    else:
        other = {"number": "1", "suit": "hearts", "color": "red", "parity": "odd"}.get(node.kind)
        hint = f"Compare it with something, as in: {shown(node)} == {other}" if other else ""
    hint = hint or "Ask something about a card, as in: card.red"
    return Misfit(f"{shown(node)} is {named(node)}, not a yes-or-no test. {hint}")


def common_kind(nodes: Sequence[Node]) -> str:
    kinds = {node.kind for node in nodes}
    if len(kinds) == 1:
        return kinds.pop()
    return "number" if kinds <= {*NUMERIC} else "mixed"


def one_of(op: str, args: Sequence[Node], answers: Sequence[Node]) -> Node:
    """A node whose value is one of several answers, which must be alike."""
    if (kind := common_kind(answers)) == "mixed":
        other = next(answer for answer in answers if answer.kind != answers[0].kind)
        raise Misfit(
            f"The choices must be alike, but {shown(answers[0])} is {named(answers[0])} "
            f"and {shown(other)} is {named(other)}."
        )
    size, length = max(a.size for a in answers), max(a.length for a in answers)
    return Node(op, tuple(args), None, kind, size, length)


def list_of(items: Sequence[Node]) -> Node:
    if not items:
        raise Misfit("This list is empty. Put something in it.")
    size = max(item.size for item in items)
    length = max(len(items), *(item.length for item in items))
    return Node("list", tuple(items), None, f"list of {common_kind(items)}", size, length)


def as_list(node: Node) -> Node:
    if not item_kind(node):
        raise Misfit(
            f"This needs a list, such as line or (hearts, spades), but {shown(node)} is "
            f"{named(node)}."
        )
    return node


def loop(name: str, items: Node, each: Node, *tests: Node) -> Node:
    length = max(items.length, each.length)
    return Node("for", (items, each, *tests), name, f"list of {each.kind}", each.size, length)


def variable(name: str, items: Node) -> Node:
    return Node("var", (), name, item_kind(as_list(items)), items.size, items.length)


def table(key: Node, keys: Sequence[Node], values: Sequence[Node]) -> Node:
    if not keys or any(k.sources for k in keys):
        raise Misfit("A table lists fixed keys: {red: card.odd, black: card.even}[last.color]")
    matches = [comparison("==", key, k) for k in keys]  # which checks each key's kind
    key = matches[0].args[0]
    if twice := [k for at, k in enumerate(keys) if k in keys[:at]]:
        raise Misfit(f"This table has {shown(twice[0])} twice.")
    if key.op == "." and all(k.op == "const" for k in keys):
        given = [k.value for k in keys]
        if missing := [v for v in dict.fromkeys(FACTS[key.value].values) if v not in given]:
            raise Misfit(f"This table does not say what to do for {listed(missing, 'or')}.")
    rows = [part for row in zip(keys, values, strict=True) for part in row]
    return one_of("table", [key, *rows], values)


def comparison(op: str, left: Node, right: Node) -> Node:
    if op in ("in", "not in"):
        if item_kind(right):
            return Node(op, (member(left, right), right))
        op = "==" if op == "in" else "!="
    if op not in ("==", "!="):
        if "suit" in (left.kind, right.kind):
            raise Misfit(
                "Suits have no order of their own. Give one: "
                "(clubs, diamonds, hearts, spades).index(card.suit)"
            )
        return Node(op, (as_kind(left, "number"), as_kind(right, "number")))
    if item_kind(right) and not item_kind(left):
        hint = f"{shown(left)} {'in' if op == '==' else 'not in'} {shown(right)}"
        raise Misfit(f"One thing is never equal to a list. Write: {hint}")
    left, right = _like(left, right.kind), _like(right, left.kind)
    _check_alike(left, right.kind, f"{shown(right)} is {named(right)}")
    for one, other in ((left, right), (right, left)):
        if one.value == "rank" and other.op == "const" and other.value not in range(1, 14):
            raise Misfit(f"No card has rank {other}. Ranks run from 1 (ace) to 13 (king).")
    return Node(op, (left, right))


def member(item: Node, items: Node) -> Node:
    """The item, as something that might be found in the list."""
    kind = item_kind(as_list(items))
    item = _like(item, kind)
    if kind == "card" and item.op == "." and item.kind != "card":
        hint = f"{shown(item)} in [c.{item.value} for c in {shown(items)}]"
        raise Misfit(f"{shown(items)} holds whole cards. Write: {hint}")
    _check_alike(item, kind, f"{shown(items)} is a {items.kind}s")
    return item


def _like(node: Node, kind: str) -> Node:
    """The node as it is meant beside something of this kind: card == red, card.suit == red."""
    if node.op == "." and (node.value, kind) in (("suit", "color"), ("rank", "parity")):
        return fact(node.args[0], kind)
    return as_kind(node, kind) if node.kind == "card" and kind in _FACT_OF_KIND else node


def _check_alike(node: Node, kind: str, other: str) -> None:
    kinds = {node.kind, kind}
    if len(kinds) > 1 and not kinds <= {*NUMERIC} and "mixed" not in kinds:
        hint = f" Did you mean .{kind}?" if node.op == "." and kind in FACTS else ""
        raise Misfit(f"These can never match: {shown(node)} is {named(node)}, but {other}.{hint}")


def arithmetic(op: str, left: Node, right: Node) -> Node:
    if op == "+" and item_kind(left) and left.kind == right.kind:
        size = max(left.size, right.size)
        return Node(op, (left, right), None, left.kind, size, left.length + right.length)
    left, right = as_kind(left, "number"), as_kind(right, "number")
    if op in ("/", "//", "%") and right.op == "const" and right.value == 0:
        raise Misfit("Nothing can be divided by zero.")
    if op == "**" and not (right.op == "const" and right.value in range(MAX_POWER + 1)):
        raise Misfit(f"A power must be a plain number from 0 to {MAX_POWER}.")
    if op in ("/", "//"):
        whole = right.op in (".", "position", "len", "count", "streak") or type(right.value) is int
        size = left.size if whole else left.size * LONG
    elif op == "**":
        size = left.size**right.value
    else:
        size = {"*": left.size * right.size, "%": right.size}.get(op, left.size + right.size)
    return Node(op, (left, right), None, "number", size)


def call(name: str, args: Sequence[Node]) -> Node:
    takes, gives, _, example = FUNCTIONS[name]
    if takes[0] in ("numbers", "truths") and len(args) > 1:
        args = [list_of([as_kind(arg, takes[0][:-1]) for arg in args])]
    if len(args) != len(takes):
        raise Misfit(f"Use {name} like this: {example}")
    items = args[takes.index("list")] if "list" in takes else args[0]
    try:
        args = [_argument(arg, wanted, items) for arg, wanted in zip(args, takes, strict=True)]
    except Misfit as misfit:
        raise Misfit(f"{misfit} Use {name} like this: {example}") from None
    if name in FACTS and args[0].op == "." and args[0].value == "rank":
        return fact(args[0].args[0], name)
    if gives == "list" and "mixed" in items.kind:
        raise Misfit(f"{name} needs things that are alike, not a mixture.")
    kind = {"item": item_kind(items), "list": items.kind}.get(gives, gives)
    size = sum(arg.size for arg in args)
    if name in ("len", "streak", "index", "count", "sum"):
        size = items.length * (items.size if name == "sum" else 1)
    elif name in ("wrap", "steps") or gives == "truth":
        size = 1 if gives == "truth" else 14
    return Node(name, tuple(args), None, kind, size, items.length)


def _argument(arg: Node, wanted: str, items: Node) -> Node:
    if wanted == "item":
        return member(arg, items)
    if wanted not in ("list", "numbers", "truths"):
        return as_kind(arg, wanted)
    kind = item_kind(as_list(arg))
    if (wanted == "numbers" and kind not in NUMERIC) or (wanted == "truths" and kind != "truth"):
        raise Misfit(f"{shown(arg)} is a {arg.kind}s.")
    return arg
