"""The kernel's time for a click in the rule lab after 300 plays, against after 30."""

import contextlib
import time
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import cardkit
from cardkit.card import PACK

RULES = ("alternate-colors", "parity-and-color", "color-pairs", "running-total")
CLICKS = 20


def cost(rule, plays, coach):
    """The median CPU time of the clicks that follow this many plays, saving included."""
    rng, lab = Random(1), cardkit.discover(rule, coach=coach)
    lab.play_each(rng.choices(PACK, k=plays))
    times = []
    for card in rng.choices(PACK, k=CLICKS):
        start = time.process_time()
        lab.act("card", card.code)
        times.append(time.process_time() - start)
        assert not lab.notice, lab.notice
    return 1000 * median(times)


def main():
    with TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        for coach in (False, True):
            for rule in RULES:
                early, late = cost(rule, 30, coach), cost(rule, 300, coach)
                print(
                    f"{rule}, coach {'on' if coach else 'off'}: {late:.1f} ms after 300 plays "
                    f"against {early:.1f} ms after 30, ratio {late / early:.2f}"
                )


if __name__ == "__main__":
    main()
