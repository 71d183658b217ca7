"""Takes the pictures in docs/pictures/: python -m tests.browser.pictures"""

from contextlib import ExitStack
from io import BytesIO
from random import Random

from PIL import Image

from cardkit.card import PACK
from tests.browser.lab import ROOT, running_lab
from tests.browser.scenes import LABS, TABLES
from tests.browser.test_live_class import phones, try_card
from tests.room.phones import Phone

CLASS = """import cardkit
room = cardkit.classroom()
room.open("127.0.0.1")
room.send(cardkit.discover("alternate-colors", starter="5S"))
room"""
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


def live_class(lab):
    """The teacher's panel beside one phone. The other students are scripted."""
    page = lab.run(CLASS)
    page.set_viewport_size({"width": 960, "height": 1400})
    panel = page.locator(".ck-room")
    url = "http://{}/{}".format(*panel.locator(".ck-aside b").all_inner_texts())
    rng = Random(1)
    for number in range(17):
        student = Phone(url, "")
        for card in rng.sample(PACK, rng.randint(2, 9)):
            student.press("card", card.code)
        if number % 6 == 0:
            student.press("guess", typed="card.color != last.color")
    with ExitStack() as stack:
        (phone,) = phones(lab, stack, 1)
        phone.go(url)
        phone.click("[data-do=join][data-with=any]")
        for suit, card in ("hearts", "9H"), ("hearts", "2H"), ("clubs", "JC"), ("diamonds", "4D"):
            try_card(phone, suit, card)
            phone.page.wait_for_timeout(500)
        panel.get_by_role("button", name="How to join").click()
        panel.get_by_role("img").wait_for()
        shots = panel.screenshot(), phone.page.locator("body").screenshot()
    left, right = (Image.open(BytesIO(each)).convert("RGB") for each in shots)
    whole = Image.new(
        "RGB", (left.width + right.width + 24, max(left.height, right.height)), "white"
    )
    whole.paste(left)
    whole.paste(right, (left.width + 24, 0))
    return whole


def main():
    folder = ROOT / "docs/pictures"
    folder.mkdir(exist_ok=True)
    with running_lab() as lab:
        pictures = {
            "class": live_class(lab),
            "eleusis": shot(lab, TABLES["eleusis"]),
            "lab": shot(lab, LABS["coach"]),
            "games": sheet([shot(lab, TABLES[game]) for game in OTHERS]),
        }
    for name, picture in pictures.items():
        picture.save(folder / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
