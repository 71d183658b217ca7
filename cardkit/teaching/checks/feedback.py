"""What a check found, and how it looks: HTML that takes its text color from the theme."""

import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from cardkit.markup import Html, joined, lines, tag

Status = Literal["right", "wrong", "blank", "handed in"]
PASSING = ("right", "handed in")
LOOKS = {  # a sign, a heading and a color
    "right": ("✓", "Right", "46,160,67"),
    "wrong": ("✗", "Not yet", "219,109,40"),
    "blank": ("○", "Not answered yet", "139,148,158"),
    "handed in": ("✎", "Answered", "56,139,253"),
}


@dataclass(frozen=True)
class Result:
    name: str
    status: Status
    message: str = ""
    mistake: str = ""  # the author's words for it, if this is one of the usual mistakes
    answer: str = ""  # the student's, as text
    hints: tuple[str, ...] = ()
    rubric: tuple[str, ...] = ()
    model: str = ""  # the model for a written answer
    unreadable: bool = False  # it could not be read, so it may not be wrong
    earned: float = 0  # the points of the checks that it passed

    @property
    def passed(self) -> bool:
        return self.status in PASSING

    @property
    def words(self) -> str:
        """The mistake and the message, without saying anything twice."""
        return self.message if self.mistake in self.message else f"{self.mistake} {self.message}"

    def __str__(self) -> str:
        sign, heading, _ = LOOKS[self.status]
        said = [f"{sign} {self.name}: {heading}. {self.words}".strip()]
        if self.model:
            said.append(f"A model answer: {self.model}")
        return "\n".join(said + [f"- {point}" for point in self.rubric])

    def html(self, last_hint: tuple[str, str] | None = None, after: str = "") -> str:
        """The feedback. Each hint unfolds to show the way to the next, with no need of a kernel.

        `last_hint` is a title and some HTML. `after` is a line of text to end the message with.
        """
        sign, heading, color = LOOKS[self.status]
        body = [tag("b", f"{sign} {heading}."), " ", marked_up(self.words)]
        if after:
            body += [tag("br"), marked_up(after)]
        if self.model:
            both = _column("Your answer", self.answer), _column("A model answer", self.model)
            body.append(tag("div", both, style="display:flex;flex-wrap:wrap;gap:0 2em"))
        if self.rubric:
            points = tag("ul", (tag("li", marked_up(point)) for point in self.rubric))
            body.append(tag("div", tag("b", "A good answer"), points, style="margin-top:.5em"))
        steps: list[tuple[str, str]] = []
        steps += [(f"Hint {n}", marked_up(hint)) for n, hint in enumerate(self.hints, 1)]
        if last_hint:
            steps.append(last_hint)
        folded = Html()
        for title, words in reversed(steps):
            prompt = tag("summary", title, style="cursor:pointer")
            inside = tag("div", words, style="margin-left:1.1em")
            folded = tag("details", prompt, inside, folded, style="margin-top:.3em")
        return box(joined(body, "" if self.passed else folded), color)


def _column(title: str, text: str) -> Html:
    paragraphs = Html("<br><br>".join(map(marked_up, re.split(r"\n\s*\n", text))))
    return tag("div", lines([tag("b", title), paragraphs]), style="flex:1 1 16em;margin-top:.5em")


def marked_up(text: str) -> Html:
    """Text as HTML, with `code` as its only markup."""
    style = "background:rgba(128,128,128,.18);color:inherit;padding:0 .25em;border-radius:3px"
    parts = enumerate(re.split("`([^`]+)`", text.strip()))
    return joined(tag("code", part, style=style) if n % 2 else part for n, part in parts)


def box(body: Html, color: str) -> Html:
    style = f"border-left:4px solid rgb({color});background:rgba({color},.12);"
    style += "padding:.5em .9em;border-radius:4px;max-width:52em;line-height:1.5"
    return tag("div", body, role="status", style=style)


def marks(statuses: Sequence[tuple[str, str]], *, named: bool) -> Html:
    """A sign for each question, from its name and status."""
    signs = []
    for name, status in statuses:
        sign, heading, color = LOOKS[status]
        style = "display:inline-block;margin:.15em 0;padding:0 .5em;border-radius:1em;"
        style += f"background:rgba({color},.3)"
        text = f"{sign} {name}" if named else sign
        signs += [tag("span", text, title=f"{name}: {heading}", style=style), Html(" ")]
    return joined(signs)


def shell() -> Any:
    """The IPython that is running this code, or None."""
    ipython = sys.modules.get("IPython")
    return ipython and ipython.get_ipython()


def show(text: str, html: str, facts: dict[str, Any] | None = None) -> None:
    """Display in a notebook, or else print. The facts are saved with the output."""
    if ipython := shell():
        bundle = {"text/plain": text, "text/html": html}
        ipython.display_pub.publish(bundle, metadata={"cardkit": facts} if facts else {})
    else:
        print(text)
