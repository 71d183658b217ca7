"""How often and how soon the learner names a secret rule, and whether its probabilities are honest.

python -m tests.benchmarks.learner_skill [--held-out | --blind] [--seeds N] [--only PART] [-v]
"""

import argparse
from collections import defaultdict
from statistics import mean, stdev

from cardkit.card import PACK
from cardkit.chance import generator, pick, shuffled
from cardkit.induction.learner import Learner
from tests.benchmarks import secret_rules
from tests.benchmarks.blind_rules import BLIND


class Judge:
    """Checks a guess against all 52 cards after each of many lines that the secret can produce."""

    def __init__(self, secret):
        rng, self.cases, self.known = generator(0, "judge"), [], {}
        for starter, length in [(card, 6) for card in PACK * 2] + [(c, 40) for c in PACK[::6]]:
            line = (starter,)
            for _ in range(length):
                allowed = [card for card in PACK if secret(line, card)]
                self.cases.append((line, sum(1 << card.index for card in allowed)))
                if not allowed:
                    break
                line += (pick(allowed, rng),)

    def __call__(self, guess):
        if guess not in self.known:
            self.known[guess] = all(guess.mask(line) == mask for line, mask in self.cases)
        return self.known[guess]


def sixty_plays(secret, judge, rng, claims):
    """The learner's top rule after 60 plays of its own choosing from the 52 cards."""
    learner, line = Learner(), (pick(PACK, rng),)
    for turn in range(1, 61):
        card = learner.suggest(line, PACK)
        right = secret(line, card)
        learner = learner.observe(line, card, right)
        line += (card,) * right
        if turn % 5 == 0:
            claims += [(p, judge(rule)) for rule, p in learner.best(1)]
    return learner.best(1)


def protocol(secret, judge, rng, claims):
    """Two packs, a hand of 12, 30 turns. The score is 31 - turn - 2 * wrong guesses, or 0."""
    deck = shuffled(PACK * 2, rng)
    # The starter is a card that could stand in a line, and that some card can follow.
    starter = next(
        card
        for card in deck
        if any(secret((other,), card) for other in PACK) and any(secret((card,), c) for c in PACK)
    )
    deck.remove(starter)
    learner, line, hand, wrong = Learner(), (starter,), [deck.pop() for _ in range(12)], 0
    for turn in range(1, 31):
        card = learner.suggest(line, hand)
        hand.remove(card)
        hand.append(deck.pop())
        right = secret(line, card)
        learner = learner.observe(line, card, right)
        line += (card,) * right
        for rule, chance in learner.best(1):
            claims.append((chance, judge(rule)))
            if chance >= 0.5:  # even a guess that has already failed: the learner is not told
                if judge(rule):
                    return max(0, 31 - turn - 2 * wrong)
                wrong += 1
    return 0


def calibration(claims):
    bins = defaultdict(list)
    for chance, right in claims:
        bins[sum(chance >= edge for edge in (0.1, 0.3, 0.5, 0.7, 0.9, 0.99))].append(
            (chance, right)
        )
    print("  claims  said  right")
    for _, some in sorted(bins.items()):
        print(f"  {len(some):6} {mean(p for p, _ in some):5.0%} {mean(r for _, r in some):6.0%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--held-out", action="store_true")
    parser.add_argument("--blind", action="store_true")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--only", choices=["sixty", "protocol"])
    parser.add_argument("-v", "--verbose", action="store_true")
    args = parser.parse_args()
    if args.only != "protocol":
        rules = secret_rules.HELD_OUT if args.held_out else secret_rules.DEVELOPMENT
        rules = BLIND if args.blind else rules
        claims, named = [], [0] * args.seeds
        for name, secret in rules.items():
            judge = Judge(secret)
            for seed in range(args.seeds):
                top = sixty_plays(secret, judge, generator(seed, name), claims)
                if top and judge(top[0][0]):
                    named[seed] += 1
                elif args.verbose:
                    print(f"  missed {name}: {[(rule.text, round(p, 2)) for rule, p in top]}")
        print(f"60 plays: named {mean(named):.1f} of {len(rules)} (by seed: {named})")
        calibration(claims)
    if args.only != "sixty" and not args.blind:
        rules = secret_rules.EASY_HELD_OUT if args.held_out else secret_rules.EASY
        claims, rounds = [], []
        for name, secret in rules.items():
            judge = Judge(secret)
            seeds = range(4 * args.seeds)
            rounds.append([protocol(secret, judge, generator(s, name), claims) for s in seeds])
            if args.verbose:
                print(f"  {mean(rounds[-1]):4.1f} {name} {rounds[-1]}")
        means = [mean(scores) for scores in zip(*rounds, strict=True)]
        error = stdev(means) / len(means) ** 0.5
        print(
            f"Protocol: {mean(means):.1f} ± {error:.1f} on {len(rules)} rules, {len(means)} deals"
        )
        calibration(claims)


if __name__ == "__main__":
    main()
