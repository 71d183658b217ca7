"""One press too many, a shared screen, and words that are meant for programmers."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_table import button, more

CORNER = {"x": 9, "y": 20}
TABLES = {
    "shared": """'eleusis', rule='only-red', starter='5S', hands=['2H 3H', 'KC'],
                 seats=['person', 'person'], names=['Ana', 'Bo'], match=True""",
    "rummy": "'knock-rummy', 2, hands=['AS 2S 3S 7H 7D 7C JC QC 4H KD']",
    "karma": "'karma', 2, hands=['4S 4H 4D 9S 9H 9D', '5S 6S 7S']",
    "bots": "'eleusis', 8, seats=['random'] * 5 + ['person'], rule='only-red', max_turns=7",
    "gingerbread": "'gingerbread', 2, deck='6H KS 2D 9C', seats=['person', 'honest']",
}


@pytest.fixture(scope="module")
def tables(shared_lab):
    cell = "import cardkit\nt = cardkit.play({}, seed=1)\nt.act('pace', '')\nt"
    page = shared_lab.run(*map(cell.format, TABLES.values()))
    return {name: page.locator(".ck").nth(i) for i, name in enumerate(TABLES)}


def enter_again(table):
    """Press Enter once more. A tab is then opened, so that any answer has had time to come."""
    table.page.keyboard.press("Enter")
    focus = table.evaluate_handle("() => document.activeElement")
    if (rules := button(table, "Rules")).count():
        rules.dispatch_event("click")
        expect(table.get_by_role("group", name="Rules panel")).to_be_visible()
    return focus


def test_a_shared_screen_shows_no_hand_by_accident(tables, shared_lab):
    table = tables["shared"]
    button(table, "I am Ana: show my cards").click()
    button(more(table), "Show all hands").click()
    expect(table.get_by_label("king of clubs")).to_be_visible()
    button(table, "two of hearts").press("Enter")
    expect(table).to_contain_text("Pass the laptop to Bo")
    assert enter_again(table).evaluate("focus => focus.matches('.ck-cover')")
    table.page.keyboard.press("Tab")
    expect(button(table, "I am Bo: show my cards")).to_be_focused()
    table.page.keyboard.press("Enter")
    button(table, "Finish for me").click()
    button(table, "Next hand").click()
    table.get_by_role("button", name="show my cards").click()
    expect(button(table, "Show all hands")).to_have_attribute("aria-pressed", "false")
    expect(table.locator(".ck-others").get_by_role("img")).to_have_count(0)

    shared_lab.save()
    saved = (shared_lab.here / "try.ipynb").read_text(encoding="utf-8")
    (still,) = re.findall(r'alt=\\"(Turn 1 of at most 90.*?)\\"', saved)
    assert re.findall(r"\w+[♠♥♦♣]", still) == ["5♠"]


def test_a_second_enter_after_draw_does_nothing_and_shift_selects_in_rummy(tables):
    table = tables["rummy"]
    button(table, "Draw").press("Enter")
    expect(table).to_contain_text("You drew")
    enter_again(table)
    expect(table.locator(".ck-near .ck-card")).to_have_count(11)
    button(table, "ace of spades").click(modifiers=["Shift"], position=CORNER)
    expect(button(table, "ace of spades")).to_have_attribute("aria-pressed", "true")
    button(table, "Discard it and knock").click()
    expect(table).to_contain_text("You knocked and discarded A♠.")


def test_shift_selects_in_karma(tables):
    table = tables["karma"]
    button(table, "Ready").click()
    button(table, "Next move").click()
    expect(table).to_contain_text("Turn 1.")
    for card in ("four of spades", "four of diamonds"):
        table.get_by_role("button", name=card).click(modifiers=["Shift"], position=CORNER)
        expect(button(table, card)).to_have_attribute("aria-pressed", "true")
    button(table, "Play selected").click()
    expect(table).to_contain_text("You played 4♠ 4♦.")


def test_quick_clicks_on_next_move_all_count_and_the_limit_is_in_plain_words(tables):
    table = tables["bots"]
    button(table, "Next move").click(click_count=3)
    expect(table).to_contain_text("Turn 4 of")
    button(table, "Next move").click(click_count=4, delay=60)  # two too many
    expect(table).to_contain_text("Turn 6 of")
    button(table, "Rules").click()
    expect(table).to_contain_text("Turns before the hand is stopped and scored: 7")
    expect(table).to_contain_text("Turn 6 of")
    button(more(table), "Finish for me").click()
    expect(table).to_contain_text("Play reached the limit of 7 turns")
    expect(table).not_to_contain_text("max_turns")


def test_gingerbread_has_no_dealer_and_its_hint_names_a_button(tables):
    table = tables["gingerbread"]
    for name in ("Draw", "Keep", "Next move", "Next move", "Draw"):
        button(table, name).click()
    expect(table).to_contain_text("You drew 2♦")
    button(table, "Hint").click()
    expect(table).to_contain_text("Hint: press “Trade with Bot 1”.")
    expect(table).not_to_contain_text("dealer")
