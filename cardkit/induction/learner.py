"""A learner that works out a secret rule from plays and verdicts, by Bayes' rule."""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from math import log2
from numbers import Integral
from typing import TYPE_CHECKING, Any, NoReturn, SupportsFloat, TypeAlias

from cardkit.card import PACK, Card, Hand, Verdict
from cardkit.errors import CardkitError, counted, quoted
from cardkit.induction.inference.shortlist import Shortlist
from cardkit.induction.language.lines_and_masks import Cards, Line, as_line
from cardkit.induction.rule import Rule, RuleLike
from cardkit.inputs import exact

if TYPE_CHECKING:
    from cardkit.induction.inference.posterior import Posterior

MAX_RULES = 500
MAX_BEST = 500
MAX_STRING = 104

# How suggest() looks past the next verdict. The bits shrink in step if the dealer slips.
GOOD_QUESTION = 0.9  # bits: with a card this good in hand, there is no need to look further
LOOK_AHEAD = 4  # how many cards are tried as the next end of the line
LATER = 0.7  # the worth of a bit on the next turn, against a bit now
CURIOSITY = 0.01  # bits: the worth of trying what has not been tried, for rules not thought of


Candidates = Iterable[RuleLike] | Mapping[Any, Any]  # rules, or a dict from rule to prior
Chance = SupportsFloat | str  # 0.1, Fraction(1, 10), "10%" or "1/10"
Belief: TypeAlias = "Shortlist | Posterior"  # probabilities for the rules of a list or a grammar
Observation = Verdict  # old pickles of a learner ask for it by this name


class Learner:
    """What the evidence says about a secret rule. A learner never changes: observe() makes another.

    With no arguments it weighs every rule of its grammar, and favors the simple ones. Given a
    list of rules, or a dict from rule to prior, it weighs only those. With `error=0.1` it takes
    each verdict to be wrong with that chance, so a rule that misses one is less likely, not out.

    >>> learner = Learner({"card.color == red": 3, "card.suit == hearts": 1, "card.rank > 7": 4})
    >>> learner = learner.observe("5S", "2H", True)
    >>> [(rule.text, chance) for rule, chance in learner.best()]
    [('card.color == red', 0.75), ('card.suit == hearts', 0.25)]
    >>> learner.suggest("5S 2H", "9H 9D 9C")
    9♦
    >>> Learner(["card.red", "card.black"], error=0.1).observe("5S", "2H", True)
    After 1 play, with a 10% chance of a slip in each, the likeliest rules are:
      90.0%  card.red
      10.0%  card.black
    """

    error: float
    plays: tuple[Verdict, ...]
    _priors: tuple[tuple[Rule, float], ...] | None
    _belief: Belief
    _fallbacks: int  # how many times every rule has been refuted, and a wider set taken up
    _last_answer: tuple[Line, list[float]] = (), []

    def __init__(self, rules: Candidates | None = None, *, error: Chance = 0) -> None:
        priors = None if rules is None else _read_priors(rules)
        error = read_error(error)
        rows = tuple((rule.judge, prior, 0) for rule, prior in priors or ())
        belief = Shortlist(rows, error) if rows else _grammar(error)
        vars(self).update(error=error, plays=(), _priors=priors, _belief=belief, _fallbacks=0)

    def observe(self, line: Cards, card: Cards, right: bool) -> "Learner":
        """The learner after one more verdict. `line` is the accepted cards, starter first.

        `card` may be a string of several. If so, "Wrong" says only that one or more was wrong.
        """
        play = Verdict(_read_line(line), _read_cards(card, "to observe"), _read_verdict(right))
        if len(play.cards) > MAX_STRING:
            raise CardkitError(f"Observe at most {MAX_STRING} cards in one play.")
        plays, belief, fallbacks = (*self.plays, play), self._belief.after(*play), self._fallbacks
        while not belief.fits:
            # After a list comes the grammar, and after that the grammar with exceptions allowed.
            belief = _grammar(error=None if fallbacks > 0 or self._priors is None else 0)
            fallbacks += 1
            for each in plays:
                belief = belief.after(*each)
        learner = object.__new__(type(self))
        vars(learner).update(error=self.error, _priors=self._priors)
        vars(learner).update(plays=plays, _belief=belief, _fallbacks=fallbacks)
        return learner

    @property
    def fits(self) -> bool:
        """Could any of its rules have led to these verdicts? If not, it predicts all the same.

        With an `error`, every rule could, given enough slips.
        """
        return self._fallbacks == 0

    def chances(self, line: Cards) -> dict[Card, float]:
        """For each of the 52 cards, the chance that the dealer says "Right" after this line."""
        return dict(zip(PACK, map(self._said, self._chances(_read_line(line))), strict=True))

    def information(self, line: Cards) -> dict[Card, float]:
        """For each of the 52 cards, the bits that its verdict is expected to give: at most 1."""
        return dict(zip(PACK, map(self._bits, self._chances(_read_line(line))), strict=True))

    def suggest(self, line: Cards, hand: Cards = PACK) -> Card:
        """The card in the hand that should teach most, now or by where it takes the line."""
        line, held = _read_line(line), list(dict.fromkeys(_read_cards(hand, "to choose from")))
        chances, bits, most = self.chances(line), self.information(line), self._bits(0.5)
        worth = {card: bits[card] for card in held}
        now, curiosity = max(worth.values()), CURIOSITY * most
        over_a_list = isinstance(self._belief, Shortlist)
        # With slips no rule is ever out, so there is always a crumb to learn. That does not count.
        if over_a_list and now > (curiosity if self.error else 0):
            return max(held, key=worth.__getitem__)  # as a student would work it out
        novelty = self._novelty(line, held)
        if now < GOOD_QUESTION * most:
            ways_on = sorted(held, key=lambda card: -chances[card] * novelty[card])
            for card in ways_on if over_a_list else ways_on[:LOOK_AHEAD]:
                ahead = self._belief.chances((*line, card))
                then = max(self._bits(ahead[other.index]) for other in held)
                worth[card] += LATER * chances[card] * max(0, then - now)
        return max(held, key=lambda c: worth[c] + curiosity * novelty[c] * (0.5 + chances[c]))

    def best(self, n: int = 5) -> list[tuple[Rule, float]]:
        """Up to n rules with their probabilities, likeliest first; none if no rule fits.

        Rules that agree on every line that they can produce are counted as one.
        """
        if not isinstance(n, Integral) or not 0 <= n <= MAX_BEST:
            raise CardkitError(f"Ask for 0 to {MAX_BEST} rules, as in best(5), not {quoted(n)}.")
        found = self._belief.best(n) if self.fits else []
        return [(Rule.judged_by(judge), min(p, 1.0)) for judge, p in found]

    def nearest(self) -> Rule:
        """The likeliest rule. If none fits, the one that comes closest, from the whole grammar."""
        return Rule.judged_by(self._belief.best(1)[0][0])

    def uncertainty(self) -> float:
        """The entropy of its belief, in bits: about how many good questions are still needed."""
        return self._belief.uncertainty()

    def _chances(self, line: Hand) -> list[float]:
        asked, chances = self._last_answer
        if line != asked:
            chances = self._belief.chances(line)
            if not self.fits:  # no rule explains the verdicts, so remember them
                for play in self.plays:
                    if len(play.cards) == 1 and play.line == line:
                        chances[play.cards[0].index] = float(play.right)
            vars(self)["_last_answer"] = line, chances
        return chances

    def _said(self, allowed: float) -> float:
        """The chance of hearing "Right", from the chance that the rule allows the card."""
        return allowed * (1 - self.error) + (1 - allowed) * self.error

    def _bits(self, allowed: float) -> float:
        """The doubt about a verdict, less the part that would be left if the rule were known."""
        if allowed in (0, 1):  # spelled out, since rounding would leave a trace
            return 0.0
        return max(0.0, _entropy(self._said(allowed)) - _entropy(self.error))

    def _novelty(self, line: Hand, held: list[Card]) -> dict[Card, float]:
        """From 0 to 1: how little has been tried that is like this card, here or as a last card."""
        tried: Counter[object] = Counter()
        for play in self.plays[-30:]:
            tried.update(_traits(play.line[-1], play.cards[0]))
        novelty = {}
        for card in held:
            traits = _traits(line[-1], card)
            novelty[card] = sum(1 / (1 + tried[trait]) for trait in traits) / len(traits)
        return novelty

    def __repr__(self) -> str:
        start = f"After {counted(len(self.plays), 'play')}"
        if self.error:
            start += f", with a {100 * self.error:g}% chance of a slip in each"
        if not self.fits:
            known = "that I know" if self._priors is None else "on the list"
            return f"{start}, no rule {known} fits. The nearest is: {self.nearest()}"
        rows = (f"{chance:7.1%}  {rule}" for rule, chance in self.best())
        return "\n".join([f"{start}, the likeliest rules are:", *rows])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Learner):
            return NotImplemented
        return (self._priors, self.plays, self.error) == (other._priors, other.plays, other.error)

    def __hash__(self) -> int:
        return hash((self._priors, self.plays, self.error))

    def __reduce__(self) -> tuple[Any, ...]:
        return _replay, (dict(self._priors) if self._priors else None, self.plays, self.error)

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError("A learner cannot be changed. observe() returns a new one.")

    __delattr__ = __setattr__


def _replay(
    priors: dict[Rule, float] | None, plays: Iterable[Verdict], error: float = 0
) -> Learner:
    learner = Learner(priors, error=error)
    for play in plays:
        learner = learner.observe(*play)
    return learner


def _grammar(error: float | None) -> Belief:
    from cardkit.induction.inference.prior import first_belief  # NumPy loads only now

    return first_belief(error)


def _entropy(chance: float) -> float:
    return sum(p * log2(1 / p) for p in (chance, 1 - chance) if p > 1e-300)


def _traits(last: Card, card: Card) -> tuple[object, ...]:
    return card, card.rank, (last.suit, card.suit), ("step", card.rank - last.rank)


def read_error(given: Chance) -> float:
    """The chance of a slip, however it was written."""
    with suppress(TypeError, ValueError, ArithmeticError):
        error = round(float(exact(given)), 15) if isinstance(given, str) else float(given)
        if 0 <= error < 0.5:
            return error
    raise CardkitError(
        f"`error` is the chance that a verdict is wrong, and cannot be {quoted(given)}. Give 0 or "
        "more, but under 0.5, at which verdicts would say nothing. Try error=0.1 or error='10%'."
    )


def _read_priors(rules: Candidates) -> tuple[tuple[Rule, float], ...]:
    if isinstance(rules, str) or not isinstance(rules, Iterable):
        raise CardkitError(
            f"Give a list of rules or a dict from rule to prior, not {quoted(rules)}. "
            "For example: Learner(['card.color == red', 'card.rank > last.rank'])."
        )
    pairs = rules.items() if isinstance(rules, Mapping) else ((rule, 1) for rule in rules)
    priors: dict[Rule, float] = {}
    for count, (given, prior) in enumerate(pairs):
        if count == MAX_RULES:
            raise CardkitError(f"List at most {MAX_RULES} rules, or use Learner() for a grammar.")
        rule, weight = Rule.of(given), _read_prior(given, prior)
        if weight:
            priors[rule] = priors.get(rule, 0) + weight
    if not priors:
        raise CardkitError("Give at least one rule with a prior above 0, or use Learner().")
    return tuple(priors.items())


def _read_prior(rule: object, prior: Any) -> float:
    with suppress(TypeError, ValueError, OverflowError):
        if 0 <= (weight := float(prior)) < 1e300:
            return weight
    raise CardkitError(f"The prior of {quoted(rule)} is {quoted(prior)}. Give a number, 0 or more.")


def _read_cards(given: Cards, purpose: str) -> Hand:
    if not (found := as_line(given)):
        raise CardkitError(f"There is no card {purpose}. Give at least one, such as '10H'.")
    return Hand(found)


def _read_line(line: Cards) -> Hand:
    return _read_cards(line, "in the line, not even a starter")


def _read_verdict(right: Any) -> bool:
    word = right.strip().lower() if isinstance(right, str) else right
    if word not in (True, False, "right", "wrong"):
        raise CardkitError(f"A verdict is True (right) or False (wrong), not {quoted(right)}.")
    return word in (True, "right")
