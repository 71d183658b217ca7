"""Clauses that set the new card against earlier cards, its position or the whole line."""

from collections.abc import Callable
from itertools import product

import numpy as np

from cardkit.card import PACK
from cardkit.induction.inference.card_and_line_terms import (
    BALANCE,
    CARD,
    FIRST,
    FOURTH,
    LENGTH,
    NEWER,
    OLDER,
    POSITION,
    SECOND,
    SUITS,
    THIRD,
    TOTAL,
    Subject,
    back,
    is_even,
    is_prime,
    recent_sum,
)
from cardkit.induction.inference.clauses import Clause, Term, both, either
from cardkit.induction.inference.weighted_choices import (
    Clauses,
    above_or_below,
    at_most,
    both_ways,
    mix,
    multiples,
)
from cardkit.induction.language.lines_and_masks import Line
from cardkit.induction.language.vocabulary import FACTS


def _against(other: Subject) -> Clauses:
    return mix(
        (8, both_ways([CARD.shares("color", other)])),
        (5, both_ways([CARD.shares("suit", other)])),
        (4, both_ways([CARD.shares("parity", other)])),
        (1.5, both_ways([CARD.shares("rank", other)])),
        (1, both_ways([CARD.shares(fact, other) for fact in ("high", "face")])),
        (4, above_or_below(CARD.rank, other.rank)),
        (1, both_ways(at_most(abs(CARD.rank - other.rank), range(1, 6)))),
        (0.3, both_ways(multiples(CARD.rank + other.rank, [3]))),
    )


def _added_to(term: Term, limits: range) -> Clauses:
    total = CARD.rank + term
    return mix(
        (3, both_ways([is_even(total)])),
        (3, both_ways(multiples(total), no=0.4)),
        (3, both_ways(at_most(total, limits))),
        (0.5, both_ways([is_prime(total)], no=0.3)),
        (0.7, [(CARD.rank % n).equals(term % n) for n in (13, 10)]),
    )


def _unused(fact: str, n: int = 0) -> Clause:
    """The new card differs in this from the last n cards, or from the whole line."""
    values, mine = FACTS[fact].values, CARD.fact(fact).value(())
    among = f"line[-{n}:]" if n else "line"
    return Clause(
        f"all(c.{fact} != card.{fact} for c in {among})",
        f"any(c.{fact} == card.{fact} for c in {among})",
        lambda line: frozenset([values[card.index] for card in line[-n:]]),
        lambda seen: (mine != np.array(list(seen))[:, None]).all(axis=0),
    )


def _unlike_last(fact: str, n: int) -> Clause:
    """The same, but a line of fewer than n cards allows any card."""
    clause = _unused(fact, n)
    those = ", ".join(f"{name}.{fact}" for name in ["last", "line[-2]", "line[-3]"][:n])
    texts = f"card.{fact} not in ({those})", f"card.{fact} in ({those})"
    return Clause(*texts, back(n, clause.look), clause.holds)


def _times_seen(fact: str) -> Term:
    """How many cards of the line share this with the new card."""
    values = FACTS[fact].values
    kinds = list(dict.fromkeys(values))
    mine = [kinds.index(value) for value in values]

    def tally(line: Line) -> tuple[int, ...]:
        counts = [0] * len(kinds)
        for card in line:
            counts[mine[card.index]] += 1
        return tuple(counts)

    text = f"count(c.{fact} == card.{fact} for c in line)"
    return Term(text, tally, lambda counts: np.take(counts, mine))


def _extreme(seen: Term, kinds: tuple[str, ...], end: Callable[..., int]) -> Clause:
    """The new card's color or suit is the rarest in the line (min) or the commonest (max)."""
    counts = ", ".join(f"count({kind})" for kind in kinds)
    return seen.equals(Term(f"{end.__name__}({counts})", seen.look, end))


def _of_last_two(end: Callable[..., int]) -> Term:
    text = f"{end.__name__}(last.rank, line[-2].rank)"
    return Term(text, NEWER.look, lambda two: end(card.rank for card in two))


def _of_line(end: Callable[..., int]) -> Term:
    text = f"{end.__name__}(c.rank for c in line)"
    return Term(text, lambda line: end([card.rank for card in line]))


SUM_OF_TWO = recent_sum("rank", 2, strict=True)
SUM_OF_UP_TO_TWO = recent_sum("rank", 2, strict=False)
RANKS_SEEN, SUITS_SEEN, COLORS_SEEN = map(_times_seen, ("rank", "suit", "color"))
AVERAGE = Term(f"{TOTAL.text} / len(line)", lambda line: TOTAL.look(line) / len(line))
UNPLAYED = Clause(
    "card not in line",
    "card in line",
    frozenset,
    lambda seen: ~np.array([*map(seen.__contains__, PACK)]),
)
NEW_BALANCE = abs(
    BALANCE + Term("2 * card.red - 1", CARD.look, lambda _: 2 * CARD.is_("red").holds(()) - 1)
)
RAREST = [_extreme(SUITS_SEEN, SUITS, min), _extreme(COLORS_SEEN, ("red", "black"), min)]
BY_TIMES_SEEN = [is_even(SUITS_SEEN), is_even(COLORS_SEEN), CARD.rank.compared(">", SUITS_SEEN)]
WHOLE_LINE = mix(
    (3, both_ways([_unused("suit", 2), _unused("suit", 3)], no=0.2)),
    (2.5, both_ways([_unused("rank", n) for n in (2, 3, 4, 5)], no=0.2)),
    (3, both_ways([_unused("rank")], no=0.1)),
    (0.8, [UNPLAYED, *at_most(RANKS_SEEN, (1, 2))]),
    (2, both_ways(RAREST, no=0.2)),
    (0.5, both_ways([_extreme(SUITS_SEEN, SUITS, max)])),
    (0.3, both_ways(BY_TIMES_SEEN)),
    (0.5, at_most(NEW_BALANCE, (2, 3))),
    (2, _added_to(SUM_OF_UP_TO_TWO, range(14, 31))),
    (2, both_ways([is_even(TOTAL + CARD.rank)])),
    (3, both_ways(multiples(TOTAL + CARD.rank), no=0.5)),
    (0.4, both_ways([is_prime(TOTAL + CARD.rank)], no=0.5)),
    (0.3, [(CARD.rank % 13).equals(TOTAL % 13)]),
    (1, above_or_below(CARD.rank, AVERAGE)),
    (0.3, above_or_below(CARD.rank, _of_line(min), _of_line(max))),
    (2, _against(FIRST)),
)
PLACES = (POSITION, LENGTH)
PLUS_POSITION = CARD.rank + POSITION
BY_POSITION = mix(
    (1, both_ways([is_even(PLUS_POSITION)])),
    (1.5, both_ways([*multiples(PLUS_POSITION, (3, 4, 5)), is_prime(PLUS_POSITION)], no=0.3)),
    (1.5, [(CARD.rank % n).equals(place % n) for n, place in product((3, 4, 13), PLACES)]),
    (1, above_or_below(CARD.rank, POSITION, POSITION % 13, LENGTH % 13 + 1, POSITION % 10)),
    (0.3, [(POSITION % CARD.rank).equals(0), (CARD.rank % POSITION).equals(0)]),
    (0.2, at_most(abs(CARD.rank - (LENGTH % 13 + 1).grouped()), (1, 2, 3))),
)

LOWER_ONE, HIGHER_ONE = _of_last_two(min), _of_last_two(max)
BETWEEN = [
    both(CARD.rank.compared(above, LOWER_ONE), CARD.rank.compared(below, HIGHER_ONE))
    for above, below in ((">", "<"), (">=", "<="))
]
LAST_GAP, NEW_GAP = abs(NEWER.rank - OLDER.rank), abs(CARD.rank - NEWER.rank)
THIRD_STEP = [
    both(NEWER.rank.compared(sign, OLDER.rank), CARD.rank.compared(sign, NEWER.rank))
    for sign in "><"
]

# By how many cards the line must have. Until it has, such a rule allows any card.
FURTHER_BACK = {
    1: mix((5, WHOLE_LINE), (1, BY_POSITION)),
    2: mix(
        (10, _against(SECOND)),
        (4, _added_to(SUM_OF_TWO, range(14, 31))),
        (2, both_ways(BETWEEN)),
        (1, above_or_below(CARD.rank, LOWER_ONE, HIGHER_ONE)),
        (0.5, above_or_below(CARD.rank * 2, SUM_OF_TWO)),
        (2.5, both_ways({_unlike_last("suit", 2): 2, _unlike_last("rank", 2): 1}, no=0.3)),
        (1, above_or_below(NEW_GAP, LAST_GAP)),
        (0.5, above_or_below(CARD.rank, LAST_GAP)),
        (0.3, both_ways([CARD.rank.equals(LAST_GAP), NEW_GAP.equals(LAST_GAP)])),
        (0.4, [~either(*THIRD_STEP)]),
    ),
    3: mix(
        (4, _against(THIRD)),
        (2, both_ways([_unlike_last("suit", 3), _unlike_last("rank", 3)], no=0.2)),
        (1, _added_to(recent_sum("rank", 3, strict=True), range(24, 36))),
    ),
    4: both_ways([CARD.shares(fact, FOURTH) for fact in ("color", "suit", "parity")]),
}
