"""Every form in which a number is shown is read back, and must be true of the number."""

import csv
import io
import re
from fractions import Fraction
from html import unescape

import pytest
from hypothesis import example, given, settings, strategies as st

from solver.output import formats
from solver.output.document import Document, Number, Table, say
from solver.output.notation import Notation


@st.composite
def values(draw):
    """Numbers of either sign and any size. Many are close to 0 or to 1, where rounding misleads."""
    offset = Fraction(draw(st.integers(-999, 999)), draw(st.integers(1, 999)))
    return draw(st.sampled_from([0, 0, 1, -1, 1000])) + offset / 10 ** draw(st.integers(0, 15))


places = st.none() | st.integers(0, 6)
numbers = st.builds(Number, values(), st.booleans(), st.booleans(), places, st.booleans())
notations = st.builds(Notation, places, st.booleans(), st.just(False))


def last_place(text):
    """What one step in the last digit of a decimal is worth."""
    return Fraction(1, 10 ** len(text.partition(".")[2]))


def assert_true_of(value, text):
    """`text` is a rounded number or a bound, either of which may be a percentage."""
    bound, digits, percent = re.fullmatch(r"([<>]?)([-+]?[0-9.]+)(%?)", text).groups()
    shown, step = Fraction(digits), last_place(digits)
    value *= 100 if percent else 1
    if bound == "<":
        assert 0 < value < shown == step
    elif bound == ">":
        assert shown < value < shown + step
        assert shown + step in ((0, 100) if percent else (0,))
    else:
        assert abs(shown - value) <= step / 2
        assert (shown > 0, shown < 0) == (value > 0, value < 0)
        assert not (percent and shown == 100 and value < 100)


def assert_aside_true_of(value, aside):
    """`aside` is an exact fraction, or a chance as `1 in 3,333` or `1 in 3.3e12`."""
    if not aside.startswith("1 in "):
        assert Fraction(aside) == value
        return
    digits, _, exponent = aside.removeprefix("1 in ").replace(",", "").partition("e")
    assert abs(Fraction(digits) - 1 / value / 10 ** int(exponent or 0)) <= last_place(digits) / 2


@given(numbers, notations)
@settings(max_examples=300)
@example(Number(Fraction(-1, 100)), Notation(1))
@example(Number(Fraction(-1, 10**6), chance=True), Notation())
def test_a_shown_number_and_its_asides_are_true(number, notation):
    main, asides = notation.parts(number)
    assert main.endswith("%") == number.chance
    assert_true_of(number.value, main)
    for aside in asides.split(", ") if asides else ():
        assert_aside_true_of(number.value, aside)
    if notation.exact and number.value.denominator > 1:
        assert Fraction(asides.split(", ")[0]) == number.value


@given(numbers, notations)
def test_every_format_for_people_keeps_the_sign_and_the_digits(number, notation):
    document = Document([say(number), Table(["x"], [[number]])], None, list)
    latex = formats.write(document, "latex", notation).replace(r"\allowbreak{}", "")
    pages = [
        formats.write(document, "text", notation),
        unescape(formats.write(document, "markdown", notation).replace("\\", "")),
        unescape(re.sub("<.*?>", "", formats.write(document, "html", notation))),
        latex.replace(r"\textless{}", "<").replace(r"\textgreater{}", ">").replace(r"\%", "%"),
    ]
    assert [page.count(notation.number(number)) for page in pages] == [2, 2, 2, 2]


@given(values(), notations)
def test_csv_has_the_exact_number_and_its_nearest_decimal(value, notation):
    document = Document([], None, lambda: [{"number": Number(value), "fraction": value}])
    (row,) = csv.DictReader(io.StringIO(formats.write(document, "csv", notation)))
    for name in "number", "fraction":
        rounded = row[f"{name}_decimal"]
        assert Fraction(row[name]) == value
        assert abs(Fraction(rounded) - value) <= last_place(rounded) / 2
        assert rounded.startswith("-") == (Fraction(rounded) < 0)


@pytest.mark.parametrize(
    ("value", "chance", "shown"),
    [
        ("7", False, "7"),
        ("15/2", False, "7.5 (15/2)"),
        ("287/36", False, "7.9722 (287/36)"),
        ("1/10000000", False, "<0.0001"),
        ("-1/10000000", False, ">-0.0001"),
        ("7/12", True, "58.33% (7/12)"),
        ("1/216", True, "0.46% (1 in 216)"),
        ("3/10000000", True, "<0.01% (1 in 3,333,333)"),
        ("9999999/10000000", True, ">99.99%"),
        ("0", True, "0%"),
        ("1", True, "100%"),
    ],
)
def test_numbers_for_people(value, chance, shown):
    assert Notation().number(Number(Fraction(value), chance)) == shown


@given(st.integers(2, 10**9), st.booleans(), st.integers(0, 6))
def test_a_chance_never_looks_certain(size, small, places):
    chance = Fraction(1 if small else size - 1, size)
    text, _ = Notation(places).parts(Number(chance, chance=True))
    assert 0 < Fraction(text.strip("<>%")) < 100
