"""A game as it goes at a table: every position so far, the people and bots, and saving."""

import json
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from cardkit.engine import Match, State
from cardkit.engine.move import MoveLike
from cardkit.engine.registry import new_game, new_match
from cardkit.engine.saving import MAX_BYTES, as_json, from_json
from cardkit.errors import CardkitError, counted, listed
from cardkit.players import bot
from cardkit.screens.game_files import GameFile
from cardkit.screens.saving_and_resuming import Resumable
from cardkit.screens.table.seating import PERSON, Player, Seating, with_names

Game = State[Any] | Match


class Position(NamedTuple):
    game: Game
    hand: State[Any]  # the hand on show: a match's last one, until the next is asked for


class SetAside(NamedTuple):
    """A game that a new deal took the place of."""

    positions: list[Position]
    seating: Seating
    secrets: dict[str, Any]
    file: GameFile


class SharedTable(Resumable):
    opens_finished = False
    stand_in: str | None = None  # the kind of bot that plays for a person; the sensible one if None

    def __init__(
        self,
        game: Game,
        seats: Sequence[Player] | None = None,
        names: Sequence[str] | None = None,
        asked: Mapping[str, Any] | None = None,
    ) -> None:
        """`asked` is the options as they were given, so that a new deal may draw a new secret."""
        seating = Seating(game.hand if isinstance(game, Match) else game, seats, names)
        dealt = _as_text(game) if asked is None else asked
        setup = game.players, isinstance(game, Match), seating.saved(), dealt
        super().__init__(game.name, setup, ".json", MAX_BYTES)
        self._set_aside: list[SetAside] = []
        self._sit(_so_far(game), seating)
        asked = vars(game.setup.options) if asked is None else asked
        about = self.hand.option_type.about()
        self.secrets = {name: asked.get(name) for name in about if about[name].secret}
        self.look_for_earlier()

    @property
    def game(self) -> Game:
        return self.positions[-1].game

    @property
    def hand(self) -> State[Any]:
        return self.positions[-1].hand

    @property
    def is_over(self) -> bool:
        return self.game.is_over

    @property
    def bot_to_move(self) -> bool:
        return not self.hand.is_over and self.hand.turn not in self.seating.people

    def chance(self) -> Random:
        """The same at the same point of the game, so that bots are the same after an undo."""
        return self.hand.setup.chance("bot", len(self.hand.history))

    # Moving.

    def check_turn(self, seat: int | None) -> None:
        if self.hand.turn is None:
            raise CardkitError("The hand is over. Deal again, or undo.")
        if seat != self.hand.turn or self.bot_to_move:
            raise CardkitError(f"Wait: it is Seat {self.hand.turn}'s turn.")

    def play_as(self, seat: int | None, move: MoveLike) -> None:
        """A person's move, which must be in their turn."""
        self.check_turn(seat)
        self.play(move)

    def play(self, move: MoveLike) -> None:
        """The next move, whoever's it is. Only Python may ask for this."""
        game, hand = self.game, self.hand.play(move)
        self.positions.append(
            Position(game.reaching(hand) if isinstance(game, Match) else hand, hand)
        )
        self.moved()

    def play_bot(self) -> None:
        if self.bot_to_move:
            with self.redrawing():
                self._let_bot_play()
                if not self.file.text:  # bots that open a game are no reason to keep it
                    self.written = self.saved_text()

    def finish(self) -> None:
        with self.redrawing():
            while not self.hand.is_over:
                self._let_bot_play()

    def _let_bot_play(self) -> None:
        turn = self.hand.turn or 0
        player = self.seating.players[turn]
        if isinstance(player, str):
            player = bot(self.hand.name, self.stand_in if player == PERSON else player)
        self.play(player(self.game.view(turn), self.chance()))

    def next_hand(self) -> None:
        if isinstance(self.game, Match) and self.hand is not self.game.hand:
            self.positions.append(Position(self.game, self.game.hand))
            self.moved()

    def undo_point(self) -> int | None:
        """Where a person last had to choose; with no people, the last move."""
        people = self.seating.people
        for index in reversed(range(len(self.positions) - 1)):
            if self.positions[index].hand.turn in people or not people:
                return index
        return None

    @property
    def can_undo(self) -> bool:
        return self.undo_point() is not None or bool(self._set_aside)

    def undo(self) -> None:
        """Take back a person's move or, if there is none, the deal."""
        if (point := self.undo_point()) is not None:
            del self.positions[point + 1 :]
            self.moved()
        elif self._set_aside:
            self.file.discard()
            positions, seating, self.secrets, file = self._set_aside.pop()
            self.use_file(file)
            self._sit(positions, seating)

    # Starting another game.

    def deal_again(self) -> None:
        game = self.game
        options = vars(game.setup.options) | self.secrets
        if isinstance(game, Match):
            game = new_match(game.name, game.players, **options, **vars(game.options))
        else:
            game = new_game(game.name, game.players, dealer=game.dealer, **options)
        self._deal(game, self.seating.players, self.seating.given_names)

    def deal_with(self, fields: Mapping[str, Any]) -> None:
        """Deal with what was put in the form of options."""
        hand, old = self.hand, self.seating.players
        form = {key: value for key, value in fields.items() if str(value).strip()}
        options = self.secrets | {key: form[key] for key in hand.option_type.about() if key in form}
        if form.get("match"):
            options |= {key: form[key] for key in hand.match_option_type.about() if key in form}
        start = new_match if form.get("match") else new_game
        seed = str(form.get("seed", "")).strip() or None
        game = start(hand.name, form["players"], seed=seed, **options)
        kinds = [form.get(f"seat {seat}", "bot") for seat in range(game.players)]
        seats = [old[seat] if kind == "own" else kind for seat, kind in enumerate(kinds)]
        self._deal(game, seats, [form.get(f"name {seat}", "") for seat in range(game.players)])
        self.secrets = {name: options[name] for name in self.secrets}

    def _deal(self, game: Game, seats: Sequence[Player], names: Sequence[str]) -> None:
        positions = _so_far(game)
        seating = Seating(positions[-1].hand, seats, names)
        if self._set_aside and self.undo_point() is None:  # dealt, and never played
            self.file.discard()
        else:
            self._set_aside.append(SetAside(self.positions, self.seating, self.secrets, self.file))
        self.start_file()
        self._sit(positions, seating)

    def _sit(self, positions: list[Position], seating: Seating) -> None:
        self.positions, self.seating = positions, seating
        self.started()

    # Saving.

    def saved_text(self) -> str:
        return _as_text(self.game, **self.seating.saved())

    def restore(self, text: str) -> None:
        game, seating = self._read(text)
        self._set_aside = []
        self._sit(_so_far(game), seating)

    def about(self, text: str) -> tuple[str, bool]:
        game, seating = self._read(text)
        hand = game.hand if isinstance(game, Match) else game
        names = seating.names(you=seating.people[0] if len(seating.people) == 1 else None)
        deal = f"deal {hand.setup.number + 1} of a match, " if game is not hand else ""
        turn = with_names(f"Seat {hand.turn}'s turn", names)
        moves = counted(len(hand.history), "move")
        return f"{listed(names)}: {deal}{moves} made. {turn}.", game.is_over

    def _read(self, text: str) -> tuple[Game, Seating]:
        """Seated as it was; or as here, if it does not say."""
        game, saved, here = from_json(text), json.loads(text), self.seating
        kinds = saved.get("seats", here.players)[: game.players]
        own = {seat: player for seat, player in enumerate(here.players) if callable(player)}
        seats = [own.get(i, kind) if kind == "bot" else kind for i, kind in enumerate(kinds)]
        names = saved.get("names", here.given_names)[: game.players]
        return game, Seating(game.hand if isinstance(game, Match) else game, seats, names)


def _as_text(game: Game, **notes: Any) -> str:
    try:
        return as_json(game, **notes)
    except CardkitError:  # a rule that is a Python function cannot be saved
        return ""


def _so_far(game: Game) -> list[Position]:
    """The positions of the current hand, played again so that one can step back through them."""
    hand = game.hand if isinstance(game, Match) else game
    positions, earlier = [], hand.start(hand.setup)
    for move in () if isinstance(game, Match) and game.is_over else hand.history:
        positions.append(Position(game.but(hand=earlier) if game is not hand else earlier, earlier))
        earlier = earlier.play(move)
    return [*positions, Position(game, hand)]
