"""Knock Rummy: knock when you think your deadwood is lowest. See docs/games/knock-rummy.md."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, ClassVar, Self

from cardkit.card import PACK, Card, Hand
from cardkit.engine import (
    Button,
    Event,
    Layout,
    Move,
    Options,
    Place,
    Score,
    Setup,
    State,
    Verbs,
    View,
    Zone,
    face_down,
    highest,
    not_held,
    option,
    register,
    replaced,
    share,
    signed,
)
from cardkit.errors import CardkitError, listed
from cardkit.games.knock_rummy.melds import after_discarding, best_melds, deadwood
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
    """Each seat's score, from each seat's deadwood and the seat that knocked.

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


class RummyView(View):
    discards: Hand  # the top one last
    stock: int  # how many cards are left in it
    drawn: bool  # whether the player to move has taken a card, and so must now discard
    taken: Card | None  # that card, if it came from the discards
    known: tuple[Hand, ...]  # for each seat, the discards that it took and still holds
    turns: int
    knocker: int | None
    shown: tuple[Hand, ...]  # every hand, after a knock

    @property
    def deadwood(self) -> int:
        return deadwood(self.hand)

    @property
    def unseen(self) -> Hand:
        """The cards that this seat has never seen."""
        seen = set(self.hand).union(self.discards, *self.known, *self.shown)
        return Hand(card for card in PACK if card not in seen)

    def best_discard(self) -> tuple[Card, int]:
        """After taking a card: the highest discard that leaves least deadwood, and how much."""
        left = after_discarding(self.hand)
        allowed = (card for card in self.hand if card != self.taken)
        card = min(allowed, key=lambda card: (left[card], -card.rank))
        return card, left[card]

    def layout(self) -> Layout:
        mine = self.turn == self.seat
        draws = ["draw"] * self.stock * mine
        takes = ["take"] * len(self.discards) * mine
        zones = [
            Zone("Stock", face_down(self.stock), style="pile", clicks=draws),
            Zone("Discards", self.discards, style="pile", clicks=takes),
        ]
        notes = [""] * self.players
        for seat in range(self.players):
            if self.shown or seat == self.seat:
                hand = self.shown[seat] if self.shown else self.hand
                zones += _grouped(hand, seat, pick=mine and self.drawn)
                facts = ["knocked"] * (seat == self.knocker) + ["no deadwood"] * (
                    not deadwood(hand)
                )
                notes[seat] = ", ".join(facts)
            else:
                size = HAND_SIZES[self.players] + (self.drawn and seat == self.turn)
                zones.append(Zone("Hand", face_down(size), seat))
                notes[seat] = f"took {self.known[seat]}" if self.known[seat] else ""
        prompt = "Draw from the stock, or take the top discard."
        buttons = [Button("Draw", "draw"), Button(f"Take {self.discards[-1:]}", "take")]
        if mine and self.drawn:
            card, left = self.best_discard()
            prompt = "Click a card to discard it, or knock to end the hand."
            note = f"(discard {card}, show deadwood {left})"
            buttons = [Button("Knock", f"knock {card.code}", note=note)]
        return Layout(self._status(), zones, prompt, buttons, click="discard {}", notes=notes)

    def _status(self) -> str:
        if self.is_over:
            return "The hand is void." if self.knocker is None else f"Seat {self.knocker} knocked."
        if not self.stock:
            return "The stock is empty: with no knock now, the hand is void."
        return f"Turn {self.turns + 1}. The lowest deadwood wins."


def _grouped(hand: Hand, seat: int, pick: bool) -> Iterator[Zone]:
    melds, loose, total = best_melds(hand)
    for meld in melds:
        yield Zone("Set" if meld[0].rank == meld[1].rank else "Run", meld, seat, pick=pick)
    if loose:
        yield Zone("Deadwood", loose, seat, note=str(total), pick=pick)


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
        got = setup.deal(PACK, [*setup.order * HAND_SIZES[setup.players], "upcard"])
        state = cls(
            setup=setup,
            turn=setup.order[0],
            hands=tuple(got[seat] for seat in range(setup.players)),
            stock=got["stock"],
            discards=got["upcard"],
            known=(Hand(),) * setup.players,
        )
        dealt = f"Seat {setup.dealer} dealt, and turned up {state.discards}."
        return state.tell_hands().tell(Event(dealt, "start", setup.dealer, state.discards))

    # 2. Melds and deadwood are in melds.py.
    # 3. A turn: take the top of the stock or of the discards, then discard another card.

    def legal(self, seat: int) -> Iterable[Move]:
        if not self.drawn:
            return DRAW, TAKE
        free = sorted([card.index for card in self.hands[seat] if card is not self.taken])
        return [DISCARDS[i] for i in free] + [KNOCKS[i] for i in free]

    def refuse(self, seat: int, move: Move) -> str | None:
        if not move.cards:
            again = "You have taken a card this turn already. Now discard one, or knock."
            return again if self.drawn else None
        if not self.drawn:
            return (
                f"You must take a card before you {move.verb}: "
                f"draw from the stock, or take {self.discards[-1]} from the discards."
            )
        if len(move.cards) > 1:
            return f"You discard just one card in a turn, not {len(move.cards)}."
        if self.taken in move.cards:
            even = ", even to knock" * (move.verb == "knock")
            return f"You just took {self.taken} from the discards, so you may not discard it{even}."
        return not_held(move.cards, self.hands[seat])

    def after(self, seat: int, move: Move) -> Self:
        if move.verb == "draw":
            return self._draw(seat)
        if move.verb == "take":
            return self._take(seat)
        state = self._discard(seat, move)
        return state._showdown(seat) if move.verb == "knock" else state._void_if_stuck(seat)

    def _draw(self, seat: int) -> Self:
        top = self.stock[:1]
        hands = replaced(self.hands, seat, self.hands[seat] + top)
        return self.but(hands=hands, stock=self.stock[1:], drawn=True).whisper(
            [seat],
            Event(f"Seat {seat} drew {top} from the stock.", "draw", seat, top),
            Event(f"Seat {seat} drew from the stock.", "draw", seat),
        )

    def _take(self, seat: int) -> Self:
        top = self.discards[-1:]
        return self.but(
            hands=replaced(self.hands, seat, self.hands[seat] + top),
            known=replaced(self.known, seat, self.known[seat] + top),
            discards=self.discards[:-1],
            drawn=True,
            taken=top[0],
        ).tell(Event(f"Seat {seat} took {top} from the discards.", "take", seat, top))

    def _discard(self, seat: int, move: Move) -> Self:
        (card,) = move.cards
        did = "knocked and discarded" if move.verb == "knock" else "discarded"
        known = Hand([each for each in self.known[seat] if each is not card])
        return self.but(
            turn=self.left_of(seat),
            hands=replaced(self.hands, seat, self.hands[seat].without(move.cards)),
            known=replaced(self.known, seat, known),
            discards=self.discards + move.cards,
            drawn=False,
            taken=None,
            turns=self.turns + 1,
        ).tell(Event(f"Seat {seat} {did} {card.symbol}.", move.verb, seat, move.cards))

    # 4 and 5. After a knock all hands are shown, and the players settle.

    def _showdown(self, knocker: int) -> Self:
        counts = [deadwood(hand) for hand in self.hands]
        scores, winners = settle(counts, knocker), collectors(counts, knocker)
        names, low = listed(f"Seat {seat}" for seat in winners), min(counts)
        if counts[knocker] == 0:
            how = f"Rummy! {names} had no deadwood at all."
        elif winners == [knocker]:
            how = f"{names} had the lowest deadwood, so the knock succeeded."
        elif counts[knocker] == low:
            how = f"{names} tied with the knocker for the lowest deadwood, and won the tie."
        else:
            how = f"{names} had less deadwood than the knocker, so the knock failed."
        state = self.but(knocker=knocker).tell(Event(how, "end"))
        for seat, hand in enumerate(self.hands):
            text = f"Seat {seat}, with deadwood {counts[seat]}, {_account(seat, counts, knocker)}"
            state = state.tell(Event(f"{text}: {signed(scores[seat])}.", "score", seat, hand))
        return state.finish(scores, winners)

    # 6. The hand is void if the last card of the stock brings no knock, or at max_turns.

    def _void_if_stuck(self, seat: int) -> Self:
        if not self.stock:
            why = f"Seat {seat} drew the last card of the stock and did not knock"
        elif self.turns >= self.options.max_turns:
            why = f"Play reached max_turns ({self.turns}) with no knock"
        else:
            return self
        state = self.tell(Event(f"{why}, so the hand is void and nobody scores.", "end"))
        return state.finish(self.scores, ())

    # 7. A match is played to an agreed score.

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


def _account(seat: int, counts: Sequence[int], knocker: int) -> str:
    """What a seat paid and collected, in words."""
    winners, low = collectors(counts, knocker), min(counts)
    bonus = counts[knocker] == 0
    if seat in winners:
        gaps = [str(count - low) for count in counts if count > low] or ["0"]
        differences = f"the difference{'s' * (len(gaps) > 1)} ({' + '.join(gaps)})"
        parts = [f"{'shared' if winners[1:] else 'collected'} {differences}"]
        parts += [f"got {RUMMY_BONUS} from each opponent"] * bonus
    elif counts[seat] == low and seat == knocker:
        parts = ["neither paid nor collected"]
    else:
        parts = [f"paid the difference ({counts[seat] - low})"]
        parts += [f"paid {RUMMY_BONUS} for the rummy"] * bonus
    if counts[seat] < counts[knocker]:
        parts.append(f"got {PENALTY} from the knocker")
    if seat == knocker and (lower := sum(count < counts[seat] for count in counts)):
        whom = f"each of the {lower} lower hands" if lower > 1 else "the lower hand"
        parts.append(f"paid {PENALTY} to {whom}")
    return listed(parts)


register(KnockRummy, "rummy-show")
