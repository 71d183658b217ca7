"""Judging all 52 cards at once.

Comparing rules asks for very many masks, so each part of a rule remembers its own, and `and`,
`or` and `not` become single operations on bits. The verdicts are those of compiler.py.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any

from cardkit.card import PACK
from cardkit.induction.language.compiler import answer, compiled, is_guard, may_fail
from cardkit.induction.language.line_memory import groups, seen_in
from cardkit.induction.language.lines_and_masks import EVERY_CARD, Line
from cardkit.induction.language.tree import Node

MAX_REMEMBERED = 3000  # masks, for each part of a rule
MEMBER = Node("var", value="a member")  # a name that no rule can give to a loop of its own

Masks = tuple[int, int]  # the cards that pass, and those that fail; the rest get no answer
Masker = Callable[[Line, dict[str, Any]], Masks]  # from the line and the loops' variables


def masker(test: Node) -> Masker:
    match test:
        case Node("not", (inner,)):
            return _not(masker(inner))
        case Node("if", parts):
            return _if(*map(masker, parts))
        case Node("or", parts):
            return _or(parts, [masker(part) for part in parts])
        case Node("and" | "chain", parts):
            return _not(_or(parts, [_not(masker(part)) for part in parts]))
        case Node("any", (Node("for", (items, each), name),)) if "card" not in items.sources:
            return _any(items, name, masker(each))
        case Node("all", (Node("for", (items, each), name),)) if "card" not in items.sources:
            return _not(_any(items, name, _not(masker(each))))
        case Node("in" | "not in", (item, items)) if (
            item.sources == {"card"} and "card" not in items.sources and not may_fail(item)
        ):
            found = _any(items, MEMBER.value, masker(Node("==", (item, MEMBER))))
            return found if test.op == "in" else _not(found)
    return _card_by_card(test)


def _not(inner: Masker) -> Masker:
    return lambda line, loops: inner(line, loops)[::-1]


def _if(question: Masker, first: Masker, second: Masker) -> Masker:
    def run(line: Line, loops: dict[str, Any]) -> Masks:
        passed = failed = 0
        for cards, branch in zip(question(line, loops), (first, second), strict=True):
            if cards:
                yes, no = branch(line, loops)
                passed, failed = passed | (yes & cards), failed | (no & cards)
        return passed, failed

    return run


def _or(parts: Sequence[Node], maskers: Sequence[Masker]) -> Masker:
    """A card passes if one part passes it and all parts answer, or if a guard passes it."""
    steps = list(zip(maskers, map(is_guard, parts), strict=True))

    def run(line: Line, loops: dict[str, Any]) -> Masks:
        guarded, answered, failed = 0, EVERY_CARD, EVERY_CARD
        for step, guard in steps:
            yes, no = step(line, loops)
            answered, failed = answered & (yes | no), failed & no
            if guard:
                guarded |= yes
        return guarded | (answered & ~failed), failed

    return run


def _any(items: Node, name: str, each: Masker) -> Masker:
    listing = compiled(items)

    def run(line: Line, loops: dict[str, Any]) -> Masks:
        if (found := answer(listing, line, PACK[0], loops)) is None:
            return 0, 0
        answered = failed = EVERY_CARD
        for item in found:
            loops[name] = item
            yes, no = each(line, loops)
            answered, failed = answered & (yes | no), failed & no
        return answered & ~failed, failed

    return run


def _card_by_card(test: Node) -> Masker:
    """Try one card of each class, and remember the result by all else that the test asks."""
    step = compiled(test)
    samples = [(PACK[first], mask) for first, mask in groups(seen_in(test, "card")).items()]

    def work_out(line: Line, loops: dict[str, Any]) -> Masks:
        masks = {True: 0, False: 0, None: 0}
        for card, mask in samples:
            masks[answer(step, line, card, loops)] |= mask
        return masks[True], masks[False]

    parts = list(dict.fromkeys(_without(test, frozenset(["card"]))))
    if any("list" in part.kind and part.length > 50 for part in parts):
        return work_out  # it reads the whole line, which will not come again
    questions = [compiled(part) for part in parts]
    remembered: dict[Hashable, Masks] = {}

    def run(line: Line, loops: dict[str, Any]) -> Masks:
        key = tuple([answer(question, line, PACK[0], loops) for question in questions])
        if (masks := remembered.get(key)) is None:
            if len(remembered) >= MAX_REMEMBERED:
                remembered.clear()
            masks = remembered[key] = work_out(line, loops)
        return masks

    return run


def _without(node: Node, unknown: frozenset[str | int]) -> Iterator[Node]:
    """The largest parts that vary, but not with anything that is unknown."""
    if node.sources & unknown:
        for arg in node.args:
            yield from _without(arg, unknown | {node.value} if node.op == "for" else unknown)
    elif node.sources:
        yield node
