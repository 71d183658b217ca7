"""A game as it goes at a table: who sits where, every position so far, and which is on show."""

import json
import re
from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from cardkit.engine import Match, State
from cardkit.engine.move import MoveLike
from cardkit.engine.saving import from_json
from cardkit.errors import CardkitError, quoted, unknown
from cardkit.players import Bot, bot, bots

PERSON = "person"
MAX_NAME = 24
Game = State[Any] | Match
Player = str | Bot


class Position(NamedTuple):
    game: Game
    hand: State[Any]  # the hand on show: a match's last one, until the next is asked for


class Sitting:
    def __init__(
        self, game: Game, seats: Sequence[Player] | None, names: Sequence[str] | None
    ) -> None:
        self.positions = _so_far(game)
        self.shown = len(self.positions) - 1
        self.seats = _seated(self.hand, seats)
        self.people = [seat for seat, player in enumerate(self.seats) if player == PERSON]
        if not isinstance(names or (), list | tuple) or len(names or ()) > game.players:
            raise CardkitError(f"names is a list of at most {game.players} names, in seat order.")
        given = [
            " ".join(str("" if name is None else name).split())[:MAX_NAME] for name in names or ()
        ]
        self.given_names = given + [""] * (game.players - len(given))
        self.viewer = game.turn if game.turn in self.people else next(iter(self.people), 0)
        # People who share a screen all watch a deal, so nobody's cards show until they ask.
        self.covered = self.shared

    @property
    def shared(self) -> bool:
        return len(self.people) > 1

    @property
    def game(self) -> Game:
        return self.positions[self.shown].game

    @property
    def hand(self) -> State[Any]:
        return self.positions[self.shown].hand

    @property
    def looking_back(self) -> bool:
        return self.shown < len(self.positions) - 1

    @property
    def waiting_for(self) -> int | None:
        """The person who must take the laptop before the game goes on, if there is one."""
        turn = self.hand.turn
        if turn is None or self.looking_back:
            return None
        seat = turn if turn in self.people else self.viewer
        return seat if self.covered or seat != self.viewer else None

    @property
    def viewer_to_move(self) -> bool:
        return self.hand.turn == self.viewer and bool(self.people) and not self.looking_back

    @property
    def bot_to_move(self) -> bool:
        return not (self.hand.is_over or self.hand.turn in self.people or self.looking_back)

    def name(self, seat: int) -> str:
        usual = f"Player {seat}" if seat in self.people else f"Bot {seat}"
        return self.given_names[seat] or ("You" if self.people == [seat] else usual)

    def named(self, sentence: object) -> str:
        """A game's words, with names in place of seat numbers."""

        def swap(found: re.Match[str]) -> str:
            seat, whose = int(found[1]), found[2] or ""
            if seat >= len(self.seats):
                return found[0]
            if self.name(seat) != "You":
                return self.name(seat) + whose
            opens = found.string[: found.start()].rstrip()[-1:] in ("", ".", "!", "?")
            return ("You" if opens else "you") + "r" * bool(whose)

        return re.sub(r"\b[Ss]eat (\d+)(['’]s)?", swap, str(sentence))

    def seating(self) -> dict[str, list[str]]:
        """Who sits where, as text to save. A bot of one's own is code, so it is just "bot"."""
        seats = [player if isinstance(player, str) else "bot" for player in self.seats]
        return {"seats": seats, "names": self.given_names}

    def resumed(self, text: str) -> "Sitting":
        """A saved game, seated as it was; or as here, if it does not say."""
        game, saved = from_json(text), json.loads(text)
        seats = saved.get("seats", self.seats)[: game.players]
        own = {seat: player for seat, player in enumerate(self.seats) if callable(player)}
        seats = [own.get(seat, kind) if kind == "bot" else kind for seat, kind in enumerate(seats)]
        return Sitting(game, seats, saved.get("names", self.given_names)[: game.players])

    def chance(self) -> Random:
        """The same at the same point of the game, so that bots are the same after an undo."""
        return self.hand.setup.chance("bot", len(self.hand.history))

    def play(self, move: MoveLike) -> None:
        hand = self.hand.play(move)
        self._add(self.game.reaching(hand) if isinstance(self.game, Match) else hand, hand)

    def play_bot(self) -> None:
        """Let the bot whose turn it is move; or, for a person, the sensible bot."""
        turn = self.hand.turn or 0
        player = self.seats[turn]
        if isinstance(player, str):
            player = bot(self.hand.name, None if player == PERSON else player)
        self.play(player(self.game.view(turn), self.chance()))

    def next_hand(self) -> None:
        if isinstance(self.game, Match) and self.hand is not self.game.hand:
            self._add(self.game, self.game.hand)
            self.covered = self.shared

    def undo_point(self) -> int | None:
        """Where a person last had to choose; with no people, the last move."""
        turns = ((i, self.positions[i].hand.turn) for i in reversed(range(self.shown)))
        return next((i for i, turn in turns if turn in self.people or not self.people), None)

    def cut_back(self, index: int) -> None:
        self.shown = index
        del self.positions[index + 1 :]

    def _add(self, game: Game, hand: State[Any]) -> None:
        self.cut_back(self.shown)
        self.positions.append(Position(game, hand))
        self.shown += 1


def _so_far(game: Game) -> list[Position]:
    """The positions of the current hand, played again so that one can step back through them."""
    hand = game.hand if isinstance(game, Match) else game
    positions, earlier = [], hand.start(hand.setup)
    for move in () if isinstance(game, Match) and game.is_over else hand.history:
        positions.append(Position(game.but(hand=earlier) if game is not hand else earlier, earlier))
        earlier = earlier.play(move)
    return [*positions, Position(game, hand)]


def _seated(hand: State[Any], seats: Sequence[Player] | None) -> list[Player]:
    """A player for each seat. Seats that were not named get a beginner's opponent."""
    kinds = bots(hand.name)
    usual = next(kind for kind in ("beginner", "sensible", "random") if kind in kinds)
    if seats is None:
        first = min(seat for side in hand.sides() for seat in side)
        seats = [usual] * first + [PERSON]
    if not isinstance(seats, list | tuple) or len(seats) > hand.players:
        raise CardkitError(
            f"seats is a list of at most {hand.players} players, such as ['person', 'random'], "
            f"not {quoted(seats)}."
        )
    same = {"human": PERSON, "me": PERSON, "you": PERSON, "bot": usual}
    seated: list[Player] = []
    for player in (*seats, *[usual] * (hand.players - len(seats))):
        if not callable(player):
            player = str(player).strip().lower()
            player = same.get(player, player)
            if player != PERSON and player not in kinds:
                raise unknown("kind of player", player, [PERSON, *kinds])
        seated.append(player)
    return seated
