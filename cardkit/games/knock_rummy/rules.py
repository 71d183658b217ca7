"""The rules of Knock Rummy, numbered as in docs/games/knock-rummy.md."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, ClassVar, Self

from cardkit.card import PACK, Card, Hand
from cardkit.engine import (
    Move,
    Options,
    Place,
    Score,
    Setup,
    State,
    Verbs,
    highest,
    not_held,
    option,
    register,
    replaced,
    share,
    signed,
)
from cardkit.errors import CardkitError, counted
from cardkit.games.knock_rummy import wording
from cardkit.games.knock_rummy.melds import deadwood
from cardkit.games.knock_rummy.view import RummyView
from cardkit.inputs import whole

HAND_SIZES = {2: 10, 3: 7, 4: 7, 5: 6, 6: 6}
RUMMY_BONUS, PENALTY = 25, 10
DRAW, TAKE = Move("draw"), Move("take")
DISCARDS = [Move("discard", Hand([card])) for card in PACK]
KNOCKS = [Move("knock", Hand([card])) for card in PACK]


def collectors(deadwoods: Sequence[int], knocker: int) -> list[int]:
    """Who wins the showdown. Only with a rummy does the knocker win a tie."""
    lowest = [seat for seat, count in enumerate(deadwoods) if count == min(deadwoods)]
    if deadwoods[knocker] == 0 or lowest == [knocker]:
        return [knocker]
    return [seat for seat in lowest if seat != knocker]


def settle(deadwoods: Iterable[int], knocker: int = 0) -> tuple[Score, ...]:
    """Rule 6: each seat's score, from each seat's deadwood and the seat that knocked.

    >>> settle([12, 5, 9, 20], knocker=0)
    (-27, 36, 6, -15)
    """
    several = isinstance(deadwoods, Iterable) and not isinstance(deadwoods, str)
    counts = [whole(n, "Deadwood", 0, 999) for n in deadwoods] if several else []
    if len(counts) < 2:
        raise CardkitError("Give the deadwood of two players or more, as in settle([5, 9, 20]).")
    knocker = whole(knocker, "The knocker's seat", 0, len(counts) - 1)
    winners = collectors(counts, knocker)
    extra = RUMMY_BONUS if counts[knocker] == 0 else 0
    owed = [0 if seat in winners else n - min(counts) + extra for seat, n in enumerate(counts)]
    prize = share(sum(owed), len(winners))
    scores = [prize if seat in winners else -debt for seat, debt in enumerate(owed)]
    for seat, count in enumerate(counts):
        if count < counts[knocker]:
            scores[seat] += PENALTY
            scores[knocker] -= PENALTY
    return tuple(scores)


class RummyOptions(Options):
    max_turns: int = option(1000, "Turns before the hand is void")


class Target(Options):
    target: int = option(100, "Score that wins the match")


class KnockRummy(State[RummyOptions]):
    name = "knock-rummy"
    title = "Knock Rummy"
    sizes = range(2, 7)
    verbs: ClassVar[Verbs] = {
        "draw": "nothing",
        "take": "nothing",
        "discard": "cards",
        "knock": "cards",
    }
    option_type = RummyOptions
    match_option_type = Target

    stock: Hand  # the top one first
    discards: Hand
    known: tuple[Hand, ...]
    drawn: bool = False
    taken: Card | None = None
    turns: int = 0
    knocker: int | None = None

    # 1. Deal 10, 7 or 6 cards each, and turn one up to start the discards.

    @classmethod
    def start(cls, setup: Setup) -> Self:
        plan = [*setup.order * HAND_SIZES[setup.players], "upcard"]
        got = setup.deal(cls.pack(setup.players), plan)
        state = cls(
            setup=setup,
            turn=setup.order[0],
            hands=tuple(got[seat] for seat in range(setup.players)),
            stock=got["stock"],
            discards=got["upcard"],
            known=(Hand(),) * setup.players,
        )
        return state.tell_hands().tell(wording.DEALT.about(setup.dealer, state.discards))

    # 2 and 3. Melds and deadwood are in melds.py.
    # 4. A turn: take the top of the stock or of the discards, then discard another card.

    def legal(self, seat: int) -> Iterable[Move]:
        if not self.drawn:
            return DRAW, TAKE
        free = sorted([card.index for card in self.hands[seat] if card is not self.taken])
        return [DISCARDS[i] for i in free] + [KNOCKS[i] for i in free]

    def refuse(self, seat: int, move: Move) -> str | None:
        if not move.cards:
            return wording.DRAWN_ALREADY if self.drawn else None
        if not self.drawn:
            return wording.DRAW_FIRST.format(verb=move.verb, top=self.discards[-1])
        if len(move.cards) > 1:
            return wording.JUST_ONE.format(count=len(move.cards))
        if self.taken in move.cards:
            return wording.JUST_TAKEN[move.verb].format(card=self.taken)
        return not_held(move.cards, self.hands[seat])

    def after(self, seat: int, move: Move) -> Self:
        if move.verb == "draw":
            return self._draw(seat)
        if move.verb == "take":
            return self._take(seat)
        state = self._discard(seat, move.cards)
        if move.verb == "knock":
            return state._knock(seat, move.cards)
        return state.tell(wording.DISCARDED.about(seat, move.cards))._void_if_stuck(seat)

    def _draw(self, seat: int) -> Self:
        top = self.stock[:1]
        hands = replaced(self.hands, seat, self.hands[seat] + top)
        state = self.but(hands=hands, stock=self.stock[1:], drawn=True)
        return state.whisper([seat], wording.DREW.about(seat, top), wording.DREW_UNSEEN.about(seat))

    def _take(self, seat: int) -> Self:
        top = self.discards[-1:]
        return self.but(
            hands=replaced(self.hands, seat, self.hands[seat] + top),
            known=replaced(self.known, seat, self.known[seat] + top),
            discards=self.discards[:-1],
            drawn=True,
            taken=top[0],
        ).tell(wording.TOOK.about(seat, top))

    def _discard(self, seat: int, discard: Hand) -> Self:
        known = Hand([card for card in self.known[seat] if card not in discard])
        return self.but(
            turn=self.left_of(seat),
            hands=replaced(self.hands, seat, self.hands[seat].without(discard)),
            known=replaced(self.known, seat, known),
            discards=self.discards + discard,
            drawn=False,
            taken=None,
            turns=self.turns + 1,
        )

    # 5. A knock ends the hand. With none by the end of the stock, or by max_turns, it is void.

    def _knock(self, seat: int, discard: Hand) -> Self:
        return self.but(knocker=seat).tell(wording.KNOCKED.about(seat, discard))._showdown(seat)

    def _void_if_stuck(self, seat: int) -> Self:
        if not self.stock:
            why = wording.STOCK_RAN_OUT.about(seat)
        elif self.turns >= self.options.max_turns:
            why = wording.TURNS_RAN_OUT.about(turns=counted(self.turns, "turn"))
        else:
            return self
        return self.tell(why).finish(self.scores, winners=())

    # 6. All hands are shown, and the players settle. A match is played to an agreed score.

    def _showdown(self, knocker: int) -> Self:
        counts = [deadwood(hand) for hand in self.hands]
        scores, winners = settle(counts, knocker), collectors(counts, knocker)
        state = self.tell(wording.showdown(counts, knocker, winners))
        for seat, hand in enumerate(self.hands):
            account = wording.account(seat, counts, knocker, winners, RUMMY_BONUS, PENALTY)
            sums = {"deadwood": counts[seat], "account": account, "score": signed(scores[seat])}
            state = state.tell(wording.SETTLED.about(seat, hand, **sums))
        return state.finish(scores, winners)

    def match_winners(self, totals: Sequence[Score], options: Any) -> tuple[int, ...]:
        return highest(totals) if max(totals) >= options.target else ()

    # Who knows what.

    def seen_by(self, seat: int) -> RummyView:
        return RummyView(
            **self.common(seat),
            discards=self.discards,
            stock=len(self.stock),
            drawn=self.drawn,
            taken=self.taken,
            counts=tuple(map(len, self.hands)),
            known=self.known,
            turns=self.turns,
            knocker=self.knocker,
            shown=() if self.knocker is None else self.hands,
        )

    def places(self) -> Iterator[Place]:
        everyone = range(self.players)
        yield Place(self.stock)
        yield Place(self.discards, everyone)
        for seat, hand in enumerate(self.hands):
            yield Place(hand, [seat] if self.knocker is None else everyone)


register(KnockRummy, "rummy-show")
