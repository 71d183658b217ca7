"""The two ways to give a verdict: from a rule's tree, or by asking a Python function."""

import inspect
import traceback
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, lru_cache
from math import inf
from pathlib import Path

from cardkit.card import PACK, Card, Hand
from cardkit.errors import CardkitError, quoted
from cardkit.induction.language.compiler import NO_ANSWER, Step, compiled
from cardkit.induction.language.line_memory import ALL_DIFFERENT, Memory, memory_of, seen_in
from cardkit.induction.language.lines_and_masks import EVERY_CARD, Line
from cardkit.induction.language.mask_compiler import Masker, masker
from cardkit.induction.language.reader import read
from cardkit.induction.language.tree import Node


class TextJudge:
    def __init__(self, tree: Node) -> None:
        self.tree = tree
        self.text = self.source = str(tree)
        self._step = compiled(tree)

    def allows(self, line: Line, card: Card) -> bool:
        step = self._step if line else self._step_with_no_starter
        try:
            return step({"line": line, "card": card})  # type: ignore[no-any-return]
        except NO_ANSWER:
            return True  # a rule that asks a question with no answer allows the card

    @cached_property
    def _step_with_no_starter(self) -> Step:
        return compiled(_by_place(self.tree))

    @cached_property
    def memory(self) -> Memory:
        return memory_of(self.tree)

    @cached_property
    def _masker(self) -> Masker:
        return masker(self.tree)

    def mask(self, line: Line) -> int:
        if not line:  # the one line on which even `last` has no answer
            return sum(1 << card.index for card in PACK if self.allows(line, card))
        _, failed = self._masker({"line": line})
        return EVERY_CARD ^ failed

    def effort(self, length: int) -> int:
        """Roughly the steps that a mask takes on a line of this length."""
        loops = [node for node in self.tree.walk() if node.op == "for" and node.length > 50]
        if not loops:
            return self.tree.cost
        about_card = any("card" in loop.sources for loop in loops)
        repeats = len(set(seen_in(self.tree, "card"))) if about_card else 1
        return 1 + self.tree.cost * repeats * (length + 2) // 50


def _by_place(node: Node) -> Node:
    """The tree with line[-1] for `last` and line[0] for `first`, which are known to fail."""
    if node.op in ("last", "first"):
        return Node("item", (Node("line"), Node("const", value=node.place)))
    return replace(node, args=tuple(map(_by_place, node.args)))


@lru_cache(maxsize=512)
def text_judge(text: str) -> TextJudge:
    return TextJudge(read(text))


class FunctionJudge:
    text = None

    def __init__(self, function: Callable[[Hand, Card], object]) -> None:
        self.source = function
        self.name: str = getattr(function, "__name__", type(function).__name__)
        self._called = "" if self.name == "<lambda>" else f" {self.name}"
        try:
            inspect.signature(function).bind("line", "card")
        except TypeError:
            raise CardkitError(
                "A rule takes the line and the card, but "
                f"{self.name.replace('<lambda>', 'this lambda')} does not. "
                "Start it like this: def rule(line, card):"
            ) from None
        except ValueError:
            pass  # some built-in functions do not say what they take

    @cached_property
    def memory(self) -> Memory:
        """Nothing is known of what a function looks at, so the whole line may matter."""
        memory = Memory()
        memory.keep_opening(inf, ALL_DIFFERENT)
        return memory

    def effort(self, length: int) -> int:
        return 100 + length

    def allows(self, line: Line, card: Card) -> bool:
        return self._ask(Hand(line), card)

    def mask(self, line: Line) -> int:
        hand = Hand(line)
        return sum(1 << card.index for card in PACK if self._ask(hand, card))

    def _ask(self, line: Hand, card: Card) -> bool:
        try:
            verdict = self.source(line, card)
        except Exception as error:
            raise CardkitError(f"{self._asked(line, card)} {_failure(error)}") from error
        if isinstance(verdict, bool):
            return verdict
        if type(verdict).__module__ == "numpy" and type(verdict).__name__ in ("bool", "bool_"):
            return bool(verdict)
        hint = "Is a 'return' missing?" if verdict is None else "Compare it with something."
        raise CardkitError(
            f"{self._asked(line, card)} returned {quoted(verdict)}, not True or False. {hint}"
        )

    def _asked(self, line: Hand, card: Card) -> str:
        shown = f"… {line[-20:]}" if len(line) > 20 else str(line) or "(empty)"
        return f"Asked whether {card} may follow the line {shown}, the rule{self._called}"

    def __str__(self) -> str:
        """The first paragraph of the function's docstring, if it has one."""
        doc = inspect.getdoc(self.source) if inspect.isroutine(self.source) else None
        if doc:
            return " ".join(doc.split("\n\n")[0].split())
        return f"Play a card that the Python function{self._called} allows."


def _failure(error: Exception) -> str:
    """What went wrong, and on which line of the rule's own code."""
    message = f"raised {type(error).__name__}: {str(error)[:300]}"
    frames = traceback.extract_tb(error.__traceback__)[1:]
    own = [frame for frame in frames if frame.filename == frames[0].filename]
    if own and own[-1].line and Path(own[-1].filename).parent != Path(__file__).parent:
        message += f"\n    line {own[-1].lineno}: {own[-1].line}"
    if isinstance(error, IndexError):
        message += (
            "\nThe line may be just the starter. Check len(line) before looking further back."
        )
    return message


Judge = TextJudge | FunctionJudge
