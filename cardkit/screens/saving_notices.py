"""What the owner is told of saving. Nobody else may be: a saved game holds its secrets."""

from typing import Any
from urllib.parse import quote

from cardkit.markup import Html, button, tag
from cardkit.screens.saving import FOLDER, Resumable, Saved


def offer(game: Resumable, words: str, *more: Any) -> Html:
    if not game.offer:
        return Html()
    answers = button("Resume it", "resume", "yes", "main"), button("No, thanks", "resume")
    return tag("div.ck-bar.ck-offer", words, answers, more)


def trouble(game: Saved) -> Html:
    if not game.trouble:
        return Html()
    if not isinstance(game, Resumable):
        return tag("p.ck-notice", f"Predictions are not being kept for tomorrow. {game.trouble}")
    why = getattr(game.trouble.__context__, "strerror", None) or "It cannot be written to"
    warning = f"Your moves are not being saved in the folder “{FOLDER}”: {why}."
    return tag(
        "p.ck-notice",
        tag("span", warning, role="alert"),
        " You can play on, and each move tries again. Before you leave, ",
        download("a", "download your game", game.unsaved, game.path.name),
        f". To resume it, put that file in a folder “{FOLDER}” beside the notebook.",
    )


def download(element: str, label: str, text: str, name: str) -> Html:
    link = f"data:text/plain;charset=utf-8,{quote(text)}"
    return tag(element, label, href=link, download=name, tabindex=0)
