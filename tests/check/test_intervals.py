from fractions import Fraction
from math import comb

import pytest
from hypothesis import given, strategies as st

from solver.check.intervals import mean, of_chance, of_mean, quantile


def test_no_hits_give_the_closed_form():
    low, high = of_chance(0, 1000)
    assert low == 0
    assert high == pytest.approx(1 - 0.005 ** (1 / 1000), abs=2e-9)
    assert of_chance(1000, 1000) == (1 - high, 1)


@pytest.mark.parametrize("chance", ["1/5000", "1/300", "1/20", "1/2", "999/1000"])
def test_an_interval_for_a_chance_holds_its_level(chance):
    p, games = Fraction(chance), 60
    covering = (
        k for k in range(games + 1) if of_chance(k, games)[0] <= p <= of_chance(k, games)[1]
    )
    assert sum(comb(games, k) * p**k * (1 - p) ** (games - k) for k in covering) >= 0.99


def test_a_large_sample_gives_the_usual_interval():
    for low, high in of_chance(500_000, 10**6), of_mean({0: 500_000, 1: 500_000}, 0, 1):
        assert (high - low) / 2 == pytest.approx(2.5758 * 0.5 / 1000, rel=1e-3)


def test_a_sample_in_which_nothing_happened_is_not_certain():
    low, high = of_mean({0: 100}, Fraction(0), Fraction(12))
    assert low == 0
    assert 0.5 < high < 1.5


@given(st.dictionaries(st.integers(0, 12), st.integers(1, 10**6), min_size=1))
def test_an_interval_holds_its_estimate_and_stays_in_range(sample):
    low, high = of_mean(sample, Fraction(0), Fraction(12))
    assert 0 <= low <= mean(sample) <= high <= 12


def test_a_quantile_is_the_least_amount_that_enough_games_do_not_pass():
    sample = {7: 1, 1: 5, 3: 4}
    shares = Fraction(1, 2), Fraction(51, 100), Fraction(9, 10), Fraction(91, 100)
    assert [quantile(sample, share) for share in shares] == [1, 3, 3, 7]
