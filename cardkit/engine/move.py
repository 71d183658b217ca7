"""Moves, and how to read them as people type them."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Literal, NamedTuple

from cardkit.card import RANK_NAMES, Card, Hand, Suit, cards
from cardkit.errors import CardkitError, did_you_mean, listed, quoted
from cardkit.inputs import tidy

# A game's verbs, each with what follows it. The verb "" stands for just laying cards.
Verbs = Mapping[str, Literal["nothing", "cards", "number", "words"]]


class IllegalMove(CardkitError):
    """A move that the rules do not allow, or text that is not a move."""


class Move(NamedTuple):
    """A verb with its cards or its detail. As text, it reads back as the same move.

    >>> print(Move("discard", cards("8♣")), Move("bid", detail="7H"), sep=", ")
    discard 8C, bid 7H
    """

    verb: str = ""
    cards: Hand = Hand()
    detail: str = ""

    def __str__(self) -> str:
        return " ".join(filter(None, (self.verb, *(c.code for c in self.cards), self.detail)))

    def __repr__(self) -> str:
        return f"<{self}>"


MoveLike = Move | str | Card | Iterable[Card]


def read_move(text: str, verbs: Verbs) -> Move:
    """Read a move made with one of these verbs."""
    words = tidy(text).strip(" .!'\"‘’“”<>")
    for verb in sorted(filter(None, verbs), key=len, reverse=True):
        if said := re.match(verb.replace(" ", "[ _-]?") + "(?![a-z])[ :,]*", words):
            return _finish(verb, verbs[verb], words[said.end() :])
    choices = listed([repr(verb) if verb else "cards such as '10H'" for verb in verbs], "or")
    problem = f"{quoted(text)} is not a move."
    first = words.split(" ")[0]
    near = did_you_mean(first, filter(None, verbs)) if first.isalpha() and first[2:] else ""
    if "" in verbs and words:
        try:
            return _finish("", "cards", re.sub("^(play|lay) ", "", words))
        except CardkitError as error:
            problem = str(error) if _like_a_card(first) and not near else problem
    raise IllegalMove(f"{problem}{near} The moves in this game are {choices}.")


def _like_a_card(word: str) -> bool:
    """Whether a mistyped word was more likely meant as a card than as a verb."""
    names = [*RANK_NAMES, *map(str, Suit), "play", "lay", "the"]
    return len(word) < 4 or not word.isalpha() or bool(get_close_matches(word, names, cutoff=0.7))


def _finish(verb: str, follows: str, rest: str) -> Move:
    if follows == "nothing" and rest:
        raise IllegalMove(f"Nothing follows {verb!r}. Leave out {quoted(rest)}.")
    if follows == "number":
        rest = re.sub("^(with )?(seat |player |card )?", "", rest)
        if not re.fullmatch("[0-9]{1,6}", rest):
            raise IllegalMove(f"{verb!r} needs a number, as in '{verb} 1'.")
        rest = str(int(rest))
    if follows != "cards":
        return Move(verb, detail=rest)
    if not (named := cards(re.sub(" (for|with) ", " ", rest))):
        raise IllegalMove(f"Name a card, as in '{Move(verb, cards('10H'))}'.")
    return Move(verb, named)
