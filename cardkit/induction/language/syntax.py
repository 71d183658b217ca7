"""From text as people type it to Python's syntax tree, with a caret under any mistake."""

import ast
import re
import unicodedata
from collections.abc import Iterator
from threading import Lock

from cardkit.card import Suit
from cardkit.errors import CardkitError

MAX_LENGTH = 2000
MAX_DEPTH = 50
EXAMPLE = "card.color != last.color"
TOO_DEEP = f"That rule nests too deeply. Use at most {MAX_DEPTH} levels."
_PARSING = Lock()  # in some Pythons, ast.parse fails if two threads are in it at once

# What people type, and what Python calls it.
_REPAIRS = {
    **dict.fromkeys(("=", "==="), "=="),
    **dict.fromkeys(("≠", "<>", "!==", "=/=", "~="), "!="),
    **dict.fromkeys(("≤", "=<"), "<="),
    **dict.fromkeys(("&", "&&", "∧"), " and "),
    **dict.fromkeys(("|", "||", "∨"), " or "),
    **dict.fromkeys(("!", "¬"), " not "),
    **dict.fromkeys("−–—", "-"),
    **dict.fromkeys("'\"‘’“”", "'"),
    **dict.fromkeys("`\\\ufe0e\ufe0f\ufeff\u200b\u200c\u200d\u200e\u200f", ""),
    **{suit.symbol: f" {suit} " for suit in Suit},
    **{outline: f" {suit} " for suit, outline in zip(Suit, "♤♡♢♧", strict=True)},
    **dict.fromkeys(("≥", "=>"), ">="),
    **{"×": "*", "÷": "/", "²": "**2", "mod": "%", "∈": " in ", "∉": " not in "},
}
_TOKEN = re.compile(r"#.*|=/=|[=!]==?|<>|=[<>]|~=|[<>]=|&&|\|\||[^\W²]+|(?s:.)")
_OPENING = re.compile(r"[\s`\ufeff]*(lambda\s+line\s*,\s*card\s*:|return\b)", re.IGNORECASE)
_CHOICE = "Write a choice as: card.red if last.odd else card.black"
_HINTS = {
    r"\b(then|elif|otherwise)\b|^\s*if\b|\?": _CHOICE,
    r"\b0\d": "Write a number without a 0 in front.",
    r"\b(and|or)\s*[<>=!]": "Each side of 'and' or 'or' is a whole test: "
    "card.rank > 3 and card.rank < 9",
    r"\b\d+[shdc]\b": "Put a card in quotes: card == '10H'",
    r"\bdef\b": "Pass a Python function itself, without quotes.",
}


class Source:
    """The text of a rule, which can point at any part of itself."""

    def __init__(self, text: str) -> None:
        if len(text) > MAX_LENGTH:
            raise CardkitError(f"That rule is too long. Use at most {MAX_LENGTH:,} characters.")
        self.text = text
        self.python = ""
        self.origins: list[int] = []  # for each character of the Python, its place in the text
        for start, token in self._tokens():
            if self.python or (token := token.lstrip()):
                self.python += token
                self.origins += [start] * len(token)
        self.origins.append(len(text.rstrip()))
        self.python = self.python.rstrip(" .;")

    def _tokens(self) -> Iterator[tuple[int, str]]:
        opening = _OPENING.match(self.text)
        for found in _TOKEN.finditer(self.text, opening.end() if opening else 0):
            token = found[0] if found[0] in _REPAIRS else unicodedata.normalize("NFKC", found[0])
            token = _REPAIRS.get(token.lower(), token.lower())
            if token.startswith("#") or token.isspace():
                token = " "
            if not (token.isascii() and token.isprintable()):
                raise self._point(found.start(), found.end(), f"A rule cannot use {found[0]!r}.")
            yield found.start(), token

    def read(self) -> ast.expr:
        if not self.python:
            raise CardkitError(f"The rule is empty. Write a test of the card, such as: {EXAMPLE}")
        self._check_brackets()
        # Python only warns of some of these, and the warning would reach the student.
        unquoted = re.sub("'[^']*'", lambda quote: " " * len(quote[0]), self.python)
        if joined := re.search(r"\b\d+\.?[a-z_]\w*", unquoted):
            hint = self._hint("Put a space or a sign after the number.")
            raise self._span(*joined.span(), hint)
        try:
            with _PARSING:
                tree = ast.parse(self.python, mode="eval").body
        except SyntaxError as error:
            raise self._explain(error) from None
        except (RecursionError, MemoryError):
            raise CardkitError(TOO_DEEP) from None
        level: list[ast.AST] = [tree]
        for _ in range(2 * MAX_DEPTH):
            level = [child for node in level for child in ast.iter_child_nodes(node)]
        if level:
            raise CardkitError(TOO_DEEP)
        return tree

    def _check_brackets(self) -> None:
        opened: list[int] = []
        for at, sign in enumerate(self.python):
            if sign in "([{":
                opened.append(at)
                if len(opened) > MAX_DEPTH:
                    raise CardkitError(TOO_DEEP)
            elif sign in ")]}":
                partner = self.python[opened.pop()] if opened else ""
                if partner + sign not in ("()", "[]", "{}"):
                    raise self._span(at, at + 1, f"This {sign!r} has no partner before it.")
        if opened:
            raise self._span(opened[-1], opened[-1] + 1, "This bracket is never closed.")

    def _explain(self, error: SyntaxError) -> CardkitError:
        at = min(error.offset - 1, len(self.python)) if error.offset else len(self.python)
        if "else" in error.msg:
            message = f"This 'if' has no 'else'. {_CHOICE} (or else True, to allow any card)."
            at = max(self.python.rfind("if "), 0)
        elif "string" in error.msg:
            message = "This quote is never closed."
        elif at >= len(self.python):
            message = "The rule stops too soon: something must come next."
        else:
            message = f"This cannot be read. A rule is a test written as in Python: {EXAMPLE}"
        return self._span(at, at + 1, self._hint(message))

    def _hint(self, otherwise: str) -> str:
        return next((h for sign, h in _HINTS.items() if re.search(sign, self.python)), otherwise)

    def mistake(self, node: ast.expr, message: str, *, tail: int = 0) -> CardkitError:
        """The error that points at a node, or at so many characters at its end."""
        end = node.end_col_offset or 0
        return self._span(end - tail if tail else node.col_offset, end, message)

    def _span(self, start: int, end: int, message: str) -> CardkitError:
        last = self.origins[min(end, len(self.origins)) - 1]
        token = _TOKEN.match(self.text, last)
        return self._point(self.origins[start], token.end() if token else last + 1, message)

    def _point(self, start: int, end: int, message: str) -> CardkitError:
        shown = "".join(sign if sign.isprintable() else " " for sign in self.text)
        left = max(start - 50, 0)
        right = left + 90
        before, after = "…" if left else "", "…" if right < len(shown) else ""
        excerpt = before + shown[left:right].rstrip() + after
        carets = " " * (len(before) + start - left) + "^" * max(min(end, right) - start, 1)
        return CardkitError(f"{message}\n    {excerpt}\n    {carets}")
