"""Exact chances for cards drawn from a shuffled pack."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, combinations, pairwise
from math import comb
from random import Random
from typing import Any

from cardkit.card import PACK, RANK_NAMES, Card, Color, Hand, Suit, cards
from cardkit.errors import CardkitError, counted, did_you_mean, quoted
from cardkit.inputs import exact, tidy, whole
from cardkit.probability import counting, formulas
from cardkit.probability.distribution import Distribution, tally
from cardkit.probability.formulas import Count
from cardkit.probability.outcomes import MAX_LISTED, limited, plain, uniform

MAX_HANDS = MAX_LISTED
MAX_PACK = 520

Cards = str | Iterable[str | Card]
# Which cards are meant: a test, a word such as "hearts", "red" or "aces", or the cards themselves.
Which = Callable[[Card], Any] | Card | Cards

_KINDS: dict[str, tuple[str, Any]] = {
    **{word: ("suit", suit) for suit in Suit for word in (str(suit), suit[:-1])},
    **{word: ("color", color) for color in Color for word in (str(color), color + "s")},
    **{name: ("rank", rank) for rank, name in enumerate(RANK_NAMES)},
    **{name.replace("x", "xe") + "s": ("rank", rank) for rank, name in enumerate(RANK_NAMES)},
}


@dataclass(frozen=True, init=False, repr=False)
class Draw:
    """A hand of `size` cards from a pack, every hand as likely as any other.

    >>> Draw(5).count(lambda card: card.rank == 1)[4]
    Fraction(1, 54145)
    >>> Draw(5).shape(lambda card: card.rank).ways((3, 2))
    3744
    """

    size: int
    deck: Hand

    def __init__(self, size: int, deck: Cards = PACK) -> None:
        deck = _pack(deck)
        vars(self).update(size=_size(size, len(deck)), deck=deck)

    def __repr__(self) -> str:
        return f"<Draw of {self.size} from {counted(len(self.deck), 'card')}>"

    def ways(self) -> int:
        """How many different hands there are."""
        return comb(len(self.deck), self.size)

    def count(self, which: Which) -> Count:
        """How many such cards the hand holds: the hypergeometric law."""
        pack, size, wanted = len(self.deck), self.size, sum(marks(which, self.deck))
        ways = {k: comb(wanted, k) * comb(pack - wanted, size - k) for k in range(size + 1)}
        terms = partial(formulas.count_terms, pack, wanted, size)
        return Count._with(ways, terms, ((pack, size),))

    def counts(self, *kinds: Which) -> Count:
        """How many cards of each kind the hand holds, together. The kinds may overlap."""
        classes = _classes(kinds, self.deck)
        ways = counting.fold(self.size, classes.items(), (0,) * len(kinds), _add_each)
        terms = partial(formulas.counts_terms, classes, self.size)
        return Count._with(ways, terms, ((len(self.deck), self.size),))

    def total(self, value: Callable[[Card], Any]) -> Distribution:
        """The sum of the cards' values."""
        values = _each(value, self.deck)
        if not all(isinstance(v, int) for v in values):
            values = [exact(v) for v in values]
        classes = Counter(values).items()
        return Distribution._of(counting.fold(self.size, classes, 0, lambda t, v, k: t + v * k))

    def shape(self, key: Callable[[Card], Any]) -> Count:
        """The sizes of the groups that the hand falls into, largest first: (4, 4, 3, 2)."""
        sizes = tuple(Counter(map(plain, _each(key, self.deck))).values())
        terms = partial(formulas.shape_terms, sizes)
        return Count._with(counting.shapes(self.size, sizes), terms, ((len(self.deck), self.size),))

    def wait(self, which: Which, nth: int = 1) -> Count:
        """Which card drawn is the first (or nth) such card; None if the draw ends before it."""
        pack, wanted = len(self.deck), sum(marks(which, self.deck))
        terms = partial(formulas.wait_terms, pack, wanted, self.size, whole(nth, "nth", 1))
        places = [*range(1, self.size + 1), None]
        ways = {place: sum(map(counting.ways, terms(place))) for place in places}
        return Count._with(ways, terms, ((pack, wanted),))

    def hands(self) -> Iterator[Hand]:
        """Every hand, if there are few enough to list."""
        if self.ways() > MAX_HANDS:
            raise CardkitError(
                f"There are {self.ways():,} hands, and at most {MAX_HANDS:,} can be listed. Use "
                "count, total or shape, which list none, or estimate it: "
                "simulate(lambda rng: your_function(draw.deal(rng)), 10_000)."
            )
        return map(Hand, combinations(self.deck, self.size))

    def map(self, function: Callable[[Hand], Any]) -> Distribution:
        """The distribution of any function of the hand, found by trying it on every hand."""
        if not callable(function):
            raise CardkitError(f"Give a function of a hand, not {quoted(function)}.")
        return Distribution._of(tally((function(hand), 1) for hand in self.hands()))

    def deal(self, rng: Random) -> Hand:
        """One hand at random, in the order drawn."""
        pack, random = list(self.deck), uniform(rng)
        for place in range(self.size):
            other = place + int(random() * (len(pack) - place))
            pack[place], pack[other] = pack[other], pack[place]
        return Hand(pack[: self.size])


@dataclass(frozen=True, init=False, repr=False)
class Deal:
    """Several hands from one pack. Outcomes have one part for each hand.

    >>> Deal([13, 13, 13, 13]).count("aces")[1, 1, 1, 1]
    Fraction(2197, 20825)
    """

    sizes: tuple[int, ...]
    deck: Hand

    def __init__(self, sizes: Iterable[int], deck: Cards = PACK) -> None:
        deck = _pack(deck)
        sizes = tuple(limited(sizes)) if isinstance(sizes, Iterable) else ()
        if not 1 <= len(sizes) <= 60:
            raise CardkitError("Give the sizes of 1 to 60 hands, as in Deal([10, 10, 3]).")
        sizes = tuple(_size(size, len(deck)) for size in sizes)
        _size(sum(sizes), len(deck))
        vars(self).update(sizes=sizes, deck=deck)

    def __repr__(self) -> str:
        return f"<Deal of {list(self.sizes)} from {counted(len(self.deck), 'card')}>"

    def count(self, which: Which) -> Count:
        """How many such cards each hand holds. The cases are the places where they may lie."""
        pack, wanted = len(self.deck), sum(marks(which, self.deck))
        terms = partial(formulas.deal_terms, pack, wanted, self.sizes)
        ways = {held: n for (held,), n in self._place([wanted]).items()}
        return Count._with(ways, terms, ((pack, wanted),))

    def counts(self, *kinds: Which) -> Distribution:
        """For each kind of card, how many each hand holds: ((1, 0), (2, 3)) for two and two."""
        classes = {kind: n for kind, n in _classes(kinds, self.deck).items() if any(kind)}

        def by_kind(placed: Sequence[Sequence[int]]) -> tuple[tuple[int, ...], ...]:
            pairs, hands = list(zip(classes, placed, strict=True)), range(len(self.sizes))
            return tuple(
                tuple(sum(held[hand] for kind, held in pairs if kind[i]) for hand in hands)
                for i in range(len(kinds))
            )

        return Distribution._of(self._place(classes.values())).map(by_kind)

    def deal(self, rng: Random) -> tuple[Hand, ...]:
        """The hands of one deal at random."""
        dealt = Draw(sum(self.sizes), self.deck).deal(rng)
        return tuple(dealt[a:b] for a, b in pairwise(accumulate(self.sizes, initial=0)))

    def _place(self, classes: Iterable[int]) -> dict[Any, int]:
        """The ways to share each class of cards among the hands and the undealt rest."""
        sizes = (*self.sizes, len(self.deck) - sum(self.sizes))
        placed: dict[Any, int] = {(): 1}
        for n in classes:
            after: dict[Any, int] = defaultdict(int)
            for before, ways in placed.items():
                room = [size - sum(split[i] for split in before) for i, size in enumerate(sizes)]
                for split in counting.splits(n, room):
                    choices = counting.ways(tuple(zip(room, split, strict=True)))
                    after[(*before, split)] += ways * choices
                    counting.check_cases(len(after) * max(1, len(sizes) // 3))
            placed = after
        return {tuple(split[:-1] for split in each): ways for each, ways in placed.items()}


def marks(which: Which, deck: Hand) -> list[bool]:
    """For each card of the deck, whether it is one of those meant."""
    if callable(which):
        return [bool(which(card)) for card in deck]
    if isinstance(which, str) and tidy(which) in _KINDS:
        fact, value = _KINDS[tidy(which)]
        return [getattr(card, fact) == value for card in deck]
    try:
        meant = set(cards(which))
    except CardkitError:
        if isinstance(which, Iterable) and not isinstance(which, str):
            raise  # several cards were meant, and the error says what is wrong with them
        raise CardkitError(
            f"{quoted(which)} does not say which cards are meant.{did_you_mean(which, _KINDS)} "
            "Give a word such as 'hearts' or 'aces', cards such as 'AS KS', or a test such as "
            "lambda card: card.rank > 10."
        ) from None
    return [card in meant for card in deck]


def _classes(kinds: Sequence[Which], deck: Hand) -> dict[tuple[bool, ...], int]:
    if not kinds:
        raise CardkitError("Say which cards to count, as in counts('aces', 'kings').")
    found = Counter(zip(*(marks(kind, deck) for kind in kinds), strict=True))
    return dict(sorted(found.items(), reverse=True))


def _add_each(counts: tuple[int, ...], kind: tuple[bool, ...], k: int) -> tuple[int, ...]:
    return tuple(n + k if belongs else n for n, belongs in zip(counts, kind, strict=True))


def _each(function: Callable[[Card], Any], deck: Hand) -> list[Any]:
    if not callable(function):
        raise CardkitError(
            f"Give a function of a card, such as lambda card: card.rank, not {quoted(function)}."
        )
    return [function(card) for card in deck]


def _pack(deck: Cards) -> Hand:
    pack = deck if isinstance(deck, Hand) else cards(deck)
    if len(pack) > MAX_PACK:
        raise CardkitError(f"That pack has {len(pack):,} cards. Use at most {MAX_PACK}.")
    return pack


def _size(size: Any, pack: int) -> int:
    if getattr(size, "free_symbols", None):
        raise CardkitError(
            "Cards can be drawn only by the number. For a formula with a symbol in it, "
            f"write hypergeometric(k, hand={size}, wanted=13, pack={pack})."
        )
    if (number := whole(size, "The number of cards drawn")) > pack:
        raise CardkitError(
            f"The pack has only {counted(pack, 'card')}. Draw fewer, or give a larger deck=."
        )
    return number
