"""Drawing the solo lab: the evidence, the news, the test and the toolbar."""

from collections.abc import Sequence
from typing import NamedTuple

from cardkit.card import Card, Hand
from cardkit.errors import counted
from cardkit.induction import Rule
from cardkit.induction.lab.evidence import SEARCHED, Conjecture, Play, verdict
from cardkit.induction.lab.plays_and_guesses import CALLS, Record
from cardkit.markup import Html, joined, tag
from cardkit.screens.card_html import badge
from cardkit.screens.controls import Controls, full_screen
from cardkit.screens.lab.evidence_and_pack import (
    RECENT,
    evidence,
    headline,
    question,
    right_or_wrong,
    worded,
)

CAREFUL = " You may ask about a card again. Tests, examples and answers to guesses are always true."


class Known(NamedTuple):
    """What a student may know of a record, which is all that the drawing is given."""

    last_step: str
    asked: tuple[Hand, Card] | None  # in a test, without its answer
    coaching: bool
    # The rest are the record's own.
    plays: Sequence[Play]
    shown: Sequence[tuple[int, Play]]
    conjectures: Sequence[Conjecture]
    line: Hand
    hints: Sequence[str]
    hints_left: int
    calls: int
    error: float
    dealer: str
    result: str
    solved: bool
    rule: Rule | None  # None until the puzzle is over,
    slips: Sequence[int] | None  # and so is this

    @staticmethod
    def of(record: Record, questions: Sequence[Play], coaching: bool) -> "Known":
        last_step = next((verb for verb, _ in reversed(record.steps) if verb != "coach"), "")
        asked = (questions[0].line, questions[0].card) if questions else None
        own = (getattr(record, name) for name in Known._fields[3:])
        return Known(last_step, asked, coaching, *own)


def draw(known: Known, controls: Controls, cards: Html, coach: Html | None) -> tuple[Html, str]:
    """All but the open tab, and what a screen reader should say of it."""
    right, news, say = _news(known)
    middle = cards if "card" in controls.actions else None
    if known.asked:
        line, card = known.asked
        news = f"Call {known.calls + 1} of {CALLS}: may {card} follow this line?"
        names = ", ".join(each.name for each in line)
        say = f"Call {known.calls + 1} of {CALLS}. After {names}: may the {card.name} follow?"
        right, middle = None, _test(line, card, known.calls, controls)
    examples = [_example(play) for _, play in known.shown]
    felt = tag(
        "div.ck-felt",
        tag("div.ck-title", tag("b", "Find the secret rule"), counted(len(known.plays), "play")),
        bool(known.error) and not known.rule and tag("p.ck-dealer", known.dealer, CAREFUL),
        evidence(known.plays, known.line, controls),
        headline(controls, right is not None and badge(right), " ", news),
        tag("div.ck-work", middle, coach),
        tag("div.ck-examples", not known.asked and examples),
        tag("div", (tag("p.ck-hint", f"Hint {n}: {h}") for n, h in enumerate(known.hints, 1))),
        _ending(known, known.rule, controls) if known.rule else _ways_to_win(known, controls),
    )
    return joined(felt, _toolbar(known, controls)), say or news


def _news(known: Known) -> tuple[bool | None, str, str]:
    """The last step: its verdict if it has one, a sentence, and any other way to say it aloud."""
    ask = f"Click a card that you think may follow {known.line[-1]}."
    verb = known.last_step
    if verb == "play":
        line, card, right = known.plays[-1]
        more = ""
        if right and len(known.line) == 1:
            more = " No card can follow it, so a new line starts."
        for number, entry in enumerate(known.conjectures, 1):
            if entry.refuted_by == len(known.plays):
                more += f" That refutes conjecture {number}."
            elif len(known.plays) in entry.doubts and entry.standing and not entry.correct:
                more += f" That counts against conjecture {number}."
        may = "may follow" if right else "may not follow"
        say = f"Play {len(known.plays)}: {verdict(right)}. "
        says = ", says the dealer" if known.error else ""
        say += f"The {card.name} {may} the {line[-1].name}{says}."
        return right, f"{card} {may} {line[-1]} here{says}.{more}", say + more
    if known.rule and verb in ("guess", "python-guess", "call", "give-up"):
        say = f"{known.result} {known.rule.describe()} {known.dealer}"
        return None, "You can go on trying cards.", say.strip()
    if verb == "example" or (verb == "call" and not known.calls):
        line, card, right = known.shown[-1][1]
        start = "Counterexample" if verb == "example" else "Not yet"
        more = " Try more cards, then test again." if verb == "call" else ""
        return None, f"{start}: after {_short(line)}, {card} is {verdict(right)}.{more}", ""
    if verb in ("guess", "python-guess"):
        return None, _answer(known.conjectures[-1]), ""
    if verb in ("conjecture", "note", "strike"):
        return None, ask, f"The log has {counted(len(known.conjectures), 'conjecture')}."
    if verb == "hint":
        return None, ask, f"Hint: {known.hints[-1]}"
    return None, ask if known.plays else f"The dealer has a secret rule. {ask}", ""


def _short(line: Hand) -> str:
    return f"… {line[-6:]}" if len(line) > 6 else str(line)


def _answer(guess: Conjecture) -> str:
    """What the dealer says to a wrong guess."""
    if guess.refutation:
        return f"Not the rule. Your guess is already {guess.status}."
    if guess.doubts:
        return "Not the rule."
    return "Not the rule, though it fits all your evidence so far."


def _example(play: Play) -> Html:
    """A verdict that the dealer gave away from the line."""
    shown = question(play.line, play.card)
    return tag("div.ck-example", "Dealer's example:", shown, badge(play.right))


def _slip(number: int, play: Play) -> Html:
    shown = question(play.line[-2:], play.card)
    return tag("div.ck-example", f"Play {number}:", shown, "was really", badge(not play.right))


def _test(line: Hand, card: Card, done: int, controls: Controls) -> Html:
    stop = controls.button("Stop the test", "stop")
    return tag(
        "div.ck-test",
        question(line, card, len(line)),  # any card of it may matter
        right_or_wrong(controls, "call"),
        tag("p.ck-dots", "●" * done + "○" * (CALLS - done), aria_hidden=True),
        tag("div.ck-bar", f"Call all {CALLS} correctly to win.", stop),
    )


def _ways_to_win(known: Known, controls: Controls) -> Html | None:
    if known.asked or "test" not in controls.actions:
        return None
    ways = controls.button("Test me", "test", kind="main"), controls.opener("State the rule")
    return tag("div.ck-bar.ck-center", tag("span.ck-lead", "Think you have it?"), ways)


def _ending(known: Known, rule: Rule, controls: Controls) -> Html:
    accepted = [entry for entry in known.conjectures if entry.correct]
    searched = bool(accepted) and not any(entry.exact for entry in accepted)
    slips = [_slip(n, known.plays[n - 1]) for n in (known.slips or ())[:RECENT]]
    how_good = "How good were my experiments?"
    debrief = controls.button(how_good, "drawer", "Debrief", "main", data_focus="now")
    return tag(
        "div.ck-ending",
        tag("p.ck-cheer", known.solved and "★ You found it! ", known.result),
        tag("p", "The secret rule: ", worded(rule)),
        searched and tag("p", SEARCHED),
        bool(known.error) and tag("div", tag("p", known.dealer), tag("div.ck-examples", slips)),
        "Debrief" in controls.tabs and tag("div.ck-bar.ck-center", debrief),
    )


def _toolbar(known: Known, controls: Controls) -> Html:
    hints = known.hints_left and not known.rule and not known.asked
    return tag(
        "div.ck-bar.ck-quiet",
        controls.opener("Log", f"Log ({len(known.conjectures)})" if known.conjectures else ""),
        controls.button("Coach", "coach", aria_pressed=known.coaching),
        controls.opener("Debrief"),
        controls.opener("Hand in"),
        tag("span.ck-gap"),
        controls.button("Hint", "hint", disabled=not hints),
        controls.switch("Four colors", "four_colors"),
        full_screen(),
        controls.opener("More"),
    )
