"""Random hands of each game, over all table sizes and options, with the conformance checks on.

python -m tests.benchmarks.soak [HANDS [GAME ...]]
"""

import sys
import time
from random import Random

import cardkit
from cardkit.conformance import SEED, check_hand
from cardkit.engine.registry import GAMES
from cardkit.induction import library

RULES = [entry.name for entry in library]


def options_for(game, rng):
    chosen = {}
    for name in game.option_type.about():
        if isinstance(getattr(game.option_type, name), bool):
            chosen[name] = rng.random() < 0.5
        elif name == "max_turns":
            # Random players seldom finish Eleusis or Karma, so most limits are low.
            chosen[name] = 1000 if rng.random() < 0.01 else rng.randint(1, 60)
        elif name == "rule":
            chosen[name] = rng.choice(RULES)
        elif name == "speeds":
            chosen[name] = tuple(rng.randint(1, 5) for _ in range(3))
    return chosen


def main(hands="100000", *names):
    for name in names or GAMES:
        game, moves, start = GAMES[name], 0, time.process_time()
        for number in range(int(hands)):
            rng = Random(number)
            players = rng.choice(game.sizes)
            asked = {"players": players, "dealer": rng.randrange(players), "seed": SEED + number}
            asked |= options_for(game, rng)
            try:
                looks = 0 if number % 20 else 2  # the costly checks take ten times as long
                end = check_hand(cardkit.new_game(name, **asked), rng, looks=looks)
                moves += len(end.history)
            except Exception as fault:
                fault.add_note(f"Hand {number}: new_game({name!r}, **{asked})")
                raise
        took = time.process_time() - start
        print(f"{name}: {int(hands):,} hands, {moves:,} moves, no fault, {took:.0f} s", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
