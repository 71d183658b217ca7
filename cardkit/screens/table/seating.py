"""Who sits where, and what they are called."""

import re
from collections.abc import Sequence
from typing import Any

from cardkit.engine import State
from cardkit.errors import CardkitError, quoted, unknown
from cardkit.inputs import one_line
from cardkit.players import Bot, bots

PERSON = "person"
MAX_NAME = 24
Player = str | Bot


class Seating:
    def __init__(
        self, hand: State[Any], seats: Sequence[Player] | None, names: Sequence[str] | None
    ) -> None:
        self.players = _seated(hand, seats)
        self.people = [seat for seat, player in enumerate(self.players) if player == PERSON]
        if not isinstance(names or (), list | tuple) or len(names or ()) > hand.players:
            raise CardkitError(f"names is a list of at most {hand.players} names, in seat order.")
        given = ["" if name is None else one_line(name)[:MAX_NAME] for name in names or ()]
        self.given_names = given + [""] * (hand.players - len(given))

    def names(self, you: int | None) -> list[str]:
        """Each seat's name, as told to the person in the seat `you`."""
        names = []
        for seat, given in enumerate(self.given_names):
            usual = f"Player {seat}" if seat in self.people else f"Bot {seat}"
            names.append(given or ("You" if seat == you else usual))
        return names

    def saved(self) -> dict[str, list[str]]:
        """As text to save. A bot of one's own is code, so it is just "bot"."""
        seats = [player if isinstance(player, str) else "bot" for player in self.players]
        return {"seats": seats, "names": self.given_names}


def with_names(sentence: object, names: Sequence[str]) -> str:
    """A game's words, with names in place of seat numbers."""

    def swap(found: re.Match[str]) -> str:
        seat, whose = int(found[1]), found[2] or ""
        if seat >= len(names):
            return found[0]
        if names[seat] != "You":
            return names[seat] + whose
        you = "your" if whose else "you"
        opens = found.string[: found.start()].rstrip()[-1:] in ("", ".", "!", "?")
        return you.title() if opens else you

    return re.sub(r"\b[Ss]eat (\d+)(['’]s)?", swap, str(sentence))


def _seated(hand: State[Any], seats: Sequence[Player] | None) -> list[Player]:
    """A player for each seat. Seats that were not named get a beginner's opponent."""
    kinds = bots(hand.name)
    usual = next(kind for kind in ("beginner", "sensible", "random") if kind in kinds)
    if seats is None:
        first = min(seat for side in hand.sides() for seat in side)
        seats = [usual] * first + [PERSON]
    if not isinstance(seats, list | tuple) or len(seats) > hand.players:
        raise CardkitError(
            f"seats is a list of at most {hand.players} players, such as ['person', 'random'], "
            f"not {quoted(seats)}."
        )
    same = {"human": PERSON, "me": PERSON, "you": PERSON, "bot": usual}
    seated: list[Player] = []
    for player in (*seats, *[usual] * (hand.players - len(seats))):
        if not callable(player):
            player = str(player).strip().lower()
            player = same.get(player, player)
            if player != PERSON and player not in kinds:
                raise unknown("kind of player", player, [PERSON, *kinds])
        seated.append(player)
    return seated
