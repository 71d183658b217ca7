"""`cardkit handout`: pages to print for a class that plays with real cards."""

import re
from collections.abc import Sequence
from html import unescape
from math import ceil
from pathlib import Path

from cardkit import files
from cardkit.errors import unknown
from cardkit.induction import Puzzle, library
from cardkit.induction.names_and_codes import spelled
from cardkit.induction.rule_library import Entry
from cardkit.markup import joined, table, tag
from cardkit.teaching.printing import page, prose

CARDS_A_PAGE = 8
LOG_ROWS = 20
PAGE_WIDTH, PAGE_HEIGHT = 520, 675  # in points, below the title
SOFTWARE = r"(?m)^## (?:Options|In Python)\b|^<!-- end of handout -->"  # where a rules page stops
DOTS = {"easy": "●○○", "medium": "●●○", "hard": "●●●"}


def games() -> dict[str, Path]:
    """The page of each game's rules, by the game's name."""
    return {path.stem: path for path in sorted(files.shipped("docs/games").glob("*.md"))}


def write(wanted: Sequence[str], folder: Path) -> list[Path]:
    """Write the handouts with these names, or all of them. A path is a game's own Markdown page."""
    groups = {"cards": list(library.levels), "rules": list(games())}
    known = [*library.levels, "log", *games()]
    made = {}
    for word in wanted or known:
        if word.lower().endswith(".md"):
            made[f"rules-{Path(word).stem}"] = rules(Path(word))
            continue
        if spelled(word) not in [*known, *groups]:
            raise unknown("handout", word, [*groups, *known])
        for name in groups.get(spelled(word), [spelled(word)]):
            if name in library.levels:
                made[f"secret-rules-{name}"] = rule_cards(name)
            elif name == "log":
                made["hypothesis-log"] = log()
            else:
                made[f"rules-{name}"] = rules(games()[name])
    paths = [folder / f"{name}.html" for name in made]
    for path, (title, body) in zip(paths, made.values(), strict=True):
        files.write_keeping_old(path, page(title, body, "handouts.css"))
    return paths


def rule_cards(level: str) -> tuple[str, str]:
    entries = sorted(library.at(level), key=lambda entry: (entry.plays, entry.number))
    sheets = (entries[n : n + CARDS_A_PAGE] for n in range(0, len(entries), CARDS_A_PAGE))
    return f"Secret rules: {level}", joined(tag("main.cards", map(_card, some)) for some in sheets)


def _card(entry: Entry) -> str:
    words, level = entry.rule.describe(), tag("span", f"{DOTS[entry.level]} {entry.level}")
    number, ranks = tag("span", f"Secret rule {entry.number}"), tag("small", "A=1 J=11 Q=12 K=13")
    return tag(
        "article",
        tag("header", number, ranks, level),
        tag("p.rule.long" if len(words) > 150 else "p.rule", words),
        tag("h2", "Hints to read out, one at a time"),
        tag("ol", (tag("li", hint) for hint in entry.hints)),
        tag("footer", tag("span", entry.name), tag("span", f"code {Puzzle(entry.rule).code}")),
    )


def log() -> tuple[str, str]:
    headings = ("", "Last card", "My card", "I expect", "Verdict", "My best guess at the rule now")
    either = "✓ \N{EN SPACE} ✗"
    rows = ([n, "", "", either, either, ""] for n in range(1, LOG_ROWS + 1))
    return "Hypothesis log", (
        "<main class=log><h1>Hypothesis log</h1>"
        "<p class=blanks>Name <i></i> Dealer <i></i> Starter <i></i></p>"
        "<p>Before each play, circle what your guess expects. Then circle the verdict. "
        "If they differ, your guess is refuted: cross it out and write a new one.</p>"
        f"{table(headings, rows)}"
        "<p class=blanks>My final rule <i></i></p>"
        "<p class=blanks>A play that would prove it wrong <i></i></p>"
        "<p class=blanks>The dealer's rule <i></i></p></main>"
    )


def rules(path: Path) -> tuple[str, str]:
    """A game's page as far as it is about playing with cards, in type small enough to fit."""
    text = files.read_text(path, 1_000_000).replace("\r\n", "\n")
    text = re.split(SOFTWARE, text)[0]
    title = re.match(r"\s*# +(.*)", text)
    body = prose(text[title.end() :] if title else text)
    name = title[1].strip() if title else path.stem
    size = next((n / 4 for n in range(48, 30, -1) if _height(body, n / 4) < PAGE_HEIGHT), 7.5)
    return name, tag("main.rules", tag("h1", name), body, style=f"font-size:{size:g}pt")


def _height(body: str, size: float) -> float:
    """About how many points of a page this takes in type of this size, erring on the long side."""
    across = PAGE_WIDTH / (0.48 * size)  # letters on a line
    lines = 0.0
    for kind, inside in re.findall(r"(?s)<(p|li|tr|h\d|pre)\b[^>]*>(.*?)</\1>", body):
        letters = len(" ".join(unescape(re.sub("<[^>]*>", "", inside)).split()))
        room, gap = {"p": (1, 0.3), "li": (0.95, 0.15), "tr": (0.8, 0.15)}.get(kind, (1, 1.1))
        lines += gap + (inside.count("\n") if kind == "pre" else ceil(letters / (room * across)))
    return lines * 1.3 * size
