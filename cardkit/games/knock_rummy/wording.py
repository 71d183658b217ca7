"""Knock Rummy's story and its refusals, numbered like the rules."""

from collections.abc import Sequence

from cardkit.engine import Event
from cardkit.errors import listed

# 1 and 4. The deal, and a turn.
DEALT = Event("Seat {seat} dealt, and turned up {cards}.", "start")
DREW = Event("Seat {seat} drew {cards} from the stock.", "draw")
DREW_UNSEEN = Event("Seat {seat} drew from the stock.", "draw")
TOOK = Event("Seat {seat} took {cards} from the discards.", "take")
DISCARDED = Event("Seat {seat} discarded {cards}.", "discard")
DRAWN_ALREADY = "You have taken a card this turn already. Now discard one, or knock."
DRAW_FIRST = (
    "You must take a card before you {verb}: draw from the stock, or take {top} from the discards."
)
JUST_ONE = "You discard just one card in a turn, not {count}."
JUST_TAKEN = {
    "discard": "You just took {card} from the discards, so you may not discard it.",
    "knock": "You just took {card} from the discards, so you may not discard it, even to knock.",
}

# 5. A knock, or none.
KNOCKED = Event("Seat {seat} knocked and discarded {cards}.", "knock")
VOID = "so the hand is void and nobody scores."
STOCK_RAN_OUT = Event(
    "Seat {seat} drew the last card of the stock and did not knock, " + VOID, "end"
)
TURNS_RAN_OUT = Event("Play reached the limit of {turns} with no knock, " + VOID, "limit")

# 6. Settling.
SETTLED = Event("Seat {seat}, with deadwood {deadwood}, {account}: {score}.", "score")


def showdown(deadwoods: Sequence[int], knocker: int, winners: list[int]) -> Event:
    names = listed(f"Seat {seat}" for seat in winners)
    if deadwoods[knocker] == 0:
        how = f"Rummy! {names} had no deadwood at all."
    elif winners == [knocker]:
        how = f"{names} had the lowest deadwood, so the knock succeeded."
    elif deadwoods[knocker] == min(deadwoods):
        how = f"{names} tied with the knocker for the lowest deadwood, and won the tie."
    else:
        how = f"{names} had less deadwood than the knocker, so the knock failed."
    return Event(how, "end")


def account(
    seat: int, deadwoods: Sequence[int], knocker: int, winners: list[int], bonus: int, penalty: int
) -> str:
    """What a seat paid and collected."""
    own, low = deadwoods[seat], min(deadwoods)
    if seat in winners:
        gaps = [str(count - low) for count in deadwoods if count > low] or ["0"]
        verb = "shared" if len(winners) > 1 else "collected"
        noun = "differences" if len(gaps) > 1 else "difference"
        parts = [f"{verb} the {noun} ({' + '.join(gaps)})"]
    elif own == low and seat == knocker:
        parts = ["neither paid nor collected"]
    else:
        parts = [f"paid the difference ({own - low})"]
    if deadwoods[knocker] == 0:
        got, paid = f"got {bonus} from each opponent", f"paid {bonus} for the rummy"
        parts.append(got if seat == knocker else paid)
    if own < deadwoods[knocker]:
        parts.append(f"got {penalty} from the knocker")
    if seat == knocker and (lower := sum(count < own for count in deadwoods)):
        whom = f"each of the {lower} lower hands" if lower > 1 else "the lower hand"
        parts.append(f"paid {penalty} to {whom}")
    return listed(parts)
