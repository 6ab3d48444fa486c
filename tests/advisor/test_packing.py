import json
import zlib
from base64 import b64decode
from fractions import Fraction
from itertools import product
from math import floor

from hypothesis import given
from hypothesis import strategies as st

from solver.advisor import packing
from solver.advisor.packing import HALF_STEPS, PLACES, Archive
from solver.advisor.values import ValueRow
from solver.numerals import integers


@st.composite
def awkward(draw):
    """A value on, or a hair from, a point where the rounding changes."""
    halves = draw(st.sampled_from([-3, -1, 0, 1, 2, 3, 9999, 19_999, 20_000]))
    hair = Fraction(draw(st.integers(-2, 2)), draw(st.sampled_from([10**40, 60_000, 7**9])))
    return Fraction(halves, HALF_STEPS) + hair


values = st.lists(awkward() | st.fractions(-1, 1), max_size=8)


def seen(value):
    """All that the page can tell of a number: its sign, its rounding, and whether that is exact."""
    steps = abs(value) * 10**PLACES
    return value > 0, value < 0, floor(steps + Fraction(1, 2)), steps.denominator == 1


@given(values, values)
def test_codes_and_their_differences_from_a_reroll_look_like_the_exact_values(rerolls, others):
    row = [*rerolls, *others, Fraction(0)]
    parts = packing.halves_and_ranks(ValueRow(*integers(row)), slice(len(rerolls)))
    ranks = packing.rank_count(len(row))
    coded = [Fraction(half * ranks + rank, HALF_STEPS * ranks) for half, rank in zip(*parts)]
    pairs = list(zip(row, coded))
    for (a, coded_a), (b, coded_b) in product(pairs, [*pairs[: len(rerolls)], pairs[-1]]):
        assert seen(coded_a - coded_b) == seen(a - b)


@given(st.lists(st.integers(0, 10**30) | st.integers(0, 300), min_size=1))
def test_byte_planes_hold_every_number(numbers):
    planes = packing.byte_planes(numbers)
    assert [int.from_bytes(planes[n :: len(numbers)]) for n in range(len(numbers))] == numbers


@given(st.lists(st.binary(max_size=200)), st.integers(12, 400))
def test_an_archive_holds_just_the_entries_that_fitted(bodies, room):
    archive = Archive()
    entries = [packing.entry(f"name {n}", {}, body) for n, body in enumerate(bodies)]
    added = [entry for entry in entries if archive.add([entry], room)]
    assert len(archive.text()) == archive.size <= room
    assert zlib.decompress(b64decode(archive.text())) == b"".join(added)
    assert [json.loads(each.split(b"\n")[0])[2] for each in entries] == list(map(len, bodies))
