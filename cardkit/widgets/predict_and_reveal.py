"""`predict`: a question in one cell, and its result in a later one."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from cardkit import files
from cardkit.screens.predictions.answer_scale import Scale
from cardkit.screens.predictions.prediction_viewers import Outcome, QuestionViewer, ResultViewer
from cardkit.screens.predictions.shared_questions import Predictions, Question
from cardkit.widgets.cells import notebook_name, someone_is_here
from cardkit.widgets.transport import ScreenWidget, forwarded

# This kernel's predictions. A cell that is run again is given the widget that it had before.
_notebook = Predictions()
_widgets: dict[Question, Prediction] = {}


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
    _notebook.path = _file_of_this_notebook()
    asked = _notebook.ask(str(question), Scale.of(kind, bands))
    if asked not in _widgets or _widgets[asked].comm is None:
        _widgets[asked] = Prediction(QuestionViewer(asked))
    return _widgets[asked]


def _file_of_this_notebook() -> Path | None:
    """The file for the running notebook. None unless a person is running it."""
    if not someone_is_here():
        return None
    return files.predictions_of(Path(f"{notebook_name()}.ipynb").absolute())


class Prediction(ScreenWidget):
    """A question, and what was predicted."""

    value = forwarded("shared.value", "What one student predicted.")
    hands = forwarded("shared.hands", "What a class predicted.")
    for_class = forwarded("shared")
    skipped = forwarded("shared.skipped")
    settled = forwarded("shared.settled")
    commit = forwarded("shared.commit")
    count = forwarded("shared.count")

    def __init__(self, viewer: QuestionViewer) -> None:
        super().__init__(viewer)
        self._results: dict[Outcome, Result] = {}

    def reveal(
        self, result: Any = None, label: str = "Result", *, note: str = "", show: Any = None
    ) -> Result:
        """The result beside the prediction. It stays in Python until there is a prediction.

        So does whatever there is to `show`: a plot, a table, text, a function that prints, or a
        list of them. Leave out the result to hold back only that.
        """
        outcome = Outcome.of(self.shared.scale, result, label, note, show)
        if outcome not in self._results or self._results[outcome].comm is None:
            self._results[outcome] = Result(ResultViewer(self.shared, outcome))
        return self._results[outcome]


class Result(ScreenWidget):
    """A result that waits for its prediction."""

    verdict = forwarded("viewer.verdict")
