"""Can a reader judge plays from a rule's English alone?

    python -m tests.benchmarks.english_reader ask FILE --seed N
    python -m tests.benchmarks.english_reader score FILE ANSWERS --seed N

`ask` writes 200 generated rules, each with four plays. Give the reader that file and nothing else.
"""

import argparse
import re
import sys
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

from cardkit.card import PACK, Card, Hand
from cardkit.induction import Rule
from cardkit.induction.language.lines_and_masks import random_line
from tests.induction.likely_rules import likely_rules

RULES, LINES = 200, 12
PREFACE = """\
Each rule below says which new card may follow a line of cards. A line is written from its first
card, the starter, to its last card. Ranks run from ace (1) to jack (11), queen (12) and king (13).
Hearts and diamonds are red. The same card may come more than once.

Judge each play from the words alone: R (Right) if the rule allows the new card, W (Wrong) if not.
Answer with one line for each rule: its number, then a letter for each play, such as `17 RWWR`.
"""


class Play(NamedTuple):
    line: Hand
    card: Card
    verdict: str

    def __str__(self):
        return f"line: {self.line}   new card: {self.card}"


class Question(NamedTuple):
    rule: Rule
    plays: list[Play]


def at_the_edge(rule, line):
    """Plays whose verdict changes if the card is one rank higher or lower, or of another suit."""
    allowed = set(rule.allowed(line))
    by_rank, by_suit = [], []
    for card in PACK:
        others = [other for other in PACK if (other in allowed) != (card in allowed)]
        play = Play(Hand(line), card, "R" if card in allowed else "W")
        if any(o.suit == card.suit and abs(o.rank - card.rank) in (1, 12) for o in others):
            by_rank.append(play)
        if any(o.rank == card.rank for o in others):
            by_suit.append(play)
    return [plays for plays in (by_rank, by_suit) if plays]


def plays_for(rule, rng):
    """Two Right and two Wrong, on lines that the rule can produce. None if there are too few."""
    found = {"R": [], "W": []}
    for _ in range(LINES):
        line = random_line(rule.mask, rng.choice(PACK), rng.choice([1, 2, 2, 3, 4, 5, 6]), rng)
        # Where every card gets the same verdict, the edge is in the line.
        whole = [Play(Hand(line), card, "R" if rule(line, card) else "W") for card in PACK]
        edge = rng.choice(at_the_edge(rule, line) or [whole])
        for verdict, plays in found.items():
            if fresh := [play for play in edge if play.verdict == verdict and play not in plays]:
                plays.append(rng.choice(fresh))
    if min(map(len, found.values())) < 2:
        return None
    return rng.sample([*rng.sample(found["R"], 2), *rng.sample(found["W"], 2)], 4)


def questions(seed):
    rng = Random(seed)
    every = (Question(rule, plays_for(rule, rng)) for rule in likely_rules(rng))
    chosen = list(islice((question for question in every if question.plays), RULES))
    return rng.sample(chosen, RULES)


def paper(asked):
    lines = [PREFACE]
    for number, (rule, plays) in enumerate(asked, 1):
        lines.append(f"{number}. {rule.describe()}")
        lines += [f"   {letter}) {play}" for letter, play in zip("abcd", plays, strict=True)]
    return "\n".join([*lines, ""])


def score(asked, answers):
    found = re.findall(r"^\W*(\d+)\W+([RW]{4})\b", answers.upper(), re.MULTILINE)
    given = {int(number): letters for number, letters in found}
    plays_right = rules_right = 0
    for number, (rule, plays) in enumerate(asked, 1):
        if number not in given:
            print(f"{number}. no answer")
            continue
        misses = [p for p, said in zip(plays, given[number], strict=True) if said != p.verdict]
        plays_right, rules_right = plays_right + 4 - len(misses), rules_right + (not misses)
        if misses:
            print(f"{number}. {rule.text}\n   {rule.describe()}")
        for play in misses:
            print(f"   {play}   is {'Right' if play.verdict == 'R' else 'Wrong'}")
    print(f"{plays_right} of {4 * RULES} plays; all four for {rules_right} of {RULES} rules")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("action", choices=["ask", "score"])
    parser.add_argument("file", type=Path)
    parser.add_argument("answers", type=Path, nargs="?")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if (options.action == "score") != bool(options.answers):
        parser.error("write: ask FILE, or: score FILE ANSWERS")
    asked = questions(options.seed)
    if options.action == "ask":
        options.file.write_text(paper(asked), encoding="utf-8")
        return
    # The wording may have been mended since, so only the plays must match.
    old, new = (
        re.findall(r"\) line: .*", text)
        for text in (options.file.read_text(encoding="utf-8"), paper(asked))
    )
    if old != new:
        sys.exit(f"{options.file} was not written with --seed {options.seed}.")
    score(asked, options.answers.read_text(encoding="utf-8"))


if __name__ == "__main__":
    main()
