"""What a rule needs to remember of a line.

Two lines that leave the same memory get the same verdicts now and after any further cards. So
a comparison can try one line for each memory, and is exact if the memories run out.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from math import inf
from typing import Any, NamedTuple

from cardkit.card import PACK
from cardkit.induction.language.compiler import answer, compiled
from cardkit.induction.language.tree import LONG, Node
from cardkit.induction.language.vocabulary import COMPARISONS

# For each card of the pack, the index of the first card that a rule cannot tell from it.
Classes = tuple[int, ...]
ALL_DIFFERENT: Classes = tuple(range(52))
ALL_ALIKE: Classes = (0,) * 52
MAX_TALLY = 5_000_000  # a tally that can take more values than this is as good as endless
_MODULI = {"odd": 2, "even": 2, "wrap": 13, "steps": 13}  # functions that take a remainder


def classes(*features: Sequence[Hashable]) -> Classes:
    """Group the cards that agree in each of these features."""
    first: dict[Hashable, int] = {}
    rows = zip(ALL_ALIKE, *features, strict=True)
    return tuple(first.setdefault(row, index) for index, row in enumerate(rows))


def groups(alike: Classes) -> dict[int, int]:
    """Each class as a mask, with one bit for each of its cards."""
    masks: dict[int, int] = {}
    for index, first in enumerate(alike):
        masks[first] = masks.get(first, 0) | 1 << index
    return masks


class Register(NamedTuple):
    """One thing remembered about the whole line, brought up to date card by card."""

    start: Hashable
    step: Callable[[Any, int], Hashable]  # from the old value and the new card's index
    sees: Classes
    finite: bool


@dataclass
class Memory:
    """The last few cards, as far as the rule can tell them apart, and its registers."""

    recent: dict[int, Classes] = field(default_factory=dict)  # by places back from the end
    registers: dict[Hashable, Register] = field(default_factory=dict)

    def __or__(self, other: "Memory") -> "Memory":
        both = Memory(dict(self.recent), self.registers | other.registers)
        for back, alike in other.recent.items():
            both.look_back([back], alike)
        return both

    @property
    def finite(self) -> bool:
        return all(register.finite for register in self.registers.values())

    def look_back(self, places: Iterable[int], alike: Classes) -> None:
        for back in places:
            self.recent[back] = classes(self.recent.get(back, ALL_ALIKE), alike)

    def keep_opening(self, length: float, alike: Classes) -> None:
        """Remember the first cards of the line; with no limit, all of them."""

        def step(seen: tuple[int, ...], card: int) -> tuple[int, ...]:
            return (*seen, alike[card]) if len(seen) < length else seen

        self.registers["opening", length, alike] = Register((), step, alike, length < inf)

    def keep_total(self, terms: Sequence[int], limit: "Limit") -> None:
        def step(total: int, card: int) -> int:
            return limit.fold(total + terms[card])

        self.registers["total", *terms, limit] = Register(0, step, classes(terms), limit.finite)

    def keep_tally(self, alike: Classes, limit: "Limit") -> None:
        """Count the cards of each class."""
        slots = {first: slot for slot, first in enumerate(groups(alike))}

        def step(tally: tuple[int, ...], card: int) -> tuple[int, ...]:
            at = slots[alike[card]]
            return (*tally[:at], limit.fold(tally[at] + 1), *tally[at + 1 :])

        start = (0,) * len(slots)
        finite = limit.finite and int(limit.start + limit.period) ** len(slots) <= MAX_TALLY
        self.registers["tally", alike, limit] = Register(start, step, alike, finite)

    def keep_extreme(self, best: Callable[..., Any], terms: Sequence[Any]) -> None:
        def step(record: Any, card: int) -> Any:
            return terms[card] if record is None else best(record, terms[card])

        self.registers[best, *terms] = Register(None, step, classes(terms), True)

    def keep_streak(self, alike: Classes, limit: "Limit") -> None:
        def step(run: tuple[int, int], card: int) -> tuple[int, int]:
            return alike[card], limit.fold(run[1] + 1 if run[0] == alike[card] else 1)

        self.registers["streak", alike, limit] = Register((-1, 0), step, alike, limit.finite)


def _trimmed(register: Register, head: int, tail: int) -> Register:
    """The register for a line without so many cards at its start and at its end."""

    def step(state: tuple[int, tuple[int, ...], Hashable], card: int) -> Hashable:
        skipped, waiting, value = state
        if skipped < head:
            return skipped + 1, waiting, value
        waiting += (register.sees[card],)
        if len(waiting) > tail:
            return skipped, waiting[1:], register.step(value, waiting[0])
        return skipped, waiting, value

    return Register((0, (), register.start), step, register.sees, register.finite)


class Limit(NamedTuple):
    """From `start` on, a count matters only modulo `period`."""

    start: float = inf
    period: int = 1

    @property
    def finite(self) -> bool:
        return self.start < inf

    def fold(self, count: int) -> int:
        start, period = self
        return count if count < start else int(start + (count - start) % period)


def memory_of(tree: Node) -> Memory:
    memory = Memory()
    for node, above in _uses(tree, ()):
        if node.place is None and node.op != "line":
            memory.keep_total([1] * 52, _limit(node, above))
        elif node.place is None:
            _remember_line(memory, node, above)
        else:
            # The largest part of the rule that is about this card alone.
            part = [node, *(parent for parent in above if parent.sources == node.sources)][-1]
            alike = seen_in(part, node.place)
            if node.place < 0:
                memory.look_back([-node.place], alike)
            else:
                memory.keep_opening(node.place + 1, alike)
    return memory


def _uses(node: Node, above: tuple[Node, ...]) -> Iterator[tuple[Node, tuple[Node, ...]]]:
    """Each mention of the line or the position, with the nodes above it, nearest first."""
    counts = node.op == "position" or (node.op == "len" and node.args[0].op == "line")
    if counts or node.place is not None or node.op == "line":
        yield node, above
    else:
        for arg in node.args:
            yield from _uses(arg, (node, *above))


def seen_in(tree: Node, source: str | int) -> Classes:
    """The cards that this tree cannot tell apart when they stand at `source`."""
    return classes(*(values_of(part, source) for part in _parts_about(tree, source)))


def _parts_about(node: Node, source: str | int) -> Iterator[Node]:
    if node.sources == {source}:
        yield node
    elif source in node.sources:
        for arg in node.args:
            yield from _parts_about(arg, source)


def values_of(part: Node, source: str | int) -> list[Any]:
    """For each card, the value of a part that depends on that card alone."""
    step = compiled(part)
    return [answer(step, {source: card}) for card in PACK]


def _remember_line(memory: Memory, node: Node, above: Sequence[Node]) -> None:
    cut = None
    if above[0].op == "slice":
        cut, node, above = above[0].value, above[0], above[1:]
    alike = ALL_DIFFERENT
    if above[0].op == "for" and above[0].args[1] is not node:
        node, above = above[0], above[1:]
        alike = classes(*(seen_in(part, node.value) for part in node.args[1:]))
    if not cut:
        return _remember_all(memory, node, above, alike)
    start, stop, step = cut[0] or 0, cut[1], cut[2]
    forwards = step is None or step > 0
    if forwards and start < 0 and (stop is None or stop < 0):
        memory.look_back(range(1, 1 - start), alike)
    elif forwards and start >= 0 and stop is not None and stop >= 0:
        memory.keep_opening(stop, alike)
    elif step is None and start >= 0:
        inner = Memory()
        _remember_all(inner, node, above, alike)
        for name, register in inner.registers.items():
            memory.registers[name, cut] = _trimmed(register, start, -(stop or 0))
    else:
        memory.keep_opening(inf, alike)


def _remember_all(memory: Memory, node: Node, above: Sequence[Node], alike: Classes) -> None:
    """Remember what is asked of a list that has an item for every card of the line."""
    user, loop = above[0], node if node.op == "for" else None
    terms = _terms(loop) if loop else None
    if user.op in ("any", "all", "set") or (user.op in ("in", "not in") and node is user.args[1]):
        memory.keep_tally(alike, Limit(1))
    elif user.op in ("min", "max"):
        if terms and loop and not loop.args[2:]:
            memory.keep_extreme(min if user.op == "min" else max, [term[0] for term in terms])
        else:
            memory.keep_tally(alike, Limit(1))
    elif user.op in ("sum", "count", "len") and loop:
        _remember_sum(memory, user, _limit(user, above[1:]), terms, alike)
    elif user.op == "streak" and (not loop or (terms and not loop.args[2:])):
        memory.keep_streak(classes(terms or alike), _limit(user, above[1:]))
    else:
        memory.keep_opening(inf, alike)


def _terms(loop: Node) -> list[tuple[Any, ...]] | None:
    """What each card adds to the loop's list, if that depends on the card alone."""
    if loop.sources != {"line"} or any("line" in part.sources for part in loop.args[1:]):
        return None
    step = compiled(replace(loop, args=(Node("line"), *loop.args[1:])))
    terms = [answer(step, {"line": (card,)}) for card in PACK]
    return None if None in terms else terms


def _remember_sum(
    memory: Memory, total: Node, limit: Limit, terms: list[tuple[Any, ...]] | None, alike: Classes
) -> None:
    loop = total.args[0]
    if terms:
        adds = [len(term) if total.op == "len" else sum(term) for term in terms]
        if all(isinstance(add, int) for add in adds):
            # A total that can fall again may come back from past any threshold.
            falls = min(adds) < 0
            if falls and limit.start == 0:
                adds, falls = [add % limit.period for add in adds], False
            return memory.keep_total(adds, Limit() if falls else limit)
    each = loop.args[1]
    if total.op == "len" or each.kind == "truth" or each.op == ".":
        # One of each class is always remembered, since it may leave the sum with no answer.
        return memory.keep_tally(alike, Limit(max(limit.start, 1), limit.period))
    return memory.keep_opening(inf, alike)


def _limit(count: Node, above: Sequence[Node]) -> Limit:
    """How much of a count matters, found by following it up through the rule's arithmetic.

    A remainder makes it periodic. A comparison with something bounded gives it a threshold.
    On the way up, the value is at least `slope * count - slack` in size, and counts that agree
    modulo `period * m` give values that agree modulo m (unless `period` is 0).
    """
    rule = above[-1] if above else count
    fractions = any(node.op == "/" or isinstance(node.value, float) for node in rule.walk())
    node, slope, slack, period = count, 1.0, 0.0, 0 if fractions else 1
    for parent in above:
        op, first = parent.op, parent.args[0] is node
        others = [arg for arg in parent.args if arg is not node]
        other = max(map(_bound, others), default=0)
        fixed = abs(others[0].value) if others and type(others[0].value) is int else 0
        modulus = fixed if op == "%" and first else _MODULI.get(op, 0)
        if modulus and period:
            return Limit(0, period * modulus)
        if op in COMPARISONS and len(others) == 1:
            start = (other + slack) / slope
            return Limit(int(start + 1e-6) + 1) if start < inf else Limit()
        if op in ("+", "-", "distance") and len(others) == 1:
            slack, period = slack + other, 0 if op == "distance" else period
        elif op == "*" and len(others) == 1:
            slope, slack = (slope * fixed, slack * fixed) if fixed else (slope, inf)
        elif op in ("//", "/") and first and fixed:
            slope, slack, period = slope / fixed, slack / fixed + 1, period * fixed
        elif op == "abs":
            period = 0
        elif not (op == "negative" or (op in ("if", "table") and not first)):
            break
        node = parent
    return Limit()


def _bound(node: Node) -> float:
    if node.op == "const" and node.kind == "number":
        return abs(float(node.value))
    return node.size if node.size < LONG else inf
