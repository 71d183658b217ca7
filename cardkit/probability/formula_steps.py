"""A formula worked out a step at a time: formula, numbers, fraction, decimal, "1 in n"."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

from cardkit.errors import CardkitError, quoted, unknown
from cardkit.inputs import exact
from cardkit.probability.outcomes import decimal

MAX_DIGITS = 40


@dataclass(frozen=True, repr=False)
class Steps:
    """The working, typeset in a notebook. `value` is where it ends."""

    value: Any
    lines: tuple[tuple[str, str, str], ...]  # the sign, and the step as text and in LaTeX

    def __repr__(self) -> str:
        return "\n".join(f"{sign} {text}".strip() for sign, text, _ in self.lines)

    def _repr_latex_(self) -> str:
        signs = {"": "", "=": "=", "≈": r"\approx"}
        (_, _, first), *rest = self.lines
        steps = [f"{signs[sign]} {latex}" for sign, _, latex in rest]
        if len(" ".join(text for _, text, _ in self.lines)) < 170:
            return rf"$\displaystyle {first} {' '.join(steps)}$"
        body = r" \\[4pt] & ".join([first, *steps])
        return rf"$\displaystyle \begin{{aligned}} & {body} \end{{aligned}}$"


def steps(formula: Any, **values: Any) -> Steps:
    """Work out a formula, after giving these values to its symbols.

    >>> from cardkit.probability import hypergeometric
    >>> steps(hypergeometric(2, hand="n", wanted=4), n=5)
    (C(4, 2)*C(48, n - 2))/C(52, n)
    = (C(4, 2)*C(48, 3))/C(52, 5)
    = (6*17296)/2598960
    = 2162/54145
    ≈ 0.03993
    ≈ 1 in 25.04
    """
    import sympy

    # Text is read as a number only: SymPy would run it as code.
    formula = formula if isinstance(formula, sympy.Expr) else sympy.Rational(exact(formula))
    symbols = {str(symbol): symbol for symbol in formula.free_symbols}
    if strays := values.keys() - symbols.keys():
        raise unknown("symbol", min(strays), sorted(symbols))
    given = {symbols[name]: sympy.Rational(exact(value)) for name, value in values.items()}
    filled = _rebuilt(formula, given, work_out=False)
    value = filled.doit()
    if value.has(sympy.nan, sympy.zoo):
        raise CardkitError(f"With {quoted(values)} the formula divides by 0. Try other values.")
    lines: dict[str, tuple[str, str, str]] = {}
    working = [formula, filled, _rebuilt(formula, given, work_out=True)]
    for step in [*working, value] if value.is_number else working:
        if all(max(abs(n.p), n.q) < 10**MAX_DIGITS for n in step.atoms(sympy.Rational)):
            text, latex = _written(step)
            lines.setdefault(text, ("=" if lines else "", text, latex))
    if value.is_Rational:
        value = exact(value)
        return Steps(value, (*lines.values(), *_rounded(value, first=not lines)))
    if value.is_number and value.is_real:
        lines[""] = ("≈", str(value.evalf(4)), sympy.latex(value.evalf(4)))
    return Steps(value, tuple(lines.values()))


def _rebuilt(formula: Any, given: dict[Any, Any], work_out: bool) -> Any:
    """The formula in the same order, with values put in, and its binomials worked out if asked."""
    import sympy

    if isinstance(formula, sympy.binomial):
        return sympy.binomial(*(part.subs(given) for part in formula.args), evaluate=work_out)
    if formula.is_Pow:
        base, power = _rebuilt(formula.base, given, work_out), formula.exp.subs(given)
        return sympy.Pow(base, power, evaluate=False)
    if formula.is_Add or formula.is_Mul:
        parts = (_rebuilt(part, given, work_out) for part in formula.args)
        return formula.func(*parts, evaluate=False)
    return formula.subs(given)


def _written(formula: Any) -> tuple[str, str]:
    """As text and in LaTeX, in the order it was built: SymPy's printers would rearrange it."""
    import sympy

    names: dict[Any, str] = {}

    def fixed(part: Any) -> Any:
        if isinstance(part, sympy.binomial):
            (n, top), (k, bottom) = map(_written, part.args)
            text, latex = f"C({n}, {k})", rf"\dbinom{{{top}}}{{{bottom}}}"
        elif part.is_Pow and part.base.is_Rational and not part.base.is_Integer:
            power, raised = _written(part.exp)
            text = f"({part.base})**{power if part.exp.is_Atom else f'({power})'}"
            latex = rf"\left({sympy.latex(part.base)}\right)^{{{raised}}}"
        elif part.is_Add and not part.has(sympy.binomial) and part.free_symbols:
            return part.func(*sorted(part.args, key=lambda t: str(t)[0] == "-"), evaluate=False)
        elif part.is_Add or part.is_Mul or part.is_Pow:
            return part.func(*map(fixed, part.args), evaluate=False)
        else:
            return part
        names[symbol := sympy.Symbol(text)] = latex
        return symbol

    kept = fixed(formula)
    latex = sympy.latex(kept, order="none", mul_symbol="dot", symbol_names=names)
    return sympy.sstr(kept, order="none"), latex


def _rounded(value: Fraction, first: bool) -> list[tuple[str, str, str]]:
    if value.denominator == 1 and not first:
        return []
    # Decimal, since a float would round a very small chance to 0.
    precise = Decimal(value.numerator) / value.denominator
    text = decimal(value) if 1e-4 <= abs(value) < 1e15 else f"{precise:.3e}"
    digits, _, power = text.replace(",", "{,}").partition("e")
    latex = rf"{digits} \times 10^{{{int(power)}}}" if power else digits
    lines = [("=" if Fraction(text.replace(",", "")) == value else "≈", text, latex)]
    if 1e-15 < value <= 0.5:
        odds = decimal(1 / value)
        sign = "=" if Fraction(odds.replace(",", "")) == 1 / value else "≈"
        lines.append((sign, f"1 in {odds}", rf"1 \text{{ in }} {odds.replace(',', '{,}')}"))
    return lines
