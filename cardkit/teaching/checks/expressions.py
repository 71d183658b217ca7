"""Reading a formula as people type it, and comparing two by their values at well-chosen points."""

import math
import re
import unicodedata
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

from cardkit.chance import generator, pick
from cardkit.errors import CardkitError, listed, quoted
from cardkit.inputs import MAX_TEXT
from cardkit.teaching.checks.equal_answers import as_number, equal, shown

MAX_POINTS = 60
MAX_ROWS = 5_000  # of a truth table
MAX_DIGITS = 100_000
SPELLINGS = {  # SymPy's name for a function, and the others that people use
    "binomial": "C comb choose nCr binom",
    "ff": "P perm nPr",
    "Max": "max",
    "Min": "min",
    "ceiling": "ceil",
}
SIGNS = str.maketrans({"^": "**", "−": "-", "–": "-", "×": "*", "·": "*", "÷": "/", "⁄": "/"})


def judge(answer: Any, expected: Any, at: Mapping[str, Sequence[Any]]) -> str | None:
    import sympy

    got, wanted = as_expression(answer, expected), as_expression(expected, expected)
    names = sorted({str(symbol) for symbol in wanted.free_symbols} | set(at))
    if strangers := sorted({str(symbol) for symbol in got.free_symbols} - set(names)):
        if isinstance(answer, str):
            raise CardkitError(f"The answer should not depend on {listed(strangers)}.")
        return f"The answer should not depend on {listed(strangers)}."
    ranges = [at.get(name) or _usual_values(name, wanted, got) for name in names]
    most = MAX_POINTS if isinstance(wanted, sympy.Expr) else MAX_ROWS
    if math.prod(map(len, ranges)) <= most:
        points = list(product(*ranges))
    else:
        rng = generator("points")
        points = [tuple(values[0] for values in ranges)]
        points += [tuple(pick(values, rng) for values in ranges) for _ in range(most)]
    tried = False
    for values in points:
        point = dict(zip(names, values, strict=True))
        if (should := _value_at(wanted, point)) is None:
            continue
        tried = True
        if (does := _value_at(got, point)) is None or not equal(does, should):
            gives = "has no value" if does is None else f"gives {shown(does)}"
            if not names:
                return f"Your expression {gives}."
            where = listed(f"{name} = {value}" for name, value in point.items())
            return f"At {where}, your expression {gives}, not {shown(should)}."
    if not tried:
        raise CardkitError("The check has no point to compare at. Its author should give `at=`.")
    return None


def _usual_values(name: str, wanted: Any, got: Any) -> list[Any]:
    """1 to 12; fractions too, unless the symbol counts something; and both sides of any corner."""
    import sympy as s

    if not isinstance(wanted, s.Expr) and not wanted.atoms(s.Rel):
        return [False, True]

    def parts(*kinds: type) -> list[Any]:
        return [part for formula in (wanted, got) for part in formula.atoms(*kinds)]

    symbol = next(symbol for symbol in wanted.free_symbols if str(symbol) == name)
    counts = parts(s.binomial, s.factorial, s.ff, s.floor, s.ceiling, s.Mod, s.Sum, s.Product)
    counts += [power.exp for power in parts(s.Pow)]
    counted = {str(inner) for part in counts for inner in part.free_symbols}
    corners = s.Max, s.Min, s.Abs, s.Piecewise, s.Rel
    values = list(map(s.Integer, range(1, 13)))
    numbers = {abs(n) for part in parts(*corners) for n in part.atoms(s.Number)}
    values += [s.floor(n) + 1 for n in sorted(numbers) if 12 <= n <= 1000]
    if not (symbol.is_integer or name in counted or name.lower() in list("ijkmn")):
        values += [s.Rational(n, 20) for n in (1, 4, 7, 9, 11, 14, 19)]
        if wanted.atoms(*corners) and not symbol.is_nonnegative:
            values += [s.Rational(-1, 2), s.Integer(-3)]
    return values


def as_expression(value: Any, model: Any) -> Any:
    """A SymPy expression. In text, the model's symbols win over SymPy's own N, S and E.

    >>> as_expression("C(3n, 3) + k²", None)
    k**2 + binomial(3*n, 3)
    """
    import sympy

    try:
        if isinstance(value, str):
            value = _worked_out(_parsed(value, model), {})
        value = sympy.sympify(value, strict=True)
        return value.doit() if isinstance(value, sympy.Expr) else sympy.And(value, True)
    except CardkitError:
        raise
    except Exception:
        raise CardkitError(f"{quoted(value)} is not a SymPy expression.") from None


def _parsed(text: str, model: Any) -> Any:
    """The formula as it was typed, with nothing worked out yet."""
    import sympy
    from sympy.parsing import sympy_parser as parser

    if len(text) > MAX_TEXT:
        raise CardkitError(f"That formula is over the limit of {MAX_TEXT:,} characters.")
    text = re.sub("[⁰¹²³⁴-⁹⁺⁻ⁿⁱᵏᵐˣ]+", r"^(\g<0>)", text.strip())
    text = re.sub("[¼-¾⅐-⅞]", r"(\g<0>)", re.sub(r"√(\w+)?", _root, text))
    text = unicodedata.normalize("NFKC", text).translate(SIGNS)
    text = re.sub(r"\b(\w+) choose (\w+)", r"binomial(\1, \2)", text)
    symbols = {str(symbol): symbol for symbol in getattr(model, "free_symbols", ())}
    known = {
        other: getattr(sympy, name)
        for name, others in SPELLINGS.items()
        for other in others.split()
        if re.search(rf"{other} *\(", text)
    }
    steps = parser.standard_transformations
    if not re.search("[&|~]", text):  # SymPy would read "a & ~b" as a product
        run_together = parser.split_symbols_custom(lambda name: set(name) <= symbols.keys())
        steps += (run_together, parser.implicit_multiplication)
    with sympy.evaluate(False):
        return parser.parse_expr(text, known | symbols, steps)


def _root(found: re.Match[str]) -> str:
    return f" sqrt({found[1]})" if found[1] else " sqrt"


def _worked_out(formula: Any, point: Mapping[str, Any]) -> Any:
    """A formula from the inside out, so that a vast number is refused before it is made."""
    import sympy as s

    if not getattr(formula, "args", None):
        return s.sympify(point.get(str(formula), formula)) if point else formula
    if getattr(formula, "bound_symbols", None):  # a sum's own variable takes no value
        return formula.subs({x: point[str(x)] for x in formula.free_symbols if str(x) in point})
    parts = [_worked_out(part, point) for part in formula.args]
    if all(part.is_number and part.is_finite for part in parts if isinstance(part, s.Expr)):
        digits = 0
        if formula.is_Pow and parts[0] not in (0, 1, -1):
            size = max(abs(whole) for whole in parts[0].as_numer_denom())
            digits = abs(parts[1]) * s.log(size, 10)
        elif isinstance(formula, s.factorial | s.factorial2 | s.gamma | s.binomial | s.ff):
            digits = abs(parts[-1]) * s.log(abs(parts[0]) + 1, 10)
        if s.N(digits) > MAX_DIGITS:
            raise CardkitError(f"That formula is over the limit of {MAX_DIGITS:,} digits.")
    return formula.func(*parts)


def _value_at(formula: Any, point: Mapping[str, Any]) -> Any:
    import sympy

    try:
        value = _worked_out(formula, point)
        return bool(value) if value is sympy.true or value is sympy.false else as_number(value)
    except (ValueError, TypeError, ZeroDivisionError):
        return None
