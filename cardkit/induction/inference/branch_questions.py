"""The questions that a table may ask, weighted. One with two answers is written as a clause."""

from collections.abc import Sequence
from itertools import pairwise, product

from cardkit.induction.inference import last_card_clauses as local
from cardkit.induction.inference.clauses import Clause, among, between, both, is_, is_even, shares
from cardkit.induction.inference.decision_tables import NO_QUESTION, Question
from cardkit.induction.inference.last_card_clauses import GAP, RANKS, SUITS, SUM
from cardkit.induction.inference.weighted_choices import Clauses, at_most, each, mix
from cardkit.induction.inference.whole_line_clauses import (
    LAST_GAP,
    SUM_OF_THREE,
    SUM_OF_TWO,
    SUM_OF_UP_TO_TWO,
    TOTAL,
)

# Two answers


def about(card: str) -> Clauses:
    rank = f"{card}.rank"
    return mix(
        (30, [is_(card, "red")]),
        (24, [is_(card, "even")]),
        (13, [is_(card, "face")]),
        (9, [is_(card, "high")]),
        (3, at_most(rank, [6])),
        (4, at_most(rank, [2, 3, 4, 5, 8, 9, 11])),
        (8, each(card + ".suit == {}", SUITS)),
        (2, each(card + ".suit in (spades, {})", ("hearts", "diamonds"))),
        (2.5, [is_(card, "prime")]),
        (2, each(rank + " == {}", (1, 13))),
        (1.5, each(rank + " == {}", range(2, 13))),
        (1, [Clause.of(f"{rank} % 3 == 0")]),
    )


OF_THE_LAST, OF_THE_CARD = about("last"), about("card")
OF_THE_STEP = mix(
    (5, [local.SAME_COLOR]),
    (4, [local.SAME_SUIT]),
    (2, [local.SAME_PARITY]),
    (4, [local.HIGHER, local.LOWER]),
    (0.5, [local.SAME_RANK]),
    (1, at_most(GAP, range(1, 7))),
    (0.5, at_most(SUM, range(9, 17))),
)
WILD = mix(
    (3, each("{}.face", ("card", "last"))),
    (3, each("{}.rank == {}", ("card", "last"), (1, 13))),
    (1, [local.SAME_RANK, local.SAME_SUIT, *each("card.rank == {}", (7, 8, 11, 12))]),
)

COUNTED = ("len(line)", "(len(line) - 1)")  # some dealers count the starter, and some do not


def _blocks(first: int, second: int) -> list[Clause]:
    """So many of one kind, then so many of the other."""
    return [Clause.of(f"{place} % {first + second} < {first}") for place in COUNTED]


def _every(n: int, remainder: int) -> Clause:
    return Clause.of(f"position % {n} == {remainder}")


EVERY_NTH = {
    _every(n, r): (2 if r < 2 else 1) / n**3 for n in range(3, 11) for r in range(n if n < 6 else 2)
}
UNEVEN_BLOCKS = [(2, 3), (3, 2), (2, 4), (4, 2), (2, 5), (5, 2), (3, 4), (4, 3)]
GROWING_BLOCKS = Clause.of("even(count(n * (n + 1) // 2 < position for n in range(1, 30)))")
OF_THE_POSITION = mix(
    (10, [is_even("position")]),
    (9, EVERY_NTH),
    (7, {clause: 1 / k**1.5 for k in (2, 3, 4, 5, 6, 7, 10) for clause in _blocks(k, k)}),
    (0.7, [Clause.of(f"position % {2 * k} < {k}") for k in (3, 4, 5)]),
    (1.5, [clause for sizes in UNEVEN_BLOCKS for clause in _blocks(*sizes)]),
    (1.5, [Clause.of("prime(position)")]),
    (0.7, [Clause.of("square(position)"), Clause.of("prime(len(line))")]),
    (0.5, each("position in {}", [(1, 2, 3, 5, 8, 13, 21, 34, 55, 89), (1, 2, 4, 8, 16, 32, 64)])),
    (0.3, each("square({} * 8 + 1)", ("position", "len(line)"))),  # triangular numbers
    (0.3, [GROWING_BLOCKS]),
    (1.5, at_most("position", [*range(3, 14), 15, 20])),
)
NEW_BLOCK = mix(
    (3, [~is_even("position")]),
    (1, [is_even("position")]),
    (4, {_every(k, r): 1 / r**2 / k**3 for k, r in product((3, 4, 5), (1, 2))}),
)

RUNS = ("streak(color)", "streak(suit)", "streak(parity)")
COUNTS = [f"count({word})" for word in ("red", "black", "face", "odd", "even", "high", *SUITS)]
USUAL_COUNTS = ("count(red)", "count(black)", "count(face)")
OF_THE_LINE = mix(
    (6, {Clause.of(f"{run} >= {k}"): 1 / k**2 for run, k in product(RUNS, (2, 3, 4, 5))}),
    (1, map(is_even, RUNS)),
    (3, map(is_even, USUAL_COUNTS)),
    (1.5, map(is_even, COUNTS)),
    (3, [is_even(TOTAL)]),
    (0.8, [*each(TOTAL + " % {} == 0", (3, 4, 5)), Clause.of(f"prime({TOTAL})")]),
    (0.6, each("{} % 3 == 0", USUAL_COUNTS)),
    (1.5, each("count(red) {} count(black)", "><")),
    (0.5, each("count({}) >= {}", ("face", *SUITS), (1, 3))),
    (0.7, [is_("first", "red"), is_("first", "even")]),
    (0.7, [is_even(SUM_OF_UP_TO_TWO), is_even("sum(c.rank for c in line[-3:])")]),
    (0.7, at_most(SUM_OF_UP_TO_TWO, range(9, 17))),
)

REDS_OF_THREE = "last.red + line[-2].red + line[-3].red"
TWO_OF_A_KIND = []
for kind in ("red", "even", "face", "high"):
    newer, older = is_("last", kind), is_("line[-2]", kind)
    TWO_OF_A_KIND += [both(newer, older), both(~newer, ~older)]

# By how many cards the line must have.
OF_EARLIER_CARDS = {
    2: mix(
        (5, [shares("last", "color", "line[-2]")]),
        (3, [shares("last", "suit", "line[-2]")]),
        (3, [shares("last", "parity", "line[-2]")]),
        (0.5, [shares("last", fact, "line[-2]") for fact in ("rank", "face", "high")]),
        (5, each("last.rank {} line[-2].rank", "<>")),
        (3, [is_("line[-2]", "red"), is_("line[-2]", "even")]),
        (1, [is_("line[-2]", "face"), is_("line[-2]", "high")]),
        (2, TWO_OF_A_KIND),
        (2, [*at_most(SUM_OF_TWO, range(9, 18)), Clause.of(f"prime({SUM_OF_TWO})")]),
        (0.7, at_most(LAST_GAP, range(1, 7))),
    ),
    3: mix(
        (3, [is_("line[-3]", "red"), is_("line[-3]", "even")]),
        (1, [is_("line[-3]", "face"), is_("line[-3]", "high")]),
        (1.5, [Clause.of(f"{REDS_OF_THREE} >= 2")]),
        (1, [among(REDS_OF_THREE, (0, 3)), is_even(REDS_OF_THREE)]),
        (0.4, [Clause.of("last.face + line[-2].face + line[-3].face == 0")]),
        (0.4, each("line[-3].rank {0} line[-2].rank {0} last.rank", "<>")),
        (1, [is_even(SUM_OF_THREE)]),
        (1, at_most(SUM_OF_THREE, range(18, 25))),
    ),
}

# More answers


def needing(reach: int, question: Question) -> Question:
    """The question, asked only once the line has this many cards."""
    if reach == 1:
        return question
    too_short = Clause.of(f"len(line) < {reach}")
    branches = (~too_short,) if question is NO_QUESTION else question.branches
    return question._replace(branches=branches, too_short=too_short)


def banded(term: str, limits: Sequence[int]) -> Question:
    lowest, highest = Clause.of(f"{term} <= {limits[0]}"), Clause.of(f"{term} > {limits[-1]}")
    middle = (between(term, low + 1, high) for low, high in pairwise(limits))
    return Question((lowest, *middle, highest))


def crossed(kind: str, other: str) -> Question:
    a, b = is_("last", kind), is_("last", other)
    return Question(tuple(both(x, y) for x, y in product((a, ~a), (b, ~b))))


def remainder(term: str, n: int) -> Question:
    return Question.which(f"({term}) % {n}", range(n))


THIRDS = [(4, 8), (4, 9), (5, 10), (5, 9), (3, 7), (6, 10), (7, 10), (1, 10)]
QUARTERS = [(3, 6, 9), (3, 6, 10), (4, 7, 10), (3, 7, 10)]
QUARTERS_OF_A_SUM = [(k, k + n, k + 2 * n) for k, n in product(range(5, 11), (4, 5, 6))]
FEW_ANSWERS = mix(
    (4, [crossed("red", "even")]),
    (2, [crossed("red", "face"), crossed("red", "high"), crossed("even", "high")]),
    (4, [remainder("last.rank", 3), remainder("last.rank", 4)]),
    (5, [remainder("position", 3), remainder("position", 4)]),
    (1, [Question((local.HIGHER, local.SAME_RANK, local.LOWER))]),
    (1, [needing(2, Question.which("line[-2].suit", SUITS))]),
    (1, [remainder(TOTAL, 3), remainder(TOTAL, 4)]),
    (2, [banded("last.rank", limits) for limits in QUARTERS]),
)
THREE_BANDS = mix(
    (3, [banded("last.rank", limits) for limits in THIRDS]),
    (1, [banded("card.rank", limits) for limits in THIRDS]),
)
SUMS_OF_TWO = (SUM_OF_UP_TO_TWO, "sum(c.value for c in line[-2:])")
MANY_ANSWERS = mix(
    (4, {remainder("position", n): 1 / n for n in (5, 6, 7, 8, 9, 10, 12, 16)}),
    (1.5, [remainder(f"{place} // {k}", 4) for place, k in product(COUNTED, (2, 3, 4))]),
    (1, [Question.which("last.rank", RANKS), remainder("last.rank", 5)]),
    (1, [Question.which("card.rank", RANKS), remainder("card.rank", 4), remainder(SUM, 4)]),
    (2, [banded(total, limits) for total, limits in product(SUMS_OF_TWO, QUARTERS_OF_A_SUM)]),
    (1, [remainder(SUM_OF_UP_TO_TWO, 4), needing(2, remainder(SUM_OF_TWO, 4))]),
    (0.5, [remainder(f"count({word})", n) for word, n in product(("red", "face"), (3, 4))]),
)
