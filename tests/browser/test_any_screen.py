"""Each screen in JupyterLab, on a phone and on a projector."""

import re
from base64 import b64decode
from contextlib import chdir
from io import BytesIO
from itertools import combinations, count, pairwise
from random import Random
from time import time

import pytest
from PIL import Image, ImageChops
from playwright.sync_api import expect

import cardkit
from cardkit.card import PACK
from cardkit.engine import Layout, Zone, registry
from cardkit.engine.picture import as_image
from cardkit.screens.table.shared_table import SharedTable
from cardkit.screens.table.table_viewer import TableViewer
from tests.browser.scenes import GAMES, LABS, PREDICTIONS, TABLES
from tests.browser.test_table import button

PHONE, PROJECTOR = {"width": 390, "height": 844}, {"width": 1280, "height": 720}
JACKS = "cardkit.play('500', seed=1, hands=['JS JH JD JC 5S 5H 5D 5C 6D joker'])"
CELLS = {name: TABLES[name] for name in ("500", "karma", "rummy", "gingerbread")} | {
    "eleusis": "cardkit.play('eleusis', rule='only-red', seed=1)",
    "jacks": JACKS,
    **LABS,
    **PREDICTIONS,
}
# What is too small to tap, or sticks out sideways. Of a card, only the part that shows counts.
FAULTS = """(root) => {
  const faults = [], edge = root.getBoundingClientRect();
  for (const each of root.querySelectorAll("button, select, input, summary, a.ck-button")) {
    const box = (each.type === "checkbox" ? each.closest("label") : each).getBoundingClientRect();
    const next = each.matches(".ck-card") && each.nextElementSibling?.getBoundingClientRect();
    const width = next?.left > box.left ? Math.min(box.width, next.left - box.left) : box.width;
    if (box.width && Math.min(width, box.height) < 39.9) faults.push(`small: ${each.outerHTML}`);
  }
  for (const each of [root, ...root.querySelectorAll("*:not(option, optgroup, svg *)")]) {
    const scrolls = each.scrollWidth > each.clientWidth + 1 && each.matches(":not(input)")
      && /auto|scroll/.test(getComputedStyle(each).overflowX);
    const out = each.getBoundingClientRect().right > edge.right + 1;
    if (scrolls || out) faults.push(`wide: ${each.outerHTML.slice(0, 120)}`);
  }
  return faults.slice(0, 3);
}"""
# Whether the felt, and the odds with none scrolled away, can be in the notebook's window at once.
TOO_TALL = """(root) => {
  const room = root.closest(".jp-WindowedPanel-outer").clientHeight;
  const parts = [...root.querySelectorAll(".ck-felt, .ck-odds")]
    .map((each) => each.getBoundingClientRect());
  const height = Math.max(...parts.map((p) => p.bottom)) - Math.min(...parts.map((p) => p.top));
  const [felt, odds] = parts;
  return height > room || odds?.bottom > felt.bottom ? [`${height}: ${root.innerText}`] : [];
}"""


@pytest.fixture(scope="module")
def screens(shared_lab):
    page = shared_lab.run(*CELLS.values())
    expect(page.locator(".ck")).to_have_count(len(CELLS))
    before = page.viewport_size
    yield {name: page.locator(".ck").nth(i) for i, name in enumerate(CELLS)}
    page.set_viewport_size(before)


@pytest.fixture(scope="module")
def pages():
    """For each game, the table's HTML through a hand, with each tab in turn."""
    found = []
    for name, _, options in GAMES.values():
        hand, rng = cardkit.new_game(name, **options), Random(1)
        bot = cardkit.bot(name, "random" if name == "eleusis" else None)
        while not hand.is_over and len(hand.history) < 60:
            if hand.turn == 0 and rng.random() < 4 / (len(hand.history) + 1):
                viewer = TableViewer(SharedTable(hand))
                found.append(viewer.html)
                viewer.act("drawer", "Odds" if "Odds" in viewer.tabs() else "Story")
                found.append(viewer.html)
            hand = hand.play(bot(hand.view(hand.turn), rng))
    return found


@pytest.fixture(scope="module")
def endings(tmp_path_factory):
    """For each game, the end of a match's first hand at its largest table."""
    found = []
    for name, game in registry.GAMES.items():
        options = {"max_turns": 60} if name == "eleusis" else {}
        bot, rng = cardkit.bot(name, "random" if "eleusis" in name else None), Random(2)
        with chdir(tmp_path_factory.mktemp(name)):  # each move is saved
            shared = SharedTable(cardkit.new_match(name, max(game.sizes), seed=2, **options))
            while not shared.hand.is_over:
                shared.play(bot(shared.game.view(shared.hand.turn), rng))
        found.append(TableViewer(shared).html)
    assert all("ck-over" in page for page in found)
    return found


def measured(screen, script, pages):
    """Put each page where this screen is, and gather what the script finds."""
    each = f"""(root, pages) => {{
      const before = root.innerHTML;
      const found = pages.flatMap((html) => {{ root.innerHTML = html; return ({script})(root) }});
      root.innerHTML = before;
      return found;
    }}"""
    return screen.evaluate(each, pages)


def resize(screens, size):
    page = screens["lab"].page
    page.set_viewport_size(size)
    notebook = "document.querySelector('.jp-WindowedPanel-outer')"
    page.wait_for_function(f"Math.abs({notebook}.offsetWidth - {size['width']} + 80) < 40")
    return page


def test_each_card_of_a_fan_shows_its_suit_by_its_rank(screens):
    resize(screens, PROJECTOR)
    hand = screens["jacks"].locator(".ck-near .ck-cards")
    picture, whole = Image.open(BytesIO(hand.screenshot())).convert("L"), hand.bounding_box()
    corners = []
    for suit in ("spades", "clubs", "hearts", "diamonds"):
        box = hand.get_by_label(f"jack of {suit}").bounding_box()
        x, y = round(box["x"] - whole["x"]), round(box["y"] - whole["y"])
        corner = picture.crop((x + 3, y + 3, x + 19, y + 40))
        corners.append(corner.point(lambda shade: 255 * (shade < 170)))  # shape, and not color
    for one, other in combinations(corners, 2):
        assert ImageChops.difference(one, other).histogram()[255] > 10


def test_a_long_hand_in_a_still_picture_wraps_before_its_suits_are_hidden():
    picture = as_image(Layout("", [Zone("Hand", PACK[:30], 0)]), None)
    for address in re.findall('base64,(.*?)"', picture):  # for a phone, and for a laptop
        spots = re.findall(r"translate\((\S+) (\S+)\)scale\(0.45\)", b64decode(address).decode())
        steps = [float(b[0]) - float(a[0]) for a, b in pairwise(spots) if a[1] == b[1]]
        assert len(spots) == 30 and min(steps) >= 0.45 * 30  # the corner is 30 wide


def test_on_a_projector_all_that_matters_is_in_view_at_once(screens, pages, endings):
    resize(screens, PROJECTOR)
    assert measured(screens["jacks"], TOO_TALL, pages + endings) == []
    assert [fault for name in LABS for fault in screens[name].evaluate(TOO_TALL)] == []
    expect(screens["500"].locator(".ck-tools :is(button, select):visible")).to_have_text(
        ["Undo", "Odds", "Rules", "Full screen", "More"]
    )
    screens["coach"].evaluate("(screen) => screen.scrollIntoView()")
    button(screens["coach"], "Hand in").click()
    expect(screens["coach"].get_by_label("Hand in panel")).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("has_full_screen", [True, False], ids=["laptop", "iPhone"])
def test_full_screen_fills_the_window_and_play_goes_on(screens, has_full_screen):
    page, table = resize(screens, PROJECTOR if has_full_screen else PHONE), screens["jacks"]
    able = "(as) => void Object.defineProperty(document, 'fullscreenEnabled', as)"
    page.evaluate(able, {"value": has_full_screen, "configurable": True})
    frame = table.locator("..")
    button(table, "Full screen").click()
    expect(frame).to_have_js_property("offsetWidth", page.viewport_size["width"])
    button(table, "Hint").click()
    expect(table.locator(".ck-prompt")).to_contain_text("Hint: ")
    expect(table.locator(".ck-near")).to_be_in_viewport(ratio=1)
    button(table, "Full screen").click()
    expect(frame).not_to_have_js_property("offsetWidth", page.viewport_size["width"])
    page.evaluate("delete document.fullscreenEnabled")


def test_on_a_phone_every_target_suits_a_thumb_and_nothing_sticks_out(screens, pages, endings):
    resize(screens, PHONE)
    assert measured(screens["jacks"], FAULTS, pages + endings) == []
    tabs = {
        "karma": ["More", "Story", "Scores", "Rules", "Options", "Saved games"],
        "lab": ["State the rule", "Log", "Debrief", "Hand in", "More"],
        "reverse": ["Show me a card", "Write my rule", "More"],
        "referee": ["A team guesses", "More", "Teams"],
    }
    for name, screen in screens.items():
        assert screen.evaluate(FAULTS) == [], name
        for tab in tabs.get(name, ()):
            button(screen, tab).dispatch_event("click")
            expect(button(screen, tab)).to_have_attribute("aria-expanded", "true")
            assert screen.evaluate(FAULTS) == [], (name, tab)


def test_on_a_phone_each_screen_is_played_by_touch(screens):
    page = resize(screens, PHONE)
    finger = page.context.new_cdp_session(page)
    finger.send("Emulation.setTouchEmulationEnabled", {"enabled": True})

    seconds = count(int(time()))  # apart, or they would be double taps

    def tap(target):
        target.scroll_into_view_if_needed()
        box, when = target.bounding_box(), next(seconds)
        middle = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        for kind, points in (("touchStart", [middle]), ("touchEnd", [])):
            touch = {"type": kind, "touchPoints": points, "timestamp": when}
            finger.send("Input.dispatchTouchEvent", touch)

    card = ".ck-near [data-do=card]:not(.ck-dim)"
    for name, target, news in (
        ("eleusis", card, "You laid"),
        ("500", card, "You played"),
        ("karma", card, "You played"),
        ("rummy", ".ck-middle [data-do=card]", "You drew"),
        ("gingerbread", ".ck-spread", "You drew"),
        ("reverse", ".ck-yes", "1 play"),
        ("choice", ".ck-main", "Your prediction: a flush"),
    ):
        tap(screens[name].locator(target).first)
        expect(screens[name]).to_contain_text(news)
    for name, news in (("lab", "Q♥ may not follow K♦"), ("referee", "Team 1 played Q♥")):
        expect(button(screens[name], "queen of hearts")).to_be_hidden()
        tap(screens[name].get_by_role("radio", name="hearts"))
        expect(screens[name].locator(".ck-pack button:visible")).to_have_count(13)
        tap(button(screens[name], "queen of hearts"))
        expect(screens[name]).to_contain_text(news)
        expect(screens[name].get_by_role("radio", name="hearts")).to_be_checked()
    finger.send("Emulation.setTouchEmulationEnabled", {"enabled": False})
    finger.detach()
