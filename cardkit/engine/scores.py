"""Scores, which are always exact."""

from collections.abc import Sequence
from fractions import Fraction

Score = int | Fraction


def highest(scores: Sequence[Score]) -> tuple[int, ...]:
    """The seats with the top score."""
    return tuple(seat for seat, score in enumerate(scores) if score == max(scores))


def share(amount: Score, ways: int) -> Score:
    """An equal share: a whole number if it divides, and otherwise a Fraction.

    >>> share(8, 2), share(3, 2)
    (4, Fraction(3, 2))
    """
    part = Fraction(amount) / ways
    return int(part) if part.denominator == 1 else part


def signed(score: Score) -> str:
    """A score as a score sheet has it.

    >>> signed(8), signed(0), signed(Fraction(-3, 2))
    ('+8', '0', '−3/2')
    """
    return f"+{score}" if score > 0 else str(score).replace("-", "−")
