"""Turning a rule's tree into nested Python functions, one for each node."""

from collections.abc import Callable, Sequence
from typing import Any

from cardkit.card import Card
from cardkit.induction.language.lines_and_masks import Line
from cardkit.induction.language.tree import Node
from cardkit.induction.language.vocabulary import ARITHMETIC, COMPARISONS, FACTS, FUNCTIONS

# Takes the line, the card, and the values of the loops' variables.
Step = Callable[[Line, Card, dict[str, Any]], Any]

# A question with no answer: a card before the starter, a division by zero, the least of nothing.
NO_ANSWER = (LookupError, ArithmeticError, ValueError)


def answer(step: Step, line: Line, card: Card, loops: dict[str, Any]) -> Any:
    """The value of one part of a rule, or None if it has none."""
    try:
        return step(line, card, loops)
    except NO_ANSWER:
        return None


def compiled(node: Node) -> Step:
    op, value, place = node.op, node.value, node.place
    if place is not None:
        return lambda line, card, loops: line[place]
    if op in ("and", "or", "chain"):
        return _connective(node.args, decisive=op == "or")
    steps = [compiled(arg) for arg in node.args]
    match op, steps:
        case "const", _:
            return lambda line, card, loops: value
        case "range", _:
            return compiled(Node("const", value=tuple(value)))
        case "card", _:
            return lambda line, card, loops: card
        case "line", _:
            return lambda line, card, loops: line
        case "position", _:
            return lambda line, card, loops: len(line) + 1
        case "var", _:
            return lambda line, card, loops: loops[value]
        case ".", [owner]:
            values = FACTS[value].values
            return lambda line, card, loops: values[owner(line, card, loops).index]
        case "not", [inner]:
            return lambda line, card, loops: not inner(line, card, loops)
        case "negative", [inner]:
            return lambda line, card, loops: -inner(line, card, loops)
        case "if", [question, yes, no]:
            return lambda *at: yes(*at) if question(*at) else no(*at)
        case "list", _:
            return lambda *at: tuple([step(*at) for step in steps])
        case "slice", [items]:
            cut = slice(*value)
            return lambda line, card, loops: items(line, card, loops)[cut]
        case "item", [_, index] if node.args[0].op == "list":
            choices = [compiled(arg) for arg in node.args[0].args]
            return lambda *at: choices[_whole(index(*at))](*at)
        case "item", [items, index]:
            return lambda *at: items(*at)[_whole(index(*at))]
        case "table", [key, *rows]:
            nowhere: Any = ((), None, {})
            table = {answer(k, *nowhere): v for k, v in zip(rows[::2], rows[1::2], strict=True)}
            return lambda *at: table[key(*at)](*at)
        case "for", [items, each, *tests]:
            return _loop(value, items, each, tests)
    run: Any = ARITHMETIC.get(op) or COMPARISONS.get(op) or FUNCTIONS[op].run
    left, right = steps[0], steps[-1]
    if len(steps) == 1:
        return lambda line, card, loops: run(left(line, card, loops))
    return lambda line, card, loops: run(left(line, card, loops), right(line, card, loops))


def _connective(parts: Sequence[Node], decisive: bool) -> Step:
    """`and` or `or`, meaning the same in any order of its parts.

    A part that looks too far back allows any card even if another part would have decided.
    Only a test of the position may decide first, so that it can guard the others.
    """
    guards = [compiled(p) for p in parts if is_guard(p)]
    risky = [compiled(p) for p in parts if may_fail(p)]
    plain = [compiled(p) for p in parts if not is_guard(p) and not may_fail(p)]

    def connect(line: Line, card: Card, loops: dict[str, Any]) -> bool:
        for step in guards:
            if step(line, card, loops) == decisive:
                return decisive
        if risky and decisive in [step(line, card, loops) for step in risky]:
            return decisive
        for step in plain:
            if step(line, card, loops) == decisive:
                return decisive
        return not decisive

    return connect


def is_guard(part: Node) -> bool:
    return "position" in part.sources and not may_fail(part)


def may_fail(tree: Node) -> bool:
    """Whether this part could ask a question with no answer, even of a line with a starter."""
    return any(
        node.op in ("item", "table", "min", "max", "after", "index")
        or (node.op in ("/", "//", "%") and node.args[1].op != "const")
        for node in tree.walk()
    )


def _loop(name: str, items: Step, each: Step, tests: Sequence[Step]) -> Step:
    def run(line: Line, card: Card, loops: dict[str, Any]) -> tuple[Any, ...]:
        found = []
        for item in items(line, card, loops):
            loops[name] = item
            if not tests or all(test(line, card, loops) for test in tests):
                found.append(each(line, card, loops))
        return tuple(found)

    return run


def _whole(number: float) -> int:
    if number % 1:
        raise IndexError(number)
    return int(number)
