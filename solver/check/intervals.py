"""Confidence intervals that stay honest when the sample is small or the event is rare."""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil, exp, floor, lgamma, log, log1p, sqrt
from statistics import NormalDist

CONFIDENCE = Fraction(99, 100)

Interval = tuple[Fraction, Fraction]
Sample = Mapping[Fraction | int, int]  # how often each amount came up

_TAIL = float(1 - CONFIDENCE) / 2
_Z = NormalDist().inv_cdf(1 - _TAIL)
_GRID = 10**9  # bounds are rounded outwards to this, which hides how a machine rounds its floats


def mean(sample: Sample) -> Fraction:
    return Fraction(sum(amount * times for amount, times in sample.items()), sum(sample.values()))


def of_chance(hits: int, games: int) -> Interval:
    """The Clopper-Pearson interval, which holds its level for every chance."""
    return _down(_least_chance(hits, games)), 1 - _down(_least_chance(games - hits, games))


def _least_chance(hits: int, games: int) -> float:
    """The chance under which so many hits would be a surprise."""
    low, high = 0.0, hits / games
    for _ in range(45 if hits else 0):
        middle = (low + high) / 2
        low, high = (middle, high) if _at_least(hits, games, middle) < _TAIL else (low, middle)
    return low


def _at_least(hits: int, games: int, chance: float) -> float:
    """The binomial tail, for hits above the mean: there its terms fall quickly."""
    orders = lgamma(games + 1) - lgamma(hits + 1) - lgamma(games - hits + 1)
    term = total = exp(orders + hits * log(chance) + (games - hits) * log1p(-chance))
    while term > total * 1e-12:
        term *= (games - hits) / (hits + 1) * chance / (1 - chance)
        total, hits = total + term, hits + 1
    return total


def of_mean(sample: Sample, least: Fraction, most: Fraction) -> Interval:
    """The normal interval, after adding a few games at each extreme, as Agresti and Coull do.

    Without them, a sample in which nothing happened would claim to be certain.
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
