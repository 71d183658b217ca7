"""Knock Rummy's bots, and the chance that the next card helps."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache, partial
from itertools import chain, permutations
from random import Random

from cardkit.card import PACK, Card, Hand
from cardkit.engine import Move
from cardkit.games.knock_rummy.melds import after_discarding, deadwood, value
from cardkit.games.knock_rummy.rules import DRAW, TAKE
from cardkit.games.knock_rummy.view import RummyView
from cardkit.inputs import whole
from cardkit.players.any_game import Advice, Bot, Odds, open_moves

# For each number of players, the most deadwood to knock with on one's first turn. It shrinks
# with each round, as the other hands improve. These are near the best replies in self-play.
FIRST_LIMIT = {2: 55, 3: 37, 4: 34, 5: 29, 6: 28}
SHRINK = 0.75
LEAST_LIMIT = 3
GOOD_GAIN = 7  # a little more than a card from the stock saves, on average
HOPE = 1.0  # what a card is worth keeping, for each unseen card that would meld it


def knock_limit(view: RummyView) -> int:
    """The most deadwood with which the sensible bot would knock now."""
    rounds = view.turns // view.players
    return max(LEAST_LIMIT, round(FIRST_LIMIT[view.players] * SHRINK**rounds))


def advise(view: RummyView, rng: Random, limit: int | None = None) -> Advice:
    """The sensible bot's move, with its reason."""
    open_moves(view, RummyView)
    limit = knock_limit(view) if limit is None else limit
    return _discard_or_knock(view, limit) if view.drawn else _draw_or_take(view)


def _draw_or_take(view: RummyView) -> Advice:
    top, now = view.discards[-1], view.deadwood
    then = _after_taking(view.hand, top)
    melds = deadwood(view.hand + Hand([top])) < now + value(top)
    if now - then >= (1 if melds else GOOD_GAIN):
        why = "goes in a meld" if melds else "is low"
        return Advice(TAKE, f"{top} {why}, and cuts your deadwood from {now} to {then}.")
    return Advice(DRAW, f"{top} would do little for you, so try your luck with the stock.")


def _discard_or_knock(view: RummyView, limit: int) -> Advice:
    left = after_discarding(view.hand)
    allowed = [card for card in view.hand if card is not view.taken]
    best = min(allowed, key=lambda card: (left[card], -card.rank))
    if left[best] <= limit:
        why = f"At this stage, showing deadwood {left[best]} tends to pay better than waiting."
        return Advice(Move("knock", Hand([best])), why if left[best] else "You have a rummy.")
    held = {card.index for card in view.hand}
    gone = held.union(card.index for card in chain(view.discards, *view.known))

    def cost(card: Card) -> float:
        outs = {out for partner, out in _pairs(card) if partner in held and out not in gone}
        return left[card] + HOPE * len(outs)

    near = (card for card in allowed if left[card] <= left[best] + 4 * HOPE)
    card = min(near, key=lambda card: (cost(card), -card.rank))
    why = "costs you most" if left[card] == left[best] else "is costly and unlikely to meld"
    wait = f"the {left[card]} left is too much to knock with"
    return Advice(Move("discard", Hand([card])), f"{card} {why}, and {wait}.")


@cache
def _pairs(card: Card) -> list[tuple[int, int]]:
    """Each two cards that would meld with this one, both ways round, by index for speed."""
    near = [other for other in PACK if other.rank == card.rank or other.suit == card.suit]
    pairs = permutations(Hand(near).without([card]), 2)
    return [(a.index, b.index) for a, b in pairs if not deadwood(Hand([card, a, b]))]


def _after_taking(hand: Hand, card: Card) -> int:
    """The least deadwood with this card in place of one of the hand's."""
    left = after_discarding(Hand([*hand, card]))
    del left[card]
    return min(left.values())


def sensible(view: RummyView, rng: Random, limit: int | None = None) -> Move:
    return advise(view, rng, limit).move


def beginner(view: RummyView, rng: Random) -> Move:
    """Waits for a very good hand, or for the stock to run low, so that a newcomer gets to play."""
    open_moves(view, RummyView)
    return sensible(view, rng, 10 if view.stock > view.players else 25)


def knocking_at(limit: int) -> Bot:
    """A bot that plays like the sensible one, but knocks once its deadwood is at most `limit`.

    >>> state = cardkit.new_game("knock-rummy", seed=1).play("draw")
    >>> knocking_at(70)(state.view(0), Random(1)).verb
    'knock'
    """
    bot = partial(sensible, limit=whole(limit, "The deadwood to knock at", 0, 999))
    bot.__name__ = f"knocking at {limit}"  # type: ignore[attr-defined]
    return bot


def odds(view: RummyView) -> Iterator[Odds]:
    if view.is_over or not view.stock:
        return
    hand, unseen = view.hand, view.unseen
    assumes = (
        f"The card is as likely to be any of the {len(unseen)} that you have never seen, "
        "and you then discard for the least deadwood."
    )
    if view.drawn and view.turn == view.seat:
        card, _ = view.best_discard()
        hand, assumes = hand.without([card]), f"You discard {card} now. {assumes}"
    now = deadwood(hand)
    results = [_after_taking(hand, card) for card in unseen]
    lower = Fraction(sum(result < now for result in results), len(unseen))
    yield Odds(f"Your next card from the stock lowers your deadwood from {now}", lower, assumes)
    if now:
        yield Odds("It gives you a rummy", Fraction(results.count(0), len(unseen)), "The same.")


BOTS: dict[str, Bot] = {"sensible": sensible, "beginner": beginner}
