"""Sums and products that the chances of players of fixed style come down to."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import zip_longest
from operator import mul, sub


def winning_share(rivals: Iterable[tuple[int, int]], unit: int) -> int:
    """A player's ways to win, times `unit`, given each rival's ways to be behind and to be level.

    The product of (behind + level * x) has, at x**k, the ways to be level with just k rivals.
    """
    ways = [1]
    for behind, level in rivals:
        before, ways = ways, [count * behind for count in ways]
        if level:
            ways.append(0)
            for tied, count in enumerate(before, 1):
                ways[tied] += count * level
    return sum(count * (unit // sharers) for sharers, count in enumerate(ways, 1))


def finite_sum(terms: Sequence[int], above: int, below: int) -> int:
    """sum(terms[r] * (above / below)**r), times below ** (len(terms) - 1)."""
    if len(terms) < 2:
        return sum(terms)
    half = len(terms) // 2
    early, late = finite_sum(terms[:half], above, below), finite_sum(terms[half:], above, below)
    return int(early * below ** (len(terms) - half) + late * above**half)


def endless_sum(terms: Sequence[int], ratio: Fraction) -> int:
    """sum(P(r) * ratio**r) over all r from 0, times `endless_unit`. P is the polynomial, of a
    degree below len(terms), whose first values are the terms.

    With P(r) = sum(d[k] * comb(r, k)), where d[k] is its k-th difference at 0, the sum is
    sum(d[k] * ratio**k / (1 - ratio) ** (k + 1)).
    """
    differences = []
    while terms:
        differences.append(terms[0])
        terms = list(map(sub, terms[1:], terms))
    above, below = ratio.as_integer_ratio()
    return finite_sum(differences, above, below - above) * below


def endless_unit(count: int, ratio: Fraction) -> int:
    """The denominator of `endless_sum` for so many terms."""
    return int((ratio.denominator - ratio.numerator) ** count)


def added(left: Sequence[int], right: Sequence[int]) -> list[int]:
    """The coefficients of a sum of polynomials."""
    return [a + b for a, b in zip_longest(left, right, fillvalue=0)]


def convolved(left: Sequence[int], right: Sequence[int], length: int) -> list[int]:
    """The first `length` coefficients of a product of polynomials."""
    backwards = right[::-1]
    return [
        sum(
            map(
                mul,
                left[max(0, k + 1 - len(right)) : k + 1],
                backwards[max(0, len(right) - 1 - k) :],
            )
        )
        for k in range(min(length, len(left) + len(right) - 1))
    ]
