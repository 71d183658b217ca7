"""What a check found, and how it looks: HTML that takes its text color from the theme."""

import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import Any, Literal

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

    @property
    def passed(self) -> bool:
        return self.status in PASSING

    @property
    def words(self) -> str:
        """The mistake and the message, without saying anything twice."""
        return self.message if self.mistake in self.message else f"{self.mistake} {self.message}"

    def __str__(self) -> str:
        sign, heading, _ = LOOKS[self.status]
        lines = [f"{sign} {self.name}: {heading}. {self.words}".strip()]
        if self.model:
            lines.append(f"A model answer: {self.model}")
        return "\n".join(lines + [f"- {point}" for point in self.rubric])

    def html(self, last_hint: tuple[str, str] | None = None, after: str = "") -> str:
        """The feedback. Each hint unfolds to show the way to the next, with no need of a kernel.

        `last_hint` is a title and some HTML. `after` is a line of text to end the message with.
        """
        sign, heading, color = LOOKS[self.status]
        body = f"<b>{sign} {heading}.</b> {marked_up(self.words)}"
        if after:
            body += f"<br>{marked_up(after)}"
        if self.model:
            both = _column("Your answer", self.answer) + _column("A model answer", self.model)
            body += f'<div style="display:flex;flex-wrap:wrap;gap:0 2em">{both}</div>'
        if self.rubric:
            points = "".join(f"<li>{marked_up(point)}</li>" for point in self.rubric)
            body += f'<div style="margin-top:.5em"><b>A good answer</b><ul>{points}</ul></div>'
        steps = [(f"Hint {n}", marked_up(hint)) for n, hint in enumerate(self.hints, 1)]
        if last_hint:
            steps.append(last_hint)
        folded = ""
        for title, words in reversed(steps):
            folded = (
                '<details style="margin-top:.3em"><summary style="cursor:pointer">'
                f'{title}</summary><div style="margin-left:1.1em">{words}</div>{folded}</details>'
            )
        return box(body + ("" if self.passed else folded), color)


def _column(title: str, text: str) -> str:
    paragraphs = "<br><br>".join(map(marked_up, re.split(r"\n\s*\n", text)))
    return f'<div style="flex:1 1 16em;margin-top:.5em"><b>{title}</b><br>{paragraphs}</div>'


def marked_up(text: str) -> str:
    """Text as HTML, with `code` as its only markup."""
    style = "background:rgba(128,128,128,.18);color:inherit;padding:0 .25em;border-radius:3px"
    return re.sub("`([^`]+)`", rf'<code style="{style}">\1</code>', escape(text.strip()))


def box(body: str, color: str) -> str:
    return (
        f'<div role="status" style="border-left:4px solid rgb({color});'
        f"background:rgba({color},.12);"
        f'padding:.5em .9em;border-radius:4px;max-width:52em;line-height:1.5">{body}</div>'
    )


def marks(statuses: Sequence[tuple[str, str]], *, named: bool) -> str:
    """A sign for each question, from its name and status."""
    return " ".join(
        f'<span title="{escape(name)}: {LOOKS[status][1]}" style="display:inline-block;'
        f"margin:.15em 0;padding:0 .5em;border-radius:1em;background:rgba({LOOKS[status][2]},.3)"
        f'">{LOOKS[status][0]}{" " + escape(name) if named else ""}</span>'
        for name, status in statuses
    )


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
