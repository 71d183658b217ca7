"""The things that the grammar can talk about, each named as the rule language names it."""

from collections.abc import Callable
from operator import itemgetter
from typing import Any

import numpy as np

from cardkit.card import Card
from cardkit.induction.inference.clauses import Clause, Line, Look, Term, last, nothing
from cardkit.induction.language.vocabulary import FACTS, after, prime, streak

SUITS = ("spades", "hearts", "diamonds", "clubs")
RANKS = range(1, 14)
PRIMES = [n for n in range(53) if prime(n)]
OPPOSITES = {"red": "black", "even": "odd", "high": "low"}
OPPOSITES |= {second: first for first, second in OPPOSITES.items()}


class Subject:
    """A card that a rule can name: the new one, or one in the line."""

    def __init__(self, name: str, look: Look, pick: Callable[[Any], Card] = lambda c: c) -> None:
        self.name, self.look, self.pick = name, look, pick
        self.rank, self.suit = self.fact("rank"), self.fact("suit")
        self.color, self.parity = self.fact("color"), self.fact("parity")

    def fact(self, fact: str) -> Term:
        text, values = f"{self.name}.{fact}", FACTS[fact].values
        if self.look is nothing:
            every = np.array(values)
            return Term(text, nothing, lambda _: every)
        return Term(text, self.look, lambda seen: values[self.pick(seen).index])

    def is_(self, truth: str) -> Clause:
        term = self.fact(truth)
        other = f"{self.name}.{OPPOSITES[truth]}" if truth in OPPOSITES else f"not {term.text}"
        return Clause(term.text, other, self.look, term.value)

    def shares(self, fact: str, other: "Subject") -> Clause:
        return self.fact(fact).equals(other.fact(fact))


def back(n: int, look: Callable[[Line], Any]) -> Look:
    """A look that needs n cards in the line."""
    return lambda line: look(line) if len(line) >= n else None


def parity(term: Term) -> Clause:
    return (term % 2).equals(0).worded(f"even({term.text})", f"odd({term.text})")


def called(name: str, term: Term, test: Callable[[int], bool]) -> Clause:
    """A clause such as `prime(position)`, for a term about the line alone."""
    text = f"{name}({term.text})"
    return Clause(text, f"not {text}", term.look, lambda seen: test(term.value(seen)))


def next_suit(cycle: tuple[str, ...]) -> Clause:
    text = f"after(last.suit, ({', '.join(cycle)}))"
    return CARD.suit.equals(Term(text, last, lambda card: str(after(card.suit, cycle))))


def count(word: str) -> Term:
    """How many cards of the line are red, or hearts, or the like."""
    values = FACTS[word].values if word in FACTS else [s == word for s in FACTS["suit"].values]
    return Term(f"count({word})", lambda line: sum(values[card.index] for card in line))


def closing_run(fact: str) -> Term:
    values = FACTS[fact].values
    return Term(f"streak({fact})", lambda line: streak([values[card.index] for card in line]))


def recent_sum(fact: str, n: int, strict: bool) -> Term:
    """The last n cards added up. If strict, a shorter line allows any card."""
    values = FACTS[fact].values
    names = ["last", "line[-2]", "line[-3]"][:n]
    text = " + ".join(f"{name}.{fact}" for name in names)
    return Term(
        text if strict else f"sum(c.{fact} for c in line[-{n}:])",
        back(n if strict else 1, lambda line: sum(values[card.index] for card in line[-n:])),
    )


def unused(fact: str, n: int = 0) -> Clause:
    """The new card differs in this from the last n cards, or from the whole line."""
    values, mine = FACTS[fact].values, CARD.fact(fact).value(())
    among = f"line[-{n}:]" if n else "line"
    return Clause(
        f"all(c.{fact} != card.{fact} for c in {among})",
        f"any(c.{fact} == card.{fact} for c in {among})",
        lambda line: frozenset(values[card.index] for card in line[-n:]),
        lambda seen: (mine != np.array(list(seen))[:, None]).all(axis=0),
    )


def unlike_last(fact: str, n: int) -> Clause:
    """As unused(), but a line of fewer than n cards allows any card."""
    clause = unused(fact, n)
    those = ", ".join(f"{name}.{fact}" for name in ["last", "line[-2]", "line[-3]"][:n])
    texts = f"card.{fact} not in ({those})", f"card.{fact} in ({those})"
    return Clause(*texts, back(n, clause.look), clause.holds)


def extreme(fact: str, kinds: tuple[str, ...], end: Callable[[list[int]], int]) -> Clause:
    """The new card's color or suit is the rarest in the line (min) or the commonest (max)."""
    values = FACTS[fact].values
    mine = np.array([kinds.index(value) for value in values])
    counts = ", ".join(f"count({kind})" for kind in kinds)
    text = f"count(c.{fact} == card.{fact} for c in line) {{}} {end.__name__}({counts})"

    def look(line: Line) -> tuple[bool, ...]:
        seen = [values[card.index] for card in line]
        tally = [seen.count(kind) for kind in kinds]
        return tuple(n == end(tally) for n in tally)

    return Clause(text.format("=="), text.format("!="), look, lambda seen: np.array(seen)[mine])


CARD, LAST, FIRST = Subject("card", nothing), Subject("last", last), Subject("first", itemgetter(0))
SECOND, THIRD, FOURTH = (Subject(f"line[-{n}]", back(n, itemgetter(-n))) for n in (2, 3, 4))
# The last two cards under one look, so that they can be compared with each other.
_LAST_TWO = back(2, lambda line: line[-2:])
NEWER, OLDER = (
    Subject("last", _LAST_TWO, itemgetter(1)),
    Subject("line[-2]", _LAST_TWO, itemgetter(0)),
)

LENGTH = Term("len(line)", len)
POSITION = Term("position", len, lambda n: n + 1)
TOTAL = Term("sum(c.rank for c in line)", lambda line: sum(card.rank for card in line))
AVERAGE = Term(f"{TOTAL.text} / len(line)", lambda line: TOTAL.look(line) / len(line))
GAP = abs(CARD.rank - LAST.rank)
SUM = CARD.rank + LAST.rank
UP = Term("steps(last, card)", last, ((CARD.rank - LAST.rank) % 13).value)
DOWN = Term("steps(card, last)", last, ((LAST.rank - CARD.rank) % 13).value)
