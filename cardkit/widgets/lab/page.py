"""Drawing the solo lab: the felt, the news, the test and the toolbar."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardkit.card import Hand
from cardkit.errors import counted
from cardkit.induction.lab.evidence import Conjecture, Play, verdict
from cardkit.induction.lab.investigation import Investigation
from cardkit.induction.lab.plays_and_guesses import CALLS
from cardkit.markup import Html, button, joined, tag
from cardkit.widgets import pieces
from cardkit.widgets.lab import coach, drawers, parts

if TYPE_CHECKING:
    from cardkit.widgets.lab.solo import Lab

CAREFUL = " You may ask about a card again. Tests, examples and answers to guesses are always true."


def draw(lab: Lab) -> tuple[Html, str]:
    """The whole widget, and what a screen reader should say of it."""
    record = lab.record
    right, news, say = _news(record)
    coaching = lab.coaching and not lab.questions
    if lab.questions:
        line, card, _ = lab.questions[0]
        news = f"Call {record.calls + 1} of {CALLS}: may {card} follow this line?"
        names = ", ".join(each.name for each in line)
        say = f"Call {record.calls + 1} of {CALLS}. After {names}: may the {card.name} follow?"
        right, middle = None, _test(lab)
    else:
        middle = coach.shaded(lab) if coaching else parts.pack(record.hand)
    examples = [_example(play) for _, play in record.shown]
    felt = tag(
        "div.ck-felt",
        tag("div.ck-title", tag("b", "Find the secret rule"), counted(len(record.plays), "play")),
        bool(record.error) and not record.is_over and tag("p.ck-dealer", record.dealer, CAREFUL),
        lab.evidence(record.plays, record.line),
        lab.headline(right is not None and pieces.badge(right), " ", news),
        tag("div.ck-work", middle, coaching and coach.panel(lab)),
        tag("div.ck-examples", not lab.questions and examples),
        tag("div", (tag("p.ck-hint", f"Hint {n}: {h}") for n, h in enumerate(record.hints, 1))),
        _ending(lab) if record.is_over else not lab.questions and _ways_to_win(lab),
    )
    return joined(felt, _toolbar(lab), lab.box(drawers.inside(lab))), say or news


def _news(record: Investigation) -> tuple[bool | None, str, str]:
    """The last step: its verdict if it has one, a sentence, and any other way to say it aloud."""
    ask = f"Click a card that you think may follow {record.line[-1]}."
    verb = next((verb for verb, _ in reversed(record.steps) if verb != "coach"), "")
    if verb == "play":
        line, card, right = record.plays[-1]
        more = ""
        if right and len(record.line) == 1:
            more = " No card can follow it, so a new line starts."
        for number, entry in enumerate(record.conjectures, 1):
            if entry.refuted_by == len(record.plays):
                more += f" That refutes conjecture {number}."
            elif len(record.plays) in entry.doubts and entry.standing and not entry.correct:
                more += f" That counts against conjecture {number}."
        may = "may follow" if right else "may not follow"
        say = f"Play {len(record.plays)}: {verdict(right)}. "
        says = ", says the dealer" if record.error else ""
        say += f"The {card.name} {may} the {line[-1].name}{says}."
        return right, f"{card} {may} {line[-1]} here{says}.{more}", say + more
    if record.rule and verb in ("guess", "python-guess", "call", "give-up"):
        say = f"{record.result} {record.rule.describe()} {record.dealer}"
        return None, "You can go on trying cards.", say.strip()
    if verb == "example" or (verb == "call" and not record.calls):
        line, card, right = record.shown[-1][1]
        start = "Counterexample" if verb == "example" else "Not yet"
        more = " Try more cards, then test again." if verb == "call" else ""
        return None, f"{start}: after {_short(line)}, {card} is {verdict(right)}.{more}", ""
    if verb in ("guess", "python-guess"):
        return None, _answer(record.conjectures[-1]), ""
    if verb in ("conjecture", "note", "strike"):
        return None, ask, f"The log has {counted(len(record.conjectures), 'conjecture')}."
    if verb == "hint":
        return None, ask, f"Hint: {record.hints[-1]}"
    return None, ask if record.plays else f"The dealer has a secret rule. {ask}", ""


def _short(line: Hand) -> str:
    return f"… {line[-6:]}" if len(line) > 6 else str(line)


def _answer(guess: Conjecture) -> str:
    """What the dealer says to a wrong guess."""
    if guess.refutation:
        return f"Not the rule. Your guess is already {guess.status}."
    return (
        "Not the rule."
        if guess.doubts
        else "Not the rule, though it fits all your evidence so far."
    )


def _example(play: Play) -> Html:
    """A verdict that the dealer gave away from the line."""
    shown = parts.question(play.line, play.card)
    return tag("div.ck-example", "Dealer's example:", shown, pieces.badge(play.right))


def _slip(number: int, play: Play) -> Html:
    shown = parts.question(play.line[-2:], play.card)
    return tag(
        "div.ck-example", f"Play {number}:", shown, "was really", pieces.badge(not play.right)
    )


def _test(lab: Lab) -> Html:
    line, card, _ = lab.questions[0]
    done = lab.record.calls
    dots = "●" * done + "○" * (CALLS - done)
    return tag(
        "div.ck-test",
        parts.question(line, card),
        tag("div.ck-bar", parts.right_or_wrong("call")),
        tag("p.ck-dots", dots, aria_hidden=True),
        tag("div.ck-bar", f"Call all {CALLS} correctly to win.", button("Stop the test", "stop")),
    )


def _ways_to_win(lab: Lab) -> Html:
    return tag(
        "div.ck-bar.ck-center",
        "Think you have it?",
        button("Test me", "test", kind="main"),
        lab.opener("State the rule"),
    )


def _ending(lab: Lab) -> Html:
    record = lab.record
    assert record.rule
    accepted = [entry for entry in record.conjectures if entry.correct]
    searched = bool(accepted) and not any(entry.exact for entry in accepted)
    slips = [_slip(n, record.plays[n - 1]) for n in (record.slips or ())[: parts.RECENT]]
    return tag(
        "div.ck-ending",
        tag("p.ck-cheer", record.solved and "★ You found it! ", record.result),
        tag("p", "The secret rule: ", parts.worded(record.rule)),
        searched and tag("p", parts.SEARCHED),
        bool(record.error) and tag("div", tag("p", record.dealer), tag("div.ck-examples", slips)),
        tag(
            "div.ck-bar.ck-center",
            button("How good were my experiments?", "drawer", "Debrief", "main", data_focus="now"),
        ),
    )


def _toolbar(lab: Lab) -> Html:
    record = lab.record
    hints = record.hints_left and not record.is_over and not lab.questions
    return tag(
        "div.ck-bar",
        lab.opener("Log", f"Log ({len(record.conjectures)})" if record.conjectures else ""),
        button("Coach", "coach", aria_pressed=lab.coaching),
        lab.opener("Debrief"),
        lab.opener("Hand in"),
        tag("span.ck-gap"),
        button("Hint", "hint", disabled=not hints),
        lab.colors_button(),
        lab.opener("More"),
    )
