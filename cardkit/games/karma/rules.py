"""Karma: do not be the last one left with cards. See docs/games/karma.md."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations, groupby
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
    not_held,
    option,
    register,
    replaced,
    share,
    signed,
)
from cardkit.errors import CardkitError, counted, listed
from cardkit.games.karma.view import KarmaView, in_words, needed
from cardkit.inputs import whole

TWO, TEN, ACE = 2, 10, 14
RANKS = (TWO, ACE, *range(2, 14))  # Karma's rank for a joker, an ace, a two, ...
MAX_SWAPS = 100  # three are always enough; this stops a bot that never says "ready"
READY, PICK_UP = Move("ready"), Move("pick up")


def rank_of(card: Card | str) -> int:
    """Ranks run up to the ace, 14. A joker counts as a two."""
    return RANKS[(card if isinstance(card, Card) else Card.parse(card)).rank]


def may_follow(play: Any, last: Any, match_count: bool = True, burn: bool = False) -> bool:
    """Whether these cards may be laid on the last play, which is "" if the pile is empty.

    >>> may_follow("9H", "7S"), may_follow("9H", "7S 7C"), may_follow("2H", "7S 7C")
    (True, False, True)
    """
    play, last = cards(play), cards(last)
    if len(set(map(rank_of, play))) != 1:
        return False
    lowest, fewest = demand(last, match_count)
    return is_wild(rank_of(play[0]), burn) or (rank_of(play[0]) >= lowest and len(play) >= fewest)


def demand(last: Hand, match_count: bool = True) -> tuple[int, int]:
    """The lowest rank, and the fewest cards, that may follow a play."""
    rank = rank_of(last[0]) if last else TWO
    return rank, len(last) if match_count and rank != TWO else 1


def is_wild(rank: int, burn: bool = False) -> bool:
    """Whether even one card of this rank may be played on anything."""
    return rank == TWO or (burn and rank == TEN)


def in_order(held: Iterable[Card]) -> Hand:
    return Hand(sorted(held, key=lambda card: (RANKS[card.rank], card.index)))


def burns(pile: Hand) -> str | None:
    """What clears this pile away under the house rule, if anything does."""
    top = [rank_of(card) for card in pile[-4:]]
    if top[-1:] == [TEN]:
        return "The ten"
    return f"{in_words(top[0], 4).capitalize()} in a row" if top[:1] * 4 == top != [] else None


@cache
def _plays(alike: tuple[Card, ...], fewest: int) -> list[Move]:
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
    known: tuple[Hand, ...]
    stock: Hand  # the draw pile, top card first
    pile: Hand = Hand()
    last: Hand = Hand()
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
        seat = whole(seat, "The seat", 0, len(self.hands) - 1)
        return len(self.hands[seat]) + len(self.face_up[seat]) + len(self.face_down[seat])

    # 1. Three cards face down, three face up and three in hand. Six players need two jokers.

    @classmethod
    def pack(cls, players: int) -> Hand:
        return PACK + [JOKER] * (2 if players == 6 else 0)

    @classmethod
    def start(cls, setup: Setup) -> Self:
        seats, stacked = range(setup.players), {}
        for seat, given in enumerate(setup.hands):
            if len(given) > 9:
                raise CardkitError(
                    f"Seat {seat} has room for 9 cards (3 in hand, then 3 face up, then 3 face "
                    f"down), not {len(given)}. Stack fewer there."
                )
            stacked[f"face-up row of seat {seat}"] = given[3:6]
            stacked[f"face-down row of seat {seat}"] = given[6:]
        up, down = list(stacked)[::2], list(stacked)[1::2]
        plan = [row[seat] for row in (down, up, seats) for seat in setup.order * 3]
        in_hand = setup.but(hands=tuple(given[:3] for given in setup.hands))
        got = in_hand.deal(cls.pack(setup.players), plan, dict(stacked.items()))
        state = cls(
            setup=setup,
            turn=setup.order[0],
            hands=tuple(in_order(got[seat]) for seat in seats),
            face_up=tuple(in_order(got[row]) for row in up),
            face_down=tuple(got[row] for row in down),
            known=(Hand(),) * setup.players,
            stock=got["stock"],
        )
        dealt = f"Seat {setup.dealer} dealt three cards each face down, face up and in hand."
        return state.tell(Event(dealt, "start", setup.dealer)).tell_hands()

    @classmethod
    def read(cls, text: str) -> Move:
        move = super().read(text)
        return move if move.verb else Move("", in_order(move.cards))

    def legal(self, seat: int) -> Iterable[Move]:
        hand, up = self.hands[seat], self.face_up[seat]
        if self.phase == "swap":
            swaps = (Move("swap", Hand([a, b])) for a in hand for b in up)
            return [READY, *dict.fromkeys(swaps)] if self.swaps < MAX_SWAPS else [READY]
        if hand or up:
            return self._playable(hand or up) or [PICK_UP]
        return [Move("turn", detail=str(i + 1)) for i in range(len(self.face_down[seat]))]

    def refuse(self, seat: int, move: Move) -> str | None:
        if self.phase == "swap":
            return self._refuse_swap(seat, move)
        if move.verb in ("swap", "ready"):
            return "Play has begun, so the time for swapping is over."
        if row := self.hands[seat] or self.face_up[seat]:
            return self._refuse_play(seat, row, move)
        if move not in (turns := self.moves()):
            choices = listed((repr(str(turn)) for turn in turns), "or")
            return f"You have only face-down cards, so you must turn one unseen: {choices}."
        return None

    def after(self, seat: int, move: Move) -> Self:
        if move.verb == "swap":
            return self._swap(seat, *move.cards)
        if move.verb == "ready":
            return self._ready(seat)
        if move.verb == "turn":
            state = self._turn(seat, int(move.detail) - 1)
        elif move.verb == "pick up":
            said = f"Seat {seat} could not follow {self.last}, and picked up"
            state = self._pick_up(seat, said, Hand())
        else:
            state = self._lay(seat, in_order(move.cards))
        return state._pass_on(seat)

    # 2. Before play, each may swap hand cards with their own face-up cards.

    def _refuse_swap(self, seat: int, move: Move) -> str | None:
        if move.verb == "ready":
            return None
        if move.verb != "swap":
            return "Play has not begun. Swap cards if you wish, and then say 'ready'."
        if self.swaps >= MAX_SWAPS:
            return f"You have swapped {MAX_SWAPS} times, which is the limit. Say 'ready'."
        if not {move.cards, move.cards[::-1]} & {each.cards for each in self.moves()}:
            return (
                f"A swap is one card from your hand ({self.hands[seat]}) "
                f"for one of your face-up cards ({self.face_up[seat]})."
            )
        return None

    def _swap(self, seat: int, given: Card, taken: Card) -> Self:
        hand, up = self.hands[seat], self.face_up[seat]
        if not (given in hand and taken in up):
            given, taken = taken, given
        said = f"Seat {seat} laid {given} face up and took {taken} in hand."
        known = Hand([*self._known_without(seat, [given]), taken])
        return self.but(
            hands=replaced(self.hands, seat, in_order((*hand.without([given]), taken))),
            face_up=replaced(self.face_up, seat, in_order((*up.without([taken]), given))),
            known=replaced(self.known, seat, known),
            swaps=self.swaps + 1,
        ).tell(Event(said, "swap", seat, Hand([given, taken])))

    # 3. The first player from the dealer's left with the lowest rank in hand starts, twos aside.

    def _ready(self, seat: int) -> Self:
        said = f"Seat {seat} {'finished swapping' if self.swaps else 'swapped nothing'}."
        state = self.but(turn=self.left_of(seat), swaps=0).tell(Event(said, "ready", seat))
        if seat != self.dealer:
            return state
        held = [(s, rank_of(card)) for s in self.setup.order for card in self.hands[s]]
        first, _ = min((pair for pair in held if pair[1] != TWO), key=lambda pair: pair[1])
        said = f"Seat {first} got the lead, as first to hold the lowest rank in hand, twos aside."
        return state.but(turn=first, phase="play").tell(Event(said, "start", first))

    # 4. A play is of one rank, and as high and as many as the last. A two is wild.

    def _playable(self, row: Hand) -> list[Move]:
        options = self.options
        lowest, fewest = demand(self.last, options.match_count)
        moves = []
        for rank, alike in groupby(row, rank_of):
            if is_wild(rank, options.burn):
                moves += _plays(tuple(alike), 1)
            elif rank >= lowest:
                moves += _plays(tuple(alike), fewest)
        return moves

    def _refuse_play(self, seat: int, row: Hand, move: Move) -> str | None:
        play, last, options = move.cards, self.last, self.options
        if move.verb == "turn":
            return f"Face-down cards come last. You still have {row} to play."
        if move.verb == "pick up":
            plays = self._playable(row)
            return f"You can play {plays[0].cards}, and one who can must." if plays else None
        if reason := not_held(play, row):
            if self.hands[seat] and not not_held(play, row + self.face_up[seat]):
                return f"Face-up cards wait until your hand is empty, and you still hold {row}."
            return reason
        if len(ranks := set(map(rank_of, play))) > 1:
            return f"Cards played together must be of one rank, and {play} are not."
        rank, (lowest, fewest) = ranks.pop(), demand(last, options.match_count)
        if is_wild(rank, options.burn) or (rank >= lowest and len(play) >= fewest):
            return None
        fault = "that is too low" if rank < lowest else "those are too few cards"
        need = needed(lowest, fewest, options.burn)
        return f"You cannot lay {play} on {last}: {fault}. You need {need}."

    # 5 and 7. Draw back up to three. With hand and draw pile gone, play the face-up cards.

    def _lay(self, seat: int, play: Hand) -> Self:
        if not self.hands[seat]:
            up = replaced(self.face_up, seat, self.face_up[seat].without(play))
            event = Event(f"Seat {seat} played {play} from the face-up row.", "play", seat, play)
            return self.but(face_up=up, pile=self.pile + play, last=play).tell(event)
        hand = self.hands[seat].without(play)
        state = self.but(
            hands=replaced(self.hands, seat, hand),
            known=replaced(self.known, seat, self._known_without(seat, play)),
            pile=self.pile + play,
            last=play,
        ).tell(Event(f"Seat {seat} played {play}.", "play", seat, play))
        if len(hand) >= 3 or not self.stock:
            return state
        drawn = self.stock[: 3 - len(hand)]
        hands = replaced(self.hands, seat, in_order(hand + drawn))
        event = Event(f"Seat {seat} drew {drawn}.", "draw", seat, drawn)
        return state.but(hands=hands, stock=self.stock[len(drawn) :]).whisper([seat], event)

    # 6. A player who cannot play picks up the pile.

    def _pick_up(self, seat: int, said: str, turned: Hand) -> Self:
        pile = self.pile + turned
        said += f" {counted(len(pile), 'card')}."
        return self.but(
            hands=replaced(self.hands, seat, in_order(self.hands[seat] + pile)),
            known=replaced(self.known, seat, self.known[seat] + pile),
            pile=Hand(),
            last=Hand(),
        ).tell(Event(said, "show" if turned else "pick up", seat, turned or pile))

    # 8. Last come the face-down cards, unseen. Only the rank of one matters.

    def _turn(self, seat: int, index: int) -> Self:
        down = self.face_down[seat]
        card = down[index : index + 1]
        state = self.but(face_down=replaced(self.face_down, seat, down[:index] + down[index + 1 :]))
        said = f"Seat {seat} turned up {card}"
        if not may_follow(card, self.last, match_count=False, burn=self.options.burn):
            return state._pick_up(seat, f"{said}, too low for {self.last}, and picked up", card)
        state = state.but(pile=self.pile + card, last=card)
        return state.tell(Event(f"{said}, and it stood.", "play", seat, card))

    # The house rule of burning; then the turn passes to the next player who has cards.

    def _pass_on(self, seat: int) -> Self:
        state, turn = self, self.left_of(seat)
        if self.options.burn and (cause := burns(self.pile)):
            again = f", so Seat {seat} had another go" if self.count(seat) else ""
            state = self.but(pile=Hand(), last=Hand(), burned=self.burned + self.pile)
            state, turn = state.tell(Event(f"{cause} cleared the pile{again}.", "burn", seat)), seat
        if not self.count(seat):
            state = state.tell(Event(f"Seat {seat} went out, with no cards left.", "out", seat))
        while not self.count(turn):
            turn = self.left_of(turn)
        state = state.but(turn=turn, turns=self.turns + 1)
        may_end = not self.count(seat) or state.turns >= self.options.max_turns
        return state._end_if_over() if may_end else state

    # 9. The last player with cards loses, and deals next. The first dealer cuts highest.

    def _end_if_over(self) -> Self:
        counts = [self.count(seat) for seat in range(self.players)]
        losers = [seat for seat, count in enumerate(counts) if count == max(counts)]
        names, loss = listed(f"Seat {seat}" for seat in losers), share(-1, len(losers))
        if counts.count(0) == self.players - 1:
            why = f"Only {names} still had cards, and so lost"
        elif self.turns >= self.options.max_turns:
            why = f"Play reached max_turns ({self.turns}). {names} had the most cards, and so lost"
        else:
            return self
        scores = [loss if seat in losers else 0 for seat in range(self.players)]
        state = self.tell(Event(f"{why}: {signed(loss)}{' each' * (len(losers) > 1)}.", "score"))
        return state.finish(scores, (seat for seat, score in enumerate(scores) if not score))

    def next_dealer(self) -> int:
        return min(self.setup.order, key=lambda seat: self.scores[seat])

    @classmethod
    def first_dealer(cls, players: int, rng: Random) -> tuple[int, str]:
        seats, said = list(range(players)), []
        while len(seats) > 1:
            cut = dict(zip(seats, map(rank_of, shuffled(PACK, rng)), strict=False))
            said.append(listed(f"Seat {seat} cut {in_words(rank)}" for seat, rank in cut.items()))
            seats = [seat for seat in seats if cut[seat] == max(cut.values())]
        return seats[0], f"{'. After a tie, '.join(said)}. Seat {seats[0]} won the first deal."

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
