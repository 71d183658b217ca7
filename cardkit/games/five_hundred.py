"""500: bid for the kitty, then take your tricks with a partner. See docs/games/five-hundred.md."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from random import Random
from typing import ClassVar, Self

from cardkit.card import JOKER, Card, Hand, Suit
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
    not_held,
    option,
    register,
    replaced,
    signed,
)
from cardkit.engine.move import read_move
from cardkit.errors import counted
from cardkit.games.five_hundred_terms import (
    BIDS,
    MISERE,
    OPEN_MISERE,
    PACK,
    Bid,
    Ranking,
    Trick,
    arranged,
    bids_over,
    playable,
    rank_of,
    settle,
    suit_of,
    trick_winner,
    value,
)
from cardkit.games.five_hundred_view import FiveHundredView, Phase, tell_play, why_it_won
from cardkit.inputs import tidy

__all__ = ["BIDS", "MISERE", "OPEN_MISERE", "PACK", "Bid", "FiveHundred"]
__all__ += ["arranged", "playable", "rank_of", "settle", "suit_of", "trick_winner", "value"]

TARGET = 500
PASS = Move("pass")
CALLS = {bid: Move("bid", detail=bid.code) for bid in BIDS}
LAYS = {card.index: Move("", Hand([card])) for card in PACK}
TASKS = {
    "bid": "The auction is still on: pass, or bid, as in 'bid 7H'.",
    "discard": "You have taken the kitty, so first discard three cards.",
    "name": "First name the joker's suit if you hold it, as in 'name hearts', or 'name none'.",
    "play": "The contract is settled and the tricks have begun, so play a card.",
}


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

    # 1, 2. The 43 cards are dealt in packets of 3, 4 and 3, with one to the kitty after each.

    @classmethod
    def pack(cls, players: int) -> Hand:
        return PACK

    @classmethod
    def first_dealer(cls, players: int, rng: Random) -> tuple[int, str]:
        seat = pick(range(players), rng)
        return seat, f"Seat {seat} drew the first deal, at random."

    @classmethod
    def start(cls, setup: Setup) -> Self:
        plan: list[int | str] = []
        for packet in (3, 4, 3):
            plan += [*(seat for seat in setup.order for _ in range(packet)), "kitty"]
        got = setup.deal(PACK, plan)
        hands = (got[0], got[1], got[2], got[3])
        state = cls(setup=setup, turn=setup.order[0], hands=hands, kitty=got["kitty"])
        dealt = f"Seat {setup.dealer} dealt ten cards each, and three to the kitty."
        return state.tell(Event(dealt, "start", setup.dealer)).tell_hands()

    # 3. Each passes for good or bids higher, until one bid stands or all four have passed.

    def _refuse_bid(self, bid: Bid) -> str | None:
        if self.bid and BIDS.index(bid) <= BIDS.index(self.bid):
            reason = f"You must pass or bid higher than Seat {self.contractor}'s {self.bid}."
            if MISERE in (bid, self.bid):
                return f"{reason} Misère ranks above every seven and below every eight."
            if OPEN_MISERE in (bid, self.bid):
                return f"{reason} Open misère ranks between 10 diamonds and 10 hearts."
            return f"{reason} Bids rank by tricks, then spades, clubs, diamonds, hearts, no trump."
        if bid not in bids_over(self.bid):
            return "Misère may be bid only once someone has bid seven, and nobody has."
        return None

    def _call(self, seat: int, bid: Bid | None) -> Self:
        calls, turn = (*self.calls, (seat, bid)), self._next(seat)
        if bid:
            state = self.but(calls=calls, turn=turn, bid=bid, contractor=seat)
            state = state.tell(Event(f"Seat {seat} bid {bid}, worth {bid.value}.", "bid", seat))
        else:
            active = tuple([each for each in self.active if each != seat])
            state = self.but(calls=calls, turn=turn, active=active)
            state = state.tell(Event(f"Seat {seat} passed.", "pass", seat))
        if not state.active:
            thrown_in = Event("All four passed, so the hand is thrown in with no score.", "end")
            return state.tell(thrown_in).finish([0] * 4, [])
        if state.bid and state.active == (state.contractor,):
            return state._take_kitty(state.active[0], state.bid)
        return state

    # 4, 7. The contractor takes the kitty and discards three. In misère the partner sits out.

    def _take_kitty(self, seat: int, bid: Bid) -> Self:
        partner = (seat + 2) % 4
        won = f"Seat {seat} won the auction with {bid}"
        if bid.misere:
            won += f": to lose every trick, alone. Seat {partner} sat out."
        else:
            won += f": to take {bid.tricks} tricks with Seat {partner}."
        state = self.tell(Event(won, "contract", seat)).whisper(
            [seat],
            Event(f"Seat {seat} took the kitty: {self.kitty}.", "kitty", seat, self.kitty),
            Event(f"Seat {seat} took the kitty.", "kitty", seat),
        )
        return state.but(
            phase="discard",
            turn=seat,
            hands=replaced(self.hands, seat, self.hands[seat] + self.kitty),
            kitty=Hand(),
            active=tuple(each for each in range(4) if not (bid.misere and each == partner)),
            ranking=Ranking(bid.trumps, self.options.bowers),
        )

    def _discard(self, seat: int, three: Hand) -> Self:
        return self.but(
            phase="play" if self.ranking.trumps else "name",
            hands=replaced(self.hands, seat, self.hands[seat].without(three)),
            kitty=three,
        ).whisper(
            [seat],
            Event(f"Seat {seat} discarded {three}.", "discard", seat, three),
            Event(f"Seat {seat} discarded three cards.", "discard", seat),
        )

    # 6. With no trumps, a contractor who holds the joker may name its suit. All are asked.

    def _name(self, seat: int, word: str) -> Self:
        named = None if word == "none" else Suit(word)
        said = f"the joker as the top card of {named}" if named else "no suit for the joker"
        state = self.but(phase="play", ranking=self.ranking._replace(named=named))
        return state.tell(Event(f"Seat {seat} named {said}.", "name", seat))

    @property
    def _joker_needs_a_suit(self) -> bool:
        return not (self.trick or self.ranking.trumps or self.ranking.named)

    # 5. Follow suit if you can. The highest trump wins, or else the highest of the suit led.

    def _playable(self, seat: int) -> Hand:
        return playable(self.hands[seat], self.led, *self.ranking, len(self.active) == 3)

    def _refuse_card(self, seat: int, card: Card, suit: str) -> str | None:
        if card not in (allowed := self._playable(seat)):
            return not_held(Hand([card]), self.hands[seat]) or self._must_play(allowed, card)
        if card is JOKER and self._joker_needs_a_suit:
            return (
                None
                if suit
                else "To lead the joker, also choose the suit to follow, as in 'joker hearts'."
            )
        if suit:
            why = f"{self.led} were led" if self.led else f"it is one of the {self._suit(JOKER)}"
            return f"You cannot name a suit for the joker now: {why}. Just play 'joker'."
        return None

    def _must_play(self, allowed: Hand, tried: Card) -> str:
        led, (trumps, _, named) = self.led, self.ranking
        if self._suit(allowed[0]) != led:
            return f"You have no {led}, and in misère you must then play the joker."
        reason = f"You must follow suit: {led} were led, and "
        if len(allowed) == 1 and allowed[0].suit != led:
            since = "as it was named" if named else f"while {trumps} are trumps"
            return f"{reason}your {allowed[0]} is a {str(led)[:-1]} {since}."
        reason += f"you hold {arranged(allowed, *self.ranking)}."
        if tried.suit == led:
            return f"{reason} Your {tried} is a {str(trumps)[:-1]} while {trumps} are trumps."
        if self._suit(tried) is None:
            return f"{reason} The joker has no suit, so it must wait until you cannot follow."
        return reason

    def _lay(self, seat: int, laid: Hand, called: str) -> Self:
        (card,) = laid
        led = self.led or self._suit(card) or Suit(called)
        state = self.but(
            hands=replaced(self.hands, seat, self.hands[seat].without(laid)),
            trick=Hand((*self.trick, card)),
            led=led,
            turn=self._next(seat),
        ).tell(tell_play(seat, card, not self.trick, called, self.ranking))
        return state._take_trick(seat, led) if len(state.trick) == len(self.active) else state

    def _take_trick(self, last: int, led: Suit) -> Self:
        split = self.active.index(last) + 1
        seats = self.active[split:] + self.active[:split]
        best = trick_winner(self.trick, *self.ranking, led)
        winner = seats[self.trick.index(best)]
        tricks = (*self.tricks, Trick(seats, self.trick, led, winner))
        said = f"Seat {winner} won trick {len(tricks)} with {why_it_won(best, self.ranking)}."
        state = self.but(tricks=tricks, trick=Hand(), led=None, turn=winner)
        state = state.tell(Event(said, "trick", winner, self.trick))
        assert self.bid and self.contractor is not None
        if len(tricks) == 10 or (self.bid.misere and winner == self.contractor):
            return state._score(self.contractor, self.bid)
        if len(tricks) == 1 and self.bid == OPEN_MISERE:
            seat, hand = self.contractor, arranged(state.hands[self.contractor])
            return state.tell(
                Event(f"Seat {seat} turned the hand face up: {hand}.", "open", seat, hand)
            )
        return state

    # 8. A contract made scores its value, and one missed loses it. Defenders get 10 a trick.

    def _score(self, seat: int, bid: Bid) -> Self:
        taken = sum(trick.winner % 2 == seat % 2 for trick in self.tricks)
        ours, theirs = settle(bid, taken)
        we, they = (f"Seat {side % 2} and Seat {side % 2 + 2}" for side in (seat, seat + 1))
        result = f"{'made' if ours > 0 else 'missed'} {bid}"
        if bid.misere:
            news = f"Seat {seat} took {'a' if taken else 'no'} trick, and so {result}: "
            news += f"{signed(ours)} for the side. Defenders score nothing in misère."
        else:
            slam = f", which lifts its {bid.value} to" if ours > bid.value else ":"
            news = f"{we} {result} with {counted(taken, 'trick')}{slam} {signed(ours)}. "
            news += f"{they} took {counted(10 - taken, 'trick')}, at 10 each: {signed(theirs)}."
        scores = [ours if each % 2 == seat % 2 else theirs for each in range(4)]
        return self.tell(Event(news, "score")).finish(scores, _side(seat if ours > 0 else seat + 1))

    # 9. The match ends when a side reaches 500, or falls to −500.

    def match_winners(self, totals: Sequence[Score], options: MatchOptions) -> tuple[int, ...]:
        if (seat := self.contractor) is None:
            return ()
        ours, theirs = totals[seat], totals[self.left_of(seat)]
        if ours >= TARGET and seat in self.winners:
            return _side(seat)
        if ours <= -TARGET or (theirs >= TARGET and not options.win_on_contract):
            return _side(seat + 1)
        return ()

    # Which of those rules a move falls under.

    @classmethod
    def read(cls, text: str) -> Move:
        if lead := re.fullmatch(r"(?:play |lead )?joker[ ,:]+(?:as )?([^\d ]+?)\.?", tidy(text)):
            return Move("", Hand([JOKER]), str(Suit.parse(lead[1])))
        # With no verb, "7H" is a card; but these can only be bids.
        bare = re.fullmatch(r"(open[ -]?)?mis[eè]re|\w+? ?(nt|no[ -]?trumps?)", tidy(text))
        move = read_move(f"bid {text}" if bare and bare[0][:3] != "bid" else text, cls.verbs)
        if move.verb == "bid":
            return CALLS[Bid.parse(move.detail)]
        if move.verb == "name":
            none = move.detail in ("none", "no suit")
            return Move("name", detail="none" if none else str(Suit.parse(move.detail)))
        return move

    def legal(self, seat: int) -> Iterable[Move]:
        hand = self.hands[seat]
        if self.phase == "play":
            moves = [LAYS[card.index] for card in self._playable(seat)]
            if JOKER in hand and self._joker_needs_a_suit:
                moves.remove(LAYS[JOKER.index])
                moves += [Move("", Hand([JOKER]), str(suit)) for suit in Suit]
            return moves
        if self.phase == "bid":
            return [PASS, *[CALLS[bid] for bid in bids_over(self.bid)]]
        if self.phase == "discard":
            return [Move("discard", Hand(three)) for three in combinations(hand, 3)]
        words = ["none", *map(str, Suit)] if JOKER in hand else ["none"]
        return [Move("name", detail=word) for word in words]

    def refuse(self, seat: int, move: Move) -> str | None:
        verb, laid, detail = move
        if self.phase != ("bid" if verb == "pass" else verb or "play"):
            if verb == "name" and self.ranking.trumps:
                return "The joker's suit is named only with no trumps. Here it is the top trump."
            return TASKS[self.phase]
        if not verb:
            return (
                "Play one card to a trick."
                if len(laid) > 1
                else self._refuse_card(seat, laid[0], detail)
            )
        if verb == "discard" and len(laid) != 3:
            return f"Discard exactly three cards, not {len(laid)}, to be left with ten."
        if verb == "name" and detail != "none" and JOKER not in self.hands[seat]:
            return "Only a contractor who holds the joker may name its suit. Answer 'name none'."
        if verb == "bid":
            return self._refuse_bid(Bid.parse(detail))
        return not_held(laid, self.hands[seat])

    def after(self, seat: int, move: Move) -> Self:
        if self.phase == "play":
            return self._lay(seat, move.cards, move.detail)
        if self.phase == "bid":
            return self._call(seat, Bid.parse(move.detail) if move.detail else None)
        if self.phase == "discard":
            return self._discard(seat, move.cards)
        return self._name(seat, move.detail)

    def sides(self) -> Sequence[Sequence[int]]:
        return _side(0), _side(1)

    def _suit(self, card: Card) -> Suit | None:
        return suit_of(card, *self.ranking)

    def _next(self, seat: int) -> int:
        return self.active[(self.active.index(seat) + 1) % len(self.active)]

    # Who knows what.

    def _on_show(self, seat: int) -> bool:
        return seat == self.contractor and self.bid == OPEN_MISERE and bool(self.tricks)

    def seen_by(self, seat: int) -> FiveHundredView:
        public = "phase calls bid contractor active ranking trick led tricks"
        return FiveHundredView(
            **self.common(seat),
            **{field: getattr(self, field) for field in public.split()},
            counts=tuple(map(len, self.hands)),
            discards=self.kitty if seat == self.contractor and self.phase != "bid" else Hand(),
            open_hand=next((self.hands[each] for each in range(4) if self._on_show(each)), Hand()),
        )

    def places(self) -> Iterator[Place]:
        yield Place([*self.trick, *(c for trick in self.tricks for c in trick.cards)], range(4))
        yield Place(self.kitty, [] if self.phase == "bid" else [self.contractor or 0])
        for seat, hand in enumerate(self.hands):
            yield Place(hand, range(4) if self._on_show(seat) else [seat])


def _side(seat: int) -> tuple[int, int]:
    return seat % 2, seat % 2 + 2
