"""The exceptions that people make to a simple rule, each with its weight and its words."""

from functools import cache

from cardkit.card import PACK, RANK_NAMES, Suit
from cardkit.induction.english.sentences import describe
from cardkit.induction.inference.clauses import Clause, both, shares
from cardkit.induction.inference.weighted_choices import mix
from cardkit.induction.language.reader import read
from cardkit.induction.language.tree import Node
from cardkit.induction.rule import Rule

Worded = tuple[Clause, str]  # with the cards that it is about, such as "a red king"
Choices = dict[Worded, float]

# Aces and court cards come to mind first, and a few cards are famous from other games.
RANK_APPEAL = {1: 4, 2: 1.5, 7: 2.5, 8: 1.5, 10: 1.5, 11: 3, 12: 3, 13: 4}
FAMOUS = ("AS", "QS", "QH", "KH", "JD", "2C", "7D")


def _ranks(card: str) -> Choices:
    return {
        (Clause.of(f"{card}.rank == {rank}"), _a(RANK_NAMES[rank])): RANK_APPEAL.get(rank, 1)
        for rank in range(1, 14)
    }


def _kinds(card: str) -> Choices:
    suits = [(Clause.of(f"{card}.suit == {suit}"), _a(suit[:-1])) for suit in Suit]
    return mix((2, suits), (1, [_kind(card, "face")]))


def _kind(card: str, word: str) -> Worded:
    return Clause.of(f"{card}.{word}"), _a(f"{word} card")


def _cards(card: str) -> Choices:
    ones = {
        (Clause.of(f"{card} == '{one.code}'"), f"the {one.name}"): RANK_APPEAL.get(one.rank, 1)
        * (3 if one.code in FAMOUS else 1)
        for one in PACK
    }
    pairs = {
        (both(Clause.of(f"{card}.{color}"), rank), f"a {color} {words.split()[1]}"): appeal
        for (rank, words), appeal in _ranks(card).items()
        for color in ("red", "black")
    }
    return mix((4, ones), (0.7, pairs), (4, _ranks(card)), (2, _kinds(card)))


def _places() -> Choices:
    def every(n: int, first: int) -> Worded:
        places = f"{first}, {first + n}, {first + 2 * n} and so on"
        return Clause.of(f"position % {n} == {first % n}"), f"in places {places}"

    def place(sign: str, words: str) -> Choices:
        return {
            (Clause.of(f"position {sign} {n}"), f"{words} {n}"): (2 if n % 5 == 0 else 1) / (n + 5)
            for n in range(2, 21)
        }

    return mix(
        (4, {every(n, n): 1 / n for n in range(2, 11)}),
        (1, {every(n, first): 1 / n**2 for n in range(2, 8) for first in range(2, n + 2)}),
        (3, place("==", "in place")),
        (1, place("<=", "up to place")),
        (1, place(">", "beyond place")),
    )


def _steps() -> Choices:
    """These have no words, since "the same suit or the same rank" is plainer as it is."""
    return {(shares("card", "rank", "last"), ""): 2, (shares("card", "suit", "last"), ""): 1}


@cache
def exceptions() -> Choices:
    after = {(clause, f"after {words}"): p for (clause, words), p in _cards("last").items()}
    moments = mix((3, after), (2, _places()))
    any_card = {(clause, f"a card {words}"): p for (clause, words), p in moments.items()}
    halves = [_kind("card", word) for word in ("red", "black", "odd", "even", "high", "low")]
    kinds = mix((2, _kinds("card")), (1, halves))
    some_cards = {
        (both(when, which), f"{cards} {moment}"): p * q
        for (when, moment), p in moments.items()
        if p > 0.005
        for (which, cards), q in kinds.items()
    }
    return mix((10, _cards("card")), (6, any_card), (1, _steps()), (1, some_cards))


def described(rule: Rule) -> str:
    """The rule in English. It knows more of these exceptions by name than `describe` does.

    >>> described(Rule("card.red or position == 10"))
    'Play a red card, except that a card in place 10 is always allowed.'
    """
    tree = read(rule.text or "True")
    looks_back = not tree.sources <= {"card", -1, "position"}  # a short line beats an exception
    if looks_back or tree.op not in ("and", "or"):
        return rule.describe()
    for at, part in reversed(list(enumerate(tree.args))):
        if words := _words().get((tree.op, part)):
            rest = tree.args[:at] + tree.args[at + 1 :]
            usual = describe(Node(tree.op, rest) if len(rest) > 1 else rest[0])
            if any(mark in usual for mark in (". ", ":", "except")):  # more than one clause
                return f"{usual} The exception is that {words}."
            return f"{usual[:-1]}, except that {words}."
    return rule.describe()


@cache
def _words() -> dict[tuple[str, Node], str]:
    return {
        (op, read(text)): f"{cards} is {when} allowed"
        for clause, cards in exceptions()
        for op, text, when in (("or", clause.text, "always"), ("and", clause.opposite, "never"))
        if cards
    }


def _a(noun: str) -> str:
    return f"an {noun}" if noun[0] in "aeo8" else f"a {noun}"
