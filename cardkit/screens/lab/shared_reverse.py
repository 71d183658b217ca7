"""The reverse game: the student is the dealer, and a Guesser works out the rule."""

from typing import Any

from cardkit.card import Card
from cardkit.chance import Seed
from cardkit.errors import CardkitError, counted, quoted
from cardkit.induction import Puzzle, Rule
from cardkit.induction.handin import MAX_SIZE
from cardkit.induction.lab.evidence import opening_card, refutes, verdict
from cardkit.induction.lab.machine_guesser import Guesser
from cardkit.induction.language.lines_and_masks import as_card
from cardkit.induction.puzzle import guessed_rule
from cardkit.screens.lab.saved_games import as_json, check_room, reading
from cardkit.screens.saving_and_resuming import Resumable


class SharedReverse(Resumable):
    card: Card  # the machine's question
    guess: Rule | None  # or else its guess

    def __init__(
        self, rule: Rule | None, seed: Seed = 0, starter: Card | str | None = None
    ) -> None:
        first = None if starter is None else as_card(starter)
        super().__init__("dealer", (rule, seed, first), ".json", MAX_SIZE)
        self.rule, self.seed = rule, seed
        self.running = False  # whether the written rule answers by itself
        self.positions = [Guesser.start(first or self._starter(0))]
        self._think()
        self.look_for_earlier()

    @property
    def is_over(self) -> bool:
        return self.now.found is not None

    @property
    def now(self) -> Guesser:
        return self.positions[-1]

    def answer(self, right: bool) -> None:
        """Answer from Python: on the machine's `guess` if it has one, or else on its `card`."""
        if right not in (True, False):
            raise CardkitError(f"Answer True for Right or False for Wrong, not {quoted(right)}.")
        if self.guess:
            self.judge_guess(bool(right))
        else:
            self.answer_card(bool(right))

    def finish(self, limit: int = 100) -> None:
        """Let the written rule answer until the machine has it, or has made `limit` plays."""
        with self.redrawing():
            while not self.now.found and len(self.now.plays) < limit:
                self.let_rule_answer()

    def answer_card(self, right: bool) -> None:
        line = self.now.line
        if self.now.found:
            raise CardkitError("The machine has found your rule. Take back, or start again.")
        if self.rule and self.rule(line, self.card) != right:
            truth = verdict(not right)
            raise CardkitError(f"A slip? By your written rule, {self.card} is {truth}.")
        tired = not right and self.now.nearly_out_of_patience
        dead = right and self.rule and not self.rule.mask((*line, self.card))
        starter = self._starter(len(self.positions)) if tired or dead else self.now.better_starter()
        self._take("play", self.card.code, right, starter.code if starter else "")

    def judge_guess(self, right: bool) -> None:
        """A written rule judges for itself, and gives a counterexample."""
        if self.guess is None:
            return
        if self.rule is None:
            self._take("accept" if right else "reject", self.guess.text)
        elif found := self.rule.counterexample(self.guess):
            line = " ".join(card.code for card in found.line)
            self._take("reject", self.guess.text, line, found.card.code, self.rule(*found))
        else:
            self._take("accept", self.guess.text)

    def let_rule_answer(self) -> None:
        if self.rule is None:
            raise CardkitError("Write your rule down first, as in be_dealer('card.red').")
        with self.redrawing():
            self.answer(self.guess is not None or self.rule(self.now.line, self.card))
            if self.now.found or len(self.now.plays) % 100 == 0:
                self.running = False

    def run_or_pause(self) -> None:
        self.running = not self.running
        self.changed()

    def undo(self) -> None:
        if len(self.positions) > 1:
            undone, self.running = self.positions.pop().step, False
            if undone[0] == "play":  # the same question, even if the dealer chose it
                self.ask_about(undone[1])
            else:
                self._think()

    def guess_now(self) -> None:
        self.guess = self.now.favorite()[0]
        self.moved()
        if self.guess is None:
            raise CardkitError("I have no rule that fits your answers.")

    def ask_about(self, card: Card | str) -> None:
        """Make this the card that the machine asks about."""
        self.card, self.guess = as_card(card), None
        self.moved()

    def new_line(self) -> None:
        self._take("line", self._starter(len(self.positions)).code)

    def write_rule(self, stated: Rule | str) -> None:
        rule = guessed_rule(stated)
        for position in self.positions[1:]:
            if told := _at_odds(position, rule):
                raise CardkitError(f"{told} Change the rule, take back to there, or start again.")
        opening_card(rule, self.seed, 0)  # refuses a rule that allows nothing
        self.rule = rule
        self._think()

    def start_again(self, stated: Rule | str | None = None) -> None:
        rule = None if stated is None else guessed_rule(stated)
        if rule:
            opening_card(rule, self.seed, 0)
        self.rule, self.running = rule, False
        self.positions = [Guesser.start(self._starter(self.stamp))]
        self.start_file()
        self._think(afresh=True)

    def _take(self, *step: Any) -> None:
        check_room(len(self.positions) - 1)
        self.positions.append(self.now.after(*step))
        self._think()

    def _think(self, afresh: bool = False) -> None:
        self.card, self.guess = self.now.learner.suggest(self.now.line), self.now.guess()
        if afresh:
            self.started()
        else:
            self.moved()

    def _starter(self, number: int) -> Card:
        return opening_card(self.rule or Rule.parse("True"), self.seed, number)

    def saved_text(self) -> str:
        code = str(Puzzle(self.rule)) if self.rule and self.rule.text else None
        starter, steps = self.positions[0].line[0].code, [p.step for p in self.positions[1:]]
        return as_json("dealer", rule=code, starter=starter, steps=steps)

    def about(self, text: str) -> tuple[str, bool]:
        with reading("dealer", text) as saved:  # not played again, which takes the learner
            verbs = [step[0] for step in saved["steps"]]
        over = "accept" in verbs
        ending = "It found your rule." if over else "Your turn to answer."
        return f"You and the machine: {counted(verbs.count('play'), 'play')} made. {ending}", over

    def restore(self, text: str) -> None:
        with reading("dealer", text) as saved:
            rule = Puzzle.parse(saved["rule"]).rule if saved["rule"] else None
            positions = [Guesser.start(as_card(saved["starter"]))]
            for step in saved["steps"]:
                positions.append(positions[-1].after(*step))
        self.positions = positions
        if rule or (self.rule and self.rule.text):  # a function is not saved, so it stays
            self.rule = rule
        self._think()


def _at_odds(now: Guesser, rule: Rule) -> str:
    """What the dealer said in the last step that this rule would not, if anything."""
    match now.step:
        case "play", *_ if refutes(play := now.plays[-1], rule):
            said = f"At play {len(now.plays)} you called {play.card} {verdict(play.right)}"
        case "reject", _, line, card, right if rule(line, card) != right:
            said = f"After play {len(now.plays)} your rule called {as_card(card)} {verdict(right)}"
        case "reject", guess, *_ if rule.compare(guess):
            return f"After play {len(now.plays)} you turned down this very rule."
        case _:
            return ""
    return f"{said}, but this rule would not."
