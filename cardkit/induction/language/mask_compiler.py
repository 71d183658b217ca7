"""Judging all 52 cards at once.

Comparing rules asks for very many masks, so each part of a rule remembers its own, and `and`,
`or` and `not` become single operations on bits. The verdicts are those of compiler.py.
"""

from collections.abc import Callable, Hashable, Iterator
from typing import Any

from cardkit.card import PACK
from cardkit.induction.language.compiler import answer, compiled, is_guard
from cardkit.induction.language.line_memory import classes, groups, seen_in, values_of
from cardkit.induction.language.lines_and_masks import EVERY_CARD, Line
from cardkit.induction.language.tree import Node

MAX_REMEMBERED = 3000  # masks, for each part of a rule

# From the line and the loops' variables: the cards that pass, and those that get no answer.
Masker = Callable[[Line, dict[str, Any]], tuple[int, int]]


def masker(test: Node) -> Masker:
    if "card" not in test.sources:
        step = compiled(test)
        results = {True: (EVERY_CARD, 0), False: (0, 0), None: (0, EVERY_CARD)}
        return lambda line, loops: results[answer(step, line, PACK[0], loops)]
    match test:
        case Node("not", (inner,)):
            return _negation(masker(inner))
        case Node("and" | "or" | "chain", parts):
            return _connective(parts, decisive=test.op == "or")
        case Node("if", parts):
            return _choice(*map(masker, parts))
        case Node("any" | "all", (Node("for", (items, each), name),)) if (
            "card" not in items.sources
        ):
            if test.op == "any":
                return _any(items, name, masker(each))
            return _negation(_any(items, name, _negation(masker(each))))
        case Node("in" | "not in", (item, items)) if (
            item.sources == {"card"} and "card" not in items.sources
        ):
            found = _membership(item, items)
            return found if test.op == "in" else _negation(found)
    return _card_by_card(test)


def _negation(inner: Masker) -> Masker:
    def run(line: Line, loops: dict[str, Any]) -> tuple[int, int]:
        yes, unknown = inner(line, loops)
        return EVERY_CARD ^ (yes | unknown), unknown

    return run


def _connective(parts: tuple[Node, ...], decisive: bool) -> Masker:
    steps = [(masker(part), is_guard(part)) for part in parts]

    def run(line: Line, loops: dict[str, Any]) -> tuple[int, int]:
        decided = guarded = unknown = 0
        for step, guard in steps:
            yes, unanswered = step(line, loops)
            deciding = yes if decisive else EVERY_CARD ^ yes
            decided |= deciding
            guarded |= deciding if guard else 0
            unknown |= unanswered
        unknown &= ~guarded
        return (decided if decisive else EVERY_CARD ^ decided) & ~unknown, unknown

    return run


def _choice(question: Masker, first: Masker, second: Masker) -> Masker:
    def run(line: Line, loops: dict[str, Any]) -> tuple[int, int]:
        asked, unknown = question(line, loops)
        yes = 0
        for cards, branch in ((asked, first), (EVERY_CARD ^ (asked | unknown), second)):
            if cards:
                passed, unanswered = branch(line, loops)
                yes, unknown = yes | (passed & cards), unknown | (unanswered & cards)
        return yes, unknown

    return run


def _any(items: Node, name: str, each: Masker) -> Masker:
    listing = compiled(items)

    def run(line: Line, loops: dict[str, Any]) -> tuple[int, int]:
        if (found := answer(listing, line, PACK[0], loops)) is None:
            return 0, EVERY_CARD
        yes = unknown = 0
        for item in found:
            loops[name] = item
            passed, unanswered = each(line, loops)
            yes, unknown = yes | passed, unknown | unanswered
        return yes & ~unknown, unknown

    return run


def _membership(item: Node, items: Node) -> Masker:
    listing, values = compiled(items), values_of(item, "card")
    having = {values[first]: mask for first, mask in groups(classes(values)).items()}
    unknown = having.pop(None, 0)

    def run(line: Line, loops: dict[str, Any]) -> tuple[int, int]:
        if (found := answer(listing, line, PACK[0], loops)) is None:
            return 0, EVERY_CARD
        yes = 0
        for value in found:
            yes |= having.get(value, 0)
        return yes, unknown

    return run


def _card_by_card(test: Node) -> Masker:
    """Try one card of each class, and remember the result by all else that the test asks."""
    step = compiled(test)
    samples = [(PACK[first], mask) for first, mask in groups(seen_in(test, "card")).items()]

    def work_out(line: Line, loops: dict[str, Any]) -> tuple[int, int]:
        masks = {True: 0, False: 0, None: 0}
        for card, mask in samples:
            masks[answer(step, line, card, loops)] |= mask
        return masks[True], masks[None]

    parts = list(dict.fromkeys(_without(test, frozenset(["card"]))))
    if any("list" in part.kind and part.length > 50 for part in parts):
        return work_out  # it reads the whole line, which will not come again
    questions = [compiled(part) for part in parts]
    remembered: dict[Hashable, tuple[int, int]] = {}

    def run(line: Line, loops: dict[str, Any]) -> tuple[int, int]:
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
