"""Drawing the tabs below the solo lab: the guess, the log, the debrief and the hand-in."""

from typing import Any

from cardkit.induction import library
from cardkit.induction.lab.debrief import HEADS, Debrief
from cardkit.induction.lab.evidence import Conjecture, verdict
from cardkit.induction.lab.plays_and_guesses import MAX_WORDS
from cardkit.markup import Html, button, joined, table, tag
from cardkit.screens.controls import Controls, download, group, submit
from cardkit.screens.lab.evidence_and_pack import warning
from cardkit.screens.lab.solo_page import Known

HELP = "Before the puzzle is over, the debrief counts as help, and your record says so."


def reply(known: Known) -> Html | None:
    """What became of the last rule that was stated."""
    if not known.conjectures:
        return None
    last = known.conjectures[-1]
    answer = {None: "In your log:", True: "Yes:", False: "Not the rule:"}[last.correct]
    ask = last.correct is False and last.rule and not last.refutation
    return tag(
        "div.ck-bar.ck-reply",
        tag("span", tag("b", answer), " ", _words(last), tag("div", _status(last))),
        bool(ask) and button("Show a counterexample", "example"),
    )


def _words(entry: Conjecture) -> str:
    return entry.rule.describe() if entry.rule else entry.text


def _status(entry: Conjecture) -> str:
    mark = "★" if entry.correct else "○" if entry.standing else "✗"
    return f"{mark} {entry.status[0].upper()}{entry.status[1:]}."


def log(known: Known) -> Html:
    rows = []
    for number, entry in enumerate(known.conjectures, 1):
        status: Any = _status(entry)
        fresh = len(known.plays) > max((entry.after, *entry.doubts))
        if entry.rule is None and entry.standing and fresh:
            harm = "counts against" if known.error else "refutes"
            strike = button(f"Play {len(known.plays)} {harm} it", "strike", number)
            status = [bool(entry.doubts) and tag("div", status), strike]
        idea = tag("span" if entry.standing else "s", _words(entry))
        rows.append((number, entry.after, idea, status))
    field = tag(
        "input.ck-wide",
        name=f"idea{len(known.conjectures)}",
        aria_label="Your conjecture",
        placeholder="I think the rule is…",
        autocomplete="off",
        data_focus="now",
    )
    return joined(
        tag("form.ck-bar", field, submit("Add"), data_do="note"),
        tag(
            "div.ck-bar.ck-aside",
            "Use your own words. A rule that is typed or built is checked against every play.",
            button("Build one from menus", "drawer", "State the rule"),
        ),
        bool(rows) and _scrolling(table(("#", "After play", "Conjecture", "Fate"), rows), "Log"),
    )


def _scrolling(inside: Html, label: str) -> Html:
    return group("div.ck-scroll", label, inside, tabindex=0)


def debrief(known: Known, debrief: Debrief) -> Html:
    if not known.plays:
        return tag(
            "p", "Try some cards first. Then see here which were the best experiments. ", HELP
        )
    rows = []
    for each in debrief.experiments:
        number, card, _, expected, bits, best_card, best_bits = each.cells()
        outline = tag("i", style=f"width:{each.best_bits:.0%}")
        bars = tag("span.ck-worth", outline, tag("b", style=f"width:{each.bits:.0%}"))
        mark = f"{'✓' if each.right else '✗'} {verdict(each.right)}"
        mark += " (a slip)" if number in (known.slips or ()) else ""
        star = " ★" if number == debrief.singled_out else ""
        rows.append((f"{number}{star}", card, mark, expected, [bars, bits], best_card, best_bits))
    return joined(
        not known.rule and tag("p.ck-aside", HELP),
        tag("ul", (tag("li", sentence) for sentence in debrief.sentences())),
        tag("div.ck-figures", _scrolling(table(HEADS, rows), "Your experiments")),
        tag(
            "p.ck-aside",
            "A card whose verdict is a toss-up is worth 1 bit, and one whose verdict is certain 0. "
            "The outline is the best card's worth. “Expected” follows the latest rule standing "
            "in your log, or else the coach.",
            bool(known.error) and " A dealer who slips makes every card worth less.",
        ),
    )


def hand_in(text: str, student: str) -> Html:
    name = tag("input", name="student", value=student, maxlength=MAX_WORDS, data_do="sign")
    link = download("a.ck-button.ck-main", "Download", text, "rule-lab.txt")
    pasted = tag("textarea.ck-wide", name="pasted", rows=3, aria_label="Paste a record here")
    open_it = tag("div.ck-bar", tag("button.ck-button", "Open this text", type="submit"))
    resume = tag("form", pasted, open_it, data_do="open")
    return joined(
        tag("div.ck-bar", tag("label", "Your name ", name), link, "or copy the text:"),
        tag("textarea.ck-wide", text, readonly=True, rows=8, aria_label="Your record"),
        tag("details", tag("summary", "Resume from a saved record"), resume),
    )


def more(known: Known, controls: Controls, code: str, elsewhere: bool) -> Html:
    give_up = controls.button("Give up and see the rule", "give_up", disabled=bool(known.rule))
    levels = joined(controls.button(level.title(), "again", level) for level in library.levels)
    back = elsewhere and controls.button("Back to the first puzzle", "original")
    slips = bool(known.error) and [" with ", tag("code", f"error={known.error:g}")]
    return joined(
        tag("div.ck-bar", button("Start a new line", "new_line"), "Your evidence stays."),
        tag("div.ck-bar", controls.opener("Saved games")),
        give_up and tag("div.ck-bar", give_up),
        levels and tag("div.ck-bar", "Another puzzle:", levels, back),
        code and tag("p", "This puzzle's code, for a friend: ", tag("code", code), slips),
        code and known.rule and warning(known.rule),
    )
