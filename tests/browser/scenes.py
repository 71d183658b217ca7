"""A cell for each screen, in the middle of play, for tests and pictures."""

# Bots play the first moves, up to a turn of seat 0's.
TABLE = """
import random, cardkit
name, moves, options = {!r}
state, rng = cardkit.new_game(name, **options), random.Random(1)
bot = cardkit.bot(name, "beginner" if name in ("eleusis", "knock-rummy") else None)
while len(state.history) < moves or state.turn != 0:
    state = state.play(bot(state.view(state.turn), rng))
table = cardkit.play(state)
table.act("pace", "")
table
"""
GAMES = {
    "eleusis": ("eleusis", 21, {"rule": "seesaw", "seed": 4, "allow_pass": True, "max_turns": 90}),
    "500": ("five-hundred", 16, {"seed": 2}),
    "karma": ("karma", 24, {"seed": 1, "players": 3}),
    "rummy": ("knock-rummy", 6, {"seed": 1, "players": 2}),
    "gingerbread": ("gingerbread", 16, {"seed": 1}),
    "auction": ("five-hundred", 0, {"seed": 2}),
    "eleusis for 3": ("eleusis", 0, {"rule": "seesaw", "seed": 4, "players": 3}),
    "karma for 6": ("karma", 40, {"seed": 1, "players": 6}),
    "gingerbread for 8": ("gingerbread", 30, {"seed": 3, "players": 8}),
}
TABLES = {name: TABLE.format(game) for name, game in GAMES.items()}
LAB = """
import cardkit
lab = cardkit.discover("suit-or-rank", starter="5S", coach={})
lab.play_each("9S 2H KS 4D KD 3C")
lab
"""
LABS = {
    "lab": LAB.format(False),
    "coach": LAB.format(True),
    "reverse": "import cardkit\ncardkit.be_dealer()",
    "referee": "import cardkit\ncardkit.referee('alternate-colors', teams=4, starter='5S')",
}
PREDICTIONS = {
    "prediction": "from cardkit.widgets import predict\n"
    "guess = predict('How often does a hand of five cards hold an ace?', 'probability')\nguess",
    "result": "guess.reveal(0.3412)",
    "hands": "asked = predict('Which?', ['a flush', 'a full house', 'they are the same'])\n"
    "asked.act('count', hands0=3, hands1=12)\nasked.reveal('they are the same')",
    "choice": "predict('Which is likelier?', ['a flush', 'a full house', 'they are the same'])",
}
