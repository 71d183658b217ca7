"""The kinds of question that a check cell can ask, and the test of a check from both sides."""

import inspect
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial, wraps
from typing import Any, TypedDict, Unpack

from cardkit.card import cards
from cardkit.errors import CardkitError, listed, unknown
from cardkit.teaching.checks import expressions, judges
from cardkit.teaching.checks.equal_answers import as_number, equal, is_blank, plain, shown
from cardkit.teaching.checks.feedback import Result

LAZY: tuple[object, ...] = (0, 1, 0.5, True, False, [])
STANDARD_ERRORS = 4  # an honest simulation lands farther out once in 16,000 runs
BY_HAND = ("written", "log")


class Options(TypedDict, total=False):
    """What any question may be given."""

    hints: Sequence[str]
    mistakes: Mapping[str, Any]  # what to tell the student: the wrong answer
    same: Any  # a right answer in another form
    lazy: Sequence[Any]  # answers that take no thought, in place of the usual ones
    points: float


@dataclass
class Question:
    name: str
    wanted: str  # the form of the answer, in words
    expected: Any
    judge: Callable[[Any, Any], str | None]  # (answer, expected): what is wrong, or None
    options: Options
    right: Sequence[Any] = ()  # forms of the answer that must pass
    lazy: Sequence[Any] = ()  # thoughtless answers that must fail
    rubric: Sequence[str] | None = None  # only for answers that a person marks
    names_mistakes: bool = False  # the judge itself says the words for each mistake

    def mark(self, answer: Any) -> Result:
        result = partial(Result, self.name, hints=tuple(self.options.get("hints", ())))
        blank = result("blank", f"Set `{self.name}` to {self.wanted}, and run both cells again.")
        if is_blank(answer):
            return blank
        unreadable = False
        gaps: list[object] = []
        try:
            answer = _watched(plain(answer), gaps)
            fault = self.judge(answer, self.expected)
        except NotImplementedError:
            return blank
        except CardkitError as error:
            fault, unreadable = str(error), not self.names_mistakes
        except Exception as error:
            fault = f"Trying your answer stopped with `{type(error).__name__}: {error}`"
        if gaps:
            return blank
        text = answer.strip() if isinstance(answer, str) else shown(answer, 2000)
        if fault is not None:
            mistake = self._mistake(answer, fault)
            message = "" if mistake and fault in (mistake, *judges.GENERAL) else fault
            return result("wrong", message, mistake, text, unreadable=unreadable)
        if self.rubric is not None:
            return result("handed in", answer=text, rubric=tuple(self.rubric))
        return result("right", answer=text)

    def _mistake(self, answer: Any, fault: str) -> str:
        for words, wrong in self.options.get("mistakes", {}).items():
            try:
                if words in fault if self.names_mistakes else not self.judge(answer, wrong):
                    return words
            except Exception:
                continue  # an answer that cannot be read is none of the usual mistakes
        return ""

    def faults(self, solution: Any) -> list[str]:
        """How this check lets its author down: what should pass and fails, and the reverse."""
        found = []
        same = [self.options["same"]] if "same" in self.options else []
        for what, answers in ("The solution", [solution]), ("An equal form", [*self.right, *same]):
            for answer in answers:
                if not (result := self.mark(answer)).passed:
                    found.append(
                        f"{what}, {shown(answer)}, fails: {result.mistake or result.message}"
                    )
        for words, wrong in self.options.get("mistakes", {}).items():
            if not isinstance(words, str):
                return [*found, "Write mistakes as {'What to tell the student.': wrong_answer}."]
            if (result := self.mark(wrong)).passed:
                found.append(f"The mistake {words!r} passes.")
            elif result.mistake != words:
                said = result.mistake or result.message
                found.append(f"The mistake {words!r} is not named. The check says: {said}")
        for answer in (..., *self.options.get("lazy", self.lazy)):
            really_right = type(answer) is type(solution) and answer == solution
            if not really_right and self.mark(answer).passed:
                return [*found, f"The lazy answer {shown(answer)} passes."]  # one makes the point
        return found


def _watched(answer: Any, gaps: list[object]) -> Any:
    """The answer. A function with a `...` in it is made to note each call that gives that."""
    if not inspect.isfunction(answer) or ... not in answer.__code__.co_consts:
        return answer

    @wraps(answer)
    def watched(*arguments: Any, **keywords: Any) -> Any:
        if (result := answer(*arguments, **keywords)) is ...:
            gaps.append(arguments)
        return result

    return watched


def always(value: Any) -> Callable[..., Any]:
    """A lazy answer to a question that asks for a function."""

    def constant(*arguments: Any) -> Any:
        return value

    constant.__name__ = f"(always return {shown(value)})"
    return constant


class Kinds:
    """The calls that a check cell makes. Each names the variable that holds the answer.

    Built notebooks hold these calls as text, so their arguments must keep their meaning.
    """

    def __init__(self) -> None:
        self.asked: list[Question] = []

    def _ask(self, question: Question) -> None:
        for option in question.options.keys() - Options.__annotations__.keys():
            raise unknown("option of a check called", option, Options.__annotations__)
        if isinstance(question.options.get("hints"), str):
            raise CardkitError(f"Give the hints for {question.name} as a list: hints=['...'].")
        self.asked.append(question)

    def number(
        self, name: str, expected: Any, *, within: float | None = None, **options: Unpack[Options]
    ) -> None:
        """A number: exact, or a decimal right to three significant figures, or else `within`."""
        exact = as_number(expected)
        wanted = "a number (exact, or a decimal with at least three significant figures)"
        if within is not None:
            wanted = f"a number (it may be off by {within:.2g})"
        elif exact == int(exact):
            wanted = "a number"
        judge = partial(judges.number, within=within)
        lazy = [number for number in (0, 1, 0.5) if not equal(number, exact)]
        forms = judges.number_forms(exact)
        self._ask(Question(name, wanted, expected, judge, options, forms, lazy))

    def estimate(
        self,
        name: str,
        expected: Any,
        *,
        trials: int,
        sd: float | None = None,
        **options: Unpack[Options],
    ) -> None:
        """A simulated chance, or the simulated mean of an outcome with standard deviation `sd`."""
        mean = float(as_number(expected))
        if trials < 1 or (sd is None and not 0 < mean < 1):
            raise CardkitError(f"{name} needs trials of 1 or more and, unless it is a chance, sd=.")
        spread = math.sqrt(mean * (1 - mean)) if sd is None else float(sd)
        self.number(name, expected, within=STANDARD_ERRORS * spread / trials**0.5, **options)

    def expression(
        self,
        name: str,
        expected: Any,
        *,
        at: Mapping[str, Iterable[Any]] | None = None,
        **options: Unpack[Options],
    ) -> None:
        """A SymPy expression, compared by its values `at` some points of your choosing."""
        formula = expressions.as_expression(expected, expected)
        points = {str(symbol): list(values) for symbol, values in (at or {}).items()}
        symbols = listed(sorted(f"`{symbol}`" for symbol in formula.free_symbols))
        wanted = "a SymPy expression" + (symbols and f" in {symbols}")
        judge = partial(expressions.judge, at=points)
        lazy = [number for number in (0, 1) if formula != number]
        self._ask(Question(name, wanted, formula, judge, options, [formula], lazy))

    def function(
        self,
        name: str,
        model: Callable[..., Any],
        inputs: Iterable[Any],
        *,
        within: float = 0,
        ordered: bool = True,
        **options: Unpack[Options],
    ) -> None:
        """A function that agrees with `model` on each input (a tuple, if it takes several)."""
        needed = [p for p in inspect.signature(model).parameters.values() if p.default is p.empty]
        calls = [(given,) if len(needed) == 1 else tuple(given) for given in inputs]
        if not calls:
            raise CardkitError(f"The check for {name} needs some inputs to try.")
        same = partial(equal, within=within, ordered=ordered)
        judge = partial(judges.function, name=name, calls=calls, same=same)
        lazy = [always(judges.outcome(model, calls[0]))]
        self._ask(Question(name, "a function", model, judge, options, [], lazy))

    def rule(self, name: str, secret: Any, **options: Unpack[Options]) -> None:
        """A rule that means the same as `secret`, however it is worded."""
        wanted = 'a rule, such as `"card.rank > 7"`, or a function of `line` and `card`'
        lazy = [always(True), always(False)]
        self._ask(Question(name, wanted, secret, judges.rule, options, [secret], lazy))

    def choice(
        self, name: str, expected: Any, among: Sequence[str] = "abcd", **options: Unpack[Options]
    ) -> None:
        """One of some letters or words, or several of them."""
        right = judges.chosen(expected, among)
        wanted = f"your choice among {listed(among)}, in quotes"
        judge = partial(judges.choice, options=among)
        forms = [[option.upper() for option in sorted(right)]]
        lazy = [list(among), *(option for option in among if {option.casefold()} != right)]
        self._ask(Question(name, wanted, expected, judge, options, forms, lazy))

    def cards(
        self, name: str, expected: Any, *, ordered: bool = False, **options: Unpack[Options]
    ) -> None:
        """One card or several."""
        hand = cards(expected)
        judge = partial(judges.cards, ordered=ordered)
        forms = [[card.name for card in hand]]
        wanted = 'a card or cards, written like `"10H"` or `"10H JS"`'
        self._ask(Question(name, wanted, hand, judge, options, forms, [[]] if hand else []))

    def value(
        self,
        name: str,
        expected: Any,
        *,
        within: float = 0,
        ordered: bool = True,
        **options: Unpack[Options],
    ) -> None:
        """A list, set, dictionary, distribution, word or truth value."""
        judge = partial(judges.value, within=within, ordered=ordered)
        expected = plain(expected)
        wanted = "your answer" + (f" (numbers may be off by {within:.2g})" if within else "")
        others = [x for x in LAZY if not equal(x, expected, rounded=True)]
        lazy = [] if isinstance(expected, bool) else others
        self._ask(Question(name, wanted, expected, judge, options, [expected], lazy))

    def custom(self, name: str, test: Callable[[Any], object], **options: Unpack[Options]) -> None:
        """A bot, or anything else: `test(answer)` returns a sentence if something is wrong."""

        def judge(answer: Any, _: None) -> str | None:
            return judges.custom(answer, test)

        lazy = [*LAZY, *map(always, (0, 1, True, False, None))]
        question = Question(name, "your answer", None, judge, options, [], lazy)
        question.names_mistakes = True
        self._ask(question)

    def written(self, name: str, rubric: Sequence[str], **options: Unpack[Options]) -> None:
        """A few sentences, shown beside the solution's and marked by a person."""
        self._ask(Question(name, "your answer in words", None, judges.text, options, rubric=rubric))

    def log(
        self,
        name: str,
        rubric: Sequence[str],
        *,
        read: Callable[[str], object] = str,
        **options: Unpack[Options],
    ) -> None:
        """The text of a log, marked by a person. `read` raises if it is not such a log."""

        def judge(answer: Any, _: None) -> None:
            judges.text(answer)
            read(answer)

        self._ask(Question(name, "the text of your log", None, judge, options, rubric=rubric))


KINDS = tuple(name for name in vars(Kinds) if not name.startswith("_"))
