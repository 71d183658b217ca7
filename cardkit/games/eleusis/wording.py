"""The story of Eleusis and its refusals, numbered like the rules."""

from collections.abc import Sequence

from cardkit.card import Hand
from cardkit.engine import Event, Score, signed
from cardkit.errors import counted, listed

# 1 and 2. The deal, and a turn.
DEALT = Event("Seat {seat} chose a secret rule and turned up {cards} to start.", "start")
CHOSEN = Event("The secret rule: {rule}", "rule")
PASSED = Event("Seat {seat} passed.", "pass")
DEALER_HOLDS_NOTHING = (
    "Seat {seat} deals, and the dealer holds no cards. "
    "Give {cards} to another seat, or choose another dealer."
)
NO_PASSING = "You must lay a card: passing needs the option allow_pass=True."

# 3 and 4. The verdict.
RIGHT = Event("Seat {seat} laid {cards} on {last}. Right.", "right")


def wrong(seat: int, laid: Hand, line: Hand) -> Event:
    them = "them" if len(laid) > 1 else "it"
    also = f", with {counted(len(line) - 1, 'card')} from the pile" if len(line) > 1 else ""
    verdict = f"Wrong: Seat {seat} took {them} back face up{also}."
    return Event(f"Seat {seat} laid {laid} on {line[-1]}. {verdict}", "wrong", seat, laid)


# 5. The end.
WENT_OUT = Event("Seat {seat} had no cards left.", "end")
BLOCKED = Event("Blocked: nobody held a card that may follow {last}.", "end")
ALL_PASSED = Event("Everyone passed in a row, so the hand counts as blocked.", "end")
TURNS_RAN_OUT = Event("Play reached the limit of {turns}, so the hand counts as blocked.", "limit")
REVEALED = Event("The secret rule: {rule}", "end")


# 6. The score.
def lost(seat: int, count: int, fewest: int, score: Score) -> Event:
    why = f"{count - fewest} more than the fewest, at −2 each"
    text = f"Seat {seat} held {counted(count, 'card')}, {why}: {signed(score)}."
    return Event(text, "score", seat)


def won(winners: Sequence[int], fewest: int, dealer: int, scores: Sequence[Score]) -> Event:
    names = listed(f"Seat {seat}" for seat in winners)
    verb, each = ("shared", " each") if len(winners) > 1 else ("gained", "")
    text = (
        f"{names} won with {counted(fewest, 'card')}, and {verb} half of what was lost: "
        f"{signed(scores[winners[0]])}{each}. "
        f"Seat {dealer}, as dealer, gained the other half: {signed(scores[dealer])}."
    )
    return Event(text, "score")
