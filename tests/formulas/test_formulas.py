"""Each formula is read back from its text, and set against the solver at values of its symbol."""

from fractions import Fraction
from itertools import pairwise, product

import pytest
import sympy
from hypothesis import given, settings, strategies as st

import solver
from solver.game.rules import REROLLS, Rules

Z = sympy.Symbol("z")
TINY = Fraction(1, 10**60)
few = settings(max_examples=15)
bonuses = st.sampled_from([Fraction(0), Fraction(1, 3), Fraction(1), Fraction(5, 2)])


@st.composite
def games(draw, rerolls=REROLLS[:4]):
    faces = draw(st.integers(2, 5))
    sequence = draw(st.lists(st.integers(1, faces), min_size=1, max_size=3))
    return {
        "dice": len(sequence) + draw(st.integers(1, 3)),
        "faces": faces,
        "rolls": draw(st.integers(1, 3)),
        "sequence": sequence,
        "reroll": draw(st.sampled_from(rerolls)),
    }


def read_back(quantity, symbol, **options):
    return sympy.sympify(str(solver.formula(quantity, symbol=symbol, **options).expression))


def assert_agrees(expression, quantity, symbol, value, **options):
    odds = solver.odds(**options | {symbol: value})
    found = expression.subs(symbol, sympy.Rational(value))
    if quantity != "pgf":
        assert found == getattr(odds, quantity)
        return
    # Every score is a multiple of 1 / root, so z ** score is a whole number.
    root = Fraction(value if symbol == "bonus" else options.get("bonus", 0)).denominator
    wanted = sum(chance * 3 ** int(score * root) for score, chance in odds.distribution.items())
    assert found.subs(Z, 3**root) == wanted


def test_the_published_figures():
    by_roll = [read_back("crew", "rolls").subs("rolls", n) for n in (1, 2, 3)]
    assert list(map(str, by_roll)) == ["205/1296", "3589927/10077696", "42314697971/78364164096"]
    assert read_back("crew", "faces").subs("faces", 6) == by_roll[2]
    assert read_back("crew", "faces", dice=4, rolls=1).subs("faces", 6) == Fraction(1, 12)
    assert read_back("crew", "bonus") == by_roll[2]
    mean = read_back("mean", "bonus")
    assert mean.subs("bonus", 0) == Fraction(160042333703, 39182082048)
    assert mean.subs("bonus", 1) == Fraction(170341113047, 39182082048)


@pytest.mark.parametrize("faces", [2, 3, 5])
def test_a_crew_with_a_repeated_face_against_every_throw(faces):
    rules = Rules(5, faces, 1, (2, 1, 2))
    throws = product(range(1, faces + 1), repeat=5)
    crews = sum(rules.set_aside((), throw)[1] is not None for throw in throws)
    formula = read_back("crew", "faces", rolls=1, sequence="2,1,2")
    assert formula.subs("faces", faces) == Fraction(crews, faces**5)


@pytest.mark.parametrize("quantity", ["crew", "mean", pytest.param("pgf", marks=pytest.mark.slow)])
@few
@given(games(["none"]), bonuses, st.booleans())
def test_in_faces(quantity, game, bonus, on_top):
    game |= {"bonus": bonus, "faces": None}
    game |= {"sequence": None, "dice": max(4, game["dice"])} if on_top else {}
    formula = solver.formula(quantity, symbol="faces", **game)
    least = next(faces for faces in range(9) if formula.holds.subs({"faces": faces, Z: 2}))
    for faces in least, least + 1, 11:
        assert_agrees(formula.expression, quantity, "faces", faces, **game)
    with pytest.raises(solver.QuestionError):
        solver.odds(**game | {"faces": least - 1})


@pytest.mark.parametrize("quantity", ["crew", "mean", pytest.param("pgf", marks=pytest.mark.slow)])
@few
@given(games(["none"]), bonuses)
def test_in_rolls(quantity, game, bonus):
    expression = read_back(quantity, "rolls", bonus=bonus, **game)
    for rolls in 1, 2, 9:
        assert_agrees(expression, quantity, "rolls", rolls, bonus=bonus, **game)


@pytest.mark.slow
@given(games(["both"]), st.fractions(0, 3, max_denominator=4), st.booleans())
def test_the_mean_in_rolls_is_refused_only_if_best_play_changes(game, bonus, low):
    game |= {"bonus": 0 if low else bonus, "low": low}
    try:
        expression = read_back("mean", "rolls", **game)
    except solver.QuestionError:
        best = {}
        for position in solver.table(**game | {"rolls": 12}).positions:
            actions = {move.action for move in position.moves if move.best}
            best[position.cargo] = best.get(position.cargo, actions) & actions
        assert not all(best.values())
    else:
        for rolls in 1, 2, 3, 15:
            assert_agrees(expression, "mean", "rolls", rolls, **game)


@pytest.mark.parametrize(
    "game",
    [{"bonus": 1}, {"bonus": 5, "reroll": "any"}, {"bonus": "5/2", "reroll": "one"}],
    ids=str,
)
def test_the_mean_in_rolls_where_one_habit_is_always_best(game):
    for rolls in 1, 2, 3, 40:
        assert_agrees(read_back("mean", "rolls", **game), "mean", "rolls", rolls, **game)


def played(bonus, game):
    """The move played in each position: the dice kept, or None for stopping."""
    positions = solver.table(bonus=bonus, **game).positions
    firsts = {(p.rolls_left, p.cargo): p.moves[0] for p in positions}
    return {at: None if move.action == "stop" else move.keep for at, move in firsts.items()}


@pytest.mark.slow
@few
@given(games())
def test_the_mean_in_the_bonus(game):
    """The mean is convex, so a piece that is right at its ends and its middle is right all over."""
    formula = solver.formula("mean", **game)
    points = [0, *formula.breakpoints, 100]
    for bonus in points + [Fraction(a + b, 2) for a, b in pairwise(points)]:
        assert_agrees(formula.expression, "mean", "bonus", bonus, **game)


@pytest.mark.slow
@few
@given(games(["both", "one", "any"]))
def test_the_policy_changes_just_as_listed(game):
    game |= {"rolls": game["rolls"] + 1, "faces": max(game["sequence"] + [3]), "unlimited": True}
    formula = solver.formula("mean", **game)
    policy = played(TINY, game)
    for point in formula.breakpoints:
        assert played(point - TINY, game) == policy
        after = played(point + TINY, game)
        by_dice = game["reroll"] != "both"
        changed = {
            (left, sum(cargo), cargo if by_dice else None, policy[left, cargo], move)
            for (left, cargo), move in after.items()
            if move != policy[left, cargo]
        }
        listed = (change for change in formula.changes if change.bonus == point)
        assert (
            changed == {(c.rolls_left, c.total, c.cargo, c.below, c.above) for c in listed} != set()
        )
        policy = after
    assert set(policy.values()) == {None}


@pytest.mark.parametrize(
    "game",
    [
        pytest.param({}, marks=pytest.mark.slow),
        {"reroll": "one"},
        pytest.param({"reroll": "any"}, marks=pytest.mark.slow),
        {"reroll": "any", "faces": 3, "dice": 6},
        {"rolls": 1},
    ],
    ids=str,
)
def test_the_pgf_in_the_bonus_is_right_at_the_very_points_of_change(game):
    formula = solver.formula("pgf", symbol="bonus", **game)
    points = [Fraction(0), *formula.breakpoints, Fraction(9)]
    for bonus in points + [(a + b) / 2 for a, b in pairwise(points)]:
        terms = formula.expression.subs("bonus", sympy.Rational(bonus)).as_coefficients_dict()
        found = {0 if power == 1 else power.as_base_exp()[1]: c for power, c in terms.items()}
        assert sorted(found.items()) == list(solver.odds(bonus=bonus, **game).distribution.items())


@pytest.mark.slow
@few
@given(games(), bonuses)
def test_the_pgf_gives_the_moments(game, bonus):
    pgf, odds = read_back("pgf", None, bonus=bonus, **game), solver.odds(bonus=bonus, **game)
    first, second = (pgf.diff(Z, n).subs(Z, 1) for n in (1, 2))
    assert (pgf.subs(Z, 1), pgf.subs(Z, 0)) == (1, 1 - odds.crew)
    assert (first, second + first - first**2) == (odds.mean, odds.variance)


def test_low_also_gives_the_mean_given_a_crew():
    formula = solver.formula("mean", symbol="faces", reroll="none", low=True)
    odds = solver.odds(faces=8, reroll="none", low=True)
    assert formula.mean_given_crew.subs("faces", 8) == odds.mean_given_crew
