"""Formulas under house rules, read back from their text and set against the naive solver."""

from fractions import Fraction
from itertools import accumulate, pairwise

import pytest
import sympy
from hypothesis import given, settings, strategies as st

import solver
from solver.formulas.formula import check_rules
from solver.formulas.in_rolls import InRolls, SteadyPlay, carried
from solver.game.rules import Rules
from tests import naive
from tests.games import house_rules

Z = sympy.Symbol("z")
few = settings(max_examples=25)
ONE_RATIO_TWICE = {"dice": 3, "faces": 3, "sequence": (1, 2), "weights": (45, 61, 19)}
NO_DIE_MISSES = {"dice": 4, "faces": 2, "sequence": (2, 2, 1), "any_order": True}


def read_back(quantity, symbol, game):
    return sympy.sympify(str(solver.formula(quantity, symbol=symbol, **game).expression))


def assert_agrees(expression, quantity, symbol, value, game):
    chances = naive.distribution(**game | {symbol: value})
    found = expression.subs(symbol, sympy.Rational(value))
    if quantity == "crew":
        assert found == 1 - chances.get(0, 0)
    elif quantity == "mean":
        assert found == sum(score * chance for score, chance in chances.items())
    else:
        root = sympy.ilcm(6, Fraction(value).denominator)  # every score is a multiple of 1 / root
        wanted = sum(chance * 2 ** int(score * root) for score, chance in chances.items())
        assert found.subs(Z, 2**root) == wanted


def test_the_figures_for_house_rules():
    loaded = read_back("crew", None, {"weights": "1,1,1,1,1,2"})
    assert loaded.subs("rolls", 3) == Fraction(2582195017516, 4747561509943)
    in_rolls, in_faces = (read_back("crew", s, {"any_order": True}) for s in ("rolls", "faces"))
    assert in_rolls.subs("rolls", 3) == in_faces.subs("faces", 6)
    assert round(float(in_faces.subs("faces", 6)), 6) == 0.667253
    mean = read_back("mean", "bonus", {"cargo_score": "1,1=13", "reroll": "any"})
    assert mean.subs("bonus", 0) == Fraction(29507727577, 6530347008)


@pytest.mark.slow
@pytest.mark.parametrize("quantity", ["crew", "mean", "pgf"])
@few
@given(house_rules(crew=3, cargo=2))
def test_in_rolls(quantity, game):
    game |= {"reroll": "none"}
    expression = read_back(quantity, "rolls", game)
    for rolls in 1, 2, 3, 6:
        assert_agrees(expression, quantity, "rolls", rolls, game)


@pytest.mark.parametrize("quantity", ["crew", "mean", "pgf"])
@pytest.mark.parametrize("game", [ONE_RATIO_TWICE, NO_DIE_MISSES], ids=["twice", "zero"])
def test_in_rolls_where_two_stages_are_as_hard_to_leave(quantity, game):
    game = game | {"reroll": "none" if quantity == "pgf" else "both", "bonus": Fraction(1, 3)}
    expression = read_back(quantity, "rolls", game)
    for rolls in range(1, 7):
        assert_agrees(expression, quantity, "rolls", rolls, game)


def test_rerolls_after_a_first_roll_that_always_sets_a_die_aside():
    game = {"dice": 5, "faces": 3, "sequence": (3, 2, 1), "any_order": True}
    below_four = SteadyPlay(frozenset({2, 3}), Fraction(1, 3), Fraction(4), Fraction(14, 3))
    mean = InRolls(Rules(**game)).mean(below_four)
    for rolls in range(1, 5):
        assert_agrees(mean, "mean", "rolls", rolls, game | {"styles": "stop-at:4"})


@given(st.lists(st.sampled_from([0, Fraction(1, 2), Fraction(2, 3), 1]), max_size=5))
def test_a_series_follows_its_recurrence_whatever_ratios_repeat(ratios):
    series, values = {(Fraction(0), 0): Fraction(1)}, [1, 0, 0, 0, 0, 0, 0]
    for ratio in ratios:
        series = carried(series, ratio)
        values = list(accumulate(values[:-1], lambda a, b, r=ratio: r * a + b, initial=0))
    written = InRolls(Rules()).expression(series)
    assert [written.subs("rolls", n) for n in range(1, 7)] == values[1:]


@pytest.mark.slow
@given(house_rules(cargo=2), st.fractions(0, 3, max_denominator=4))
def test_the_mean_in_rolls_with_rerolls(game, bonus):
    game |= {"bonus": 0 if game["low"] else bonus}
    try:
        expression = read_back("mean", "rolls", game)
    except solver.QuestionError as refusal:
        assert "no closed form" in str(refusal)
        assert (
            solver.odds(**game | {"rolls": 2}).mean
            != solver.odds(**game | {"rolls": 2, "reroll": "none"}).mean
        )
    else:
        for rolls in 1, 2, 3, 9:
            assert_agrees(expression, "mean", "rolls", rolls, game)


@pytest.mark.slow
@pytest.mark.parametrize("quantity", ["crew", "mean", "pgf"])
@few
@given(house_rules(crew=3, cargo=2))
def test_in_faces_with_the_crew_in_any_order(quantity, game):
    game |= {"any_order": True, "weights": None, "cargo_score": None, "reroll": "none"}
    expression = read_back(quantity, "faces", game)
    for faces in game["faces"], 5:
        assert_agrees(expression, quantity, "faces", faces, game)


@pytest.mark.slow
@pytest.mark.parametrize("quantity", ["mean", "pgf"])
@few
@given(house_rules(faces=3))
def test_in_the_bonus(quantity, game):
    game |= {"low": False, "bonus": None}
    formula = solver.formula(quantity, symbol="bonus", **game)
    points = [Fraction(0), *formula.breakpoints, Fraction(20)]
    for bonus in points + [(a + b) / 2 for a, b in pairwise(points)]:
        if quantity == "mean":
            assert_agrees(formula.expression, quantity, "bonus", bonus, game)
            continue
        terms = formula.expression.subs("bonus", sympy.Rational(bonus)).as_coefficients_dict()
        found = {0 if power == 1 else power.as_base_exp()[1]: c for power, c in terms.items()}
        assert sorted(found.items()) == sorted(
            naive.distribution(**game | {"bonus": bonus}).items()
        )


@pytest.mark.slow
@few
@given(house_rules(faces=3, rolls=4), st.sampled_from(["locked", "both"]))
def test_at_each_change_both_moves_are_best(game, reroll):
    game |= {"low": False, "bonus": None, "reroll": reroll}
    formula = solver.formula("mean", **game)
    for change in formula.changes:
        where = {"cargo": change.cargo or change.total, "locked": change.locked}
        asked = game | where | {"bonus": change.bonus, "rolls_left": change.rolls_left}
        moves = solver.advise(**asked).positions[0].moves
        assert {change.below, change.above} <= {move.kept for move in moves if move.best}


def test_cargoes_that_score_alike_are_all_listed():
    changes = solver.formula("mean", cargo_score="1,1=13", rolls=2).changes
    assert {change.cargo for change in changes if change.total == 7} == {(1, 6), (2, 5), (3, 4)}


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("crew --symbol faces --weights 1,1,1,1,1,1,1,2", "--weights"),
        ("mean --symbol faces --reroll none --cargo-score 1,1=13", "--cargo-score"),
        ("mean --symbol rolls", "changes with the rolls left"),
        ("mean --symbol rolls --reroll locked", "--reroll none"),
    ],
)
def test_the_rest_is_refused_with_the_reason(scc, line, words):
    status, out, err = scc(f"formula {line}")
    assert (status, out) == (2, "") and words in err


@pytest.mark.parametrize("symbol", ["faces", "rolls", "bonus"])
def test_a_rule_that_formulas_do_not_know_is_refused(symbol, monkeypatch):
    with pytest.raises(solver.QuestionError, match="--reroll twice"):
        check_rules("mean", symbol, Rules(reroll="twice"))
    monkeypatch.setattr(Rules, "changes", {"wild_ones"})
    with pytest.raises(solver.QuestionError, match="--wild-ones"):
        check_rules("crew", symbol, Rules())
