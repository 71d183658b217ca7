"""`play`: any game at the table, in a notebook."""

from collections.abc import Sequence
from typing import Any

from cardkit.engine import Match, State
from cardkit.engine.move import MoveLike
from cardkit.engine.registry import find, new_game, new_match
from cardkit.errors import CardkitError
from cardkit.screens.table.seating import Player
from cardkit.screens.table.shared_table import Game, SharedTable
from cardkit.screens.table.table_viewer import TableViewer
from cardkit.widgets.transport import ScreenWidget, forwarded


def play(
    game: str | Game = "eleusis",
    players: int | None = None,
    *,
    seats: Sequence[Player] | None = None,
    names: Sequence[str] | None = None,
    match: bool = False,
    **options: Any,
) -> "Table":
    """Sit down to a game, given by name (with what `new_game` takes) or as a state or a match.

    Each of `seats` is "person", a kind of bot, or a bot of your own.

    >>> table = play("eleusis", rule="alternate-colors", starter="2S", hands={0: "JH"}, seed=1)
    >>> table.move("JH")
    >>> table.state.line
    (2♠, J♥)
    """
    if not isinstance(game, State | Match):
        start, kind = new_match if match else new_game, find(game)
        game = start(kind.name, players, **{**kind.table_defaults, **options})
        return Table(TableViewer(SharedTable(game, seats, names, options)))
    if options or players or match:
        raise CardkitError("This game has been dealt already. Give its options to new_game.")
    return Table(TableViewer(SharedTable(game, seats, names)))


class Table(ScreenWidget):
    for_class = forwarded("shared")
    state = forwarded("shared.game", "The game so far.")

    def move(self, move: MoveLike) -> None:
        """Make the next move from Python, for whoever's turn it is."""
        with self.shared.redrawing():
            self.shared.next_hand()
            self.shared.play(move)
