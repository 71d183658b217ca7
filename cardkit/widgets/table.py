"""The table: one widget that plays any game. It is sent only what its viewer may see."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from cardkit import files
from cardkit.engine import Layout, Match, State
from cardkit.engine.move import MoveLike
from cardkit.engine.picture import as_image
from cardkit.engine.registry import find, new_game, new_match
from cardkit.engine.saving import MAX_BYTES, as_json, from_json
from cardkit.errors import CardkitError
from cardkit.inputs import whole
from cardkit.markup import Html
from cardkit.players import Advice, hint
from cardkit.widgets import pieces, surround
from cardkit.widgets.autosave import Autosave
from cardkit.widgets.felt import Spot, filled
from cardkit.widgets.panel import Panel
from cardkit.widgets.sitting import Game, Player, Sitting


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
        return Table(game, seats, names, options)
    if options or players or match:
        raise CardkitError("This game has been dealt already. Give its options to new_game.")
    return Table(game, seats, names, vars(game.setup.options))


class Table(Panel):
    _css = pieces.styles("table.css")
    guarded = frozenset({"card", "move", "bot", "finish", "next", "deal", "uncover"})

    def __init__(
        self,
        game: Game,
        seats: Sequence[Player] | None,
        names: Sequence[str] | None,
        asked: dict[str, Any],
    ) -> None:
        sitting = Sitting(game, seats, names)
        super().__init__()
        about = sitting.hand.option_type.about()
        # As asked for, not as drawn, so that a new deal may draw a new secret.
        self.secrets = {name: asked.get(name) for name in about if about[name].secret}
        self.drawer, self.pace = "", "1100"
        self.all_hands = self.four_colors = False
        self.autosave = Autosave(game.name, ".json")
        self._sit(sitting)
        self.unfinished = self._unfinished()
        self.refresh()

    @property
    def state(self) -> Any:
        """The game so far."""
        return self.sitting.positions[-1].game

    def move(self, move: MoveLike) -> None:
        """Make the next move from Python, for whoever's turn it is."""
        self.sitting.shown = len(self.sitting.positions) - 1
        self.sitting.next_hand()
        self.sitting.play(move)
        self._moved()
        self.refresh()

    def _sit(self, sitting: Sitting) -> None:
        self.sitting, self.size = sitting, sitting.game.players
        self.preset: dict[str, Any] = {}
        self.begun = False
        self.autosave.start()
        self._moved()

    def _moved(self) -> None:
        self.stamp += 1
        self.selected: list[Spot] = []
        self.selecting = False
        self.advice: Advice | None = None

    def _unfinished(self) -> str | None:
        """The saved text of the latest game of this kind, unless that game is over."""
        with suppress(CardkitError):
            text, path = self.autosave.unsaved(), self.autosave.latest()
            text = text or (files.read_text(path, MAX_BYTES) if path else "")
            if text and not from_json(text).is_over:
                return text
        return None

    def drawn(self) -> None:
        # Until a person has moved there is nothing to lose, and an earlier game stays the latest.
        if self.begun:
            with suppress(CardkitError):  # a rule that is a Python function cannot be saved
                if self.autosave.write(as_json(self.state, **self.sitting.seating())):
                    self.refresh()

    # Actions.

    def do_card(self, where: str) -> None:
        layout = self._layout_to_move()
        z, i = map(int, where.split())
        zone = layout.zones[z]
        if zone.clicks:
            self._play(zone.clicks[i])
        elif layout.click and not (layout.select and (self.selecting or self.shift)):
            self._play(filled(layout.click, [zone.cards[i]]))
        elif (z, i) in self.selected:
            self.selected.remove((z, i))
        elif len(self.selected) >= layout.select > 1:
            raise CardkitError(f"Select at most {layout.select} cards. Click one to put it back.")
        else:
            self.selected = [*self.selected, (z, i)][-layout.select :]
            self.selecting = True

    def do_move(self, template: str) -> None:
        zones = self._layout_to_move().zones
        if "{}" in template and not self.selected:
            raise CardkitError("First select the cards to use.")
        self._play(filled(template, [zones[z].cards[i] for z, i in self.selected]))

    def do_several(self, _: str) -> None:
        self.selecting, self.selected = not self.selecting, []

    def do_bot(self, _: str) -> None:
        if self.sitting.bot_to_move:
            self.sitting.play_bot()
            self._moved()

    def do_finish(self, _: str) -> None:
        self._moved()
        while not self.sitting.hand.is_over:
            self.sitting.play_bot()

    def do_hint(self, _: str) -> None:
        self._layout_to_move()
        self.advice = hint(self.sitting.game.view(self.sitting.viewer), self.sitting.chance())
        if self.advice is None:
            raise CardkitError("This game has no sensible bot to ask for a hint.")

    def do_undo(self, _: str) -> None:
        if (point := self.sitting.undo_point()) is not None:
            self.sitting.cut_back(point)
            self._moved()

    def do_step(self, by: str) -> None:
        last = len(self.sitting.positions) - 1
        self.sitting.shown = (
            last if by == "end" else max(0, min(self.sitting.shown + int(by), last))
        )
        self._moved()

    def do_next(self, _: str) -> None:
        self.sitting.next_hand()
        self._moved()

    def do_uncover(self, _: str) -> None:
        if (seat := self.sitting.waiting_for) is not None:
            self.sitting.viewer, self.sitting.covered = seat, False
            self._moved()

    def do_resume(self, answer: str) -> None:
        text, self.unfinished = self.unfinished, None
        if text is not None and answer == "yes":
            self._sit(self.sitting.resumed(text))
            self.begun = True

    def do_deal(self, _: str) -> None:
        game = self.state
        options = vars(game.setup.options) | self.secrets
        if isinstance(game, Match):
            game = new_match(game.name, game.players, **options, **vars(game.options))
        else:
            game = new_game(game.name, game.players, dealer=game.dealer, **options)
        self._sit(Sitting(game, self.sitting.seats, self.sitting.given_names))

    def do_options(self, _: str) -> None:
        hand, old = self.sitting.hand, self.sitting.seats
        form = {key: value for key, value in self.form.items() if str(value).strip()}
        options = self.secrets | {key: form[key] for key in hand.option_type.about() if key in form}
        secrets = {name: options[name] for name in self.secrets}
        if form.get("match"):
            options |= {key: form[key] for key in hand.match_option_type.about() if key in form}
        start = new_match if form.get("match") else new_game
        seed = str(form.get("seed", "")).strip() or None
        game = start(hand.name, form["players"], seed=seed, **options)
        kinds = [form.get(f"seat {seat}", "bot") for seat in range(game.players)]
        seats = [old[seat] if kind == "own" else kind for seat, kind in enumerate(kinds)]
        self._sit(Sitting(game, seats, [form.get(f"name {s}", "") for s in range(game.players)]))
        self.secrets, self.drawer = secrets, ""

    def do_size(self, players: str) -> None:
        sizes = self.sitting.hand.sizes
        self.size = whole(players, "The number of players", sizes[0], sizes[-1])

    def do_preset(self, which: str) -> None:
        hand = self.sitting.hand
        sheet = {name: getattr(hand.option_type, name) for name in hand.table_defaults}
        self.preset = sheet if which == "sheet" else dict(hand.table_defaults)

    def do_drawer(self, name: str) -> None:
        self.drawer = "" if name == self.drawer else name

    def do_pace(self, pace: str) -> None:
        self.pace = pace if pace in surround.PACES else ""

    def do_all_hands(self, _: str) -> None:
        self.all_hands, self.selected = not self.all_hands, []
        self.stamp += 1  # the zones are in another order

    def do_four_colors(self, _: str) -> None:
        self.four_colors = not self.four_colors

    def _play(self, move: str) -> None:
        self.sitting.play(move)
        self.begun, self.unfinished = True, None
        self._moved()

    def visible(self) -> Layout:
        """What is on show."""
        hand, viewer = self.sitting.hand, self.sitting.viewer
        return hand.open_layout(viewer) if self.all_hands else hand.seen_by(viewer).layout()

    def _layout_to_move(self) -> Layout:
        sitting = self.sitting
        if sitting.looking_back:
            raise CardkitError("You are looking back. Press “Back to the game” to play on.")
        if sitting.hand.turn is None:
            raise CardkitError("The hand is over. Deal again, or undo.")
        if not sitting.viewer_to_move:
            raise CardkitError(sitting.named(f"Wait: it is Seat {sitting.hand.turn}'s turn."))
        return self.visible()

    def still(self) -> str:
        return as_image(self.visible(), self.sitting.hand.turn)

    def draw(self) -> Html:
        self.notice = self.sitting.named(self.notice)
        page, self.say = surround.draw(self)
        return page
