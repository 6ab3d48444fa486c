"""GMP works on long numbers only, agrees with Python's integers, and stays inside the solvers."""

import dataclasses
import subprocess
import sys
from collections.abc import Mapping
from fractions import Fraction

import pytest
from hypothesis import given, strategies as st

import solver
from solver import numerals

SMALL = {"dice": 3, "faces": 3, "sequence": (3,), "rolls": 2}
CARGO = {"scoring": "cargo"}


def numbers_in(value):
    if isinstance(value, Fraction):
        yield from value.as_integer_ratio()
    elif dataclasses.is_dataclass(value):
        for field in dataclasses.fields(value):
            yield from numbers_in(getattr(value, field.name))
    elif isinstance(value, Mapping):
        yield from numbers_in(list(value.items()))
    elif isinstance(value, tuple | list):
        for item in value:
            yield from numbers_in(item)
    else:
        yield value


@pytest.mark.slow
@pytest.mark.parametrize(
    "game",
    [
        CARGO | {"players": 3, "first_to": 7},
        CARGO | {"players": 2, "first_to": 9, "leader_sets_rolls": True},
        CARGO | {"players": 2, "rounds": 2},
        CARGO | {"players": 4, "first_to": 12, "lookahead": "turn"},
        CARGO | {"players": 3, "rounds": 3, "lookahead": "round"},
        {"players": 3, "first_to": 2, "ties": "replay"},
        {"players": 3, "rounds": 3, "ties": "turn", "starter": "admiral"},
        {"players": 3, "first_to": 4, "rounds": 6, "lookahead": "turn"},
        {"players": 3, "goal": "pot"},
    ],
)
def test_both_kinds_of_integer_give_the_same_plain_fractions(game, monkeypatch):
    def answers(short_bits):
        monkeypatch.setattr(numerals, "SHORT_BITS", short_bits)
        options = SMALL | game
        return [
            solver.round(**options),
            solver.advise(cargo=(1, 2), explain=True, **options),
            solver.odds(**options),
            solver.table(**options),
            solver.Game(**options).solve().best(cargo=(1, 2), rolls_left=1),
            *([] if "lookahead" in game else [solver.verify(**options)]),
        ]

    by_gmp = answers(0)
    assert not [n for n in numbers_in(by_gmp) if type(n).__name__ in ("mpz", "mpq", "mpfr")]
    assert by_gmp == answers(10**9)


@given(st.integers(-(10**30), 10**30), st.integers(-(10**30), 10**30).filter(bool), st.booleans())
def test_a_long_fraction_is_in_lowest_terms(numerator, denominator, is_long):
    common = 7**1000 if is_long else 7
    made = numerals.fraction(numerator * common, numerals.gmp(denominator * common))
    assert made.as_integer_ratio() == Fraction(numerator, denominator).as_integer_ratio()
    assert (type(made), type(made.numerator), type(made.denominator)) == (Fraction, int, int)


@pytest.mark.slow
def test_gmp_loads_only_for_long_numbers():
    program = """
import sys, solver
solver.advise(cargo=7, rolls_left=1, players=4).render("json")
solver.match(players=3, first_to=3).render("json")
print("gmpy2" in sys.modules)
solver.match(players=2, first_to=30, scoring="cargo")
print("gmpy2" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", program]).split() == [b"False", b"True"]
