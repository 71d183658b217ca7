"""Takes the pictures in docs/pictures/: python -m tests.browser.pictures"""

from io import BytesIO

from PIL import Image

from tests.browser.lab import ROOT, running_lab

# Bots play the first moves, up to a turn of seat 0's.
TABLE = """
import random, cardkit
name, moves, options = {!r}
state, rng = cardkit.new_game(name, **options), random.Random(1)
bot = cardkit.bot(name, "beginner" if name in ("eleusis", "knock-rummy") else None)
while len(state.history) < moves or state.turn != 0:
    state = state.play(bot(state.view(state.turn), rng))
cardkit.play(state)
"""
ELEUSIS = ("eleusis", 21, {"rule": "seesaw", "seed": 4, "allow_pass": True, "max_turns": 90})
OTHERS = [
    ("five-hundred", 16, {"seed": 2}),
    ("karma", 24, {"seed": 1, "players": 3}),
    ("knock-rummy", 6, {"seed": 1, "players": 2}),
    ("gingerbread", 16, {"seed": 1}),
]
LAB = """
import cardkit
lab = cardkit.discover("suit-or-rank", starter="5S", coach=True)
lab.play_each("9S 2H KS 4D KD 3C")
lab
"""


def shot(lab, cell):
    page = lab.run(cell)
    page.set_viewport_size({"width": 1200, "height": 1400})
    page.locator(".ck-felt").wait_for()
    return Image.open(BytesIO(page.locator(".ck").screenshot())).convert("RGB")


def sheet(pictures):
    """Four pictures, two by two."""
    width, height = (max(side) + 16 for side in zip(*(p.size for p in pictures), strict=True))
    whole = Image.new("RGB", (2 * width, 2 * height), "white")
    for i, picture in enumerate(pictures):
        whole.paste(picture, (i % 2 * width, i // 2 * height))
    return whole.resize((whole.width * 3 // 4, whole.height * 3 // 4), Image.Resampling.LANCZOS)


def main():
    folder = ROOT / "docs/pictures"
    folder.mkdir(exist_ok=True)
    with running_lab() as lab:
        pictures = {
            "eleusis": shot(lab, TABLE.format(ELEUSIS)),
            "lab": shot(lab, LAB),
            "games": sheet([shot(lab, TABLE.format(game)) for game in OTHERS]),
        }
    for name, picture in pictures.items():
        picture.save(folder / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
