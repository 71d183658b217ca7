from playwright.sync_api import expect

from cardkit.engine.registry import GAMES
from tests import npm

AXE = "4.14.1"
EVERY_WIDGET = """
from random import Random
import cardkit
from cardkit.engine.registry import GAMES
from cardkit.probability import Draw
from cardkit.widgets import explore_deals, explore_draw, predict

def show(widget, *actions):
    for action in actions:
        widget.act(*action)
    assert widget.error is None
    display(widget)

drawers = ["Options", "Odds", "Story", "Rules", "Scores", "Rules"]
for name, drawer in zip(GAMES, drawers, strict=True):
    state = cardkit.new_game(name, seed=1)
    while state.turn != 0 or not state.history:
        state = state.play(cardkit.bot(name)(state.view(state.turn), Random(1)))
    show(cardkit.play(state), ("pace", ""), ("hint",), ("four_colors",), ("more",),
         ("drawer", drawer))
    show(cardkit.play(name, seed=2, match=True), ("finish",), ("drawer", "Scores"))
show(cardkit.play("eleusis", seats=["person"] * 3), ("move", "pass"))
for drawer in ("State the rule", "Log", "Debrief", "Hand in"):
    lab = cardkit.discover("alternate-colors", starter="5S", coach=drawer == "Log")
    lab.play_each("9H 2D 3C")
    show(lab, ("drawer", drawer))
show(cardkit.discover("alternate-colors"), ("test",))
show(cardkit.be_dealer())
show(cardkit.referee("alternate-colors", teams=3))
guess = predict("How often?", "probability")
show(predict("Which?", ["this", "that"]))
guess.commit("10%")
display(guess.reveal(0.25), explore_draw(), explore_deals(Draw(5), "hearts"))
room = cardkit.classroom()
room.open("127.0.0.1", 0)
display(room)
room.send(lab)
"""
SERIOUS = """async () => {
  const { violations } = await axe.run(".jp-OutputArea-output", { resultTypes: ["violations"] });
  return violations
    .filter((found) => ["serious", "critical"].includes(found.impact))
    .flatMap((found) => found.nodes.map((node) => `${found.id}: ${node.html.slice(0, 150)}`));
}"""


def test_axe_finds_nothing_serious_on_any_widget_in_either_theme(lab):
    script = npm.package("axe-core", AXE) / "axe.min.js"
    page = lab.run(EVERY_WIDGET)
    expect(page.locator(".ck-table")).to_have_count(2 * len(GAMES))
    expect(page.locator(".widget-slider").first).to_be_visible()
    page.evaluate(script.read_text(encoding="utf-8"))
    found = {}
    for theme in ("Dark", "Light"):
        lab.theme(theme)
        found[theme] = page.evaluate(SERIOUS)
    assert not any(found.values()), "\n".join(found["Dark"] + found["Light"])


SHORT_GAMES = {
    "eleusis": "3, max_turns=10",
    "eleusis-express": "3, rule='card.rank <= 13', hands={0: 'AS'}",
    "five-hundred": "4",
    "karma": "2, max_turns=16",
    "knock-rummy": "2, max_turns=6",
    "gingerbread": "2, deck='KH 2S 3D 9C 4H 8S joker'",
}
# What to press next, as a player who takes the last move offered, or selects cards until one is.
CHOOSE = """(table) => [
  "[data-do=bot]",
  "[data-do=move][aria-disabled=false]:not(.ck-near [data-with=pass])",
  "[data-do=card]:not([aria-description], [aria-pressed=true])",
  "[data-do=move][aria-disabled=false]",
].map((selector) => [...table.querySelectorAll(selector)].at(-1)).find(Boolean)"""
NEXT_KEY = """(target) => {
  const now = document.activeElement;
  if (now === target) return "Enter";
  const ahead = now.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_FOLLOWING;
  const among = now.matches("button") && target.closest("[data-arrows]")?.contains(now);
  if (among) return ahead ? "End" : "ArrowLeft";
  return ahead ? "Tab" : "Shift+Tab";
}"""


def test_every_game_can_be_finished_by_keyboard_alone(lab):
    assert SHORT_GAMES.keys() == GAMES.keys()
    cell = "import cardkit\nt = cardkit.play({!r}, {}, seed=3)\nt.act('pace', '')\nt"
    page = lab.run(*(cell.format(*game) for game in SHORT_GAMES.items()))
    for number in range(len(SHORT_GAMES)):
        table = page.locator(".ck").nth(number)
        table.focus()
        while not table.locator(".ck-over").count():
            target = table.evaluate_handle(CHOOSE)
            for _ in range(40):
                before = table.inner_html()
                page.keyboard.press(key := target.evaluate(NEXT_KEY))
                if key == "Enter":
                    break
            assert key == "Enter", target.evaluate("target => target.outerHTML")
            page.wait_for_function(
                "([table, before]) => table.innerHTML !== before",
                arg=[table.element_handle(), before],
            )
            expect(table.locator(".ck-notice")).to_have_count(0, timeout=1)
        expect(table).to_contain_text("The hand is over.")
