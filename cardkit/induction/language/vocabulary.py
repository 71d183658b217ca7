"""The words of the rule language, and what each one means."""

import operator
from collections.abc import Callable, Sequence
from functools import lru_cache
from math import isqrt
from typing import Any, NamedTuple

from cardkit.card import PACK, RANK_NAMES, Card, Color, Suit


@lru_cache(maxsize=4096)
def prime(n: float) -> bool:
    return n > 1 and n % 1 == 0 and all(n % d for d in range(2, isqrt(int(n)) + 1))


def square(n: float) -> bool:
    return n >= 0 and isqrt(int(n)) ** 2 == n


def streak(values: Sequence[object]) -> int:
    """How many values at the end are all the same."""
    run = 0
    while run < len(values) and values[-1 - run] == values[-1]:
        run += 1
    return run


def after(value: object, cycle: Sequence[object]) -> object:
    """What comes next in a cycle that goes round and round."""
    return cycle[(cycle.index(value) + 1) % len(cycle)]


class Fact(NamedTuple):
    """Something that a rule may ask of a card."""

    kind: str
    values: tuple[Any, ...]  # for each card of the pack


def _fact(kind: str, of: Callable[[Card], object]) -> Fact:
    return Fact(kind, tuple(map(of, PACK)))


FACTS = {
    "rank": _fact("number", lambda card: card.rank),
    "value": _fact("number", lambda card: min(card.rank, 10)),
    "suit": _fact("suit", lambda card: str(card.suit)),
    "color": _fact("color", lambda card: str(card.color)),
    "parity": _fact("parity", lambda card: "odd" if card.rank % 2 else "even"),
    "red": _fact("truth", lambda card: card.color == "red"),
    "black": _fact("truth", lambda card: card.color == "black"),
    "odd": _fact("truth", lambda card: card.rank % 2 == 1),
    "even": _fact("truth", lambda card: card.rank % 2 == 0),
    "face": _fact("truth", lambda card: card.rank > 10),
    "high": _fact("truth", lambda card: card.rank > 7),
    "low": _fact("truth", lambda card: card.rank <= 7),
    "prime": _fact("truth", lambda card: prime(card.rank)),
}

# Each word's kind and value.
CONSTANTS: dict[str, tuple[str, Any]] = {
    **{str(suit): ("suit", str(suit)) for suit in Suit},
    **{str(color): ("color", str(color)) for color in Color},
    **{name: ("parity", name) for name in ("odd", "even")},
    **{RANK_NAMES[rank]: ("number", rank) for rank in range(1, 14)},
    "true": ("truth", True),
    "false": ("truth", False),
}


class Function(NamedTuple):
    takes: tuple[str, ...]
    gives: str  # "item" and "list" follow the list that it was given
    run: Callable[..., Any]
    example: str


_NUMBER, _TWO_NUMBERS = ("number",), ("number", "number")
FUNCTIONS = {
    "abs": Function(_NUMBER, "number", abs, "abs(card.rank - last.rank)"),
    "int": Function(_NUMBER, "number", int, "int(card.red)"),
    "prime": Function(_NUMBER, "truth", prime, "prime(card.rank + last.rank)"),
    "square": Function(_NUMBER, "truth", square, "square(position)"),
    "odd": Function(_NUMBER, "truth", lambda n: n % 2 == 1, "odd(position)"),
    "even": Function(_NUMBER, "truth", lambda n: n % 2 == 0, "even(position)"),
    "wrap": Function(_NUMBER, "number", lambda n: (n - 1) % 13 + 1, "wrap(last.rank + 1)"),
    "distance": Function(_TWO_NUMBERS, "number", lambda a, b: abs(a - b), "distance(card, last)"),
    "steps": Function(_TWO_NUMBERS, "number", lambda a, b: (b - a) % 13, "steps(last, card)"),
    "opposite": Function(
        ("color",), "color", {"red": "black", "black": "red"}.__getitem__, "opposite(last.color)"
    ),
    "after": Function(
        ("item", "list"), "item", after, "after(last.suit, (spades, hearts, diamonds, clubs))"
    ),
    "index": Function(
        ("list", "item"),
        "number",
        tuple.index,
        "(clubs, diamonds, hearts, spades).index(card.suit)",
    ),
    "min": Function(("numbers",), "number", min, "min(c.rank for c in line)"),
    "max": Function(("numbers",), "number", max, "max(c.rank for c in line)"),
    "sum": Function(("numbers",), "number", sum, "sum(c.rank for c in line)"),
    "count": Function(("truths",), "number", sum, "count(red) or count(c.rank > 7 for c in line)"),
    "any": Function(("truths",), "truth", any, "any(c.face for c in line)"),
    "all": Function(("truths",), "truth", all, "all(c.red for c in line[-3:])"),
    "len": Function(("list",), "number", len, "len(line)"),
    "streak": Function(("list",), "number", streak, "streak(color)"),
    "set": Function(("list",), "list", lambda xs: tuple(sorted(set(xs))), "set(line)"),
    "sorted": Function(("list",), "list", lambda xs: tuple(sorted(xs)), "sorted(line)"),
}

ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
    "%": operator.mod,
    "**": operator.pow,
}
COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "in": lambda item, items: item in items,
    "not in": lambda item, items: item not in items,
}

NAMES = ("card", "last", "first", "line", "position")

# Other words that people use for the same things.
SYNONYMS = {
    **{suit[:-1]: str(suit) for suit in Suit},
    **{f"{name}s": name for name in RANK_NAMES[1:]},
    **dict.fromkeys(("previous", "prev", "last_card", "previous_card"), "last"),
    **dict.fromkeys(("court", "picture", "face_card", "court_card", "faces", "courts"), "face"),
    **dict.fromkeys(("starter", "first_card"), "first"),
    **dict.fromkeys(("new", "new_card"), "card"),
    **dict.fromkeys(("pile", "mainline"), "line"),
    "colour": "color",
    "suite": "suit",
    "number": "rank",
    "pos": "position",
    "length": "len",
    "isprime": "prime",
}


def standard(word: str) -> str:
    """The language's own word for one that a person wrote.

    >>> standard("colour"), standard("heart"), standard("is_court")
    ('color', 'hearts', 'face')
    """
    word = word.removeprefix("is_")
    return SYNONYMS.get(word, word)
