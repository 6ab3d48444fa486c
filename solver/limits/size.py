"""How much work a question is. Each solver counts its own, and one rule prices the counts.

The prices are those of the machine in docs/performance.md. No answer rests on these floats.
"""

from math import inf

from solver.numerals import SHORT_BITS

_SECONDS_A_STEP = 1e-6
_SECONDS_A_TERM = 5e-8
_SECONDS_A_DIGIT_PRODUCT = 1.5e-9
_GMP_GAIN = 3  # times faster than Python, with the cost of making and freeing its integers
_DIGIT = 30  # bits, as Python stores its integers
_KARATSUBA = 70  # digits, from which Python multiplies in less than quadratic time


class Size:
    """A step is one pass through a short Python loop, a term is one item in a sum or an array
    operation, and `digit_products` measure the arithmetic on long integers."""

    def __init__(
        self, steps: float = 0, terms: float = 0, digit_products: float = 0, bytes: float = 0
    ) -> None:
        self.counts = steps, terms, digit_products
        self.bytes = bytes

    def __add__(self, other: "Size") -> "Size":
        steps, terms, digit_products = map(sum, zip(self.counts, other.counts))
        return Size(steps, terms, digit_products, self.bytes + other.bytes)

    def __rmul__(self, times: float) -> "Size":
        """This work done several times over, which needs no more memory."""
        steps, terms, digit_products = (count and times * count for count in self.counts)
        return Size(steps, terms, digit_products, self.bytes)

    @property
    def seconds(self) -> float:
        steps, terms, digit_products = self.counts
        simple = steps * _SECONDS_A_STEP + terms * _SECONDS_A_TERM
        return simple + digit_products * _SECONDS_A_DIGIT_PRODUCT

    @property
    def fits(self) -> bool:
        return self.seconds <= MOST_SECONDS and self.bytes <= MOST_BYTES


MOST_SECONDS, MOST_BYTES = 60, 2e9
ENDLESS = Size(steps=inf)


def products(count: float, bits: float, other_bits: float = 0) -> Size:
    """Multiplying so many pairs of integers of these lengths, and adding up the results."""
    short, long = sorted((bits / _DIGIT + 1, other_bits / _DIGIT + 1))
    if short > _KARATSUBA:
        short = _KARATSUBA * (short / _KARATSUBA) ** 0.585
    return Size(terms=count, digit_products=count * long * (short + 1))


def fractions(count: float, bits: float) -> Size:
    """Bringing so many fractions to lowest terms, or printing them."""
    return Size(steps=2 * count, digit_products=count * (bits / _DIGIT) ** 2)


def by_gmp(size: Size, bits: float) -> Size:
    """The same work in a solver that hands its integers to GMP, if they have so many bits."""
    steps, terms, digit_products = size.counts
    return Size(steps, terms, digit_products / _GMP_GAIN, size.bytes) if bits > SHORT_BITS else size


def stored(count: float, bits: float = 0) -> Size:
    """Keeping so many integers."""
    return Size(bytes=count * (40 + bits / 7.5))


def capped(count: int) -> float:
    """A count as a float, which a huge integer would overflow."""
    return float(min(count, 10**30))
