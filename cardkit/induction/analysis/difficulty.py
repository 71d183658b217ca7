"""What a dealer should know about a rule before using it."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from statistics import fmean, median_low

from cardkit.card import PACK, Hand
from cardkit.chance import Seed, generator, pick
from cardkit.errors import counted
from cardkit.induction.analysis.line_search import find_line, random_lines
from cardkit.induction.language.lines_and_masks import EVERY_CARD
from cardkit.induction.learner import Learner
from cardkit.induction.rule import Rule
from cardkit.markup import tag

GAMES, GAME_LENGTH, SHORTEST_GAME = 100, 30, 10
TRIALS, MAX_PLAYS, NEW_LINE_EVERY = 7, 60, 15
EASY_PLAYS, MEDIUM_PLAYS = 7, 15
FAIR_SHARE = (0.25, 0.8)


@dataclass(frozen=True, repr=False)
class Advice:
    rule: Rule
    share: float  # of the 52 cards, how many are allowed on an average turn
    dead_end: Hand | None  # a shortest line found that no card may follow
    sure: bool  # the search for a dead end was exact
    stuck: float  # the share of random games that reach one within GAME_LENGTH cards

    @staticmethod
    def of(rule: Rule) -> "Advice":
        judge = rule.judge
        lines = random_lines(judge, GAMES, GAME_LENGTH)
        masks = [[judge.mask(line[: n + 1]) for n in range(len(line))] for line in lines]
        share = fmean(mask.bit_count() for game in masks for mask in game) / 52
        stuck = [line for line, game in zip(lines, masks, strict=True) if not game[-1]]
        found, sure, _ = find_line(judge, lambda line, allowed: not allowed)
        found = found or min(stuck, key=len, default=None)
        return Advice(rule, share, Hand(found) if found else None, sure, len(stuck) / GAMES)

    @cached_property
    def plays(self) -> int | None:
        """The median plays that the learner needs, or None if it mostly fails within MAX_PLAYS."""
        trials: list[int] = []
        for seed in range(TRIALS):
            trials.append(plays_needed(self.rule, seed) or MAX_PLAYS + 1)
            if trials.count(MAX_PLAYS + 1) > TRIALS // 2:
                return None
        return median_low(trials)

    @property
    def level(self) -> str:
        """By the learner's plays. An easy rule must also make a good first game."""
        if self.plays is None or self.plays > MEDIUM_PLAYS:
            return "hard"
        fair = FAIR_SHARE[0] <= self.share <= FAIR_SHARE[1] and self.dead_end is None
        return "easy" if self.plays <= EASY_PLAYS and fair else "medium"

    def remarks(self) -> list[str]:
        share = f"On an average turn it allows {self.share:.0%} of the cards."
        if self.share < FAIR_SHARE[0]:
            share += " That is few: players will often hold no right card."
        elif self.share > FAIR_SHARE[1]:
            share += " That is many: players learn from refusals, and will see few."
        if self.dead_end:
            often = f"{self.stuck:.0%} of" if self.stuck else "Few"
            ends = (
                f"It has a dead end: no card may follow {self.dead_end}. "
                f"{often} random games reach one within {GAME_LENGTH} cards."
            )
        else:
            ends = "It has no dead ends." if self.sure else "A search found no dead ends."
        if self.plays is None:
            effort = f"the learner does not usually find it in {MAX_PLAYS} plays"
        else:
            effort = f"the learner needs about {counted(self.plays, 'play')} to find it"
        return [share, ends, f"Its level is {self.level}: {effort}."]

    def __repr__(self) -> str:
        return "\n".join(self.remarks())

    def _repr_html_(self) -> str:
        return tag("ul", (tag("li", remark) for remark in self.remarks()))


@lru_cache(maxsize=64)  # a screen may ask at every click
def why_unplayable(rule: Rule) -> str | None:
    """What would spoil most games with this rule, if anything. The learner is not needed."""
    judge = rule.judge
    lines = random_lines(judge, GAMES, SHORTEST_GAME)
    if all(len(line) == 1 for line in lines):
        return "its rule allows no card after any starter."
    if not find_line(judge, lambda line, allowed: allowed != EVERY_CARD).line:
        return "its rule allows every card, so there is nothing to find."
    if (stuck := sum(len(line) < SHORTEST_GAME for line in lines)) > GAMES / 2:
        return (
            f"{stuck / GAMES:.0%} of random games reach a line that no card may follow, before it "
            f"has {SHORTEST_GAME} cards. The rule's advice() shows such a dead end."
        )
    return None


def plays_needed(rule: Rule, seed: Seed) -> int | None:
    """Plays of its own choosing until the learner gives the right rule an even chance or better.

    The line starts afresh at a dead end, and now and then so that other starters are seen.
    """
    rng, learner, line = generator(seed, "difficulty"), Learner(), Hand()
    refuted: set[Rule] = set()
    for play in range(MAX_PLAYS):
        if play % NEW_LINE_EVERY == 0 or not rule.mask(line):
            line = Hand([pick(PACK, rng)])
        card = learner.suggest(line, PACK)
        right = rule(line, card)
        learner = learner.observe(line, card, right)
        if right:
            line += [card]
        if not learner.fits:
            return None
        for guess, chance in learner.best(1):
            if chance >= 0.5 and guess not in refuted:
                if rule.compare(guess):
                    return play + 1
                refuted.add(guess)
    return None
