"""The rules of 500, numbered as in docs/games/five-hundred.md."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from random import Random
from typing import ClassVar, Self

from cardkit.card import JOKER, Card, Hand, Suit
from cardkit.chance import pick
from cardkit.engine import (
    Move,
    Options,
    Place,
    Score,
    Setup,
    State,
    Verbs,
    not_held,
    option,
    register,
    replaced,
)
from cardkit.engine.move import read_move
from cardkit.games.five_hundred import wording
from cardkit.games.five_hundred.bids import BIDS, OPEN_MISERE, Bid, bids_over, settle
from cardkit.games.five_hundred.suits_and_tricks import (
    PACK,
    Ranking,
    Trick,
    arranged,
    playable,
    suit_of,
    trick_winner,
)
from cardkit.games.five_hundred.view import FiveHundredView, Phase
from cardkit.inputs import tidy

TARGET = 500
PHASE_OF = {"pass": "bid", "bid": "bid", "discard": "discard", "name": "name", "": "play"}
PUBLIC = ("phase", "calls", "bid", "contractor", "active", "ranking", "trick", "led", "tricks")
PASS = Move("pass")
CALLS = {bid: Move("bid", detail=bid.code) for bid in BIDS}
LAYS = {card.index: Move("", Hand([card])) for card in PACK}


class FiveHundredOptions(Options):
    bowers: bool = option(True, "Bowers: the two jacks of the trumps' color rank next to the joker")


class MatchOptions(Options):
    win_on_contract: bool = option(False, "Only a contract made can win the match")


@register
class FiveHundred(State[FiveHundredOptions]):
    name = "five-hundred"
    title = "500"
    sizes = range(4, 5)
    verbs: ClassVar[Verbs] = {
        "pass": "nothing",
        "bid": "words",
        "discard": "cards",
        "name": "words",
        "": "cards",
    }
    option_type = FiveHundredOptions
    match_option_type = MatchOptions

    phase: Phase = "bid"
    kitty: Hand  # as dealt, and later the contractor's discards
    calls: tuple[tuple[int, Bid | None], ...] = ()  # the auction; None is a pass
    bid: Bid | None = None  # the highest so far, and then the contract
    contractor: int | None = None  # who made that bid
    active: tuple[int, ...] = (0, 1, 2, 3)  # the seats still bidding, and then those that play
    ranking: Ranking = Ranking()
    trick: Hand = Hand()
    led: Suit | None = None
    tricks: tuple[Trick, ...] = ()

    # A turn in outline. The numbered rules follow.

    @classmethod
    def read(cls, text: str) -> Move:
        if lead := re.fullmatch(r"(?:play |lead )?joker[ ,:]+(?:as )?([^\d ]+?)\.?", tidy(text)):
            return Move("", Hand([JOKER]), str(Suit.parse(lead[1])))
        # With no verb, "7H" is a card; but these can only be bids.
        bare = re.fullmatch(r"(open[ -]?)?mis[eè]re|\w+? ?(nt|no[ -]?trumps?)", tidy(text))
        if bare and not bare[0].startswith("bid"):
            text = f"bid {text}"
        move = read_move(text, cls.verbs)
        if move.verb == "bid":
            return CALLS[Bid.parse(move.detail)]
        if move.verb == "name":
            none = move.detail in ("none", "no suit")
            return Move("name", detail="none" if none else str(Suit.parse(move.detail)))
        return move

    def legal(self, seat: int) -> Iterable[Move]:
        hand = self.hands[seat]
        if self.phase == "bid":
            return [PASS, *[CALLS[bid] for bid in bids_over(self.bid)]]
        if self.phase == "discard":
            return [Move("discard", Hand(three)) for three in combinations(hand, 3)]
        if self.phase == "name":
            words = ["none", *map(str, Suit)] if JOKER in hand else ["none"]
            return [Move("name", detail=word) for word in words]
        moves = [LAYS[card.index] for card in self._playable(seat)]
        if JOKER in hand and self._joker_needs_a_suit:
            moves.remove(LAYS[JOKER.index])
            moves += [Move("", Hand([JOKER]), str(suit)) for suit in Suit]
        return moves

    def refuse(self, seat: int, move: Move) -> str | None:
        if self.phase != PHASE_OF[move.verb]:
            if move.verb == "name" and self.ranking.trumps:
                return wording.JOKER_IS_A_TRUMP
            return wording.TASKS[self.phase]
        if self.phase == "bid":
            return None if move.verb == "pass" else self._refuse_bid(Bid.parse(move.detail))
        if self.phase == "discard":
            return self._refuse_discard(seat, move.cards)
        if self.phase == "name":
            return None if move.detail == "none" or JOKER in self.hands[seat] else wording.NO_JOKER
        return self._refuse_card(seat, move.cards) or self._refuse_call(move.cards[0], move.detail)

    def after(self, seat: int, move: Move) -> Self:
        if self.phase == "bid":
            return self._call(seat, Bid.parse(move.detail) if move.detail else None)
        if self.phase == "discard":
            return self._discard(seat, move.cards)
        if self.phase == "name":
            return self._name(seat, move.detail)
        return self._lay(seat, move.cards, move.detail)

    # 1, 2. The 43 cards are dealt in packets of 3, 4 and 3, with one to the kitty after each.

    @classmethod
    def pack(cls, players: int) -> Hand:
        return PACK

    @classmethod
    def start(cls, setup: Setup) -> Self:
        plan: list[int | str] = []
        for packet in (3, 4, 3):
            for seat in setup.order:
                plan += [seat] * packet
            plan.append("kitty")
        got = setup.deal(PACK, plan)
        hands = (got[0], got[1], got[2], got[3])
        state = cls(setup=setup, turn=setup.order[0], hands=hands, kitty=got["kitty"])
        return state.tell(wording.DEALT.about(setup.dealer)).tell_hands()

    # 3. Each passes for good or bids higher, until one bid stands or all four have passed.

    def _refuse_bid(self, bid: Bid) -> str | None:
        if bid in bids_over(self.bid):
            return None
        if self.bid and BIDS.index(bid) <= BIDS.index(self.bid):
            return wording.too_low(bid, self.bid, self.contractor)
        return wording.NO_SEVEN

    def _call(self, seat: int, bid: Bid | None) -> Self:
        state = self.but(calls=(*self.calls, (seat, bid)), turn=self._next(seat))
        if bid:
            state = state.but(bid=bid, contractor=seat).tell(wording.BID.about(seat, bid=bid))
        else:
            still_in = tuple(each for each in self.active if each != seat)
            state = state.but(active=still_in).tell(wording.PASSED.about(seat))
        if not state.active:
            return state.tell(wording.THROWN_IN).finish([0] * 4, [])
        if state.bid and state.active == (state.contractor,):
            return state._take_kitty(state.active[0], state.bid)
        return state

    # 4. The contractor takes the kitty and discards three. In misère (7) the partner sits out.

    def _take_kitty(self, seat: int, bid: Bid) -> Self:
        partner = (seat + 2) % 4
        sitting_out = partner if bid.misere else None
        took = wording.TOOK_KITTY.about(seat, self.kitty)
        state = self.tell(wording.contract(seat, partner, bid))
        return state.whisper([seat], took, wording.TOOK_KITTY_UNSEEN.about(seat)).but(
            phase="discard",
            turn=seat,
            hands=replaced(self.hands, seat, self.hands[seat] + self.kitty),
            kitty=Hand(),
            active=tuple(each for each in range(4) if each != sitting_out),
            ranking=Ranking(bid.trumps, self.options.bowers),
        )

    def _refuse_discard(self, seat: int, three: Hand) -> str | None:
        if len(three) != 3:
            return wording.NOT_THREE.format(count=len(three))
        return not_held(three, self.hands[seat])

    def _discard(self, seat: int, three: Hand) -> Self:
        discarded = wording.DISCARDED.about(seat, three)
        return self.whisper([seat], discarded, wording.DISCARDED_UNSEEN.about(seat)).but(
            phase="play" if self.ranking.trumps else "name",
            hands=replaced(self.hands, seat, self.hands[seat].without(three)),
            kitty=three,
        )

    # 5. Follow suit if you can. The highest trump wins, or else the highest of the suit led.

    def _playable(self, seat: int) -> Hand:
        misere = self.bid is not None and self.bid.misere
        return playable(self.hands[seat], self.led, *self.ranking, misere)

    def _refuse_card(self, seat: int, laid: Hand) -> str | None:
        if len(laid) > 1:
            return wording.NOT_ONE
        if laid[0] in (allowed := self._playable(seat)):
            return None
        reason = not_held(laid, self.hands[seat])
        return reason or wording.must_follow(self.led, allowed, laid[0], self.ranking)

    def _lay(self, seat: int, laid: Hand, called: str) -> Self:
        (card,) = laid
        led = self.led or suit_of(card, *self.ranking) or Suit(called)
        state = self.but(
            hands=replaced(self.hands, seat, self.hands[seat].without(laid)),
            trick=Hand((*self.trick, card)),
            led=led,
            turn=self._next(seat),
        ).tell(wording.played(seat, card, not self.trick, called, self.ranking))
        return state._take_trick(seat, led) if len(state.trick) == len(self.active) else state

    def _take_trick(self, last: int, led: Suit) -> Self:
        split = self.active.index(last) + 1
        seats = self.active[split:] + self.active[:split]
        best = trick_winner(self.trick, *self.ranking, led)
        winner = seats[self.trick.index(best)]
        tricks = (*self.tricks, Trick(seats, self.trick, led, winner))
        why = wording.why_it_won(best, self.ranking)
        state = self.but(tricks=tricks, trick=Hand(), led=None, turn=winner)
        state = state.tell(wording.WON_TRICK.about(winner, self.trick, number=len(tricks), why=why))
        return state._after_trick(winner)

    # 6. suits_and_tricks.py ranks the cards. With no trumps, the joker's suit is named or called.

    def _name(self, seat: int, word: str) -> Self:
        if word == "none":
            return self.but(phase="play").tell(wording.NAMED_NONE.about(seat))
        state = self.but(phase="play", ranking=self.ranking._replace(named=Suit(word)))
        return state.tell(wording.NAMED.about(seat, suit=word))

    @property
    def _joker_needs_a_suit(self) -> bool:
        return not (self.trick or self.ranking.trumps or self.ranking.named)

    def _refuse_call(self, card: Card, called: str) -> str | None:
        if card is JOKER and self._joker_needs_a_suit:
            return None if called else wording.CALL_A_SUIT
        return wording.cannot_call(self.led, suit_of(JOKER, *self.ranking)) if called else None

    # 7. Misère ends when the contractor wins a trick. Open misère is face up after the first.

    def _after_trick(self, winner: int) -> Self:
        assert self.bid and self.contractor is not None
        if len(self.tricks) == 10 or (self.bid.misere and winner == self.contractor):
            return self._score(self.contractor, self.bid)
        if len(self.tricks) == 1 and self.bid == OPEN_MISERE:
            hand = arranged(self.hands[self.contractor])
            return self.tell(wording.OPENED.about(self.contractor, hand))
        return self

    # 8. A contract made scores its value, and one missed loses it. Defenders get 10 a trick.

    def _score(self, seat: int, bid: Bid) -> Self:
        contractors, defenders = _side(seat), _side(seat + 1)
        taken = sum(trick.winner in contractors for trick in self.tricks)
        ours, theirs = settle(bid, taken)
        scores = [ours if each in contractors else theirs for each in range(4)]
        state = self.tell(wording.scored(seat, bid, taken, ours, theirs))
        return state.finish(scores, contractors if ours > 0 else defenders)

    # 9. The first dealer is drawn. The match ends when a side reaches 500, or falls to −500.

    @classmethod
    def first_dealer(cls, players: int, rng: Random) -> tuple[int, str]:
        seat = pick(range(players), rng)
        return seat, f"Seat {seat} drew the first deal, at random."

    def match_winners(self, totals: Sequence[Score], options: MatchOptions) -> tuple[int, ...]:
        if (seat := self.contractor) is None:
            return ()
        ours, theirs = totals[seat], totals[self.left_of(seat)]
        if ours >= TARGET and seat in self.winners:
            return _side(seat)
        if ours <= -TARGET or (theirs >= TARGET and not options.win_on_contract):
            return _side(seat + 1)
        return ()

    def sides(self) -> Sequence[Sequence[int]]:
        return _side(0), _side(1)

    def _next(self, seat: int) -> int:
        return self.active[(self.active.index(seat) + 1) % len(self.active)]

    # Who knows what.

    @property
    def _on_show(self) -> int | None:
        return self.contractor if self.bid == OPEN_MISERE and self.tricks else None

    def seen_by(self, seat: int) -> FiveHundredView:
        return FiveHundredView(
            **self.common(seat),
            **{field: getattr(self, field) for field in PUBLIC},
            counts=tuple(map(len, self.hands)),
            discards=self.kitty if seat == self.contractor and self.phase != "bid" else Hand(),
            open_hand=Hand() if self._on_show is None else self.hands[self._on_show],
        )

    def places(self) -> Iterator[Place]:
        yield Place([*self.trick, *(c for trick in self.tricks for c in trick.cards)], range(4))
        yield Place(self.kitty, [] if self.phase == "bid" else [self.contractor or 0])
        for seat, hand in enumerate(self.hands):
            yield Place(hand, range(4) if seat == self._on_show else [seat])


def _side(seat: int) -> tuple[int, int]:
    return seat % 2, seat % 2 + 2
