"""Karma's story and its refusals, numbered like the rules."""

from collections.abc import Mapping, Sequence

from cardkit.card import RANK_NAMES
from cardkit.engine import Event, Score, signed
from cardkit.errors import counted, listed

# 1 to 3. Before play.
DEALT = Event("Seat {seat} dealt three cards each face down, face up and in hand.", "start")
SWAPPED = Event("Seat {seat} laid {given} face up and took {taken} in hand.", "swap")
FINISHED_SWAPPING = Event("Seat {seat} finished swapping.", "ready")
SWAPPED_NOTHING = Event("Seat {seat} swapped nothing.", "ready")
LED = Event(
    "Seat {seat} got the lead, as first to hold the lowest rank in hand, twos aside.", "start"
)
OVERSTACKED = (
    "Seat {seat} has room for 9 cards (3 in hand, then 3 face up, then 3 face down), "
    "not {count}. Stack fewer there."
)
NOT_BEGUN = "Play has not begun. Swap cards if you wish, and then say that you are ready."
TOO_MANY_SWAPS = "You have swapped {limit} times, which is the limit. Say that you are ready."
NOT_A_SWAP = "A swap is one card from your hand ({hand}) for one of your face-up cards ({up})."
SWAPPING_IS_OVER = "Play has begun, so the time for swapping is over."

# 4 to 7. Laying, drawing and picking up.
PLAYED = Event("Seat {seat} played {cards}.", "play")
DREW = Event("Seat {seat} drew {cards}.", "draw")
PICKED_UP = Event("Seat {seat} could not follow {last}, and picked up {size}.", "pick up")
MIXED_RANKS = "Cards played together must be of one rank, and {play} are not."
TOO_LOW = "You cannot lay {play} on {last}: that is too low. You need {needed}."
TOO_FEW = "You cannot lay {play} on {last}: those are too few cards. You need {needed}."
MUST_PLAY = "You can play {play}, and one who can must."

# 8 and 9. The cards on the table.
PLAYED_FACE_UP = Event("Seat {seat} played {cards} from the face-up row.", "play")
STOOD = Event("Seat {seat} turned up {cards}, and it stood.", "play")
FELL = Event("Seat {seat} turned up {cards}, too low for {last}, and picked up {size}.", "show")
HAND_FIRST = "Face-up cards wait until your hand is empty, and you still hold {hand}."
FACE_DOWN_LAST = "Face-down cards come last. You still have {row} to play."
MUST_TURN = "You have only face-down cards, so you must turn one unseen: {turns}."

# 10. The end.
WENT_OUT = Event("Seat {seat} went out, with no cards left.", "out")


def lost(losers: Sequence[int], loss: Score, stopped_at: int | None = None) -> Event:
    names = listed(f"Seat {seat}" for seat in losers)
    why = f"Only {names} still had cards"
    if stopped_at:
        why = f"Play reached the limit of {counted(stopped_at, 'turn')}. {names} had the most cards"
    each = " each" if len(losers) > 1 else ""
    return Event(f"{why}, and so lost: {signed(loss)}{each}.", "limit" if stopped_at else "score")


def won_the_cut(seat: int, cuts: Sequence[Mapping[int, int]]) -> str:
    said = (listed(f"Seat {s} cut {in_words(rank)}" for s, rank in cut.items()) for cut in cuts)
    return f"{'. After a tie, '.join(said)}. Seat {seat} won the first deal."


def burned(seat: int, rank: int, goes_again: bool) -> Event:
    cause = "The ten" if rank == 10 else f"{in_words(rank, 4).capitalize()} in a row"
    again = f", so Seat {seat} had another go" if goes_again else ""
    return Event(f"{cause} cleared the pile{again}.", "burn", seat)


def in_words(rank: int, count: int = 1) -> str:
    """Some cards of a rank.

    >>> in_words(14), in_words(6, 3)
    ('an ace', 'three sixes')
    """
    name = RANK_NAMES[1 if rank == 14 else rank]
    if count == 1:
        return f"{'an' if name[0] in 'ae' else 'a'} {name}"
    return f"{RANK_NAMES[count]} {name}{'es' if name == 'six' else 's'}"


def needed(lowest: int, fewest: int, burn: bool) -> str:
    """What may be played next, in words.

    >>> needed(7, 1, burn=False)
    'a seven or higher, or a two'
    """
    if lowest == 2:
        return "any card, or several of one rank"
    usual, higher = in_words(lowest), " or higher"
    if fewest > 1:
        usual, higher = f"at least {in_words(lowest, fewest)}", ", or as many of a higher rank"
    wild = "a two or a ten" if burn else "a two"
    return f"{usual}{higher if lowest < 14 else ''}, or {wild}"
