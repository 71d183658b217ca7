"""Moves, and how to read them as people type them."""

import re
from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from typing import Literal, NamedTuple

from cardkit.card import RANK_NAMES, Card, Hand, Suit, cards
from cardkit.errors import CardkitError, did_you_mean, listed, quoted
from cardkit.inputs import tidy

Verbs = Mapping[str, Literal["nothing", "cards", "number", "cards and number", "words"]]
"""How a game's moves are typed: each verb, with what follows it.

    {"draw": "nothing"}            draw          Move("draw")
    {"": "cards"}                  7H 7C         Move("", cards("7H 7C"))
    {"discard": "cards"}           discard 8C    Move("discard", cards("8C"))
    {"turn": "number"}             turn 2        Move("turn", detail="2")
    {"ask": "cards and number"}    ask QH 2      Move("ask", cards("QH"), "2")
    {"name": "words"}              name Hearts   Move("name", detail="hearts")

Case never matters. Words reach the game as its `legal` spells them, or else in lower case.
"""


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


def as_move(
    given: MoveLike, verbs: Verbs, read: Callable[[str], Move], legal: Callable[[], Iterable[Move]]
) -> Move:
    """What a person typed or a bot chose, as a Move of the shape that the game expects."""
    if isinstance(given, Move) and type(given.cards) is Hand:
        follows = "cards" if given.cards else "nothing"
        if (verbs.get(given.verb) == follows and not given.detail) or given in legal():
            return given
    try:
        move = read(str(given if isinstance(given, str | Move) else cards(given)))
    except CardkitError as error:
        raise IllegalMove(str(error)) from None
    if move.detail and move not in legal():
        return next((each for each in legal() if tidy(str(each)) == tidy(str(move))), move)
    return move


def read_move(text: str, verbs: Verbs) -> Move:
    """Read a move made with one of these verbs."""
    words = tidy(text).strip(" .!'\"‘’“”<>")
    for verb in sorted(filter(None, verbs), key=len, reverse=True):
        spelling = "[ _-]?".join(map(re.escape, verb.lower().split()))
        if said := re.match(f"{spelling}(?![a-z])[ :,]*", words):
            return _finish(verb, verbs[verb], words[said.end() :])
    choices = listed([repr(verb) if verb else "cards such as '10H'" for verb in verbs], "or")
    problem = f"{quoted(text)} is not a move."
    first = words.split(" ")[0]
    near = did_you_mean(first, filter(None, verbs)) if first.isalpha() and len(first) > 2 else ""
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
    if follows == "cards and number":
        if not (said := re.fullmatch("(.+?) (?:from |to )?(?:seat |player )?([0-9]{1,6})", rest)):
            raise IllegalMove(f"{verb!r} needs a card and then a number, as in '{verb} 10H 1'.")
        return _finish(verb, "cards", said[1])._replace(detail=str(int(said[2])))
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


def not_held(wanted: Hand, held: Hand) -> str | None:
    """Why these cards cannot come out of that hand, or None if they can."""
    for card in wanted:
        if card not in held:
            return f"You do not hold {card}. You have {Hand(sorted(held)) or 'no cards'}."
        if wanted.count(card) > 1 and wanted.count(card) > held.count(card):
            return f"You named {card} more times than you hold it. Name each card once."
    return None
