"""Predict first, then see: for one student, or for a class's show of hands."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from statistics import median
from typing import Any

from cardkit import files
from cardkit.errors import CardkitError, counted, listed
from cardkit.markup import Html, button, joined, table, tag
from cardkit.probability import percent
from cardkit.probability.tables import BAR, bar
from cardkit.probability.values import decimal
from cardkit.widgets import prediction_file
from cardkit.widgets.panel import Panel
from cardkit.widgets.prediction_scale import Scale
from cardkit.widgets.showing import as_html

GUESSED, FOUND = "#e69f00", BAR
NEW_CLASS = button("New class", "new_class", title="Clear every prediction in this notebook")

# A cell that is run again finds its question here, with whatever was predicted.
_asked: dict[tuple[str, Scale], Prediction] = {}


def predict(
    question: str, kind: str | Iterable[Any] = "number", *, bands: Iterable[Any] = ()
) -> Prediction:
    """Ask for a "number", a "probability", or one of a list of choices.

    Show the question in one cell, and its `.reveal(result)` in a later one. `bands` are the
    edges of the ranges that a class raises hands for.

    >>> guess = predict("How often are two cards a pair?", "probability")
    >>> guess.commit("10%")
    >>> guess.reveal(3 / 51).verdict()
    'The result is 4.12 percentage points lower than your prediction.'
    """
    key = (str(question), Scale.of(kind, bands))
    if key not in _asked or _asked[key].comm is None:
        _asked[key] = Prediction(*key)
    _asked[key].recall()
    return _asked[key]


class _Asking(Panel):
    """What the question and its results share: either can take the prediction."""

    asked: Prediction

    def do_commit(self, choice: str) -> None:
        asked = self.asked
        if asked.settled:  # this is the second half of a double click
            return
        typed = str(self.form.get("guess", "")).strip()
        if asked.kind == "probability" and re.fullmatch(r"0*1([.,]0*)?", typed):
            raise CardkitError("Do you mean 1% or 100%? Type it with the % sign.")
        asked.commit(asked.choices[int(choice)] if choice else typed)

    def do_count(self, _: str) -> None:
        asked, form = self.asked, self.form
        if asked.settled:
            return
        if asked.groups:
            asked.count([form.get(f"hands{i}") or 0 for i in range(len(asked.groups))])
        else:
            # Where spaces part the guesses, a comma within one is its own: 1,000 or 0,25.
            typed = str(form.get("guesses", "")).strip(", ")
            parts = re.split(r",?[;\s]+(?![\s%])", typed)
            asked.count(parts if len(parts) > 1 else re.split(r",(?!\d{3}(?!\d))", typed))

    def do_mode(self, mode: str) -> None:
        # A teacher says so once for the whole notebook.
        Prediction.for_class = mode == "class"
        for each in _asked.values():
            each.redraw()

    def do_new_class(self, _: str) -> None:
        if (path := self.asked.path) and path.exists():
            files.set_aside(path)
        for each in _asked.values():
            each.clear()


class Prediction(_Asking):
    """A question. `value` is what one student predicted, and `hands` what a class did."""

    for_class = False
    guarded = frozenset({"again"})

    def __init__(self, question: str, scale: Scale) -> None:
        super().__init__()
        self.asked = self
        self.question, self.scale = question, scale
        self.kind, self.choices, self.groups = scale.kind, scale.choices, scale.groups
        self.value: Any = None
        self.hands: dict[Any, int] = {}
        self.skipped = False
        self.path = prediction_file.of_this_notebook()
        self._trouble = ""  # why the prediction is not in that file
        self._results: dict[tuple[str, ...], Result] = {}
        self.refresh()

    @property
    def settled(self) -> bool:
        return self.value is not None or bool(self.hands) or self.skipped

    def commit(self, guess: Any) -> None:
        """Make the prediction without a click."""
        self._record(self.scale.guess(guess), {})

    def count(self, hands: Iterable[Any]) -> None:
        """Record a class's hands for each choice or band; with no bands, the numbers called out."""
        self._record(None, self.scale.tally(hands))

    def reveal(
        self, result: Any = None, label: str = "Result", *, note: str = "", show: Any = None
    ) -> Result:
        """The result beside the prediction. It stays in Python until there is a prediction.

        So does whatever there is to `show`: a plot, a table, text, a function that prints, or a
        list of them. Leave out the result to hold back only that.
        """
        only_show = result is None and show is not None
        value, text = (None, "") if only_show else self.scale.result(result)
        key = (text, str(label), str(note), as_html(show))
        if key not in self._results or self._results[key].comm is None:
            self._results[key] = Result(self, value, *key)
        return self._results[key]

    def redraw(self) -> None:
        for panel in (self, *self._results.values()):
            panel.notice = ""
            panel.refresh()

    def do_again(self, _: str) -> None:
        self._record(None, {})

    def skip(self) -> None:
        self._record(None, {}, skipped=True)

    def clear(self) -> None:
        self.value, self.hands, self.skipped, self._trouble = None, {}, False, ""
        self.redraw()

    def recall(self) -> None:
        """Take the prediction from the notebook's file, which `fresh` may have cleared."""
        if self.path is None or (self._trouble and self.settled):
            return
        try:
            saved = prediction_file.read(self.path).get(self._name(), {})
        except CardkitError as error:
            self._trouble = str(error)
        else:
            self.value, self.hands, self.skipped, self._trouble = None, {}, False, ""
            with suppress(ValueError, TypeError, LookupError):  # it has no answer, or a spoiled one
                self._restore(**saved)
        self.redraw()

    def _restore(self, value: str | None, hands: list[Any], skipped: bool) -> None:
        self.hands = self.scale.tally(hands) if hands else {}
        self.value, self.skipped = None if value is None else self.scale.guess(value), bool(skipped)

    def _record(self, value: Any, hands: dict[Any, int], skipped: bool = False) -> None:
        self.value, self.hands, self.skipped, self._trouble = value, hands, skipped, ""
        if self.path:
            called = [str(guess) for guess in Counter(hands).elements()] if not self.groups else []
            saved = {
                "value": None if value is None else str(value),
                "hands": called or [str(n) for n in hands.values()],
                "skipped": skipped,
            }
            try:
                prediction_file.write(self.path, self._name(), saved)
            except CardkitError as error:
                self._trouble = str(error)
        self.redraw()

    def _name(self) -> str:
        """A question that is edited is a new one, and starts unanswered."""
        return f"{self.question} ({listed(self.groups or [self.kind], 'or')})"

    def draw(self) -> Html:
        if not self.settled:
            self.say = ""
            return _box(self.heading(), self.fields(), self.alert())
        if self.hands:
            self.say = f"Counted: {counted(sum(self.hands.values()), 'prediction')}."
        elif self.skipped:
            self.say = "You made no prediction."
        else:
            self.say = f"Your prediction: {self.scale.text(self.value)}."
        again = button("Start again", "again"), (self.for_class or bool(self.hands)) and NEW_CLASS
        line = tag("div.ck-bar", self.say, tag("span.ck-gap"), again)
        return _box(self.heading(), line, self.alert())

    def alert(self) -> Html:
        warning = f"Predictions are not being kept for tomorrow. {self._trouble}"
        return joined(super().alert(), self._trouble and tag("p.ck-notice", warning))

    def heading(self) -> Html:
        return tag("p", tag("b", "Predict: "), self.question, style="font-size:1.1em")

    def fields(self, *more: Html) -> Html:
        """The form that takes a prediction."""
        other = ("One student", "one") if self.for_class else ("Show of hands", "class")
        switch = button(other[0], "mode", other[1])
        rest = joined(tag("span.ck-gap"), more, self.for_class and NEW_CLASS, switch)
        submit = tag("button.ck-button.ck-main", "Lock it in", type="submit")
        if self.for_class and self.groups:
            boxes = (
                _field(f"{group}:", f"hands{i}", "5em", type="number", min=0, placeholder=0)
                for i, group in enumerate(self.groups)
            )
            counts = tag("div.ck-bar", tag("b", "Hands up for"), boxes, style="gap:6px 22px")
            rows = counts, tag("div.ck-bar", submit, rest)
            return tag("form", rows, data_do="count")
        if self.for_class:
            box = _field("Their guesses", "guesses", "22em", placeholder="with spaces between")
            return tag("form.ck-bar", box, submit, rest, data_do="count")
        if self.choices:
            picks = (button(choice, "commit", i, "main") for i, choice in enumerate(self.choices))
            return tag("div.ck-bar", picks, rest)
        hint = "a percent or a fraction" if self.kind == "probability" else "a number"
        box = _field("Your prediction", "guess", "13em", placeholder=hint)
        return tag("form.ck-bar", box, submit, rest, data_do="commit")

    def still(self) -> str:
        choices = f" ({listed(self.choices, 'or')})" if self.choices else ""
        return tag("p", tag("b", "Predict: "), self.question, choices)


class Result(_Asking):
    """A result that waits for its prediction."""

    def __init__(
        self, asked: Prediction, value: Any, text: str, label: str, note: str, shown: Html
    ) -> None:
        super().__init__()
        self.asked, self._value = asked, value
        self._text, self._label, self._note, self._shown = text, label, note, shown
        self.refresh()

    def do_skip(self, _: str) -> None:
        if not self.asked.settled:
            self.asked.skip()

    def verdict(self) -> str:
        """How the prediction and the result compare; nothing until there is a prediction."""
        asked, found = self.asked, self._value
        if found is None:
            return ""
        if asked.hands and asked.groups:
            right = asked.hands[asked.scale.group(self._value)]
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
        if asked.choices:
            return "Not what you predicted. What did you expect to happen, and why?"
        gap = abs(found - guess)
        if asked.kind == "probability":
            size = counted(percent(gap).removesuffix("%"), "percentage point")
        else:
            size = decimal(gap)
        return f"The result is {size} {'higher' if found > guess else 'lower'} than {whose}."

    def draw(self) -> Html:
        asked, self.say = self.asked, self.verdict()
        if not asked.settled:
            skip = button("Just show me", "skip")
            if self._value is None:
                waiting = f"This will appear once you have predicted: {asked.question}"
                return _box(tag("div.ck-bar", waiting, tag("span.ck-gap"), skip), self.alert())
            waiting = "The result is ready, and will appear once you have predicted."
            return _box(asked.heading(), tag("p", waiting), asked.fields(skip), self.alert())
        result = self._value is not None and (tag("p", tag("b", asked.question)), self._table())
        said = (tag("p", text) for text in (self.say, self._note) if text)
        return _box(result, said, self._shown, self.alert())

    def still(self) -> str:
        result = self._value is not None and tag("b", f"{self._label}: {self._text}")
        prompt = tag("summary", f"Predict, then open to see: {self.asked.question}")
        return tag("details", prompt, tag("p", result, " ", self._note), self._shown)

    def _table(self) -> Html:
        asked, hands = self.asked, self.asked.hands
        if hands and asked.groups:
            most, right = max(hands.values()), asked.scale.group(self._value)
            mark = tag("b", f"◀ {self._label}: {self._text}")
            rows = (
                (g, n, Html(bar(n / most, FOUND if g == right else GUESSED)), g == right and mark)
                for g, n in hands.items()
            )
            return table(("Prediction", "Hands", "", ""), rows)
        lines = [] if asked.value is None else [("Your prediction", asked.value)]
        if hands:
            lines = [("Lowest guess", min(hands)), ("Highest guess", max(hands))]
        shown = [(name, value, asked.scale.text(value), GUESSED) for name, value in lines]
        shown.append((self._label, self._value, self._text, FOUND))
        values = [value for _, value, _, _ in shown]
        top = max(values) if not asked.choices and len(values) > 1 and min(values) >= 0 else 0
        cells = (
            (name, tag("b", text), bool(top) and Html(bar(float(value / top), color)))
            for name, value, text, color in shown
        )
        return tag("table.ck-grid", (tag("tr", (tag("td", c) for c in row)) for row in cells))


def _box(*children: Any) -> Html:
    style = f"max-width:820px;border-left:6px solid {GUESSED}"
    return tag("div.ck-box.tex2jax_ignore.mathjax_ignore", children, style=style)


def _field(label: str, name: str, width: str, **attributes: Any) -> Html:
    box = tag("input", name=name, autocomplete="off", style=f"width:{width}", **attributes)
    return tag("label", label, " ", box)
