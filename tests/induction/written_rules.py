"""Rules written a second time in plain Python: `s` is the line so far, and `c` the card."""

import math

PRIMES = [n for n in range(2, 500) if math.factorial(n - 1) % n == n - 1]  # Wilson's theorem


def suit(card):
    return card.code[-1]


def red(card):
    return suit(card) in "HD"


LIBRARY = {
    "parity-and-color": lambda s, c: (
        suit(c)
        == {(0, True): "H", (0, False): "D", (1, True): "S", (1, False): "C"}[
            s[-1].rank % 2, red(s[-1])
        ]
    ),
    "by-suit": lambda s, c: {
        "D": suit(c) in "SHC",
        "C": suit(c) in "HD",
        "S": suit(c) in "SC",
        "H": c.rank == s[-1].rank,
    }[suit(s[-1])],
    "sum-of-two": lambda s, c: (
        suit(c) == ("S" * 9 + "CCCC" + "DDDD" + "HHHH")[sum(min(x.rank, 10) for x in s[-2:])]
    ),
    "alternate-colors": lambda s, c: red(c) != red(s[-1]),
    "only-red": lambda s, c: suit(c) in "HD",
    "only-even": lambda s, c: c.rank in (2, 4, 6, 8, 10, 12),
    "low-cards": lambda s, c: c.rank < 8,
    "no-clubs": lambda s, c: suit(c) in "SHD",
    "no-faces": lambda s, c: c.code[0] not in "JQK",
    "middle-ranks": lambda s, c: c.rank in (5, 6, 7, 8, 9),
    "pointed-suits": lambda s, c: suit(c) in "SD",
    "change-suit": lambda s, c: suit(c) != suit(s[-1]),
    "keep-color": lambda s, c: red(c) == red(s[-1]),
    "odd-even": lambda s, c: (c.rank + s[-1].rank) % 2 == 1,
    "seesaw": lambda s, c: (c.rank >= 8) != (s[-1].rank >= 8),
    "suit-or-rank": lambda s, c: suit(c) == suit(s[-1]) or c.rank == s[-1].rank,
    "near-ranks": lambda s, c: -3 <= c.rank - s[-1].rank <= 3,
    "big-jumps": lambda s, c: c.rank - s[-1].rank not in (-2, -1, 0, 1, 2),
    "red-or-face": lambda s, c: red(c) or c.rank >= 11,
    "prime-ranks": lambda s, c: c.rank in PRIMES,
    "thirds": lambda s, c: c.rank not in (3, 6, 9, 12),
    "red-high-black-low": lambda s, c: c.rank >= 8 if red(c) else c.rank <= 7,
    "odd-red-even-black": lambda s, c: c.rank % 2 == red(c),
    "suit-cycle": lambda s, c: suit(s[-1]) + suit(c) in "CDHSC",
    "partner-suits": lambda s, c: suit(s[-1]) + suit(c) in ("HD", "DH", "SC", "CS"),
    "parity-picks-color": lambda s, c: red(c) == (s[-1].rank % 2 == 0),
    "color-picks-height": lambda s, c: (c.rank > 7) == red(s[-1]),
    "height-picks-color": lambda s, c: red(c) == (s[-1].rank > 7),
    "color-picks-parity": lambda s, c: (c.rank % 2 == 0) == red(s[-1]),
    "clock-climb": lambda s, c: c.rank - s[-1].rank in (1, 2, 3, 4, -12, -11, -10, -9),
    "clock-fall": lambda s, c: 0 < s[-1].rank - c.rank <= 6 or c.rank - s[-1].rank >= 7,
    "neighbors": lambda s, c: abs(c.rank - s[-1].rank) in (1, 12),
    "change-both": lambda s, c: red(c) != red(s[-1]) and c.rank % 2 != s[-1].rank % 2,
    "color-or-parity": lambda s, c: red(c) == red(s[-1]) or c.rank % 2 == s[-1].rank % 2,
    "higher-or-switch": lambda s, c: not (c.rank <= s[-1].rank and red(c) == red(s[-1])),
    "follow-or-lower": lambda s, c: suit(c) == suit(s[-1]) or c.rank < s[-1].rank,
    "red-up-black-down": lambda s, c: (c.rank - s[-1].rank) * (1 if red(s[-1]) else -1) >= 0,
    "up-in-red": lambda s, c: (c.rank - s[-1].rank) * (1 if red(c) else -1) >= 0,
    "faces-switch": lambda s, c: (red(c) != red(s[-1])) == (s[-1].rank > 10),
    "odd-follows-suit": lambda s, c: (suit(c) == suit(s[-1])) == (s[-1].rank % 2 == 1),
    "spade-toll": lambda s, c: suit(s[-1]) != "S" or red(c),
    "small-sums": lambda s, c: c.rank <= 15 - s[-1].rank,
    "sum-of-threes": lambda s, c: c.rank + s[-1].rank in range(3, 27, 3),
    "prime-gaps": lambda s, c: abs(c.rank - s[-1].rank) in PRIMES,
    "divides": lambda s, c: math.gcd(c.rank, s[-1].rank) == min(c.rank, s[-1].rank),
    "color-pairs": lambda s, c: (red(c) != red(s[-1])) == (len(s) > 1 and red(s[-1]) == red(s[-2])),
    "no-three-alike": lambda s, c: len(s) < 2 or len({red(x) for x in (*s[-2:], c)}) == 2,
    "suit-triples": lambda s, c: (suit(c) == suit(s[-1])) == (len(s) % 3 != 0),
    "echo-parity": lambda s, c: len(s) < 2 or (c.rank + s[-2].rank) % 2 == 1,
    "fresh-suit": lambda s, c: all(suit(c) != suit(x) for x in s[-2:]),
    "twins-ask-high": lambda s, c: len(s) < 2 or (c.rank > 7) == (red(s[-1]) == red(s[-2])),
    "slope-picks-color": lambda s, c: len(s) < 2 or red(c) == (s[-1].rank > s[-2].rank),
    "pair-sum-color": lambda s, c: len(s) < 2 or red(c) == (s[-1].rank % 2 == s[-2].rank % 2),
    "three-back": lambda s, c: len(s) < 3 or red(c) == red(s[-3]),
    "odd-places-low": lambda s, c: (c.rank <= 7) == (len(s) % 2 == 0),
    "every-third-red": lambda s, c: red(c) == (len(s) % 3 == 2),
    "every-fourth-face": lambda s, c: (c.rank > 10) == (len(s) % 4 == 3),
    "waltz": lambda s, c: [red(c), not red(c), c.rank > 10][len(s) % 3],
    "change-of-heart": lambda s, c: red(c) == (len(s) < 6),
    "square-places": lambda s, c: red(c) == (len(s) + 1 not in [n * n for n in range(20)]),
    "running-total": lambda s, c: red(c) == (len([x for x in s if x.rank % 2]) % 2 == 0),
    "heart-switch": lambda s, c: (c.rank > 7) == ([suit(x) for x in s].count("H") % 2 == 1),
    "balance": lambda s, c: red(c) == (2 * sum(map(red, s)) <= len(s)),
    "fresh-rank": lambda s, c: all(c.rank != x.rank for x in s[-3:]),
    "unlike-starter": lambda s, c: suit(c) not in suit(s[0]) + suit(s[-1]),
    "in-between": lambda s, c: (
        len(s) < 2 or c.rank > 10 or (c.rank - s[-1].rank) * (c.rank - s[-2].rank) <= 0
    ),
    "fibonacci": lambda s, c: c.code[:-1] in ("A", "2", "3", "5", "8", "K"),
    "black-odd-or-heart": lambda s, c: suit(c) == "H" or (suit(c) in "SC" and c.rank % 2 == 1),
    "one-change": lambda s, c: (red(c) + red(s[-1]) + c.rank + s[-1].rank) % 2 == 1,
    "four-tasks": lambda s, c: (
        c.rank
        in {"S": range(8, 14), "H": range(1, 14, 2), "D": range(1, 8), "C": range(2, 14, 2)}[
            suit(s[-1])
        ]
    ),
    "rank-picks-suit": lambda s, c: suit(c) == " HDCSHDCSHDCSH"[s[-1].rank],
    "last-digit": lambda s, c: (
        len(s) < 2 or (min(c.rank, 10) - sum(min(x.rank, 10) for x in s[-2:])) % 5 == 0
    ),
}

# The kinds of rule that people write.
TWENTY = {
    "card.suit == after(last.suit, (spades, hearts, diamonds, clubs))": lambda s, c: (
        suit(s[-1]) + suit(c) in "SHDCS"
    ),
    "card.color != last.color if streak(color) >= 3 else card.color == last.color": lambda s, c: (
        (red(c) != red(s[-1])) == (len(s) >= 3 and len({red(x) for x in s[-3:]}) == 1)
    ),
    "card.low != last.low": lambda s, c: (c.rank < 8) != (s[-1].rank < 8),
    "1 <= steps(last, card) <= 3": lambda s, c: c.rank - s[-1].rank in (1, 2, 3, -12, -11, -10),
    "card.red if last.odd else card.black": lambda s, c: red(c) == (s[-1].rank % 2 == 1),
    "card.suit == last.suit or card.rank == last.rank": lambda s, c: (
        suit(c) == suit(s[-1]) or c.rank == s[-1].rank
    ),
    "card.rank % 3 == 0": lambda s, c: c.rank in (3, 6, 9, 12),
    "distance(card, last) >= 4": lambda s, c: not -4 < c.rank - s[-1].rank < 4,
    "card.suit != last.suit if card.court else card.suit == last.suit": lambda s, c: (
        (suit(c) != suit(s[-1])) == (c.rank > 10)
    ),
    "card.rank < last.rank or card.court": lambda s, c: c.rank < s[-1].rank or c.rank > 10,
    "prime(card.rank + last.rank)": lambda s, c: c.rank + s[-1].rank in PRIMES,
    "card > last if last < line[-2] else card < last": lambda s, c: (
        len(s) < 2 or (c.rank > s[-1].rank if s[-1].rank < s[-2].rank else c.rank < s[-1].rank)
    ),
    "card.suit != last.suit if position % 3 == 1 else card.suit == last.suit": lambda s, c: (
        (suit(c) != suit(s[-1])) == (len(s) % 3 == 0)
    ),
    "card.red if prime(position) else card.black": lambda s, c: red(c) == (len(s) + 1 in PRIMES),
    "card.odd if odd(count(red)) else card.even": lambda s, c: c.rank % 2 == sum(map(red, s)) % 2,
    "card.rank not in [c.rank for c in line]": lambda s, c: all(c.rank != x.rank for x in s),
    "card.suit == spades if last.suit == hearts else True": lambda s, c: (
        suit(s[-1]) != "H" or suit(c) == "S"
    ),
    "card.court if last.suit == line[-2].suit else card.rank <= 10": lambda s, c: (
        len(s) < 2 or (c.rank > 10) == (suit(s[-1]) == suit(s[-2]))
    ),
    "card.color != line[-2].color": lambda s, c: len(s) < 2 or red(c) != red(s[-2]),
    "card.red if line[-3].even else card.black": lambda s, c: (
        len(s) < 3 or red(c) == (s[-3].rank % 2 == 0)
    ),
}
