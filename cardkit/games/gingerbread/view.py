"""What one seat sees of Ruth's Gingerbread, and how the table lays it out."""

from typing import Literal

from cardkit.card import JOKER, Card, Hand
from cardkit.engine import Button, Layout, View, Zone, face_down
from cardkit.errors import counted

Phase = Literal["draw", "choose", "answer"]


class GingerbreadView(View):
    phase: Phase  # to draw; to keep, trade or shout; to grab or look
    middle: int  # how many cards are in the spread
    direction: int  # 1 if play passes to the next higher seat, −1 if to the next lower
    drawer: int  # whose go it is, even while the others answer a shout
    drawn: Card | None  # the card just taken, in its taker's view only
    total: int  # what this seat's hand is worth
    counts: tuple[int, ...]  # how many cards each seat holds
    high_cards: tuple[Card | None, ...]
    known: tuple[Hand, ...]  # the cards of each hand that this seat has seen, now or earlier
    out: tuple[int, ...]
    bluffs: tuple[tuple[int, Card], ...]  # who has bluffed, with what

    def layout(self) -> Layout:
        prompt, buttons = self._task()
        draws = ("draw",) * self.middle if self.phase == "draw" and self.turn == self.seat else ()
        zones = [Zone("Middle", face_down(self.middle), style="spread", clicks=draws)]
        if self.is_over and not self.middle:
            zones = [Zone("The real joker", [JOKER], note=f"found by Seat {self.drawer}")]
        elif self.phase != "draw" and not self.is_over:
            shout = "“Joker!”" if self.phase == "answer" else ""
            zones.append(Zone(f"Seat {self.drawer}'s card", [self.drawn], note=shout))
        if self.bluffs:
            zones.append(Zone("Bluffs", [card for _, card in self.bluffs]))
        return Layout(
            status=self._status(),
            zones=[*zones, *(zone for seat in range(self.players) for zone in self._hand(seat))],
            prompt=prompt,
            buttons=buttons,
            click="",
            notes=[self._note(seat) for seat in range(self.players)],
        )

    def _status(self) -> str:
        if self.is_over:
            alone = len(self.out) == self.players - 1
            return "Only one player is left in." if alone else "The joker is found."
        if self.phase == "answer":
            return f"Seat {self.drawer} shouted “Joker!” Is it the joker, or a bluff?"
        way = f" Play runs to the {'left' if self.direction == 1 else 'right'}."
        return "The highest total wins when the joker is found." + (way if self.players > 2 else "")

    def _note(self, seat: int) -> str:
        if seat in self.out:
            return "out"
        worth = f", worth {self.total}" if seat == self.seat and not self.is_over else ""
        return counted(self.counts[seat], "card") + worth

    def _hand(self, seat: int) -> list[Zone]:
        if (high := self.high_cards[seat]) is None:
            return []
        held = Hand(sorted(self.known[seat], key=lambda card: (card.rank > 1, -card.rank)))
        if self.is_over:
            return [Zone("Hand", held, seat)]
        rest = held.without([high]) if seat == self.seat else face_down(self.counts[seat] - 1)
        on_show = Zone("On show", [high], seat)
        return [on_show, Zone("Hidden", rest, seat)] if rest else [on_show]

    def _task(self) -> tuple[str, list[Button]]:
        if self.turn != self.seat:
            return "", []
        if self.phase == "draw":
            return "Take a card from the middle.", [Button("Draw", "draw")]
        if self.phase == "answer":
            _, grab, look = self.options.speeds
            return "Grab, and be out if it is a bluff? Or look first, and be safe but slow?", [
                Button("Look first", "look", note=f"speed {look}"),
                Button("Grab", "grab", note=f"speed {grab}"),
            ]
        if self.drawn is JOKER:
            return "You drew the joker!", [Button("Shout “Joker!”", "shout")]
        others = [move.detail for move in self.legal if move.detail]
        grid = len(others) > 2  # too many to stand beside Keep
        trades = [
            Button(f"Trade with Seat {seat}", f"trade {seat}", row=1 + i // 3 if grid else 0)
            for i, seat in enumerate(others)
        ]
        trade = ", trade your whole hand" if trades else ""
        ask = f"Keep {self.drawn}{trade}, or give it up to bluff."
        return ask, [Button("Keep", "keep"), *trades, Button("Bluff “Joker!”", "shout")]
