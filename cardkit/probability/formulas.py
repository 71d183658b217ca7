"""The formulas behind the counts, as SymPy expressions with their binomials left standing."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from cardkit.errors import CardkitError
from cardkit.inputs import chance, whole
from cardkit.probability.counting import Term, check_cases, splits
from cardkit.probability.distribution import Distribution
from cardkit.probability.outcomes import as_event

MAX_TERMS = 60


class Count(Distribution):
    """A distribution that was counted with binomial coefficients, and can show how."""

    _terms: Callable[[Any], Iterable[Term]]
    _cases: Term

    @staticmethod
    def _with(ways: dict[Any, int], terms: Callable[[Any], Iterable[Term]], cases: Term) -> Count:
        made = Count._of(ways)
        vars(made).update(_terms=terms, _cases=cases)
        return made

    def formula(self, event: Any) -> Any:
        """The chance of an event as a SymPy formula. For a plain count it may be a symbol.

        >>> from cardkit.probability import Draw
        >>> Draw(13).count("hearts").formula(4)
        (binomial(13, 4)*binomial(39, 9))/binomial(52, 13)
        """
        if getattr(event, "free_symbols", None):
            if getattr(self._terms, "func", None) is not count_terms:
                raise CardkitError(
                    "Only a count of one kind of card can be a symbol. Give numbers."
                )
            return _ratio(list(self._terms(event)), self._cases)
        happens = as_event(event, self)
        every = (term for outcome in self if happens(outcome) for term in self._terms(outcome))
        if len(terms := list(islice(every, MAX_TERMS + 1))) > MAX_TERMS:
            raise CardkitError(
                f"That formula has over {MAX_TERMS} terms. Ask for fewer outcomes, or for the "
                "opposite event; .probability() gives the value without the formula."
            )
        return _ratio(terms, self._cases)


def choose(n: Any, k: Any) -> Any:
    """The binomial coefficient "n choose k", left standing. Either may be a symbol."""
    import sympy

    return sympy.binomial(_size(n, "n"), _size(k, "k"), evaluate=False)


def hypergeometric(k: Any, *, hand: Any, wanted: Any, pack: Any = 52) -> Any:
    """The chance of exactly k wanted cards in a hand. Each size is a number or a symbol.

    >>> hypergeometric(0, hand="n", wanted=4)
    (binomial(4, 0)*binomial(48, n))/binomial(52, n)
    """
    pack = _size(pack, "The pack")
    hand, wanted = _size(hand, "The hand", pack), _size(wanted, "The number wanted", pack)
    return _ratio(list(count_terms(pack, wanted, hand, _size(k, "k"))), ((pack, hand),))


def binomial_law(k: Any, *, tries: Any, p: Any) -> Any:
    """The chance of exactly k successes in independent tries that each have chance p."""
    import sympy

    tries = _size(tries, "The number of tries")
    k = _size(k, "k", tries)
    p = _symbol(p) or sympy.Rational(chance(p))
    powers = sympy.Pow(p, k, evaluate=False), sympy.Pow(1 - p, tries - k, evaluate=False)
    return sympy.Mul(choose(tries, k), *powers, evaluate=False)


def _symbol(value: Any) -> Any:
    import sympy

    if isinstance(value, str) and value.isidentifier():
        return sympy.Symbol(value)
    return value if getattr(value, "free_symbols", None) else None


def _size(value: Any, what: str, most: Any = None) -> Any:
    return _symbol(value) or whole(value, what, 0, most if isinstance(most, int) else None)


def _ratio(terms: Sequence[Term], cases: Term) -> Any:
    import sympy

    def product(term: Term) -> Any:
        factors = [
            sympy.Pow(sympy.binomial(n, k, evaluate=False), times, evaluate=times == 1)
            for (n, k), times in Counter(term).items()
        ]
        return sympy.Mul(*factors, evaluate=False)

    if not terms:
        return sympy.Integer(0)
    above = sympy.Add(*map(product, terms), evaluate=False)
    return sympy.Mul(above, sympy.Pow(product(cases), -1, evaluate=False), evaluate=False)


# For each kind of count, the products of binomials that add up to the ways to get one outcome.


def count_terms(pack: Any, wanted: Any, hand: Any, k: Any) -> Iterator[Term]:
    yield (wanted, k), (pack - wanted, hand - k)


def counts_terms(classes: dict[Any, int], hand: int, counts: Sequence[int]) -> Iterator[Term]:
    for tried, split in enumerate(splits(hand, list(classes.values()))):
        check_cases(tried)
        taken = list(zip(classes, split, strict=True))
        if all(sum(k for kind, k in taken if kind[i]) == n for i, n in enumerate(counts)):
            yield tuple(zip(classes.values(), split, strict=True))


def shape_terms(groups: Sequence[int], shape: Sequence[int]) -> Iterator[Term]:
    """Choose which groups give the largest number, then their cards; and so on down the shape."""
    if not shape:
        yield ()
        return
    k, tied, free = shape[0], shape.count(shape[0]), Counter(groups)
    large = [n for n in free if n >= k]
    for split in splits(tied, [free[n] for n in large]):
        chosen = Counter({n: m for n, m in zip(large, split, strict=True) if m})
        term = [f for n, m in chosen.items() for f in [(free[n], m), *[(n, k)] * m]]
        for rest in shape_terms(list((free - chosen).elements()), shape[tied:]):
            yield (*term, *rest)


def wait_terms(pack: int, wanted: int, drawn: int, nth: int, place: int | None) -> Iterator[Term]:
    """The wanted cards take places in the pack: some before this place, and the rest after."""
    if place is None:
        for k in range(min(nth, wanted + 1)):
            yield (drawn, k), (pack - drawn, wanted - k)
    elif nth <= wanted:
        before = ((place - 1, nth - 1),) if nth > 1 else ()
        yield (*before, (pack - place, wanted - nth))


def deal_terms(pack: int, wanted: int, sizes: Sequence[int], held: Sequence[int]) -> Iterator[Term]:
    rest = ((pack - sum(sizes), wanted - sum(held)),) if pack > sum(sizes) else ()
    yield (*zip(sizes, held, strict=True), *rest)
