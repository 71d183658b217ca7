import re

from playwright.sync_api import expect

from tests.browser.test_table import more

# The lesson's table hides "a spade or a diamond".
GOOD = '[aria-label$="spades"], [aria-label$="diamonds"]'


def test_lesson_1_from_its_puzzle_to_the_score_of_a_hand(lab):
    page = lab.open("notebooks/01-guess-my-rule.ipynb")
    puzzle = page.locator(".ck").first
    puzzle.locator('.ck-pack [data-with="9S"]').click()
    expect(puzzle).to_contain_text("9♠ may follow 8♦")

    table = page.get_by_role("group", name="Eleusis table")
    more(table).get_by_label("Pace of the bots").select_option("250")
    hand, prompt = table.locator(".ck-near .ck-zones"), table.locator(".ck-prompt")
    hand.locator('[aria-label$="clubs"], [aria-label$="hearts"]').first.click(
        position={"x": 9, "y": 20}
    )
    expect(table).to_contain_text("✗ Wrong You took it back face up")
    expect(table.get_by_role("img", name="refused here").first).to_be_visible()

    # From here on, only the keyboard: the focus comes back to the hand after the bots' moves.
    while True:
        expect(prompt).to_contain_text(re.compile("Your turn|over"))
        if "over" in prompt.inner_text():
            break
        page.keyboard.press("ArrowRight")
        expect(hand.locator("button:focus")).to_have_count(1)
        for _ in range(hand.locator("button").count()):
            if page.evaluate("good => document.activeElement.matches(good)", GOOD):
                break
            page.keyboard.press("ArrowRight")
        else:
            for _ in range(2):  # past "Select several", to "Pass"
                page.keyboard.press("Tab")
        status = table.locator(".ck-status").inner_text()
        page.keyboard.press("Enter")
        expect(table.locator(".ck-status")).not_to_have_text(status)
    expect(table).to_contain_text("The secret rule: Play a spade or a diamond.")
    expect(table).to_contain_text("as dealer, gained the other half")
