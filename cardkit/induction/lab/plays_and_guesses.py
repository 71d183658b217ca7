"""One student against a secret rule: the plays, the conjectures and how it ended."""

import re
from collections.abc import Iterator
from itertools import count, islice

from cardkit import chance
from cardkit.card import PACK, Card, Hand
from cardkit.errors import CardkitError, counted, quoted
from cardkit.induction.lab.evidence import (
    Conjecture,
    Play,
    numbered,
    only_like_a_name,
    opening_card,
    verdict,
)
from cardkit.induction.language.lines_and_masks import Cards, as_card, as_line
from cardkit.induction.learner import Candidates, Chance, Learner, read_error
from cardkit.induction.puzzle import guessed_rule, puzzle_of
from cardkit.induction.rule import Rule, RuleLike
from cardkit.induction.rule_library import library
from cardkit.inputs import one_line

MAX_STEPS = 2000
MAX_CONJECTURES = 200
MAX_WORDS = 300  # characters, in a conjecture that is not a rule
MAX_HAND = 26
CALLS = 8  # in a row, to pass the test: by luck, 1 time in 256
TURNED_ON, DEBRIEFED = "turned on", "debrief opened before the end"  # ways to consult the coach


class Record:
    """All that was done, step by step. An Investigation adds the coach, and saving."""

    def __init__(
        self,
        rule: RuleLike = "easy",
        *,
        seed: chance.Seed | None = None,
        starter: Card | str | None = None,
        hand: int | None = None,
        candidates: Candidates | None = None,
        error: Chance = 0,
    ) -> None:
        if hand is not None and (isinstance(hand, bool) or hand not in range(1, MAX_HAND + 1)):
            raise CardkitError(
                f"A hand has 1 to {MAX_HAND} cards, not {quoted(hand)}. Try hand=12."
            )
        self.puzzle = puzzle_of(rule, seed)
        self.seed = 0 if self.puzzle.seed is None else self.puzzle.seed
        self.name = ""
        self.error = read_error(error)  # the chance that the dealer slips, at each play
        # The seed of the slips. The rule is in it, or all unseeded puzzles would slip alike.
        self.luck = int(chance.generator(self.seed, "luck", self.puzzle.rule.text).random() * 1e6)
        # Read now, so that a mistake in the list shows at once. The grammar can wait.
        self.prior = None if candidates is None else Learner(candidates, error=self.error)
        self.plays: tuple[Play, ...] = ()  # the student's own experiments
        self.shown: tuple[tuple[int, Play], ...] = ()  # the dealer's examples, after n plays
        self.conjectures: tuple[Conjecture, ...] = ()
        self.hints: tuple[str, ...] = ()
        self.steps: list[tuple[str, str]] = []  # all that was done, as the saved text tells it
        self.outcome = ""  # then "stated", "called" or "gave up"
        self.ended_at: int | None = None  # after how many plays
        self.coached = False
        self.tests = self.calls = 0  # tests begun, and right calls in the latest
        self.hand_size = int(hand) if hand else None
        self._stock = _stock(self.seed)
        self.hand = Hand(sorted(islice(self._stock, self.hand_size))) if hand else PACK
        self.hands: list[Hand] = []  # as held before each play
        self.starter = self._starter(starter)
        self.line = Hand([self.starter])

    @property
    def is_over(self) -> bool:
        return bool(self.outcome)

    @property
    def solved(self) -> bool:
        return self.outcome in ("stated", "called")

    @property
    def rule(self) -> Rule | None:
        """The secret rule, once it has been found or given up."""
        return self.puzzle.rule if self.is_over else None

    @property
    def slips(self) -> tuple[int, ...] | None:
        """The plays, counted from 1, whose verdicts were wrong. None until the puzzle is over."""
        numbers = range(1, len(self.plays) + 1)
        return tuple(filter(self._slips_at, numbers)) if self.is_over else None

    @property
    def dealer(self) -> str:
        """What may be told of the dealer's slips, in a sentence. Empty if there can be none."""
        if not self.error:
            return ""
        told = f"This dealer slips: each verdict is wrong with chance {100 * self.error:g}%."
        if (slips := self.slips) is None:
            return told
        slipped = f"slipped on {numbered(slips)}" if slips else "made no slip"
        return f"{told} The dealer {slipped}."

    @property
    def result(self) -> str:
        """How things stand, in a sentence."""
        plays = counted(len(self.plays) if self.ended_at is None else self.ended_at, "play")
        return {
            "": f"Not solved yet, after {plays}.",
            "stated": f"Solved after {plays}, by stating the rule.",
            "called": f"Solved after {plays}, by calling {CALLS} verdicts in a row.",
            "gave up": f"Gave up after {plays}.",
        }[self.outcome]

    def play(self, card: Card | str) -> bool:
        """Try a card at the end of the line. True if the dealer says "Right", and then it joins.

        If no card could follow it, a new line begins.
        """
        card, secret = as_card(card), self.puzzle.rule
        if card not in self.hand:
            raise CardkitError(f"{card} is not in your hand, which is {self.hand}.")
        number = len(self.plays) + 1
        play = Play(self.line, card, secret(self.line, card) != self._slips_at(number))
        line = play.line_after
        if play.right and not secret.mask(line):
            line = Hand([opening_card(secret, self.seed, number)])
        self._step("play", f"{number}. {card.code} {verdict(play.right)}")
        self.plays, self.line = (*self.plays, play), line
        self.hands.append(self.hand)
        if self.hand_size:
            self.hand = Hand(sorted((*self.hand.without([card]), next(self._stock))))
        self.conjectures = tuple(c.tested(play, number, self.error) for c in self.conjectures)
        return play.right

    def play_each(self, several: Cards) -> None:
        """Try these cards one after another, each for its own verdict."""
        for card in as_line(several):
            self.play(card)

    def new_line(self, starter: Card | str | None = None) -> None:
        """Begin again from a starter. The evidence stays."""
        card = self._starter(starter)
        self._step("new-line", card.code)
        self.line = Hand([card])

    def conjecture(self, idea: RuleLike) -> Conjecture:
        """Log an idea, as a rule or in your own words. The dealer says nothing."""
        if only_like_a_name(idea):
            return self.note(str(idea))
        try:
            rule = guessed_rule(idea)
        except CardkitError:
            # What was meant as a rule gets the error that points to the slip.
            if not isinstance(idea, str) or re.search(r"(card|last|first)\.[a-z]|[=!]=", idea):
                raise
            return self.note(idea)
        if rule.text is None:
            return self._log("note", one_line(rule)[:MAX_WORDS], rule)
        return self._log("conjecture", rule.text, rule)

    def note(self, words: str) -> Conjecture:
        """Log an idea in your own words. Only you can tell when it is refuted: see `strike`."""
        if not 0 < len(words := one_line(words)) <= MAX_WORDS:
            raise CardkitError(f"Write your idea in 1 to {MAX_WORDS} characters.")
        return self._log("note", words, None)

    def strike(self, number: int, by: int | None = None) -> None:
        """Mark a note, counted from 1 in the log, as at odds with a play (the latest if none)."""
        by = len(self.plays) if by is None else by
        log = list(self.conjectures)
        if number not in range(1, len(log) + 1) or log[number - 1].rule:
            raise CardkitError(f"Entry {quoted(number)} of the log is not one in your own words.")
        if by not in range(1, len(self.plays) + 1):
            raise CardkitError(f"There is no play {quoted(by)} to refute it. Try a card first.")
        self._step("strike", f"entry {number} by play {by}")
        log[number - 1] = log[number - 1].missed(self.plays[by - 1], by, self.error)
        self.conjectures = tuple(log)

    def guess(self, rule: RuleLike) -> Conjecture:
        """State the rule. Any wording that means the same is `.correct`."""
        guess = guessed_rule(rule)
        # The comparison may be a search, and the evidence may reach where it does not.
        fits = self._against_evidence(Conjecture("", guess, 0)).standing
        found = self.puzzle.rule.compare(guess) if fits else None
        if guess.text is None:
            return self.guessed_in_python(guess.describe(), bool(found), guess)
        searched = found is not None and found.same and not found.exact
        return self._log("guess", guess.text, guess, correct=bool(found), exact=not searched)

    def guessed_in_python(self, words: str, correct: bool, rule: Rule | None = None) -> Conjecture:
        """Log a guess that was a function, of which a saved text keeps only the description."""
        words = one_line(words)[:MAX_WORDS]
        return self._log("python-guess", words, rule, correct=correct, exact=not correct)

    def counterexample(self) -> Play:
        """A card on which the latest wrong guess fails. It joins the evidence."""
        for entry in reversed(self.conjectures):
            if entry.rule and entry.correct is False:
                if entry.refutation:
                    return entry.refutation
                found = self.puzzle.rule.counterexample(entry.rule)
                assert found  # or the guess would have been correct
                return self.show(*found)
        raise CardkitError("There is no wrong guess to refute. State a rule first.")

    def show(self, line: Hand, card: Card) -> Play:
        """Have the dealer give the verdict on a card after some other line."""
        play = Play(line, card, self.puzzle.rule(line, card))
        self._step("example", _told(play))
        self._add_example(play)
        return play

    def begin_test(self) -> None:
        """Start counting calls afresh. quiz.py chooses the cards."""
        self._step("test", "")
        self.tests, self.calls = self.tests + 1, 0

    @property
    def is_in_a_test(self) -> bool:
        """Whether a test has calls left, and nothing else has been done since it began."""
        verbs = [verb for verb, _ in self.steps[-1 - self.calls :]]
        return self.calls < CALLS and verbs[:1] == ["test"]

    def call(self, line: Hand, card: Card, right: bool) -> bool:
        """Call a verdict before the dealer does. A missed call joins the evidence."""
        play = Play(line, card, self.puzzle.rule(line, card))
        self._step("call", f"{_told(play)}, called {verdict(right)}")
        self.calls = self.calls + 1 if right == play.right else 0
        if right != play.right:
            self._add_example(play)
        elif self.calls == CALLS:
            self._end("called")
        return right == play.right

    @property
    def hints_left(self) -> int:
        return len(self._all_hints()) - len(self.hints)

    def hint(self) -> str:
        """The next hint. They go from gentle to plain."""
        if not self.hints_left:
            raise CardkitError("There are no more hints for this rule. Try the coach.")
        self._step("hint", "")
        self.hints = self._all_hints()[: len(self.hints) + 1]
        return self.hints[-1]

    def use_coach(self, how: str = TURNED_ON) -> None:
        """Note that the coach, or its debrief, was consulted before the end."""
        if not self.is_over and ("coach", how) not in self.steps:
            self._step("coach", how)
            self.coached = True

    def give_up(self) -> Rule:
        if not self.is_over:
            self._step("give-up", "")
            self._end("gave up")
        return self.puzzle.rule

    def _all_hints(self) -> tuple[str, ...]:
        entry = library.entry(self.puzzle.rule)
        return entry.hints if entry else ()

    def _starter(self, card: Card | str | None) -> Card:
        if card is None:
            return opening_card(self.puzzle.rule, self.seed, -len(self.steps))
        if not self.puzzle.rule.mask((card := as_card(card),)):
            raise CardkitError(f"This rule lets no card follow {card}. Choose another starter.")
        return card

    def _slips_at(self, number: int) -> bool:
        # Only the play's number counts: asking again is a fresh chance, and going back is not.
        return chance.generator(self.luck, "slip", number).random() < self.error

    def _step(self, verb: str, detail: str) -> None:
        if len(self.steps) >= MAX_STEPS and verb not in ("give-up", "coach"):
            raise CardkitError(f"This record is full, at {MAX_STEPS:,} steps. Start a new puzzle.")
        self.steps.append((verb, detail))

    def _end(self, outcome: str) -> None:
        if not self.is_over:
            self.outcome, self.ended_at = outcome, len(self.plays)

    def _log(
        self,
        verb: str,
        text: str,
        rule: Rule | None,
        correct: bool | None = None,
        exact: bool = True,
    ) -> Conjecture:
        if len(self.conjectures) >= MAX_CONJECTURES and not (correct and not self.is_over):
            raise CardkitError(f"The log is full, at {MAX_CONJECTURES} entries. Take the test.")
        entry = Conjecture(text, rule, len(self.plays), correct=correct, exact=exact)
        entry = self._against_evidence(entry)
        self._step(verb, f"{verdict(bool(correct))}: {text}" if verb == "python-guess" else text)
        self.conjectures += (entry,)
        if correct:
            self._end("stated")
        return entry

    def _against_evidence(self, entry: Conjecture) -> Conjecture:
        for number, play in enumerate(self.plays, 1):
            entry = entry.tested(play, number, self.error)
        for _, play in self.shown:
            entry = entry.tested(play)
        return entry

    def _add_example(self, play: Play) -> None:
        self.shown += ((len(self.plays), play),)
        self.conjectures = tuple(entry.tested(play) for entry in self.conjectures)


def _stock(seed: chance.Seed) -> Iterator[Card]:
    """Two packs, shuffled again whenever they run out."""
    for deal in count():
        yield from chance.shuffled(PACK * 2, chance.generator(seed, "stock", deal))


def _told(play: Play) -> str:
    line = " ".join(card.code for card in play.line)
    return f"{line} then {play.card.code} {verdict(play.right)}"
