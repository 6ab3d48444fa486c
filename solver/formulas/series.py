"""Exact sequences of the form that a Markov chain gives: sums of geometric terms.

A `Series` maps `(ratio, k)` to the coefficient of `binomial(n, k) * ratio ** (n - k)`. Terms with
`k` above 0 arise only where one ratio comes twice. With a ratio of 0, a term is 1 at `n = k`, and
else 0.
"""

from collections.abc import Iterable
from fractions import Fraction

Term = tuple[Fraction, int]
Series = dict[Term, Fraction]


def weighted_sum(parts: Iterable[tuple[Fraction | int, Series]]) -> Series:
    total: Series = {}
    for weight, series in parts:
        for term, coefficient in series.items():
            total[term] = total.get(term, 0) + weight * coefficient
    return {term: coefficient for term, coefficient in total.items() if coefficient}


def carried(inflow: Series, ratio: Fraction | int) -> Series:
    """The sequence with `a(0) = 0` and `a(n + 1) = ratio * a(n) + inflow(n)`."""
    return weighted_sum((c, _carried(term, Fraction(ratio))) for term, c in inflow.items())


def _carried(term: Term, ratio: Fraction) -> Series:
    """By partial fractions: the term's generating function is `x ** k / (1 - own * x) ** (k + 1)`,
    and carrying multiplies it by `x / (1 - ratio * x)`."""
    own, k = term
    if own == ratio:
        return {(own, k + 1): Fraction(1)}
    lower = _carried((own, k - 1), ratio) if k else {(ratio, 0): Fraction(1)}
    return weighted_sum([(1 / (own - ratio), {term: Fraction(1)}), (1 / (ratio - own), lower)])
