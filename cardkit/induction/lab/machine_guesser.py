"""The machine's side of the reverse game. It knows the dealer's answers, and never the rule."""

from typing import Any, NamedTuple

from cardkit.card import PACK, Card, Hand
from cardkit.errors import CardkitError, quoted
from cardkit.induction.lab.coach_analysis import SURE
from cardkit.induction.lab.evidence import Play
from cardkit.induction.language.lines_and_masks import as_card
from cardkit.induction.learner import MAX_BEST, Learner
from cardkit.induction.rule import Rule

PATIENCE = 15  # refusals in a row, after which the line may be a dead end
DULL = 3  # plays in a row that teach next to nothing, after which a new line may teach more
PAUSE = 3  # plays after a wrong guess, before another


class Guesser(NamedTuple):
    """How things stand after a step. Steps are plain values, so that a game saves as JSON."""

    line: Hand
    learner: Learner
    step: tuple[Any, ...] = ()  # what led here
    plays: tuple[Play, ...] = ()
    wrong: tuple[Rule, ...] = ()  # guesses that the dealer turned down
    quiet_until: int = 0  # no guess before this many plays
    found: Rule | None = None
    dull: int = 0  # verdicts in a row that were no surprise

    @staticmethod
    def start(starter: Card) -> "Guesser":
        return Guesser(Hand([starter]), Learner())

    def after(self, *step: Any) -> "Guesser":
        now = self._replace(step=step)
        match step:
            case "play", str(card), bool(right), str(starter):
                play = Play(now.line, as_card(card), right)
                foreseen = abs(now.learner.chances(now.line)[play.card] - right) < 0.1
                return now._replace(
                    line=Hand([as_card(starter)]) if starter else play.line_after,
                    learner=now.learner.observe(*play),
                    plays=(*now.plays, play),
                    dull=now.dull + 1 if foreseen else 0,
                )
            case "line", str(starter):
                return now._replace(line=Hand([as_card(starter)]))
            case "accept", str(text):
                return now._replace(found=Rule.parse(text))
            case "reject", str(text):
                return now._turned_down(text)
            case "reject", str(text), str(line), str(card), bool(right):  # with a counterexample
                learner = now.learner.observe(line, as_card(card), right)
                return now._replace(learner=learner)._turned_down(text)
        raise CardkitError(f"{quoted(step)} is not a step.")

    def _turned_down(self, guess: str) -> "Guesser":
        wrong = (*self.wrong, Rule.parse(guess))
        return self._replace(wrong=wrong, dull=0, quiet_until=len(self.plays) + PAUSE)

    def favorite(self) -> tuple[Rule | None, float]:
        """The likeliest rule not yet turned down, and its share of what is left."""
        left = 1.0
        for rule, probability in self.learner.best(min(len(self.wrong) + 1, MAX_BEST)):
            if not any(old.compare(rule) for old in self.wrong):
                return rule, probability / max(left, probability, 1e-12)
            left -= probability
        return None, 0

    def guess(self) -> Rule | None:
        """Its favorite, if it is time to say so."""
        if self.found or len(self.plays) < self.quiet_until:
            return None
        favorite, probability = self.favorite()
        # Some rivals can hardly be told apart, and a guess is quicker than more questions.
        if self.dull >= 4 * DULL:
            return favorite
        needed = SURE if self.dull < 2 * DULL else 0.5
        return favorite if probability >= needed else None

    @property
    def nearly_stuck(self) -> bool:
        """Whether one more refusal would use up its patience with this line."""
        recent = self.plays[-(PATIENCE - 1) :]
        return sum(play.line == self.line and not play.right for play in recent) == PATIENCE - 1

    def better_starter(self) -> Card | None:
        """If this line has grown dull, one that teaches more: red hides what follows black."""
        if self.dull % DULL != DULL - 1:
            return None

        def worth(line: Hand) -> float:
            return max(self.learner.information(line).values())

        best = max(PACK[len(self.plays) % 5 :: 5], key=lambda card: worth(Hand([card])))
        return best if worth(Hand([best])) > worth(self.line) + 0.2 else None
