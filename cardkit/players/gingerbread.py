"""Gingerbread bots, which trade up, bluff now and then, and weigh a shout by Bayes' theorem."""

from fractions import Fraction
from functools import partial
from random import Random
from statistics import fmean
from typing import Any

from cardkit.card import JOKER, Hand
from cardkit.engine import Move
from cardkit.games.gingerbread.card_values import PACK, rank_of, total, value
from cardkit.games.gingerbread.rules import DRAW, GRAB, KEEP, LOOK, SHOUT
from cardkit.games.gingerbread.view import GingerbreadView
from cardkit.inputs import chance, whole
from cardkit.players.any_game import Advice, Bot, Odds, as_chance, open_moves

CHEAP = 6  # the sensible bot gives up no card worth more than this for a bluff
NERVE = 1 / 2  # and makes this share of the bluffs that look worth it
TRUST = 10  # it starts as if it had watched this many draws, with less than one bluff


def joker_given_shout(cards: int, rate: Fraction) -> Fraction:
    """The chance that a shout is true, if the card was one of so many and the shouter bluffs
    with any other card at this rate.

    >>> joker_given_shout(41, Fraction(1, 10))
    Fraction(1, 5)
    """
    return 1 / (1 + (whole(cards, "The number of cards", 1, 100_000) - 1) * chance(rate))


def unseen(view: GingerbreadView) -> Hand:
    """The cards that this seat cannot place."""
    placed = {view.drawn, *(card for _, card in view.bluffs)}.union(*view.known)
    return Hand(card for card in PACK if card not in placed)


def likely_total(view: GingerbreadView, seat: int) -> float:
    """A hand's known cards, and for each other card the mean of those under its high card."""
    known, high = view.known[seat], view.high_cards[seat]
    if high is None or len(known) == view.counts[seat]:
        return total(known)
    lower = [value(card) for card in unseen(view) if rank_of(card) <= rank_of(high)]
    return total(known) + (view.counts[seat] - len(known)) * fmean(lower)


def advise(view: GingerbreadView, rng: Random) -> Advice:
    open_moves(view, GingerbreadView)
    if view.phase == "answer":
        return _answer(view, rng)
    advice = _honest(view)
    if advice.move == KEEP and view.drawn and (cost := value(view.drawn)) <= CHEAP:
        # Guess that one answer in four is a grab, until the answers seen say otherwise.
        answers = sum(event.kind == "answer" and event.seat != view.seat for event in view.story)
        fooled = (len(view.out) + 1 / 2) / (answers + 2)
        rivals = [seat for seat in range(view.players) if seat not in (view.seat, *view.out)]
        stake = fmean(likely_total(view, seat) for seat in rivals)
        if fooled * stake > cost and as_chance(rng).random() < NERVE:
            why = f"A bluff costs you {cost}, and anyone who grabs loses about {stake:.0f}."
            return Advice(SHOUT, why)
    return advice


def _honest(view: GingerbreadView) -> Advice:
    if view.drawn is None:
        return Advice(DRAW, "Every turn starts with a card, and any is as good as another.")
    if view.drawn is JOKER:
        return Advice(SHOUT, "It is the real joker, and its finder must shout.")
    mine = view.total + value(view.drawn)
    offers = {move: likely_total(view, int(move.detail)) for move in view.legal if move.detail}
    if not offers:
        return Advice(KEEP, f"Keeping {view.drawn} brings your total to {mine}.")
    best = max(offers, key=offers.__getitem__)
    if offers[best] <= mine:
        return Advice(KEEP, f"No other hand looks better than your {mine}.")
    worth = f"Seat {best.detail}'s hand is worth about {offers[best]:.0f}"
    return Advice(best, f"{worth}, and yours only {mine}.")


def _answer(view: GingerbreadView, rng: Random) -> Advice:
    # A guess with some chance in it, since a player who never varies is easy to fool.
    draws = sum(event.kind == "draw" for event in view.story)
    rate = (len(view.bluffs) + as_chance(rng).random()) / (draws + TRUST)
    true = float(joker_given_shout(view.middle + 1, Fraction(rate)))
    finder, grab, look = view.options.speeds
    still_in = view.players - len(view.out)
    rivals = finder + look * (still_in - 2)
    prize = view.middle * fmean(map(value, unseen(view)))
    gain = prize * (_share(grab, rivals) - _share(look, rivals))
    loss = view.total + prize / still_in
    why = (
        f"If Seat {view.drawer} would bluff with {rate:.1%} of cards, it is the joker with chance "
        f"{true:.0%}, and a grab risks about {loss:.0f} points to gain {gain:.0f}."
    )
    return Advice(GRAB if true * gain > (1 - true) * loss else LOOK, why)


def _share(speed: float, rivals: float) -> float:
    """The chance of reaching the middle first."""
    return speed / (rivals + speed) if speed else 0


def sensible(view: GingerbreadView, rng: Random) -> Move:
    return advise(view, rng).move


def bluffer(rate: Any, grab: Any = None) -> Bot:
    """A bot that bluffs with any card but the joker at this rate, and is otherwise sensible.

    With `grab`, it answers a shout by grabbing with that chance.

    >>> state = cardkit.new_game("gingerbread", deck="KH", seed=1).play("draw")
    >>> bluffer(1)(state.view(state.turn), Random(1))
    <shout>
    """
    return partial(_bluffing, float(chance(rate)), None if grab is None else float(chance(grab)))


def _bluffing(rate: float, grab: float | None, view: GingerbreadView, rng: Random) -> Move:
    open_moves(view, GingerbreadView)
    if view.phase != "answer":
        return SHOUT if view.drawn and as_chance(rng).random() < rate else _honest(view).move
    if grab is None:
        return _answer(view, rng).move
    return GRAB if as_chance(rng).random() < grab else LOOK


BOTS: dict[str, Bot] = {
    "sensible": sensible,
    "honest": partial(_bluffing, 0, None),
    "bluffer": partial(_bluffing, 0.2, None),
}


def odds(view: GingerbreadView) -> list[Odds]:
    if view.is_over:
        return []
    if view.drawn is JOKER:
        return [Odds("The next card is the joker", Fraction(0), "Nothing: you hold the joker.")]
    pending = view.phase != "draw" and view.drawn is None
    cards = view.middle + 1 if pending else view.middle
    alike = f"The joker is equally likely to be any of the {cards} cards not yet ruled out."
    theirs = f"Seat {view.drawer}'s card is the joker"
    if view.phase == "answer" and pending:
        return [
            Odds(f"Before the shout: {theirs}", Fraction(1, cards), alike),
            *(
                Odds(
                    f"After it, if 1 card in {n} gets a bluff",
                    joker_given_shout(cards, Fraction(1, n)),
                    f"The joker always gets a shout, and any other card 1 time in {n}.",
                )
                for n in (50, 10, 2)
            ),
        ]
    found = [Odds("The next card is the joker", Fraction(1 if view.middle else 0, cards), alike)]
    if pending:
        found.append(Odds(theirs, Fraction(1, cards), alike))
    if view.seat not in view.out:
        ring = [(view.drawer + i * view.direction) % view.players for i in range(view.players)]
        ring = [seat for seat in ring if seat not in view.out]
        first = 0 if view.drawn is None else 1  # the card in your hand is not the joker
        yours = sum(ring[(first + i) % len(ring)] == view.seat for i in range(cards))
        assumes = "The joker may be any of those cards, and nobody else goes out."
        found.append(Odds("You will be the one to find it", Fraction(yours, cards), assumes))
    return found
