"""Eleusis Express's bots. They learn as Eleusis's do, and guess the likeliest rule."""

from dataclasses import dataclass
from functools import cache
from random import Random

from cardkit.card import Hand
from cardkit.chance import shuffled
from cardkit.engine import Move
from cardkit.games.eleusis_express.rules import NO_GUESS, NO_PLAY
from cardkit.games.eleusis_express.view import ExpressView
from cardkit.induction import Learner
from cardkit.players.any_game import Advice, Bot, as_chance, open_moves
from cardkit.players.eleusis import LESSON, in_percent, learned

UNLIKELY = 0.25  # with no card likelier than this to be right, it says "no play"
IDEAS = 8  # how many of the likeliest rules it thinks of guessing


@dataclass(frozen=True)
class Guesser:
    """Guesses whenever it may, once it has seen this many verdicts."""

    verdicts: int = 0

    def __call__(self, view: ExpressView, rng: Random) -> Move:
        return self.advise(view, rng).move

    def advise(self, view: ExpressView, rng: Random) -> Advice:
        open_moves(view, ExpressView)
        learner = learned(_start(), view.evidence)
        return self._guess(view, learner) if view.may_guess else _play(view, learner, rng)

    def _guess(self, view: ExpressView, learner: Learner) -> Advice:
        if len(view.evidence) < self.verdicts:
            return Advice(NO_GUESS, "It is too early to say.")
        for rule, _ in learner.best(IDEAS):
            if rule.text not in view.wrong_guesses:
                why = f"It is the likeliest rule not yet guessed: “{rule.describe()}”"
                return Advice(Move("guess", detail=str(rule)), why)
        return Advice(NO_GUESS, "No new rule stands out on the evidence so far.")


def _play(view: ExpressView, learner: Learner, rng: Random) -> Advice:
    chances, bits = learner.chances(view.line), learner.information(view.line)
    hand = shuffled(sorted(view.hand), as_chance(rng))
    if max(chances[card] for card in hand) < UNLIKELY:
        return Advice(NO_PLAY, "On the evidence so far, none of your cards is likely to be right.")
    card = max(hand, key=lambda card: chances[card] + LESSON * bits[card])
    why = f"On the evidence so far {card} has {in_percent(chances[card])} of being right."
    return Advice(Move("", Hand([card])), why)


@cache
def _start() -> Learner:
    return Learner()  # not made until a bot must move, since the grammar takes a moment


SENSIBLE = Guesser()
BOTS: dict[str, Bot] = {"sensible": SENSIBLE, "beginner": Guesser(verdicts=20)}
advise = SENSIBLE.advise
