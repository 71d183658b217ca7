"""What cardkit offers and does, as plain data. The samples are this, as the first release gave it.

To make them again, unpack commit 524c71b in a folder, and run from there:

    PYTHONPATH=. python PATH/tests/release/surface.py
"""

import inspect
import json
import random
import re
import shutil
from hashlib import sha256
from importlib import import_module
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import cardkit
from cardkit import cli, widgets
from cardkit.induction import Investigation, Learner, Puzzle, Rule, library
from cardkit.probability import Draw, compare, simulate

SAMPLES = Path(__file__).parents[1] / "samples/release"
NOTEBOOKS = ("notebooks/10-many-rules-fit.ipynb", "exercises/09-which-rules-are-left.ipynb")
SIZES = {
    "eleusis": (3, 5),
    "five-hundred": (4,),
    "karma": (2, 3, 5),
    "knock-rummy": (2, 3, 5),
    "gingerbread": (2, 4),
}
# The manual has these words, but never of a widget.
WIDGET_INSIDES = {"advice", "draft", "draw", "drawer", "drawn", "evidence", "keep", "size", "title"}
RULES = ("card.color != last.color", "card.rank >= last.rank or card.suit == hearts", "by-suit")


def parameters(function):
    """Each as [name, kind, default]. A default that is not a plain value is just "some"."""
    try:
        found = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return None
    plain = (int, float, str, type(None))
    return [
        [
            p.name,
            p.kind.name,
            "none"
            if p.default is p.empty
            else repr(p.default)
            if type(p.default) in plain
            else "some",
        ]
        for p in found
    ]


def values():
    """One of each thing that a call gives back, and that is not imported by name."""
    lab = cardkit.discover("card.red", starter="5S", candidates=["card.red", "card.odd"])
    lab.play("2H")
    guess = widgets.predict("How many?")
    found = {
        "table": cardkit.play("karma", seed=1),
        "lab": lab,
        "lab play": lab.plays[0],
        "conjecture": lab.conjecture("card.odd"),
        "debrief": lab.debrief(),
        "experiment": lab.debrief().experiments[0],
        "reverse game": cardkit.be_dealer("card.red"),
        "referee": cardkit.referee("by-suit", starter="5S"),
        "prediction": guess,
        "result": guess.reveal(1),
        "explorer": widgets.explore(str, object=[1]),
        "investigation": Investigation("card.red"),
        "learner": Learner(["card.red"]),
        "learner play": Learner(["card.red"]).observe("5S", "2H", True).plays[0],
        "rule": Rule.parse("card.red"),
        "comparison of rules": Rule.parse("card.red").compare("card.odd"),
        "counts": Draw(2).count("hearts"),
        "simulation": simulate(lambda rng: rng.random(), 5, seed=1),
        "comparison": compare(lambda rng: rng.random(), lambda rng: 0, 5, seed=1),
        "tournament": cardkit.tournament("knock-rummy", ["random", "sensible"], 2, seed=1),
        "match": cardkit.new_match("karma", seed=1),
    }
    for game in SIZES:
        found[f"{game} state"] = state = cardkit.new_game(game, seed=1)
        found[f"{game} view"], found[f"{game} options"] = state.view(0), state.options
    return found


def members(thing, documented):
    """Those that the manual or the course mentions, and that are cardkit's own."""
    kind = thing if inspect.isclass(thing) else type(thing)
    theirs = [base for base in kind.__mro__ if not base.__module__.startswith("cardkit")]
    names = set(dir(thing)) & documented - {name for base in theirs for name in dir(base)}
    if hasattr(thing, "comm"):
        names -= WIDGET_INSIDES | ({"text"} if hasattr(thing, "reveal") else set())
    methods = {name for name in names if inspect.isroutine(getattr(kind, name, None))}
    return {n: parameters(getattr(thing, n)) if n in methods else None for n in sorted(names)}


def find(name):
    module, _, attribute = name.rpartition(".")
    return getattr(import_module(module), attribute)


def flags():
    (commands,) = cli.parser()._subparsers._group_actions
    return {
        name: [[*a.option_strings, a.nargs, a.required] for a in command._actions]
        for name, command in commands.choices.items()
    }


def played(game, players, seed, kind, match):
    """A game between bots of one kind, a match for at most 400 moves."""
    options = {"max_turns": 30} if game == "eleusis" else {}
    if game == "karma" and kind == "random":
        options = {"max_turns": 100}
    state = (cardkit.new_match if match else cardkit.new_game)(game, players, seed=seed, **options)
    bot, rng = cardkit.bot(game, kind), random.Random(seed)
    for _ in range(400):
        if not state.is_over:
            state = state.play(bot(state.view(state.turn), rng))
    return state


def outcome(game):
    hand = getattr(game, "hand", game)
    deals = [*getattr(game, "past", ()), hand]
    moves = "\n".join(str(move) for deal in deals for move in deal.history)
    return {
        "hands": [" ".join(card.code for card in cards) for cards in hand.hands],
        "scores": [str(score) for score in game.scores],
        "winners": list(game.winners),
        "moves": sha256(moves.encode()).hexdigest()[:12],
    }


def games():
    for game, sizes in SIZES.items():
        # Eleusis's other bots rest on floating point, which differs between machines.
        kinds = ["random"] if game == "eleusis" else ["random", "sensible"]
        for seed, how in enumerate(product(sizes, kinds, [False, False, True])):
            state = played(game, how[0], seed, *how[1:])
            with TemporaryDirectory() as folder:
                cardkit.save(state, path := Path(folder, "game.json"))
                saved = json.loads(path.read_bytes())
            yield {"how": [game, how[0], seed, *how[1:]], "saved": saved, "outcome": outcome(state)}


def verdicts(rule):
    """Which cards a rule allows after a few lines."""
    lines = map(cardkit.cards, ["5S", "KH 2D", "AC 9H 9S"])
    return ["".join("01"[rule(line, card)] for card in cardkit.card.PACK) for line in lines]


def record(rule, hand):
    lab = Investigation(rule, seed=3, hand=hand)
    lab.conjecture("card.odd")
    for turn in range(12):
        lab.play(lab.hand[turn * 7 % len(lab.hand)])
    lab.guess("card.black")
    return lab


def evidence(lab):
    return [f"{play.line} {play.card} {play.right}" for play in lab.plays] + [str(lab.hand)]


def main():
    pages = [*Path("docs").rglob("*.*"), *Path().glob("[ns]o*/*.ipynb")]
    text = "".join(p.read_text(encoding="utf-8") for p in pages if p.suffix != ".png")
    documented = set(re.findall(r"(?:[.`]|def )([a-z]\w*)", text))
    reference = Path("docs/reference.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\| `(cardkit[\w.]*)` \|(.*?)\|", reference)
    names = [f"{module}.{name}" for module, row in rows for name in re.findall(r"`(\w+)`", row)]
    things = {name: find(name) for name in names if inspect.isclass(find(name))} | values()
    labs = [record(rule, hand) for rule in RULES for hand in (None, 8)]
    codes = [Puzzle(rule).code for rule in (*RULES, *[entry.name for entry in library][::8])]
    samples = {
        "calls": {name: parameters(find(name)) if callable(find(name)) else None for name in names},
        "members": {name: members(thing, documented) for name, thing in things.items()},
        "flags": flags(),
        "games": dict(enumerate(games())),
        "puzzles": {code: verdicts(Rule.of(code)) for code in codes},
        "records": {lab.text(): evidence(lab) for lab in labs},
    }
    for name, sample in samples.items():
        lines = ",\n".join(f"{json.dumps(str(k))}: {json.dumps(v)}" for k, v in sample.items())
        (SAMPLES / f"{name}.json").write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")
    for notebook in map(Path, NOTEBOOKS):  # as .json, so that neither nbval nor ruff takes them up
        shutil.copy(notebook, SAMPLES / f"{notebook.parent}.json")


if __name__ == "__main__":
    main()
