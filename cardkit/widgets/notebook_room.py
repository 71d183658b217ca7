"""A room in a notebook: its panel, and the way from the notebook's widgets into it."""

from functools import cached_property
from typing import Any

from cardkit.errors import CardkitError, quoted
from cardkit.markup import button, tag
from cardkit.room.activities.activity import Activity
from cardkit.room.activities.class_puzzle import ClassPuzzle
from cardkit.room.activities.prediction import ClassPrediction
from cardkit.room.activities.sample import ClassSample
from cardkit.room.activities.tables import ClassTables
from cardkit.room.classroom import Room
from cardkit.room.panel import Panel
from cardkit.screens.deals import Experiment
from cardkit.screens.lab.shared_solo import SharedSolo
from cardkit.screens.predictions.shared_questions import Question
from cardkit.screens.table.shared_table import SharedTable
from cardkit.widgets.transport import ScreenWidget

OURS = "class:"  # before the name of an action that is the room's


class Classroom(Room):
    _followed: ScreenWidget | None = None  # the widget that has the panel under it

    def settings_changed(self) -> None:
        ScreenWidget.tell_of(self if self.is_open else None)

    def under(self, widget: ScreenWidget) -> str:
        """Once it is sent, the panel, so that the teacher need not scroll back to it."""
        if self.activity and self.activity.source is widget.for_class:
            self._followed = widget
            return self._panel.html.replace(' data-do="', f' data-do="{OURS}')
        return tag("div.ck-bar", button("Send to the class", f"{OURS}send", kind="main"))

    def pressed(self, widget: ScreenWidget, message: dict[str, Any]) -> bool:
        """Take an action from under a widget. False if it is the widget's own."""
        if not (do := str(message.get("do"))).startswith(OURS):
            return False
        try:
            if do == f"{OURS}send":
                self.send(widget)
            else:
                self._panel.receive(message | {"do": do.removeprefix(OURS)})
        except Exception as error:
            widget.viewer.report(error)
            widget.viewer.refresh()
        return True

    def send(self, widget: Any, *, team_size: int = 1) -> Activity:
        """Put a widget from `predict`, `discover`, `play` or `explore_deals` on every device."""
        kind, plan, source = _plan(widget, team_size)
        if team_size != 1 and kind is not ClassPuzzle:
            raise CardkitError("Only a puzzle has teams. Leave out team_size.")
        if not self.is_open:
            raise CardkitError("Open the room first: press its button, or call room.open().")

        def start() -> Activity:
            activity = self._earlier(kind, plan, source) or self.begin(kind, plan)
            activity.attach(source)
            if team_size > 1 and activity.plan.get("team_size") != team_size:
                activity.perform("teams", str(team_size), {})
            self.change(current=activity.number, paused=False)
            return activity

        return self.call(start)

    def sent(self, widget: Any) -> Activity | None:
        """The activity that this widget was sent as, even before a restart; None if it was not."""
        if not self.activities:
            return None
        kind, plan, source = _plan(widget, 1)
        activity = self.call(lambda: self._earlier(kind, plan, source))
        if activity and activity.source is None:
            activity.attach(source)
            self.change()
        return activity

    def _earlier(self, kind: type[Activity], plan: dict[str, Any], source: Any) -> Activity | None:
        """A cell that is run again may draw a new secret, which is then a new activity. But after
        a restart, it finds the one that it began."""
        alike = [a for a in self.activities if type(a) is kind and a.plan["cell"] == plan["cell"]]
        for one in alike:
            same_secret = all(one.plan.get(key) == plan.get(key) for key in ("code", "starter"))
            if one.source is source or (same_secret and kind is not ClassTables):
                return one
        restored = [one for one in alike if one.source is None]
        unfinished = [one for one in restored if not one.is_finished]
        return next(iter(unfinished or restored[::-1]), None)

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        return self._widget._repr_mimebundle_(**kwargs)

    @cached_property
    def _widget(self) -> ScreenWidget:
        return ScreenWidget(self.call(lambda: Panel(self)))

    @cached_property
    def _panel(self) -> Panel:
        """The one that goes under a widget."""
        panel = self.call(lambda: Panel(self))
        panel.send = lambda _: self._followed.draw() if self._followed else None
        return panel

    def __repr__(self) -> str:
        return f"<cardkit room, {f'open at {self.url}' if self.is_open else 'closed'}>"


def _plan(widget: Any, team_size: int) -> tuple[type[Activity], dict[str, Any], Any]:
    """The kind of activity that a widget makes, its plan, and what it needs of the notebook."""
    match getattr(widget, "for_class", None):
        case SharedSolo() as lab:
            return ClassPuzzle, ClassPuzzle.plan_for(lab, team_size), lab
        case SharedTable() as table:
            return ClassTables, ClassTables.plan_for(table), table
        case Experiment() as experiment:
            return ClassSample, ClassSample.plan_for(experiment), experiment
        case Question() as question:
            return ClassPrediction, ClassPrediction.plan_for(question), question
    raise CardkitError(
        f"{quoted(widget)} cannot be sent. Give what predict, discover, play or explore_deals made."
    )
