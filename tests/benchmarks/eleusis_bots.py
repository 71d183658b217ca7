"""Each Eleusis bot against two random players, over seeded hands with the seats rotated.

python -m tests.benchmarks.eleusis_bots [HANDS] [KIND ...]
"""

import sys
import time
from statistics import mean, stdev

import cardkit
from cardkit.chance import generator


def hand(seed, kind):
    """The bot's score less its rivals' average, and the turns taken, under the table's options."""
    state = cardkit.new_game("eleusis", players=4, seed=seed, allow_pass=True, max_turns=90)
    seats = [seat for seat in range(4) if seat != state.view(0).dealer]
    mine, rng = seats.pop(seed % 3), generator(seed, "bots")
    while not state.is_over:
        bot = cardkit.bot("eleusis", kind if state.turn == mine else "random")
        state = state.play(bot(state.view(state.turn), rng))
    return float(state.scores[mine] - mean(state.scores[s] for s in seats)), len(state.history)


def main():
    hands = int(sys.argv[1]) if sys.argv[1:] else 1000
    hand(0, "sensible")  # builds the grammar
    for kind in sys.argv[2:] or ["sensible"]:
        start = time.process_time()
        leads, turns = zip(*(hand(seed, kind) for seed in range(hands)), strict=True)
        each, error = (time.process_time() - start) / hands, stdev(leads) / hands**0.5
        print(
            f"{kind} against random: {mean(leads):+.1f} points a hand, {mean(leads) / error:.1f} "
            f"standard errors; {mean(turns):.0f} turns and {each * 1000:.0f} ms a hand"
        )


if __name__ == "__main__":
    main()
