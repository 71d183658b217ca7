"""What opens below the solo lab: the guess, the log, the debrief and the hand-in."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from cardkit.induction import library
from cardkit.induction.lab.debrief import HEADS
from cardkit.induction.lab.evidence import Conjecture, verdict
from cardkit.induction.lab.plays_and_guesses import MAX_WORDS
from cardkit.markup import Html, button, joined, table, tag

if TYPE_CHECKING:
    from cardkit.widgets.lab.solo import Lab


def inside(lab: Lab) -> Html | None:
    drawers = {
        "State the rule": _guess,
        "Log": _log,
        "Debrief": _debrief,
        "Hand in": _hand_in,
        "More": _more,
    }
    return drawers[lab.drawer](lab) if lab.drawer in drawers else None


def _guess(lab: Lab) -> Html:
    only_log = button("Just add it to my log", "conjecture")
    form = lab.ask_for_rule("guess", "Is this the rule?", only_log)
    if not lab.conjectures:
        return form
    last = lab.conjectures[-1]
    ask = last.correct is False and last.rule and not last.refutation
    return joined(
        form,
        tag(
            "div.ck-bar.ck-reply",
            tag("span", tag("b", _reply(last)), " ", _words(last), tag("div", _status(last))),
            bool(ask) and button("Show a counterexample", "example"),
        ),
    )


def _reply(entry: Conjecture) -> str:
    return {None: "In your log:", True: "Yes:", False: "Not the rule:"}[entry.correct]


def _words(entry: Conjecture) -> str:
    return entry.rule.describe() if entry.rule else entry.text


def _status(entry: Conjecture) -> str:
    mark = "★" if entry.correct else "○" if entry.standing else "✗"
    return f"{mark} {entry.status[0].upper()}{entry.status[1:]}."


def _log(lab: Lab) -> Html:
    rows = []
    for number, entry in enumerate(lab.conjectures, 1):
        status: Any = _status(entry)
        fresh = len(lab.plays) > max((entry.after, *entry.doubts))
        if entry.rule is None and entry.standing and fresh:
            harm = "counts against" if lab.record.error else "refutes"
            strike = button(f"Play {len(lab.plays)} {harm} it", "strike", number)
            status = [bool(entry.doubts) and tag("div", status), strike]
        idea = tag("span" if entry.standing else "s", _words(entry))
        rows.append((number, entry.after, idea, status))
    field = tag(
        "input.ck-wide",
        name=f"idea{len(lab.conjectures)}",
        aria_label="Your conjecture",
        placeholder="I think the rule is…",
        autocomplete="off",
        data_focus="now",
    )
    return joined(
        tag(
            "form.ck-bar",
            field,
            tag("button.ck-button.ck-main", "Add", type="submit"),
            data_do="note",
        ),
        tag(
            "div.ck-bar.ck-aside",
            "Use your own words. A rule that is typed or built is checked against every play.",
            button("Build one from menus", "drawer", "State the rule"),
        ),
        bool(rows) and _scrolling(table(("#", "After play", "Conjecture", "Fate"), rows), "Log"),
    )


def _scrolling(inside: Html, label: str) -> Html:
    return tag("div.ck-scroll", inside, tabindex=0, role="group", aria_label=label)


def _debrief(lab: Lab) -> Html:
    if not lab.plays:
        return tag("p", "Try some cards first. Then see here which were the best experiments.")
    debrief, slips = lab.debrief(), lab.slips or ()
    rows = []
    for each in debrief.experiments:
        number, card, _, expected, bits, best_card, best_bits = each.cells()
        bars = tag(
            "span.ck-worth",
            tag("i", style=f"width:{each.best_bits:.0%}"),
            tag("b", style=f"width:{each.bits:.0%}"),
        )
        mark = f"{'✓' if each.right else '✗'} {verdict(each.right)}"
        mark += " (a slip)" if number in slips else ""
        star = " ★" if number == debrief.singled_out else ""
        rows.append((f"{number}{star}", card, mark, expected, [bars, bits], best_card, best_bits))
    return joined(
        tag("ul", (tag("li", sentence) for sentence in debrief.sentences())),
        tag("div.ck-figures", _scrolling(table(HEADS, rows), "Your experiments")),
        tag(
            "p.ck-aside",
            "A card whose verdict is a toss-up is worth 1 bit, and one whose verdict is certain 0. "
            "The outline is the best card's worth. “Expected” follows the latest rule standing "
            "in your log, or else the coach.",
            bool(lab.record.error) and " A dealer who slips makes every card worth less.",
        ),
    )


def _hand_in(lab: Lab) -> Html:
    text, record = lab.text(), lab.record
    name = tag("input", name="student", value=record.name, maxlength=MAX_WORDS, data_do="sign")
    link = f"data:text/plain;charset=utf-8,{quote(text)}"
    return joined(
        tag(
            "div.ck-bar",
            tag("label", "Your name ", name),
            tag("a.ck-button.ck-main", "Download", href=link, download="rule-lab.txt", tabindex=0),
            "or copy the text:",
        ),
        tag("textarea.ck-wide", text, readonly=True, rows=8, aria_label="Your record"),
        tag(
            "details",
            tag("summary", "Resume from a saved record"),
            tag(
                "form",
                tag("textarea.ck-wide", name="pasted", rows=3, aria_label="Paste a record here"),
                tag("div.ck-bar", tag("button.ck-button", "Open this text", type="submit")),
                data_do="open",
            ),
            tag("div.ck-bar", lab.earlier_tries()),
        ),
    )


def _more(lab: Lab) -> Html:
    puzzle, error = lab.record.puzzle, lab.record.error
    slips = bool(error) and [" with ", tag("code", f"error={error:g}")]
    return joined(
        tag("div.ck-bar", button("Start a new line", "new_line"), "Your evidence stays."),
        tag(
            "div.ck-bar",
            button("Give up and see the rule", "give_up", disabled=lab.record.is_over),
        ),
        tag(
            "div.ck-bar",
            "Another puzzle:",
            (button(level.title(), "again", level) for level in library.levels),
        ),
        puzzle.rule.text
        and tag("p", "This puzzle's code, for a friend: ", tag("code", puzzle.code), slips),
    )
