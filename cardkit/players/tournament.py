"""Playing bots against each other, on the same deals with the seats rotated."""

from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import cached_property, partial
from random import Random
from statistics import fmean
from traceback import extract_tb
from typing import Any, NamedTuple

from cardkit.chance import Seed, as_seed, shuffled
from cardkit.engine import IllegalMove, Match, State
from cardkit.engine.registry import find, new_game, register
from cardkit.errors import CardkitError, counted, quoted, unknown
from cardkit.inputs import whole
from cardkit.players.any_game import Bot
from cardkit.players.bots_by_game import bot
from cardkit.probability import Estimate, Simulation, bar_tables, simulate
from cardkit.probability.intervals import around, moments

MAX_BOTS = 100
MAX_MOVES = 200_000  # in one game or match, in case a new game has no turn limit of its own
Player = str | Bot


class BotError(CardkitError):
    """A bot raised an error or chose an illegal move. `state.history` has the moves before it."""

    state: Any
    view: Any
    seed: Seed


class NoSuchBot(CardkitError, KeyError):
    """Also a KeyError, so that `in` and `get` work on a tournament's results."""

    __str__ = BaseException.__str__


def play_out(game: Any, bots: Player | Sequence[Player] = "sensible") -> Any:
    """Let bots finish a game or a match: one bot for all seats, or a list with one for each.

    The bots' chance comes from the game's seed, so the same call gives the same ending.

    >>> play_out(cardkit.new_game("karma", players=2, seed=1), ["sensible", "random"]).is_over
    True
    """
    if not isinstance(game, State | Match):
        raise CardkitError(f"{quoted(game)} is not a game. Deal one with cardkit.new_game first.")
    given = list(bots) if isinstance(bots, list | tuple) else [bots] * game.players
    if len(given) != game.players:
        raise CardkitError(f"Give one bot, or a list of {game.players}: one for each seat.")
    return _play(game, [(_name(each), _bot(game.name, each)) for each in given])


def _play(game: Any, seats: Sequence[tuple[str, Bot]]) -> Any:
    # A generator for each seat, so that one bot's use of chance cannot disturb another's.
    chance = [game.setup.chance("seat", seat) for seat in range(game.players)]
    for _ in range(MAX_MOVES):
        if (seat := game.turn) is None:
            return game
        (name, player), view = seats[seat], game.view(seat)
        try:
            move = player(view, chance[seat])
        except Exception as error:
            raise _fault(game, name, _raised(error)) from error
        try:
            game = game.play(move)
        except IllegalMove as refusal:
            why = "Does it end with `return move`?" if move is None else refusal
            raise _fault(game, name, f"chose {quoted(move)}, which is illegal. {why}") from None
    raise CardkitError(f"The game with seed {game.seed!r} has not ended after {MAX_MOVES:,} moves.")


def _raised(error: Exception) -> str:
    _, *frames = extract_tb(error.__traceback__)  # the first is in _play, and the next in the bot
    what = f"raised {type(error).__name__}: {error}"
    if not frames:
        return f"{what}. A bot is called as bot(view, rng)."
    code = f" ({frames[0].line})" if frames[0].line else ""
    return f"{what} at line {frames[0].lineno} of {frames[0].name}{code}."


def _fault(game: Any, name: str, did: str) -> BotError:
    view = game.view(game.turn)
    moves = ", ".join(map(str, view.moves()[:12])) + (", …" if len(view.moves()) > 12 else "")
    error = BotError(
        f"The bot {name!r}, in seat {game.turn}, {did}\n\n{view}\nLegal moves: {moves}\n\n"
        f"This was a game of {game.name!r} with players={game.players} and seed={game.seed!r}. "
        "This error's .view is what the bot saw, and its .state is the game at that point "
        "(in a notebook: `import sys`, then `sys.last_value.view`)."
    )
    error.state, error.view, error.seed = game, view, game.seed
    return error


def _name(player: Any) -> str:
    if isinstance(player, str):
        return player.strip().lower()
    return str(getattr(player, "__name__", type(player).__name__)).strip("<>")


def _bot(game: str, player: Any) -> Bot:
    if callable(player):
        return player  # type: ignore[no-any-return]
    if not isinstance(player, str):
        raise CardkitError(
            f"{quoted(player)} is not a bot. Give a kind, such as 'random', or the name of a "
            "function of (view, rng) with no parentheses after it."
        )
    return bot(game, None if _name(player) == "sensible" else player)


class Result(NamedTuple):
    """One deal, played once for each rotation. Each bot's figure is its mean over its seats."""

    scores: dict[str, float]
    wins: dict[str, float]
    stopped: int  # hands that reached max_turns


@dataclass(frozen=True, repr=False)
class Standings(Mapping[str, Estimate]):
    """Each bot's mean score in a hand, with its 95% interval, best first.

    Hands on the same deal are not independent, so each deal counts as one trial.
    """

    game: str
    players: int
    rotations: int
    results: Simulation

    @property
    def seed(self) -> Seed:
        return self.results.seed

    @property
    def hands(self) -> int:
        return len(self.results) * self.rotations

    @property
    def stopped(self) -> int:
        """How many hands reached max_turns."""
        return sum(result.stopped for result in self.results)

    @cached_property
    def _means(self) -> dict[str, Estimate]:
        means = {name: _mean(self.scores(name)) for name in self.results[0].scores}
        return dict(sorted(means.items(), key=lambda item: -item[1].value))

    def __getitem__(self, name: str) -> Estimate:
        return self._means[self._known(name)]

    def __iter__(self) -> Any:
        return iter(self._means)

    def __len__(self) -> int:
        return len(self._means)

    def scores(self, name: str) -> list[float]:
        """A bot's mean score on each deal."""
        return [result.scores[self._known(name)] for result in self.results]

    def wins(self, name: str) -> float:
        """The share of its hands in which a bot is among the winners."""
        return fmean(result.wins[self._known(name)] for result in self.results)

    def difference(self, first: str, second: str) -> Estimate:
        """By how much one bot outscores another, deal by deal. An interval without 0 is a lead."""
        return _mean([a - b for a, b in zip(self.scores(first), self.scores(second), strict=True)])

    def _known(self, name: str) -> str:
        name = name if isinstance(name, str) else _name(name)
        if name not in self.results[0].scores:
            raise NoSuchBot(str(unknown("bot", name, self.results[0].scores)))
        return name

    def _rows(self) -> list[tuple[str, str, str, str]]:
        return [
            (name, f"{e.value:+.3f}", f"{e.low:+.3f} to {e.high:+.3f}", f"{self.wins(name):.1%}")
            for name, e in self.items()
        ]

    def _note(self) -> str:
        deals = counted(len(self.results), "deal")
        deals = f"interrupted after {deals}" if self.results.interrupted else deals
        stopped = f" {counted(self.stopped, 'hand')} reached max_turns." if self.stopped else ""
        return (
            f"{self.game}, {self.players} players: {deals}, each played {self.rotations} times "
            f"with the seats rotated; seed {self.seed!r}.{stopped}"
        )

    def __repr__(self) -> str:
        rows = [HEADS, *self._rows()]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
        return "\n".join([*lines, self._note()])

    def _repr_html_(self) -> str:
        return bar_tables.table(HEADS, self._rows(), self._note())


HEADS = ("bot", "mean score", "95% interval", "wins")


def _mean(values: Sequence[float]) -> Estimate:
    mean, variance = moments(values)
    return around(mean, (variance / len(values)) ** 0.5, len(values), 0.95)


def tournament(
    game: str,
    bots: Iterable[Player] | Mapping[str, Player] = ("sensible", "random"),
    deals: int = 100,
    *,
    players: int | None = None,
    seed: Seed | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
    **options: Any,
) -> Standings:
    """Play each deal once for each bot listed, so that every bot sits in every seat.

    A bot is a kind or a function; a dict gives them names. The other keywords are the game's.

    >>> list(tournament("knock-rummy", ["random", "sensible"], deals=20, seed=1))
    ['sensible', 'random']
    """
    kind, seed = find(game), as_seed(seed)
    entrants = _entrants(kind.name, bots)
    deals = whole(deals, "The number of deals", 1, 100_000)
    # Unless told otherwise, use the smallest table that seats them all.
    for size in kind.sizes if players is None else [players]:
        sample = new_game(kind.name, size, seed=seed, **options)
        if len(sample.sides()) >= len(entrants):
            break
    trial = partial(_deal, kind, sample.players, options, entrants)
    try:
        results = simulate(trial, deals, seed, executor, progress=progress)
    except BotError as error:
        error.args = (f"{error} The same tournament with seed={seed!r} stops here again.",)
        raise
    return Standings(kind.title, sample.players, len(entrants), results)


def _entrants(game: str, bots: Any) -> list[tuple[str, Bot]]:
    """The bots with their names. One that is listed twice keeps one name and takes more seats."""
    if isinstance(bots, Mapping):
        entrants = [(str(name), _bot(game, player)) for name, player in bots.items()]
    else:
        several = isinstance(bots, Iterable) and not isinstance(bots, str)
        entrants = []
        for player in bots if several else ():
            name, function = _name(player), _bot(game, player)
            if dict(entrants).get(name, function) is not function:
                name = f"{name} {len(entrants) + 1}"
            entrants.append((name, function))
    if not 2 <= len(entrants) <= MAX_BOTS:
        raise CardkitError(f"Give a list of 2 to {MAX_BOTS} bots, such as [my_bot, 'sensible'].")
    return entrants


def _deal(
    kind: Any, players: int, options: Any, entrants: list[tuple[str, Bot]], rng: Random
) -> Result:
    register(kind)  # another process has not heard of a game that was written in a notebook
    start = new_game(kind.name, players, seed=int(rng.random() * 10**12), **options)
    # A new order for each deal, so that no bot always follows the same neighbor.
    order = shuffled(entrants, rng)
    scores: dict[str, list[float]] = {name: [] for name, _ in entrants}
    wins: dict[str, list[bool]] = {name: [] for name, _ in entrants}
    stopped = 0
    for shift in range(len(order)):
        sides = enumerate(start.sides(), shift)
        seated = {seat: order[i % len(order)] for i, side in sides for seat in side}
        end = _play(start, [seated.get(seat, order[0]) for seat in range(players)])
        stopped += end.ran_out_of_turns
        for seat, (name, _) in seated.items():
            scores[name].append(end.scores[seat])
            wins[name].append(seat in end.winners)
    return Result(
        scores={name: fmean(each) for name, each in scores.items()},
        wins={name: fmean(each) for name, each in wins.items()},
        stopped=stopped,
    )
