"""The story of Eleusis Express and its refusals, numbered like the rules."""

from cardkit.card import Card
from cardkit.engine import Event, signed
from cardkit.errors import counted
from cardkit.games.eleusis import wording as eleusis

# 1 and 2. The deal, and a turn.
DEALT, CHOSEN = eleusis.DEALT, eleusis.CHOSEN
ONE_CARD = "Lay one card at a time: Eleusis Express has no strings."

# 3. The verdict.
RIGHT = eleusis.RIGHT
WRONG = Event("Seat {seat} laid {cards} on {last}. Wrong: Seat {seat} drew a card.", "wrong")
GOT = Event("Seat {seat} got {cards}.", "deal")

# 4. No play.
SHOWED = Event("Seat {seat} said “no play” and showed {cards}.", "show")
HAD_A_PLAY = Event("But {cards} may follow {last}. The dealer laid it; Seat {seat} drew a card.")


def had_no_play(seat: int, held: int, last: Card) -> Event:
    smaller = f", so Seat {seat} got a new hand of {counted(held - 1, 'card')}" if held > 1 else ""
    return Event(f"True: nothing there may follow {last}{smaller}.", "note", seat)


# 5. A guess.
NO_GUESS_EARNED = "You may guess only just after a right card or a true “no play”. Play first."
GUESS_FIRST = "You have played. Now guess the rule, or say “no guess”."
EMPTY_GUESS = "Say what the rule is, as in 'guess card.suit == last.suit'."
DID_NOT_GUESS = Event("Seat {seat} made no guess.", "pass")
GUESSED_RIGHT = Event("Seat {seat} guessed: “{guess}” Right.", "right")
GUESSED_WRONG = Event("Seat {seat} guessed: “{guess}” Wrong.", "wrong")

# 6. The end.
FOUND = Event("Seat {seat} found the rule.", "end")
WENT_OUT, REVEALED = eleusis.WENT_OUT, eleusis.REVEALED
STOCK_RAN_OUT = Event("The stock ran out.", "end")


# 7. The score.
def scored(seat: int, held: int, guessed: bool, score: int) -> Event:
    did = f"held {counted(held, 'card')}" if held else "went out"
    also = " and guessed the rule" if guessed else ""
    return Event(f"Seat {seat} {did}{also}: {signed(score)}.", "score", seat)


def dealer_scored(seat: int, score: int) -> Event:
    text = f"Seat {seat}, as dealer, scored as much as the best player: {signed(score)}."
    return Event(text, "score", seat)
