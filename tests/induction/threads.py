"""Four threads use the same rules and the same learner, from a cold start.

python -m tests.induction.threads [ROUNDS] prints what differs from doing the same work in turn.
"""

import gc
import sys
import time
from concurrent.futures import ThreadPoolExecutor

from cardkit.card import PACK
from cardkit.chance import generator, shuffled
from cardkit.induction import Learner, Rule
from cardkit.induction.lab.investigation import Investigation
from cardkit.induction.language import mask_compiler
from cardkit.induction.language.reader import read

RULES = [
    "card.color != last.color",
    "card.rank > last.rank if last.red else card.suit == line[-2].suit",
    "any(c.rank == card.rank + 1 for c in line[-3:]) or card.odd",
    "card.suit not in [c.suit for c in line[-2:]]",
    "card.odd == odd(count(red))",
]


def verdicts(seed):
    pack = shuffled(PACK, generator(seed))
    rules = [Rule(text + " " * (seed % 600)) for text in RULES]  # some new, and some shared
    rules += map(Rule, RULES)
    return [(rule.mask(pack[:n]), rule(pack[:n], pack[n])) for rule in rules for n in range(1, 9)]


def reading(seed, depth=0):
    """From several depths of the stack, which Python's own parser counts."""
    if depth < seed % 4:
        return reading(seed, depth + 1)
    return [read(" or ".join(RULES[2:])) for _ in range(60)]


def guess(seed):
    secret, other = Rule(RULES[seed % 2]), Rule(RULES[seed // 2 % 4])
    return secret.compare(other).same, secret.counterexample(other), other.describe()


def debrief(seed):
    grammar = Learner()._belief.grammar  # there must be only one: each takes tens of megabytes
    record = Investigation(RULES[seed % len(RULES)], starter="5S")
    record.play_each(shuffled(PACK, generator(seed))[:3])
    return record.text(), record.learner.best(3), id(grammar)


def differences(rounds):
    mask_compiler.MAX_REMEMBERED = 5  # so that memos are emptied while others read them
    # In a kernel, the collector runs Python code, and so may change threads inside a C function.
    gc.callbacks.append(lambda *_: time.sleep(1e-4))
    sys.setswitchinterval(1e-5)
    kinds, futures = (debrief, reading, verdicts, guess), {}
    batches = [[(job, seed) for seed in range(4)] for job in kinds]
    batches.append([(job, seed) for seed in range(4, 4 * rounds) for job in kinds])
    for batch in batches:
        gc.set_threshold(10 if batch is batches[1] else 700)
        with ThreadPoolExecutor(4) as pool:
            futures |= {job: pool.submit(*job) for job in batch}
    gc.callbacks.pop()
    return [
        f"{job.__name__}({seed}): {future.exception() or 'another result'!r}"
        for (job, seed), future in futures.items()
        if future.exception() or future.result() != job(seed)
    ]


if __name__ == "__main__":
    print(*differences(int(sys.argv[1]) if sys.argv[1:] else 1), sep="\n", end="")
