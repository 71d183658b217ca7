from playwright.sync_api import expect

from tests.browser.test_table import button, more

CORNER = {"x": 9, "y": 20}


def sit(lab, arguments):
    table = lab.run(f"import cardkit\ncardkit.play({arguments})").locator(".ck")
    more(table).get_by_label("Pace of the bots").select_option("")
    return table


def step(table, control):
    """Click, and wait for the table to answer."""
    before = table.inner_text()
    control.click(position={"x": 9, "y": 9})
    expect(table).not_to_have_text(before, use_inner_text=True)


def bots_move(table, times):
    for _ in range(times):
        step(table, button(table, "Next move"))


def test_a_hand_of_500_from_the_auction_to_its_score(lab):
    hands = '["joker JH JD AH KH QH 10H 9H 8H 7H"]'
    table = sit(lab, f'"500", seed=1, hands={hands}')
    expect(button(table, "Misère 250")).to_have_attribute("aria-disabled", "true")
    step(table, button(table, "10 ♥ 500"))
    bots_move(table, 3)
    hand = table.locator(".ck-near [data-do=card]")
    expect(hand).to_have_count(13)
    expect(hand.nth(2)).to_have_accessible_name("jack of diamonds")
    for place in (10, 11, 12):
        hand.nth(place).click(position=CORNER)
        expect(hand.nth(place)).to_have_attribute("aria-pressed", "true")
    step(table, button(table, "Discard"))
    for _ in range(10):
        step(table, hand.first)
        bots_move(table, 3)
    expect(table).to_contain_text("You and Bot 2 made 10 hearts with 10 tricks: +500.")


def test_gingerbread_from_the_spread_to_the_scramble(lab):
    seats = 'seats=["person", "honest"], speeds=(1, 0, 0)'
    table = sit(lab, f'"gingerbread", 2, seed=1, deck="6H KS 2D 9C joker", {seats}')
    step(table, table.locator(".ck-middle [data-do=card]").last)
    step(table, button(table, "Keep"))
    bots_move(table, 2)
    step(table, button(table, "Draw"))
    step(table, button(table, "Trade with Bot 1"))
    expect(table.locator(".ck-near")).to_contain_text("1 card, worth 10")
    bots_move(table, 2)
    step(table, button(table, "Draw"))
    step(table, button(table, "Shout “Joker!”"))
    bots_move(table, 1)
    expect(table).to_contain_text("You counted 363 and Bot 1 counted 17.")
