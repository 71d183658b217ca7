"""A picture of which card may follow which."""

from dataclasses import dataclass
from functools import reduce
from itertools import groupby
from operator import and_, or_

from cardkit import drawing
from cardkit.card import PACK, RANKS, Suit
from cardkit.induction.analysis.line_search import random_lines
from cardkit.induction.language.lines_and_masks import Line, cards_in
from cardkit.induction.language.text_or_function import Judge, TextJudge
from cardkit.markup import joined, tag

CELL, GAP, MARGIN = 9, 4, 62
SIDE = 52 * CELL + 3 * GAP
SHADES = {"always": "#17703f", "sometimes": "#f0c05a", "never": "#e9e9ee"}
INK = "#33333d"


@dataclass(frozen=True, repr=False)
class Grid:
    """For each last card, the masks of the cards that always and that ever may follow it."""

    always: tuple[int, ...]
    ever: tuple[int, ...]
    caption: str

    @staticmethod
    def of(rule: Judge, before: Line | None = None) -> "Grid":
        if before is not None:
            masks = tuple(rule.mask((*before, last)) for last in PACK)
            earlier = f"The line is {' '.join(map(str, before))} and then the last card."
            return Grid(masks, masks, earlier if before else "The last card is the starter.")
        if isinstance(rule, TextJudge) and rule.tree.sources <= {"card", -1}:
            masks = tuple(rule.mask((last,)) for last in PACK)
            caption = "This is the whole rule: nothing before the last card matters."
            return Grid(masks, masks, caption)

        # Short lines would blur it, since a rule that looks far back allows anything there.
        lines = [line[:n] for line in random_lines(rule, 8, 16) for n in range(3, len(line) + 1)]
        seen: list[list[int]] = [[] for _ in PACK]
        for line in lines:
            for last in cards_in(rule.mask(line)):
                seen[last.index].append(rule.mask((*line, last)))
        found = [seen[last.index] or [rule.mask((last,))] for last in PACK]
        always = tuple(reduce(and_, each) for each in found)
        ever = tuple(reduce(or_, each) for each in found)
        doubt = "looks" if isinstance(rule, TextJudge) or always != ever else "may look"
        caption = (
            f"This rule {doubt} at more than the last card, so the grid only sums up a sample of "
            "lines. To fix the cards before the last, give them: rule.grid('5H 9S')."
        )
        return Grid(always, ever, caption)

    def verdict(self, last: int, card: int) -> str:
        """For two cards' indexes: "always", "sometimes" or "never"."""
        if self.always[last] >> card & 1:
            return "always"
        return "sometimes" if self.ever[last] >> card & 1 else "never"

    def svg(self) -> str:
        """The picture. It has its own paper, so that it reads the same in light and dark themes."""
        width, height = MARGIN + SIDE + 14, MARGIN + SIDE + 38
        art = f'<rect width="{width}" height="{height}" rx="8" fill="#fffefa" stroke="#8c8c94"/>'
        paths = dict.fromkeys(SHADES, "")
        for row in range(52):
            cells = [(card.suit, self.verdict(row, card.index)) for card in PACK]
            column = 0
            for (_, verdict), run in groupby(cells):  # one box for each run within a suit
                size = len(list(run))
                paths[verdict] += f"M{_at(column)} {_at(row)}h{CELL * size}v{CELL}h-{CELL * size}z"
                column += size
        art += "".join(f'<path d="{d}" fill="{SHADES[v]}"/>' for v, d in paths.items() if d)
        rules = "".join(f"M{_at(n)} {MARGIN}v{SIDE}M{MARGIN} {_at(n)}h{SIDE}" for n in range(52))
        art += f'<path d="{rules}" stroke="#fffefa" stroke-width="0.8"/>'
        return drawing.svg(art + _labels() + self._legend(), width, height)

    def _legend(self) -> str:
        words = {"always": "allowed", "never": "refused"}
        if self.always != self.ever:
            words["sometimes"] = "depends on the rest of the line"
        y = MARGIN + SIDE + 13
        return "".join(
            f'<rect x="{x}" y="{y}" width="13" height="13" fill="{SHADES[v]}" stroke="#8c8c94"/>'
            + drawing.text(word, x + 19, y + 11, 12, fill=INK, font_weight="normal")
            for x, (v, word) in zip(range(MARGIN, SIDE, 90), words.items(), strict=False)
        )

    def __repr__(self) -> str:
        sure, possible = (sum(map(int.bit_count, masks)) for masks in (self.always, self.ever))
        text = f"Of the 2,704 pairs of last card and new card, {sure:,} are allowed"
        if possible > sure:
            text += f", and {possible - sure:,} depend on the rest of the line"
        return text + "."

    def _repr_html_(self) -> str:
        picture = drawing.image(self.svg(), f"A grid of which card may follow which. {self!r}")
        return joined(picture, tag("p", self.caption, style=f"max-width:{MARGIN + SIDE}px"))


def _at(index: int) -> int:
    return MARGIN + index * CELL + index // 13 * GAP


def _labels() -> str:
    middle = MARGIN + SIDE / 2
    art = drawing.text("new card", middle, 19, 13)
    art += drawing.text("last card", -middle, 19, 13, transform="rotate(-90)")
    for card in PACK:
        at, rank = _at(card.index) + CELL / 2, RANKS[card.rank]
        narrow = {"textLength": 8, "lengthAdjust": "spacingAndGlyphs"} if rank == "10" else {}
        art += drawing.text(rank, at, MARGIN - 4, 9, **narrow)
        art += drawing.text(rank, MARGIN - 8, at + 3.5, 9)
    for block, suit in enumerate(Suit):
        pip = f'<use href="#{suit}" fill="{drawing.INKS[suit]}"/>'
        at = _at(13 * block + 6) + CELL / 2
        art += drawing.placed(pip, at, 36, 0.8) + drawing.placed(pip, 36, at, 0.8)
    return f'<g fill="{INK}" text-anchor="middle">{art}</g>'
