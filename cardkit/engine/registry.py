"""Finding games by name, and starting them."""

import re
from abc import update_abstractmethods
from collections.abc import Mapping, Sequence
from inspect import cleandoc, isfunction, signature
from typing import Any, TypeVar

from cardkit import files
from cardkit.card import Card, Hand, cards
from cardkit.chance import Seed, as_seed, generator
from cardkit.engine.deal import Setup
from cardkit.engine.match import Match
from cardkit.engine.state import State
from cardkit.engine.story import Event
from cardkit.errors import CardkitError, listed, quoted, unknown
from cardkit.inputs import whole

Game = type[State[Any]]
GameT = TypeVar("GameT", bound=Game)
Hands = Sequence[Any] | Mapping[int, Any]

GAMES: dict[str, Game] = {}
_SPELLINGS: dict[str, str] = {}
PARTS: dict[str, tuple[type, str]] = {
    "name": (str, "'snap'"),
    "title": (str, "'Snap'"),
    "sizes": (Sequence, "range(2, 7)"),
    "verbs": (Mapping, "{'draw': 'nothing'}"),
}


def register(game: GameT, *other_names: str) -> GameT:
    """Make a game known by its name and its title, to `new_game`, the table and saved games."""
    if not (isinstance(game, type) and issubclass(game, State)):
        raise CardkitError(f"{quoted(game)} is not a game. Put @register above a class of State.")
    _check_parts(game)
    GAMES[game.name] = game
    # A subclass inherits its title, which must go on meaning the game that had it first.
    _SPELLINGS.setdefault(_plain(game.title), game.name)
    for name in (game.name, *other_names):
        _SPELLINGS[_plain(name)] = game.name
    return game


def _check_parts(game: Game) -> None:
    for part, (kind, example) in PARTS.items():
        if not isinstance(getattr(game, part, None), kind):
            raise CardkitError(
                f"{game.__name__} has no {part} like {example}. Set it at the top of the class."
            )
    if missing := sorted(update_abstractmethods(game).__abstractmethods__):
        raise CardkitError(
            f"{game.__name__} has no method {listed(missing, 'or')}. "
            "Every game has start, legal, refuse, after and seen_by: see help(State)."
        )
    if isfunction(game.start) and "cls" in signature(game.start).parameters:
        raise CardkitError(f"Put @classmethod above {game.__name__}'s start.")
    if taken := {"moves", "play", "view"}.intersection(game._field_names):
        name = min(taken)
        raise CardkitError(f"{game.__name__} has {name}() already. Give your field another name.")


def find(name: object) -> Game:
    """The game of this name, in any case and with or without its hyphens."""
    if _plain(name) not in _SPELLINGS:
        raise unknown("game", name, GAMES)
    return GAMES[_SPELLINGS[_plain(name)]]


def written_rules(name: str) -> str:
    """A game's page of the manual or its docstring, or else those of the game that it varies."""
    for game in find(name).__mro__:
        if hasattr(game, "name"):
            if (page := files.shipped(f"docs/games/{game.name}.md")).is_file():
                return page.read_text(encoding="utf-8")
            if game.__doc__:
                return cleandoc(game.__doc__)
    return "This game's rules are not written down. Give its class a docstring to show them here."


def _plain(name: object) -> str:
    return re.sub(r"[\W_]", "", str(name).lower())


def new_game(
    name: str,
    players: int | None = None,
    *,
    seed: Seed | None = None,
    dealer: int | None = None,
    hands: Hands | None = None,
    deck: Any = "",
    **options: Any,
) -> Any:
    """Deal one hand of a game. The other keywords are that game's options.

    `hands` gives cards to seats and `deck` puts cards on top of the pack; the seed deals the rest.

    >>> state = new_game("eleusis", rule="parity-and-color", starter="10D", hands={0: "JH"}, seed=1)
    >>> state.play("JH").story[-1]
    Seat 0 laid J♥ on 10♦. Right.
    """
    game = find(name)
    if stray := next((key for key in options if key in game.match_option_type.about()), None):
        raise CardkitError(f"{stray} is an option of a match. Use new_match in place of new_game.")
    return _start(game, _setup(game, players, as_seed(seed), dealer, hands, deck, options))


def new_match(
    name: str,
    players: int | None = None,
    *,
    seed: Seed | None = None,
    dealer: int | None = None,
    hands: Hands | None = None,
    deck: Any = "",
    **options: Any,
) -> Match:
    """Start a match of several deals. It takes what `new_game` takes, and the match's options.

    >>> match = new_match("eleusis", players=3, seed=1)
    >>> match.hand.dealer, match.scores
    (2, (0, 0, 0))
    """
    game = find(name)
    own = {key: options.pop(key) for key in game.match_option_type.about() if key in options}
    setup = _setup(game, players, as_seed(seed), dealer, hands, deck, options)
    why = f"Seat {setup.dealer} took the first deal."
    if dealer is None:
        first, why = game.first_dealer(setup.players, generator(setup.seed, "first dealer"))
        setup = setup.but(dealer=first)
    if not game.has_dealer:
        why = "The match began."
    match = Match(
        setup=setup,
        options=game.match_option_type.of(own),
        cut=dealer is None,
        hand=_start(game, setup),
        scores=(0,) * setup.players,
        told=(Event(why, "match"),),
    )
    return match.reaching(match.hand)


def _start(game: Game, setup: Setup) -> State[Any]:
    state = game.start(setup)
    if not isinstance(state, State):
        raise CardkitError(f"{game.__name__}'s start must return a state, not {quoted(state)}.")
    if not state.heard:
        raise CardkitError(f"{game.__name__}'s __post_init__ must call super().__post_init__().")
    return state


def _setup(
    game: Game,
    players: object,
    seed: Seed,
    dealer: object,
    hands: Hands | None,
    deck: Any,
    options: Mapping[str, Any],
) -> Setup:
    if strays := options.keys() - game.option_type.about().keys():
        names = [*game.option_type.about(), *game.match_option_type.about()]
        raise unknown("option", min(strays), ["players", "seed", "dealer", "hands", "deck", *names])
    if players is None:
        fits = isinstance(hands, list | tuple) and len(hands) in game.sizes
        players = len(hands or ()) if fits else min(game.sizes, key=lambda size: abs(size - 4))
    size = whole(players, f"The number of players in {game.title}", game.sizes[0], game.sizes[-1])
    if size not in game.sizes:
        raise CardkitError(f"{game.title} is for {listed(game.sizes, 'or')} players, not {size}.")
    return Setup(
        players=size,
        dealer=size - 1 if dealer is None else whole(dealer, "The dealer", 0, size - 1),
        seed=seed,
        options=game.option_type.of(options),
        hands=_stacked(hands or (), size),
        deck=cards(deck or ""),
    )


def _stacked(hands: Hands, players: int) -> tuple[Hand, ...]:
    if isinstance(hands, Hand) or not isinstance(hands, Mapping | list | tuple):
        one = quoted(str(hands) if isinstance(hands, str | Hand | Card) else "10H JS")
        raise CardkitError(f"hands is a list, a hand for each seat, such as [{one}, ''].")
    if len(hands) > players:
        raise CardkitError(
            f"hands has {len(hands)} hands for {players} players. Give at most one for each seat, "
            "with its cards together, such as ['10H JS', '2C']."
        )
    given = hands.items() if isinstance(hands, Mapping) else enumerate(hands)
    label = f"With {players} players, the seat of a stacked hand"
    by_seat = {whole(seat, label, 0, players - 1): cards(hand or "") for seat, hand in given}
    return tuple(by_seat.get(seat, Hand()) for seat in range(players))
