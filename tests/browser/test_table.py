from playwright.sync_api import expect

TABLE = """import cardkit
table = cardkit.play("eleusis", rule="alternate-colors", starter="10D", seed=1,
                     hands=["AS 2H 3C", "KH"], {})
table"""


def button(table, name):
    return table.get_by_role("button", name=name, exact=True)


def more(table):
    """The controls under “More”."""
    if button(table, "More").get_attribute("aria-expanded") == "false":
        button(table, "More").click()
    return table.locator(".ck-more")


def test_double_clicks_strings_and_a_table_shown_twice(lab):
    seats = 'seats=["person", "random", "random"], names=["", "<img src=x>"]'
    page = lab.run(TABLE.format(seats), "table", TABLE.format("max_turns=50"))
    table, twin, other = (page.locator(".ck").nth(i) for i in range(3))
    expect(button(table, "Undo")).to_be_disabled()
    more(table).get_by_label("Pace of the bots").select_option("")
    button(table, "ace of spades").click(modifiers=["Shift"], position={"x": 9, "y": 20})
    button(table, "two of hearts").click(position={"x": 9, "y": 20})
    button(table, "Play selected").click()
    expect(twin).to_contain_text("You laid A♠ 2♥ on 10♦. ✓ Right")
    button(table, "three of clubs").click(position={"x": 9, "y": 20})
    expect(table.locator(".ck-notice")).to_have_text("Wait: it is <img src=x>'s turn.")
    expect(page.locator("[aria-live=polite].ck-unseen").first).to_contain_text("Wait: it is")
    expect(table.locator("img")).to_have_count(0)
    button(table, "Next move").dblclick(delay=80)
    button(table, "Story").click()
    expect(table.get_by_role("group", name="Story panel")).to_be_visible()
    expect(table).to_contain_text("Turn 4 of")
    expect(other).to_contain_text("Turn 1 of at most 50")


def test_a_game_outlives_a_reload_a_second_run_and_a_restart(lab):
    page = lab.run(TABLE.format('seats=["person"] * 3'))
    table = page.locator(".ck")
    button(table, "I am Player 0: show my cards").click()
    button(table, "ace of spades").click(position={"x": 9, "y": 20})
    expect(table).to_contain_text("Pass the laptop to Player 1")
    lab.reload()
    button(table, "I am Player 1: show my cards").click()
    button(table, "king of hearts").click(position={"x": 9, "y": 20})
    expect(table).to_contain_text("Pass the laptop to Player 2")
    lab.restart()
    button(table, "Resume it").click()
    button(table, "I am Player 2: show my cards").click()
    expect(table).to_contain_text("Player 1 laid K♥ on A♠")
    expect(table).to_contain_text("Turn 3 of")
