"""Turning a rule's tree into nested Python functions, one for each node."""

from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Any

from cardkit.induction.language.tree import Node
from cardkit.induction.language.vocabulary import ARITHMETIC, COMPARISONS, FACTS, FUNCTIONS

# What is known, by its name in `Node.sources`: the line, the card and the loops' variables.
# A place in the line may be given by itself, as in {-1: card}, when the rest does not matter.
Scope = dict[str | int, Any]
Step = Callable[[Scope], Any]

# A question with no answer: a card before the starter, a division by zero, the least of nothing.
NO_ANSWER = (LookupError, ArithmeticError, ValueError)


def answer(step: Step, scope: Scope) -> Any:
    """The value of one part of a rule, or None if it has none."""
    try:
        return step(scope)
    except NO_ANSWER:
        return None


def compiled(node: Node) -> Step:
    op, value, place = node.op, node.value, node.place
    if place is not None:
        return lambda scope: scope[place] if place in scope else scope["line"][place]
    if op in ("and", "or", "chain"):
        return _connective(node.args, decisive=op == "or")
    steps = [compiled(arg) for arg in node.args]
    match op, steps:
        case "const", _:
            return lambda scope: value
        case "range", _:
            return compiled(Node("const", value=tuple(value)))
        case "card" | "line" | "var", _:
            return itemgetter(value or op)
        case "position", _:
            return lambda scope: len(scope["line"]) + 1
        case ".", [owner]:
            values = FACTS[value].values
            return lambda scope: values[owner(scope).index]
        case "not", [inner]:
            return lambda scope: not inner(scope)
        case "negative", [inner]:
            return lambda scope: -inner(scope)
        case "if", [question, yes, no]:
            return lambda scope: yes(scope) if question(scope) else no(scope)
        case "list", _:
            return lambda scope: tuple([step(scope) for step in steps])
        case "slice", [items]:
            cut = slice(*value)
            return lambda scope: items(scope)[cut]
        case "item", [_, index] if node.args[0].op == "list":
            choices = [compiled(arg) for arg in node.args[0].args]
            return lambda scope: choices[_whole(index(scope))](scope)
        case "item", [items, index]:
            return lambda scope: items(scope)[_whole(index(scope))]
        case "table", [key, *rows]:
            table = {answer(k, {}): v for k, v in zip(rows[::2], rows[1::2], strict=True)}
            return lambda scope: table[key(scope)](scope)
        case "for", [items, each, *tests]:
            return _loop(value, items, each, tests)
    run: Any = ARITHMETIC.get(op) or COMPARISONS.get(op) or FUNCTIONS[op].run
    left, right = steps[0], steps[-1]
    if len(steps) == 1:
        return lambda scope: run(left(scope))
    return lambda scope: run(left(scope), right(scope))


def _connective(parts: Sequence[Node], decisive: bool) -> Step:
    """`and` or `or`, meaning the same in any order of its parts.

    A part that looks too far back allows any card even if another part would have decided.
    Only a test of the position may decide first, so that it can guard the others.
    """
    guards = [compiled(p) for p in parts if is_guard(p)]
    risky = [compiled(p) for p in parts if may_fail(p)]
    plain = [compiled(p) for p in parts if not is_guard(p) and not may_fail(p)]

    def connect(scope: Scope) -> bool:
        for step in guards:
            if step(scope) == decisive:
                return decisive
        if risky and decisive in [step(scope) for step in risky]:
            return decisive
        for step in plain:
            if step(scope) == decisive:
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
    def run(scope: Scope) -> tuple[Any, ...]:
        found = []
        for item in items(scope):
            scope[name] = item
            if not tests or all(test(scope) for test in tests):
                found.append(each(scope))
        return tuple(found)

    return run


def _whole(number: float) -> int:
    if number % 1:
        raise IndexError(number)
    return int(number)
