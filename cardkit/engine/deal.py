"""Setting a game up: who plays, by which options, and which cards go where."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any

from cardkit.card import Card, Hand
from cardkit.chance import Seed, generator, shuffled
from cardkit.engine.record import Record
from cardkit.errors import CardkitError, counted


class Setup(Record):
    """All that fixes a deal. With the moves made since, it is the whole game."""

    players: int
    dealer: int
    seed: Seed
    options: Any
    hands: tuple[Hand, ...] = ()  # cards stacked for each seat
    deck: Hand = Hand()  # cards stacked on top of the pack
    number: int = 0  # which deal of a match this is

    def chance(self, *purpose: object) -> Random:
        """A generator for one purpose in this deal."""
        return generator(self.seed, self.number, *purpose)

    @property
    def order(self) -> list[int]:
        """The seats from the dealer's left round to the dealer."""
        return [(self.dealer + step) % self.players for step in range(1, self.players + 1)]

    @cached_property
    def public_options(self) -> Any:
        """The options as every view has them, with no secrets."""
        return self.options.public()

    def deal(
        self, pack: Hand, plan: Sequence[Hashable], fixed: Mapping[Hashable, Hand] | None = None
    ) -> defaultdict[Hashable, Hand]:
        """Shuffle and deal. Gives the cards that each place got; the rest are the "stock".

        The plan says where each card goes in turn: to a seat's hand, by its number, or to a
        place with any other name. `fixed` stacks such places, as `hands` stacks the seats.
        """
        places = [*plan, *["stock"] * (len(pack) - len(plan))]
        stacked: dict[Hashable, Hand] = {**dict(enumerate(self.hands)), **(fixed or {})}
        dealt = dict(enumerate(self.deck))
        named = self.deck + (card for hand in stacked.values() for card in hand)
        _check_stacked(named, pack)
        for place, hand in ((place, hand) for place, hand in stacked.items() if hand):
            free = [i for i, to in enumerate(places) if to == place and i not in dealt]
            if len(hand) > len(free):
                who = f"Seat {place}" if isinstance(place, int) else f"The {place}"
                raise CardkitError(
                    f"{who} has room for {counted(len(free), 'card')} in this deal, "
                    f"not {len(hand)} ({hand}). Stack fewer there."
                )
            dealt.update(zip(free, hand, strict=False))
        order = shuffled(pack.without(named), self.chance("deal"))
        for i in sorted(dealt):
            order.insert(i, dealt[i])
        got: dict[Hashable, list[Card]] = defaultdict(list)
        for place, card in zip(places, order, strict=True):
            got[place].append(card)
        return defaultdict(Hand, {place: Hand(cards) for place, cards in got.items()})


def _check_stacked(named: Hand, pack: Hand) -> None:
    for card, times in Counter(named).items():
        if card not in pack:
            raise CardkitError(f"{card} is not in this game's pack. Stack another card.")
        if times > pack.count(card):
            raise CardkitError(
                f"{card} is given {times} times, but the pack has {pack.count(card)}. "
                "Give each card to one place only."
            )
