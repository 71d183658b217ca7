"""One screen at a table: whose cards it shows, what is selected, and what each role may do."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from cardkit.engine import Event, Layout, Match, State
from cardkit.engine.picture import as_image
from cardkit.errors import CardkitError
from cardkit.inputs import whole
from cardkit.markup import Html, joined
from cardkit.players import Advice, has_odds, hint
from cardkit.screens import saved_list
from cardkit.screens.table import seen_by_all, table_page, table_tabs
from cardkit.screens.table.asking_for_a_rule import Draft
from cardkit.screens.table.scene import Scene, Spot, cards_at, filled, refused_moves
from cardkit.screens.table.seating import with_names
from cardkit.screens.table.shared_table import Position, SharedTable
from cardkit.screens.viewer import Actions, Role, Viewer


class TableViewer(Viewer[SharedTable]):
    timed = frozenset({"bot", "tick"})
    guarded = frozenset({"card", "move", "rule", "tick", "finish", "next", "deal", "uncover"})
    pace = "1100"

    def actions(self) -> Actions:
        shared = self.shared
        return self.for_role(
            anyone={
                "drawer": self.open_tab,
                "more": lambda _: self.flip("more"),
                "four_colors": lambda _: self.flip("four_colors"),
            },
            players={
                "card": self._click_card,
                "move": self._press_move,
                "several": self._select_several,
                "hint": self._ask_for_hint,
                "rule": self._state_rule,
                "menus": lambda _: self.drafts[self.seat].fields.update(self.form),
                "typing": lambda _: self.drafts[self.seat].switch(self.form),
            },
            owner={
                "bot": lambda _: shared.play_bot(),  # each click counts, however quick
                "tick": lambda _: shared.play_bot(),  # but not each timer, if the table shows twice
                "finish": lambda _: shared.finish(),
                "next": lambda _: shared.next_hand(),
                "undo": lambda _: shared.undo(),
                "deal": lambda _: shared.deal_again(),
                **self.resuming(shared),
                "options": self._deal_with_options,
                "size": self._choose_size,
                "preset": self._choose_preset,
                "pace": self._choose_pace,
                "step": self._step,
                "uncover": self._uncover,
                "all_hands": self._show_all_hands,
            },
        )

    def tabs(self) -> Sequence[str]:
        odds = ["Odds"] if self.own_seat is not None and has_odds(self.shared.game.name) else []
        options = ["Options", saved_list.TAB] if self.role is Role.OWNER else []
        return ["Story", "Scores", *odds, "Rules", *options]

    def started(self) -> None:
        hand, people = self.shared.hand, self.shared.seating.people
        if self.role is Role.OWNER:
            self.seat = hand.turn if hand.turn in people else next(iter(people), 0)
        if self.tab not in self.tabs():
            self.tab = ""
        self.size = hand.players  # in the form of options,
        self.preset: dict[str, Any] = {}  # and the values put there by a button
        self.drafts: dict[int, Draft] = defaultdict(Draft)  # by seat, if people share a screen
        self._deal = -1
        self.moved()

    def moved(self) -> None:
        super().moved()
        # People who share a screen all watch a deal, so nobody's cards show until they ask.
        if self.shared.hand.setup.number > self._deal:
            self.covered = self.shares_screen
            if self.covered:
                self.switches -= {"all_hands"}
        self._deal = self.shared.hand.setup.number
        self._look(back=0)

    def _look(self, back: int) -> None:
        self.back = back  # how many positions before the latest
        self.selected: list[Spot] = []
        self.selecting = False
        self.advice: Advice | None = None

    # Whose screen it is, and what is on show.

    @property
    def own_seat(self) -> int | None:
        """The seat whose cards show. A player whose seat has gone to a bot looks on."""
        seated = self.role is Role.PLAYER and self.seat in self.shared.seating.people
        return self.seat if seated or self.role is Role.OWNER else None

    @property
    def shares_screen(self) -> bool:
        return self.role is Role.OWNER and len(self.shared.seating.people) > 1

    @property
    def waiting_for(self) -> int | None:
        """The person who must take the laptop before the game goes on, if there is one."""
        turn = self.shared.hand.turn
        if turn is None or self.back or not self.shares_screen:
            return None
        seat = turn if turn in self.shared.seating.people else self.seat
        return seat if self.covered or seat != self.seat else None

    @property
    def position(self) -> Position:
        return self.shared.positions[-1 - self.back]

    def names(self) -> list[str]:
        seating = self.shared.seating
        alone = self.own_seat in seating.people and not self.shares_screen
        return seating.names(you=self.seat if alone else None)

    def layout(self) -> Layout:
        hand = self.position.hand
        if self.own_seat is None:
            return seen_by_all.table(hand)
        if "all_hands" in self.switches:
            return hand.open_layout(self.seat)
        return hand.seen_by(self.seat).layout()

    def _story(self, hand: State[Any]) -> Sequence[Event]:
        if self.own_seat is None:
            return seen_by_all.events(hand.heard[0], hand.heard)
        return hand.heard[self.seat]

    # Actions.

    def _layout_to_move(self) -> Layout:
        if self.back:
            raise CardkitError("You are looking back. Press “Back to the game” to play on.")
        self.shared.check_turn(self.own_seat)
        return self.layout()

    def _click_card(self, where: str) -> None:
        layout = self._layout_to_move()
        z, i = map(int, where.split())
        zone, card = layout.zones[z], layout.zones[z].cards[i]
        selects = zone.pick and card is not None and (self.selecting or self.shift)
        if zone.clicks and not selects:
            self.shared.play_as(self.own_seat, zone.clicks[i])
        elif layout.click and not selects:
            self.shared.play_as(self.own_seat, filled(layout.click, [card]))
        elif (z, i) in self.selected:
            self.selected.remove((z, i))
        elif layout.select > 1 and len(self.selected) >= layout.select:
            raise CardkitError(f"Select at most {layout.select} cards. Click one to put it back.")
        else:
            self.selected = [*self.selected, (z, i)][-max(layout.select, 1) :]
            self.selecting = True

    def _press_move(self, template: str) -> None:
        layout = self._layout_to_move()
        if "{}" in template and not self.selected:
            raise CardkitError("First select the cards to use.")
        self.shared.play_as(self.own_seat, filled(template, cards_at(layout, self.selected)))

    def _state_rule(self, _: str) -> None:
        move = self.drafts[self.seat].move(self._layout_to_move(), self.form)
        self.shared.play_as(self.own_seat, move)

    def _select_several(self, _: str) -> None:
        self._layout_to_move()
        self.selecting, self.selected = not self.selecting, []

    def _ask_for_hint(self, _: str) -> None:
        self._layout_to_move()
        self.advice = hint(self.shared.game.view(self.seat), self.shared.chance())
        if self.advice is None:
            raise CardkitError("This game has no sensible bot to ask for a hint.")

    def _deal_with_options(self, _: str) -> None:
        try:
            self.shared.deal_with(self.form)
        except CardkitError as error:
            raise CardkitError(table_tabs.by_label(str(error), type(self.shared.hand))) from None
        self.tab = ""

    def _choose_size(self, players: str) -> None:
        sizes = self.shared.hand.sizes
        self.size = whole(players, "The number of players", sizes[0], sizes[-1])

    def _choose_preset(self, which: str) -> None:
        hand = self.shared.hand
        sheet = {name: getattr(hand.option_type, name) for name in hand.table_defaults}
        self.preset = sheet if which == "sheet" else dict(hand.table_defaults)

    def _choose_pace(self, pace: str) -> None:
        self.pace = pace if pace in table_page.PACES else ""

    def _step(self, by: str) -> None:
        furthest = len(self.shared.positions) - 1
        self._look(0 if by == "end" else max(0, min(self.back - int(by), furthest)))
        self.own_changes += 1

    def _uncover(self, _: str) -> None:
        if (seat := self.waiting_for) is not None:
            self.seat, self.covered = seat, False
            self._look(back=0)
            self.own_changes += 1

    def _show_all_hands(self, _: str) -> None:
        self.flip("all_hands")
        self.selected = []
        self.own_changes += 1  # the zones are in another order

    def report(self, error: Exception) -> None:
        super().report(error)
        self.notice = with_names(self.notice, self.names())

    # Handing the drawing what it may know.

    def still(self) -> str:
        # It stays in the saved notebook, whoever has the laptop by then.
        hand = self.position.hand
        return as_image(seen_by_all.table(hand) if self.shares_screen else self.layout(), hand.turn)

    def draw(self) -> tuple[Html, str]:
        hand = self.position.hand
        saving = self.saving_notices()
        if (seat := self.waiting_for) is not None:
            public = seen_by_all.events(hand.heard[seat][-4:], hand.heard)
            return table_page.cover(self.names(), seat, public, saving)
        return table_page.page(self._scene(), self.controls(), saving, self._open_tab())

    def _scene(self) -> Scene:
        shared, (game, hand), layout = self.shared, self.position, self.layout()
        people, count = shared.seating.people, len(shared.positions)
        live = not self.back and hand.turn in people and hand.turn == self.own_seat
        news = self._news()
        recent = news if hand.is_over else self._story(hand)[-3:]
        if self.shares_screen and shared.bot_to_move and not self.back:
            # The laptop is about to change hands.
            news, recent = (seen_by_all.events(each, hand.heard) for each in (news, recent))
        here = people if self.role is Role.OWNER else [self.own_seat]
        draft = self.drafts.get(self.seat, Draft())
        return Scene(
            title=hand.title,
            deal=hand.setup.number + 1 if isinstance(game, Match) else None,
            layout=layout,
            names=self.names(),
            seat=self.own_seat,
            dealer=hand.dealer if hand.has_dealer else None,
            turn=hand.turn,
            scores=hand.scores,
            totals=game.scores if isinstance(game, Match) else (),
            more_hands=not game.is_over,
            news=news,
            recent=recent,
            looking_back=(count - self.back, count) if self.back else None,
            can_undo=shared.can_undo,
            sits_out=self.own_seat in people and not any(set(here) & set(s) for s in hand.sides()),
            live=live,
            refused=refused_moves(layout, self.selected, hand.why_not) if live else (),
            selected=self.selected,
            selecting=self.selecting,
            advice=self.advice,
            pace=self.pace,
            rule_form=draft.draw(layout) if live and layout.rule_move else Html(),
        )

    def _news(self) -> Sequence[Event]:
        """What the viewer was told of the last move."""
        game, hand = self.position
        index = len(self.shared.positions) - 1 - self.back
        before = self.shared.positions[index - 1].hand
        known = 0 if index == 0 or before.is_over else len(self._story(before))
        news = list(self._story(hand)[known:])
        if isinstance(game, Match) and hand.is_over:
            news.append(game.told[hand.setup.number + 1])
        elif isinstance(game, Match) and not game.past and not hand.history:
            news.append(game.told[0])
        return news

    def _open_tab(self) -> Html:
        game, hand = self.position
        match = game if isinstance(game, Match) else None
        if self.tab == "Story":
            return table_tabs.story(self._story(hand), self.names())
        if self.tab == "Scores":
            hands = (*match.past, match.hand) if match else (hand,)
            sheet = [each.scores for each in hands if each.is_over]
            return table_tabs.scores(sheet, match.scores if match else (), self.names())
        if self.tab == "Odds":
            return table_tabs.chances(hand.view(self.seat), self.names())
        if self.tab == "Rules":
            return table_tabs.rules(hand.name, hand.options.public())
        if self.tab == "Options":
            chosen = game.setup.options.but(**self.preset).public()
            own = match.options.public() if match else None
            form = table_tabs.options(type(hand), self.shared.seating, self.size, chosen, own)
            return joined(form, self.controls().alert())
        return saved_list.listing(self.shared) if self.tab == saved_list.TAB else Html()
