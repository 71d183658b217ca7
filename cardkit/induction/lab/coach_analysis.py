"""A learner that follows an investigation, and judges each play by what was known before it."""

from cardkit.card import PACK
from cardkit.induction.lab.debrief import Debrief, Experiment
from cardkit.induction.lab.evidence import Play, refutes
from cardkit.induction.lab.plays_and_guesses import Record
from cardkit.induction.learner import Learner
from cardkit.induction.rule import Rule

SURE = 0.9  # the probability at which the evidence has singled a rule out


class Coach:
    """It looks at each verdict once, and not until it is asked something."""

    def __init__(self, record: Record, prior: Learner) -> None:
        self.record = record
        self._learner = prior
        self._examples = 0
        self._experiments: list[Experiment] = []
        self._uncertainty = [self._learner.uncertainty()]
        self._singled_out: int | None = None
        self._same: dict[Rule, bool] = {}

    @property
    def learner(self) -> Learner:
        """A learner that has seen all the evidence."""
        self._catch_up()
        return self._learner

    @property
    def uncertainty(self) -> list[float]:
        """In bits: at the start, and after each play."""
        self._catch_up()
        return self._uncertainty

    def debrief(self) -> Debrief:
        self._catch_up()
        end, at = self.record.ended_at, self._singled_out
        if end is not None and at is not None and at > end:
            at = None
        return Debrief(tuple(self._experiments[:end]), at, self.record.result, self.record.dealer)

    def _catch_up(self) -> None:
        plays, shown = self.record.plays, self.record.shown
        while True:
            done = len(self._experiments)
            if self._examples < len(shown) and shown[self._examples][0] <= done:
                play = shown[self._examples][1]
                self._learner = self._learner.observe(*play)
                self._examples += 1
                self._uncertainty[-1] = self._learner.uncertainty()
            elif done < len(plays):
                play = plays[done]
                self._experiments.append(self._observe(done + 1, play))
                self._uncertainty.append(self._experiments[-1].uncertainty)
            else:
                return
            if self._singled_out is None and self._sure(play):
                self._singled_out = len(self._experiments)

    def _observe(self, number: int, play: Play) -> Experiment:
        chance = self._learner.chances(play.line)[play.card]
        bits = self._learner.information(play.line)
        best = max((play.card, *self.record.hands[number - 1]), key=lambda c: round(bits[c], 9))
        held = self._held(number)
        expected = chance > 0.5
        if held:
            expected = not play.right if refutes(play, held) else play.right
        self._learner = self._learner.observe(*play)
        return Experiment(
            number=number,
            card=play.card,
            right=play.right,
            chance=chance,
            bits=bits[play.card],
            best_card=best,
            best_bits=bits[best],
            expected=expected,
            by_conjecture=held is not None,
            uncertainty=self._learner.uncertainty(),
        )

    def _held(self, number: int) -> Rule | None:
        """The latest rule in the log that was still standing when this play was made."""
        for entry in reversed(self.record.conjectures):
            if entry.rule and entry.after < number and entry.correct is not False:
                examples = [play for after, play in self.record.shown if after < number]
                if (entry.refuted_by or number) >= number and entry.refutation not in examples:
                    return entry.rule
        return None

    def _sure(self, play: Play) -> bool:
        secret, learner = self.record.puzzle.rule, self._learner
        line = play.line_after
        chances, allowed = learner.chances(line), secret.mask(line)
        # Far quicker than asking for the best rule, and it usually settles the matter.
        room = 1 - SURE + learner.error + 1e-9
        if any(abs(chances[c] - (allowed >> c.index & 1)) > room for c in PACK):
            return False
        for rule, probability in learner.best(1):
            if probability >= SURE and rule not in self._same:
                self._same[rule] = secret.compare(rule).same
            return probability >= SURE and self._same[rule]
        return False
