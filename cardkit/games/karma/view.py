"""What a Karma player sees, and how the table shows it."""

from collections import Counter
from collections.abc import Iterator

from cardkit.card import JOKER, PACK, RANK_NAMES, RANKS, Card, Hand
from cardkit.engine import Button, Layout, Move, View, Zone, face_down, replaced
from cardkit.errors import counted, listed


def in_words(rank: int, count: int = 1) -> str:
    """Some cards of a rank.

    >>> in_words(14), in_words(6, 3)
    ('an ace', 'three sixes')
    """
    name = RANK_NAMES[1 if rank == 14 else rank]
    if count == 1:
        return f"{'an' if name[0] in 'ae' else 'a'} {name}"
    return f"{RANK_NAMES[count]} {name}{'es' if name == 'six' else 's'}"


def needed(lowest: int, fewest: int, burn: bool) -> str:
    """What may be played next, in words.

    >>> needed(7, 1, burn=False)
    'a seven or higher, or a two'
    """
    if lowest == 2:
        return "any card, or several of one rank"
    higher = ", or as many of a higher rank" if fewest > 1 else " or higher"
    usual = "at least " * (fewest > 1) + in_words(lowest, fewest) + higher * (lowest < 14)
    return f"{usual}, or a two{' or a ten' * burn}"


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
        pack = Counter(PACK + [JOKER] * (2 if self.players == 6 else 0))
        return Hand((pack - Counter(card for row in rows for card in row)).elements())

    def layout(self) -> Layout:
        under = f"{counted(len(self.pile), 'card')} in all" if self.pile else "empty"
        zones = [
            Zone("Draw pile", face_down(self.stock), style="pile"),
            Zone("Pile", self.last, note=under),
            *[Zone("Cleared", face_down(len(self.burned)), style="pile")] * self.options.burn,
            *(zone for seat in range(self.players) for zone in self._rows(seat)),
        ]
        notes = [counted(count, "card") if count else "out" for count in self.counts]
        if self.phase == "swap":
            status = "The last player with cards loses. First, swap if you wish."
            prompt = "Select a hand card and a face-up card to swap, or press Ready."
            buttons = [Button("Swap", "swap {}"), Button("Ready", "ready")]
            return Layout(status, zones, prompt, buttons, click="", select=2, notes=notes)
        status = (
            f"Turn {self.turns + 1}. Next: {needed(self.lowest, self.fewest, self.options.burn)}."
        )
        if self.is_over:
            status = f"{listed(f'Seat {i}' for i, score in enumerate(self.scores) if score)} lost."
        # Suits never matter, so one button does for all the plays of a rank and a size.
        sets = {" ".join(RANKS[c.rank or 2] for c in m.cards): m for m in self.legal if m.cards[1:]}
        buttons = [Button(ranks, str(move)) for ranks, move in sets.items()]
        prompt = "Click a card to play it" + ", or a button to play a set" * bool(sets) + "."
        if self.fewest > 1 and sets:
            prompt = (
                f"Click a card to play {self.fewest} of its rank, or a button to play that set."
            )
        if Move("pick up") in self.legal:
            prompt, buttons = (
                "You cannot play, so pick up the pile.",
                [Button("Pick up", "pick up")],
            )
        elif not (self.hand or self.face_up[self.seat]):
            prompt = "Turn one of your face-down cards, and hope."
        return Layout(status, zones, prompt, buttons, notes=notes)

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
