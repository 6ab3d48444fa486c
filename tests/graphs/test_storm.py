"""The Storm model checker solves the PRISM export in exact mode, and gets the same fractions."""

import os
import re
from fractions import Fraction
from importlib import import_module

import pytest

import solver
from solver.game.rules import REROLLS


@pytest.fixture
def storm(tmp_path):
    """Checks a property of a model: by default, the one that the model names."""
    if not os.environ.get("SCC_REQUIRE_ALL"):
        pytest.importorskip("stormpy", reason="stormpy is a development dependency, on Linux")
    stormpy = import_module("stormpy")

    def check(text, formula=None):
        (tmp_path / "turn.prism").write_text(text)
        program = stormpy.parse_prism_program(str(tmp_path / "turn.prism"))
        goal = stormpy.parse_properties(formula or comment(text, "Property"), program)[0]
        model = stormpy.build_model[stormpy.Rational](
            program, options=stormpy.BuilderOptions([goal])
        )
        return Fraction(str(stormpy.model_checking(model, goal).get_value(model.initial_states[0])))

    return check


def comment(text, name):
    return re.search(f"^// {name}: (.*)$", text, re.MULTILINE)[1]


@pytest.mark.parametrize("reroll", REROLLS)
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"bonus": 1},
        {"bonus": "2/7", "rolls": 4},
        {"low": True},
        {"target": 9, "bonus": "1/2"},
        {"target": 5, "low": True},
        {"dice": 6, "faces": 4, "sequence": "2,2,4"},
    ],
    ids=str,
)
def test_storm_agrees_on_a_turn(storm, reroll, options):
    text = solver.graph(format="prism", reroll=reroll, **options).text
    assert storm(text) == solver.odds(reroll=reroll, **options).value


def test_storm_finds_the_published_figures(storm):
    text = solver.graph(format="prism").text
    assert storm(text) == Fraction(160042333703, 39182082048)
    assert storm(text, 'Pmin=? [F "done"]') == 1
    assert storm(text, 'Pmax=? [F "bust"]') == 1 - Fraction(42314697971, 78364164096)


def test_the_model_has_the_bad_moves_too(storm):
    text = solver.graph(format="prism", reroll="any").text
    assert storm(text, 'Rmin=? [F "done"]') == solver.odds(reroll="any", low=True).mean


@pytest.mark.parametrize(
    "options",
    [
        {"players": 3, "leader_sets_rolls": True},
        {"players": 3, "first_to": 3},
        {"players": 2, "goal": "pot"},
    ],
    ids=str,
)
def test_storm_agrees_on_a_seat_whose_values_are_long(storm, options):
    assert storm(solver.graph(format="prism", **options).text) == solver.odds(**options).value


def test_negative_values_are_lifted(storm):
    options = {"players": 3, "goal": "pot", "pot": 0, "styles": "stop-at:2,best,best"}
    result = solver.graph(format="prism", **options)
    lift = Fraction(comment(result.text, "Reward").rpartition("plus ")[2])
    assert lift > 0
    assert storm(result.text) == result.value + lift == Fraction(comment(result.text, "Result"))
