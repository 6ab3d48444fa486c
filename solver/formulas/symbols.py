"""The symbols that formulas are written in, and our exact numbers as sympy's."""

from collections.abc import Iterable
from fractions import Fraction

import sympy

from solver.output.equations import Expr

# With no assumptions, so that they equal the symbols that `sympify` makes of these names.
FACES, ROLLS, BONUS, Z = sympy.symbols("faces rolls bonus z")


def rational(value: Fraction | int) -> Expr:
    return sympy.Rational(*value.as_integer_ratio())


def generating(chances: Iterable[tuple[Expr, Fraction]]) -> Expr:
    """The sum of each chance times z to the power of its score."""
    return sympy.Add(*(rational(chance) * Z**score for score, chance in chances))
