"""A rule as a flat list of cases, which is easier to read than choices within choices."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from cardkit.card import PACK
from cardkit.induction.english.subjects import cards_that
from cardkit.induction.language.compiler import answer, compiled, is_guard
from cardkit.induction.language.tree import LONG, Node, negated
from cardkit.induction.language.type_checks import constant
from cardkit.induction.language.vocabulary import FACTS

ANY, NONE = constant("truth", True), constant("truth", False)
LENGTH = Node("len", (Node("line"),), kind="number")
MAX_CASES = 40
# A question, and the test that applies if it is the first whose answer is yes.
Case = tuple[Node, Node]


def cases_of(tree: Node) -> list[Case]:
    """The rule's cases, of which the last always applies. Its own `gaps` are left to the caller."""
    room = MAX_CASES

    def flattened(test: Node, told: list[Node], lengths: set[int]) -> list[Case]:
        """`told` has the gaps dealt with so far, and `lengths` the short lines that get here."""
        nonlocal room
        cases = []
        for gap in gaps(test):
            if gap not in told and (gap.sources != {"position"} or _lengths(gap, lengths)):
                cases.append((gap, ANY))
            told, lengths = [*told, gap], _lengths(negated(gap), lengths)
        if room <= 0 or not (choices := _choices(test)):
            return [*cases, (ANY, test)]
        room -= len(choices)
        for question, then in choices:
            for inner, final in flattened(then, told, _lengths(question, lengths)):
                both = [part for part in (question, inner) if part != ANY]
                cases.append((joined("and", both) if both else ANY, final))
            lengths = _lengths(negated(question), lengths)
        return cases

    return flattened(tree, gaps(tree), set(range(1, 20)))


def _lengths(question: Node, lengths: set[int]) -> set[int]:
    """Those lengths of line at which the answer may be yes."""
    if question.sources != {"position"}:
        return lengths
    step = compiled(question)
    return {n for n in lengths if answer(step, {"line": range(n)})}


def gaps(test: Node) -> list[Node]:
    """When the test has no answer, whichever branch it takes, and so allows any card."""
    needed, found = 1, []
    for node in _always_asked(test):
        match node:
            case Node(place=int(place)):
                needed = max(needed, -place, place + 1)
            case Node("min" | "max", (Node("for", (items, _, *tests), name),)) if tests:
                loop = Node("for", (items, joined("and", tests)), name)
                found.append(negated(Node("any", (loop,))))
            case Node("/" | "//" | "%", (_, by)) if by.op not in ("const", ".", "position"):
                found.append(Node("==", (by, constant("number", 0))))
    short = [Node("<", (LENGTH, constant("number", needed)))] if needed > 1 else []
    return [*short, *dict.fromkeys(found)]


def has_gaps(test: Node) -> bool:
    return any(map(gaps, test.walk()))


def _always_asked(node: Node) -> Iterator[Node]:
    yield node
    if node.op in ("and", "or") and any(map(is_guard, node.args)):
        return
    match node:
        case Node("for", (Node("line"), each)):  # the line always has a card to ask about
            yield from (part for part in _always_asked(each) if part.place is not None)
        case Node("if" | "table" | "for", (asked, *_)) | Node("item", (Node("list"), asked)):
            yield from _always_asked(asked)
        case _:
            for arg in node.args:
                yield from _always_asked(arg)


def _choices(test: Node) -> list[Case] | None:
    """One step of the flattening: the test's outermost question, if it has one."""
    match test:
        case Node("or", (Node("and", (one, two)), Node("and", (three, four)))) if sides := [
            (question, yes, no)
            for question, yes in ((one, two), (two, one))
            for opposite, no in ((three, four), (four, three))
            if _opposed(question, opposite)
        ]:
            question, yes, no = sides[0]
            return [(question, yes), (ANY, no)]
        case Node("if", (Node("and" | "or" as op, parts) as question, yes, no)) if given := _guards(
            question
        ):
            rest = [part for part in parts if part not in given]
            later = Node("if", (joined(op, rest), yes, no))
            if op == "and":
                return [(joined(op, given), later), (ANY, no)]
            return [(joined(op, given), yes), (ANY, later)]
        case Node("and" | "or" as op, parts):
            given = _guards(test)
            # A gap in one branch allows the card whatever the other parts say, so it comes first.
            if not given and has_gaps(test) and (branches := _branches(test)):
                return branches
            given = given or [part for part in parts if "card" not in part.sources]
            if given and (rest := [part for part in parts if part not in given]):
                if op == "and":
                    return [(joined(op, given), joined(op, rest)), (ANY, NONE)]
                return [(negated(joined(op, given)), joined(op, rest)), (ANY, ANY)]
        case Node("==" | "!=" as op, (left, right)) if left.kind == right.kind == "truth":
            if "card" in right.sources and "card" not in left.sources:
                left, right = right, left
            if has_gaps(right) and (branches := _branches(test)):
                return branches
            if right.sources and ("card" not in right.sources or right.sources == {"card"}):
                yes, no = (left, negated(left)) if op == "==" else (negated(left), left)
                return [(right, yes), (ANY, no)]
    return _branches(test)


def _guards(test: Node) -> list[Node]:
    """The parts of an `and` or `or` that may decide before the others look too far back."""
    return [part for part in test.args if is_guard(part)] if has_gaps(test) else []


def _branches(node: Node) -> list[Case] | None:
    """The node once for each answer of the first `if` or table in it."""
    match node:
        case Node("if", (question, yes, no)):
            return [(question, yes), (ANY, no)]
        case Node("table", (key, *rows)):
            return _rows(key, rows[::2], rows[1::2])
        case Node("item", (Node("list", items), key)):
            if key.op == "%" and key.args[1] == constant("number", len(items)):
                return _rows(key, [constant("number", n) for n in range(len(items))], items)
            return None
        case Node("for"):
            return None
    for at, arg in enumerate(node.args):
        if branches := _branches(arg):
            before, after = node.args[:at], node.args[at + 1 :]
            # ANY itself stands for a miss in a table, which allows the card whatever is around it.
            return [
                (question, ANY if value is ANY else replace(node, args=(*before, value, *after)))
                for question, value in branches
            ]
    return None


@lru_cache(maxsize=256)  # it tries every length of line, and a screen may ask at every click
def _opposed(one: Node, two: Node) -> bool:
    """Whether these are tests of the last card, or of the position, of which just one holds."""
    if one.sources == two.sources == {"position"}:
        lengths = set(range(1, LONG))
        return _lengths(one, lengths) == lengths - _lengths(two, lengths)
    if not one.sources == two.sources == {-1}:
        return False
    return sorted(cards_that(one, -1) + cards_that(two, -1)) == list(PACK)


def joined(op: str, parts: Sequence[Node]) -> Node:
    return Node(op, tuple(parts)) if len(parts) > 1 else parts[0]


def _rows(key: Node, keys: Sequence[Node], values: Sequence[Node]) -> list[Case] | None:
    rows: dict[Node, list[Node]] = {}
    for each, value in zip(keys, values, strict=True):
        rows.setdefault(value, []).append(each)
    cases = [(joined("or", [_equal(key, k) for k in ks]), value) for value, ks in rows.items()]
    if key.op == "%" and key.args[0].op == "position" and len(cases) > 2:
        # In the order of play, which starts at position 2.
        cases.sort(key=lambda case: not answer(compiled(case[0]), {"line": PACK[:1]}))
    given = {k.value for k in keys}
    if key.op == "%" and all(type(k.value) is int for k in keys):
        divisor = key.args[1]
        complete = divisor.op == "const" and given == {*range(int(divisor.value))}
    else:
        complete = key.op == "." and given >= {*FACTS[key.value].values}
    if complete or (len(key.sources) == 1 and _covers(cases)):
        return [*cases[:-1], (ANY, cases[-1][1])]
    return [*cases, (ANY, ANY)] if values[0].kind == "truth" else None


def _covers(cases: Sequence[Case]) -> bool:
    """Whether one of these questions about the last card always applies."""
    if cases[0][0].sources != {-1}:
        return False
    return {card for question, _ in cases for card in cards_that(question, -1)} == set(PACK)


def _equal(key: Node, value: Node) -> Node:
    if key.op == value.op == "list" and len(key.args) == len(value.args):
        return joined("and", [*map(_equal, key.args, value.args)])
    return Node("==", (key, value))
