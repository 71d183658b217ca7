"""One person's screen: it draws what their role may see, and does what their role may do."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from enum import Enum
from typing import Any, ClassVar, Generic, TypeVar

from cardkit.errors import CardkitError
from cardkit.markup import Html, joined, tag
from cardkit.screens import saved_list
from cardkit.screens.controls import Controls
from cardkit.screens.saving_and_resuming import Resumable, Saved
from cardkit.screens.shared_state import SharedState

SharedT = TypeVar("SharedT", bound=SharedState)
Actions = dict[str, Callable[[str], object]]
NOT_ALLOWED = "That cannot be done from this screen."


class Role(Enum):
    OWNER = "owner"  # of the notebook: may do anything, for everyone who shares the screen
    PLAYER = "player"  # has one seat, and moves in its turn
    ONLOOKER = "onlooker"  # sees only what every seat can see


class Viewer(ABC, Generic[SharedT]):
    """A transport sets `send`, passes messages to `receive`, and calls `leave` at the end.

    In the HTML, static/screen.js gives these attributes a meaning:

    data-do, data-with   a click, a change of a field or a form's submit sends the action <do> with
                         the argument <with>, and the fields of the enclosing <form>
    data-after           the action happens by itself after this many milliseconds
    data-arrows          the buttons within share one tab stop, and arrow keys move among them;
                         with "rows", up and down too
    data-focus           takes the focus when the focused element goes; "now" takes it on arrival.
                         The focus stops just short of a button, so that a second Enter does nothing
    data-opened          is scrolled into view when it arrives, or when this name changes
    data-fill            a click makes the page fill the screen, or leave it
    data-end             is kept scrolled to its end, or to the end of what this selector finds
    """

    # Actions that are dropped if they were aimed at an earlier position, or are a double click.
    guarded: ClassVar[frozenset[str]] = frozenset()
    timed: ClassVar[frozenset[str]] = frozenset()  # those that happen by themselves
    switches: frozenset[str] = frozenset()  # those that are on, such as "four_colors"
    own_changes = 0  # to the position on show, made on this screen alone

    def __init__(self, shared: SharedT, role: Role = Role.OWNER, seat: int = 0) -> None:
        self.shared, self.role, self.seat = shared, role, seat
        self.tab = ""  # the one that is open
        self.notice = ""  # why the last action was refused
        self.error: Exception | None = None  # the last failure that was not bad input
        self.form: Mapping[str, Any] = {}  # the fields that came with the last action,
        self.shift = False  # and whether Shift was held
        self.send: Callable[[str], None] = lambda html: None
        self.started()
        self.html = self._page()
        shared.viewers.append(self)

    def leave(self) -> None:
        if self in self.shared.viewers:
            self.shared.viewers.remove(self)

    # What each screen says.

    @abstractmethod
    def draw(self) -> tuple[Html, str]:
        """The page, and what a screen reader should say of it. Drawing changes nothing."""

    @abstractmethod
    def still(self) -> str:
        """HTML for readers with no kernel, such as GitHub: no style sheet, so text or an <img>."""

    def actions(self) -> Actions:
        """All that this viewer may do, by name. See `for_role`."""
        return {}

    def tabs(self) -> Sequence[str]:
        """The tabs that this viewer may open."""
        return ()

    def started(self) -> None:
        """Get ready for a new game."""

    def moved(self) -> None:
        """Forget whatever belonged to the last position."""
        self.notice = ""

    # What screens use to say it.

    def for_role(self, *, anyone: Actions, players: Actions, owner: Actions) -> Actions:
        """A player may do whatever an onlooker may, and the owner whatever a player may."""
        if self.role is Role.ONLOOKER:
            return anyone
        if self.role is Role.PLAYER:
            return anyone | players
        return anyone | players | owner

    def open_tab(self, name: str) -> None:
        """The action "drawer": open a tab under the page, or shut it if it is open."""
        if name not in self.tabs():
            raise CardkitError(NOT_ALLOWED)
        self.tab = "" if name == self.tab else name

    def flip(self, switch: str) -> None:
        self.switches ^= {switch}

    def controls(self) -> Controls:
        return Controls(set(self.actions()), self.tabs(), self.tab, self.switches, self.notice)

    def saving_notices(self) -> Html:
        """The offer to resume, while it stands, and a warning if saving fails."""
        game = self.shared
        # Only the owner is told, since a saved game holds its secrets.
        if self.role is not Role.OWNER or not isinstance(game, Saved):
            return Html()
        offers = game.offers if isinstance(game, Resumable) else ()
        return joined(saved_list.offer(offers), saved_list.not_saved(game))

    def resuming(self, game: Resumable) -> Actions:
        """The owner's actions in the offer and in the tab of saved games."""

        def reopen(stamp: str) -> None:
            game.reopen(stamp)
            self.tab = ""

        return {"resume": game.answer_offer, "reopen": reopen}

    # Actions in, and HTML out.

    @property
    def stamp(self) -> int:
        return self.shared.stamp + self.own_changes

    def act(self, do: str, arg: object = "", **form: Any) -> None:
        """Do what a click would do."""
        self.receive({"do": do, "with": arg, "stamp": self.stamp, "form": form})

    def receive(self, message: Mapping[str, Any]) -> None:
        do = str(message.get("do"))
        if do in self.guarded and (message.get("stamp") != self.stamp or message.get("repeat")):
            return
        self.notice, self.form, self.shift = "", message.get("form", {}), bool(message.get("shift"))
        # A transport would show an exception to nobody.
        try:
            with self.shared.redrawing(self):
                try:
                    self.perform(do, str(message.get("with", "")))
                except Exception as error:
                    self.report(error)
        except Exception as error:  # in saving
            self.report(error)
            self.refresh()

    def perform(self, do: str, arg: str) -> None:
        action = self.actions().get(do)
        if action is None:
            raise CardkitError(NOT_ALLOWED)
        before = self.shared.stamp
        action(arg)
        if self.shared.stamp != before and do not in self.timed:
            self.shared.played_by_hand()

    def report(self, error: Exception) -> None:
        self.notice = str(error)
        if not isinstance(error, CardkitError):
            self.error, self.notice = error, f"That failed with {type(error).__name__}"
            # Its words could be about anything, hidden cards included.
            self.notice += f": {error}" if self.role is Role.OWNER else "."
        if self.role is not Role.OWNER:
            self.notice = without_rule(self.notice)

    def refresh(self) -> None:
        try:
            self.html = self._page()
        except Exception as error:  # the other viewers must still be drawn
            self.report(error)
            alert = tag("p.ck-notice", self.notice)
            self.html = tag("div", alert, "Run the cell again to start afresh.")
        self.send(self.html)

    def _page(self) -> Html:
        body, say = self.draw()
        return tag("div", body, data_stamp=self.stamp, data_say=self.notice or say)


def without_rule(notice: str) -> str:
    """A secret function that fails is named and quoted, which would give it away."""
    return re.sub(r"(?<=the rule) \S+(?= raised| returned)|\n +line .*", "", notice)
