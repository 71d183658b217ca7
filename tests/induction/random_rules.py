"""Random rule text, and a brute-force search to check comparisons against."""

from cardkit.card import PACK

CARDS = ["card", "card", "last", "last", "line[-2]", "line[-3]", "first", "line[1]"]
TRUTHS = ["red", "odd", "face", "high", "prime"]
SLICES = ["1:", ":-1", "2:-2", "::2"]


def number(rng, depth, cards=CARDS):
    one, fact = rng.choice(cards), rng.choice(TRUTHS)
    if depth <= 0:
        return rng.choice(
            [
                f"{one}.rank",
                f"{one}.value",
                "position",
                "len(line)",
                str(rng.randint(1, 9)),
                f"count({fact})",
                f"streak({rng.choice(['color', 'suit', 'face'])})",
                "sum(c.rank for c in line)",
                f"sum(c.rank - 7 for c in line if c.{fact})",
                "sum(c.value for c in line[-2:])",
                f"count(c.suit == {one}.suit for c in line)",
                f"count(c.{fact} for c in line[{rng.choice(SLICES)}])",
                f"len([c for c in line if c.{fact}])",
                f"max(c.rank for c in line{rng.choice(['', ' if c.red', '[:2]', '[-3:-1]'])})",
                "len({c.suit for c in line})",
            ]
        )
    a, b, n = number(rng, depth - 1, cards), number(rng, depth - 1, cards), rng.randint(2, 5)
    return rng.choice(
        [
            *(f"({a} + {b})", f"({a} - {b})", f"({a} % {n})", f"({a} // {n})", f"({a} * {n})"),
            *(f"distance({a}, {b})", f"steps({a}, {b})", f"min({a}, {b})", f"(-{a})"),
            *(f"({a} if {one}.{fact} else {b})", f"({a} / {n})", f"abs({a} - {n})", a, a, a),
        ]
    )


def condition(rng, depth, cards=CARDS):
    one, two, fact = rng.choice(cards), rng.choice(cards), rng.choice(TRUTHS)
    if depth <= 0:
        a, b = number(rng, rng.randint(0, 2), cards), number(rng, 0, cards)
        sign, shared = rng.choice(["<", ">=", ">"]), rng.choice(["suit", "color", "parity", "rank"])
        return rng.choice(
            [
                f"{one}.{fact}",
                f"{one}.suit in (hearts, clubs)",
                f"{one}.{shared} {rng.choice(['==', '!='])} {two}.{shared}",
                f"{a} {sign} {b}",
                f"{a} {sign} {rng.randint(1, 6)}",
                f"{a} % 3 == 1",
                f"{rng.choice(['odd', 'prime'])}({a})",
                f"{rng.choice(['any', 'all'])}(c.{fact} for c in line{rng.choice(['', '[-2:]'])})",
                f"{one}.{shared} not in [c.{shared} for c in line]",
            ]
        )
    a, b, c = (f"({condition(rng, rng.randrange(depth), cards)})" for _ in range(3))
    return rng.choice(
        [
            *(f"{a} and {b}", f"{a} or {b}", f"not {a}", f"{a} == {b}", f"{a} if {b} else {c}"),
            f"{{red: {a}, black: {b}}}[{one}.color]",
            f"({a}, {b}, {c})[position % 3]",
        ]
    )


def shortest_difference(secret, guess, longest, pack=PACK):
    """The length of the shortest line of these cards on which two functions differ, or None."""
    lines = [(card,) for card in pack]
    for length in range(1, longest + 1):
        longer = []
        for line in lines:
            for card in pack:
                right = secret(line, card)
                if right != guess(line, card):
                    return length
                if right and length < longest:
                    longer.append((*line, card))
        lines = longer
    return None


def can_produce(rule, line):
    return all(rule(line[:at], line[at]) for at in range(1, len(line)))
