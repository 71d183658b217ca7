import pickle
from random import Random
from statistics import mean, stdev

import pytest

import cardkit
from cardkit import CardkitError, cards
from cardkit.induction import Learner, Rule
from cardkit.players import eleusis, hint
from cardkit.players.eleusis import Confirmer, Inquirer, Winner, longest_string
from tests.benchmarks.eleusis_bots import hand


def deal(rule, mine, starter="2S", **options):
    """Eight players, so that seat 1, who moves first, holds just the eight cards given."""
    hands = ["", mine, *[""] * 6]
    return cardkit.new_game(
        "eleusis", players=8, dealer=0, rule=rule, starter=starter, hands=hands, seed=1, **options
    )


def choice(bot, state, seed=0):
    return bot(state.view(state.turn), Random(seed))


BLACKS, MIXED = "3S 4S 5S 6S 3C 4C 5C 6C", "3S 4S 5S 6S 3H 4H 5D 6D"


def test_the_confirmer_lays_what_it_expects_and_the_inquirer_what_it_doubts():
    priors, state = {"card.red": 3, "card.suit == hearts": 2}, deal("card.red", MIXED)
    laid = {
        kind: {choice(kind(priors), state, seed).cards[0] for seed in range(30)}
        for kind in (Confirmer, Inquirer)
    }
    assert laid == {Confirmer: set(cards("3H 4H 5D 6D")), Inquirer: set(cards("5D 6D"))}


def test_a_sure_winner_goes_out_in_one_string_unless_it_is_a_beginners_opponent():
    rules, state = ["card.color != last.color"], deal("card.color != last.color", MIXED)
    assert state.play(choice(Winner(rules), state)).winners == (1,)
    assert len(choice(Winner(rules, strings=False), state).cards) == 1


def test_an_unsure_winner_lays_one_card():
    state = deal("card.red", MIXED)
    assert len(choice(Winner(["card.red", "card.color != last.color"]), state).cards) == 1


@pytest.mark.parametrize("kind", [Winner, Confirmer, Inquirer])
def test_with_no_good_card_a_bot_passes_if_it_may(kind):
    bot = kind(["card.red"])
    assert str(choice(bot, deal("card.red", BLACKS, allow_pass=True))) == "pass"
    assert len(choice(bot, deal("card.red", BLACKS)).cards) == 1


def test_a_refused_string_is_not_held_against_each_of_its_cards():
    state = deal("card.red", MIXED).play("3H 4S")
    learner = Winner(["card.red", "card.black", "card.low"]).learner(state.view(state.turn))
    assert [rule.text for rule, _ in learner.best()] == ["card.red", "card.black"]


def test_the_longest_string_under_never_go_down_starts_from_the_lowest():
    string = longest_string(Rule.of("card.rank >= last.rank"), cards("5S"), cards("KH 2C 9D 5H JS"))
    assert string == cards("5H 9D JS KH")


def test_the_secret_itself_makes_no_difference_to_a_move():
    states = [deal(rule, MIXED).play("3H") for rule in ("card.red", "card.odd")]
    for bot in eleusis.BOTS.values():
        assert choice(bot, states[0]) == choice(bot, states[1])


def test_each_play_is_learned_once_and_memory_changes_no_move(monkeypatch):
    seen, observe = [], Learner.observe
    monkeypatch.setattr(Learner, "observe", lambda *args: seen.append(args) or observe(*args))
    bot = Inquirer(["by-suit", "parity-and-color", "card.red"])
    states = [cardkit.new_game("eleusis", rule="by-suit", seed=2)]
    for _ in range(20):
        states.append(states[-1].play(choice(bot, states[-1])))
    assert len(seen) == 19
    copy = pickle.loads(pickle.dumps(bot))
    for before, after in zip(states[-2::-1], states[::-1], strict=False):  # as after undo
        assert before.play(choice(copy, before)) == after


@pytest.mark.parametrize("kind", eleusis.BOTS)
def test_each_bot_plays_on_when_no_rule_of_its_own_fits(kind):
    def secret(line, card):
        return (card.index * 7 + line[-1].index * 11) % 5 < 3

    state, rng = cardkit.new_game("eleusis", rule=secret, seed=3, max_turns=70), Random(1)
    bot = cardkit.bot("eleusis", kind)
    while not state.is_over:
        state = state.play(bot(state.view(state.turn), rng))
    assert state.winners
    with pytest.raises(CardkitError, match="over"):
        bot(state.view(1), rng)


def test_the_hint_is_the_sensible_move_with_one_sentence():
    state, rng = cardkit.new_game("eleusis", seed=5, allow_pass=True), Random(1)
    for turn in range(12):
        view = state.view(state.turn)
        move, reason = hint(view, Random(turn))
        assert move == cardkit.bot("eleusis")(view, Random(turn))
        assert reason.endswith(".")
        assert ". " not in reason
        state = state.play(cardkit.bot("eleusis", "random")(view, rng))


def test_the_sensible_bot_beats_random_players():
    leads = [hand(seed, "sensible")[0] for seed in range(12)]
    assert mean(leads) > 3 * stdev(leads) / len(leads) ** 0.5
