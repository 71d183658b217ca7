"""Judging all 52 cards at once.

Comparing rules asks for very many masks, so each part of a rule remembers its own, and `and`,
`or` and `not` become single operations on bits. The verdicts are those of compiler.py.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache

from cardkit.card import PACK
from cardkit.induction.language.compiler import Scope, answer, compiled, is_guard, may_fail
from cardkit.induction.language.line_memory import groups, seen_in
from cardkit.induction.language.lines_and_masks import EVERY_CARD
from cardkit.induction.language.tree import Node

MAX_REMEMBERED = 3000  # masks, for each part of a rule
MEMBER = Node("var", value="a member")  # a name that no rule can give to a loop of its own

Masks = tuple[int, int]  # the cards that pass, and those that fail; the rest get no answer
Masker = Callable[[Scope], Masks]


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
            # The item is in the list if it equals any member.
            found = _any(items, MEMBER.value, masker(Node("==", (item, MEMBER))))
            return found if test.op == "in" else _not(found)
    return _card_by_card(test)


def _not(inner: Masker) -> Masker:
    return lambda scope: inner(scope)[::-1]


def _if(question: Masker, first: Masker, second: Masker) -> Masker:
    def run(scope: Scope) -> Masks:
        passed = failed = 0
        for cards, branch in zip(question(scope), (first, second), strict=True):
            if cards:
                yes, no = branch(scope)
                passed, failed = passed | (yes & cards), failed | (no & cards)
        return passed, failed

    return run


def _or(parts: Sequence[Node], maskers: Sequence[Masker]) -> Masker:
    """A card passes if one part passes it and all parts answer, or if a guard passes it."""
    steps = list(zip(maskers, map(is_guard, parts), strict=True))

    def run(scope: Scope) -> Masks:
        guarded, answered, failed = 0, EVERY_CARD, EVERY_CARD
        for step, guard in steps:
            yes, no = step(scope)
            answered, failed = answered & (yes | no), failed & no
            if guard:
                guarded |= yes
        return guarded | (answered & ~failed), failed

    return run


def _any(items: Node, name: str, each: Masker) -> Masker:
    listing = compiled(items)

    def run(scope: Scope) -> Masks:
        if (found := answer(listing, scope)) is None:
            return 0, 0
        answered = failed = EVERY_CARD
        for item in found:
            scope[name] = item
            yes, no = each(scope)
            answered, failed = answered & (yes | no), failed & no
        return answered & ~failed, failed

    return run


def _card_by_card(test: Node) -> Masker:
    """Try one card of each class, and remember the result by all else that the test asks."""
    step = compiled(test)
    samples = [(PACK[first], mask) for first, mask in groups(seen_in(test, "card")).items()]

    def work_out(scope: Scope) -> Masks:
        masks = {True: 0, False: 0, None: 0}
        for card, mask in samples:
            scope["card"] = card
            masks[answer(step, scope)] |= mask
        return masks[True], masks[False]

    parts = list(dict.fromkeys(_without(test, frozenset(["card"]))))
    if any("list" in part.kind and part.length > 50 for part in parts):
        return work_out  # it reads the whole line, which will not come again
    questions = [compiled(part) for part in parts]
    remembered: dict[Hashable, Masks] = {}

    def run(scope: Scope) -> Masks:
        key = tuple([answer(question, scope) for question in questions])
        if (masks := remembered.get(key)) is None:
            if len(remembered) >= MAX_REMEMBERED:
                remembered.clear()
            masks = remembered[key] = _shared(work_out(scope))
        return masks

    return run


@lru_cache(maxsize=MAX_REMEMBERED)
def _shared(masks: Masks) -> Masks:
    """One copy of each: the learner's thousands of parts give the same few answers."""
    return masks


def _without(node: Node, unknown: frozenset[str | int]) -> Iterator[Node]:
    """The largest parts that vary, but not with anything that is unknown."""
    if node.sources & unknown:
        for arg in node.args:
            yield from _without(arg, unknown | {node.value} if node.op == "for" else unknown)
    elif node.sources:
        yield node
