"""The machine's side of the reverse game. It knows the dealer's answers, and never the rule."""

from typing import TYPE_CHECKING, Any, NamedTuple

from cardkit.card import PACK, Card, Hand
from cardkit.errors import CardkitError, quoted
from cardkit.induction.lab.coach_analysis import SURE
from cardkit.induction.lab.evidence import Play
from cardkit.induction.language.lines_and_masks import as_card
from cardkit.induction.learner import Learner
from cardkit.induction.rule import Rule

if TYPE_CHECKING:
    from cardkit.induction.lab.doubter import Doubter

PATIENCE = 15  # refusals in a row, after which the line may be a dead end
DULL = 3  # plays in a row that teach next to nothing, after which a new line may teach more
LIKELY = 0.5  # enough for a guess, when the questions have stopped teaching
PAUSE = 3  # plays after a wrong guess, before another
ANSWERS = 69  # on cards and guesses, after which it asks for help: so 70 never go by in vain
FRESH_HOPE = 20  # more answers, once it has asked for help and been surprised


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
    stuck_at: int = ANSWERS

    @staticmethod
    def start(starter: Card) -> "Guesser":
        return Guesser(Hand([starter]), Learner())

    def after(self, *step: Any) -> "Guesser":
        now = self._replace(step=step)
        match step:
            case "play", str(card), bool(right), str(starter):
                play = Play(now.line, as_card(card), right)
                foreseen = abs(now.learner.chances(now.line)[play.card] - right) < 0.1
                learner, helped = now.learner.observe(*play), now.stuck and not foreseen
                return now._replace(
                    line=Hand([as_card(starter)]) if starter else play.line_after,
                    learner=learner if learner.fits else _doubting(learner),
                    stuck_at=now.answers + FRESH_HOPE if helped else now.stuck_at,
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
                now = now._turned_down(text)
                return now._replace(learner=now.learner.observe(line, as_card(card), right))
        raise CardkitError(f"{quoted(step)} is not a step.")

    def _turned_down(self, guess: str) -> "Guesser":
        rule = Rule.parse(guess)
        return self._replace(
            learner=_doubting(self.learner).without(rule),
            wrong=(*self.wrong, rule),
            dull=0,
            quiet_until=len(self.plays) + PAUSE,
        )

    @property
    def answers(self) -> int:
        return len(self.plays) + len(self.wrong)

    @property
    def stuck(self) -> bool:
        """Whether it has run out of ideas or of time, and needs to be shown a card."""
        return not self.found and (self.answers >= self.stuck_at or not self.learner.fits)

    def favorite(self) -> tuple[Rule | None, float]:
        """The likeliest rule, and its probability."""
        return next(iter(self.learner.best(1)), (None, 0))

    def guess(self) -> Rule | None:
        """Its favorite, if it is time to say so."""
        if self.found or len(self.plays) < self.quiet_until:
            return None
        favorite, probability = self.favorite()
        if favorite is None or favorite in self.wrong:
            return None
        if self.wrong:  # the hunt for an exception is dull, and no reason to guess
            return favorite if probability >= LIKELY else None
        # Some rivals can hardly be told apart, and a guess is quicker than more questions.
        if self.dull >= 4 * DULL:
            return self._plainly(favorite)
        needed = SURE if self.dull < 2 * DULL else LIKELY
        return self._plainly(favorite) if probability >= needed else None

    def _plainly(self, rule: Rule) -> Rule:
        """The grammar has to say "or the K♥" with an if and an else."""
        wordings = _doubting(self.learner).best(1) if " if " in str(rule) else []
        return next((other for other, _ in wordings if rule.compare(other)), rule)

    @property
    def nearly_out_of_patience(self) -> bool:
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


def _doubting(learner: Learner) -> "Doubter":
    from cardkit.induction.lab.doubter import Doubter  # NumPy loads only with a game

    return Doubter.of(learner)
