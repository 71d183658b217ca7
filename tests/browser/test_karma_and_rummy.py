from playwright.sync_api import expect

import cardkit
from tests.browser.test_table import more

# A short hand, in which seat 0 lays single cards and sets, picks up and turns a blind card.
KARMA = {"players": 2, "seed": 39, "burn": True, "match_count": False}
RUMMY = """cardkit.play("knock-rummy", seed=1, seats=["person", lambda view, rng: view.moves()[0]],
    hands=["AS 2S 3S 7H 7D 7C JC QC 4H KD", "2H 2D 2C 9S 9H 9D KS QH JD 8C"])"""
CORNER = {"x": 9, "y": 20}


def button(table, name):
    return table.get_by_role("button", name=name, exact=True)


def click_move(table, move):
    if move.verb in ("ready", "pick up"):
        button(table, move.verb.capitalize()).click()
    elif move.verb == "turn":
        button(table, f"{move}: face-down card").click()
    elif len(move.cards) > 1:
        button(table, " ".join(card.code[:-1] for card in move.cards)).click()
    else:
        button(table, f"{move}: {move.cards[0].name}").click(position=CORNER)


def test_a_hand_of_karma_is_played_to_its_score(lab):
    cell = f"import cardkit\ncardkit.play('karma', seats=['person', 'lowest'], **{KARMA})"
    table = lab.run(cell).locator(".ck")
    more(table).get_by_label("Pace of the bots").select_option("250")
    state, bot = cardkit.new_game("karma", **KARMA), cardkit.bot("karma", "lowest")
    swap = state.moves()[1]
    for card in swap.cards:
        button(table, card.name).click(position=CORNER)
        expect(button(table, card.name)).to_have_attribute("aria-pressed", "true")
    button(table, "Swap").click()
    state, made = state.play(swap), set()
    while not state.is_over:
        move = bot(state.view(state.turn), None)
        if state.turn == 0:
            now = f"Turn {state.turns + 1}." if state.phase == "play" else "You laid"
            expect(table).to_contain_text(now)
            click_move(table, move)
            made.add(move.verb or len(move.cards))
        state = state.play(move)
    assert made >= {"ready", "pick up", "turn", 1, 2}
    loser = "you" if state.scores[0] else "Bot 1"
    expect(table).to_contain_text(f"Only {loser} still had cards, and so lost: −1.")


def test_a_hand_of_knock_rummy_is_played_to_its_score(lab):
    table = lab.run(f"import cardkit\n{RUMMY}").locator(".ck")
    more(table).get_by_label("Pace of the bots").select_option("250")
    expect(table.get_by_role("group", name="Deadwood · 34")).to_be_visible()
    button(table, "Take 6♥").click()
    expect(table.get_by_role("group", name="Deadwood · 40")).to_be_visible()
    button(table, "six of hearts").click(position=CORNER)
    expect(table.locator(".ck-notice")).to_contain_text("You just took 6♥")
    button(table, "king of diamonds").click()
    expect(table).to_contain_text("Bot 1 discarded 9♠")
    button(table, "Odds").click()
    expect(table).to_contain_text("lowers your deadwood from 30")
    button(table, "draw: face-down card").click()
    button(table, "Knock (discard Q♣, show deadwood 26)").click()
    # The bot drew Q♦ and broke its nines: 9 + 9 + 8 and four court cards make 66.
    expect(table).to_contain_text("You, with deadwood 26, collected the difference (40): +40.")
