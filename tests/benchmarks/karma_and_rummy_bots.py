"""How well the sensible Karma and Knock Rummy bots play, over 1,000 seeded hands at each size.

python -m tests.benchmarks.karma_and_rummy_bots
"""

from math import inf
from statistics import fmean, median, stdev
from time import process_time

import cardkit

HANDS = 1000


def lead_over_random(game, players, hands=HANDS, **options):
    """The sensible bot's mean lead at a table of random players, and that in standard errors."""
    bots = ["sensible", *["random"] * (players - 1)]
    table = cardkit.tournament(game, bots, -(-hands // players), seed=1, **options)
    leads = [a - b for a, b in zip(table.scores("sensible"), table.scores("random"), strict=True)]
    error = stdev(leads) / len(leads) ** 0.5  # none, if it never loses
    return fmean(leads), fmean(leads) / error if error else fmean(leads) * inf


def karma_lengths(players, hands=HANDS, bot="sensible", **options):
    games = (cardkit.new_game("karma", players, seed=seed, **options) for seed in range(hands))
    return [cardkit.play_out(game, bot).turns for game in games]


if __name__ == "__main__":
    for game, sizes in (("knock-rummy", range(2, 7)), ("karma", (2, 4, 6))):
        for players in sizes:
            lead, errors = lead_over_random(game, players)
            print(
                f"{game}, {players} players: leads random by {lead:.3f}, {errors:.0f} SE (target 5)"
            )
    for players, matching in (*((size, True) for size in range(2, 7)), (4, False)):
        start, turns = process_time(), karma_lengths(players, match_count=matching)
        print(
            f"karma, {players} players, match_count={matching}: "
            f"{fmean(n < 1000 for n in turns):.1%} end before max_turns (target 99%), "
            f"median {median(turns):.0f} turns, {process_time() - start:.1f} s"
        )
