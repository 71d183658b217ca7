"""What the owner is told of saving. Nobody else may be: a saved game holds its secrets."""

from typing import Any
from urllib.parse import quote

from cardkit.markup import Html, button, tag
from cardkit.screens.autosave import FOLDER, Autosave


def offer_to_resume(element: str, words: str, *more: Any) -> Html:
    answers = button("Resume it", "resume", "yes", "main"), button("No, thanks", "resume")
    return tag(element, words, answers, more)


def trouble(autosave: Autosave) -> Html:
    if not autosave.trouble:
        return Html()
    warning = f"Your moves are not being saved in the folder “{FOLDER}”: {autosave.trouble}."
    return tag(
        "p.ck-notice",
        tag("span", warning, role="alert"),
        " You can play on, and each move tries again. Before you leave, ",
        download("a", "download your game", autosave.unsaved, autosave.path.name),
        f". To resume it, put that file in a folder “{FOLDER}” beside the notebook.",
    )


def download(element: str, label: str, text: str, name: str) -> Html:
    link = f"data:text/plain;charset=utf-8,{quote(text)}"
    return tag(element, label, href=link, download=name, tabindex=0)
