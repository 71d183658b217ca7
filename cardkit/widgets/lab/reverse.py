"""The reverse game: the student is the dealer, and the machine works out the rule."""

from __future__ import annotations

from typing import Any, NamedTuple

from cardkit import chance
from cardkit.card import PACK, Card, Hand, cards
from cardkit.errors import CardkitError, counted, quoted
from cardkit.induction import Learner, Puzzle, Rule
from cardkit.induction.debrief import SURE
from cardkit.induction.evidence import Play, guessed_rule, one_card, opening_card, refutes, verdict
from cardkit.induction.investigation import MAX_STEPS
from cardkit.induction.rule import RuleLike
from cardkit.widgets.lab import bench, coach, menus
from cardkit.widgets.markup import Html, button, joined, tag

PATIENCE = 15  # refusals in a row, after which the line may be a dead end
DULL = 3  # plays in a row that teach next to nothing, after which a new line may teach more
PAUSE = 3  # plays after a wrong guess, before another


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


class Position(NamedTuple):
    line: Hand
    learner: Learner
    step: tuple[Any, ...] = ()  # what led here
    plays: tuple[Play, ...] = ()
    wrong: tuple[Rule, ...] = ()  # guesses that the dealer turned down
    quiet_until: int = 0  # no guess before this many plays
    found: Rule | None = None
    dull: int = 0  # verdicts in a row that were no surprise


class Reverse(bench.Bench):
    title = "You are the dealer"
    guarded = frozenset({"answer", "judge", "undo", "auto", "new_line", "card", "again"})
    card: Card  # the machine's question
    guess: Rule | None  # or else its guess

    def __init__(self, rule: Rule | None, seed: chance.Seed, starter: Card | str | None) -> None:
        first = None if starter is None else one_card(starter)
        super().__init__("dealer", ".json", rule, seed, first)
        self.rule, self.seed = rule, seed
        self.thinking, self.running = True, False
        self.positions = [Position(Hand([first or self._starter(0)]), Learner())]
        self.moved()
        self.refresh()

    @property
    def now(self) -> Position:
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
        (self.do_judge if self.guess else self.do_answer)("right" if right else "wrong")
        self.changed()

    def finish(self, limit: int = 100) -> None:
        """Let the written rule answer until the machine has it, or has made `limit` plays."""
        while not self.found and len(self.plays) < limit:
            self.do_auto("")
        self.changed()

    # The machine's side. It looks at `now` alone, and never at `rule`.

    def moved(self) -> None:
        super().moved()
        self.card, self.guess = self.learner.suggest(self.now.line), None
        if not self.found and len(self.plays) >= self.now.quiet_until:
            favorite, probability = self._favorite()
            # Some rivals can hardly be told apart, and a guess is quicker than more questions.
            needed = SURE if self.now.dull < 2 * DULL else 0.5 if self.now.dull < 4 * DULL else 0
            self.guess = favorite if probability >= needed else None

    def _better_starter(self) -> Card | None:
        """A starter that teaches more than this line: a red line hides what follows black."""

        def worth(line: Hand) -> float:
            return max(self.learner.information(line).values())

        best = max(PACK[len(self.plays) % 5 :: 5], key=lambda card: worth(Hand([card])))
        return best if worth(Hand([best])) > worth(self.now.line) + 0.2 else None

    def _favorite(self) -> tuple[Rule | None, float]:
        """The likeliest rule not yet turned down, and its share of what is left."""
        left = 1.0
        for rule, probability in self.learner.best(len(self.now.wrong) + 1):
            if not any(old.compare(rule) for old in self.now.wrong):
                return rule, probability / max(left, probability, 1e-12)
            left -= probability
        return None, 0

    def _take(self, *step: Any) -> None:
        now = self.now
        if len(self.positions) > MAX_STEPS:
            raise CardkitError(f"This game is full, at {MAX_STEPS:,} steps. Start again.")
        match step:
            case "play", str(code), bool(right), str(starter):
                play = Play(now.line, one_card(code), right)
                line = Hand([one_card(starter)]) if starter else now.line + [play.card] * right
                foreseen = abs(now.learner.chances(now.line)[play.card] - right) < 0.1
                now = now._replace(line=line, dull=(now.dull + 1) * foreseen)
                now = now._replace(learner=now.learner.observe(*play), plays=(*now.plays, play))
            case "line", str(code):
                now = now._replace(line=Hand([one_card(code)]))
            case "accept", str(text):
                now = now._replace(found=Rule.parse(text))
            case "reject", str(text), *example:
                wrong = (*now.wrong, Rule.parse(text))
                learner = now.learner.observe(*example) if example else now.learner
                now = now._replace(wrong=wrong, learner=learner, dull=0)
                now = now._replace(quiet_until=len(now.plays) + PAUSE)
            case _:
                raise CardkitError(f"{quoted(step)} is not a step.")
        self.positions.append(now._replace(step=step))

    # The dealer's side.

    def _starter(self, number: int) -> Card:
        return opening_card(self.rule or Rule.parse("True"), self.seed, number)

    def do_answer(self, said: str) -> None:
        line, right = self.now.line, said == "right"
        if self.found:
            raise CardkitError("The machine has found your rule. Take back, or start again.")
        if self.rule and self.rule(line, self.card) != right:
            raise CardkitError(
                f"A slip? By your written rule, {self.card} is {verdict(not right)}."
            )
        refusals = [p for p in self.plays[1 - PATIENCE :] if p.line == line and not p.right]
        stuck = not right and len(refusals) == PATIENCE - 1
        dead = right and self.rule and not self.rule.mask((*line, self.card))
        starter = self._starter(len(self.positions)) if stuck or dead else None
        if not starter and self.now.dull % DULL == DULL - 1:
            starter = self._better_starter()
        self._take("play", self.card.code, right, starter.code if starter else "")
        self.earlier = ""
        self.moved()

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
        self.moved()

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
                self.card, self.guess = one_card(undone[1]), None

    def do_guess(self, _: str) -> None:
        self.guess = self._favorite()[0]
        self.stamp += 1
        if self.guess is None:
            raise CardkitError("I have no rule that fits your answers.")

    def do_card(self, code: str) -> None:
        self.card, self.guess, self.drawer = one_card(code), None, ""
        self.stamp += 1

    def do_new_line(self, _: str) -> None:
        self._take("line", self._starter(len(self.positions)).code)
        self.moved()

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
        self.positions = [Position(Hand([self._starter(self.stamp)]), Learner())]
        self.autosave.start()
        self.moved()

    def do_thinking(self, _: str) -> None:
        self.thinking = not self.thinking

    def saved_text(self) -> str:
        code = Puzzle(self.rule).code if self.rule and self.rule.text else None
        starter, steps = self.positions[0].line[0].code, [p.step for p in self.positions[1:]]
        return bench.as_json("dealer", rule=code, starter=starter, steps=steps) if steps else ""

    def restore(self, text: str) -> None:
        before = self.positions
        try:
            with bench.reading("dealer", text) as saved:
                rule = saved["rule"] and Puzzle.parse(saved["rule"]).rule
                self.positions = [Position(cards([one_card(saved["starter"])]), Learner())]
                for step in saved["steps"]:
                    self._take(*step)
        except CardkitError:
            self.positions = before
            raise
        self.rule = rule or (self.rule if self.rule and not self.rule.text else None)

    # Drawing.

    def still(self) -> str:
        status = f"You are the dealer. The machine has made {counted(len(self.plays), 'play')}."
        return bench.picture(status, self.plays, self.now.line)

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
            drawer = menus.rule_form(self.draft, self.typing, "write", "This is my rule")
        elif self.drawer:
            drawer = tag("p", "Pick a card for me to ask about."), bench.pack(PACK)
        return felt, self._toolbar(), self.box(drawer)

    def _question(self) -> tuple[str, Any]:
        line, step = self.now.line, self.now.step
        if self.found:
            news = f"I found your rule in {counted(len(self.plays), 'play')}."
            self.say = f"{news} {self.found.describe()}"
            return news, tag("div.ck-ending", tag("p", bench.worded(self.found)))
        if self.guess:
            self.say = f"Is this your rule? {self.guess.describe()}"
            answers: Any = button("Check it against my rule", "judge", "", "main", data_focus="now")
            if not self.rule:
                answers = button("Yes, that is it", "judge", "right", "main", data_focus="now")
                answers = answers, button("No, keep trying", "judge", "wrong")
            return "Is this your rule?", (
                tag("p", bench.worded(self.guess)),
                tag("div.ck-bar", answers),
            )
        lead = "" if self.plays or self.rule else "Think of a rule. "
        if step[:1] == ("reject",):
            lead = "Not your rule, then. "
            if len(step) > 2:
                lead += f"After {cards(step[2])[-6:]}, {one_card(step[3])} is {verdict(step[4])}. "
        elif step[:1] == ("play",) and step[3]:
            lead = "That line had no more to teach me, so here is a new one. "
        elif not self.learner.fits:
            lead = "No rule that I know fits. If you slipped, take it back. "
        asked = f"may the {self.card.name} follow the {line[-1].name}?"
        self.say = f"{lead}Play {len(self.plays) + 1}: {asked}"
        middle = bench.question(line, self.card, 4), tag("div.ck-bar", bench.calls("answer"))
        return f"{lead}May {self.card} follow {line[-1]}?", middle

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
