"""Karma's bots, and the chance that a blind card plays."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import takewhile
from random import Random

from cardkit.card import Card
from cardkit.chance import pick
from cardkit.engine import Move
from cardkit.games.karma import ACE, PICK_UP, READY, is_wild, may_follow, rank_of
from cardkit.games.karma_view import KarmaView
from cardkit.players.base import Advice, Bot, Odds, open_moves

BIG_HAND = 8
PATIENCE = 60  # turns, after which the sensible bot varies its play
VARIETY = 0.1


def worth(card: Card, burn: bool = False) -> int:
    """How good a card is to hold: its rank, but a wild card is best of all."""
    return ACE + 1 if is_wild(rank_of(card), burn) else rank_of(card)


def cheapest(view: KarmaView) -> Sequence[Move]:
    """The plays of the lowest rank that plays, smallest first. Wild cards come last of all."""
    moves, burn = view.moves(), view.options.burn
    at = next((i for i, m in enumerate(moves) if not is_wild(rank_of(m.cards[0]), burn)), 0)
    rank = rank_of(moves[at].cards[0])
    return list(takewhile(lambda move: rank_of(move.cards[0]) == rank, moves[at:]))


def lowest(view: KarmaView, rng: Random) -> Move:
    """Swap nothing, and always lay all of the lowest rank that plays.

    It leaves nothing to chance, so a table of these bots can go round and round for ever.
    """
    first = open_moves(view)[0]
    return cheapest(view)[-1] if first.cards else first


def advise(view: KarmaView, rng: Random) -> Advice:
    """The sensible bot's move, with its reason."""
    moves = open_moves(view)
    if view.phase == "swap":
        return _swap(view)
    if moves[0] == PICK_UP:
        return Advice(PICK_UP, "Nothing that you may play now can follow the last play.")
    if moves[0].verb == "turn":
        return Advice(moves[0], "You have seen none of them, so one is as good as another.")
    if len(moves) == 1:
        return Advice(moves[0], "It is your only play.")
    if view.turns > PATIENCE and rng.random() < VARIETY:
        return Advice(pick(moves, rng), "Long hands can go in circles, so try something new.")
    plays, row = cheapest(view), view.hand or view.face_up[view.seat]
    if is_wild(rank_of(plays[0].cards[0]), view.options.burn):
        if len(plays[-1].cards) == len(row):
            return Advice(plays[-1], "You have only wild cards here, so be rid of them together.")
        return Advice(plays[0], "Only a wild card will do, and one is enough.")
    if view.options.match_count and len(row) > BIG_HAND and plays[1:]:
        return Advice(plays[0], "Play low, and keep your sets: they answer other players' sets.")
    return Advice(plays[-1], "Shed all of your lowest rank that plays, and save the high cards.")


def _swap(view: KarmaView) -> Advice:
    burn = view.options.burn
    best = max(view.hand, key=lambda card: worth(card, burn))
    worst = min(view.face_up[view.seat], key=lambda card: worth(card, burn))
    for move in view.moves():
        if move.cards == (best, worst) and worth(best, burn) > worth(worst, burn):
            return Advice(move, f"You will need good cards at the end, and {best} beats {worst}.")
    return Advice(READY, "Your best cards are face up, where you will need them at the end.")


def sensible(view: KarmaView, rng: Random) -> Move:
    return advise(view, rng).move


def no_swap(view: KarmaView, rng: Random) -> Move:
    """The sensible bot, except that it swaps nothing."""
    return READY if READY in open_moves(view)[:1] else sensible(view, rng)


def odds(view: KarmaView) -> Iterator[Odds]:
    if view.is_over or not view.face_down[view.seat]:
        return
    unseen, burn = view.unseen, view.options.burn
    good = sum(may_follow([card], view.last, match_count=False, burn=burn) for card in unseen)
    now = "" if not (view.hand or view.face_up[view.seat]) else ", if you could turn it now,"
    yield Odds(
        f"A face-down card of yours{now} plays on {view.last or 'the empty pile'}",
        Fraction(good, len(unseen)),
        f"It is as likely to be any of the {len(unseen)} cards that you have never seen, and "
        f"{good} of those would play. Nothing is read into how others have played.",
    )


BOTS: dict[str, Bot] = {"sensible": sensible, "no-swap": no_swap, "lowest": lowest}
