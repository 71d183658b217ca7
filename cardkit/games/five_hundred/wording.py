"""The story of a hand of 500 and its refusals, numbered like the rules."""

from functools import cache

from cardkit.card import JOKER, Card, Hand, Suit
from cardkit.engine import Event, signed
from cardkit.errors import counted
from cardkit.games.five_hundred.bids import MISERE, OPEN_MISERE, Bid
from cardkit.games.five_hundred.suits_and_tricks import Ranking, arranged, suit_of

TASKS = {
    "bid": "The auction is still on: pass, or bid, as in 'bid 7H'.",
    "discard": "You have taken the kitty, so first discard three cards.",
    "name": "First name the joker's suit if you hold it, as in 'name hearts', or 'name none'.",
    "play": "The contract is settled and the tricks have begun, so play a card.",
}

# 1 to 3. The deal and the auction.
DEALT = Event("Seat {seat} dealt ten cards each, and three to the kitty.", "start")
BID = Event("Seat {seat} bid {bid}, worth {bid.value}.", "bid")
PASSED = Event("Seat {seat} passed.", "pass")
THROWN_IN = Event("All four passed, so the hand is thrown in with no score.", "end")
NO_SEVEN = "Misère may be bid only once someone has bid seven, and nobody has."


def too_low(bid: Bid, highest: Bid, bidder: int | None) -> str:
    reason = f"You must pass or bid higher than Seat {bidder}'s {highest}."
    if MISERE in (bid, highest):
        return f"{reason} Misère ranks above every seven and below every eight."
    if OPEN_MISERE in (bid, highest):
        return f"{reason} Open misère ranks between 10 diamonds and 10 hearts."
    return f"{reason} Bids rank by tricks, then spades, clubs, diamonds, hearts, no trump."


def contract(seat: int, partner: int, bid: Bid) -> Event:
    aim = f"to take {bid.tricks} tricks with Seat {partner}."
    if bid.misere:
        aim = f"to lose every trick, alone. Seat {partner} sat out."
    return Event(f"Seat {seat} won the auction with {bid}: {aim}", "contract", seat)


# 4. The kitty.
TOOK_KITTY = Event("Seat {seat} took the kitty: {cards}.", "kitty")
TOOK_KITTY_UNSEEN = Event("Seat {seat} took the kitty.", "kitty")
DISCARDED = Event("Seat {seat} discarded {cards}.", "discard")
DISCARDED_UNSEEN = Event("Seat {seat} discarded three cards.", "discard")
NOT_THREE = "Discard exactly three cards, not {count}, to be left with ten."

# 5. Tricks.
WON_TRICK = Event("Seat {seat} won trick {number} with {why}.", "trick")
NOT_ONE = "Play one card to a trick."


def must_follow(led: Suit | None, allowed: Hand, tried: Card, ranking: Ranking) -> str:
    trumps, _, named = ranking
    if suit_of(allowed[0], *ranking) != led:
        return f"You have no {led}, and in misère you must then play the joker."
    reason = f"You must follow suit: {led} were led, and "
    if len(allowed) == 1 and allowed[0].suit != led:
        since = "as it was named" if named else f"while {trumps} are trumps"
        return f"{reason}your {allowed[0]} is a {_one(led)} {since}."
    reason += f"you hold {arranged(allowed, *ranking)}."
    if tried.suit == led:
        return f"{reason} Your {tried} is a {_one(trumps)} while {trumps} are trumps."
    if suit_of(tried, *ranking) is None:
        return f"{reason} The joker has no suit, so it must wait until you cannot follow."
    return reason


@cache
def played(seat: int, card: Card, leads: bool, called: str, ranking: Ranking) -> Event:
    said = f"Seat {seat} {'led' if leads else 'played'} {'the joker' if card is JOKER else card}"
    if called:
        said += f" and called for {called}"
    elif suit_of(card, *ranking) != card.suit:
        said += ", a trump" if ranking.trumps else f", named as {ranking.named}"
    return Event(f"{said}.", "play", seat, Hand([card]))


@cache
def why_it_won(card: Card, ranking: Ranking) -> str:
    trumps, bowers, named = ranking
    if card is JOKER and named:
        return f"the joker, the top {_one(named)}"
    if card is JOKER:
        return f"the joker, the top {'trump' if trumps else 'card'}"
    if suit_of(card, *ranking) != trumps:
        said = f"{card}, the highest card of the suit led"
        return f"{said}, as nobody trumped" if trumps else said
    if bowers and card.rank == 11:
        side = "right" if card.suit == trumps else "left"
        return f"{card}, the {side} bower and the highest trump played"
    return f"{card}, the highest trump played"


def _one(suit: Suit | None) -> str:
    return str(suit).removesuffix("s")


# 6. The joker's suit.
NAMED = Event("Seat {seat} named the joker as the top card of {suit}.", "name")
NAMED_NONE = Event("Seat {seat} named no suit for the joker.", "name")
JOKER_IS_A_TRUMP = "The joker's suit is named only with no trumps. Here it is the top trump."
NO_JOKER = "Only a contractor who holds the joker may name its suit. Answer 'name none'."
CALL_A_SUIT = "To lead the joker, choose the suit to follow: you might lead joker as hearts."


def cannot_call(led: Suit | None, jokers_suit: Suit | None) -> str:
    why = f"{led} were led" if led else f"it is one of the {jokers_suit}"
    return f"You cannot name a suit for the joker now: {why}. Just play 'joker'."


# 7 and 8. Misère, and the score.
OPENED = Event("Seat {seat} turned the hand face up: {cards}.", "open")


def scored(seat: int, bid: Bid, taken: int, ours: int, theirs: int) -> Event:
    result = f"{'made' if ours > 0 else 'missed'} {bid}"
    if bid.misere:
        news = f"Seat {seat} took {'a' if taken else 'no'} trick, and so {result}: "
        news += f"{signed(ours)} for the side. Defenders score nothing in misère."
        return Event(news, "score")
    we, they = (f"Seat {side % 2} and Seat {side % 2 + 2}" for side in (seat, seat + 1))
    slam = f", which lifts its {bid.value} to" if ours > bid.value else ":"
    news = f"{we} {result} with {counted(taken, 'trick')}{slam} {signed(ours)}. "
    news += f"{they} took {counted(10 - taken, 'trick')}, at 10 each: {signed(theirs)}."
    return Event(news, "score")
