"""500's moves a second against RLCard's and OpenSpiel's bridge, and the strength of the bots of
500 and Gingerbread.

Run with `python -m tests.benchmarks.five_hundred`. Speeds are the best of several rounds of random
play in CPU time, dealing included; a move is listing the legal moves and playing one.
"""

from random import Random
from statistics import fmean, stdev
from time import process_time

import cardkit

ROUNDS, DEALS, HANDS = 7, 150, 1000


def ours(rng):
    moves = 0
    for seed in range(DEALS):
        state = cardkit.new_game("five-hundred", seed=seed)
        while not state.is_over:
            state = state.play(rng.choice(state.moves()))
            moves += 1
    return moves


def rlcard(rng):
    from rlcard.games.bridge.game import BridgeGame

    game, moves = BridgeGame(), 0
    for _ in range(DEALS):
        game.init_game()
        while not game.is_over():
            game.step(rng.choice(game.judger.get_legal_actions()))
            moves += 1
    return moves


def open_spiel(rng):
    import pyspiel

    game, moves = pyspiel.load_game("bridge(use_double_dummy_result=false)"), 0
    for _ in range(DEALS):
        state = game.new_initial_state()
        for card in rng.sample(range(52), 52):
            state.apply_action(card)
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
            moves += 1
    return moves


def speed(run):
    start = process_time()
    return run(Random(1)) / (process_time() - start)


def lead_over_random(game, players, hands):
    """By how many standard errors one side of sensible bots outscores the random players."""
    leads = []
    for seed in range(hands):
        state = cardkit.new_game(game, players, seed=seed)
        side = state.sides()[seed % len(state.sides())]
        bots = ["sensible" if seat in side else "random" for seat in range(players)]
        scores = cardkit.play_out(state, bots).scores
        others = [score for seat, score in enumerate(scores) if seat not in side]
        leads.append(scores[side[0]] - fmean(others))
    return fmean(leads) / stdev(leads) * hands**0.5


def contracts(hands):
    """Among four sensible bots, the share of contracts made and of deals thrown in."""
    games = (cardkit.new_game("five-hundred", seed=seed) for seed in range(hands))
    ends = [cardkit.play_out(game, "sensible") for game in games]
    made = [end.contractor in end.winners for end in ends if end.bid]
    return fmean(made), 1 - len(made) / hands


def main():
    rounds = [[speed(run) for run in (ours, rlcard, open_spiel)] for _ in range(ROUNDS)]
    mine, theirs, compiled = map(max, zip(*rounds, strict=True))
    print(f"Moves a second: 500 {mine:,.0f}, RLCard {theirs:,.0f}, OpenSpiel {compiled:,.0f}")
    print(f"  {mine / theirs:.2f} times RLCard")
    print(f"  {mine / compiled:.2f} times OpenSpiel")
    made, thrown_in = contracts(HANDS)
    print(f"Contracts made {made:.1%} (target 55 to 85%), thrown in {thrown_in:.1%} (under 25%)")
    for game, players in [("five-hundred", 4), *(("gingerbread", n) for n in (2, 4, 8))]:
        lead = lead_over_random(game, players, HANDS)
        print(f"{game}, {players} players: {lead:.1f} standard errors over random (target 5)")


if __name__ == "__main__":
    main()
