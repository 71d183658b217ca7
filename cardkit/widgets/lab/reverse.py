"""The reverse game: the student is the dealer, and a Guesser works out the rule."""

from __future__ import annotations

from typing import Any

from cardkit import chance
from cardkit.card import PACK, Card, cards
from cardkit.errors import CardkitError, counted, quoted
from cardkit.induction import Learner, Puzzle, Rule
from cardkit.induction.lab.evidence import Play, opening_card, refutes, verdict
from cardkit.induction.lab.machine_guesser import Guesser
from cardkit.induction.language.lines_and_masks import as_card
from cardkit.induction.puzzle import guessed_rule
from cardkit.induction.rule import RuleLike
from cardkit.markup import Html, button, joined, tag
from cardkit.widgets.lab import coach, parts
from cardkit.widgets.lab.base import LabPanel, as_json, check_room, reading


def be_dealer(
    rule: RuleLike | None = None,
    *,
    seed: chance.Seed = 0,
    starter: Card | str | None = None,
) -> Reverse:
    """Think of a rule, and answer Right or Wrong until the machine guesses it.

    A rule that is written down catches your slips and can answer for you. The machine never
    reads it.

    >>> game = be_dealer("card.color != last.color")
    >>> game.finish()
    >>> print(game.found.compare("alternate-colors"))
    They are the same rule.
    """
    return Reverse(None if rule is None else Rule.of(rule), chance.as_seed(seed), starter)


class Reverse(LabPanel):
    title = "You are the dealer"
    guarded = frozenset({"answer", "judge", "undo", "auto", "new_line", "card", "again"})
    card: Card  # the machine's question
    guess: Rule | None  # or else its guess

    def __init__(self, rule: Rule | None, seed: chance.Seed, starter: Card | str | None) -> None:
        first = None if starter is None else as_card(starter)
        super().__init__("dealer", ".json", rule, seed, first)
        self.rule, self.seed = rule, seed
        self.thinking, self.running = True, False
        self.positions = [Guesser.start(first or self._starter(0))]
        self.moved()
        self.refresh()

    @property
    def now(self) -> Guesser:
        return self.positions[-1]

    @property
    def plays(self) -> tuple[Play, ...]:
        """Each card that the machine tried, as (line, card, right)."""
        return self.now.plays

    @property
    def learner(self) -> Learner:
        return self.now.learner

    @property
    def found(self) -> Rule | None:
        """The machine's guess, once the dealer has accepted it."""
        return self.now.found

    def answer(self, right: bool) -> None:
        """Answer from Python: on the machine's `guess` if it has one, or else on its `card`."""
        if right not in (True, False):
            raise CardkitError(f"Answer True for Right or False for Wrong, not {quoted(right)}.")
        action = self.do_judge if self.guess else self.do_answer
        action("right" if right else "wrong")
        self.changed()

    def finish(self, limit: int = 100) -> None:
        """Let the written rule answer until the machine has it, or has made `limit` plays."""
        while not self.found and len(self.plays) < limit:
            self.do_auto("")
        self.changed()

    def moved(self) -> None:
        super().moved()
        self.card, self.guess = self.learner.suggest(self.now.line), self.now.guess()

    def _take(self, *step: Any) -> None:
        check_room(len(self.positions) - 1)
        self.positions.append(self.now.after(*step))
        self.moved()

    def _starter(self, number: int) -> Card:
        return opening_card(self.rule or Rule.parse("True"), self.seed, number)

    # Actions.

    def do_answer(self, said: str) -> None:
        line, right = self.now.line, said == "right"
        if self.found:
            raise CardkitError("The machine has found your rule. Take back, or start again.")
        if self.rule and self.rule(line, self.card) != right:
            raise CardkitError(
                f"A slip? By your written rule, {self.card} is {verdict(not right)}."
            )
        stuck = not right and self.now.nearly_stuck
        dead = right and self.rule and not self.rule.mask((*line, self.card))
        starter = self._starter(len(self.positions)) if stuck or dead else self.now.better_starter()
        self._take("play", self.card.code, right, starter.code if starter else "")
        self.earlier = ""

    def do_judge(self, said: str) -> None:
        if self.guess is None:
            return
        example: tuple[Any, ...] = ()
        if self.rule:
            found = self.rule.counterexample(self.guess)
            said = "wrong" if found else "right"
            if found:
                example = " ".join(c.code for c in found.line), found.card.code, self.rule(*found)
        self._take("accept" if said == "right" else "reject", self.guess.text, *example)

    def do_auto(self, _: str) -> None:
        if self.rule is None:
            raise CardkitError("Write your rule down first, as in be_dealer('card.red').")
        if self.guess:
            self.do_judge("")
        else:
            self.do_answer(verdict(self.rule(self.now.line, self.card)).lower())
        self.running = self.running and not self.found and len(self.plays) % 100 > 0

    def do_run(self, _: str) -> None:
        self.running = not self.running

    def do_undo(self, _: str) -> None:
        if len(self.positions) > 1:
            undone, self.running = self.positions.pop().step, False
            self.moved()
            if undone[0] == "play":  # the same question, even if the dealer chose it
                self.card, self.guess = as_card(undone[1]), None

    def do_guess(self, _: str) -> None:
        self.guess = self.now.favorite()[0]
        self.stamp += 1
        if self.guess is None:
            raise CardkitError("I have no rule that fits your answers.")

    def do_card(self, code: str) -> None:
        self.card, self.guess, self.drawer = as_card(code), None, ""
        self.stamp += 1

    def do_new_line(self, _: str) -> None:
        self._take("line", self._starter(len(self.positions)).code)

    def do_write(self, _: str) -> None:
        rule = guessed_rule(self.stated())
        for number, play in enumerate(self.plays, 1):
            if refutes(play, rule):
                raise CardkitError(
                    f"At play {number} you called {play.card} {verdict(play.right)}, but this rule "
                    "would not. Change the rule, or take back your answers to there."
                )
        opening_card(rule, self.seed, 0)  # refuses a rule that allows nothing
        self.rule, self.drawer = rule, ""
        self.moved()

    def do_again(self, _: str) -> None:
        self.rule, self.running, self.draft = None, False, {}
        self.positions = [Guesser.start(self._starter(self.stamp))]
        self.autosave.start()
        self.moved()

    def do_thinking(self, _: str) -> None:
        self.thinking = not self.thinking

    def saved_text(self) -> str:
        code = Puzzle(self.rule).code if self.rule and self.rule.text else None
        starter, steps = self.positions[0].line[0].code, [p.step for p in self.positions[1:]]
        return as_json("dealer", rule=code, starter=starter, steps=steps) if steps else ""

    def restore(self, text: str) -> None:
        with reading("dealer", text) as saved:
            rule = Puzzle.parse(saved["rule"]).rule if saved["rule"] else None
            positions = [Guesser.start(as_card(saved["starter"]))]
            for step in saved["steps"]:
                positions.append(positions[-1].after(*step))
        self.positions = positions
        if rule or (self.rule and self.rule.text):  # a function is not saved, so it stays
            self.rule = rule

    # Drawing.

    def still(self) -> str:
        status = f"You are the dealer. The machine has made {counted(len(self.plays), 'play')}."
        return parts.picture(status, self.plays, self.now.line)

    def page(self) -> Any:
        news, middle = self._question()
        thoughts = self.thinking and tag(
            "div.ck-coach",
            tag("div", tag("p.ck-caption", "What I think"), coach.likeliest(self.learner)),
        )
        felt = tag(
            "div.ck-felt",
            tag("div.ck-title", tag("b", self.title), counted(len(self.plays), "play")),
            self.evidence(self.plays, self.now.line),
            self.headline(news),
            tag("div.ck-work", tag("div.ck-test", middle), thoughts),
        )
        drawer: Any = None
        if self.drawer == "Write my rule":
            drawer = self.ask_for_rule("write", "This is my rule")
        elif self.drawer:
            drawer = tag("p", "Pick a card for me to ask about."), parts.pack(PACK)
        return felt, self._toolbar(), self.box(drawer)

    def _question(self) -> tuple[str, Any]:
        line = self.now.line
        if self.found:
            news = f"I found your rule in {counted(len(self.plays), 'play')}."
            self.say = f"{news} {self.found.describe()}"
            return news, tag("div.ck-ending", tag("p", parts.worded(self.found)))
        if self.guess:
            self.say = f"Is this your rule? {self.guess.describe()}"
            answers: Any = button("Check it against my rule", "judge", "", "main", data_focus="now")
            if not self.rule:
                answers = button("Yes, that is it", "judge", "right", "main", data_focus="now")
                answers = answers, button("No, keep trying", "judge", "wrong")
            return "Is this your rule?", (
                tag("p", parts.worded(self.guess)),
                tag("div.ck-bar", answers),
            )
        lead = self._remark()
        asked = f"may the {self.card.name} follow the {line[-1].name}?"
        self.say = f"{lead}Play {len(self.plays) + 1}: {asked}"
        middle = (
            parts.question(line, self.card, 4),
            tag("div.ck-bar", parts.right_or_wrong("answer")),
        )
        return f"{lead}May {self.card} follow {line[-1]}?", middle

    def _remark(self) -> str:
        """What the machine says of the last step, before its next question."""
        match self.now.step:
            case "reject", _:
                return "Not your rule, then. "
            case "reject", _, line, card, right:
                example = f"After {cards(line)[-6:]}, {as_card(card)} is {verdict(right)}."
                return f"Not your rule, then. {example} "
            case "play", _, _, starter if starter:
                return "That line had no more to teach me, so here is a new one. "
        if not self.learner.fits:
            return "No rule that I know fits. If you slipped, take it back. "
        return "" if self.plays or self.rule else "Think of a rule. "

    def _toolbar(self) -> Html:
        over = self.found is not None
        written = button("Let my rule answer", "run", aria_pressed=self.running, disabled=over)
        return joined(
            tag(
                "div.ck-bar",
                button("Take back", "undo", disabled=len(self.positions) == 1),
                button("Guess now", "guess", disabled=over or not self.plays),
                self.opener("Show me a card"),
                button("New line", "new_line", disabled=over),
                written if self.rule else self.opener("Write my rule"),
                tag("span.ck-gap"),
                button("Thoughts", "thinking", aria_pressed=self.thinking),
                self.colors_button(),
                button("Start again", "again"),
                self.running and not self.notice and tag("span", data_do="auto", data_after=700),
            )
        )
