"""One screen at the reverse game. Its drawing is given the machine's side, and never the rule."""

from typing import Any

from cardkit.card import Card, cards
from cardkit.errors import counted
from cardkit.induction import Rule
from cardkit.induction.lab.evidence import verdict
from cardkit.induction.lab.machine_guesser import Guesser
from cardkit.induction.language.lines_and_masks import as_card
from cardkit.markup import Html, tag
from cardkit.screens.controls import Controls
from cardkit.screens.lab import coach_panel
from cardkit.screens.lab.evidence_and_pack import (
    evidence,
    headline,
    pack,
    picture,
    question,
    right_or_wrong,
    worded,
)
from cardkit.screens.lab.lab_viewer import LabViewer
from cardkit.screens.lab.shared_reverse import SharedReverse
from cardkit.screens.viewer import Actions


class ReverseViewer(LabViewer[SharedReverse]):
    title = "You are the dealer"
    guarded = frozenset({"answer", "judge", "undo", "auto", "new_line", "card", "again"})
    players_tabs = ("Show me a card", "Write my rule")
    closes_tab = frozenset({"card", "write"})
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
            owner={"undo": lambda _: shared.undo(), "again": lambda _: shared.start_again()},
        )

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
        toolbar = _toolbar(now, written, shared.running, controls)
        return (felt, toolbar, controls.open_tab(tab, controls.alert())), say


def _felt(
    now: Guesser, card: Card, guess: Rule | None, written: bool, controls: Controls
) -> tuple[Html, str]:
    news, say, middle = _question(now, card, guess, written, controls)
    thoughts = "thinking" in controls.switches and tag(
        "div.ck-coach",
        tag("div", tag("p.ck-caption", "What I think"), coach_panel.likeliest(now.learner)),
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
        ending = tag("div.ck-ending", tag("p", worded(now.found)))
        return news, f"{news} {now.found.describe()}", ending
    if guess:
        yes, said = ("Check it against my rule", "") if written else ("Yes, that is it", "right")
        answers = (
            controls.button(yes, "judge", said, "main", data_focus="now"),
            not written and controls.button("No, keep trying", "judge", "wrong"),
        )
        middle = tag("p", worded(guess)), tag("div.ck-bar", answers)
        return "Is this your rule?", f"Is this your rule? {guess.describe()}", middle
    lead, last = _remark(now, written), now.line[-1]
    say = f"{lead}Play {len(now.plays) + 1}: may the {card.name} follow the {last.name}?"
    middle = question(now.line, card, 4), right_or_wrong(controls, "answer")
    return f"{lead}May {card} follow {last}?", say, middle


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
    return "" if now.plays or written else "Think of a rule. "


def _toolbar(now: Guesser, written: bool, running: bool, controls: Controls) -> Html:
    over = now.found is not None
    run = controls.button("Let my rule answer", "run", aria_pressed=running, disabled=over)
    ticking = running and not controls.notice and "auto" in controls.actions
    return tag(
        "div.ck-bar",
        controls.button("Take back", "undo", disabled=not now.step),
        controls.button("Guess now", "guess", disabled=over or not now.plays),
        controls.opener("Show me a card"),
        controls.button("New line", "new_line", disabled=over),
        run if written else controls.opener("Write my rule"),
        tag("span.ck-gap"),
        controls.switch("Thoughts", "thinking"),
        controls.switch("Four colors", "four_colors"),
        controls.button("Start again", "again"),
        ticking and tag("span", data_do="auto", data_after=700),
    )
