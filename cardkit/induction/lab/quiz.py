"""The test: cards whose verdicts tell the secret rule from its rivals."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from cardkit import chance
from cardkit.card import PACK, Card, Hand
from cardkit.errors import CardkitError
from cardkit.induction.lab.evidence import Play, refutes
from cardkit.induction.lab.investigation import Investigation
from cardkit.induction.lab.plays_and_guesses import CALLS
from cardkit.induction.language.lines_and_masks import cards_in, random_line
from cardkit.induction.rule import Rule
from cardkit.induction.rule_library import library

LINES = 30  # to choose from
LONGEST = 6  # cards in one of them, unless only a longer line catches a rival
OWN, FITTING, OTHER = 400, 20, 1  # how much it matters to rule out each kind of rival
Rival = tuple[int, list[int]]  # its weight, and for each line the cards that it gets wrong


def questions(record: Investigation, likely: Iterable[Rule] = ()) -> list[Play]:
    """Cards to call, chosen so that someone who holds a rival rule is sure to miss one.

    The rivals are the student's own conjectures, the `likely` rules and the library.
    """
    secret, rng = record.puzzle.rule, chance.generator(record.seed, "test", record.tests)
    drawn = (
        random_line(secret.mask, chance.pick(PACK, rng), n % LONGEST + 1, rng) for n in range(LINES)
    )
    lines, weights = list(dict.fromkeys(map(Hand, drawn))), _weights(record, likely)
    for rule in weights:
        with suppress(CardkitError):
            lines += _line_against(rule, record, lines)
    truth = [secret.mask(line) for line in lines]
    rivals: list[Rival] = []
    for rule, weight in weights.items():
        with suppress(CardkitError):
            errors = [rule.mask(line) ^ mask for line, mask in zip(lines, truth, strict=True)]
            rivals += [(weight, errors)] if any(errors) else []
    seen = {(play.line[-1], play.card) for play in record.plays}
    spots = chance.shuffled(((i, card) for i in range(len(lines)) for card in PACK), rng)
    # A coin picks each verdict, so that no way of calling blind does better than luck.
    coins = [rng.random() < 0.5 for _ in range(CALLS)]
    # But if that would let a rival through, catching it comes before the coins.
    for coins_first in (True, False):
        asked: dict[tuple[int, Card], bool] = {}
        left = rivals
        for right in coins:
            harm, used = _harm(left, len(lines)), {i for i, _ in asked}
            i, card = max(
                (spot for spot in spots if spot not in asked),
                key=lambda spot: (
                    0 if coins_first else harm[spot[0]][spot[1].index],
                    bool(truth[spot[0]] >> spot[1].index & 1) == right,
                    harm[spot[0]][spot[1].index],
                    (lines[spot[0]][-1], spot[1]) not in seen,
                    spot[0] not in used,
                ),
            )
            asked[i, card] = secret(lines[i], card)
            left = [(weight, errors) for weight, errors in left if not errors[i] >> card.index & 1]
        if not left:
            break
    return chance.shuffled([Play(lines[i], card, said) for (i, card), said in asked.items()], rng)


def _weights(record: Investigation, likely: Iterable[Rule]) -> dict[Rule, int]:
    recent = record.plays[-30:]
    excused = 2 * record.error * len(recent)  # misses that a student may put down to slips
    weights = {
        rule: OTHER if sum(refutes(play, rule) for play in recent) > excused else FITTING
        for rule in (*(entry.rule for entry in library), *likely)
    }
    # If the log has more than the calls can catch, the later ideas matter more.
    own = enumerate(record.conjectures)
    return weights | {entry.rule: OWN + number for number, entry in own if entry.rule}


def _line_against(rival: Rule, record: Investigation, lines: Sequence[Hand]) -> list[Hand]:
    """A line of any length on which the rival fails, if it fails on none of these."""
    secret = record.puzzle.rule
    for line in (*lines, *(play.line for play in record.plays)):
        if rival.mask(line) != secret.mask(line):
            return [] if line in lines else [line]
    if not (found := secret.counterexample(rival)):
        return []
    # The search's line is all aces, so try for one as long that looks like play.
    rng = chance.generator(record.seed, "long", record.tests)
    for starter in chance.shuffled(PACK, rng):
        line = Hand(random_line(secret.mask, starter, len(found.line), rng))
        if rival.mask(line) != secret.mask(line):
            return [line]
    return [found.line]


def _harm(rivals: Sequence[Rival], lines: int) -> list[list[int]]:
    """For each line and card, the weight of the rivals that would call it wrongly."""
    harm = [[0] * len(PACK) for _ in range(lines)]
    for weight, errors in rivals:
        for row, wrong in zip(harm, errors, strict=True):
            for card in cards_in(wrong):
                row[card.index] += weight
    return harm
