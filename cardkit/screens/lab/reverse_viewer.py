"""One screen at the reverse game. Its drawing is given the machine's side, and never the rule."""

from typing import Any

from cardkit.card import Card, cards
from cardkit.errors import counted
from cardkit.induction import Rule
from cardkit.induction.inference.exception_clauses import described
from cardkit.induction.lab.evidence import verdict
from cardkit.induction.lab.machine_guesser import Guesser
from cardkit.induction.language.lines_and_masks import as_card
from cardkit.markup import Html, joined, tag
from cardkit.screens.controls import Controls
from cardkit.screens.lab import coach_panel
from cardkit.screens.lab.evidence_and_pack import (
    evidence,
    headline,
    pack,
    picture,
    question,
    right_or_wrong,
    warning,
    worded,
)
from cardkit.screens.lab.lab_viewer import LabViewer
from cardkit.screens.lab.shared_reverse import SharedReverse
from cardkit.screens.viewer import Actions

SHOW = "Show me a card"


class ReverseViewer(LabViewer[SharedReverse]):
    title = "You are the dealer"
    guarded = frozenset({"answer", "judge", "undo", "auto", "new_line", "card", "again", "afresh"})
    players_tabs = (SHOW, "Write my rule")
    owners_tabs = ("My rule",)
    closes_tab = frozenset({"card", "write", "afresh"})
    switches = frozenset({"thinking"})

    def actions(self) -> Actions:
        shared = self.shared
        return super().actions() | self.for_role(
            anyone={"thinking": lambda _: self.flip("thinking")},
            players={
                "answer": lambda said: shared.answer_card(said == "right"),
                "judge": lambda said: shared.judge_guess(said == "right"),
                "auto": lambda _: shared.let_rule_answer(),
                "run": lambda _: shared.run_or_pause(),
                "guess": lambda _: shared.guess_now(),
                "card": shared.ask_about,
                "new_line": lambda _: shared.new_line(),
                "write": lambda _: shared.write_rule(self.stated()),
            },
            owner={
                "undo": lambda _: shared.undo(),
                "again": lambda _: shared.start_again(),
                "afresh": lambda _: shared.start_again(self.stated()),
            },
        )

    def open_tab(self, name: str) -> None:
        super().open_tab(name)
        if self.tab == "My rule" and self.shared.rule:
            self.draft["typed"] = self.shared.rule.text or ""
            self.switches |= {"typing"}

    def still(self) -> str:
        now = self.shared.now
        status = f"You are the dealer. The machine has made {counted(len(now.plays), 'play')}."
        return picture(status, now.plays, now.line)

    def page(self) -> tuple[Any, str]:
        shared, now, controls = self.shared, self.shared.now, self.controls()
        written = shared.rule is not None
        felt, say = _felt(now, shared.card, shared.guess, written, controls)
        tab: Any = tag("p", "Pick a card for me to ask about."), pack()
        if self.tab == "Write my rule":
            tab = self.ask_for_rule("write", "This is my rule")
        if self.tab == "My rule":
            rule = shared.rule
            afresh = controls.button("Change it and start again", "afresh")
            mine = rule and (tag("p", "Your rule: ", worded(rule, described(rule))), warning(rule))
            tab = mine, self.ask_for_rule("write", "Change it", afresh)
        toolbar = _toolbar(now, written, shared.running, controls)
        return (felt, toolbar, self.under_page(tab)), say


def _felt(
    now: Guesser, card: Card, guess: Rule | None, written: bool, controls: Controls
) -> tuple[Html, str]:
    news, say, middle = _question(now, card, guess, written, controls)
    thoughts = "thinking" in controls.switches and tag(
        "div.ck-coach",
        tag(
            "div",
            tag("p.ck-caption", "What I think"),
            coach_panel.likeliest(now.learner, described),
        ),
    )
    title = tag("div.ck-title", tag("b", ReverseViewer.title), counted(len(now.plays), "play"))
    record = evidence(now.plays, now.line, controls)
    work = tag("div.ck-work", tag("div.ck-test", middle), thoughts)
    return tag("div.ck-felt", title, record, headline(controls, news), work), say


def _question(
    now: Guesser, card: Card, guess: Rule | None, written: bool, controls: Controls
) -> tuple[str, str, Any]:
    """What the machine says, in print and aloud, and the ways to answer."""
    if now.found:
        news = f"I found your rule in {counted(len(now.plays), 'play')}."
        ending = tag("div.ck-ending", tag("p", worded(now.found, described(now.found))))
        return news, f"{news} {described(now.found)}", ending
    if guess:
        yes, said = ("Check it against my rule", "") if written else ("Yes, that is it", "right")
        answers = (
            controls.button(yes, "judge", said, "main", data_focus="now"),
            not written and controls.button("No, keep trying", "judge", "wrong"),
        )
        middle = tag("p", worded(guess, described(guess))), tag("div.ck-bar", answers)
        return "Is this your rule?", f"Is this your rule? {described(guess)}", middle
    lead, last = _remark(now, written), now.line[-1]
    say = f"{lead}Play {len(now.plays) + 1}: may the {card.name} follow the {last.name}?"
    asked = question(now.line, card, 4), right_or_wrong(controls, "answer"), _hunt(now, controls)
    return f"{lead}May {card} follow {last}?", say, asked


def _hunt(now: Guesser, controls: Controls) -> Html | None:
    """What it is looking for, after a wrong guess, and how the dealer can help."""
    if now.stuck:
        which = "my last guess gets wrong" if now.wrong else "would surprise me"
        ask = tag("div.ck-bar", f"Please show me a card that {which}.", controls.opener(SHOW))
    elif now.wrong:
        ask = tag("p.ck-caption", "I am looking for where my last guess fails.")
    else:
        return None
    last = bool(now.wrong) and tag("p.ck-caption", f"My last guess: {described(now.wrong[-1])}")
    return joined(ask, last)


def _remark(now: Guesser, written: bool) -> str:
    """What the machine says of the last step, before its next question."""
    match now.step:
        case "reject", _:
            return "Not your rule, then. "
        case "reject", _, line, card, right:
            example = f"After {cards(line)[-6:]}, {as_card(card)} is {verdict(right)}."
            return f"Not your rule, then. {example} "
        case "play", _, _, starter if starter:
            return "That line had no more to teach me, so here is a new one. "
    if not now.learner.fits:
        return "No rule that I know fits. If you slipped, take it back. "
    if now.stuck:
        return "I am stuck: show me a card, or go on. "
    return "" if now.plays or written else "Think of a rule. "


def _toolbar(now: Guesser, written: bool, running: bool, controls: Controls) -> Html:
    over = now.found is not None
    run = controls.button("Let my rule answer", "run", aria_pressed=running, disabled=over)
    ticking = running and not controls.notice and "auto" in controls.actions
    usual = (
        controls.button("Take back", "undo", disabled=not now.step),
        controls.button("Guess now", "guess", disabled=over or not now.plays),
        controls.opener(SHOW),
        controls.opener("My rule" if written else "Write my rule"),
        written and run,
    )
    more = {
        "Show": (
            controls.switch("Thoughts", "thinking"),
            controls.switch("Four colors", "four_colors"),
        ),
        "The game": (
            controls.button("New line", "new_line", disabled=over),
            controls.button("Start again", "again"),
            controls.opener("Saved games"),
        ),
    }
    timer = ticking and tag("span", hidden=True, data_do="auto", data_after=700)
    return controls.toolbar(usual, timer, more)
