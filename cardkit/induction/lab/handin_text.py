"""A lab's record as text, to hand in or to resume.

Each entry starts with a word in square brackets and runs to the next, so line breaks do not
matter. Reading plays the steps again, and so checks every verdict.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import TypeVar

from cardkit.card import cards
from cardkit.errors import CardkitError, counted, listed, quoted
from cardkit.induction.lab.plays_and_guesses import (
    DEBRIEFED,
    MAX_STEPS,
    MAX_WORDS,
    TURNED_ON,
    Record,
)
from cardkit.induction.language.lines_and_masks import as_card
from cardkit.induction.learner import read_error
from cardkit.induction.puzzle import Puzzle
from cardkit.induction.rule import Rule, RuleLike
from cardkit.inputs import one_line

VERSION = 2  # which adds [dealer]. A game without slips is still written as version 1.
MAX_SIZE = 1_000_000
START = "[cardkit-lab]"
FUNCTION = "a Python function"
LOGGED = ("conjecture", "note", "guess", "python-guess")
SYMBOLS = str.maketrans("♠♥♦♣", "SHDC")  # letters survive any editor
R = TypeVar("R", bound=Record)


def as_text(record: Record, remarks: Iterable[str] = ()) -> str:
    """The record, with the secret rule as a puzzle code.

    >>> record = Record("alternate-colors", starter="5S")
    >>> record.play_each("9H 2D")
    >>> as_text(record).splitlines()[5:7]
    ['[play] 1. 9H Right', '[play] 2. 2D Wrong']
    """
    puzzle = record.puzzle
    lines = [
        f"{START} version {VERSION if record.error else 1}",
        _entry("name", record.name),
        _entry("puzzle", str(puzzle) if puzzle.rule.text else FUNCTION),
        _entry("cards", f"a hand of {record.hand_size}" if record.hand_size else "any of the 52"),
        _entry("starter", record.starter.code),
    ]
    if record.error:
        lines.append(_entry("dealer", f"slips with chance {record.error}, luck {record.luck}"))
    log = iter(record.conjectures)
    for verb, detail in record.steps:
        lines.append(_entry(verb, detail))
        if verb in LOGGED:
            lines.append("    " + _entry("remark", next(log).status.translate(SYMBOLS)))
    told = [record.result]
    if record.rule:
        told.append(f"The rule: {record.rule.describe()}")
    lines += [_entry("remark", r.translate(SYMBOLS)) for r in dict.fromkeys([*told, *remarks])]
    return "\n".join([*lines, f"[end] {counted(len(record.steps), 'step')}", ""])


@lru_cache(maxsize=MAX_STEPS)  # the whole record is saved again at every click
def _entry(verb: str, detail: str) -> str:
    if "[" in detail or "\\" in detail:
        detail = re.sub(r"\\|(?<!\S)\[", r"\\\g<0>", detail)
    return f"[{verb}] {detail}".rstrip()


def replayed(text: str, rule: RuleLike | None, kind: type[R]) -> R:
    """A new record of this kind, taken through the steps in the text."""
    entries = list(_entries(text))
    heads = ["name", "puzzle", "cards", "starter"]
    if entries[0][1] == "version 2":
        heads.append("dealer")
    head = dict(entries[1 : len(heads) + 1])
    steps = [entry for entry in entries[len(heads) + 1 : -1] if entry[0] != "remark"]
    if list(head) != heads:
        raise _damaged(f"Its {listed(heads)} should come first.")
    if len(steps) > MAX_STEPS + 3 or entries[-1][1].split()[:1] != [str(len(steps))]:
        raise _damaged(f"It has {counted(len(steps), 'step')}, which is not what its end says.")
    if head["puzzle"] != FUNCTION:
        rule = Puzzle.parse(head["puzzle"])
    elif rule is None:
        raise CardkitError(f"This record's secret was {FUNCTION}. Give that function as `rule`.")
    if not (held := re.fullmatch(r"any of the 52|a hand of ([0-9]{1,2})", head["cards"])):
        raise _damaged(f"Its cards are {quoted(head['cards'])}.")
    record = kind(rule, starter=head["starter"], hand=int(held[1]) if held[1] else None)
    record.name = head["name"][:MAX_WORDS]
    if "dealer" in head:
        record.error, record.luck = _dealer(head["dealer"])
    for verb, detail in steps:
        where = f"At [{verb}] {quoted(detail)}:"
        try:
            _replay(record, verb, detail)
        except CardkitError as error:
            raise _damaged(f"{where} {error}") from None
        if verb in ("play", "example", "call") and record.steps[-1][1].lower() != detail.lower():
            raise _damaged(f"{where} by the rule it should be {quoted(record.steps[-1][1])}.")
    return record


def _entries(text: str) -> Iterator[tuple[str, str]]:
    if not isinstance(text, str) or len(text) > MAX_SIZE:
        raise CardkitError(f"A lab record is text of at most {MAX_SIZE:,} characters.")
    before, start, rest = text.partition(START)
    if not start:
        raise CardkitError(f"That is not a lab record, which starts with {START}. Copy it whole.")
    # A reply puts as many ">" before each line as before the first. Any more belong to a rule.
    margin = re.split("[\r\n]", before)[-1]
    depth = 0 if margin.strip("> \t\xa0\ufeff") else margin.count(">")
    rest = re.sub(rf"[\r\n](?:[ \t\xa0]*>){{0,{depth}}}", " ", rest)
    parts = re.split(r"(?<!\S)\[([a-z-]+)\]", one_line(start + rest))
    if not (version := re.fullmatch(r" ?version ([0-9]{1,9}) ?", parts[2])):
        raise _damaged("It does not say its version.")
    if int(version[1]) > VERSION:
        raise CardkitError("This lab record was made by a newer cardkit. Upgrade to open it.")
    for verb, detail in zip(parts[1::2], parts[2::2], strict=True):
        yield verb, re.sub(r"\\(.)", r"\1", detail.strip())
        if verb == "end":
            return
    raise CardkitError("This lab record is cut off. Copy all of it, down to the line with [end].")


def _dealer(told: str) -> tuple[float, int]:
    if found := re.fullmatch(r"slips with chance (\S+), luck ([0-9]{1,9})", told):
        with suppress(ValueError):
            return read_error(round(float(found[1]), 15)), int(found[2])
    raise _damaged(f"Its dealer is {quoted(told)}.")


def _replay(record: Record, verb: str, detail: str) -> None:
    match verb, detail.lower().replace(",", "").split():
        case "play", [_, card, _]:
            record.play(card)
        case "new-line", [card]:
            record.new_line(card)
        case "note", _:
            record.note(detail)
        case "conjecture", _:
            record.conjecture(Rule.parse(detail))
        case "guess", _:
            record.guess(Rule.parse(detail))
        case "python-guess", ["right:" | "wrong:" as said, *_]:
            record.guessed_in_python(detail[len(said) :], said == "right:")
        case "strike", ["entry", n, "by", "play", by] if re.fullmatch("[0-9]{2,9}", n + by):
            record.strike(int(n), int(by))
        case "example", [*line, "then", card, _] if cards(line):
            record.show(cards(line), as_card(card))
        case "call", [*line, "then", card, _, "called", said] if cards(line):
            record.call(cards(line), as_card(card), said == "right")
        case "test", []:
            record.begin_test()
        case "hint", []:
            if record.hints_left:  # a later library may have fewer
                record.hint()
        case "coach", _:
            record.use_coach(DEBRIEFED if detail.lower() == DEBRIEFED else TURNED_ON)
        case "give-up", []:
            record.give_up()
        case _:
            raise CardkitError("That is not a step.")


def _damaged(cause: str) -> CardkitError:
    return CardkitError(f"This lab record has been changed. {cause} Use the text as it was saved.")
