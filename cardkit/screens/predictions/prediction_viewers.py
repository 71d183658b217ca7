"""The two screens of a prediction: the question, and a result that waits for it."""

import re
from collections import Counter
from statistics import median
from typing import Any, NamedTuple

from cardkit.errors import CardkitError, counted, listed
from cardkit.markup import Html, button, joined, table, tag
from cardkit.probability import percent
from cardkit.probability.bar_tables import BAR, bar
from cardkit.probability.outcomes import decimal
from cardkit.screens.cell_output import as_html
from cardkit.screens.controls import submit
from cardkit.screens.predictions.answer_scale import Scale
from cardkit.screens.predictions.shared_questions import Question
from cardkit.screens.viewer import Actions, Role, Viewer

GUESSED, FOUND = "#e69f00", BAR


class QuestionViewer(Viewer[Question]):
    guarded = frozenset({"again"})

    def actions(self) -> Actions:
        asked = self.shared
        return self.for_role(
            anyone={},
            players={"commit": self._commit},
            owner={
                "count": self._count,
                "skip": self._skip,
                "again": lambda _: asked.record(None, {}),
                "mode": lambda mode: asked.notebook.set_mode(mode == "class"),
                "new_class": lambda _: asked.notebook.new_class(),
            },
        )

    def _commit(self, choice: str) -> None:
        asked = self.shared
        if asked.settled:  # this is the second half of a double click
            return
        typed = str(self.form.get("guess", "")).strip()
        if asked.scale.kind == "probability" and re.fullmatch(r"0*1([.,]0*)?", typed):
            raise CardkitError("Do you mean 1% or 100%? Type it with the % sign.")
        asked.commit(asked.scale.choices[int(choice)] if choice else typed)

    def _count(self, _: str) -> None:
        asked, form = self.shared, self.form
        if asked.settled:
            return
        if groups := asked.scale.groups:
            asked.count([form.get(f"hands{i}") or 0 for i in range(len(groups))])
        else:
            # Where spaces part the guesses, a comma within one is its own: 1,000 or 0,25.
            typed = str(form.get("guesses", "")).strip(", ")
            parts = re.split(r",?[;\s]+(?![\s%])", typed)
            asked.count(parts if len(parts) > 1 else re.split(r",(?!\d{3}(?!\d))", typed))

    def _skip(self, _: str) -> None:
        if not self.shared.settled:
            self.shared.record(None, {}, skipped=True)

    def draw(self) -> tuple[Html, str]:
        asked, controls = self.shared, self.controls()
        alerts = controls.alert(), self.saving_notices()
        if not asked.settled:
            return _box(self.heading(), self.fields(), alerts), ""
        if asked.hands:
            say = f"Counted: {counted(sum(asked.hands.values()), 'prediction')}."
        elif asked.skipped:
            say = "You made no prediction."
        else:
            say = f"Your prediction: {asked.scale.text(asked.value)}."
        new_class = (asked.notebook.for_class or bool(asked.hands)) and self._new_class()
        again = controls.button("Start again", "again")
        line = tag("div.ck-bar", say, tag("span.ck-gap"), again, new_class)
        return _box(self.heading(), line, alerts), say

    def _new_class(self) -> Html:
        title = "Clear every prediction in this notebook"
        return self.controls().button("New class", "new_class", title=title)

    def heading(self) -> Html:
        return tag("p", tag("b", "Predict: "), self.shared.words, style="font-size:1.1em")

    def fields(self, *more: Html) -> Html:
        """The form that takes a prediction."""
        if self.role is Role.ONLOOKER:
            return Html()
        scale = self.shared.scale
        for_class = self.shared.notebook.for_class and self.role is Role.OWNER
        label, mode = ("One student", "one") if for_class else ("Show of hands", "class")
        switch = self.controls().button(label, "mode", mode)
        rest = joined(tag("span.ck-gap"), more, for_class and self._new_class(), switch)
        lock = submit("Lock it in")
        if for_class and scale.groups:
            boxes = (
                _field(f"{group}:", f"hands{i}", "5em", type="number", min=0, placeholder=0)
                for i, group in enumerate(scale.groups)
            )
            counts = tag("div.ck-bar", tag("b", "Hands up for"), boxes, style="gap:6px 22px")
            return tag("form", counts, tag("div.ck-bar", lock, rest), data_do="count")
        if for_class:
            box = _field("Their guesses", "guesses", "22em", placeholder="with spaces between")
            return tag("form.ck-bar", box, lock, rest, data_do="count")
        if scale.choices:
            picks = (button(choice, "commit", i, "main") for i, choice in enumerate(scale.choices))
            return tag("div.ck-bar", picks, rest)
        hint = "a percent or a fraction" if scale.kind == "probability" else "a number"
        box = _field("Your prediction", "guess", "13em", placeholder=hint)
        return tag("form.ck-bar", box, lock, rest, data_do="commit")

    def still(self) -> str:
        choices = self.shared.scale.choices
        among = f" ({listed(choices, 'or')})" if choices else ""
        return tag("p", tag("b", "Predict: "), self.shared.words, among)


class Outcome(NamedTuple):
    """What a cell worked out, and what goes with it."""

    value: Any  # None if there is only something to show
    text: str
    label: str
    note: str
    shown: Html

    @staticmethod
    def of(scale: Scale, result: Any, label: str, note: str, show: Any) -> "Outcome":
        only_show = result is None and show is not None
        value, text = (None, "") if only_show else scale.result(result)
        return Outcome(value, text, str(label), str(note), as_html(show))


class ResultViewer(QuestionViewer):
    """It can take the prediction too, and sends nothing of the outcome until there is one."""

    def __init__(self, shared: Question, outcome: Outcome, role: Role = Role.OWNER) -> None:
        self.outcome = outcome
        super().__init__(shared, role)

    def verdict(self) -> str:
        """How the prediction and the result compare; nothing until there is a prediction."""
        asked, found = self.shared, self.outcome.value
        if found is None:
            return ""
        if asked.hands and asked.scale.groups:
            right = asked.hands[asked.scale.group(found)]
            return f"{right} of {sum(asked.hands.values())} predicted it."
        if asked.hands:
            guess = median(Counter(asked.hands).elements())
            whose = f"the class's middle guess, {asked.scale.text(guess)}"
        elif asked.value is not None:
            guess, whose = asked.value, "your prediction"
        else:
            return ""
        if asked.scale.text(guess) == asked.scale.text(found):
            return f"The result matches {whose}."
        if asked.scale.choices:
            return "Not what you predicted. What did you expect to happen, and why?"
        gap = abs(found - guess)
        if asked.scale.kind == "probability":
            size = counted(percent(gap).removesuffix("%"), "percentage point")
        else:
            size = decimal(gap)
        return f"The result is {size} {'higher' if found > guess else 'lower'} than {whose}."

    def draw(self) -> tuple[Html, str]:
        asked, outcome, controls = self.shared, self.outcome, self.controls()
        skip, alert = controls.button("Just show me", "skip"), controls.alert()
        if not asked.settled and outcome.value is None:
            waiting = f"This will appear once you have predicted: {asked.words}"
            return _box(tag("div.ck-bar", waiting, tag("span.ck-gap"), skip), alert), ""
        if not asked.settled:
            waiting = "The result is ready, and will appear once you have predicted."
            return _box(self.heading(), tag("p", waiting), self.fields(skip), alert), ""
        verdict = self.verdict()
        result = outcome.value is not None and (tag("p", tag("b", asked.words)), self._table())
        said = (tag("p", text) for text in (verdict, outcome.note) if text)
        return _box(result, said, outcome.shown, alert), verdict

    def still(self) -> str:
        outcome = self.outcome
        result = outcome.value is not None and tag("b", f"{outcome.label}: {outcome.text}")
        prompt = tag("summary", f"Predict, then open to see: {self.shared.words}")
        return tag("details", prompt, tag("p", result), tag("p", outcome.note), outcome.shown)

    def _table(self) -> Html:
        asked, hands, outcome = self.shared, self.shared.hands, self.outcome
        if hands and asked.scale.groups:
            most, right = max(hands.values()), asked.scale.group(outcome.value)
            mark = tag("b", f"◀ {outcome.label}: {outcome.text}")
            rows = []
            for group, count in hands.items():
                parts = (
                    [bar(count / most, FOUND), mark]
                    if group == right
                    else bar(count / most, GUESSED)
                )
                rows.append((group, count, tag("div.ck-bar", parts, style="margin:0")))
            return table(("Prediction", "Hands", ""), rows)
        lines = [] if asked.value is None else [("Your prediction", asked.value)]
        if hands:
            lines = [("Lowest guess", min(hands)), ("Highest guess", max(hands))]
        shown = [(name, value, asked.scale.text(value), GUESSED) for name, value in lines]
        shown.append((outcome.label, outcome.value, outcome.text, FOUND))
        values = [value for _, value, _, _ in shown]
        top = max(values) if not asked.scale.choices and len(values) > 1 and min(values) >= 0 else 0
        cells = []
        for name, value, text, color in shown:
            whole = "white-space:nowrap" if " " not in text else None  # or 3-2-1 would break
            length = bar(float(value / top), color) if top else ""
            cells.append((name, tag("b", text, style=whole), length))
        return table((), cells)


def _box(*children: Any) -> Html:
    style = f"max-width:820px;border-left:6px solid {GUESSED}"
    return tag("div.ck-box.tex2jax_ignore.mathjax_ignore", children, style=style)


def _field(label: str, name: str, width: str, **attributes: Any) -> Html:
    box = tag("input", name=name, autocomplete="off", style=f"width:{width}", **attributes)
    return tag("label", label, " ", box)
