"""English for sets of numbers and of cards, worked out from what they hold, not how they read."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from cardkit.card import PACK, RANK_NAMES, Card, Suit
from cardkit.errors import counted, listed
from cardkit.induction.language.vocabulary import prime, square

RANKS = range(1, 14)
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


class Quality(NamedTuple):
    """A kind of card, in pieces that combine: "an odd" + "heart" + "higher than the last card"."""

    adjective: str = ""
    nouns: tuple[str, ...] = ()  # any one of them
    tail: str = ""  # comes after the noun
    said: str = ""  # the tail as it reads after "is", if that differs

    def thing(self) -> str:
        """As an object: play "a red card"."""
        if not any(self):
            return "any card"
        nouns = self.nouns or ("card",)
        if len(nouns) == 2 and not self.adjective:
            nouns = (nouns[0], a(nouns[1]))
        return a(" ".join(filter(None, (self.adjective, listed(nouns, "or"), self.tail))))

    def state(self) -> str:
        """After "is": the last card is "red"."""
        if self.nouns or (self.adjective and self.tail) or " " in self.adjective or not any(self):
            return self.thing()
        return self.adjective or self.said or self.tail

    def stands_alone(self) -> bool:
        """Whether its state can be put beside an "or" and still be read as one thing."""
        return not has_and(self.state()) and not (self.tail and (self.adjective or self.nouns))

    def merged(self, other: "Quality") -> "Quality":
        """Cards that have both qualities."""
        if self.said.startswith("not ") and other.tail and not other.said.startswith("not "):
            return other.merged(self)  # a "not" that came first might cover both
        if self.nouns and other.nouns:
            other = that_is(other.state())
        adjective = " ".join(sorted(filter(None, (self.adjective, other.adjective)), key=_colored))
        tail, said = self.tail or other.tail, self.said or other.said
        if self.said.startswith("a card whose") and other.tail:
            more = (
                other.tail
                if other.tail.startswith("whose")
                else f"that is {other.said or other.tail}"
            )
            tail = f"{self.tail} and {more}"
            said = f"a card {tail}"
        elif self.tail and other.tail:
            second = other.said or other.tail
            if self.tail.endswith("the last card"):
                second = second.replace("the last card's", "its").replace("the last card", "it")
            said = f"{self.said or self.tail} and {second}"
            tail = f"that is {said}"
            if self.tail == f"of {self.said}" and other.tail == f"of {other.said}":
                tail = f"of {said}"
        return Quality(adjective, self.nouns or other.nouns, tail, said)


class Claim(NamedTuple):
    """A statement, in two pieces: "the last card" + "is red"."""

    subject: str
    rest: str

    def __str__(self) -> str:
        return f"{self.subject} {self.rest}".strip()


def has_or(text: str) -> bool:
    """Whether an "and" beside these words could be read as binding only some of them."""
    return bool(re.search(r",| or | exactly when ", _unbracketed(text)))


def has_and(text: str) -> bool:
    """Whether an "or" beside these words could be read as falling inside them."""
    return bool(
        re.search(r"\b(and|not|other than|if|when|such that|provided)\b", _unbracketed(text))
    )


def _unbracketed(text: str) -> str:
    return re.sub(r"\([^()]*\)", "", text)


def numbered(items: Sequence[str]) -> str:
    return "; ".join(f"({number}) {item}" for number, item in enumerate(items, 1))


def _colored(adjective: str) -> bool:
    return adjective.endswith(("red", "black"))  # English says "odd red card"


def that_is(state: str) -> Quality:
    return Quality(tail=f"that is {state}", said=state)


def a(noun: str) -> str:
    return f"{'an' if noun.startswith(('a', 'e', 'o', '8')) else 'a'} {noun}"


def spelled(number: int) -> str:
    return RANK_NAMES[number] if 2 <= number <= 10 else str(number)


def rank_name(rank: int) -> str:
    return str(rank) if 2 <= rank <= 10 else RANK_NAMES[rank]


def _consecutive(numbers: Sequence[int]) -> bool:
    return bool(numbers) and numbers[-1] - numbers[0] + 1 == len(numbers)


def of_numbers(chosen: Collection[int], among: Sequence[int]) -> str:
    """Some of the numbers, as it reads after "is".

    >>> of_numbers({3, 6, 9}, range(1, 11)), of_numbers({8, 9, 10}, range(1, 11))
    ('a multiple of 3', '8 or more')
    """
    inside, outside = sorted(chosen), [n for n in among if n not in chosen]
    if len(inside) == 1:
        return str(inside[0])
    if _consecutive(inside):
        if inside[0] == among[0]:
            return f"{inside[-1]} or less"
        if inside[-1] == among[-1]:
            return f"{inside[0]} or more"
        if len(inside) > 2:
            return f"from {inside[0]} to {inside[-1]}"
    named = {
        "an even number": [n for n in among if n % 2 == 0],
        "an odd number": [n for n in among if n % 2],
        "a prime number": [n for n in among if prime(n)],
        "a square number": [n for n in among if square(n)],
        **{f"a multiple of {k}": [n for n in among if n % k == 0] for k in range(3, 8)},
    }
    for numbers, lead in ((inside, ""), (outside, "anything but ")):
        for name, members in named.items():
            if members == numbers and len(members) > 1:
                return lead + name
    if len(outside) < len(inside):
        return f"anything but {listed(outside, 'or')}"
    return listed(inside, "or")


def of_remainders(hits: Sequence[int], divisor: int, of_position: bool) -> str:
    """What is true of a number that leaves one of these remainders, with its verb."""
    if divisor == 2 and len(hits) == 1:
        return "is odd" if hits[0] else "is even"
    if hits in ([0], list(range(1, divisor))):
        return f"is {'' if 0 in hits else 'not '}a multiple of {divisor}"
    if of_position and hits:
        rounds = 3 if len(hits) == 1 else 2  # enough to show the pattern
        places = [n for n in range(2, rounds * divisor + 2) if n % divisor in hits]
        return f"is {', '.join(map(str, places))} and so on"
    return f"leaves remainder {listed(hits, 'or') or 'no possible'} when divided by {divisor}"


def of_ranks(ranks: Collection[int]) -> Quality:
    inside, outside = sorted(ranks), [rank for rank in RANKS if rank not in ranks]
    if not outside:
        return Quality()
    if inside == [11, 12, 13]:
        return Quality(nouns=("face card",))
    if _consecutive(inside) and 2 < len(inside) < 12:
        return Quality(tail=f"from {rank_name(inside[0])} to {rank_name(inside[-1])}")
    name = of_numbers(ranks, RANKS)
    if name in ("an even number", "an odd number"):
        return Quality(name.split()[1])
    if name.endswith("number") or "multiple" in name:
        kind = name.replace("anything but", "not")
        members = f" ({listed(map(rank_name, inside), 'or')})" if "number" in name else ""
        return Quality(tail=f"whose rank is {kind}{members}", said=f"{kind} in rank")
    if len(outside) < 5:
        names = Quality(nouns=tuple(map(rank_name, outside))).thing()
        if len(outside) == 2:
            return that_is(f"neither {names.replace(' or ', ' nor ')}")
        return Quality(tail=f"other than {names}", said=f"not {names}")
    if _consecutive(outside) and len(inside) > 4:
        low, high = rank_name(outside[0]), rank_name(outside[-1])
        return Quality(tail=f"below {low} or above {high}")
    return Quality(nouns=tuple(map(rank_name, inside)))


def of_suits(suits: Collection[Suit | None]) -> Quality:
    inside = [suit for suit in Suit if suit in suits]
    if len(inside) == 4:
        return Quality()
    if len(inside) == 3:
        other = next(f"a {suit[:-1]}" for suit in Suit if suit not in suits)
        return Quality(tail=f"other than {other}", said=f"not {other}")
    if len(inside) == 2 and inside[0].color == inside[1].color:
        return Quality(str(inside[0].color))
    return Quality(nouns=tuple(suit[:-1] for suit in inside))


def of_cards(cards: Collection[Card]) -> Quality | None:
    """These cards, if they are just certain ranks in certain suits, or all but one card."""
    ranks, suits = {card.rank for card in cards}, {card.suit for card in cards}
    if len(cards) == 51:
        other = next(f"the {card.name}" for card in PACK if card not in cards)
        return Quality(tail=f"other than {other}", said=f"not {other}")
    if not cards or len(cards) != len(ranks) * len(suits):
        return None
    by_rank, by_suit = of_ranks(ranks), of_suits(suits)
    for several, rest in ((by_rank, by_suit), (by_suit, by_rank)):
        # In "a spade or a heart from ace to 6", the spade might be of any rank.
        if len(several.nouns) > 1 and any(rest):
            if len(rest.nouns) > 1 or (rest.tail and not rest.tail.startswith("from")):
                return None
            options = f"either {several.state()}" if len(several.nouns) == 2 else several.state()
            tail = f"{rest.tail} that is {options}".strip()
            return rest._replace(tail=tail, said=f"a card {tail}")
    if by_rank.nouns and by_suit.nouns:
        return by_rank._replace(tail=f"of {by_suit.nouns[0]}s")
    if by_suit.tail and has_or(by_rank.state()):
        return None
    return by_suit.merged(by_rank)


def _ranks(amounts: Sequence[int], most: int) -> str:
    if len(amounts) == 1:
        return f"exactly {counted(amounts[0], 'rank')}"
    if _consecutive(amounts) and amounts[-1] == most:
        return f"at least {counted(amounts[0], 'rank')}"
    if _consecutive(amounts) and len(amounts) > 2:
        return f"{amounts[0]} to {amounts[-1]} ranks"
    name = of_numbers(amounts, range(1, most + 1))
    if name.endswith("number") and "but" not in name:
        return f"{name} of ranks"
    return f"{listed(amounts, 'or')} ranks"


def of_steps(steps: Collection[int], other: str) -> Quality:
    """Cards whose rank less the other card's is one of these steps, from -12 to 12."""
    up, down = ([n for n in range(1, 13) if way * n in steps] for way in (1, -1))
    level = 0 in steps
    if not up and not down:
        return matching("rank", other)
    if len(up) == len(down) == 12:
        return matching("rank", other, same=False)
    if sorted(map(len, (up, down))) == [0, 12]:
        if level:
            return that_is(f"{'at least as high as' if up else 'no higher than'} {other}")
        return Quality(tail=f"{'higher' if up else 'lower'} than {other}")
    if up == down == list(range(2 if level else 1, 13, 2)):
        return matching("parity", other, same=level)
    if up == sorted(13 - n for n in down):
        return that_is(f"{_round_the_corner(up, level, other)}, with the ace following the king")
    if up == down and level and _consecutive([0, *up]):
        return Quality(tail=f"within {counted(up[-1], 'rank')} of {other}")
    if len(steps) > 20 and {-12, 0, 12} <= set(steps):
        barred = of_steps(set(range(-12, 13)) - set(steps), other).state()
        two_ways = ", or " in barred
        return that_is(
            f"neither {barred.replace(', or ', ' nor ')}" if two_ways else f"not {barred}"
        )
    if up == down:
        return that_is(_any_of([f"{_ranks(up, 12)} away from"], level, other))
    ways = [
        any_amount if len(amounts) == 12 else f"{_ranks(amounts, 12)} {way}"
        for amounts, way, any_amount in (
            (down, "below", "lower than"),
            (up, "above", "higher than"),
        )
        if amounts
    ]
    return that_is(_any_of(ways, level, other))


def _round_the_corner(up: Sequence[int], level: bool, other: str) -> str:
    """Steps up on a clock of 13 ranks, counted whichever way is shorter."""
    down, near = sorted(13 - n for n in up), [n for n in up if n <= 6]
    if up == down and level and _consecutive([0, *near]):
        return f"within {counted(near[-1], 'rank')} of {other}"
    if up == down:
        shorter = " by the shorter way round" if near[-1] == 6 else ""
        return _any_of([f"{_ranks(near, 6)} away from"], level, other) + shorter
    if level and len(up) >= 10:
        return f"not {_round_the_corner([n for n in range(1, 13) if n not in up], False, other)}"
    way, amounts = ("above", up) if sum(up) <= sum(down) else ("below", down)
    return _any_of([f"{_ranks(amounts, 13)} {way}"], level, other)


def _any_of(ways: Sequence[str], level: bool, other: str) -> str:
    """Each way has its own object, as "1 rank above or below it" would share the amount."""
    options = [f"{ways[0]} {other}", *(f"{way} it" for way in ways[1:])]
    return ", or ".join([*options, "equal to it in rank"] if level else options)


def matching(fact: str, other: str, same: bool = True) -> Quality:
    """Cards with the same suit, color, rank and so on as another, or a different one."""
    if same:
        said = f"the same {fact} as {other}"
    elif fact in ("color", "parity"):
        said = f"the opposite {fact} to {other}"
    else:
        said = f"a different {fact} from {other}"
    return Quality(tail=f"of {said}", said=said)


def either(options: Sequence[str], word: str = "or") -> str:
    """A list whose items may have commas and conjunctions of their own."""
    if any(sign in option for option in options for sign in (",", " or ", " and ")):
        return f", {word} ".join(options)
    return listed(options, word)


def plural(kind: Quality) -> str:
    nouns = listed([f"{noun}s" for noun in kind.nouns or ("card",)], "or")
    tail = kind.tail.replace("that is", "that are", 1)
    return " ".join(filter(None, (kind.adjective, nouns, tail)))
