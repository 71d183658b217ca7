"""Karma's bots, and the chance that a blind card plays."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from random import Random

from cardkit.card import Card
from cardkit.chance import pick
from cardkit.engine import Move
from cardkit.games.karma.rules import ACE, PICK_UP, READY, demand, is_wild, may_follow, rank_of
from cardkit.games.karma.view import KarmaView
from cardkit.players.any_game import Advice, Bot, Odds, as_chance, open_moves

NEARLY_OUT, BIG_HAND = 6, 12  # cards
PATIENCE, STALEMATE = 60, 500  # turns
VARIETY = 0.1


def worth(card: Card, burn: bool = False) -> int:
    """How good a card is to hold: its rank, but a wild card is best of all."""
    return ACE + 1 if is_wild(rank_of(card), burn) else rank_of(card)


def cheapest(view: KarmaView) -> Sequence[Move]:
    """The plays of the lowest rank that plays, smallest first. Wild cards come last of all."""
    wild: list[Move] = []
    for rank, plays in groupby(view.moves(), _rank):
        if not is_wild(rank, view.options.burn):
            return list(plays)
        if not wild:
            wild = list(plays)
    return wild


def _rank(play: Move) -> int:
    return rank_of(play.cards[0])


def lowest(view: KarmaView, rng: Random) -> Move:
    """Swap nothing, and always lay all of the lowest rank that plays.

    It leaves nothing to chance, so a table of these bots can go round and round for ever.
    """
    first = open_moves(view, KarmaView)[0]
    return cheapest(view)[-1] if first.cards else first


def advise(view: KarmaView, rng: Random) -> Advice:
    """The sensible bot's move, with its reason."""
    moves = open_moves(view, KarmaView)
    if view.phase == "swap":
        return _swap(view)
    if moves[0] == PICK_UP:
        return Advice(PICK_UP, "Nothing that you may play now can follow the last play.")
    if moves[0].verb == "turn":
        return Advice(moves[0], "You have seen none of them, so one is as good as another.")
    if len(moves) == 1:
        return Advice(moves[0], "It is your only play.")
    return _vary(view, rng) or _block(view) or _shed(view)


def _shed(view: KarmaView) -> Advice:
    plays, row = cheapest(view), view.hand or view.face_up[view.seat]
    if is_wild(_rank(plays[0]), view.options.burn) and len(plays[-1].cards) < len(row):
        return Advice(plays[0], "Only a wild card will do, and one is enough.")
    return Advice(plays[-1], "Shed all of your lowest rank that plays, and save the high cards.")


def _block(view: KarmaView) -> Advice | None:
    """If the next player is nearly out, and we know their cards, the lowest play to stop them."""
    if view.stock:
        return None
    counts, options = view.counts, view.options
    seats = ((view.seat + step) % view.players for step in range(1, view.players))
    rival = next(seat for seat in seats if counts[seat])
    if counts[rival] > NEARLY_OUT or len(view.known[rival]) < view.in_hand[rival]:
        return None
    theirs = [rank_of(card) for card in view.known[rival] or view.face_up[rival]]
    if not theirs or any(is_wild(rank, options.burn) for rank in theirs):
        return None
    for move in _whole_ranks(view):
        rank, count = demand(move.cards, options.match_count)
        if not any(other >= rank and theirs.count(other) >= count for other in theirs):
            return Advice(move, f"Seat {rival} is nearly out, and has no answer to this.")
    return None


def _vary(view: KarmaView, rng: Random) -> Advice | None:
    """Players who always do the same can pass the same cards round for ever."""
    if view.turns > STALEMATE and len(view.hand) > BIG_HAND:
        return Advice(cheapest(view)[0], "Passing big sets back and forth is getting nowhere.")
    if view.turns > PATIENCE and as_chance(rng).random() < VARIETY:
        move = pick(_whole_ranks(view) or view.moves(), rng)
        return Advice(move, "Long hands can go in circles, so try something new.")
    return None


def _whole_ranks(view: KarmaView) -> list[Move]:
    """The biggest play of each rank that is not wild, lowest first."""
    biggest = {_rank(move): move for move in view.moves()}
    return [move for rank, move in biggest.items() if not is_wild(rank, view.options.burn)]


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
    return READY if open_moves(view, KarmaView)[0] == READY else sensible(view, rng)


def odds(view: KarmaView) -> Iterator[Odds]:
    if view.is_over or not view.face_down[view.seat]:
        return
    unseen, burn = view.unseen, view.options.burn
    good = sum(may_follow([card], view.last, match_count=False, burn=burn) for card in unseen)
    now = ", if you could turn it now," if view.hand or view.face_up[view.seat] else ""
    yield Odds(
        f"A face-down card of yours{now} plays on {view.last or 'the empty pile'}",
        Fraction(good, len(unseen)),
        f"It is as likely to be any of the {len(unseen)} cards that you have never seen, and "
        f"{good} of those would play. Nothing is read into how others have played.",
    )


BOTS: dict[str, Bot] = {"sensible": sensible, "no-swap": no_swap, "lowest": lowest}
