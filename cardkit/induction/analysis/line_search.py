"""Looking through the lines that a rule can produce, shortest first."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from math import prod
from random import Random
from typing import NamedTuple

from cardkit.card import PACK, Card
from cardkit.chance import generator, pick
from cardkit.induction.language.line_memory import ALL_ALIKE, Classes, Memory, classes, groups
from cardkit.induction.language.lines_and_masks import EVERY_CARD, Line, cards_in, random_line
from cardkit.induction.language.text_or_function import Judge
from cardkit.induction.language.vocabulary import FACTS

# Work is counted in steps of a rule, not in seconds, so that every machine gives the same answer.
EXACT_WORK = 30_000_000
MAX_MEMORIES = 300_000
OPEN_WORK = 900_000
SAMPLE_WORK = 1_500_000
MAX_GAMES = 1500
LONGEST_OPEN = 400
LONGEST_SAMPLE = 120

# Given a line and the mask of cards allowed after it, is this a line that is sought?
Wanted = Callable[[Line, int], object]


class Outcome(NamedTuple):
    line: Line | None
    exact: bool  # the line is a shortest, or there is surely none
    covered: int  # every line up to this length was accounted for


def find_line(rule: Judge, wanted: Wanted, others: Sequence[Judge] = ()) -> Outcome:
    """Find a line that the rule can produce and that is wanted, which the others help decide."""
    memory = rule.memory
    for other in others:
        memory |= other.memory

    def effort(length: int) -> int:
        return 10 + length // 8 + sum(judge.effort(length) for judge in (rule, *others))

    outcome = _sweep(rule, wanted, memory, effort)
    if outcome.exact:
        return outcome
    line = _sample(rule, wanted, effort)
    if line is None:
        return outcome
    line = _shorten(line, rule, wanted)
    return Outcome(line, len(line) <= outcome.covered + 1, outcome.covered)


def _sweep(rule: Judge, wanted: Wanted, memory: Memory, effort: Callable[[int], int]) -> Outcome:
    """Breadth first, with one line standing for all that leave the same memory."""
    window = _window(memory)
    newest, older = window[0], window[1:]
    registers = list(memory.registers.values())
    steps = [register.step for register in registers]
    alike = classes(newest, *(register.sees for register in registers))
    like = groups(alike)
    # A rule produces only some of the lines, so a window somewhat too large may yet fit.
    finite = memory.finite and prod(len(set(each)) for each in window) <= 3 * MAX_MEMORIES
    work = EXACT_WORK if finite else OPEN_WORK

    # Lines that differ only in what the next card pushes out of memory have the same sequels,
    # so `tried` keeps, for what is left, the cards that have been added already.
    tried: dict[Hashable, int] = {}
    seen: set[Hashable] = set()
    start = tuple(register.start for register in registers)
    level: list[tuple[Line, Classes, tuple[Hashable, ...], int]] = [((), (), start, EVERY_CARD)]
    length = 0
    while level:
        if length >= LONGEST_OPEN and not finite:
            return Outcome(None, False, length)
        following, cost = [], effort(length + 1) + len(older)
        for line, recent, held, allowed in level:
            kept = tuple([coarser[card] for coarser, card in zip(older, recent, strict=False)])
            done = tried.get((kept, held), 0)
            fresh = allowed & ~done
            while fresh:
                card = (fresh & -fresh).bit_length() - 1  # the first of them
                done |= like[alike[card]]
                fresh &= ~done
                now = tuple([step(value, card) for step, value in zip(steps, held, strict=True)])
                state = (newest[card], *kept), now
                work -= 2
                if state in seen:
                    continue
                seen.add(state)
                longer = (*line, PACK[card])
                mask = rule.mask(longer)
                if wanted(longer, mask):
                    return Outcome(longer, True, length)
                following.append((longer, *state, mask))
                if (work := work - cost) < 0 or len(seen) > MAX_MEMORIES:
                    return Outcome(None, False, length)
            tried[kept, held] = done
        level, length = following, length + 1
    return Outcome(None, True, length)


def _window(memory: Memory) -> list[Classes]:
    """What to keep of each recent card: all that will be asked of it there or further back."""
    window = [ALL_ALIKE]
    for back in range(max(memory.recent, default=1), 0, -1):
        asked = memory.recent.get(back)
        window.append(classes(window[-1], asked) if asked else window[-1])
    return window[:0:-1]


def random_lines(rule: Judge, games: int, length: int) -> list[Line]:
    """The same sample of games every time, from every starter in turn, well mixed."""
    rng = generator("lines")
    return [random_line(rule.mask, PACK[game * 15 % 52], length, rng) for game in range(games)]


def _likeness(*facts: str) -> list[int]:
    """For each card, the mask of those that share these facts with it."""
    alike = classes(*(FACTS[name].values for name in facts))
    masks = groups(alike)
    return [masks[first] for first in alike]


_LIKENESSES = [
    *map(_likeness, ("color", "suit", "rank", "parity", "face", "high")),
    _likeness("suit", "rank"),
]


def _next_card(line: Line, allowed: int, habit: int, rng: Random) -> Card:
    """Most players have a habit, since streaks and high counts are rare by chance."""
    likeness = _LIKENESSES[habit // 4 % len(_LIKENESSES)]
    liked = EVERY_CARD
    if habit % 4 == 1:  # be like the last card
        liked = likeness[line[-1].index]
    elif habit % 4 == 3:  # be like the starter
        liked = likeness[line[0].index]
    elif habit % 8 == 2:  # climb or fall
        way = 1 if habit % 16 == 2 else -1
        liked = sum(1 << c.index for c in PACK if 0 < (c.rank - line[-1].rank) * way <= 2)
    return pick(cards_in((allowed & liked) or allowed), rng)


def _sample(rule: Judge, wanted: Wanted, effort: Callable[[int], int]) -> Line | None:
    """Many games side by side, a card at a time. Fewer go on as the lines grow long."""
    rng = generator("search")
    games: list[tuple[Line, int]] = [((pick(PACK, rng),), habit) for habit in range(MAX_GAMES)]
    for length in range(1, LONGEST_SAMPLE + 1):
        width = max(SAMPLE_WORK // (5 * length * effort(length)), 4)
        going = []
        for line, habit in games[:width]:
            allowed = rule.mask(line)
            if wanted(line, allowed):
                return line
            if allowed:
                going.append(((*line, _next_card(line, allowed, habit, rng)), habit))
        # A game that came to a dead end is replaced by a copy of one that did not.
        spare = range(len(going), min(width, len(games))) if going else ()
        games = going + [(pick(going, rng)[0], habit) for habit in spare]
    return None


def _shorten(line: Line, rule: Judge, wanted: Wanted) -> Line:
    """Cut out stretches of cards for as long as what is left is still a wanted line."""
    for shorter in _cuts(line):
        if wanted(shorter, rule.mask(shorter)) and all(
            rule.allows(shorter[:at], shorter[at]) for at in range(1, len(shorter))
        ):
            return _shorten(shorter, rule, wanted)
    return line


def _cuts(line: Line) -> Iterator[Line]:
    for size in range(len(line) - 1, 0, -1):
        for at in range(len(line) - size + 1 if size <= 4 else 1):
            yield line[:at] + line[at + size :]
