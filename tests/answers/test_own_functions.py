"""Users' own functions as a style, a payout or a cargo's score."""

import json
import pickle
from fractions import Fraction
from functools import partial

import numpy as np
import pytest
from hypothesis import given

import solver
from solver import Game, QuestionError
from tests import naive
from tests.games import house_matches, house_rounds

TINY = {"faces": 2, "cargo": 2, "crew": 1, "rolls": 2}


def ahead(view):
    return view.cargo if sum(view.cargo) > view.to_beat else ()


def stop_at(limit, view):
    return view.cargo if sum(view.cargo) >= limit else ()


@pytest.mark.slow
@given(house_rounds(**TINY) | house_matches(**TINY))
def test_functions_have_the_naive_values_of_the_styles_that_they_copy(options):
    options |= {"reroll": "both", "bonus": 0, "low": False, "cargo_score": None}
    seats = options["players"]
    own = [lambda view: ahead(view), lambda view: stop_at(4, view), "best"][:seats]
    expected = naive.values(**options | {"styles": ("ahead", "stop-at:4", "best")[:seats]})
    assert solver.round(**options | {"styles": own}).values == expected


def test_a_function_can_keep_single_dice():
    def keep_four(view):
        return np.array([face for face in reversed(view.cargo) if face >= 4])

    assert solver.odds(style=keep_four, reroll="any").value == Fraction(168770905367, 39182082048)


@pytest.mark.parametrize("table", [{}, {"players": 3}, {"players": 2, "first_to": 2}])
def test_compare_says_what_a_function_gives_away(table):
    own = solver.compare(vary={"style": [partial(stop_at, 5), partial(stop_at, 10)]}, **table)
    named = solver.compare(vary="style=cautious,reckless", **table)
    assert [row.loses for row in own.rows] == [row.loses for row in named.rows]
    assert [row.name for row in own.rows] == ["stop_at", "stop_at#2"]
    assert "no command gives this" in own.citation()


def test_a_function_is_asked_only_where_a_real_turn_has_a_choice():
    views = []
    solver.odds(style=lambda view: views.append(view) or view.moves[-1], reroll="locked")
    assert solver.View((2, 5), (5,), 1, 0, ((2, 5), (5,))) in views
    assert {(bool(view.locked), view.rolls_left) for view in views} == {(0, 2), (0, 1), (1, 1)}
    assert solver.odds(style=lambda view: 1 / 0, reroll="none") == solver.odds(reroll="none")


def test_a_function_is_not_the_style_of_its_name():
    assert Game(players=2, style=ahead) == Game(players=2, styles=[ahead, ahead])
    assert Game(players=2, style=ahead) != Game(players=2, style="ahead")
    assert Game(style=lambda view: ()) != Game(style=lambda view: view.cargo)
    assert repr(Game(players=2, opponents=ahead)) == "Game(styles=['best', ahead], players=2)"


def test_payouts_and_cargo_scores_are_their_tables():
    prizes = [-1, *[0] * 8, 1, 2, 4, 8]
    assert solver.odds(payout=prizes.__getitem__).value == Fraction(15083433911, 117546246144)
    assert solver.odds(payout=lambda score: score >= 9).value == solver.odds(target=9).value
    assert Game(payout=lambda score: 0.1 * (score == 12)) == Game(payout={12: "1/10"})
    assert solver.odds(payout=lambda score: 0).value == 0
    result = solver.odds(cargo_score=lambda dice: 13 if dice == (1, 1) else sum(dice), reroll="any")
    assert result.value == Fraction(29507727577, 6530347008)
    assert result.citation().endswith("odds --reroll any --cargo-score 1,1=13")


@pytest.mark.parametrize(
    "options, message",
    [
        ({"style": lambda view: view.cargo[:1]}, r"cargo 1,1, 1 roll left.*returned \(1,\)"),
        ({"style": lambda view: None}, "cargo 1,1.*returned None"),
        ({"style": lambda view: "stop"}, "cargo 1,1.*returned 'stop'"),
        ({"style": lambda view: iter(int, 1)}, "cargo 1,1.*returned"),
        ({"style": lambda view: 1 / 0}, "cargo 1,1.*raised ZeroDivisionError"),
        ({"style": lambda: ()}, "cargo 1,1.*raised TypeError"),
        ({"payout": lambda score: 1 / (score - 7)}, "score 7 it raised ZeroDivisionError"),
        ({"payout": lambda score: float("nan")}, "score 0 it returned nan"),
        ({"payout": lambda score: [1]}, r"score 0 it returned \[1\]"),
        ({"payout": lambda score: 10**400}, "score 0 it returned a value past the limit"),
        ({"cargo_score": lambda dice: dice[1] - dice[0]}, "cargo 1,1 it returned 0"),
        ({"cargo_score": lambda dice: None}, "cargo 1,1 it returned None"),
        ({"cargo_score": lambda dice: 1 / 0, "dice": 100, "faces": 20}, "past the limit"),
        ({"bonus": lambda: 1}, "--bonus lambda: give a number"),
    ],
)
def test_a_bad_answer_names_the_position(options, message):
    with pytest.raises(QuestionError, match=message):
        solver.odds(**options)


def test_results_with_functions_pickle_and_render():
    result = solver.round(players=2, styles=[ahead, lambda view: ()])
    again = pickle.loads(pickle.dumps(result))
    assert again == result == solver.round(**result.settings)
    assert json.loads(again.render("json"))["settings"]["styles"] == ["ahead", "lambda"]
    assert again.citation().endswith("because it uses Python code (ahead, lambda)")
    with pytest.raises(QuestionError, match="lost in pickling"):
        solver.round(**again.settings)
    compared = solver.compare(payout=lambda score: score)
    assert pickle.loads(pickle.dumps(compared)).rows() == compared.rows()


def test_the_checks_take_a_function():
    assert solver.verify(players=2, styles=["best", ahead]).ok
    assert all(e.inside for e in solver.simulate(style=ahead, games=500, seed=1).estimates)
