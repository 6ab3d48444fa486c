"""The symbols, and formulas as text."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import Any

import sympy
from sympy.printing.latex import LatexPrinter

Expr = Any  # sympy has no type information

# With no assumptions, so that they equal the symbols that `sympify` makes of these names.
FACES, ROLLS, BONUS, Z = sympy.symbols("faces rolls bonus z")
LATEX_NAMES = {symbol: rf"\mathit{{{symbol}}}" for symbol in (FACES, ROLLS, BONUS)}


def rational(value: Fraction | int) -> Expr:
    return sympy.Rational(*value.as_integer_ratio())


def generating(chances: Iterable[tuple[Expr, Fraction]]) -> Expr:
    """The sum of each chance times z to the power of its score."""
    return sympy.Add(*(rational(chance) * Z**score for score, chance in chances))


@contextmanager
def any_length() -> Iterator[None]:
    """sympy prints numbers with `str`, which Python refuses for more than 4,300 digits."""
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        yield
    finally:
        sys.set_int_max_str_digits(limit)


@any_length()
def as_text(expression: Expr) -> str:
    return str(expression)


@any_length()
def as_latex(expression: Expr) -> str:
    return str(Latex().doprint(expression))


class Latex(LatexPrinter):  # type: ignore[misc]
    """A fraction stands before what it multiplies, so that no power is set inside one."""

    def __init__(self) -> None:
        super().__init__({"symbol_names": LATEX_NAMES})

    def _print_Mul(self, product: Expr) -> str:
        number, rest = product.as_coeff_Mul()
        if number.q > 1 and (rest.is_Symbol or (rest.is_Pow and not rest.exp.is_negative)):
            return rf"{self._print(number)} \, {self._print(rest)}"
        return str(super()._print_Mul(product))
