"""A teacher in JupyterLab and three phones. webkit.py runs this with one of them in WebKit."""

import time
from contextlib import ExitStack

from playwright.sync_api import expect

from tests.room.phones import until

CELLS = (
    """import cardkit
import cardkit.room.classroom
from cardkit.room.activities import tables
from cardkit.widgets import predict

cardkit.room.classroom.addresses = lambda: ["127.0.0.1"]
tables.PACE = 0.1
room = cardkit.classroom()
room""",
    'guess = predict("How often are two cards a pair?", "probability")\nguess',
    'guess.reveal(3 / 51, "Exactly")',
    'lab = cardkit.discover("alternate-colors", starter="5S")\nlab',
    'cardkit.play("eleusis-express", 4, rule="alternate-colors")',
)
# A proxy that drops WebSockets, or a network that has gone, for as long as `cut` is true.
FLAKY = """
window.lines = [];
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(window.cut ? url.toString().replace("student", "nothing") : url);
    lines.push(this);
  }
};"""


class Phone:
    def __init__(self, context):
        self.page, self.faults = context.new_page(), []
        self.page.add_init_script(FLAKY)
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on(
            "console", lambda said: "Policy" in said.text and self.faults.append(said.text)
        )

    def go(self, url):
        self.page.goto(url)

    def run(self, script):
        return self.page.evaluate(script)

    def click(self, selector):
        self.page.locator(selector).first.tap()

    def type(self, selector, text):
        self.page.locator(selector).fill(text)

    def shows(self, words):
        expect(self.page.locator("body")).to_contain_text(words)


def phones(lab, stack, count):
    size = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
    themes = ("light", "dark", "light")[:count]
    return [
        Phone(stack.enter_context(lab.browser.new_context(**size, color_scheme=theme)))
        for theme in themes
    ]


def try_card(phone, suit, card):
    phone.click(f"label:has([name=suit][value={suit}])")
    phone.click(f".ck-pack [data-with='{card}']")


def whole_class(lab, ana, bo, cy, look=lambda name: None):
    everyone, page = {"Ana": ana, "Bo": bo, "Cy": cy}, lab.run(*CELLS)
    panel = page.locator(".ck-room").last  # the one under the widget that was sent

    def press(label):
        panel.get_by_role("button", name=label).click()

    def send(number):
        page.locator(".jp-Cell").nth(number).get_by_role("button", name="Send to the").click()

    def fits():
        for phone in everyone.values():
            assert phone.run("document.documentElement.scrollWidth <= innerWidth")

    press("Open the room")
    address, code = (panel.locator(f".ck-{part}").inner_text() for part in ("address", "code"))
    ana.go(f"http://{address}")
    look("code")
    ana.type("[name=code]", f" {code.lower()}")
    ana.click("#door button")
    for name, phone in everyone.items():
        if phone is not ana:
            phone.go(f"http://{address}/{code}")
        phone.type("[name=name]", name)
        phone.click("#screen [type=submit]")
        phone.shows("You are in")
    expect(panel).to_contain_text("3 students joined")
    look("joined")

    send(1)
    for phone, typed in zip(everyone.values(), ("5%", "1/4", "10"), strict=True):
        phone.type("[name=guess]", typed)
        look("predict")
        phone.click("#screen [type=submit]")
    expect(panel).to_contain_text("3 of 3 students answered")
    press("Show the result")
    cy.shows("Exactly: 5.88%")
    expect(page.locator(".jp-Notebook")).to_contain_text("2 of 3 predicted it.")
    fits()
    look("predicted")

    send(3)
    try_card(ana, "hearts", "9H")
    ana.shows("9♥ may follow 5♠")
    ana.run("(window.cut = true), lines.at(-1).close()")
    ana.shows("blocks its live connection")
    look("cut off")
    ana.run("window.cut = false")
    try_card(cy, "clubs", "2C")
    cy.shows("2♣ may not follow 5♠")
    lab.restart()
    try_card(ana, "hearts", "2H")
    ana.shows("2♥ may not follow 9♥")
    bo.go(f"http://{address}/{code}")
    bo.click("[data-with='State the rule']")
    bo.click("[data-do=typing]")
    bo.type("[name=typed]", "card.red != last.red")
    bo.click("form [type=submit]")
    bo.shows("You found it")
    expect(panel).to_contain_text("1 of 3 have found it. 3 cards tried.")
    fits()
    look("puzzle")
    press("Reveal the rule")
    cy.shows("of your 1 card")
    expect(panel).to_contain_text("The learner")
    look("debrief")

    send(4)
    for phone in everyone.values():
        phone.shows("Eleusis Express")
    fits()
    look("table")
    play_express(everyone)
    expect(panel).to_contain_text("1 of 1 table finished")
    cy.shows("The secret rule: Play a card of the opposite color")
    look("standings")
    press("End")
    press("Close the room")
    cy.shows("The room is closed")


def play_express(everyone):
    """Each lays a card in turn. The first to earn a guess is wrong, and the second is right."""
    guesses = ["card.red", "card.color != last.color"]
    stamp = "document.querySelector('[data-stamp]').dataset.stamp"

    def to_move():
        found = (p for p in everyone.values() if "Your turn" in p.run("document.body.textContent"))
        return next(found, None)

    while guesses:
        phone = until(to_move)
        before = phone.run(stamp)
        if phone.run("Boolean(document.querySelector('[data-do=typing]'))"):
            if not phone.run("Boolean(document.querySelector('[name=typed]'))"):
                phone.click("[data-do=typing]")
            phone.type("[name=typed]", guesses.pop(0))
            phone.click("form[data-do=rule] [type=submit]")
        else:
            time.sleep(0.35)  # or it might be taken for a double tap
            phone.click("button[data-do=card]")
        until(lambda phone=phone, before=before: phone.run(stamp) != before)


def test_a_class_goes_through_a_prediction_a_puzzle_and_a_hand(lab):
    with ExitStack() as stack:
        three = phones(lab, stack, 3)
        whole_class(lab, *three)
        assert [phone.faults for phone in three] == [[], [], []]
