"""Saved games: JSON that holds the set-up and the moves, and is loaded by playing them again."""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from cardkit import files
from cardkit.engine.match import Match
from cardkit.engine.options import MAX_NUMBER
from cardkit.engine.registry import new_game, new_match
from cardkit.engine.state import State
from cardkit.errors import CardkitError, quoted
from cardkit.inputs import whole

FORMAT, VERSION = "cardkit game", 1
MAX_BYTES = 5_000_000
WAY_OUT = "Use another copy of it, or save the game again."


def save(game: State[Any] | Match, path: files.FilePath) -> None:
    """Write a game or a match to a file.

    An earlier point of the same game is replaced. Anything else that was there is first
    copied to a name such as game.old-1.json, so that nothing is lost.
    """
    if not isinstance(game, State | Match):
        raise CardkitError(f"{quoted(game)} is not a game. Write save(state, 'game.json').")
    text, path = as_json(game), _path(path)
    try:
        taken = path.is_file() and path.stat().st_size
    except OSError:  # such as a name that is too long: `write` will say so
        taken = False
    if taken and not _continues(json.loads(text), path):
        files.keep_old(path)
    files.write(path, text)


def as_json(game: State[Any] | Match, **notes: Any) -> str:
    """A saved game's text. Notes, such as who sat where, are kept in it but not replayed."""
    record = _record(game) | notes
    return json.dumps(record | {"check": _digest(record)}, indent=1) + "\n"


def load(path: files.FilePath) -> Any:
    """Read back a game or a match that `save` wrote."""
    return from_json(_text(_path(path)), path)


def from_json(text: str, path: files.FilePath = "The game") -> Any:
    record, intact = _read(text, path)
    trouble = f"{path} " + ("cannot be replayed." if intact else "was edited after it was saved.")
    try:
        game = _replay(record)
    except CardkitError as error:
        raise CardkitError(f"{trouble} {error} {WAY_OUT}") from None
    except (LookupError, TypeError, AttributeError):
        raise CardkitError(f"{trouble} A part is missing or misshapen. {WAY_OUT}") from None
    if not intact:
        raise CardkitError(f"{trouble} {WAY_OUT}")
    return game


def _path(path: files.FilePath) -> Path:
    with suppress(TypeError, ValueError, RuntimeError):
        if b"\0" not in os.fsencode(path):
            return Path(path).expanduser()
    raise CardkitError(f"{quoted(path)} is not the name of a file. Give one such as 'game.json'.")


def _text(path: Path) -> str:
    data = files.read_bytes(path, MAX_BYTES)
    return data.decode(json.detect_encoding(data), errors="replace")


def _record(game: State[Any] | Match) -> dict[str, Any]:
    setup = game.setup
    hands = (*game.past, game.hand) if isinstance(game, Match) else (game,)
    return {
        "format": FORMAT,
        "version": VERSION,
        "game": game.name,
        "players": setup.players,
        "seed": setup.seed,
        "dealer": None if isinstance(game, Match) and game.cut else setup.dealer,
        "number": setup.number,
        "hands": [" ".join(card.code for card in hand) for hand in setup.hands],
        "deck": " ".join(card.code for card in setup.deck),
        "match": setup.options.saved() | game.options.saved() if isinstance(game, Match) else None,
        # Each deal keeps the options that it was played by, such as the rule that it drew.
        "deals": [{"options": h.options.saved(), "moves": [*map(str, h.history)]} for h in hands],
    }


def _replay(record: Mapping[str, Any]) -> Any:
    name, deals = record["game"], record["deals"]
    common = {key: record[key] for key in ("players", "seed", "dealer", "hands", "deck")}
    if record["match"] is None:
        game = new_game(name, **common, **deals[0]["options"])
        number = whole(record["number"], "The deal's number", 0, MAX_NUMBER - 1)
        game = game.start(game.setup.but(number=number))
    else:
        game = new_match(name, **common, **record["match"])
    for number, deal in enumerate(deals):
        if isinstance(game, Match) and len(game.past) == number and not game.is_over:
            options = game.hand.option_type.of(deal["options"])
            game = game.reaching(game.hand.start(game.hand.setup.but(options=options)))
        for move in deal["moves"]:
            game = game.play(str(move))
    return game


def _digest(record: Mapping[str, Any]) -> str:
    """Taken over the content, so that an editor may change the spacing or the line ends."""
    return sha256(json.dumps(record, sort_keys=True).encode()).hexdigest()[:16]


def _read(text: str, path: files.FilePath) -> tuple[dict[str, Any], bool]:
    """The record in a file's text, and whether it is still as it was saved."""
    text = text.strip()
    try:
        record = json.loads(text)
    except (ValueError, RecursionError) as error:
        if FORMAT in text or '{"format":"cardkitgame"'.startswith("".join(text.split())):
            raise CardkitError(f"{path} is cut off or damaged ({error}). {WAY_OUT}") from None
        record = None
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise CardkitError(f"{path} is not a saved game. Give a file that cardkit.save wrote.")
    if isinstance(version := record.get("version"), int) and version > VERSION:
        raise CardkitError(
            f"{path} was saved by a newer cardkit (format version {version}; this one reads up "
            f"to {VERSION}). Upgrade cardkit to open it."
        )
    return record, record.pop("check", None) == _digest(record)


def _continues(record: dict[str, Any], path: Path) -> bool:
    """Whether the file holds this same game, at this point or an earlier one."""
    with suppress(CardkitError, KeyError, TypeError):
        old, intact = _read(_text(path), path)
        if intact and all(old[key] == record[key] for key in old if key != "deals"):
            return _steps(record)[: len(_steps(old))] == _steps(old)
    return False


def _steps(record: Mapping[str, Any]) -> list[Any]:
    return [step for deal in record["deals"] for step in (deal["options"], *deal["moves"])]
