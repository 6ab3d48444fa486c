"""Python values are read as they are, and mean what the same text means."""

from decimal import Decimal
from fractions import Fraction
from itertools import count

import numpy as np
import pytest
from hypothesis import given, strategies as st

import solver
from solver.answers import vary
from solver.options.catalog import GAME_OPTIONS
from solver.options.given import read_options, read_setting
from solver.options.readers import TypedDice, names
from solver.options.values import Unreadable


@pytest.mark.parametrize(
    ("name", "value", "meant"),
    [
        ("bonus", 0.1, Fraction(1, 10)),
        ("bonus", np.float32(0.1), Fraction(1, 10)),
        ("bonus", 1e-7, Fraction(1, 10**7)),
        ("bonus", Decimal("0.25"), Fraction(1, 4)),
        ("bonus", np.int64(2), Fraction(2)),
        ("rolls", np.uint8(4), 4),
        ("rolls", 4.0, 4),
        ("low", np.True_, True),
        ("low", 0, False),
        ("scores", np.array([9, 0]), (9, 0)),
        ("scores", ["9,7", "Bust", 0.5], (9, 7, 0, Fraction(1, 2))),
        ("to_beat", 9, (9,)),
        ("prizes", range(3, 0, -1), (3, 2, 1)),
        ("styles", iter(["Best", "stop at 8"]), ("best", "stop-at:8")),
    ],
)
def test_python_values(name, value, meant):
    read = read_options(solver.round, {name: value}).value(name)
    assert (read, type(read)) == (meant, type(meant))


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("rolls", True, "--rolls true: give a whole number"),
        ("rolls", [3], "--rolls 3: give a whole number"),
        ("rolls", Fraction(7, 2), "--rolls 7/2: give a whole number"),
        ("bonus", float("nan"), "--bonus nan: give a number"),
        ("bonus", Decimal("1e999999999"), "past the limit"),
        ("bonus", Fraction(1, 10**30), "past the limit"),
        ("scores", count(), "past the limit"),
        ("scores", [[9]], "--scores: give text, a number or a flat list, not this list"),
        ("scores", [None], "not this NoneType"),
        ("reroll", len, "--reroll len: no such name"),
        ("dice", 65422, "use --thrown"),
    ],
)
def test_bad_python_values(name, value, message):
    with pytest.raises(solver.QuestionError, match=message):
        read_setting(GAME_OPTIONS[name], value, unlimited=False)


def test_a_number_too_long_for_python_to_parse_is_taken_as_it_is():
    tiny = Fraction(1, 10**5000)
    assert solver.odds(bonus=tiny, unlimited=True).settings["bonus"] == tiny
    (row,) = solver.compare(vary={"bonus": [tiny]}, unlimited=True).rows
    assert row.settings["bonus"] == tiny


def dice_or_refusal(value, faces):
    try:
        return TypedDice(value).on(faces)
    except Unreadable as reason:
        return str(reason)


@given(st.lists(st.integers(0, 12) | st.integers(0, 10**6), max_size=5), st.integers(2, 20))
def test_dice_as_numbers_are_the_dice_as_text(numbers, faces):
    text = ",".join(map(str, numbers))
    assert dice_or_refusal(tuple(numbers), faces) == dice_or_refusal(text, faces)


def test_what_twelve_means_depends_on_the_faces():
    assert (TypedDice(12).on(6), TypedDice(12).on(12)) == ((1, 2), (12,))
    assert (TypedDice(12).total, TypedDice((12,)).total) == (12, None)


def test_functions_pass_untouched_to_an_option_that_takes_them(monkeypatch):
    option = GAME_OPTIONS["styles"]._replace(read=names(lambda style: style), takes_objects=True)
    monkeypatch.setitem(GAME_OPTIONS, "styles", option)
    monkeypatch.setitem(vary._OPTIONS, "styles", option)

    def bold(view):
        return ()

    asked = read_options(solver.compare, {"styles": ["best", bold], "vary": {"style": [bold]}})
    assert asked.value("styles") == ("best", bold)
    assert asked.quote("styles") == "--styles best,bold"
    assert vary.typed_values(asked)[0]["styles"]["bold"].value == (bold,)
