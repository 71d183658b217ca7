"""The questions that a table may ask, weighted. One with two answers is written as a clause."""

from collections.abc import Sequence
from itertools import pairwise, product

from cardkit.induction.inference import last_card_clauses as local
from cardkit.induction.inference.card_and_line_terms import (
    BALANCE,
    CARD,
    FIRST,
    GAP,
    LAST,
    LENGTH,
    NEWER,
    OLDER,
    POSITION,
    RANKS,
    SECOND,
    SUITS,
    SUM,
    THIRD,
    TOTAL,
    Subject,
    back,
    count_of,
    is_even,
    is_prime,
    recent_sum,
)
from cardkit.induction.inference.clauses import Clause, Term, both
from cardkit.induction.inference.decision_tables import NO_QUESTION, Question
from cardkit.induction.inference.weighted_choices import Clauses, at_most, mix
from cardkit.induction.inference.whole_line_clauses import LAST_GAP, SUM_OF_TWO, SUM_OF_UP_TO_TWO
from cardkit.induction.language.vocabulary import FACTS, square, streak

# Two answers


def about(card: Subject) -> Clauses:
    return mix(
        (30, [card.is_("red")]),
        (24, [card.is_("even")]),
        (13, [card.is_("face")]),
        (9, [card.is_("high")]),
        (3, at_most(card.rank, [6])),
        (4, at_most(card.rank, [2, 3, 4, 5, 8, 9, 11])),
        (8, map(card.suit.equals, SUITS)),
        (2, [card.suit.among(("spades", other)) for other in ("hearts", "diamonds")]),
        (2.5, [card.is_("prime")]),
        (2, map(card.rank.equals, (1, 13))),
        (1.5, map(card.rank.equals, range(2, 13))),
        (1, [(card.rank % 3).equals(0)]),
    )


OF_THE_LAST, OF_THE_CARD = about(LAST), about(CARD)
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
    (3, [card.is_("face") for card in (CARD, LAST)]),
    (3, [card.rank.equals(rank) for card, rank in product((CARD, LAST), (1, 13))]),
    (1, [local.SAME_RANK, local.SAME_SUIT, *map(CARD.rank.equals, (7, 8, 11, 12))]),
)

COUNTED = (LENGTH, LENGTH - 1)  # some dealers count the starter, and some do not


def _blocks(first: int, second: int) -> list[Clause]:
    """So many of one kind, then so many of the other."""
    return [(place % (first + second)).compared("<", first) for place in COUNTED]


def is_square(term: Term) -> Clause:
    return term.passes(f"square({term.text})", square)


def closing_run(fact: str) -> Term:
    values = FACTS[fact].values
    return Term(f"streak({fact})", lambda line: streak([values[card.index] for card in line]))


EVERY_NTH = {
    (POSITION % n).equals(r): (2 if r < 2 else 1) / n**3
    for n in range(3, 11)
    for r in range(n if n < 6 else 2)
}
GROWING_BLOCKS = Clause.of(
    "even(count(n * (n + 1) // 2 < position for n in range(1, 30)))",
    len,
    lambda length: sum(n * (n + 1) // 2 <= length for n in range(1, 30)) % 2 == 0,
)
UNEVEN_BLOCKS = [(2, 3), (3, 2), (2, 4), (4, 2), (2, 5), (5, 2), (3, 4), (4, 3)]
OF_THE_POSITION = mix(
    (10, [is_even(POSITION)]),
    (9, EVERY_NTH),
    (7, {clause: 1 / k**1.5 for k in (2, 3, 4, 5, 6, 7, 10) for clause in _blocks(k, k)}),
    (0.7, [(POSITION % (2 * k)).compared("<", k) for k in (3, 4, 5)]),
    (1.5, [clause for sizes in UNEVEN_BLOCKS for clause in _blocks(*sizes)]),
    (1.5, [is_prime(POSITION)]),
    (0.7, [is_square(POSITION), is_prime(LENGTH)]),
    (0.5, map(POSITION.among, [(1, 2, 3, 5, 8, 13, 21, 34, 55, 89), (1, 2, 4, 8, 16, 32, 64)])),
    (0.3, [is_square(place * 8 + 1) for place in (POSITION, LENGTH)]),  # triangular numbers
    (0.3, [GROWING_BLOCKS]),
    (1.5, at_most(POSITION, [*range(3, 14), 15, 20])),
)
NEW_BLOCK = mix(
    (3, [~is_even(POSITION)]),
    (1, [is_even(POSITION)]),
    (4, {(POSITION % k).equals(r): 1 / r**2 / k**3 for k, r in product((3, 4, 5), (1, 2))}),
)

RUNS = [closing_run(fact) for fact in ("color", "suit", "parity")]
COUNTS = {word: count_of(word) for word in ("red", "black", "face", "odd", "even", "high", *SUITS)}
USUAL_COUNTS = [COUNTS[word] for word in ("red", "black", "face")]
MAJORITIES = [
    BALANCE.compared(sign, 0).worded(*(f"count(red) {s} count(black)" for s in (sign, opposite)))
    for sign, opposite in ((">", "<="), ("<", ">="))
]
OF_THE_LINE = mix(
    (6, {run.compared(">=", k): 1 / k**2 for run, k in product(RUNS, (2, 3, 4, 5))}),
    (1, map(is_even, RUNS)),
    (3, map(is_even, USUAL_COUNTS)),
    (1.5, map(is_even, COUNTS.values())),
    (3, [is_even(TOTAL)]),
    (0.8, [*((TOTAL % n).equals(0) for n in (3, 4, 5)), is_prime(TOTAL)]),
    (0.6, [(count % 3).equals(0) for count in USUAL_COUNTS]),
    (1.5, MAJORITIES),
    (0.5, [COUNTS[word].compared(">=", k) for word, k in product(("face", *SUITS), (1, 3))]),
    (0.7, map(FIRST.is_, ("red", "even"))),
    (0.7, [is_even(SUM_OF_UP_TO_TWO), is_even(recent_sum("rank", 3, strict=False))]),
    (0.7, at_most(SUM_OF_UP_TO_TWO, range(9, 17))),
)

SUM_OF_THREE, REDS_OF_THREE = recent_sum("rank", 3, strict=True), recent_sum("red", 3, strict=True)
TWO_OF_A_KIND = [
    both(*(card.is_(kind) if yes else ~card.is_(kind) for card in (NEWER, OLDER)))
    for kind, yes in product(("red", "even", "face", "high"), (True, False))
]
TRENDS = [
    Clause.of(f"line[-3].rank {sign} line[-2].rank {sign} last.rank", back(3, trend), bool)
    for sign, trend in (
        ("<", lambda line: line[-3].rank < line[-2].rank < line[-1].rank),
        (">", lambda line: line[-3].rank > line[-2].rank > line[-1].rank),
    )
]
# By how many cards the line must have.
OF_EARLIER_CARDS = {
    2: mix(
        (5, [NEWER.shares("color", OLDER)]),
        (3, [NEWER.shares("suit", OLDER)]),
        (3, [NEWER.shares("parity", OLDER)]),
        (0.5, [NEWER.shares(fact, OLDER) for fact in ("rank", "face", "high")]),
        (5, [NEWER.rank.compared(sign, OLDER.rank) for sign in "<>"]),
        (3, map(SECOND.is_, ("red", "even"))),
        (1, map(SECOND.is_, ("face", "high"))),
        (2, TWO_OF_A_KIND),
        (2, [*at_most(SUM_OF_TWO, range(9, 18)), is_prime(SUM_OF_TWO)]),
        (0.7, at_most(LAST_GAP, range(1, 7))),
    ),
    3: mix(
        (3, map(THIRD.is_, ("red", "even"))),
        (1, map(THIRD.is_, ("face", "high"))),
        (1.5, [REDS_OF_THREE.compared(">=", 2)]),
        (1, [REDS_OF_THREE.among((0, 3)), is_even(REDS_OF_THREE)]),
        (0.4, [recent_sum("face", 3, strict=True).equals(0)]),
        (0.4, TRENDS),
        (1, [is_even(SUM_OF_THREE)]),
        (1, at_most(SUM_OF_THREE, range(18, 25))),
    ),
}

# More answers


def needing(reach: int, question: Question) -> Question:
    """The question, asked only once the line has this many cards."""
    if reach == 1:
        return question
    too_short = LENGTH.compared("<", reach)
    branches = (~too_short,) if question is NO_QUESTION else question.branches
    return Question(branches, question.either, too_short)


def banded(term: Term, limits: Sequence[int]) -> Question:
    middle = (term.between(low + 1, high) for low, high in pairwise(limits))
    return Question((term.compared("<=", limits[0]), *middle, term.compared(">", limits[-1])))


def crossed(*kinds: str) -> Question:
    a, b = map(LAST.is_, kinds)
    return Question(tuple(both(x, y) for x, y in product((a, ~a), (b, ~b))))


def remainder(term: Term, n: int) -> Question:
    return Question.which(term % n, range(n))


THIRDS = [(4, 8), (4, 9), (5, 10), (5, 9), (3, 7), (6, 10), (7, 10), (1, 10)]
QUARTERS = [(3, 6, 9), (3, 6, 10), (4, 7, 10), (3, 7, 10)]
QUARTERS_OF_A_SUM = [(k, k + n, k + 2 * n) for k, n in product(range(5, 11), (4, 5, 6))]
FEW_ANSWERS = mix(
    (4, [crossed("red", "even")]),
    (2, [crossed("red", "face"), crossed("red", "high"), crossed("even", "high")]),
    (4, [remainder(LAST.rank, 3), remainder(LAST.rank, 4)]),
    (5, [remainder(POSITION, 3), remainder(POSITION, 4)]),
    (1, [Question((local.HIGHER, local.SAME_RANK, local.LOWER))]),
    (1, [needing(2, Question.which(SECOND.suit, SUITS))]),
    (1, [remainder(TOTAL, 3), remainder(TOTAL, 4)]),
    (2, [banded(LAST.rank, limits) for limits in QUARTERS]),
)
THREE_BANDS = mix(
    (3, [banded(LAST.rank, limits) for limits in THIRDS]),
    (1, [banded(CARD.rank, limits) for limits in THIRDS]),
)
SUMS_OF_TWO = (SUM_OF_UP_TO_TWO, recent_sum("value", 2, strict=False))
MANY_ANSWERS = mix(
    (4, {remainder(POSITION, n): 1 / n for n in (5, 6, 7, 8, 9, 10, 12, 16)}),
    (1.5, [remainder(place // k, 4) for place, k in product(COUNTED, (2, 3, 4))]),
    (1, [Question.which(LAST.rank, RANKS), remainder(LAST.rank, 5)]),
    (1, [Question.which(CARD.rank, RANKS), remainder(CARD.rank, 4), remainder(SUM, 4)]),
    (2, [banded(total, limits) for total, limits in product(SUMS_OF_TWO, QUARTERS_OF_A_SUM)]),
    (1, [remainder(SUM_OF_UP_TO_TWO, 4), needing(2, remainder(SUM_OF_TWO, 4))]),
    (0.5, [remainder(COUNTS[word], n) for word, n in product(("red", "face"), (3, 4))]),
)
