"""Whole hands between sensible bots, which a lesson waits for, against the first release."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

RELEASE, ROUNDS = "524c71b", 7
ROOT = Path(__file__).parents[2]
# For each game: hands in a round, options, and the least that its speed may be of the release's.
GAMES = {
    "eleusis": (2, {"allow_pass": True, "max_turns": 90}, 0.75),
    "five-hundred": (20, {}, 1.3),
    "karma": (10, {}, 0.75),
    "knock-rummy": (200, {}, 0.75),
    "gingerbread": (25, {}, 0.75),
}
PLAYER = """
import ast, random, sys, time, cardkit
for line in sys.stdin:
    game, hands, options = ast.literal_eval(line)
    bot, start = cardkit.bot(game), time.process_time()
    for seed in range(hands):
        state, rng = cardkit.new_game(game, seed=seed, **options), random.Random(seed)
        while not state.is_over:
            state = state.play(bot(state.view(state.turn), rng))
    print(time.process_time() - start, flush=True)
"""


def player(folder):
    env = os.environ | {"PYTHONPATH": str(folder), "OPENBLAS_NUM_THREADS": "1"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, "-c", PLAYER], cwd=folder, env=env, **pipes)


def seconds(process, job):
    print(job, file=process.stdin, flush=True)
    return float(process.stdout.readline())


def main():
    with TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
        with player(folder) as then, player(ROOT) as now:
            for game, (hands, options, target) in GAMES.items():
                job = game, hands, options
                rounds = [(seconds(then, job), seconds(now, job)) for _ in range(ROUNDS)]
                old, new = map(min, zip(*rounds, strict=True))
                print(f"{game:13} {hands / new:7.1f} hands/s, {old / new:.2f}x (target {target})")


if __name__ == "__main__":
    main()
