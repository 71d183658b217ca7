"""What one seat sees of a hand of 500, and how the table lays it out."""

from typing import Literal

from cardkit.card import JOKER, Hand, Suit
from cardkit.engine import Button, Layout, View, Zone, face_down
from cardkit.errors import counted
from cardkit.games.five_hundred.bids import BIDS, Bid
from cardkit.games.five_hundred.suits_and_tricks import Ranking, Trick, arranged

Phase = Literal["bid", "discard", "name", "play"]


class FiveHundredView(View):
    phase: Phase
    calls: tuple[tuple[int, Bid | None], ...]  # the auction; None is a pass
    bid: Bid | None  # the highest so far, and then the contract
    contractor: int | None  # who made that bid
    active: tuple[int, ...]  # the seats still bidding, and then those that play
    ranking: Ranking
    trick: Hand  # the cards played to this trick, the lead first
    led: Suit | None
    tricks: tuple[Trick, ...]  # the finished ones
    counts: tuple[int, ...]  # how many cards each seat holds
    discards: Hand  # in the contractor's view only
    open_hand: Hand  # the contractor's cards in open misère, after the first trick

    @property
    def partner(self) -> int:
        return (self.seat + 2) % 4

    @property
    def trumps(self) -> Suit | None:
        return self.ranking.trumps

    @property
    def played(self) -> Hand:
        """Every card played so far, in order."""
        return Hand(card for trick in self.tricks for card in trick.cards) + self.trick

    @property
    def order(self) -> tuple[int, ...]:
        """The seats in the order that they play to this trick."""
        leader = self.tricks[-1].winner if self.tricks else self.contractor or 0
        return tuple(sorted(self.active, key=lambda seat: (seat - leader) % 4))

    def taken(self, seat: int) -> int:
        """The tricks that a seat and its partner have won."""
        return sum(trick.winner % 2 == seat % 2 for trick in self.tricks)

    def layout(self) -> Layout:
        prompt, buttons = self._task()
        discarding = self.phase == "discard" and self.turn == self.seat
        return Layout(
            status=self._status(),
            zones=[*self._middle(), *(self._hand(seat) for seat in range(4) if self.counts[seat])],
            prompt=prompt,
            buttons=buttons,
            click="" if discarding else "{}",
            select=3 if discarding else 0,
            notes=[self._note(seat) for seat in range(4)],
        )

    def _status(self) -> str:
        if self.bid is None or self.contractor is None:
            return "Thrown in: all four passed." if self.is_over else "Auction: no bid yet."
        bid = f"{self.bid} by Seat {self.contractor}, worth {self.bid.value}."
        if self.phase == "bid":
            return f"Auction: the highest bid is {bid}"
        if named := self.ranking.named:
            bid += f" The joker is the top {named[:-1]}."
        if self.bid.misere:
            return f"Contract: {bid} Tricks avoided: {self.taken(self.contractor + 1)} of 10."
        ours, theirs = self.taken(self.contractor), self.taken(self.contractor + 1)
        return f"Contract: {bid} Tricks: contractors {ours}, defenders {theirs}."

    def _note(self, seat: int) -> str:
        facts = ["partner"] if seat == self.partner else []
        if self.phase == "bid":
            calls = [f"bid {bid}" if bid else "passed" for by, bid in self.calls if by == seat]
            if calls:
                facts.append(", ".join(calls[-2:]))
            return " · ".join(facts)
        if seat == self.contractor:
            facts.append("contractor")
        won = counted(sum(trick.winner == seat for trick in self.tricks), "trick")
        return " · ".join([*facts, won if seat in self.active else "sitting out"])

    def _hand(self, seat: int) -> Zone:
        if seat == self.seat:
            picking = self.phase in ("discard", "play") and seat in self.active
            shown = "on show to all" if self.open_hand and seat == self.contractor else ""
            return Zone("Hand", arranged(self.hand, *self.ranking), seat, note=shown, pick=picking)
        if seat == self.contractor and self.open_hand:
            return Zone("Open hand", arranged(self.open_hand, *self.ranking), seat)
        return Zone("Hand", face_down(self.counts[seat]), seat)

    def _middle(self) -> list[Zone]:
        if self.phase == "bid":
            return [Zone("Kitty", face_down(3))]
        if self.phase == "discard":
            took = next(event.cards for event in self.story if event.kind == "kitty")
            return [Zone("From the kitty", took, style="row")] if took else []
        zones = [
            Zone("Your discards" if self.discards else "Discards", self.discards or face_down(3))
        ]
        if self.tricks:
            seats, cards, _, winner = self.tricks[-1]
            labels = [f"Seat {seat} ★" if seat == winner else f"Seat {seat}" for seat in seats]
            zones.append(Zone("Last trick", cards, None, "row", f"won by Seat {winner}", labels))
        if self.trick:
            labels = [f"Seat {seat}" for seat in self.order[: len(self.trick)]]
            zones[1:] = [Zone("Trick", self.trick, None, "row", f"{self.led} led", labels)]
        return zones

    def _task(self) -> tuple[str, list[Button]]:
        if self.turn != self.seat:
            return "", []
        if self.phase == "bid":
            ask = "Bid the tricks that you and your partner will take, and the trumps; or pass."
            grid = sorted(map(_bid_button, BIDS), key=lambda button: button.row)
            return ask, [Button("Pass", "pass"), *grid]
        if self.phase == "discard":
            return "Select three cards to discard.", [Button("Discard", "discard {}")]
        if self.phase == "name":
            if JOKER not in self.hand:
                ask = "You have no joker. Every contractor is asked, so nobody can tell."
                return ask, [Button("Name no suit", "name none")]
            suits = [Button(f"Name {suit.symbol}", f"name {suit}") for suit in Suit]
            ask = "Make your joker the top card of a suit, or leave it with no suit."
            return ask, [*suits, Button("Name no suit", "name none")]
        trumps = f"{self.trumps.title()} are trumps." if self.trumps else "There are no trumps."
        if self.led:
            return f"Play a card, following {self.led} if you can. {trumps}", []
        calls = [Suit(move.detail) for move in self.legal if move.detail]
        leads = [Button(f"Joker as {suit.symbol}", f"joker {suit}") for suit in calls]
        ask = "Lead a card, or the joker as any suit." if calls else "Lead a card."
        return f"{ask} {trumps}", leads


def _bid_button(bid: Bid) -> Button:
    label = f"{bid.tricks} {bid.trumps.symbol if bid.trumps else 'NT'}"
    if bid.misere:
        return Button(str(bid).capitalize(), f"bid {bid.code}", 11, str(bid.value))
    return Button(label, f"bid {bid.code}", bid.tricks, str(bid.value))
