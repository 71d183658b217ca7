"""The reverse game's learner, once a guess has been turned down or no rule of the grammar fits."""

from typing import Any

from cardkit.induction.inference.suspects import Suspects
from cardkit.induction.language.lines_and_masks import Cards
from cardkit.induction.learner import Learner
from cardkit.induction.rule import Rule


class Doubter(Learner):
    """It gives the wrong guesses no probability, and also weighs simple rules with an exception."""

    _plain: Learner  # that has seen the same plays, and takes over if no suspect is left
    _suspects: Suspects

    def __init__(self, plain: Learner, suspects: Suspects) -> None:
        vars(self).update(vars(plain), _plain=plain, _suspects=suspects, _last_answer=((), []))
        vars(self).update(_fallbacks=0 if suspects.fits else 1)
        if suspects.fits:
            vars(self).update(_belief=suspects)

    @staticmethod
    def of(learner: Learner) -> "Doubter":
        if isinstance(learner, Doubter):
            return learner
        suspects = Suspects.before_any_play()
        for play in learner.plays:
            suspects = suspects.after(*play)
        return Doubter(learner, suspects)

    def without(self, guess: Rule) -> "Doubter":
        return Doubter(self._plain, self._suspects.without(guess.judge))

    def observe(self, line: Cards, card: Cards, right: bool) -> Learner:
        plain = self._plain.observe(line, card, right)
        if len(plain.plays[-1].cards) > 1:  # the reverse game has no strings
            return plain
        return Doubter(plain, self._suspects.after(*plain.plays[-1]))

    def __reduce__(self) -> tuple[Any, ...]:
        return _restored, (self._plain, [Rule.judged_by(guess) for guess in self._suspects.wrong])


def _restored(plain: Learner, wrong: list[Rule]) -> Doubter:
    doubter = Doubter.of(plain)
    for guess in wrong:
        doubter = doubter.without(guess)
    return doubter
