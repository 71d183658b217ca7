"""What the lab's three widgets share: saving, resuming, drawers and the form for a rule."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import datetime
from hashlib import sha256
from pathlib import Path
from typing import Any

from cardkit import files
from cardkit.card import Hand
from cardkit.errors import CardkitError
from cardkit.induction import Puzzle, Rule
from cardkit.induction.handin import MAX_SIZE
from cardkit.induction.lab.plays_and_guesses import MAX_STEPS
from cardkit.markup import Html, button, joined, tag
from cardkit.widgets import pieces
from cardkit.widgets.autosave import Autosave
from cardkit.widgets.lab import parts, rule_form
from cardkit.widgets.panel import Panel

VERSION = 1  # of the JSON that the reverse game and the referee save


class LabPanel(Panel):
    """A subclass has `saved_text`, `restore` and `page`."""

    _css = pieces.styles() + Path(__file__).with_name("lab.css").read_text(encoding="utf-8")
    title = ""

    def __init__(self, kind: str, suffix: str, *asked: object) -> None:
        super().__init__()
        self.drawer = ""
        self.four_colors = self.all_plays = self.typing = False
        self.clicked = False  # whether the student has moved, and not just a lesson's code
        self.draft: dict[str, Any] = {}  # what is in the rule form
        # The same call finds the same files, and their names give nothing away.
        digest = sha256(ascii([_known_as(each) for each in asked]).encode()).hexdigest()
        self.autosave = Autosave(f"{kind}-{digest[:8]}", suffix)
        self.earlier = self.autosave.unsaved()
        if not self.earlier and (path := self.autosave.latest()):
            with suppress(CardkitError):
                self.earlier = files.read_text(path, MAX_SIZE)

    def saved_text(self) -> str:
        """All that has been done; empty if there is nothing to lose."""
        raise NotImplementedError

    def restore(self, text: str) -> None:
        raise NotImplementedError

    def page(self) -> Any:
        raise NotImplementedError

    def moved(self) -> None:
        """Note that the position has changed, so that a click aimed at the old one is dropped."""
        self.stamp += 1

    def receive(self, message: Mapping[str, Any]) -> None:
        self._stamp_before = self.stamp
        super().receive(message)

    def drawn(self) -> None:
        # Plays made by a lesson's code are not saved: they would hide the student's own.
        self.clicked = self.clicked or self.stamp != self._stamp_before
        self.keep()

    def keep(self) -> None:
        if self.clicked and (text := self.saved_text()) and self.autosave.write(text):
            self.refresh()

    def changed(self) -> None:
        """Show a change that was made from Python."""
        self.notice = ""
        self.moved()
        self.refresh()
        self.keep()

    def do_resume(self, answer: str) -> None:
        text, self.earlier = self.earlier, ""
        if answer and text:
            self.restore(text)
            self.autosave.start()
            self.moved()

    def do_reopen(self, name: str) -> None:
        for path in self._earlier_files():
            if path.name == name:
                self.earlier = files.read_text(path, MAX_SIZE)
                self.do_resume("yes")

    def _earlier_files(self) -> list[Path]:
        """The files that this same call has saved before, latest first."""
        found = self.autosave.folder.glob(f"{self.autosave.kind}.*")
        return sorted(set(found) - {self.autosave.path}, reverse=True)

    def earlier_tries(self, skip: int = 0) -> Html:
        tries = []
        for path in self._earlier_files()[skip : skip + 4]:
            with suppress(OSError):
                when = datetime.fromtimestamp(path.stat().st_mtime)
                tries.append(button(f"{when:%b %d, %H:%M}", "reopen", path.name))
        return joined(bool(tries) and "Earlier tries:", tries)

    def _report(self, error: Exception) -> None:
        super()._report(error)
        # A secret function that fails is named and quoted, which would give it away.
        self.notice = re.sub(r"(?<=the rule) \S+(?= raised| returned)|\n +line .*", "", self.notice)

    def do_menus(self, _: str) -> None:
        self.draft |= self.form

    def do_typing(self, _: str) -> None:
        self.draft |= self.form
        if not self.typing and (rule := rule_form.built(self.draft)):
            self.draft["typed"] = rule.text
        self.typing = not self.typing

    def ask_for_rule(self, do: str, label: str, *more: Html) -> Html:
        return rule_form.draw(self.draft, self.typing, do, label, *more)

    def stated(self) -> Rule | str:
        """The rule that has just been typed or built."""
        self.draft |= self.form
        return rule_form.stated(self.form)

    def do_drawer(self, name: str) -> None:
        self.drawer = "" if name == self.drawer else name

    def do_four_colors(self, _: str) -> None:
        self.four_colors = not self.four_colors

    def do_all_plays(self, _: str) -> None:
        self.all_plays = not self.all_plays

    def draw(self) -> Html:
        offer = self.earlier and tag(
            "div.ck-bar.ck-offer",
            "You have played this before, and it was saved.",
            button("Resume it", "resume", "yes", "main"),
            button("No, thanks", "resume"),
            self.earlier_tries(skip=1),
        )
        trouble = self.autosave.trouble and tag("p.ck-notice", self.autosave.trouble)
        return tag(
            "div.ck-lab.ck-four" if self.four_colors else "div.ck-lab",
            tag("div", offer, trouble),
            self.page(),
            role="group",
            aria_label=self.title,
        )

    def opener(self, name: str, label: str = "", kind: str = "") -> Html:
        return button(label or name, "drawer", name, kind, aria_expanded=name == self.drawer)

    def box(self, inside: Any) -> Html:
        """The open drawer, with the reason for any refusal."""
        label = f"{self.drawer} panel"
        drawer = tag("div.ck-box", inside, self.alert(), role="group", aria_label=label)
        return tag("div", self.drawer and drawer)

    def headline(self, *words: Any) -> Html:
        """The latest news, or else a refusal that no drawer is open to show."""
        return tag("div.ck-headline", (not self.drawer and self.alert()) or tag("p", words))

    def colors_button(self) -> Html:
        return button("Four colors", "four_colors", aria_pressed=self.four_colors)

    def evidence(self, plays: parts.Evidence, line: Hand) -> Html:
        return parts.evidence(plays, line, self.all_plays)


def check_room(steps: int) -> None:
    if steps >= MAX_STEPS:
        raise CardkitError(f"This game is full, at {MAX_STEPS:,} steps. Start another.")


def as_json(kind: str, **facts: Any) -> str:
    return json.dumps({"cardkit": kind, "version": VERSION, **facts})


@contextmanager
def reading(kind: str, text: str) -> Iterator[dict[str, Any]]:
    """The facts that `as_json` wrote. Whatever goes wrong in using them is the file's fault."""
    try:
        facts = json.loads(text)
        if (facts["cardkit"], facts["version"]) != (kind, VERSION):
            raise CardkitError("It is of another kind, or from a newer cardkit.")
        if len(facts["steps"]) > MAX_STEPS:
            raise CardkitError(f"It has over {MAX_STEPS:,} steps.")
        yield facts
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
        cause = error if isinstance(error, CardkitError) else "It is cut off or has been changed."
        raise CardkitError(f"The saved game cannot be resumed. {cause} Start afresh.") from None


def _known_as(asked: object) -> object:
    if isinstance(asked, Rule | Puzzle):
        return str(asked)
    return getattr(asked, "__qualname__", "a function") if callable(asked) else asked
