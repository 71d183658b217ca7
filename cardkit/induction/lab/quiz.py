"""The test: cards whose verdicts tell the secret rule from its rivals."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from cardkit import chance
from cardkit.card import PACK, Hand
from cardkit.errors import CardkitError
from cardkit.induction.lab.evidence import Play, refutes
from cardkit.induction.lab.investigation import Investigation
from cardkit.induction.lab.plays_and_guesses import CALLS
from cardkit.induction.language.lines_and_masks import cards_in, random_line
from cardkit.induction.rule import Rule
from cardkit.induction.rule_library import library

LINES = 30  # to choose from
LONGEST = 6  # cards in one of them
OWN, FITTING, OTHER = 400, 20, 1  # how much it matters to rule out each kind of rival


def questions(record: Investigation, likely: Iterable[Rule] = ()) -> list[Play]:
    """Cards to call, chosen so that someone who holds a rival rule is sure to miss one.

    The rivals are the student's own conjectures, the `likely` rules and the library.
    """
    secret, rng = record.puzzle.rule, chance.generator(record.seed, "test", record.tests)
    drawn = (
        random_line(secret.mask, chance.pick(PACK, rng), n % LONGEST + 1, rng) for n in range(LINES)
    )
    lines = list(dict.fromkeys(map(Hand, drawn)))
    recent = record.plays[-30:]
    excused = 2 * record.error * len(recent)  # misses that a student may put down to slips
    weights = {
        rule: OTHER if sum(refutes(play, rule) for play in recent) > excused else FITTING
        for rule in (*(entry.rule for entry in library), *likely)
    }
    weights |= {entry.rule: OWN for entry in record.conjectures if entry.rule}
    truth = [secret.mask(line) for line in lines]
    rivals = []  # each with its weight, and for each line the cards that it gets wrong
    for rule, weight in weights.items():
        with suppress(CardkitError):
            errors = [rule.mask(line) ^ mask for line, mask in zip(lines, truth, strict=True)]
            rivals.append((weight, errors))
    seen = {(play.line[-1], play.card) for play in record.plays}
    spots = chance.shuffled(((i, card) for i in range(len(lines)) for card in PACK), rng)
    # A coin picks each verdict, so that no way of calling blind does better than luck.
    wanted = [rng.random() < 0.5 for _ in range(CALLS)]
    asked: list[Play] = []
    for right in wanted:
        harm = _harm(rivals, len(lines))
        used = {play.line for play in asked}
        i, card = max(
            spots,
            key=lambda spot: (
                bool(truth[spot[0]] >> spot[1].index & 1) == right,
                harm[spot[0]][spot[1].index],
                (lines[spot[0]][-1], spot[1]) not in seen,
                lines[spot[0]] not in used,
            ),
        )
        asked.append(Play(lines[i], card, secret(lines[i], card)))
        spots.remove((i, card))
        rivals = [(weight, errors) for weight, errors in rivals if not errors[i] >> card.index & 1]
    return chance.shuffled(asked, rng)


def _harm(rivals: Sequence[tuple[int, list[int]]], lines: int) -> list[list[int]]:
    """For each line and card, the weight of the rivals that would call it wrongly."""
    harm = [[0] * len(PACK) for _ in range(lines)]
    for weight, errors in rivals:
        for row, wrong in zip(harm, errors, strict=True):
            for card in cards_in(wrong):
                row[card.index] += weight
    return harm
