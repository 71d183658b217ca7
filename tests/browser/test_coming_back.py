"""A game comes back after a reload, a restart or a night."""

import json

from playwright.sync_api import expect

from tests.browser.lab import KERNEL
from tests.browser.test_table import more

TABLE = """import cardkit
table = cardkit.play("eleusis", rule="alternate-colors", starter="10D", hands=["AS 2H 3C"])
table.act("pace", "")
table"""
DOZEN = [
    "import cardkit\nfrom cardkit.widgets import explore_draw, predict\n"
    "guess = predict('How many?')\nguess.commit(3)\n"
    "guess.reveal(4, show=['A long page. ' * 5000, 'Its end.'])",
    *(f"cardkit.play({name!r})" for name in ("eleusis", "five-hundred", "karma", "knock-rummy")),
    "cardkit.play('gingerbread')",
    "cardkit.be_dealer()",
    "cardkit.referee()",
    "explore_draw()",
    "cardkit.discover('medium', hand=12)",
    "cardkit.discover('only-red', coach=True)",
    "cardkit.discover('alternate-colors', starter='5S')",
]
STATES = """async () => {
  const code = `print(__import__("json").dumps([w.get_state() for w in
    __import__("ipywidgets").widgets.widget._instances.values()]))`;
  const asking = KERNEL.session.kernel.requestExecute({ code });
  let printed = "";
  asking.onIOPub = (message) => { printed += message.content.text ?? ""; };
  await asking.done;
  return printed;
}""".replace("KERNEL", KERNEL)
# What a slow reload does now and then: anywidget's time for a model to start runs out, and
# JupyterLab's next look for a model comes too late.
BAD_LUCK = """if (sessionStorage.unlucky) {
  delete sessionStorage.unlucky;
  const [timeout, later] = [AbortSignal.timeout, setTimeout];
  AbortSignal.timeout = (ms) => timeout.call(AbortSignal, ms === 2000 ? 0 : ms);
  const hold = (go) => (window.cardkitAssets ? later(go, 2000) : later(hold, 100, go));
  const isLook = (ms) => ms === 100 && new Error().stack.includes("get_model");
  window.setTimeout = (go, ms, ...more) => (isLook(ms) ? hold(go) : later(go, ms, ...more));
  window.endBadLuck = () => ([AbortSignal.timeout, window.setTimeout] = [timeout, later]);
}"""


def button(widget, name):
    return widget.get_by_role("button", name=name, exact=True)


def lay(widget, card):
    button(widget, card).click(position={"x": 9, "y": 20})


def test_an_earlier_output_shows_the_current_game_and_a_dead_one_says_what_to_do(lab):
    page = lab.run(TABLE)
    table, words = page.locator(".ck"), page.get_by_text("Run this cell to bring it back")
    button(table, "ace of spades").press("Control+s")
    page.wait_for_function("!jupyterapp.shell.currentWidget.model.dirty")
    assert "widget-view" in (lab.here / "try.ipynb").read_text(encoding="utf-8")
    lab.run_all()
    lay(table, "three of clubs")
    expect(table).to_contain_text("You laid 3♣")
    page.add_init_script(BAD_LUCK)
    page.evaluate("sessionStorage.unlucky = true")
    lab.reload(save=False)
    expect(table).to_contain_text("You laid 3♣")
    page.evaluate("endBadLuck()")
    button(table, "Undo").click()
    expect(table).to_contain_text("Your turn")
    expect(words).to_be_hidden()

    page.evaluate(f"{KERNEL}.restartKernel()")
    output = page.locator(".jp-OutputArea")
    expect(output).to_contain_text("Python has stopped or restarted")
    expect(output).not_to_contain_text("Your turn")
    expect(button(table, "ace of spades")).to_be_disabled()

    lab.save()
    lab.close_notebook()
    lab.command("docmanager:open", {"path": f"{lab.here.name}/try.ipynb"})
    expect(words).to_be_visible()
    expect(page.get_by_text("model not found")).to_be_hidden()


def test_each_cell_offers_its_own_game_with_every_change(lab):
    page = lab.run(
        TABLE,
        "other = cardkit.play('eleusis', 5, hands=['KS'])\nother.act('pace', '')\n"
        "if not other.shared.offers: other.move('KS')\nother",
        "cardkit.referee('only-red', 'Owls, Bats')",
        "cardkit.discover('only-red')",
    )
    table, other, referee, solo = map(page.locator(".ck").nth, range(4))
    lay(table, "three of clubs")
    expect(table).to_contain_text("You laid 3♣")
    button(more(table), "New deal").click()
    expect(table).not_to_contain_text("You laid 3♣")
    button(table, "Undo").click()
    expect(table).to_contain_text("You laid 3♣")

    button(more(referee), "Teams").click()
    referee.get_by_label("One team a line").fill("Ants\nBees\nCats")
    button(referee, "Use these names").click()
    for card, news in (("five of spades", "Ants to play"), ("nine of hearts", "Ants played")):
        button(referee, card).click()
        expect(referee).to_contain_text(news)
    button(referee, "Undo").click()
    button(referee, "Cats 0").click()
    expect(referee).to_contain_text("Cats to play")

    button(solo, "Hand in").click()
    solo.get_by_label("Your name").fill(" Ana  Ruiz")
    with page.expect_download() as download:
        solo.get_by_role("link", name="Download").click()
    assert "[name] Ana Ruiz\n" in download.value.path().read_text(encoding="utf-8")

    lab.run_all()
    expect(table.locator(".ck-offer")).to_contain_text("You, Bot 1, Bot 2 and Bot 3: 1 move made")
    expect(table.locator(".ck-offer")).not_to_contain_text("Bot 4")
    expect(other.locator(".ck-offer")).to_contain_text("Bot 3 and Bot 4: 1 move made")
    expect(referee).to_contain_text("Ants, Bees and Cats: 0 plays made. Cats to play.")
    button(referee, "Resume it").click()
    expect(referee.locator(".ck-line").get_by_label("five of spades")).to_be_visible()
    button(more(table), "Saved games").click()
    button(table.locator(".ck-bar", has_text="Another set-up"), "Open").click()
    expect(table).to_contain_text("You laid K♠")


def test_a_dozen_small_widgets_come_back_on_a_slow_laptop(lab):
    page = lab.run(*DOZEN)
    lab.save()
    lab.run_all()
    sizes = [len(json.dumps(state)) for state in json.loads(page.evaluate(STATES))]
    assert max(sizes) < 40_000 and sum(sizes) < 250_000
    slowing = page.context.new_cdp_session(page)
    slowing.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    try:
        lab.reload(save=False)
        expect(page.locator(".ck")).to_have_count(12, timeout=90_000)
    finally:
        slowing.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    last = page.locator(".ck").last
    button(last, "nine of hearts").click()
    expect(last).to_contain_text("9♥ may follow 5♠")
    expect(last.locator(".ck-card").first).not_to_have_css("background-image", "none")
    expect(page.get_by_text("was replaced")).to_have_count(1)  # the explorer
    expect(page.locator(".ck").first).to_contain_text("Its end.")
    art = "all => all.filter((sheet) => sheet.textContent.includes('.ck-back')).length"
    assert page.locator("style").evaluate_all(art) == 1
