"""How often the learner names a library rule when the dealer slips one time in ten.

python -m tests.benchmarks.learner_slips
"""

from collections import Counter

from cardkit.card import PACK
from cardkit.chance import generator, pick
from cardkit.induction import Learner, library
from tests.benchmarks.learner_skill import calibration

STOPS = (20, 40, 60)


def game(secret, slips, error, rng):
    """The learner at each stop, choosing its own cards. The line starts afresh every 15 plays."""
    learner, line = Learner(error=error), ()
    for play in range(STOPS[-1]):
        while not line or not secret.mask(line):
            line = (pick(PACK, rng),)
        card = learner.suggest(line)
        said = secret(line, card) != (rng.random() < slips)
        learner = learner.observe(line, card, said)
        line = () if play % 15 == 14 else line + (card,) * said
        if play + 1 in STOPS:
            yield play + 1, learner


def main():
    for slips, error in ((0, 0), (0.1, 0), (0.1, 0.1)):
        named, claims = Counter(), []
        for entry in library:
            for stop, learner in game(entry.rule, slips, error, generator(0, entry.name)):
                right = entry.rule.compare(learner.nearest()).same
                named[stop] += right
                claims += [(chance, right) for _, chance in learner.best(1)]
        print(f"Dealer {slips}, learner {error}: of {len(library)} rules, by plays, {dict(named)}")
        calibration(claims)


if __name__ == "__main__":
    main()
