"""Confidence intervals for what a simulation estimates: a chance, or the mean of an amount.

The textbook interval, the estimate plus or minus some standard errors, is too narrow when the
sample is small or the event is rare. So a chance gets the exact binomial interval, and a mean gets
a padded one.
"""

from bisect import bisect_left
from collections.abc import Mapping
from fractions import Fraction
from itertools import accumulate
from math import ceil, exp, floor, lgamma, log, log1p, sqrt
from statistics import NormalDist

CONFIDENCE = Fraction(99, 100)

Interval = tuple[Fraction, Fraction]
Sample = Mapping[Fraction | int, int] | Mapping[int, int]  # how often each amount came up

_TAIL = float(1 - CONFIDENCE) / 2  # the chance of missing on one side
_Z = NormalDist().inv_cdf(1 - _TAIL)
_GRID = 10**9  # bounds are rounded outwards to this, which hides how a machine rounds its floats


def mean(sample: Sample) -> Fraction:
    return Fraction(sum(amount * times for amount, times in sample.items()), sum(sample.values()))


def quantile(sample: Mapping[int, int], share: Fraction) -> int:
    """The least amount that this `share` of the games do not pass."""
    amounts = sorted(sample)
    games = list(accumulate(sample[amount] for amount in amounts))
    return amounts[bisect_left(games, share * games[-1])]


def of_chance(hits: int, games: int) -> Interval:
    """The Clopper-Pearson interval. Whatever the true chance, it covers it often enough."""
    return _down(_least_chance(hits, games)), 1 - _down(_least_chance(games - hits, games))


def _least_chance(hits: int, games: int) -> float:
    """The chance at which `hits` or more come up only `_TAIL` of the time, found by bisection."""
    if not hits:
        return 0.0
    low, high = 0.0, hits / games
    for _ in range(45):
        middle = (low + high) / 2
        low, high = (middle, high) if _at_least(hits, games, middle) < _TAIL else (low, middle)
    return low


def _at_least(hits: int, games: int, chance: float) -> float:
    """The chance of `hits` or more. They must be above the mean, where the terms fall quickly."""
    log_orders = lgamma(games + 1) - lgamma(hits + 1) - lgamma(games - hits + 1)
    term = total = exp(log_orders + hits * log(chance) + (games - hits) * log1p(-chance))
    while term > total * 1e-12:
        term *= (games - hits) / (hits + 1) * chance / (1 - chance)
        total, hits = total + term, hits + 1
    return total


def of_mean(sample: Sample, least: Fraction, most: Fraction) -> Interval:
    """The normal interval, after adding a few games at each extreme, as Agresti and Coull do.

    `least` and `most` are the extremes that a game can give. Without the added games, a sample in
    which every game gave the same would claim to be certain.
    """
    least, most = Fraction(min(least, *sample)), Fraction(max(most, *sample))
    if least == most:
        return least, most
    shares = [(float((amount - least) / (most - least)), times) for amount, times in sample.items()]
    padded = [*shares, (0.0, _Z**2 / 2), (1.0, _Z**2 / 2)]
    games = sum(times for _, times in padded)
    centre = sum(share * times for share, times in padded) / games
    reach = _Z * sqrt(sum((share - centre) ** 2 * times for share, times in padded)) / games
    low, high = _down(max(0, centre - reach)), _up(min(1, centre + reach))
    return least + low * (most - least), least + high * (most - least)


def _down(share: float) -> Fraction:
    return Fraction(floor(share * _GRID), _GRID)


def _up(share: float) -> Fraction:
    return Fraction(ceil(share * _GRID), _GRID)
