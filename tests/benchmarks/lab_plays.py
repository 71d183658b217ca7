"""The kernel's time for a click in the rule lab after 300 plays, against after 30."""

import contextlib
import time
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import cardkit
from cardkit.card import PACK

RULES = ("alternate-colors", "parity-and-color", "color-pairs", "running-total")
GAMES, CLICKS = 2, 20


def costs(rule, coach):
    """The median CPU time of a click, saving included, in a short game and in a long one.

    The two take turns, so that a busy machine slows both alike.
    """
    times = {30: [], 300: []}
    for seed in range(GAMES):
        rng, labs = Random(seed), {plays: cardkit.discover(rule, coach=coach) for plays in times}
        for plays, lab in labs.items():
            lab.play_each(rng.choices(PACK, k=plays))
        for card in rng.choices(PACK, k=CLICKS):
            for plays, lab in labs.items():
                start = time.process_time()
                lab.act("card", card.code)
                times[plays].append(time.process_time() - start)
                assert not lab.notice, lab.notice
    return [1000 * median(each) for each in times.values()]


def main():
    with TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        for coach in (False, True):
            for rule in RULES:
                early, late = costs(rule, coach)
                print(
                    f"{rule}, coach {'on' if coach else 'off'}: {late:.1f} ms after 300 plays "
                    f"against {early:.1f} ms after 30, ratio {late / early:.2f}"
                )


if __name__ == "__main__":
    main()
