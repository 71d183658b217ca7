"""Gingerbread's story and its refusals, numbered like the rules."""

from collections.abc import Iterable, Mapping, Sequence

from cardkit.card import JOKER, RANK_NAMES, Card, Hand
from cardkit.engine import Event, Score
from cardkit.errors import counted, listed
from cardkit.games.gingerbread.card_values import high_card

# 1. The cut.
JOKER_IN_A_HAND = "The joker must start in the middle. Stack it with deck='joker'."
TIE_FOR_HIGHEST = "After a tie for highest, "
TIE_OF_NEIGHBORS = "After a tie between the neighbors, "


def cut(cards: Mapping[int, Card], after: str) -> Event:
    cuts = []
    for seat, card in cards.items():
        article = {0: "the", 1: "an", 8: "an"}.get(card.rank, "a")
        cuts.append(f"Seat {seat} cut {article} {RANK_NAMES[card.rank]}")
    return Event(f"{after}{listed(cuts)}.", "cut")


def went_first(first: int, second: int, players: int) -> Event:
    way = f", with play running toward the higher neighbor, Seat {second}" if players > 2 else ""
    return Event(f"Seat {first} cut highest and went first{way}.", "cut")


# 2 and 3. Drawing, keeping and trading.
DREW = Event("Seat {seat} drew {cards}.", "draw")
DREW_THE_JOKER = Event("Seat {seat} drew the joker.", "draw")
DREW_UNSEEN = Event("Seat {seat} drew a card.", "draw")
KEPT_ON_SHOW = Event("Seat {seat} kept {cards}, a new high card.", "keep")
KEPT_HIDDEN = Event("Seat {seat} kept it hidden, under {high}.", "keep")
GOT = Event("Seat {seat} got {hand}, worth {worth}.", "got")
DRAW_FIRST = "Your turn starts with a card: 'draw'."
NOBODY_SHOUTED = f"Nobody has shouted. {DRAW_FIRST}"
KEEP_OR_SHOUT = "You have drawn {card}. Now 'keep' it, or 'shout' as a bluff."
KEEP_TRADE_OR_SHOUT = "You have drawn {card}. Now 'keep' it, 'trade' hands, or 'shout' as a bluff."
CANNOT_TRADE = "Only a 2, 3, 4 or 5 lets you trade, and you drew {card}."
NOT_WITH_THEM = "You can trade only with another player who is still in: {others}."


def drew(seat: int, drawn: Hand) -> Event:
    return (DREW_THE_JOKER if JOKER in drawn else DREW).about(seat, drawn)


def traded(seat: int, other: int, given: Hand, got: Hand) -> Event:
    def showing(hand: Hand) -> str:
        return f"{counted(len(hand), 'card')} showing {high_card(hand)}" if hand else "none"

    said = f"Seat {seat} drew low and traded hands with Seat {other}"
    return Event(f"{said}: {showing(given)}, for {showing(got)}.", "trade", seat)


# 4 and 5. The shout, true or false.
SHOUTED = Event("Seat {seat} shouted “Joker!”", "shout")
CHOSE = Event("Seat {seat} chose to {move}.", "answer")
CHOSE_UNSEEN = Event("Seat {seat} made a sealed choice.", "answer")
ANSWERS = Event("{grabbed} grabbed. {looked} looked first.", "answers")
MUST_SHOUT = "You drew the joker, so you must 'shout'."
GRAB_OR_LOOK = "Seat {seat} shouted “Joker!”, so you must choose: 'grab' or 'look'."


def scrambled(
    finder: int, joker: Hand, size: int, won: Mapping[int, Hand], speeds: Mapping[int, Score]
) -> Event:
    gains = listed(f"Seat {seat} got {len(won[seat])} at speed {speeds[seat]}" for seat in speeds)
    said = f"Seat {finder} turned over the real joker! In the scramble for {counted(size, 'card')}"
    return Event(f"{said}, {gains}.", "scramble", finder, joker)


def bluffed(seat: int, shown: Hand, fooled: Sequence[int]) -> Event:
    said = f"A bluff: Seat {seat} turned over {shown} and discarded it."
    if fooled:
        said += f" {seats(fooled)} touched the middle and went out, losing every card."
    return Event(said, "bluff", seat, shown)


# 6. The count.
WON = Event("{winners} won with the highest total.", "end")
WON_ALONE = Event("{winners} won as the last player left in.", "end")


def totals(of: Sequence[int], still_in: Sequence[int], out: Sequence[int]) -> Event:
    said = listed(f"Seat {seat} counted {of[seat]}" for seat in still_in) + "."
    if out:
        said += f" {seats(sorted(out))}, being out, scored 0."
    return Event(said, "score")


def seats(some: Iterable[int], last: str = "and") -> str:
    return listed((f"Seat {seat}" for seat in some), last) or "Nobody"
