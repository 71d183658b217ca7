from playwright.sync_api import expect

from cardkit import Card
from cardkit.induction import Investigation, Puzzle

CODE = Puzzle("alternate-colors").code


def button(widget, name):
    return widget.get_by_role("button", name=name, exact=True)


def press(widget, target, key="Enter"):
    """Press a key there, and wait for the position that answers it."""
    page = widget.locator("[data-stamp]")
    before = page.get_attribute("data-stamp")
    target.press(key)
    expect(page).not_to_have_attribute("data-stamp", before)


def test_a_puzzle_is_played_resumed_after_a_restart_solved_and_handed_in(lab):
    page = lab.run(f"import cardkit\ncardkit.discover({CODE!r}, starter='5S')")
    widget = page.locator(".ck")
    button(widget, "nine of hearts").dblclick()
    expect(page.locator(".ck + [aria-live]")).to_contain_text("Play 1: Right")
    for key in ("ArrowDown", "ArrowLeft"):
        page.keyboard.press(key)
    press(widget, page.keyboard)
    expect(widget.get_by_label("refused here: eight of diamonds")).to_be_visible()

    button(widget, "Log").press("Enter")
    expect(widget.get_by_label("Your conjecture")).to_be_focused()
    page.keyboard.type("<b>bad</b> after a diamond")
    press(widget, page.keyboard)
    expect(widget.get_by_label("Your conjecture")).to_have_value("")

    lab.restart()
    press(widget, button(widget, "Resume it"))
    expect(widget).to_contain_text("2 plays")
    button(widget, "Log (1)").click()
    expect(widget.get_by_role("cell", name="<b>bad</b> after a diamond")).to_be_visible()

    button(widget, "State the rule").click()
    widget.get_by_label("Play a card that is", exact=True).select_option(label="of the other color")
    expect(widget.locator(".ck-preview")).to_contain_text("card.color != last.color")
    button(widget, "Is this the rule?").click()
    expect(widget).to_contain_text("You found it")

    button(widget, "Hand in").click()
    with page.expect_download() as download:
        widget.get_by_role("link", name="Download").click()
    assert Investigation.read(download.value.path()).result.startswith("Solved after 2 plays")


def test_the_reverse_game_by_keyboard_and_the_referee(lab):
    page = lab.run(
        "import cardkit\ncardkit.be_dealer()", f"cardkit.referee({CODE!r}, 'Owls, Bats')"
    )
    dealer, referee = page.locator(".ck").first, page.locator(".ck").nth(1)
    press(dealer, button(dealer, "✓ Right"))
    press(dealer, button(dealer, "Take back"))
    expect(dealer).to_contain_text("0 plays")
    while (asked := dealer.locator(".ck-question .ck-newest")).count():
        expect(dealer).not_to_contain_text("40 plays")
        red = Card.parse(asked.get_attribute("aria-label")).color == "red"
        press(dealer, button(dealer, "✓ Right" if red else "✗ Wrong"))
    expect(dealer.locator(".ck-test")).to_contain_text("Play a red card")
    page.keyboard.press("Tab")
    expect(button(dealer, "Yes, that is it")).to_be_focused()
    press(dealer, page.keyboard)
    expect(dealer).to_contain_text("I found your rule")

    press(dealer, button(dealer, "Take back"))
    press(dealer, button(dealer, "No, keep trying"))
    expect(dealer).to_contain_text("My last guess: Play a red card.")
    expect(dealer.locator(".ck-rule[title='card.red']")).to_have_count(0)
    button(dealer, "More").click()
    press(dealer, button(dealer, "Start again"))
    button(dealer, "Write my rule").click()
    button(dealer, "Type it instead").click()
    dealer.get_by_label("Your rule").fill("card.odd")
    press(dealer, button(dealer, "This is my rule"))
    button(dealer, "My rule").click()
    dealer.get_by_label("Your rule").fill("card.even")
    press(dealer, button(dealer, "Change it and start again"))
    button(dealer, "My rule").click()
    expect(dealer).to_contain_text("Your rule: Play an even card.")

    button(referee, "More").click()
    button(referee, "See the rule").click()
    button(referee, "Show it on this screen only").click()
    expect(referee).to_contain_text("card.color != last.color")

    referee.get_by_role("textbox").focus()
    for typed in ("5s", "9h 2c"):
        page.keyboard.type(typed)
        press(referee, page.keyboard)
    expect(referee.locator(".ck-headline")).to_have_text("✓ Right Owls played 9♥ 2♣.")
    expect(button(referee, "Owls 2")).to_be_visible()
    expect(referee).not_to_contain_text("card.color != last.color")


def test_a_dealer_who_slips_is_resumed_and_owns_up_at_the_end(lab):
    page = lab.run("import cardkit\ncardkit.discover('card.red', starter='5S', error=0.2)")
    widget = page.locator(".ck")
    expect(widget).to_contain_text("This dealer slips")
    for _ in range(12):
        press(widget, button(widget, "two of clubs"))
    slips = 12 - widget.get_by_label("refused here: two of clubs").count()
    assert slips

    lab.restart()
    press(widget, button(widget, "Resume it"))
    expect(widget).not_to_contain_text("was really")
    button(widget, "More").click()
    button(widget, "Give up and see the rule").click()
    expect(widget.locator(".ck-ending .ck-example")).to_have_count(slips)


def test_the_lab_keeps_words_help_and_puzzles_apart_and_the_machine_asks_when_stuck(lab):
    stuck = """game, usual = cardkit.be_dealer(), cardkit.induction.Rule("change-suit")
while not game.stuck:
    game.answer(not game.guess and usual(game.shared.now.line, game.card))
game"""
    page = lab.run("import cardkit\ncardkit.discover('card.red', starter='5S')", stuck)
    solo, dealer = page.locator(".ck").first, page.locator(".ck").last
    expect(dealer).to_contain_text("Please show me a card")

    press(solo, button(solo, "nine of hearts"))
    button(solo, "Log").click()
    solo.get_by_label("Your conjecture").fill("neighbors")
    press(solo, solo.get_by_label("Your conjecture"))
    expect(solo.get_by_role("cell", name="neighbors", exact=True)).to_be_visible()
    button(solo, "Debrief").click()
    expect(solo).to_contain_text("counts as help")
    button(solo, "Hand in").click()
    expect(solo.get_by_label("Your record")).to_contain_text("debrief opened before the end")
    button(solo, "More").click()
    press(solo, button(solo, "Medium"))
    expect(solo).to_contain_text("0 plays")
    button(solo, "More").click()
    press(solo, button(solo, "Back to the first puzzle"))
    expect(solo).to_contain_text("1 play")

    press(solo, button(solo, "Test me"))
    while "Not yet" not in solo.inner_text():  # by someone who thinks that anything goes
        expect(solo).not_to_contain_text("You found it")
        press(solo, solo.locator("[data-do=call][data-with=right]"))
