"""Go Fish, written from docs/adding-a-game.ipynb with only the public names."""

from cardkit.card import PACK, Hand
from cardkit.engine import (
    Button,
    Event,
    Layout,
    Move,
    Place,
    State,
    View,
    Zone,
    face_down,
    highest,
    not_held,
    replaced,
)


def of_rank(rank, held):
    return Hand(card for card in held if card.rank == rank)


class FishView(View):
    counts: tuple[int, ...]
    known: tuple[Hand, ...]
    books: tuple[Hand, ...]
    stock: int

    def layout(self):
        zones = [Zone("Stock", face_down(self.stock), style="pile")]
        for seat, known in enumerate(self.known):
            mine = seat == self.seat
            theirs = [*known, *face_down(self.counts[seat] - len(known))]
            zones.append(Zone("Hand", sorted(self.hand) if mine else theirs, seat, pick=mine))
            zones.append(Zone("Books", self.books[seat], seat))
        others = (seat for seat in range(self.players) if seat != self.seat)
        asks = [Button("Ask", f"ask {{}} {seat}", seat=seat) for seat in others]
        prompt = "Click a card, and then ask a player."
        return Layout("The most books wins.", zones, prompt, asks, click="", select=1)


class GoFish(State):
    """Show a card, and ask a player for all of its rank. If they have any, go again; if not,
    draw a card. Four of a rank make a book. When a hand or the stock is empty, most books wins."""

    name, title, sizes = "go-fish", "Go Fish", range(2, 7)
    verbs = {"ask": "cards and number"}  # noqa: RUF012

    stock: Hand
    known: tuple[Hand, ...]  # the cards in each hand that everyone has seen
    books: tuple[Hand, ...]

    @classmethod
    def start(cls, setup):
        got, nothing = setup.deal(PACK, setup.order * 5), (Hand(),) * setup.players
        hands = tuple(got[seat] for seat in range(setup.players))
        table = {"stock": got["stock"], "known": nothing, "books": nothing}
        return cls(setup=setup, turn=setup.order[0], hands=hands, **table).tell_hands()

    def legal(self, seat):
        others = [str(other) for other in range(self.players) if other != seat]
        return [Move("ask", Hand([card]), other) for card in self.hands[seat] for other in others]

    def refuse(self, seat, move):
        if move in self.legal(seat):
            return None
        return not_held(move.cards, self.hands[seat]) or "Show one card, and ask another player."

    def after(self, seat, move):
        (card,), other = move.cards, int(move.detail)
        state = self.tell(Event(f"Seat {seat} showed {card} and asked Seat {other}."))
        if given := of_rank(card.rank, self.hands[other]):
            state = state.tell(Event(f"Seat {other} gave {given}.")).losing(other, given)
            state = state.gaining(seat, given, shown=move.cards + given)
        else:
            drawn = self.stock[:1]
            state = state.but(stock=self.stock[1:], turn=self.left_of(seat))
            drew = Event(f"Seat {seat} drew {drawn}.")
            state = state.whisper([seat], drew, Event(f"Seat {seat} went fishing."))
            state = state.gaining(seat, drawn, shown=move.cards)
        if state.stock and all(state.hands):
            return state
        scores = [len(books) // 4 for books in state.books]
        return state.finish(scores, highest(scores))

    def losing(self, seat, gone):
        known = Hand(card for card in self.known[seat] if card not in gone)
        hands = replaced(self.hands, seat, self.hands[seat].without(gone))
        return self.but(hands=hands, known=replaced(self.known, seat, known))

    def gaining(self, seat, new, shown):
        hand, known = self.hands[seat] + new, Hand(sorted({*self.known[seat], *shown}))
        state = self.but(
            hands=replaced(self.hands, seat, hand), known=replaced(self.known, seat, known)
        )
        if len(book := of_rank(new[0].rank, hand)) < 4:
            return state
        state = state.but(books=replaced(self.books, seat, self.books[seat] + book))
        return state.losing(seat, book).tell(Event(f"Seat {seat} laid down {book}."))

    def seen_by(self, seat):
        table = {"known": self.known, "books": self.books, "stock": len(self.stock)}
        return FishView(**self.common(seat), **table, counts=tuple(map(len, self.hands)))

    def places(self):
        yield Place(self.stock)
        for seat, known in enumerate(self.known):
            yield Place(known + self.books[seat], seen_by=range(self.players))
            yield Place(self.hands[seat].without(known), seen_by=[seat])
