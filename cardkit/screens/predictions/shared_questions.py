"""A notebook's questions, and what has been predicted for each."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from cardkit import files
from cardkit.errors import CardkitError, listed
from cardkit.screens.predictions.answer_scale import Scale
from cardkit.screens.saving_and_resuming import Saved

FORMAT = 1
MAX_BYTES = 5_000_000


class Predictions:
    """All of one notebook's predictions. With no `path` they are not kept."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self.questions: dict[tuple[str, Scale], Question] = {}
        self.for_class = False  # a teacher says so once for the whole notebook

    def ask(self, words: str, scale: Scale) -> Question:
        """A cell that is run again finds its question here, with whatever was predicted."""
        if (words, scale) not in self.questions:
            self.questions[words, scale] = Question(self, words, scale)
        self.questions[words, scale].recall()
        return self.questions[words, scale]

    def set_mode(self, for_class: bool) -> None:
        self.for_class = for_class
        for question in self.questions.values():
            question.moved()

    def new_class(self) -> None:
        for question in self.questions.values():
            if question.path and question.path.exists():
                files.set_aside(question.path)
            question.clear()


class Question(Saved):
    """`value` is what one student predicted, and `hands` what a class did."""

    def __init__(self, notebook: Predictions, words: str, scale: Scale) -> None:
        super().__init__()
        self.notebook, self.words, self.scale = notebook, words, scale
        self.path = notebook.path  # it stays, even if a later cell changes folder
        # In the file. A question that is edited is a new one, and starts unanswered.
        self._name = f"{words} ({listed(scale.groups or [scale.kind], 'or')})"
        self.clear()

    @property
    def settled(self) -> bool:
        return self.value is not None or bool(self.hands) or self.skipped

    def commit(self, guess: Any) -> None:
        """Make the prediction without a click."""
        self.record(self.scale.guess(guess), {})

    def count(self, hands: Iterable[Any]) -> None:
        """Record a class's hands for each choice or band; with no bands, the numbers called out."""
        self.record(None, self.scale.tally(hands))

    def clear(self) -> None:
        """Forget the prediction, and leave the file as it is."""
        self.value: Any = None
        self.hands: dict[Any, int] = {}
        self.skipped = self.keeping = False
        self.written, self.trouble = "", None
        self.moved()

    def record(self, value: Any, hands: dict[Any, int], skipped: bool = False) -> None:
        self.value, self.hands, self.skipped, self.keeping = value, hands, skipped, True
        self.moved()

    def recall(self) -> None:
        """Take the prediction from the notebook's file, which `fresh` may have cleared."""
        if self.path is None or (self.trouble and self.settled):
            return
        with self.redrawing(*self.viewers):
            try:
                self.restore(json.dumps(_answers_in(self.path).get(self._name)))
            except CardkitError as error:
                self.trouble = error

    def saved_text(self) -> str:
        counts = self.hands.values() if self.scale.groups else Counter(self.hands).elements()
        value = None if self.value is None else str(self.value)
        answer = {"value": value, "hands": list(map(str, counts)), "skipped": self.skipped}
        return json.dumps(answer)

    def restore(self, text: str) -> None:
        self.clear()
        with suppress(ValueError, TypeError, LookupError):  # it has no answer, or a spoiled one
            saved = json.loads(text)
            value, hands, skipped = saved["value"], saved["hands"], bool(saved["skipped"])
            self.hands = self.scale.tally(hands) if hands else {}
            self.value, self.skipped = None if value is None else self.scale.guess(value), skipped

    def write(self, text: str) -> None:
        """Change one answer, and leave the others: their cells may not have been run today."""
        if self.path:
            answers = _answers_in(self.path) | {self._name: json.loads(text)}
            files.write(self.path, json.dumps({"format": FORMAT, "answers": answers}, indent=1))


def _answers_in(path: Path) -> dict[str, Any]:
    """What was answered to each of a notebook's questions."""
    if not path.exists():
        return {}
    text = files.read_text(path, MAX_BYTES)
    try:
        saved = json.loads(text)
        if saved["format"] <= FORMAT:
            return dict(saved["answers"])
    except (ValueError, TypeError, KeyError, RecursionError):
        raise CardkitError(f"{path} is damaged. Move or delete it.") from None
    raise CardkitError(f"A newer cardkit wrote {path}. Upgrade cardkit to use it.")
