"""What a clause reads off the line: a value such as `line[-2].rank`, `position` or `count(red)`.

Hundreds of clauses share a few readings, whose values come round again. So the learner can
remember what the clauses said to each value, and seldom has to judge them again.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from cardkit.induction.language.compiler import answer, compiled
from cardkit.induction.language.line_memory import values_of
from cardkit.induction.language.lines_and_masks import Line
from cardkit.induction.language.tree import Node
from cardkit.induction.language.vocabulary import FUNCTIONS


class Reading(NamedTuple):
    name: str
    take: Callable[[Line], Any]  # None if the line is too short


Look = frozenset[Reading]  # all that a clause needs to know of the line
Seen = tuple[tuple[str, Any], ...]  # the name and the value of each
LAST: Look = frozenset([Reading("last", lambda line: line[-1])])


def look_at(line: Line, look: Look) -> Seen:
    return tuple([(name, take(line)) for name, take in look])


def apart_from_line(tree: Node) -> tuple[Node, Look]:
    """The tree with a variable in place of each reading, and those readings."""
    if _is_reading(tree):
        return Node("var", value=str(tree)), frozenset([_reading(tree)])
    match tree:
        case Node("count", (Node("for", (Node("line"), Node("==", (Node("."), fact)))),)):
            return _looked_up(fact)
    parts = [apart_from_line(arg) for arg in tree.args]
    look = frozenset(reading for _, found in parts for reading in found)
    return replace(tree, args=tuple(arg for arg, _ in parts)), look


@cache
def _looked_up(fact: Node) -> tuple[Node, Look]:
    """`count(c.suit == card.suit for c in line)`, as an item in a tally of the line's suits."""
    name, values = f"tally of {fact.value}", values_of(fact, "card")
    kinds = tuple(dict.fromkeys(values))

    def tally(line: Line) -> tuple[int, ...]:
        found = [values[card.index] for card in line]
        return tuple(map(found.count, kinds))

    place = Node("index", (Node("const", value=kinds), fact))
    return Node("item", (Node("var", value=name), place)), frozenset([Reading(name, tally)])


def _is_reading(part: Node) -> bool:
    if part.op == ".":
        return part.args[0].place is not None
    is_summary = part.sources == {"line"} and any(arg.op == "for" for arg in part.args)
    return is_summary or part.op in ("position", "len", "slice", "line")


@cache
def _reading(part: Node) -> Reading:
    match part:
        case Node(op, (Node("for", (Node("line"), each), name),)):
            # From a table, so that a long line takes little longer than a short one.
            values, sum_up = values_of(each, name), FUNCTIONS[op].run
            return Reading(str(part), lambda line: sum_up([values[card.index] for card in line]))
    step = compiled(part)
    return Reading(str(part), lambda line: answer(step, {"line": line}))
