"""The rules of Karma, numbered as in docs/games/karma.md."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations, groupby, product
from random import Random
from typing import Any, ClassVar, Self

from cardkit.card import JOKER, PACK, Card, Hand, cards
from cardkit.chance import shuffled
from cardkit.engine import (
    Event,
    Move,
    Options,
    Place,
    Setup,
    State,
    Verbs,
    highest,
    not_held,
    option,
    register,
    replaced,
    share,
)
from cardkit.errors import CardkitError, counted, listed
from cardkit.games.karma import wording
from cardkit.games.karma.view import KarmaView
from cardkit.inputs import whole

TWO, TEN, ACE = 2, 10, 14
RANKS = (TWO, ACE, *range(2, 14))  # Karma's rank for a joker, an ace, a two, ...
MAX_SWAPS = 100  # three are always enough; this stops a bot that never says "ready"
READY, PICK_UP = Move("ready"), Move("pick up")


def rank_of(card: Card | str) -> int:
    """Ranks run up to the ace, 14. A joker counts as a two."""
    return RANKS[(card if type(card) is Card else Card.parse(card)).rank]


def in_order(held: Iterable[Card]) -> Hand:
    return Hand(sorted(held, key=lambda card: (RANKS[card.rank], card.index)))


def may_follow(play: Any, last: Any, match_count: bool = True, burn: bool = False) -> bool:
    """Whether these cards may be laid on the last play, which is "" if the pile is empty.

    >>> may_follow("9H", "7S"), may_follow("9H", "7S 7C"), may_follow("2H", "7S 7C")
    (True, False, True)
    """
    play, last = cards(play), cards(last)
    if len(ranks := set(map(rank_of, play))) != 1:
        return False
    rank, (lowest, fewest) = ranks.pop(), demand(last, match_count)
    return is_wild(rank, burn) or (rank >= lowest and len(play) >= fewest)


def demand(last: Hand, match_count: bool = True) -> tuple[int, int]:
    """The lowest rank, and the fewest cards, that may follow a play."""
    rank = rank_of(last[0]) if last else TWO
    return rank, len(last) if match_count and rank != TWO else 1


def is_wild(rank: int, burn: bool = False) -> bool:
    """Whether even one card of this rank may be played on anything."""
    return rank == TWO or (burn and rank == TEN)


@cache
def _ways_to_lay(alike: tuple[Card, ...], fewest: int) -> list[Move]:
    """Each way to lay at least this many of some cards of one rank. The two jokers are alike."""
    sets = (some for n in range(fewest, len(alike) + 1) for some in combinations(alike, n))
    return [Move("", Hand(some)) for some in dict.fromkeys(sets)]


class KarmaOptions(Options):
    match_count: bool = option(True, "A play needs as many cards as the last one")
    burn: bool = option(False, "A ten, or four of a rank in a row, clears the pile away")
    max_turns: int = option(1000, "Turns before the hand is stopped and scored")


@register
class Karma(State[KarmaOptions]):
    name = "karma"
    title = "Karma"
    sizes = range(2, 7)
    verbs: ClassVar[Verbs] = {
        "": "cards",
        "swap": "cards",
        "ready": "nothing",
        "pick up": "nothing",
        "turn": "number",
    }
    option_type = KarmaOptions
    # Matching a pair makes a hand about three times as long.
    table_defaults: ClassVar[dict[str, Any]] = {"match_count": False}

    face_up: tuple[Hand, ...]
    face_down: tuple[Hand, ...]
    known: tuple[Hand, ...]  # the cards that everyone saw go into each hand
    stock: Hand  # the draw pile, top card first
    pile: Hand = Hand()
    last: Hand = Hand()  # the play on top of the pile
    burned: Hand = Hand()
    phase: str = "swap"
    swaps: int = 0  # by the player who is swapping now
    turns: int = 0

    @property
    def position(self) -> tuple[Any, ...]:
        """Whose turn it is and where the cards lie, without the story. It can go in a set."""
        rows = self.hands, self.face_up, self.face_down
        return self.phase, self.turn, *rows, self.stock, self.pile, self.last

    def count(self, seat: int) -> int:
        """How many cards a seat has, in all three rows."""
        seat = whole(seat, "The seat", 0, len(self.hands) - 1)
        return len(self.hands[seat]) + len(self.face_up[seat]) + len(self.face_down[seat])

    # A turn in outline. The numbered rules follow.

    @classmethod
    def read(cls, text: str) -> Move:
        move = super().read(text)
        return move if move.verb else Move("", in_order(move.cards))

    def legal(self, seat: int) -> Iterable[Move]:
        if self.phase == "swap":
            return [READY, *self._swaps(seat)]
        if row := self._row(seat):
            return self._plays(row) or [PICK_UP]
        return [Move("turn", detail=str(i + 1)) for i in range(len(self.face_down[seat]))]

    def refuse(self, seat: int, move: Move) -> str | None:
        if self.phase == "swap":
            return None if move.verb == "ready" else self._refuse_swap(seat, move)
        if move.verb in ("swap", "ready"):
            return wording.SWAPPING_IS_OVER
        if not (row := self._row(seat)):
            return self._refuse_turn(move)
        if move.verb == "turn":
            return wording.FACE_DOWN_LAST.format(row=row)
        if move.verb == "pick up":
            return self._refuse_pick_up(row)
        return self._refuse_row(seat, move.cards) or self._refuse_play(move.cards)

    def after(self, seat: int, move: Move) -> Self:
        if move.verb == "swap":
            return self._swap(seat, *move.cards)
        if move.verb == "ready":
            return self._ready(seat)
        if move.verb == "turn":
            state = self._turn(seat, int(move.detail) - 1)
        elif move.verb == "pick up":
            state = self._pick_up(seat, wording.PICKED_UP, self.pile)
        elif self.hands[seat]:
            state = self._lay(seat, in_order(move.cards))._refill(seat)
        else:
            state = self._lay_face_up(seat, in_order(move.cards))
        return state._burn(seat) if state._burns() else state._pass_on(seat, self.left_of(seat))

    # 1. Three cards face down, three face up and three in hand. Six players need two jokers.

    @classmethod
    def pack(cls, players: int) -> Hand:
        return PACK + Hand([JOKER, JOKER]) if players == 6 else PACK

    @classmethod
    def start(cls, setup: Setup) -> Self:
        seats = range(setup.players)
        up = [f"face-up row of seat {seat}" for seat in seats]
        down = [f"face-down row of seat {seat}" for seat in seats]
        stacked: dict[Any, Hand] = {}
        for seat, given in enumerate(setup.hands):
            if len(given) > 9:
                raise CardkitError(wording.OVERSTACKED.format(seat=seat, count=len(given)))
            stacked |= {seat: given[:3], up[seat]: given[3:6], down[seat]: given[6:]}
        plan = [row[seat] for row in (down, up, seats) for seat in setup.order * 3]
        got = setup.deal(cls.pack(setup.players), plan, stacked)
        state = cls(
            setup=setup,
            turn=setup.order[0],
            hands=tuple(in_order(got[seat]) for seat in seats),
            face_up=tuple(in_order(got[row]) for row in up),
            face_down=tuple(got[row] for row in down),
            known=(Hand(),) * setup.players,
            stock=got["stock"],
        )
        return state.tell(wording.DEALT.about(setup.dealer)).tell_hands()

    # 2. Before play, each may swap hand cards with their own face-up cards.

    def _swaps(self, seat: int) -> list[Move]:
        pairs = dict.fromkeys(product(self.hands[seat], self.face_up[seat]))  # jokers are alike
        return [Move("swap", Hand(pair)) for pair in pairs] if self.swaps < MAX_SWAPS else []

    def _refuse_swap(self, seat: int, move: Move) -> str | None:
        if move.verb != "swap":
            return wording.NOT_BEGUN
        if self.swaps >= MAX_SWAPS:
            return wording.TOO_MANY_SWAPS.format(limit=MAX_SWAPS)
        pairs = list(product(self.hands[seat], self.face_up[seat]))
        if move.cards not in pairs and move.cards[::-1] not in pairs:
            return wording.NOT_A_SWAP.format(hand=self.hands[seat], up=self.face_up[seat])
        return None

    def _swap(self, seat: int, given: Card, taken: Card) -> Self:
        hand, up = self.hands[seat], self.face_up[seat]
        if not (given in hand and taken in up):
            given, taken = taken, given
        return self.but(
            hands=replaced(self.hands, seat, in_order((*hand.without([given]), taken))),
            face_up=replaced(self.face_up, seat, in_order((*up.without([taken]), given))),
            known=replaced(self.known, seat, self._known_without(seat, [given]) + Hand([taken])),
            swaps=self.swaps + 1,
        ).tell(wording.SWAPPED.about(seat, Hand([given, taken]), given=given, taken=taken))

    def _ready(self, seat: int) -> Self:
        said = wording.FINISHED_SWAPPING if self.swaps else wording.SWAPPED_NOTHING
        state = self.but(turn=self.left_of(seat), swaps=0).tell(said.about(seat))
        return state._begin() if seat == self.dealer else state

    # 3. The first player from the dealer's left with the lowest rank in hand starts, twos aside.

    def _begin(self) -> Self:
        def lowest(seat: int) -> int:
            ranks = map(rank_of, self.hands[seat])
            return min((rank for rank in ranks if rank != TWO), default=ACE + 1)

        first = min(self.setup.order, key=lowest)
        return self.but(turn=first, phase="play").tell(wording.LED.about(first))

    # 4 and 5. A play is of one rank, and as high and as many as the last. A two is wild.

    def _plays(self, row: Hand) -> list[Move]:
        options, moves = self.options, []
        lowest, fewest = demand(self.last, options.match_count)
        for rank, alike in groupby(row, rank_of):
            if is_wild(rank, options.burn):
                moves += _ways_to_lay(tuple(alike), 1)
            elif rank >= lowest:
                moves += _ways_to_lay(tuple(alike), fewest)
        return moves

    def _refuse_play(self, play: Hand) -> str | None:
        if len(ranks := set(map(rank_of, play))) > 1:
            return wording.MIXED_RANKS.format(play=play)
        rank, burn = ranks.pop(), self.options.burn
        lowest, fewest = demand(self.last, self.options.match_count)
        if is_wild(rank, burn) or (rank >= lowest and len(play) >= fewest):
            return None
        fault = wording.TOO_LOW if rank < lowest else wording.TOO_FEW
        return fault.format(play=play, last=self.last, needed=wording.needed(lowest, fewest, burn))

    def _lay(self, seat: int, play: Hand) -> Self:
        return self.but(
            hands=replaced(self.hands, seat, self.hands[seat].without(play)),
            known=replaced(self.known, seat, self._known_without(seat, play)),
            pile=self.pile + play,
            last=play,
        ).tell(wording.PLAYED.about(seat, play))

    # 6. Refill the hand to three cards while the draw pile lasts.

    def _refill(self, seat: int) -> Self:
        hand = self.hands[seat]
        if len(hand) >= 3 or not self.stock:
            return self
        drawn = self.stock[: 3 - len(hand)]
        hands = replaced(self.hands, seat, in_order(hand + drawn))
        state = self.but(hands=hands, stock=self.stock[len(drawn) :])
        return state.whisper([seat], wording.DREW.about(seat, drawn))

    # 7. A player who cannot play picks up the pile.

    def _refuse_pick_up(self, row: Hand) -> str | None:
        plays = self._plays(row)
        return wording.MUST_PLAY.format(play=plays[0].cards) if plays else None

    def _pick_up(self, seat: int, said: Event, shown: Hand) -> Self:
        return self.but(
            hands=replaced(self.hands, seat, in_order(self.hands[seat] + self.pile)),
            known=replaced(self.known, seat, self.known[seat] + self.pile),
            pile=Hand(),
            last=Hand(),
        ).tell(said.about(seat, shown, last=self.last, size=counted(len(self.pile), "card")))

    # 8. With hand and draw pile gone, play from the face-up row.

    def _row(self, seat: int) -> Hand:
        return self.hands[seat] or self.face_up[seat]

    def _refuse_row(self, seat: int, play: Hand) -> str | None:
        reason = not_held(play, self._row(seat))
        if reason and not not_held(play, self.hands[seat] + self.face_up[seat]):
            return wording.HAND_FIRST.format(hand=self.hands[seat])
        return reason

    def _lay_face_up(self, seat: int, play: Hand) -> Self:
        up = replaced(self.face_up, seat, self.face_up[seat].without(play))
        state = self.but(face_up=up, pile=self.pile + play, last=play)
        return state.tell(wording.PLAYED_FACE_UP.about(seat, play))

    # 9. Last come the face-down cards, unseen. Only the rank of one matters.

    def _refuse_turn(self, move: Move) -> str | None:
        if move in (turns := self.moves()):
            return None
        return wording.MUST_TURN.format(turns=listed((f"'{turn}'" for turn in turns), "or"))

    def _turn(self, seat: int, index: int) -> Self:
        down = self.face_down[seat]
        card, rest = down[index : index + 1], down[:index] + down[index + 1 :]
        state = self.but(face_down=replaced(self.face_down, seat, rest), pile=self.pile + card)
        if may_follow(card, self.last, match_count=False, burn=self.options.burn):
            return state.but(last=card).tell(wording.STOOD.about(seat, card))
        return state._pick_up(seat, wording.FELL, card)

    # 10. The last player with cards loses, and deals next. The first dealer cuts highest.

    def _pass_on(self, seat: int, turn: int) -> Self:
        while not (self._row(turn) or self.face_down[turn]):
            turn = self.left_of(turn)
        state = self.but(turn=turn, turns=self.turns + 1)
        if not (self._row(seat) or self.face_down[seat]):
            return state.tell(wording.WENT_OUT.about(seat))._end_if_over()
        return state._end_if_over() if state.turns >= self.options.max_turns else state

    def _end_if_over(self) -> Self:
        counts = [self.count(seat) for seat in range(self.players)]
        stopped = counts.count(0) < self.players - 1
        if stopped and self.turns < self.options.max_turns:
            return self
        losers = highest(counts)
        loss = share(-1, len(losers))
        scores = [loss if seat in losers else 0 for seat in range(self.players)]
        state = self.tell(wording.lost(losers, loss, self.turns if stopped else None))
        return state.finish(scores, (seat for seat in range(self.players) if seat not in losers))

    def next_dealer(self) -> int:
        return min(self.setup.order, key=lambda seat: self.scores[seat])

    @classmethod
    def first_dealer(cls, players: int, rng: Random) -> tuple[int, str]:
        seats, cuts = list(range(players)), []
        while len(seats) > 1:
            cuts.append(cut := dict(zip(seats, map(rank_of, shuffled(PACK, rng)), strict=False)))
            seats = [seat for seat in seats if cut[seat] == max(cut.values())]
        return seats[0], wording.won_the_cut(seats[0], cuts)

    # The house rule: a ten, or four of a rank in a row, clears the pile and earns another go.

    def _burns(self) -> bool:
        if not (self.options.burn and self.pile):
            return False
        top = [rank_of(card) for card in self.pile[-4:]]
        return top[-1] == TEN or top.count(top[-1]) == 4

    def _burn(self, seat: int) -> Self:
        said = wording.burned(seat, rank_of(self.pile[-1]), goes_again=self.count(seat) > 0)
        state = self.but(pile=Hand(), last=Hand(), burned=self.burned + self.pile)
        return state.tell(said)._pass_on(seat, turn=seat)

    # Who knows what.

    def _known_without(self, seat: int, gone: Iterable[Card]) -> Hand:
        known = list(self.known[seat])
        for card in gone:
            if card in known:
                known.remove(card)
        return Hand(known)

    def seen_by(self, seat: int) -> KarmaView:
        lowest, fewest = demand(self.last, self.options.match_count)
        return KarmaView(
            **self.common(seat),
            phase=self.phase,
            pile=self.pile,
            last=self.last,
            lowest=lowest,
            fewest=fewest,
            stock=len(self.stock),
            burned=self.burned,
            face_up=self.face_up,
            face_down=tuple(map(len, self.face_down)),
            in_hand=tuple(map(len, self.hands)),
            known=self.known,
            turns=self.turns,
        )

    def places(self) -> Iterator[Place]:
        yield Place(self.stock)
        yield Place(self.pile + self.burned, range(self.players))
        for seat, hand in enumerate(self.hands):
            yield Place(hand, [seat])
            yield Place(self.face_up[seat], range(self.players))
            yield Place(self.face_down[seat])
