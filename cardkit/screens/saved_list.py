"""Drawing what is saved: the offer to resume, the list of games, and a warning if saving fails."""

from collections.abc import Sequence
from datetime import datetime

from cardkit.markup import Html, button, joined, tag
from cardkit.screens.controls import download
from cardkit.screens.game_files import FOLDER
from cardkit.screens.saving_and_resuming import Earlier, Resumable, Saved

TAB = "Saved games"


def offer(games: Sequence[Earlier]) -> Html:
    if not games:
        return Html()
    first, *others = games
    answers = button("Resume it", "resume", "yes", "main"), button("No, thanks", "resume")
    rows = [_row("Saved", first, *answers)]
    rows += [_row("Also saved", each, _opener("Resume this one", each)) for each in others]
    return tag("div.ck-offer", rows)


def listing(game: Resumable) -> Html:
    rows = []
    for each in game.other_games():
        lead = "This set-up" if each.file.kind == game.kind else "Another set-up"
        rows.append(_row(lead, each, _opener("Open", each)))
    if not rows:
        return tag("p", f"No other game is waiting in the folder “{FOLDER}”.")
    return joined(tag("p", "The game in play stays saved if you open another."), rows)


def _row(lead: str, game: Earlier, *buttons: Html) -> Html:
    when = f"{datetime.fromtimestamp(game.file.when):%b %d, %H:%M}"
    words = tag("span", tag("b", f"{lead}, {when}. "), game.words, style="flex:1 1 16em")
    return tag("div.ck-bar", words, buttons)


def _opener(label: str, game: Earlier) -> Html:
    return button(label, "reopen", game.file.stamp)


def not_saved(game: Saved) -> Html | None:
    if not game.trouble:
        return None
    if not isinstance(game, Resumable):  # it has no file of its own to download
        return tag("p.ck-notice", f"Predictions are not being kept for tomorrow. {game.trouble}")
    why = getattr(game.trouble.__context__, "strerror", None) or "It cannot be written to"
    warning = f"Your moves are not being saved in the folder “{FOLDER}”: {why}."
    return tag(
        "p.ck-notice",
        tag("span", warning, role="alert"),
        " You can play on, and each move tries again. Before you leave, ",
        download("a", "download your game", game.unsaved, game.file.path.name),
        f". To resume it, put that file in a folder “{FOLDER}” beside the notebook.",
    )
