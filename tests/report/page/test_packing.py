from base64 import b64decode
from fractions import Fraction
from itertools import product
from math import floor

from hypothesis import given
from hypothesis import strategies as st

from solver.report.page.packing import PLACES, Packing

HALF_STEP = Fraction(1, 2 * 10**PLACES)


@st.composite
def awkward(draw):
    """A value on, or a hair from, a point where the rounding changes."""
    halves = draw(st.sampled_from([0, 1, 2, 3, 9999, 19_999, 20_000]))
    hair = Fraction(draw(st.integers(-2, 2)), draw(st.sampled_from([10**40, 60_000, 7**9])))
    return min(max(halves * HALF_STEP + hair, Fraction(0)), Fraction(1))


rows = st.lists(awkward() | st.fractions(0, 1), min_size=1, max_size=12)


def seen(value):
    """All that the page can tell of a number: its sign, its rounding, and whether that is exact."""
    steps = value * 10**PLACES
    return value > 0, value < 0, floor(steps + Fraction(1, 2)), steps.denominator == 1


@given(rows)
def test_codes_and_their_differences_look_just_like_the_exact_values(values):
    packing = Packing(len(values), Fraction(1))
    pairs = [(0, 0), *zip(values, packing.codes(values))]
    for (a, code_a), (b, code_b) in product(pairs, repeat=2):
        assert seen(Fraction(code_a - code_b, packing.one)) == seen(Fraction(a - b))


@given(rows, st.fractions(1, 10**30))
def test_the_text_has_the_promised_length_and_holds_every_code(values, largest):
    packing = Packing(len(values), largest)
    codes = packing.codes([value * largest for value in values])
    text, width = packing.text(codes), packing.bits
    assert len(text) == packing.length(len(codes))
    bits = "".join(f"{byte:08b}" for byte in b64decode(text))
    assert [int(bits[n * width : (n + 1) * width], 2) for n in range(len(codes))] == codes
