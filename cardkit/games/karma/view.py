"""What a Karma player sees, and how the table shows it."""

from collections import Counter
from collections.abc import Iterator

from cardkit.card import JOKER, PACK, RANKS, Card, Hand
from cardkit.engine import Button, Layout, Move, View, Zone, face_down, replaced
from cardkit.errors import counted, listed
from cardkit.games.karma.wording import needed


class KarmaView(View):
    phase: str  # "swap", then "play"
    pile: Hand  # the top card last
    last: Hand  # the play on top of it
    lowest: int  # the lowest rank that may follow it, from 2 to 14
    fewest: int  # and the fewest cards
    stock: int  # how many cards are in the draw pile
    burned: Hand
    face_up: tuple[Hand, ...]
    face_down: tuple[int, ...]  # how many cards each seat has face down
    in_hand: tuple[int, ...]  # and in hand
    known: tuple[Hand, ...]  # those in each hand that everyone has seen
    turns: int

    @property
    def counts(self) -> tuple[int, ...]:
        """How many cards each seat has, in all three rows."""
        rows = zip(self.in_hand, self.face_up, self.face_down, strict=True)
        return tuple(held + len(up) + down for held, up, down in rows)

    @property
    def unseen(self) -> Hand:
        """The cards that this seat has never seen."""
        hands = replaced(self.known, self.seat, self.hand)
        rows = (self.pile, self.burned, *self.face_up, *hands)
        pack = Counter((*PACK, JOKER, JOKER) if self.players == 6 else PACK)
        return Hand((pack - Counter(card for row in rows for card in row)).elements())

    def layout(self) -> Layout:
        under = f"{counted(len(self.pile), 'card')} in all" if self.pile else "empty"
        zones = [
            Zone("Draw pile", face_down(self.stock), style="pile"),
            Zone("Pile", self.last, note=under),
        ]
        if self.options.burn:
            zones.append(Zone("Cleared", face_down(len(self.burned)), style="pile"))
        for seat in range(self.players):
            zones += self._rows(seat)
        notes = [counted(count, "card") if count else "out" for count in self.counts]
        if self.phase == "swap":
            status = "The last player with cards loses. First, swap if you wish."
            prompt = "Select a hand card and a face-up card to swap, or press Ready."
            buttons = [Button("Swap", "swap {}"), Button("Ready", "ready")]
            return Layout(status, zones, prompt, buttons, click="", select=2, notes=notes)
        row = self.hand or self.face_up[self.seat]
        most = len(row) if len(row) > 1 and Move("pick up") not in self.legal else 0
        return Layout(self._status(), zones, *self._offer(), select=most, notes=notes)

    def _status(self) -> str:
        if self.is_over:
            return f"{listed(f'Seat {i}' for i, score in enumerate(self.scores) if score)} lost."
        need = needed(self.lowest, self.fewest, self.options.burn)
        return f"Turn {self.turns + 1}. Next: {need}."

    def _offer(self) -> tuple[str, list[Button]]:
        """The prompt and the buttons, once play has begun."""
        if Move("pick up") in self.legal:
            return "You cannot play, so pick up the pile.", [Button("Pick up", "pick up")]
        if not (self.hand or self.face_up[self.seat]):
            return "Turn one of your face-down cards, and hope.", []
        # A button for the largest set of each rank. A smaller one is played by selecting it.
        sets: dict[str, Move] = {}
        for move in self.legal:
            rank = RANKS[move.cards[0].rank or 2]
            if len(move.cards) > (len(sets[rank].cards) if rank in sets else 1):
                sets[rank] = move
        if not sets:
            return "Click a card to play it.", []
        how = "it, or a button to play a set"
        if self.fewest > 1:
            how = f"{self.fewest} of its rank, or a button to play them all"
        buttons = [Button(" ".join([rank] * len(m.cards)), str(m)) for rank, m in sets.items()]
        return f"Click a card to play {how}.", buttons

    def _rows(self, seat: int) -> Iterator[Zone]:
        mine, swapping, up = seat == self.seat, self.phase == "swap", self.face_up[seat]
        down = face_down(self.face_down[seat])
        if down and mine and not (self.hand or up):
            turns = [f"turn {i + 1}" for i in range(len(down))]
            yield Zone("Face down", down, seat, "row", pick=True, clicks=turns)
        elif down:
            yield Zone("Face down", down, seat)
        hand = self.hand if mine else face_down(self.in_hand[seat])
        for zone in (Zone("Face up", up, seat, "row"), Zone("Hand", hand, seat)):
            if zone.cards:
                clicks = [self._click(c) for c in zone.cards if c and mine and not swapping]
                yield zone._replace(pick=mine, clicks=clicks)

    def _click(self, card: Card) -> str:
        """The smallest play that uses this card; or just the card, to be told why not."""
        return next((str(move) for move in self.legal if card in move.cards), card.code)
