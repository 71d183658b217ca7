"""How often the reverse game names a simple rule with an exception, within 70 answers.

python -m tests.benchmarks.reverse_game [--rules SET] [--seeds N] [-v]

The dealer is truthful, and keeps the rule in its head. An answer is a verdict on a card or on a
guess. It never shows a card, so a game ends when the machine is stuck.
A model wrote the rules. The machine was tuned on "tuning", and "held-out" was only measured.
"drawn" joins library rules to exceptions by chance; "library" has no exceptions.
"""

import argparse
from statistics import median
from time import process_time

from cardkit.card import PACK
from cardkit.chance import generator, pick
from cardkit.induction import Rule, library
from cardkit.screens.lab.shared_reverse import SharedReverse

ANSWERS = 70
RULES = [
    # One card is always Right, or always Wrong
    "card.color != last.color or card == 'QS'",
    "card.suit != last.suit or card == '7D'",
    "card.even or card == 'KH'",
    "card.red or card == 'AS'",
    "card.parity != last.parity and card != '10C'",
    "card.color != last.color and card != 'JD'",
    "card.black and card != '2C'",
    "not card.face and card != '5H'",
    "(card.suit == last.suit or card.rank == last.rank) or card == 'JC'",
    "(card.red if last.odd else card.black) or card == '3H'",
    # A rank
    "card.color != last.color or card.rank == 7",
    "card.parity != last.parity or card.rank == king",
    "card.rank > last.rank or card.rank == ace",
    "card.suit == last.suit or card.rank == 8",
    "card.suit != last.suit and card.rank != queen",
    "card.red and card.rank != 4",
    "card.high != last.high and card.rank != 9",
    "distance(card.rank, last.rank) <= 3 and card.rank != 6",
    "(card.even if last.red else card.odd) or card.rank == jack",
    "1 <= steps(last, card) <= 4 or card.rank == 2",
    # A suit, or a kind of card
    "card.parity != last.parity or card.suit == hearts",
    "card.high or card.suit == clubs",
    "card.odd and card.suit != diamonds",
    "card.high != last.high and card.suit != spades",
    "card.suit == after(last.suit, (spades, hearts, diamonds, clubs)) or card.face",
    "card.color != last.color and not card.face",
    "card.suit != last.suit or (card.red and card.rank == king)",
    "card.parity != last.parity or (card.black and card.rank == jack)",
    # The last card
    "card.color != last.color or last.rank == king",
    "card.parity != last.parity or last.rank == ace",
    "card.rank >= last.rank or last.face",
    "card.suit == last.suit or last.rank == 7",
    "card.even or last.suit == spades",
    "card.high != last.high or last.suit == diamonds",
    "card.suit != last.suit or last == 'QH'",
    "card.color != last.color or last == 'AC'",
    "card.color != last.color and card.rank != last.rank",
    "card.parity != last.parity or card.rank == last.rank",
    "card.suit != last.suit and not (last.face and card.face)",
    "card.red and not (last.rank == 10 and card.suit == hearts)",
    "card.black and last.rank != 5",
    "card.color != last.color and last.rank != queen",
    # The position
    "card.color != last.color or position % 5 == 0",
    "card.odd or position % 4 == 0",
    "card.suit != last.suit or position == 10",
    "card.parity != last.parity or position == 7",
    "card.red or position <= 3",
    "card.color != last.color or position > 12",
    "card.color != last.color and not (position % 3 == 0 and card.face)",
    "card.low and not (position % 4 == 0 and card.red)",
]


def drawn(number):
    rng = generator(number, "exception")
    usual = pick(library.at("easy") + library.at("medium"), rng).text
    card, whose = pick(PACK, rng), pick(["card", "card", "last"], rng)
    exception = pick(
        [
            f"{whose} == '{card.code}'",
            f"{whose}.rank == {card.rank}",
            f"{whose}.suit == {card.suit}",
            pick([f"position == {card.rank + 1}", f"position % {card.rank % 5 + 3} == 0"], rng),
        ],
        rng,
    )
    return f"({usual}) {pick(['or', 'and not'], rng)} ({exception})"


SETS = {
    "tuning": RULES[::2],
    "held-out": RULES[1::2],
    "drawn": [drawn(number) for number in range(50)],
    "library": [entry.text for entry in library],
}


def play(secret, seed):
    """The game when it ends or the answers run out, and how many were given."""
    game = SharedReverse(None, seed)
    for answers in range(ANSWERS):
        if game.now.found:
            return game, answers
        if game.guess:
            game.answer(secret.compare(game.guess).same)
            continue
        if game.now.stuck:
            return game, answers
        game.answer(secret(game.now.line, game.card))
    return game, ANSWERS


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", choices=SETS, default="held-out")
    parser.add_argument("--seeds", type=int, default=2)
    parser.add_argument("-v", "--verbose", action="store_true")
    args = parser.parse_args()
    named, stuck, given, start = [], 0, 0, process_time()
    rules = SETS[args.rules]
    for text in rules:
        for seed in range(args.seeds):
            game, answers = play(Rule.parse(text), seed)
            now, given = game.now, given + answers
            named += [answers] if now.found else []
            stuck += now.stuck
            if args.verbose:
                told = f"named {now.found}" if now.found else f"MISSED {now.favorite()}"
                print(f"{answers:3} {len(now.wrong):2} {text}: {told}", flush=True)
    games = len(rules) * args.seeds
    print(f"Named {len(named)} of {games}, in a median of {median(named):g} answers.")
    print(f"Stuck in {stuck}, and still asking in {games - len(named) - stuck}.")
    print(f"{1000 * (process_time() - start) / given:.0f} ms an answer, the dealer's included.")


if __name__ == "__main__":
    main()
