"""What a click with the coach on costs the learner, early and late, and what it adds to memory.

python -m tests.benchmarks.learner_speed
"""

import sys
import time
from statistics import median, quantiles

from cardkit.card import PACK
from cardkit.chance import generator, pick
from cardkit.induction import Learner
from tests.benchmarks.secret_rules import DEVELOPMENT, EASY

SECRETS = {
    "alternate_color": EASY["alternate_color"],
    "red_only": EASY["red_only"],
    **{name: DEVELOPMENT[name] for name in ("sum_of_two", "suit_blocks", "count_of_reds")},
    "outside the grammar": DEVELOPMENT["x_seen_suit_count"],
}


def megabytes():
    """The most memory that this process has held, where the system will say."""
    if sys.platform == "win32":
        return float("nan")
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def clicks(secret, rng):
    """CPU milliseconds for each of 320 clicks, and every learner, kept as for undo."""
    learners, line, times = [Learner()], (pick(PACK, rng),), []
    for _ in range(320):
        card = learners[-1].suggest(line)
        right = secret(line, card)
        start = time.process_time()
        learner = learners[-1].observe(line, card, right)
        line += (card,) * right
        learner.chances(line), learner.information(line), learner.best(5), learner.uncertainty()
        times.append(1000 * (time.process_time() - start))
        learners.append(learner)
    return times, learners


def main():
    before, start = megabytes(), time.process_time()
    Learner()
    print(f"The first Learner(), with NumPy: {time.process_time() - start:.1f} s")
    print("Median ms a click      plays 1-10   21-40  291-310  late/early  95th centile  worst")
    for name, secret in SECRETS.items():
        times, _ = clicks(secret, generator(0, name))
        first, early, late = median(times[:10]), median(times[20:40]), median(times[290:310])
        print(
            f"{name:22} {first:10.1f} {early:7.1f} {late:8.1f} {late / early:11.2f} "
            f"{quantiles(times, n=20)[-1]:13.1f} {max(times):6.0f}"
        )
    print(f"Memory added at its peak, with NumPy: {megabytes() - before:.0f} MB")


if __name__ == "__main__":
    main()
