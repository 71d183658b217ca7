"""An Eleusis bot that crosses rules off a short list."""

from random import Random

from cardkit.card import Hand
from cardkit.engine import Move
from cardkit.games.eleusis import PASS, EleusisView
from cardkit.induction import Rule
from cardkit.players.base import Advice, Bot, open_moves

RULES = [
    Rule.of(name) for name in ("alternate-colors", "parity-and-color", "by-suit", "sum-of-two")
]


def advise(view: EleusisView, rng: Random) -> Advice:
    moves = open_moves(view)
    left = [
        rule
        for rule in RULES
        if all(
            all(rule(line + laid[:i], card) for i, card in enumerate(laid)) == right
            for line, laid, right in view.evidence
        )
    ]
    votes = {card: sum(rule(view.line, card) for rule in left) for card in view.hand}
    card = max(view.hand, key=lambda card: votes[card] + rng.random())
    if left and not votes[card] and PASS in moves:
        return Advice(PASS, "No rule that fits the evidence allows any of your cards.")
    return Advice(Move("", Hand([card])), f"{votes[card]} of the {len(left)} rules left allow it.")


def sensible(view: EleusisView, rng: Random) -> Move:
    return advise(view, rng).move


BOTS: dict[str, Bot] = {"sensible": sensible}
