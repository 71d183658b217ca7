"""What the lab's three viewers have in common: the frame, resuming, and the form for a rule."""

from abc import abstractmethod
from typing import Any, ClassVar, TypeVar

from cardkit.induction import Rule
from cardkit.markup import Html, tag
from cardkit.screens import saved_list
from cardkit.screens.controls import group
from cardkit.screens.lab import rule_form
from cardkit.screens.saving_and_resuming import Resumable
from cardkit.screens.viewer import Actions, Role, Viewer, without_rule

ResumableT = TypeVar("ResumableT", bound=Resumable)


class LabViewer(Viewer[ResumableT]):
    title: ClassVar[str]
    players_tabs: ClassVar[tuple[str, ...]]
    owners_tabs: ClassVar[tuple[str, ...]] = ()
    closes_tab: ClassVar[frozenset[str]]  # the actions after which no tab stays open

    @abstractmethod
    def page(self) -> tuple[Any, str]:
        """All that is inside the frame, and what a screen reader should say of it."""

    def actions(self) -> Actions:
        return self.for_role(
            anyone={
                "drawer": self.open_tab,
                "more": lambda _: self.flip("more"),
                "four_colors": lambda _: self.flip("four_colors"),
                "all_plays": lambda _: self.flip("all_plays"),
            },
            players={"menus": lambda _: self.draft.update(self.form), "typing": self._type_instead},
            owner=self.resuming(self.shared),
        )

    def tabs(self) -> tuple[str, ...]:
        if self.role is Role.OWNER:
            return (*self.players_tabs, *self.owners_tabs, saved_list.TAB)
        return self.players_tabs if self.role is Role.PLAYER else ()

    def started(self) -> None:
        self.draft: dict[str, Any] = {}  # what is in the form for a rule

    def perform(self, do: str, arg: str) -> None:
        super().perform(do, arg)
        if do in self.closes_tab:
            self.tab = ""

    def report(self, error: Exception) -> None:
        super().report(error)
        self.notice = without_rule(self.notice)

    def _type_instead(self, _: str) -> None:
        self.draft.update(self.form)
        if "typing" not in self.switches and (rule := rule_form.built(self.draft)):
            self.draft["typed"] = rule.text
        self.flip("typing")

    def stated(self) -> Rule | str:
        """The rule that has just been typed or built."""
        self.draft.update(self.form)
        return rule_form.stated(self.form)

    def ask_for_rule(self, do: str, label: str, *more: Html) -> Html:
        return rule_form.draw(self.draft, "typing" in self.switches, do, label, *more)

    def under_page(self, tab: Any) -> Html:
        """The open tab, given what this screen's own tabs would show."""
        controls = self.controls()
        inside = saved_list.listing(self.shared) if self.tab == saved_list.TAB else tab
        return controls.open_tab(inside, controls.alert())

    def draw(self) -> tuple[Html, str]:
        page, say = self.page()
        look = "div.ck-lab.ck-four" if "four_colors" in self.switches else "div.ck-lab"
        return group(look, self.title, tag("div", self.saving_notices()), page), say
