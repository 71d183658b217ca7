"""Takes the pictures in docs/pictures/: python -m tests.browser.pictures"""

from io import BytesIO

from PIL import Image

from tests.browser.lab import ROOT, running_lab
from tests.browser.scenes import LABS, TABLES

OTHERS = ("500", "karma", "rummy", "gingerbread")


def shot(lab, cell):
    page = lab.run(cell)
    page.set_viewport_size({"width": 1280, "height": 730})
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
            "eleusis": shot(lab, TABLES["eleusis"]),
            "lab": shot(lab, LABS["coach"]),
            "games": sheet([shot(lab, TABLES[game]) for game in OTHERS]),
        }
    for name, picture in pictures.items():
        picture.save(folder / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
