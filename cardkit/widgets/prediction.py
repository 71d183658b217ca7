"""Predict first, then see: for one student, or for a class's show of hands."""

from __future__ import annotations

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import pairwise
from statistics import median
from typing import Any

from cardkit.errors import CardkitError, counted, listed, quoted, unknown
from cardkit.probability import Estimate, exact, percent
from cardkit.probability.tables import BAR, bar
from cardkit.probability.values import chance, decimal, whole
from cardkit.widgets.markup import Html, button, joined, table, tag
from cardkit.widgets.panel import Panel

MAX_CHOICES = 20
MAX_GUESSES = 1000
FIFTHS = tuple(Fraction(n, 5) for n in range(1, 5))
GUESSED, FOUND = "#e69f00", BAR

# A cell that is run again finds its question here, with whatever was predicted.
_asked: dict[tuple[Any, ...], Prediction] = {}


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
    choices: tuple[str, ...] = ()
    if isinstance(kind, Iterable) and not isinstance(kind, str):
        kind, choices = "choice", tuple(dict.fromkeys(map(str, kind)))
        if not 2 <= len(choices) <= MAX_CHOICES:
            raise CardkitError(f"Give from 2 to {MAX_CHOICES} different choices.")
    elif kind not in ("number", "probability"):
        raise unknown("kind of prediction", kind, ["number", "probability", "a list of choices"])
    edges = tuple(sorted(set(map(chance if kind == "probability" else exact, bands))))
    if len(edges) >= MAX_CHOICES:
        raise CardkitError(f"That is too many bands. Give fewer than {MAX_CHOICES} edges.")
    if kind == "probability" and not edges:
        edges = FIFTHS
    key = (str(question), str(kind), choices, edges)
    if key not in _asked or _asked[key].comm is None:
        _asked[key] = Prediction(*key)
    return _asked[key]


class _Asking(Panel):
    """What the question and its results share: either can take the prediction."""

    asked: Prediction

    def do_commit(self, choice: str) -> None:
        asked = self.asked
        if not asked.settled:  # or this is the second half of a double click
            asked.commit(asked.choices[int(choice)] if choice else self.form.get("guess", ""))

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


class Prediction(_Asking):
    """A question. `value` is what one student predicted, and `hands` what a class did."""

    for_class = False
    guarded = frozenset({"again"})

    def __init__(
        self, question: str, kind: str, choices: tuple[str, ...], edges: tuple[Fraction, ...]
    ) -> None:
        super().__init__()
        self.asked = self
        self.question, self.kind, self.choices, self.edges = question, kind, choices, edges
        self.groups = choices or self._bands()
        self.value: Any = None
        self.hands: dict[Any, int] = {}
        self.skipped = False
        self._results: dict[tuple[str, ...], Result] = {}
        self.refresh()

    @property
    def settled(self) -> bool:
        return self.value is not None or bool(self.hands) or self.skipped

    def commit(self, guess: Any) -> None:
        """Make the prediction without a click."""
        self._record(self._read(guess), {})

    def count(self, hands: Iterable[Any]) -> None:
        """Record a class's hands for each choice or band; with no bands, the numbers called out."""
        if isinstance(hands, Mapping):
            named = {self._choice(group, self.groups): n for group, n in hands.items()}
            hands = [named.get(group, 0) for group in self.groups]
        given = [item for item in hands if str(item).strip()]
        if not self.groups:
            whole(len(given), "The number of guesses", 1, MAX_GUESSES)
            found = dict(Counter(sorted(map(self._read, given))))
        elif len(given) == len(self.groups):
            numbers = (whole(exact(n), "A number of hands", 0, 100_000) for n in given)
            found = dict(zip(self.groups, numbers, strict=True))
        else:
            raise CardkitError(f"Give a number of hands for each of {listed(self.groups)}.")
        if not any(found.values()):
            raise CardkitError("No hands are counted yet. Type how many chose each answer.")
        self._record(None, found)

    def reveal(self, result: Any, label: str = "Result", *, note: str = "") -> Result:
        """The result beside the prediction. It stays in Python until there is a prediction."""
        value: str | Fraction
        if self.choices:
            text = value = self._choice(result, self.choices)
        else:
            number = result.value if isinstance(result, Estimate) else result
            number = float(number) if getattr(number, "is_irrational", False) else number
            value = chance(number) if self.kind == "probability" else exact(number)
            text = str(result) if isinstance(result, Estimate) else self.text(value)
        key = (text, str(label), str(note))
        if key not in self._results or self._results[key].comm is None:
            self._results[key] = Result(self, value, *key)
        return self._results[key]

    def text(self, value: Any) -> str:
        if self.choices:
            return str(value)
        return percent(value) if self.kind == "probability" else decimal(value)

    def redraw(self) -> None:
        for panel in (self, *self._results.values()):
            panel.notice = ""
            panel.refresh()

    def do_again(self, _: str) -> None:
        self._record(None, {})

    def _record(self, value: Any, hands: dict[Any, int]) -> None:
        self.value, self.hands, self.skipped = value, hands, False
        self.redraw()

    def draw(self) -> Html:
        if not self.settled:
            self.say = ""
            return _box(self.heading(), self.fields(), self.alert())
        if self.hands:
            self.say = f"Counted: {counted(sum(self.hands.values()), 'prediction')}."
        elif self.skipped:
            self.say = "You made no prediction."
        else:
            self.say = f"Your prediction: {self.text(self.value)}."
        line = tag("div.ck-bar", self.say, tag("span.ck-gap"), button("Start again", "again"))
        return _box(self.heading(), line, self.alert())

    def heading(self) -> Html:
        return tag("p", tag("b", "Predict: "), self.question, style="font-size:1.1em")

    def fields(self, *more: Html) -> Html:
        """The form that takes a prediction."""
        other = ("One student", "one") if self.for_class else ("Show of hands", "class")
        rest = joined(tag("span.ck-gap"), more, button(other[0], "mode", other[1]))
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

    def _read(self, guess: Any) -> Any:
        if self.choices:
            return self._choice(guess, self.choices)
        if not str(guess).strip():
            raise CardkitError("Type your prediction first. A rough guess will do.")
        if abs(number := exact(guess)) > 10**100:
            raise CardkitError("That number is too large. Give one of at most 100 digits.")
        if self.kind == "number":
            return number
        # Someone who types a bare 30 for a chance means 30%.
        bare = re.fullmatch(r"[\d.,\s]+", str(guess)) and 1 < number <= 100
        return number / 100 if bare else chance(guess)

    def _bands(self) -> tuple[str, ...]:
        if not (edges := [self.text(edge) for edge in self.edges]):
            return ()
        between = (f"{low} to under {high}" for low, high in pairwise(edges))
        return (f"under {edges[0]}", *between, f"{edges[-1]} or more")

    @staticmethod
    def _choice(given: Any, choices: tuple[str, ...]) -> str:
        text = " ".join(str(given).lower().split())
        names = {choice.lower(): choice for choice in choices} | {c: c for c in choices}
        for name in (str(given), text, {"true": "yes", "false": "no"}.get(text)):
            if name in names:
                return names[name]
        raise CardkitError(f"{quoted(given)} is not a choice here. Give {listed(choices, 'or')}.")


class Result(_Asking):
    """A result that waits for its prediction."""

    def __init__(self, asked: Prediction, value: Any, text: str, label: str, note: str) -> None:
        super().__init__()
        self.asked, self._value = asked, value
        self._text, self._label, self._note = text, label, note
        self.refresh()

    def do_skip(self, _: str) -> None:
        if not self.asked.settled:
            self.asked.skipped = True
        self.asked.redraw()

    def verdict(self) -> str:
        """How the prediction and the result compare; nothing until there is a prediction."""
        asked, found = self.asked, self._value
        if asked.hands and asked.groups:
            right = asked.hands[self._group()]
            return f"{right} of {sum(asked.hands.values())} predicted it."
        if asked.hands:
            guess = median(Counter(asked.hands).elements())
            whose = f"the class's middle guess, {asked.text(guess)}"
        elif asked.value is not None:
            guess, whose = asked.value, "your prediction"
        else:
            return ""
        if asked.text(guess) == asked.text(found):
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
            waiting = tag("p", "The result is ready, and will appear once you have predicted.")
            return _box(asked.heading(), waiting, asked.fields(skip), self.alert())
        said = (tag("p", text) for text in (self.say, self._note) if text)
        return _box(tag("p", tag("b", asked.question)), self._table(), said, self.alert())

    def still(self) -> str:
        inside = tag("p", tag("b", f"{self._label}: {self._text}"), " ", self._note)
        prompt = tag("summary", f"Predict, then open to see: {self.asked.question}")
        return tag("details", prompt, inside)

    def _group(self) -> str:
        asked = self.asked
        return str(self._value) if asked.choices else asked.groups[bisect(asked.edges, self._value)]

    def _table(self) -> Html:
        asked, hands = self.asked, self.asked.hands
        if hands and asked.groups:
            most, right = max(hands.values()), self._group()
            mark = tag("b", f"◀ {self._label}: {self._text}")
            rows = (
                (g, n, Html(bar(n / most, FOUND if g == right else GUESSED)), g == right and mark)
                for g, n in hands.items()
            )
            return table(("Prediction", "Hands", "", ""), rows)
        lines = [] if asked.value is None else [("Your prediction", asked.value)]
        if hands:
            lines = [("Lowest guess", min(hands)), ("Highest guess", max(hands))]
        shown = [(name, value, asked.text(value), GUESSED) for name, value in lines]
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
