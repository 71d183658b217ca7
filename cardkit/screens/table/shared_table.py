"""A game as it goes at a table: every position so far, the people and bots, and saving."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

from cardkit.engine import Match, State
from cardkit.engine.move import MoveLike
from cardkit.engine.registry import new_game, new_match
from cardkit.engine.saving import MAX_BYTES, as_json, from_json
from cardkit.errors import CardkitError
from cardkit.players import bot
from cardkit.screens.saving import Resumable
from cardkit.screens.table.seating import PERSON, Player, Seating

Game = State[Any] | Match


class Position(NamedTuple):
    game: Game
    hand: State[Any]  # the hand on show: a match's last one, until the next is asked for


class SharedTable(Resumable):
    def __init__(
        self,
        game: Game,
        seats: Sequence[Player] | None = None,
        names: Sequence[str] | None = None,
        asked: Mapping[str, Any] | None = None,
    ) -> None:
        """`asked` is the options as they were given, so that a new deal may draw a new secret."""
        super().__init__(game.name, ".json", MAX_BYTES)
        self._sit(game, seats, names)
        asked = vars(game.setup.options) if asked is None else asked
        about = self.hand.option_type.about()
        self._secrets = {name: asked.get(name) for name in about if about[name].secret}
        latest, self.offer = self.offer, ""
        with suppress(CardkitError):
            if latest and not from_json(latest).is_over:
                self.offer = latest

    @property
    def game(self) -> Game:
        return self.positions[-1].game

    @property
    def hand(self) -> State[Any]:
        return self.positions[-1].hand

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
        with self.redrawing():
            self.play(move)
            self.begun, self.offer = True, ""

    def play(self, move: MoveLike) -> None:
        """The next move, whoever's it is. Only Python may ask for this."""
        game, hand = self.game, self.hand.play(move)
        self.positions.append(
            Position(game.reaching(hand) if isinstance(game, Match) else hand, hand)
        )
        self.moved()

    def play_bot(self) -> None:
        if self.bot_to_move:
            self._let_bot_play()

    def finish(self) -> None:
        with self.redrawing():
            while not self.hand.is_over:
                self._let_bot_play()

    def _let_bot_play(self) -> None:
        """The sensible bot stands in for a person."""
        turn = self.hand.turn or 0
        player = self.seating.players[turn]
        if isinstance(player, str):
            player = bot(self.hand.name, None if player == PERSON else player)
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

    def undo(self) -> None:
        if (point := self.undo_point()) is not None:
            del self.positions[point + 1 :]
            self.moved()

    # Starting another game.

    def deal_again(self) -> None:
        game = self.game
        options = vars(game.setup.options) | self._secrets
        if isinstance(game, Match):
            game = new_match(game.name, game.players, **options, **vars(game.options))
        else:
            game = new_game(game.name, game.players, dealer=game.dealer, **options)
        self._sit(game, self.seating.players, self.seating.given_names)

    def deal_with(self, fields: Mapping[str, Any]) -> None:
        """Deal with what was put in the form of options."""
        hand, old = self.hand, self.seating.players
        form = {key: value for key, value in fields.items() if str(value).strip()}
        options = self._secrets | {
            key: form[key] for key in hand.option_type.about() if key in form
        }
        if form.get("match"):
            options |= {key: form[key] for key in hand.match_option_type.about() if key in form}
        start = new_match if form.get("match") else new_game
        seed = str(form.get("seed", "")).strip() or None
        game = start(hand.name, form["players"], seed=seed, **options)
        kinds = [form.get(f"seat {seat}", "bot") for seat in range(game.players)]
        seats = [old[seat] if kind == "own" else kind for seat, kind in enumerate(kinds)]
        self._sit(game, seats, [form.get(f"name {seat}", "") for seat in range(game.players)])
        self._secrets = {name: options[name] for name in self._secrets}

    def _sit(self, game: Game, seats: Sequence[Player] | None, names: Sequence[str] | None) -> None:
        positions = _so_far(game)
        self.seating = Seating(positions[-1].hand, seats, names)
        self.positions, self.begun = positions, False
        self.start_file()
        self.started()

    def saved_text(self) -> str:
        try:
            return as_json(self.game, **self.seating.saved())
        except CardkitError:  # a rule that is a Python function cannot be saved
            return ""

    def restore(self, text: str) -> None:
        """Seated as it was; or as here, if it does not say."""
        game, saved, here = from_json(text), json.loads(text), self.seating
        kinds = saved.get("seats", here.players)[: game.players]
        own = {seat: player for seat, player in enumerate(here.players) if callable(player)}
        seats = [own.get(i, kind) if kind == "bot" else kind for i, kind in enumerate(kinds)]
        self._sit(game, seats, saved.get("names", here.given_names)[: game.players])


def _so_far(game: Game) -> list[Position]:
    """The positions of the current hand, played again so that one can step back through them."""
    hand = game.hand if isinstance(game, Match) else game
    positions, earlier = [], hand.start(hand.setup)
    for move in () if isinstance(game, Match) and game.is_over else hand.history:
        positions.append(Position(game.but(hand=earlier) if game is not hand else earlier, earlier))
        earlier = earlier.play(move)
    return [*positions, Position(game, hand)]
