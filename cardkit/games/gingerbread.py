"""Ruth's Gingerbread: draw, trade, and mind who shouts "Joker!". See docs/games/gingerbread.md."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, count
from random import Random
from typing import Any, ClassVar, Self

from cardkit import card as standard
from cardkit.card import JOKER, RANK_NAMES, Card, Hand, cards
from cardkit.chance import pick
from cardkit.engine import (
    Event,
    Move,
    Options,
    Place,
    Score,
    Setup,
    State,
    Verbs,
    option,
    register,
    replaced,
    share,
)
from cardkit.errors import CardkitError, counted, listed, quoted
from cardkit.games.gingerbread_view import GingerbreadView, Phase

PACK = standard.PACK + Hand([JOKER])
TRADING_RANKS = (2, 3, 4, 5)
DRAW, KEEP, SHOUT, GRAB, LOOK = map(Move, ("draw", "keep", "shout", "grab", "look"))


def value(card: Card | str) -> int:
    """Numbers count their face value, courts 10, aces 11 and the joker 0."""
    rank = Card.parse(card).rank
    return 11 if rank == 1 else min(rank, 10)


def total(hand: str | Iterable[Card]) -> int:
    """What a hand scores.

    >>> total("AS KH 4D joker"), total(PACK)
    (25, 380)
    """
    return sum(map(value, hand if isinstance(hand, Hand) else cards(hand)))


def rank_of(card: Card | str) -> int:
    """How a card ranks, in the cut and on show: 2 low, ace high, joker highest."""
    rank = Card.parse(card).rank
    return {0: 15, 1: 14}.get(rank, rank)


def high_card(hand: Hand) -> Card | None:
    """The card on show. Of equal cards, the one that was there first stays."""
    return max(hand, key=rank_of, default=None)


def _speeds(given: Any) -> tuple[Score, ...]:
    from cardkit.probability import exact  # too much to load for every game

    parts = given.strip("()[] ").replace(",", " ").split() if isinstance(given, str) else given
    try:
        speeds = tuple(share(exact(part), 1) for part in parts)
    except (TypeError, CardkitError):
        speeds = ()
    if len(speeds) != 3 or min(speeds) < 0 or not any(speeds):
        raise CardkitError(
            "speeds is three numbers, none negative and not all zero: for the finder, those who "
            f"grab and those who look, such as (3, 2, 1), not {quoted(given)}."
        )
    return speeds


class GingerbreadOptions(Options):
    speeds: tuple[Score, ...] = option(
        (3, 2, 1), "Speeds in the scramble: the finder, one who grabs, one who looks", read=_speeds
    )

    def saved(self) -> dict[str, Any]:
        return {"speeds": [s if isinstance(s, int) else str(s) for s in self.speeds]}


def _cut(players: int, rng: Random) -> tuple[int, int, list[str]]:
    """Who goes first, which way play runs (1 or −1), and how that came about."""
    cuts: list[list[int]] = [[] for _ in range(players)]
    said = []

    def highest(seats: Sequence[int], again: str) -> int:
        for attempt in count():
            if len(seats) == 1:
                break
            pack, words = list(PACK), []
            for seat in (seat for seat in seats if len(cuts[seat]) == attempt):
                pack.remove(card := pick(pack, rng))
                cuts[seat].append(rank_of(card))
                article = {0: "the", 1: "an", 8: "an"}.get(card.rank, "a")
                words.append(f"Seat {seat} cut {article} {RANK_NAMES[card.rank]}")
            if words:
                said.append(f"{again * bool(attempt)}{listed(words)}.")
            best = max(cuts[seat][attempt] for seat in seats)
            seats = [seat for seat in seats if cuts[seat][attempt] == best]
        return seats[0]

    first = highest(range(players), "After a tie for highest, ")
    left, right = (first + 1) % players, (first - 1) % players
    second = highest(sorted({left, right}), "After a tie between the neighbors, ")
    way = f", with play running toward the higher neighbor, Seat {second}" * (players > 2)
    said.append(f"Seat {first} cut highest and went first{way}.")
    return first, 1 if second == left else -1, said


@register
class Gingerbread(State[GingerbreadOptions]):
    name = "gingerbread"
    title = "Ruth's Gingerbread"
    sizes = range(2, 9)
    verbs: ClassVar[Verbs] = {
        "draw": "nothing",
        "keep": "nothing",
        "trade": "number",
        "shout": "nothing",
        "grab": "nothing",
        "look": "nothing",
    }
    option_type = GingerbreadOptions

    phase: Phase = "draw"
    middle: Hand  # the spread, in the order that it will be drawn
    direction: int
    drawer: int  # whose go it is, even while the others answer a shout
    drawn: Hand = Hand()  # the card just taken, until it is kept or turned over
    grabbed: tuple[int, ...] = ()  # sealed until everyone has chosen
    out: tuple[int, ...] = ()
    bluffs: tuple[tuple[int, Card], ...] = ()  # who bluffed, with what
    lost: Hand = Hand()  # the cards of those who are out, face down
    seen: tuple[frozenset[Card], ...]  # the cards that each seat has seen in any hand

    @classmethod
    def pack(cls, players: int) -> Hand:
        return PACK

    # 1. The highest cut goes first, and play runs toward the higher neighbor.

    @classmethod
    def start(cls, setup: Setup) -> Self:
        if any(JOKER in hand for hand in setup.hands):
            raise CardkitError("The joker must start in the middle. Stack it with deck='joker'.")
        stacked = [seat for seat, hand in enumerate(setup.hands) for _ in hand]
        got = setup.deal(PACK, [*["stock"] * len(setup.deck), *stacked])
        first, direction, said = _cut(setup.players, setup.chance("cut"))
        state = cls(
            setup=setup,
            turn=first,
            drawer=first,
            direction=direction,
            hands=tuple(got[seat] for seat in range(setup.players)),
            middle=got["stock"],
            seen=(frozenset(),) * setup.players,
        )
        for sentence in said:
            state = state.tell(Event(sentence, "cut"))
        return state.tell_hands()._noticed()

    def legal(self, seat: int) -> Iterable[Move]:
        if self.phase != "choose":
            return [DRAW] if self.phase == "draw" else [GRAB, LOOK]
        trades = [Move("trade", detail=str(other)) for other in sorted(self._others(seat))]
        return [move for move in (KEEP, *trades, SHOUT) if not self.refuse(seat, move)]

    def refuse(self, seat: int, move: Move) -> str | None:
        if self.phase == "draw":
            late = "Nobody has shouted. " * (move in (GRAB, LOOK))
            return None if move == DRAW else f"{late}Your turn starts with a card: 'draw'."
        if self.phase == "answer":
            ask = f"Seat {self.drawer} shouted “Joker!”, so you must choose: 'grab' or 'look'."
            return None if move in (GRAB, LOOK) else ask
        card = self.drawn[0]
        if card is JOKER:
            return None if move == SHOUT else "You drew the joker, so you must 'shout'."
        if move.verb == "trade":
            return self._refuse_trade(seat, card, int(move.detail))
        if move in (KEEP, SHOUT):
            return None
        trade = ", 'trade' hands" * (card.rank in TRADING_RANKS)
        return f"You have drawn {card}. Now 'keep' it{trade}, or 'shout' as a bluff."

    def after(self, seat: int, move: Move) -> Self:
        if move == DRAW:
            return self._draw(seat)
        if move == SHOUT:
            state = self.tell(Event(f"Seat {seat} shouted “Joker!”", "shout", seat))
            return state.but(phase="answer", turn=self._others(seat)[0])
        if move in (GRAB, LOOK):
            return self._answer(seat, move)
        state = self._keep(seat) if move == KEEP else self._trade(seat, int(move.detail))
        return state._noticed()._next_go()

    # 2. Each takes a card in turn. Only a player's highest card is on show.

    def _draw(self, seat: int) -> Self:
        drawn = self.middle[:1]
        return self.but(phase="choose", drawn=drawn, middle=self.middle[1:]).whisper(
            [seat],
            Event(f"Seat {seat} drew {'the ' * (JOKER in drawn)}{drawn}.", "draw", seat, drawn),
            Event(f"Seat {seat} drew a card.", "draw", seat),
        )

    def _keep(self, seat: int) -> Self:
        hand = self.hands[seat] + self.drawn
        if high_card(hand) in self.drawn:
            said = Event(
                f"Seat {seat} kept {self.drawn}, a new high card.", "keep", seat, self.drawn
            )
        else:
            said = Event(f"Seat {seat} kept it hidden, under {high_card(hand)}.", "keep", seat)
        return self.but(hands=replaced(self.hands, seat, hand)).tell(said)

    # 3. A 2, 3, 4 or 5 lets its taker trade whole hands, the new card included.

    def _refuse_trade(self, seat: int, card: Card, other: int) -> str | None:
        if card.rank not in TRADING_RANKS:
            return f"Only a 2, 3, 4 or 5 lets you trade, and you drew {card}."
        if other in self._others(seat):
            return None
        choices = listed((f"Seat {each}" for each in sorted(self._others(seat))), "or")
        return f"You can trade only with another player who is still in: {choices}."

    def _trade(self, seat: int, other: int) -> Self:
        given, got = self.hands[seat] + self.drawn, self.hands[other]
        state = self._noticed(self.drawn)
        state = state.but(hands=replaced(replaced(self.hands, seat, got), other, given))
        said = (
            f"Seat {seat} drew low and traded hands with Seat {other}: "
            f"{counted(len(given), 'card')} showing {high_card(given)}, for "
            + (f"{counted(len(got), 'card')} showing {high_card(got)}." if got else "none.")
        )
        state = state.tell(Event(said, "trade", seat))
        for taker, hand in ((seat, got), (other, given)):
            said = f"Seat {taker} got {hand or 'no cards'}, worth {total(hand)}."
            state = state.whisper([taker], Event(said, "got", taker, hand))
        return state

    # 4, 5. After a shout, each other player chooses in secret to grab at once or to look first.

    def _answer(self, seat: int, move: Move) -> Self:
        state = self.but(grabbed=self.grabbed + (seat,) * (move == GRAB)).whisper(
            [seat],
            Event(f"Seat {seat} chose to {move}.", "answer", seat),
            Event(f"Seat {seat} made a sealed choice.", "answer", seat),
        )
        others = self._others(self.drawer)
        if seat != others[-1]:
            return state.but(turn=others[others.index(seat) + 1])
        looked = [each for each in others if each not in state.grabbed]
        said = f"{_seats(state.grabbed)} grabbed. {_seats(looked)} looked first."
        state = state.tell(Event(said, "answers"))
        return state._scramble() if JOKER in self.drawn else state._bluff()

    # 5. A bluff's card is discarded, and whoever grabbed is out. A last player left in wins.

    def _bluff(self) -> Self:
        seat, (card,) = self.drawer, self.drawn
        said = f"A bluff: Seat {seat} turned over {card} and discarded it."
        if self.grabbed:
            said += f" {_seats(self.grabbed)} touched the middle and went out, losing every card."
        state = self.but(
            hands=tuple(Hand() if i in self.grabbed else h for i, h in enumerate(self.hands)),
            lost=self.lost + (each for i in self.grabbed for each in self.hands[i]),
            out=self.out + self.grabbed,
            bluffs=(*self.bluffs, (seat, card)),
        ).tell(Event(said, "bluff", seat, self.drawn))
        return state._next_go() if state._others(seat) else state._score()

    # 4. The real joker: each card in the middle goes to someone at random, weighted by speed.

    def _scramble(self) -> Self:
        finder, grabber, looker = self.options.speeds
        seats = [self.drawer, *self._others(self.drawer)]
        speeds = [finder, *(grabber if seat in self.grabbed else looker for seat in seats[1:])]
        rng, bounds = self.setup.chance("scramble"), list(accumulate(speeds))
        hands = replaced(self.hands, self.drawer, self.hands[self.drawer] + self.drawn)
        left = self.middle if not bounds[-1] else Hand()  # if nobody here has any speed
        for card in self.middle.without(left):
            spot = Fraction(rng.random()) * bounds[-1]
            seat = next(seat for seat, bound in zip(seats, bounds, strict=True) if spot < bound)
            hands = replaced(hands, seat, hands[seat] + Hand([card]))
        gains = (
            f"Seat {seat} got {len(hands[seat]) - len(self.hands[seat]) - (seat == self.drawer)} "
            f"at speed {speed}"
            for seat, speed in zip(seats, speeds, strict=True)
        )
        said = (
            f"Seat {self.drawer} turned over the real joker! In the scramble for "
            f"{counted(len(self.middle), 'card')}, {listed(gains)}."
        )
        state = self.tell(Event(said, "scramble", self.drawer, self.drawn))
        return state.but(hands=hands, middle=left)._score()

    # 6. The highest total wins. Those who are out score 0.

    def _score(self) -> Self:
        totals = [total(hand) for hand in self.hands]
        still_in = [seat for seat in range(self.players) if seat not in self.out]
        winners = [seat for seat in still_in if totals[seat] == max(totals)]
        counts = (f"Seat {seat} counted {totals[seat]}" for seat in still_in)
        said = f"{listed(counts)}."
        if self.out:
            said += f" {_seats(sorted(self.out))}, being out, scored 0."
        why = "with the highest total" if still_in[1:] else "as the last player left in"
        state = self.tell(Event(said, "score")).tell(Event(f"{_seats(winners)} won {why}.", "end"))
        return state.but(drawn=Hand(), grabbed=()).finish(totals, winners)

    def _others(self, seat: int) -> list[int]:
        """The other players still in, in the order of play."""
        ring = ((seat + step * self.direction) % self.players for step in range(1, self.players))
        return [other for other in ring if other not in self.out]

    def _next_go(self) -> Self:
        seat = self._others(self.drawer)[0]
        return self.but(phase="draw", turn=seat, drawer=seat, drawn=Hand(), grabbed=())

    # Who knows what.

    def _noticed(self, drawn: Iterable[Card] = ()) -> Self:
        """Each seat remembers its own cards and every high card, and the drawer what it drew."""
        shown = [card for card in map(high_card, self.hands) if card]
        seen = [old.union(hand, shown) for old, hand in zip(self.seen, self.hands, strict=True)]
        return self.but(seen=replaced(tuple(seen), self.drawer, seen[self.drawer].union(drawn)))

    def seen_by(self, seat: int) -> GingerbreadView:
        seen = PACK if self.is_over else self.seen[seat]
        return GingerbreadView(
            **self.common(seat),
            phase=self.phase,
            middle=len(self.middle),
            direction=self.direction,
            drawer=self.drawer,
            drawn=self.drawn[0] if self.drawn and seat == self.drawer else None,
            total=total(self.hands[seat]),
            counts=tuple(map(len, self.hands)),
            high_cards=tuple(map(high_card, self.hands)),
            # Sorted, since the order of a hand would tell when each card came.
            known=tuple(Hand(sorted(c for c in hand if c in seen)) for hand in self.hands),
            out=self.out,
            bluffs=self.bluffs,
        )

    def places(self) -> Iterator[Place]:
        everyone = range(self.players)
        yield Place(self.middle)
        yield Place(self.drawn, [self.drawer])
        yield Place([card for _, card in self.bluffs], everyone)
        yield Place(self.lost)
        for seat, hand in enumerate(self.hands):
            shown = hand if self.is_over else Hand(filter(None, [high_card(hand)]))
            yield Place(shown, everyone)
            yield Place(hand.without(shown), [seat])


def _seats(seats: Iterable[int]) -> str:
    return listed(f"Seat {seat}" for seat in seats) or "Nobody"
