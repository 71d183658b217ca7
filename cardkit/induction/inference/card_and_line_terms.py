"""The things that the grammar can talk about, each named as the rule language names it."""

from collections.abc import Callable
from operator import itemgetter
from typing import Any

import numpy as np

from cardkit.card import Card
from cardkit.induction.inference.clauses import Clause, Look, Term, last, nothing
from cardkit.induction.language.vocabulary import FACTS, prime

SUITS = ("spades", "hearts", "diamonds", "clubs")
RANKS = range(1, 14)
ANTONYMS = {"red": "black", "even": "odd", "high": "low"}


class Subject:
    """A card that a rule can name: the new one, or one in the line."""

    def __init__(self, name: str, look: Look, pick: Callable[[Any], Card] = lambda c: c) -> None:
        self.name, self.look, self.pick = name, look, pick
        self.rank, self.suit = self.fact("rank"), self.fact("suit")

    def fact(self, fact: str) -> Term:
        return self._term(f"{self.name}.{fact}", FACTS[fact].values)

    def suit_in(self, order: tuple[str, ...]) -> Term:
        text = f"({', '.join(order)}).index({self.suit.text})"
        return self._term(text, tuple(map(order.index, FACTS["suit"].values)))

    def is_(self, truth: str) -> Clause:
        term = self.fact(truth)
        other = f"{self.name}.{ANTONYMS[truth]}" if truth in ANTONYMS else f"not {term.text}"
        return Clause(term.text, other, self.look, term.value)

    def shares(self, fact: str, other: "Subject") -> Clause:
        return self.fact(fact).equals(other.fact(fact))

    def _term(self, text: str, values: tuple[Any, ...]) -> Term:
        if self.look is nothing:
            every = np.array(values)
            return Term(text, nothing, lambda _: every)
        return Term(text, self.look, lambda seen: values[self.pick(seen).index])


def back(n: int, look: Look) -> Look:
    """A look that needs n cards in the line."""
    return lambda line: look(line) if len(line) >= n else None


def is_even(term: Term) -> Clause:
    return (term % 2).equals(0).worded(f"even({term.text})", f"odd({term.text})")


def is_prime(term: Term) -> Clause:
    return term.passes(f"prime({term.text})", prime)


def recent_sum(fact: str, n: int, strict: bool) -> Term:
    """The last n cards added up. If strict, a shorter line allows any card."""
    values = FACTS[fact].values
    text = " + ".join(f"{name}.{fact}" for name in ["last", "line[-2]", "line[-3]"][:n])
    return Term(
        text if strict else f"sum(c.{fact} for c in line[-{n}:])",
        back(n if strict else 1, lambda line: sum([values[card.index] for card in line[-n:]])),
    )


def count_of(word: str) -> Term:
    values = FACTS[word].values if word in FACTS else [s == word for s in FACTS["suit"].values]
    return Term(f"count({word})", lambda line: sum([values[card.index] for card in line]))


CARD, LAST, FIRST = Subject("card", nothing), Subject("last", last), Subject("first", itemgetter(0))
SECOND, THIRD, FOURTH = (Subject(f"line[-{n}]", back(n, itemgetter(-n))) for n in (2, 3, 4))
# The last two cards under one look, so that they can be compared with each other.
NEWER = Subject("last", back(2, lambda line: line[-2:]), itemgetter(1))
OLDER = Subject("line[-2]", NEWER.look, itemgetter(0))

GAP = abs(CARD.rank - LAST.rank)
SUM = CARD.rank + LAST.rank
UP = Term("steps(last, card)", last, ((CARD.rank - LAST.rank) % 13).value)

LENGTH = Term("len(line)", len)
POSITION = Term("position", len, lambda length: length + 1)
TOTAL = Term("sum(c.rank for c in line)", lambda line: sum([card.rank for card in line]))
REDS = count_of("red")
BALANCE = Term("count(red) - count(black)", lambda line: 2 * REDS.look(line) - len(line))
