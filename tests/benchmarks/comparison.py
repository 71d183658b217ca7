"""How long it takes to compare two wordings of a rule, and to give one verdict.

python -m tests.benchmarks.comparison
"""

from time import process_time

from cardkit.card import PACK
from cardkit.induction import Rule
from tests.induction.random_rules import shortest_difference


def opposite_color(line, card):
    return card.color != line[-1].color


PAIRS = {
    "the last card": ("card.color != last.color", "card.red == last.black"),
    "last two ranks": ("card > last or last > line[-2]", "not (card <= last <= line[-2])"),
    "color three back": ("card.color == line[-3].color", "card.red == line[-3].red"),
    "all of three cards": ("card not in line[-3:]", "all(c != card for c in line[-3:])"),
    "a period": (
        "card.red == (position % 12 < 5)",
        "card.black == (len(line) % 12 in range(4, 11))",
    ),
    "a streak": (
        "streak(suit) < 5 or card.suit != last.suit",
        "streak(suit) <= 4 or card.suit not in [last.suit]",
    ),
    "a count": ("card.odd == odd(count(red))", "card.rank % 2 == count(red) % 2"),
    "each rank once": ("card.rank not in [c.rank for c in line]", "count(card.rank) == 0"),
    "position 1,000": ("card.red or position < 1000", "card.red or len(line) < 999"),
    "prime positions": ("card.red == prime(position)", "card.black != prime(position)"),
    "red against black": (
        "card.red == (count(red) < count(black))",
        "card.red == (2 * count(red) < len(line))",
    ),
    "no card twice": ("card not in line", "count(card) == 0"),
    "thirty back": ("card.color == line[-30].color", "card.red == line[-30].red"),
    "a Python function": (opposite_color, "card.color != last.color"),
}


def timed(job, *args):
    start = process_time()
    result = job(*args)
    return process_time() - start, result


def main():
    brute, _ = timed(shortest_difference, opposite_color, opposite_color, 3)
    print(f"Brute force on two plain functions, to lines of three cards: {brute * 1000:.0f} ms")
    for name, (secret, guess) in PAIRS.items():
        seconds, result = timed(Rule.of(secret).compare, guess)
        assert result.same, name
        kind = "exact" if result.exact else "search"
        print(f"{name:20}{kind:8}{seconds * 1000:8.1f} ms {seconds / brute:8.4f} x brute force")

    line, many = tuple(PACK[:10]), tuple(PACK) * 2000
    plain, text = (
        timed(lambda rule: [rule(line, card) for card in many], rule)[0] / len(many)
        for rule in (opposite_color, Rule.of("alternate-colors"))
    )
    print(f"One verdict: {text * 1e6:.2f} microseconds, {text / plain:.1f} x a plain function")


if __name__ == "__main__":
    main()
