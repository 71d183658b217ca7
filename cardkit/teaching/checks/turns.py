"""A lesson's "Your turn" cells: the student writes a function, and the lesson goes on to use it."""

import ast
import inspect
import re
import textwrap
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import wraps
from typing import Any, Unpack

from cardkit.errors import CardkitError, listed
from cardkit.markup import tag
from cardkit.teaching.checks import feedback
from cardkit.teaching.checks.feedback import Result
from cardkit.teaching.checks.question_kinds import Kinds, Options, Question

Function = Callable[..., Any]


@dataclass
class Turn:
    question: Question
    model: Function
    status: str = "blank"  # of the student's last try

    @property
    def answer(self) -> str:
        """The model's code, under the name that the student uses."""
        return re.sub(rf"\b{self.model.__name__}\b", self.question.name, _source(self.model))


class Turns:
    """`your_turn`. One cell says what to `expect`, and the student's cell ends with `check`.

    >>> def model_double(n):
    ...     return 2 * n
    >>> your_turn.expect("double", model_double, inputs=[2, 3], hints=["Multiply."])
    >>> def double(n):
    ...     return n * n
    >>> double = your_turn.check(double)
    ✗ double: Not yet. `double(3)` gave `9`, but should give `6`.
    Until yours is right, the cells below use a model `double`.
    >>> double(3)
    6
    """

    def __init__(self) -> None:
        self.turns: dict[str, Turn] = {}
        self._called: dict[str, None] = {}  # whose functions the running cell has called, in order

    def expect(
        self,
        name: str,
        model: Function,
        inputs: Iterable[Any] = (),
        *,
        test: Callable[[Function], object] | None = None,
        within: float = 0,
        ordered: bool = True,
        **options: Unpack[Options],
    ) -> None:
        """Set a turn: a function that agrees with `model` on the inputs, or that passes `test`."""
        if not inspect.isfunction(model) or model.__name__ == "<lambda>":
            raise CardkitError(f"Write the model for {name} with def, as in def model_{name}(...):")
        kinds = Kinds()
        if test is None:
            kinds.function(name, model, inputs, within=within, ordered=ordered, **options)
        else:
            kinds.custom(name, test, **options)
        self.turns[name] = Turn(kinds.asked[0], model)
        if shell := feedback.shell():  # registering twice changes nothing
            shell.events.register("pre_run_cell", self._forget_calls)
            shell.events.register("post_run_cell", self._say_whose)

    def check(self, function: Function) -> Function:
        """Say whether the student's function is right. Gives it back if so, or else the model."""
        name = getattr(function, "__name__", "")
        if not callable(function) or name == "<lambda>":
            raise CardkitError("A turn is a function. Keep the line that starts with def.")
        if name not in self.turns:
            raise CardkitError(
                f"The turn called {name} is not set up: was the folded cell above it skipped? "
                "Choose Run > Run All Above Selected Cell, and then run this cell again. Keep the "
                "function's name as it was."
            )
        turn = self.turns[name]
        result = turn.question.mark(... if _has_gap(function) else function)
        if result.status == "blank":
            words = "Write your code in place of `...`, and run this cell again."
            result = replace(result, message=words)
        turn.status = result.status
        _report(result, turn.answer)
        self._called.clear()
        chosen = function if result.passed else turn.model
        whose = f"your `{name}`" if result.passed else f"the model `{name}`"

        @wraps(chosen)
        def noted(*arguments: Any, **keywords: Any) -> Any:
            self._called[whose] = None
            return chosen(*arguments, **keywords)

        noted.__name__ = name
        return noted

    def _forget_calls(self, _: object) -> None:
        self._called.clear()

    def _say_whose(self, _: object) -> None:
        if self._called:
            words = f"This cell used {listed(self._called)}."
            feedback.show(words, tag("small", feedback.marked_up(words)))


def _report(result: Result, answer: str) -> None:
    if result.passed:
        after = f"The cells below use your `{result.name}` when you run them."
    else:
        after = f"Until yours is right, the cells below use a model `{result.name}`."
    style = "white-space:pre-wrap;margin:.3em 0;background:none"
    code = tag("pre.tex2jax_ignore.mathjax_ignore", answer, style=style)
    feedback.show(f"{result}\n{after}", result.html(("Answer", code), after))


def _source(function: Function) -> str:
    try:
        return textwrap.dedent(inspect.getsource(function)).rstrip()
    except (OSError, TypeError):  # it was not typed in a cell or a file
        return ""


def _has_gap(function: Function) -> bool:
    """Is a `...` left in it? Such a function is not called, since its loop may never end.

    Only calling it can show whether a `return ...` is ever reached.
    """
    try:
        parts = list(ast.walk(ast.parse(_source(function))))
    except SyntaxError:  # an indented function with a string that is not
        return False
    returned = [part.value for part in parts if isinstance(part, ast.Return)]
    gaps = (part for part in parts if isinstance(part, ast.Constant) and part.value is ...)
    return any(gap not in returned for gap in gaps)


your_turn = Turns()
