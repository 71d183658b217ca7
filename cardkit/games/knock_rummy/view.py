"""What a Knock Rummy player sees, and how the table shows it."""

from collections.abc import Iterator

from cardkit.card import PACK, Card, Hand
from cardkit.engine import Button, Layout, View, Zone, face_down
from cardkit.games.knock_rummy.melds import after_discarding, best_melds, deadwood


class RummyView(View):
    discards: Hand  # the top one last
    stock: int  # how many cards are left in it
    drawn: bool  # whether the player to move has taken a card, and so must now discard
    taken: Card | None  # that card, if it came from the discards
    counts: tuple[int, ...]  # how many cards each seat has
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
        draws = ["draw"] * self.stock if mine else []
        takes = ["take"] * len(self.discards) if mine else []
        zones = [
            Zone("Stock", face_down(self.stock), style="pile", clicks=draws),
            Zone("Discards", self.discards, style="pile", clicks=takes),
        ]
        notes = []
        for seat, known in enumerate(self.known):
            if self.shown or seat == self.seat:
                hand = self.shown[seat] if self.shown else self.hand
                zones += _grouped(hand, seat, pick=mine and self.drawn)
                facts = {"knocked": seat == self.knocker, "no deadwood": deadwood(hand) == 0}
                notes.append(", ".join(fact for fact, holds in facts.items() if holds))
            else:
                zones.append(Zone("Hand", face_down(self.counts[seat]), seat))
                notes.append(f"took {known}" if known else "")
        prompt = "Draw from the stock, or take the top discard."
        buttons = [Button("Draw", "draw"), Button(f"Take {self.discards[-1:]}", "take")]
        if mine and self.drawn:
            card, left = self.best_discard()
            prompt = "Click a card to discard it, or knock to end the hand."
            note = f"(discard {card}, show deadwood {left})"
            buttons = [
                Button("Knock", f"knock {card.code}", note=note),
                Button("Discard it and knock", "knock {}"),
            ]
        select = 1 if self.drawn else 0
        return Layout(self._status(), zones, prompt, buttons, "discard {}", select, notes)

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
