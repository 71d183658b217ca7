"""The tests that every game must pass. A game joins them with one line in a test file:

TestKarma = conformance.suite("karma")
"""

import os
import subprocess
import sys
from collections.abc import Iterator
from random import Random
from typing import Any

import cloudpickle

from cardkit.conformance.checks import check_hand, check_storing, require
from cardkit.engine.registry import find, new_game, new_match
from cardkit.players import bot

__all__ = ["check_hand", "run", "suite"]

# Unlike anything else in a view, so that a search for it finds only a leak.
SEED = 918_273_645_546_372_819_000

ELSEWHERE = """
import pickle, sys, cardkit.conformance
game, options = pickle.load(sys.stdin.buffer)
print(cardkit.conformance.transcript(cardkit.register(game).name, options))
"""


def played(game: Any, kind: str | None, limit: int = 50_000) -> Iterator[Any]:
    """Each position as bots of this kind play a game or a match to its end."""
    player, rng = bot(game.name, kind), Random(0)
    for _ in range(limit):
        yield game
        if game.is_over:
            return
        game = game.play(player(game.view(game.turn), rng))
    require(False, f"The game has not ended after {limit:,} moves.")


def transcript(name: str, options: dict[str, Any]) -> str:
    *_, end = played(new_game(name, seed=SEED, **options), "random")
    return ascii(list(end.story))


def suite(name: str, **options: Any) -> type:
    """A class of tests, for pytest to collect, of one game with these options."""
    game = find(name)

    class Conformance:
        def test_random_hands_keep_every_rule_of_the_engine(self) -> None:
            for players in game.sizes:
                state = new_game(name, players, seed=SEED + players, **options)
                check_hand(state, Random(players), browser=players == game.sizes[0])

        def test_a_seed_gives_the_same_game_in_another_process(self) -> None:
            module = sys.modules.get(game.__module__)
            if module and not game.__module__.startswith("cardkit."):
                cloudpickle.register_pickle_by_value(module)
            there = subprocess.run(
                [sys.executable, "-c", ELSEWHERE],
                input=cloudpickle.dumps((game, options)),
                env=os.environ | {"PYTHONHASHSEED": "12345"},
                stdout=subprocess.PIPE,
                check=True,
            )
            same = there.stdout.decode().strip() == transcript(name, options)
            require(same, "The same seed gave another game in another process.")

        def test_seeds_that_differ_only_in_high_bits_deal_differently(self) -> None:
            seeds = (5, 5 + 2**32, 5 + 2**64, -5)
            games = (new_game(name, seed=seed, **options) for seed in seeds)
            deals = {tuple(tuple(place.cards) for place in each.places()) for each in games}
            require(len(deals) == len(seeds), "Different seeds gave the same deal.")

        def test_good_players_finish_before_max_turns(self) -> None:
            stopped = 0
            for seed in range(5):
                *_, end = played(new_game(name, seed=seed, **options), None)
                stopped += end.ran_out_of_turns
            require(stopped < 3, f"{stopped} of 5 hands between good players ran to max_turns.")

        def test_a_match_ends_adds_up_and_can_be_saved(self) -> None:
            match = new_match(name, game.sizes[0], seed=SEED, **options)
            positions = list(played(match, None))
            end = positions[-1]
            sheet = zip(*(hand.scores for hand in (*end.past, end.hand)), strict=True)
            require(end.scores == tuple(map(sum, sheet)), "The totals are not the hands' sums.")
            require(end.winners and end.turn is None, "The match ended without a winner.")
            check_storing(positions[len(positions) // 2], "match")
            check_storing(end, "match")

    return Conformance


def run(name: str, **options: Any) -> None:
    """Run a game's suite without pytest, as in a notebook. It raises at the first fault."""
    tests = suite(name, **options)()
    for test in vars(type(tests)):
        if test.startswith("test_"):
            getattr(tests, test)()
            print("✓", test.removeprefix("test_").replace("_", " "))
