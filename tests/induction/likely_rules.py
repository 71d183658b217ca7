"""Random rules like those that people write, over all the families of the language.

A family is a list of patterns. In a pattern, <name> stands for one of PARTS[name].
"""

import re

from cardkit.induction import Rule

PARTS = {
    "n": ["1", "2", "3", "4", "5"],
    "m": ["2", "3", "4"],
    "rank": ["3", "4", "5", "6", "7", "8", "9", "10", "jack"],
    "total": ["10", "12", "13", "14", "15", "18"],
    "suit": ["spades", "hearts", "diamonds", "clubs"],
    "suits": ["(spades, hearts)", "(hearts, clubs)", "(clubs, diamonds)"],
    "cycle": ["(spades, hearts, diamonds, clubs)", "(clubs, hearts, spades, diamonds)"],
    "ranks": ["(ace, king)", "(2, 3, 10)", "(4, 7, queen)", "(ace, 5, 6, 7)"],
    "one": ["'QS'", "'AH'", "'7D'"],
    "fact": ["red", "black", "odd", "even", "face", "high", "low", "prime"],
    "trait": ["suit", "color", "parity", "rank"],
    "<": ["<", "<=", ">", ">="],
    "=": ["==", "!="],
    "?": ["<", "<=", ">", ">=", "==", "!="],
    "+": ["+", "-"],
    "in": ["in", "not in"],
    "or": ["and", "or"],
    "any": ["any", "all", "not any", "not all"],
    "max": ["min", "max"],
    "back": ["line[-2]", "line[-2]", "line[-3]", "first"],
    "cards": ["line", "line[-2:]", "line[-3:]"],
    "kind": ["<fact>", "<fact>", "<fact>", "suit <=> <suit>", "rank <<> <rank>"],
    "new": ["card.<kind>"],
    "old": ["last.<kind>"],
    "pair": ["card.<trait> <=> last.<trait>", "card.rank <<> last.rank"],
    "task": ["<new>", "<new>", "<pair>", "<pair>", "distance(card, last) <<> <m>"],
    "place": [
        *("odd(position)", "position % <m> <=> 1", "position % <m> == 0", "prime(position)"),
        *("position <<> 5", "len(line) % <m> == 0", "len(line) <<> 3", "position % 4 < 2"),
    ],
    "tally": [
        *("count(<fact>) <?> <m>", "odd(count(<suit>))", "count(red) <?> count(black)"),
        *("streak(<trait>) <?> <m>", "streak(<fact>) >= 2", "<any>(c.<kind> for c in <cards>)"),
        *("sum(c.rank for c in line) % <m> == 0", "sum(c.value for c in line[-2:]) <<> <total>"),
        *("len({c.suit for c in line}) <<> 3", "count(c.<kind> for c in line[-3:]) >= 2"),
    ],
    "earlier": ["<back>.<kind>", "last.<trait> <=> <back>.<trait>", "last.rank <<> line[-2].rank"],
    "question": ["<old>", "<old>", "<new>", "<place>", "<tally>", "<earlier>"],
    "test": ["<task>", "<task>", "<task>", "<question>"],
}

FAMILIES = {
    "the new card": [
        *("<new> <or> <new>", "card.rank <in> <ranks> <or> <new>", "not (<new> <or> <new>)"),
        *("card.suit <in> <suits> <or> <new>", "card.rank % <m> <?> 1", "card.value <<> <rank>"),
        *("(<new>) <=> (<new>)", "<n> <= card.rank < <rank> <or> <new>"),
    ],
    "steps": [
        *("card.rank <?> last.rank <+> <n>", "card.rank - last.rank <?> <n>"),
        *("distance(card, last) <?> <n>", "steps(last, card) <?> <n>", "steps(card, last) <?> <n>"),
        *("last.rank - <n> <= card.rank <= last.rank + <n>", "card.rank <?> wrap(last <+> <n>)"),
        *("(card - last) % <m> <=> 1", "card.rank - last.rank <in> (-<n>, 1, <n>)"),
        *("card.rank <?> last.rank <+> <n> <or> <task>", "prime(distance(card, last))"),
    ],
    "arithmetic": [
        *("card.rank + last.rank <?> <total>", "(card.rank + last.rank) % <m> <=> 1"),
        *("card.value <+> last.value <<> <rank>", "card.rank <?> last.rank * 2"),
        *("card.rank <<> last.rank / 2", "card.rank * last.rank % <m> <=> 0"),
        *("card.rank % <m> <=> last.rank % <m>", "card.rank % last.rank <=> 0 <or> <task>"),
        *("card.rank // <m> <=> last.rank // 3", "prime(card + last)", "square(card + last)"),
    ],
    "and, or, not": [
        *("<task> <or> <task>", "<task> or <task> and <task>", "(<task> or <task>) and <task>"),
        *("<test> <or> <test> <or> <task>", "not (<test> <or> <task>)"),
        *("<old> and <task> or <old> and <task>", "(<test> or <task>) and (<test> or <task>)"),
        *("(<test>) <=> (<task>)", "<task> and not (<test> and <task>)"),
    ],
    "cases": [
        *("<task> if <question> else <task>", "<task> if <question> else True"),
        "<task> if <question> else <task> if <question> else <task>",
        "(<task> if <question> else <task>) if <question> else <task>",
        "<task> if <question> <or> <question> else <task>",
        "(<task> <or> <task>) if <question> else <task>",
        *("<task> if <pair> else <task>", "<task> <or> (<task> if <question> else <task>)"),
    ],
    "tables and cycles": [
        "{red: <task>, black: <task>}[last.color]",
        "{spades: <task>, hearts: <task>, diamonds: <task>, clubs: <task>}[last.suit]",
        *("(<task>, <task>, <task>)[position % 3]", "card.suit <=> <cycle>[last.rank % 4]"),
        *("card.suit <=> after(last.suit, <cycle>)", "card.color == opposite(<back>.color)"),
        "(clubs, diamonds, hearts, spades).index(card.suit) <<> "
        "(clubs, diamonds, hearts, spades).index(last.suit)",
        "card.rank <<> last.rank + (<n> if <old> else -<n>)",
    ],
    "position and counts": [
        *("<task> if <place> else <task>", "<task> if <tally> else <task>"),
        *("<task> <or> <tally>", "<task> or <place>", "card.rank <<> position"),
        *("card.rank <<> count(<fact>) + <n>", "card.rank % 3 == position % 3"),
    ],
    "further back": [
        *("card.<trait> <=> <back>.<trait>", "card.rank <?> <back>.rank <+> <n>"),
        *("<task> if <earlier> else <task>", "<task> <or> card.<trait> <=> <back>.<trait>"),
        *("card.rank <<> last.rank <+> line[-2].rank", "card.rank <<> <max>(last, line[-2])"),
        "min(last, line[-2]) <= card.rank <= max(last, line[-2]) <or> <new>",
        "card.<trait> <=> line[-2].<trait> if <question> else <task>",
    ],
    "the whole line": [
        *("card.<trait> <in> [c.<trait> for c in <cards>]", "card not in line <or> <task>"),
        *("<any>(card.rank <<> c.rank for c in <cards>)", "count(card.suit) <<> <m>"),
        *("<any>(card.<trait> <=> c.<trait> for c in <cards>)", "count(card.color) <<> <m>"),
        "card.rank <<> <max>(c.rank for c in <cards>)",
        "card.rank <<> sum(c.rank for c in line[-2:]) / 2",
        "card.rank <<> <max>(c.rank for c in line if c.<fact>)",
        "(card.rank + sum(c.rank for c in line)) % <m> <=> 0",
    ],
    "exceptions": [
        *("<pair> or card == <one>", "<task> and card != <one>", "<task> or last.rank == king"),
        *("<pair> and card.rank != <rank>", "<pair> or card.rank in <ranks>"),
        *("(<task> if <old> else <task>) or card == <one>", "<task> if last != <one> else <task>"),
        "(<task> if <old> else <task>) and card.rank != <rank>",
    ],
}


def filled(pattern, rng):
    """The pattern with each <name> chosen. A trait is the same on both sides of its test."""
    trait = rng.choice(PARTS["trait"])

    def part(found):
        return trait if found[1] == "trait" else filled(rng.choice(PARTS[found[1]]), rng)

    return re.sub(r"<(\w+|[<=?+])>", part, pattern)


def likely_rules(rng):
    """Rules without end, no two the same, from each family in turn."""
    seen = set()
    while True:
        for patterns in FAMILIES.values():
            rule = Rule.parse(filled(rng.choice(patterns), rng))
            if rule not in seen:
                seen.add(rule)
                yield rule
