"""Eleusis bots. All learn alike from the plays that everyone saw; they differ in what they try.

>>> bot = Inquirer(["card.red", "card.even", "card.color != last.color"])  # or Inquirer()
>>> state = cardkit.new_game("eleusis", rule="card.red", starter="2S", hands=["", "4H 4S", ""])
>>> bot.advise(state.view(state.turn), Random(1)).reason
'... is the best question that you hold: its verdict is worth 0.92 bits.'
"""

from collections import deque
from collections.abc import Sequence
from functools import cached_property, lru_cache
from random import Random

from cardkit.card import Card, Hand, Verdict
from cardkit.chance import pick, shuffled
from cardkit.engine import Move
from cardkit.errors import counted
from cardkit.games.eleusis.rules import PASS
from cardkit.games.eleusis.view import EleusisView
from cardkit.induction import Learner, Rule
from cardkit.induction.learner import Candidates
from cardkit.players.any_game import Advice, Bot, as_chance, open_moves

SURE = 0.8  # a string is laid only if all of it is at least this likely to be right
HOPELESS = 0.02
LESSON = 0.5  # what a bit of information is worth, in cards shed
GOING_OUT = 10  # and what ending the hand as its winner is worth
SEARCH = 400  # how many cards are tried in looking for a string


class Reasoner:
    """A bot with a learner: over the whole grammar, or over `rules` as in Learner(rules)."""

    def __init__(self, rules: Candidates | None = None) -> None:
        if rules is not None:
            self.start = Learner(rules)

    @cached_property
    def start(self) -> Learner:
        return Learner()  # not made until a bot must move, since the grammar takes a moment

    def __call__(self, view: EleusisView, rng: Random) -> Move:
        return self.advise(view, rng).move

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"

    def learner(self, view: EleusisView) -> Learner:
        """What this bot has learned from the hand so far."""
        return learned(self.start, view.evidence)

    def advise(self, view: EleusisView, rng: Random) -> Advice:
        raise NotImplementedError


class Confirmer(Reasoner):
    """Lays only cards that its favorite rule allows, and so is slow to find out its mistakes."""

    def advise(self, view: EleusisView, rng: Random) -> Advice:
        moves, favorite = open_moves(view, EleusisView), self.learner(view).nearest()
        if allowed := [card for card in sorted(view.hand) if favorite(view.line, card)]:
            card = pick(allowed, as_chance(rng))
            return Advice(_lay(card), f"The likeliest rule allows {card}.")
        move = PASS if PASS in moves else pick(moves, as_chance(rng))
        return Advice(move, "The likeliest rule allows none of your cards.")


class Inquirer(Reasoner):
    """Lays the card whose verdict is hardest to foresee, whatever it may cost."""

    def advise(self, view: EleusisView, rng: Random) -> Advice:
        moves, learner = open_moves(view, EleusisView), self.learner(view)
        chances, bits = learner.chances(view.line), learner.information(view.line)
        hand = shuffled(sorted(view.hand), as_chance(rng))
        card = max(hand, key=lambda card: (round(bits[card], 9), chances[card]))
        if HOPELESS < chances[card] < 1 - HOPELESS:
            worth = f"its verdict is worth {bits[card]:.2f} bits"
            return Advice(_lay(card), f"{card} is the best question that you hold: {worth}.")
        card = max(hand, key=chances.__getitem__)
        if chances[card] <= HOPELESS and PASS in moves:
            return Advice(PASS, "All your cards look wrong, and none would teach you much.")
        return Advice(_lay(card), f"No card would teach much, and {_odds(card, chances[card])}.")


class Winner(Reasoner):
    """Weighs each card's chance against the pile it risks, and lays a string once it is sure."""

    def __init__(self, rules: Candidates | None = None, strings: bool = True) -> None:
        super().__init__(rules)
        self.strings = strings

    def advise(self, view: EleusisView, rng: Random) -> Advice:
        moves, learner = open_moves(view, EleusisView), self.learner(view)
        chances, bits = learner.chances(view.line), learner.information(view.line)
        hand, pile = shuffled(sorted(view.hand), as_chance(rng)), len(view.line) - 1
        worth = {card: _worth(1, chances[card], view) + LESSON * bits[card] for card in hand}
        card = max(hand, key=worth.__getitem__)
        chance = chances[card]
        if self.strings and chance >= SURE and learner.fits and sum(bits.values()) < 52 / 4:
            string, sure = _best_string(learner, view, hand)
            if len(string) > 1 and _worth(len(string), sure, view) > worth[card]:
                fit = f"These {len(string)} cards fit the likeliest rule in this order"
                return Advice(_lay(*string), f"{fit}, with {in_percent(sure)} of being right.")
        if PASS in moves and chance <= HOPELESS:
            return Advice(PASS, "On the evidence so far, none of your cards will be right.")
        risk = f"a wrong card picks up {counted(pile, 'card')}" if pile else "a miss costs no cards"
        if PASS in moves and chance < 0.5 and worth[card] < 0 and not _passing_loses(view):
            return Advice(PASS, f"At best {_odds(card, chance)}, and {risk}.")
        return Advice(_lay(card), f"On the evidence so far {_odds(card, chance)}, and {risk}.")


def learned(start: Learner, plays: Sequence[Verdict]) -> Learner:
    """The learner after these plays, going on from a recent one if it can."""
    evidence, recent = tuple(plays), _recent(start)
    known = (each for each in tuple(recent) if each.plays == evidence[: len(each.plays)])
    learner = max(known, key=lambda each: len(each.plays), default=start)
    if news := evidence[len(learner.plays) :]:
        for line, laid, right in news:
            learner = learner.observe(line, laid, right)
        recent.append(learner)
    return learner


@lru_cache(maxsize=8)
def _recent(start: Learner) -> deque[Learner]:
    """The latest learners that grew from this one. All seats saw the same plays, so they share."""
    return deque(maxlen=8)


def _worth(laid: int, chance: float, view: EleusisView) -> float:
    """How many cards a play can expect to shed. A wrong one takes all the pile but its starter."""
    gain = laid + GOING_OUT if laid == len(view.hand) else laid
    return chance * gain - (1 - chance) * (len(view.line) - 1)


def _passing_loses(view: EleusisView) -> bool:
    """Have all the others passed, so that one more pass ends the hand with someone else ahead?"""
    others = view.players - 2
    fewest = min(count for seat, count in enumerate(view.counts) if seat != view.dealer)
    return len(view.hand) > fewest and all(event.kind == "pass" for event in view.story[-others:])


def _best_string(learner: Learner, view: EleusisView, hand: list[Card]) -> tuple[Hand, float]:
    """As much of a long string as is worth the risk, and the chance that all of it is right."""
    string = longest_string(learner.nearest(), view.line, hand)
    options, chance = [(Hand(), 1.0)], 1.0
    for i, card in enumerate(string):
        line = view.line + string[:i]
        chance *= learner.chances(line)[card]
        if chance < SURE or (view.line, string[: i + 1], False) in learner.plays:
            break
        options.append((string[: i + 1], chance))
        learner = learner.observe(line, card, True)
    return max(options, key=lambda option: _worth(len(option[0]), option[1], view))


def longest_string(rule: Rule, line: Hand, hand: Sequence[Card]) -> Hand:
    """The longest string from the hand that a short search can find for the rule."""
    best, tries = Hand(), 0

    def ways_on(string: Hand) -> list[Card]:
        mask = rule.mask(line + string)
        return [card for card in hand if mask >> card.index & 1 and card not in string]

    def extend(string: Hand) -> None:
        nonlocal best, tries
        best = max(best, string, key=len)
        longer = [string + Hand([card]) for card in ways_on(string)]
        tries += len(longer)
        # Keep the most cards playable: under "never go down", that lays the lowest first.
        for each in sorted(longer, key=lambda each: -len(ways_on(each))):
            extend(each)
            if tries > SEARCH or len(best) == len(hand):
                return

    extend(Hand())
    return best


def _lay(*laid: Card) -> Move:
    return Move("", Hand(laid))


def in_percent(chance: float) -> str:
    if chance < 0.01:
        return "a chance below 1%"
    if chance > 0.99:
        return "a chance above 99%"
    return f"a chance of {chance:.0%}"


def _odds(card: Card, chance: float) -> str:
    return f"{card} has {in_percent(chance)} of being right"


SENSIBLE = Winner()
BOTS: dict[str, Bot] = {
    "sensible": SENSIBLE,
    "beginner": Winner(strings=False),
    "confirming": Confirmer(),
    "inquiring": Inquirer(),
}
advise = SENSIBLE.advise
