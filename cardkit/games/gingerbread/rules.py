"""The rules of Ruth's Gingerbread, numbered as in docs/games/gingerbread.md."""

from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import accumulate
from random import Random
from typing import Any, ClassVar, Self

from cardkit.card import JOKER, Card, Hand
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
from cardkit.errors import CardkitError, quoted
from cardkit.games.gingerbread import wording
from cardkit.games.gingerbread.card_values import PACK, high_card, rank_of, total
from cardkit.games.gingerbread.view import GingerbreadView, Phase
from cardkit.inputs import exact

TRADING_RANKS = (2, 3, 4, 5)
DRAW, KEEP, SHOUT, GRAB, LOOK = map(Move, ("draw", "keep", "shout", "grab", "look"))


def _speeds(given: Any) -> tuple[Score, ...]:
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


class Cut:
    """Rule 1. The highest cut goes first, and play runs toward the higher neighbor."""

    def __init__(self, players: int, rng: Random) -> None:
        self.rng = rng
        self.ranks: list[list[int]] = [[] for _ in range(players)]  # all that each seat has cut
        self.story: list[Event] = []
        self.first = self._highest(range(players), wording.TIE_FOR_HIGHEST)
        left, right = (self.first + 1) % players, (self.first - 1) % players
        second = self._highest(sorted({left, right}), wording.TIE_OF_NEIGHBORS)
        self.direction = 1 if second == left else -1
        self.story.append(wording.went_first(self.first, second, players))

    def _highest(self, seats: Sequence[int], after_a_tie: str) -> int:
        """Those who tie cut again, unless they have had to already."""
        attempt = 0
        while len(seats) > 1:
            if to_cut := [seat for seat in seats if len(self.ranks[seat]) == attempt]:
                self.story.append(wording.cut(self._cut(to_cut), after_a_tie if attempt else ""))
            best = max(self.ranks[seat][attempt] for seat in seats)
            seats = [seat for seat in seats if self.ranks[seat][attempt] == best]
            attempt += 1
        return seats[0]

    def _cut(self, seats: Sequence[int]) -> dict[int, Card]:
        pack, cards = list(PACK), {}
        for seat in seats:
            cards[seat] = pick(pack, self.rng)
            pack.remove(cards[seat])
            self.ranks[seat].append(rank_of(cards[seat]))
        return cards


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
    has_dealer = False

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

    # A turn in outline. The numbered rules follow.

    def legal(self, seat: int) -> Iterable[Move]:
        if self.phase == "draw":
            return [DRAW]
        if self.phase == "answer":
            return [GRAB, LOOK]
        trades = [Move("trade", detail=str(other)) for other in sorted(self._others(seat))]
        return [move for move in (KEEP, *trades, SHOUT) if not self.refuse(seat, move)]

    def refuse(self, seat: int, move: Move) -> str | None:
        if self.phase == "draw":
            if move in (GRAB, LOOK):
                return wording.NOBODY_SHOUTED
            return None if move == DRAW else wording.DRAW_FIRST
        if self.phase == "answer":
            return None if move in (GRAB, LOOK) else wording.GRAB_OR_LOOK.format(seat=self.drawer)
        card = self.drawn[0]
        if card is JOKER:
            return None if move == SHOUT else wording.MUST_SHOUT
        if move.verb == "trade":
            return self._refuse_trade(seat, card, int(move.detail))
        if move in (KEEP, SHOUT):
            return None
        ways = wording.KEEP_TRADE_OR_SHOUT if card.rank in TRADING_RANKS else wording.KEEP_OR_SHOUT
        return ways.format(card=card)

    def after(self, seat: int, move: Move) -> Self:
        if move == DRAW:
            return self._draw(seat)
        if move == SHOUT:
            return self._shout(seat)
        if move in (GRAB, LOOK):
            return self._answer(seat, move)
        state = self._keep(seat) if move == KEEP else self._trade(seat, int(move.detail))
        return state._noticed()._next_go()

    # 1. Everyone cuts, and the pack is spread face down.

    @classmethod
    def pack(cls, players: int) -> Hand:
        return PACK

    @classmethod
    def start(cls, setup: Setup) -> Self:
        if any(JOKER in hand for hand in setup.hands):
            raise CardkitError(wording.JOKER_IN_A_HAND)
        stacked = [seat for seat, hand in enumerate(setup.hands) for _ in hand]
        got = setup.deal(PACK, [*["stock"] * len(setup.deck), *stacked])
        cut = Cut(setup.players, setup.chance("cut"))
        state = cls(
            setup=setup,
            turn=cut.first,
            drawer=cut.first,
            direction=cut.direction,
            hands=tuple(got[seat] for seat in range(setup.players)),
            middle=got["stock"],
            seen=(frozenset(),) * setup.players,
        )
        for event in cut.story:
            state = state.tell(event)
        return state.tell_hands()._noticed()

    # 2. Each takes a card in turn. Only a player's highest card is on show.

    def _draw(self, seat: int) -> Self:
        drawn = self.middle[:1]
        state = self.but(phase="choose", drawn=drawn, middle=self.middle[1:])
        return state.whisper([seat], wording.drew(seat, drawn), wording.DREW_UNSEEN.about(seat))

    def _keep(self, seat: int) -> Self:
        hand = self.hands[seat] + self.drawn
        state = self.but(hands=replaced(self.hands, seat, hand))
        if (high := high_card(hand)) in self.drawn:
            return state.tell(wording.KEPT_ON_SHOW.about(seat, self.drawn))
        return state.tell(wording.KEPT_HIDDEN.about(seat, high=high))

    # 3. A 2, 3, 4 or 5 lets its taker trade whole hands, the new card included.

    def _refuse_trade(self, seat: int, card: Card, other: int) -> str | None:
        if card.rank not in TRADING_RANKS:
            return wording.CANNOT_TRADE.format(card=card)
        if other in self._others(seat):
            return None
        return wording.NOT_WITH_THEM.format(others=wording.seats(sorted(self._others(seat)), "or"))

    def _trade(self, seat: int, other: int) -> Self:
        given, got = self.hands[seat] + self.drawn, self.hands[other]
        state = self._noticed(self.drawn).tell(wording.traded(seat, other, given, got))
        for taker, hand in ((seat, got), (other, given)):
            told = wording.GOT.about(taker, hand, hand=hand or "no cards", worth=total(hand))
            state = state.but(hands=replaced(state.hands, taker, hand)).whisper([taker], told)
        return state

    # 4. After a shout, each other player chooses in secret to grab at once or to look first.

    def _shout(self, seat: int) -> Self:
        state = self.but(phase="answer", turn=self._others(seat)[0])
        return state.tell(wording.SHOUTED.about(seat))

    def choosing_at_once(self) -> Sequence[int]:
        if self.phase != "answer" or self.turn is None:
            return ()
        others = self._others(self.drawer)
        return others[others.index(self.turn) :]

    def _answer(self, seat: int, move: Move) -> Self:
        grabbed = (*self.grabbed, seat) if move == GRAB else self.grabbed
        chose = wording.CHOSE.about(seat, move=move)
        state = self.but(grabbed=grabbed).whisper([seat], chose, wording.CHOSE_UNSEEN.about(seat))
        others = self._others(self.drawer)
        if seat != others[-1]:
            return state.but(turn=others[others.index(seat) + 1])
        looked = wording.seats(each for each in others if each not in grabbed)
        state = state.tell(wording.ANSWERS.about(grabbed=wording.seats(grabbed), looked=looked))
        return state._scramble() if JOKER in self.drawn else state._bluff()

    def _scramble(self) -> Self:
        """Each card in the middle goes to someone at random, in proportion to speed."""
        finder, grabber, looker = self.options.speeds
        speeds = {self.drawer: finder}
        for seat in self._others(self.drawer):
            speeds[seat] = grabber if seat in self.grabbed else looker
        rng, bounds = self.setup.chance("scramble"), list(accumulate(speeds.values()))
        won = dict.fromkeys(range(self.players), Hand())
        left = Hand() if any(speeds.values()) else self.middle
        for card in self.middle.without(left):
            seat = list(speeds)[bisect(bounds, Fraction(rng.random()) * bounds[-1])]
            won[seat] += Hand([card])
        held = replaced(self.hands, self.drawer, self.hands[self.drawer] + self.drawn)
        state = self.tell(wording.scrambled(self.drawer, self.drawn, len(self.middle), won, speeds))
        return state.but(hands=tuple(held[seat] + won[seat] for seat in won), middle=left)._score()

    # 5. A bluff's card is discarded, and whoever grabbed is out. A last player left in wins.

    def _bluff(self) -> Self:
        hands, lost = self.hands, self.lost
        for seat in self.grabbed:
            hands, lost = replaced(hands, seat, Hand()), lost + hands[seat]
        bluffs = (*self.bluffs, (self.drawer, self.drawn[0]))
        state = self.but(hands=hands, lost=lost, out=self.out + self.grabbed, bluffs=bluffs)
        state = state.tell(wording.bluffed(self.drawer, self.drawn, self.grabbed))
        return state._next_go() if state._others(self.drawer) else state._score()

    # 6. The highest total wins. Those who are out score 0.

    def _score(self) -> Self:
        totals = [total(hand) for hand in self.hands]
        still_in = [seat for seat in range(self.players) if seat not in self.out]
        winners = [seat for seat in still_in if totals[seat] == max(totals)]
        won = wording.WON if len(still_in) > 1 else wording.WON_ALONE
        state = self.tell(wording.totals(totals, still_in, self.out))
        state = state.tell(won.about(winners=wording.seats(winners)))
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
