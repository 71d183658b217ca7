"""Knock Rummy's speed beside RLCard's and OpenSpiel's gin rummy, in CPU time.

python -m tests.benchmarks.knock_rummy  (needs the `peers` dependency group)
"""

from random import Random
from time import process_time

import pyspiel
from rlcard.games.gin_rummy.game import GinRummyGame
from rlcard.games.gin_rummy.utils import melding, utils

import cardkit
from cardkit.card import PACK, Hand
from cardkit.games.knock_rummy import deadwood

ROUNDS, MOVES, HANDS = 5, 10_000, 5_000


def our_moves(knocking):
    """Moves a second, deals included. A random player who may knock soon does, so deals more."""
    rng, made, start = Random(1), 0, process_time()
    while made < MOVES:
        state = cardkit.new_game("knock-rummy", 2, seed=made)
        while not state.is_over:
            moves = state.moves()
            choices = len(moves) if knocking or not state.drawn else len(moves) // 2
            state, made = state.play(moves[rng.randrange(choices)]), made + 1
    return made / (process_time() - start)


def rlcard_moves():
    rng, game, made, start = Random(1), GinRummyGame(), 0, process_time()
    game.np_random.seed(1)
    while made < MOVES:
        game.init_game()
        while not game.is_over():
            game.step(rng.choice(game.judge.get_legal_actions()))
            made += 1
    return made / (process_time() - start)


def openspiel_moves():
    rng, game, made, start = Random(1), pyspiel.load_game("gin_rummy"), 0, process_time()
    while made < MOVES:
        state = game.new_initial_state()
        while not state.is_terminal():
            made += not state.is_chance_node()
            state.apply_action(rng.choice(state.legal_actions()))
    return made / (process_time() - start)


def rlcard_deadwood(hand):
    return utils.get_deadwood_count(hand, next(iter(melding.get_best_meld_clusters(hand)), []))


def deadwood_trials():
    """A timer for each program, on the same hands, once they are seen to agree."""
    rng, spiel = Random(1), pyspiel.gin_rummy.GinRummyUtils(13, 4, 10)
    hands = [Hand(rng.sample(PACK, 10)) for _ in range(HANDS)]
    theirs = [[utils.card_from_text(c.code.replace("10", "T")) for c in hand] for hand in hands]
    numbers = [[card.index for card in hand] for hand in hands]
    programs = {
        "cardkit": (deadwood, hands),
        "RLCard": (rlcard_deadwood, theirs),
        "OpenSpiel": (spiel.min_deadwood, numbers),
    }
    assert len({tuple(map(*program)) for program in programs.values()}) == 1

    def timer(function, inputs):
        start = process_time()
        list(map(function, inputs))
        return len(inputs) / (process_time() - start)

    return {name: lambda program=program: timer(*program) for name, program in programs.items()}


def best_rates(trials):
    """Each trial's best rate, taking turns so that a busy spell falls on all alike."""
    rounds = [{name: trial() for name, trial in trials.items()} for _ in range(ROUNDS)]
    return {name: max(rates[name] for rates in rounds) for name in trials}


def report(title, trials):
    print(title)
    rates = best_rates(trials)
    for name, rate in rates.items():
        print(f"  {name:32}{rate:10,.0f}  {rate / rates['RLCard']:6.2f} × RLCard")


def late_over_early(game, choose):
    """The cost of viewing and playing round turn 1,000, over that round turn 100."""
    for seed in range(100):
        state, played = cardkit.new_game(game, 2, seed=seed, max_turns=1100), []
        while not state.is_over:
            played.append((state, choose(state.view(state.turn), Random(1))))
            state = state.play(played[-1][1])
        if state.turns == 1100:
            break

    def rate(turn):
        window = [pair for pair in played if abs(pair[0].turns - turn) <= 48] * 20
        start = process_time()
        for state, move in window:
            state.view(state.turn)
            state.play(move)
        return len(window) / (process_time() - start)

    rates = best_rates({100: lambda: rate(100), 1000: lambda: rate(1000)})
    return rates[100] / rates[1000]


def never_draws(view, rng):
    return view.moves()[0] if view.drawn else "take"


if __name__ == "__main__":
    report(
        "Random moves a second, listing the legal moves and playing one",
        {
            "cardkit, hands played out": lambda: our_moves(knocking=False),
            "cardkit, knocking at random": lambda: our_moves(knocking=True),
            "RLCard": rlcard_moves,
            "OpenSpiel": openspiel_moves,
        },
    )
    report("Ten-card deadwood, hands a second (target 10 ×)", deadwood_trials())
    print("A move at turn 1,000 over one at turn 100 (target 1)")
    print(f"  Knock Rummy {late_over_early('knock-rummy', never_draws):.2f}")
    print(f"  Karma       {late_over_early('karma', cardkit.bot('karma', 'lowest')):.2f}")
