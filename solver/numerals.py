"""Exact numbers: as text, however long, and over one denominator.

Long integers are worked on by GMP, which loads only when one comes up. Its integers act as `int`s
and are typed so. They stay inside the solvers: what leaves goes through `fraction` or `int`.
"""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from math import floor, lcm, log, log10
from numbers import Rational
from operator import mul
from typing import NamedTuple, cast

SHORT_BITS = 2000  # Python is as quick as GMP up to here, and can always print such an integer


def gmp(number: int, bits: float | None = None) -> int:
    """The number as an integer of GMP if it is long, or is for work on numbers of many `bits`.

    Sums and products with it are then GMP's too. Never divide one with `/`, which is slow and gives
    no Python float.
    """
    if (number.bit_length() if bits is None else bits) <= SHORT_BITS:
        return number
    from gmpy2 import mpz  # type: ignore[import-untyped]

    converted: int = mpz(number)
    return converted


@Rational.register
class _InLowestTerms(NamedTuple):
    """A `Fraction` takes the terms of any other `Rational` as they are, without reducing them."""

    numerator: int
    denominator: int


def fraction(numerator: int, denominator: int) -> Fraction:
    """A plain `Fraction` of plain `int`s, from integers of any length and of either kind."""
    if denominator.bit_length() <= SHORT_BITS:
        return Fraction(int(numerator), int(denominator))
    from gmpy2 import mpq

    terms = map(int, mpq(numerator, denominator).as_integer_ratio())
    return Fraction(cast(Rational, _InLowestTerms(*terms)))


def digits(number: int) -> str:
    """`str(number)`, without Python's limit on its length."""
    return str(gmp(number))


def exact(value: Fraction | int) -> str:
    """A number in lowest terms: `287/36`, `7`."""
    above, below = value.as_integer_ratio()
    return digits(above) if below == 1 else f"{digits(above)}/{digits(below)}"


def decimal(value: Fraction | int, places: int) -> str:
    """A number rounded to some decimal places, halves away from zero."""
    above, below = value.as_integer_ratio()
    rounded = (2 * abs(above) * 10**places + below) // (2 * below)
    text = digits(rounded).zfill(places + 1)
    sign = "-" if above < 0 and rounded else ""
    return f"{sign}{text[:-places]}.{text[-places:]}" if places else sign + text


def rounded(value: Fraction) -> Fraction:
    """A value that was worked out in floats, as a decimal of 13 significant digits. Near 1, the
    digits count from the first that is not a 9, so that only a certainty is 0 or 1."""
    above, below = value.as_integer_ratio()
    nearest = min(abs(above), abs(below - above))
    return round(value, 12 - floor(log10(nearest) - log10(below))) if nearest else value


def decimal_places(value: Fraction | int) -> int | None:
    """How many places a number has as a decimal, or None if they never end."""
    below = value.denominator
    twos = (below & -below).bit_length() - 1
    fives = round(log(below >> twos, 5))
    return max(twos, fives) if 5**fives << twos == below else None


def listed(values: Iterable[object]) -> str:
    """Values as they are typed in an option: `6,5,4`, or for a table `1,1=13,2,2=14`."""
    if isinstance(values, Mapping):
        keys = (listed(key if isinstance(key, tuple) else [key]) for key in values)
        return ",".join(f"{key}={exact(value)}" for key, value in zip(keys, values.values()))
    return ",".join(exact(v) if isinstance(v, Fraction | int) else str(v) for v in values)


def whole_if_can(value: Fraction | int) -> Fraction | int:
    """An `int` where the value is whole, so that a user's function can index or count with it."""
    return int(value) if value.denominator == 1 else value


def counted(count: int, one: str, many: str = "") -> str:
    """`1 roll`, `2 rolls`."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"


class Scaled(NamedTuple):
    """Exact numbers as integers over one denominator: 1/2 and 1/3 are `Scaled([3, 2], 6)`.

    Nothing is reduced to lowest terms, which is what makes long sums of `Fraction`s slow.
    """

    numerators: list[int]
    denominator: int

    def over(self, denominator: int) -> list[int]:
        """The numerators over a multiple of the denominator."""
        factor = denominator // self.denominator
        return [numerator * factor for numerator in self.numerators]

    def minus(self, amount: int) -> "Scaled":
        """Each number less a whole amount."""
        return Scaled([n - amount * self.denominator for n in self.numerators], self.denominator)

    def fractions(self) -> tuple[Fraction, ...]:
        return tuple(fraction(numerator, self.denominator) for numerator in self.numerators)


def integers(fractions: Iterable[Fraction | int]) -> Scaled:
    """Numerators over one denominator, and that denominator."""
    ratios = [fraction.as_integer_ratio() for fraction in fractions]
    unit = lcm(*{below for _, below in ratios})
    return Scaled([above * (unit // below) for above, below in ratios], unit)


def weighted(cases: Sequence[tuple[Fraction, Sequence[Fraction]]]) -> tuple[Fraction, ...]:
    """The mean of some rows of values, each with its chance, column by column."""
    chances, unit = integers(chance for chance, _ in cases)
    means = []
    for column in zip(*(values for _, values in cases), strict=True):
        amounts, below = integers(column)
        means.append(fraction(sum(map(mul, chances, amounts)), unit * below))
    return tuple(means)
