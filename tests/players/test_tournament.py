import pickle
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from statistics import fmean, stdev

import pytest

import cardkit
from cardkit import CardkitError
from cardkit.players.tournament import BotError

QUICK = {"rule": "alternate-colors", "max_turns": 6}


def watched(names, log):
    """Random bots that note each seat they get, with what it was dealt."""

    def make(name):
        def bot(view, rng):
            log.append((name, view))
            return rng.choice(view.moves())

        return bot

    return {name: make(name) for name in names}


@pytest.mark.parametrize(
    ("game", "names", "players", "seats", "options"),
    [
        ("knock-rummy", "ab", None, range(2), {}),
        ("knock-rummy", "abc", 2, range(2), {}),
        ("karma", "ab", 5, range(5), {"max_turns": 5}),
        ("gingerbread", "abc", None, range(3), {}),
        ("eleusis", "abc", None, range(3), QUICK),
        ("eleusis", "ab", 4, (0, 2, 3), QUICK | {"dealer": 1}),
        ("five-hundred", "ab", None, range(4), {}),
    ],
)
def test_every_bot_plays_every_seat_of_the_same_deal(game, names, players, seats, options):
    log = []
    table = cardkit.tournament(game, watched(names, log), 1, players=players, seed=4, **options)
    assert {(name, view.seat) for name, view in log} == {(n, s) for n in names for s in seats}
    openings = Counter(view for _, view in log if view == log[0][1])
    assert list(openings.values()) == [table.hands] == [len(names)]


def test_partners_in_500_are_the_same_bot():
    log = []
    cardkit.tournament("500", watched("abc", log), 1, seed=1)
    hands = []
    for name, view in log:
        if view == log[0][1]:
            hands.append(defaultdict(set))
        hands[-1][view.seat % 2].add(name)
    assert len(hands) == 3
    assert all(len(hand[0]) == len(hand[1]) == 1 and hand[0] != hand[1] for hand in hands)


def test_the_same_deals_cancel_luck():
    def knock(view, rng):
        return view.moves()[-1]

    table = cardkit.tournament("knock-rummy", {"a": knock, "b": knock}, 10, seed=1)
    assert table.scores("a") == [0] * 10
    assert table.wins("a") == 0.5


def test_means_and_intervals_count_each_deal_once():
    table = cardkit.tournament("knock-rummy", ["random", "sensible"], 30, seed=1)
    scores, found = table.scores("sensible"), table["sensible"]
    assert list(table) == ["sensible", "random"]
    assert (found.trials, table.hands, found.value) == (30, 60, pytest.approx(fmean(scores)))
    assert found.margin == pytest.approx(2.0452 * stdev(scores) / 30**0.5, rel=1e-4)  # t, 29 df
    assert table.difference("sensible", "random").value == pytest.approx(2 * found.value)
    with pytest.raises(CardkitError, match="Did you mean 'random'"):
        table.difference("sensible", "randon")


def test_a_seed_repeats_a_tournament_on_an_executor_too():
    alone = cardkit.tournament("knock-rummy", deals=10, seed="x")
    with ThreadPoolExecutor(2) as pool:
        assert cardkit.tournament("knock-rummy", deals=10, seed="x", executor=pool) == alone
    assert cardkit.tournament("knock-rummy", deals=10, seed="y").results[:] != alone.results[:]


def test_names():
    first, second = (lambda view, rng: view.moves()[-1] for _ in range(2))
    table = cardkit.tournament("knock-rummy", [first, second, "Random", "random"], 2)
    assert (set(table), table.players) == ({"lambda", "lambda 2", "random"}, 4)
    page = cardkit.tournament("knock-rummy", {"<b>": first, "x": second}, 1)._repr_html_()
    assert "<b>" not in page and "&lt;b&gt;" in page


def test_hands_stopped_by_the_turn_limit_are_counted():
    assert "6 hands reached max_turns" in repr(cardkit.tournament("karma", deals=3, max_turns=4))


def test_an_interrupted_tournament_keeps_its_finished_deals():
    knocks = iter(range(7))

    def impatient(view, rng):
        if view.drawn and next(knocks, None) is None:
            raise KeyboardInterrupt
        return view.moves()[-1]

    table = cardkit.tournament("knock-rummy", {"a": impatient, "b": impatient}, 100)
    assert "interrupted after 3 deals" in repr(table)


def divides(view, rng):
    return 1 / 0 if view.drawn else "draw"


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        (divides, "raised ZeroDivisionError: division by zero at line"),
        (lambda view, rng: "draw", "chose 'draw', which is illegal. You have taken a card"),
        (lambda view, rng: None, "return move"),
        (lambda view, rng: view.moves(), "illegal"),
        (lambda view, rng: 3, "illegal"),
        (lambda view: "draw", "bot(view, rng)"),
    ],
)
def test_a_faulty_bot_is_reported_with_its_view_and_a_seed_that_replays_it(bot, words):
    with pytest.raises(BotError) as caught:
        cardkit.tournament("knock-rummy", {"mine": bot, "other": "beginner"}, seed=5)
    error = pickle.loads(pickle.dumps(caught.value))
    assert all(part in str(error) for part in ("'mine'", words, str(error.view), str(error.seed)))
    state = cardkit.new_game("knock-rummy", 2, seed=error.seed)
    for move in error.state.history:
        state = state.play(move)
    assert state.view(state.turn) == error.view


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ({"bots": "random"}, "list of 2"),
        ({"bots": ["random"]}, "list of 2"),
        ({"bots": divides}, "list of 2"),
        ({"bots": ["random", 3]}, "not a bot"),
        ({"bots": ["random", "sensibel"]}, "Did you mean 'sensible'"),
        ({"deals": 0}, "number of deals"),
        ({"players": 9}, "number of players"),
        ({"burns": True}, "Did you mean 'burn'"),
    ],
)
def test_bad_requests(asked, words):
    with pytest.raises(CardkitError, match=words):
        cardkit.tournament("karma", **asked)


def test_playing_out():
    state = cardkit.new_game("knock-rummy", 2, seed=1)
    assert cardkit.play_out(state, "random") == cardkit.play_out(state, ["random", "random"])
    with pytest.raises(CardkitError, match="list of 2"):
        cardkit.play_out(state, ["random"])
    with pytest.raises(CardkitError, match="new_game"):
        cardkit.play_out("karma")
