"""Where the cards that a seat has not seen may lie in 500, by counting the deals that fit."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import comb

from cardkit.card import JOKER, Card, Hand, Suit
from cardkit.errors import counted
from cardkit.games.five_hundred.suits_and_tricks import PACK, suit_of
from cardkit.games.five_hundred.view import FiveHundredView
from cardkit.players.any_game import Odds

ASSUMES = "Every deal that fits the cards played is equally likely, whatever was bid or discarded."
KITTY = 4  # the places are the four seats and then the kitty
Counts = tuple[int, ...]  # one for each place


def unseen(view: FiveHundredView) -> Hand:
    """The cards that this seat has not seen."""
    seen = {*view.hand, *view.played, *view.discards, *view.open_hand}
    return Hand(card for card in PACK if card not in seen)


def voids(view: FiveHundredView) -> list[set[Suit | None]]:
    """The suits that each seat has shown that it lacks. None stands for a suitless joker."""
    lacks: list[set[Suit | None]] = [set() for _ in range(4)]
    tricks = [(trick.seats, trick.cards, trick.led) for trick in view.tricks]
    for seats, cards, led in (*tricks, (view.order, view.trick, view.led)):
        for seat, card in zip(seats[1:], cards[1:], strict=False):
            if suit_of(card, *view.ranking) != led:
                lacks[seat] |= {led, None} if view.bid and view.bid.misere else {led}
    return lacks


def _shares(cards: int, places: Sequence[int], room: Counts) -> Iterator[tuple[Counts, int]]:
    """The room left after each way to share cards among places, and how many deals do that."""
    if not places:
        if not cards:
            yield room, 1
        return
    here, *others = places
    for taken in range(max(0, cards - sum(room[p] for p in others)), min(cards, room[here]) + 1):
        left = (*room[:here], room[here] - taken, *room[here + 1 :])
        for rest, ways in _shares(cards - taken, others, left):
            yield rest, comb(cards, taken) * ways


def lie(view: FiveHundredView, wanted: Sequence[Card]) -> dict[Counts, Fraction]:
    """The chance of each way that these unseen cards can be split among the seats and the kitty."""
    lacks, hidden = voids(view), unseen(view)
    known = (view.seat, view.contractor if view.open_hand else None)
    room = tuple(0 if seat in known else count for seat, count in enumerate(view.counts))
    room += (len(hidden) - sum(room),)

    def open_to(card: Card) -> tuple[int, ...]:
        if card is JOKER and view.ranking.named:
            return (view.contractor or 0,)
        suit = suit_of(card, *view.ranking)
        return (*(seat for seat in range(4) if suit not in lacks[seat]), KITTY)

    def rooms_left(cards: Sequence[Card]) -> Counter[Counts]:
        """The room that may be left once these cards are dealt, and how many deals leave it."""
        rooms = Counter({room: 1})
        for places, count in Counter(map(open_to, cards)).items():
            before, rooms = rooms, Counter()
            for left, so_far in before.items():
                for after, ways in _shares(count, places, left):
                    rooms[after] += so_far * ways
        return rooms

    # The other cards must leave just the room that the wanted ones take.
    others, deals = rooms_left(hidden.without(wanted)), {}
    for left, ways in rooms_left(wanted).items():
        split = tuple(had - has for had, has in zip(room, left, strict=True))
        deals[split] = ways * others[split]
    every = sum(deals.values())
    return {split: Fraction(ways, every) for split, ways in deals.items() if ways}


def odds(view: FiveHundredView) -> list[Odds]:
    if view.is_over:
        return []
    hidden = unseen(view)
    found: list[tuple[str, Fraction | int]] = []
    if JOKER in hidden:
        for split, chance in sorted(lie(view, [JOKER]).items(), reverse=True):
            place = split.index(1)
            where = "the kitty" if place == KITTY else f"Seat {place}'s hand"
            found.append((f"The joker is in {where}", chance))
    if view.trumps and (out := [c for c in hidden if suit_of(c, *view.ranking) == view.trumps]):
        splits = lie(view, out)
        for seat in (seat for seat in range(4) if seat != view.seat):
            some = sum(p for split, p in splits.items() if split[seat])
            found.append((f"Seat {seat} holds a trump ({len(out)} unseen)", some))
        left, right = (view.seat + 1) % 4, (view.seat + 3) % 4
        for most in range(len(out)):
            few = sum(p for split, p in splits.items() if max(split[left], split[right]) <= most)
            if Fraction(1, 100) < few < Fraction(99, 100):
                limit = f"more than {counted(most, 'trump')}" if most else "a trump"
                found.append((f"Neither opponent holds {limit}", few))
    return [Odds(event, Fraction(chance), ASSUMES) for event, chance in found]
