"""Summed cargo: fractions against the naive solver and known figures, floats against fractions."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

import solver
from solver.engine.bulk import float_turns
from solver.engine.round_states import Turns
from solver.engine.summed import in_integers
from solver.engine.summed.cargo_match import SummedMatch
from solver.engine.summed.count import summed_states
from solver.game.styles import SCORE
from tests import naive
from tests.engine.test_house_rules import scores_so_far
from tests.games import STYLES, cargo_matches, house_rules, house_tables

CARGO = {"scoring": "cargo"}
SMALL = {"dice": 3, "faces": 3, "sequence": (3,), "rolls": 3}


@pytest.mark.parametrize("floats", [False, True])
@pytest.mark.parametrize(
    ("options", "figures"),
    [
        ({"players": 2, "first_to": 21}, [0.499922, 0.500078]),
        ({"players": 2, "first_to": 22, "finish_round": False}, [0.563214, 0.436786]),
        (
            {"players": 2, "first_to": 21, "finish_round": False, "starter": "rotate"},
            [0.500464, 0.499536],
        ),
        ({"players": 2, "rounds": 3}, [0.497552, 0.502448]),
        ({"players": 3, "rounds": 3, "starter": "back"}, [0.336589, 0.330488, 0.332924]),
        ({"players": 1, "rounds": 5, "target": 30}, [0.177860]),
    ],
)
def test_known_figures(options, figures, floats):
    values = solver.match(**options, **CARGO, floats=floats).values
    assert [round(float(value), 6) for value in values] == figures


@pytest.mark.slow
def test_three_players_to_100_in_floats():
    values = solver.match(players=3, first_to=100, floats=True, **CARGO).values
    assert [round(float(n), 10) for n in values] == [0.3333335574, 0.3333331661, 0.3333332765]


def with_scores(options, data):
    options = options | data.draw(scores_so_far(options))
    if options.get("finish_round") is False:
        options["scores"] = tuple(0 for _ in options["scores"])
    return options


def with_best_mover(options):
    seat, styles = len(options.get("scores", ())), options["styles"]
    return options | {"styles": (*styles[:seat], "best", *styles[seat + 1 :])}


@given(cargo_matches(), st.sampled_from([1, 16]), st.data())
@pytest.mark.slow
def test_summed_cargo(options, worth_floats, data):
    options = with_scores(options, data)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(in_integers, "_WORTH_FLOATS", worth_floats)
        assert solver.match(**options).values == naive.values(**options)
        if len(options["scores"]) < options["players"] and options["rolls"] > 1:
            options = with_best_mover(options)
            at = data.draw(st.sampled_from(solver.table(**options).positions))
            where = {"cargo": at.cargo, "rolls_left": at.rolls_left, "locked": at.locked or ()}
            assert {move.keep: move.value for move in at.moves} == naive.moves(**options, **where)


@pytest.mark.parametrize("bonus", [Fraction(1, 2), Fraction(2, 3)])
def test_ahead_with_a_fractional_bonus(bonus):
    options = (
        SMALL | CARGO | {"players": 2, "rounds": 2, "styles": ("best", "ahead"), "bonus": bonus}
    )
    assert solver.match(**options).values == naive.values(**options)


@given(house_rules(faces=3, cargo=2), st.sampled_from(STYLES), st.sampled_from([None, 5, 9]))
@pytest.mark.slow
def test_one_player_alone(rules, style, target):
    options = rules | CARGO | {"low": False, "style": style, "target": target, "rounds": 4}
    options |= {"standings": (Fraction(1, 2),), "played": 1}
    result = solver.match(**options)
    assert result.values == naive.values(**options)
    assert result.distribution == naive.final_standings(**options)


@pytest.mark.parametrize(
    "options",
    [
        {"players": 2, "first_to": 60, "standings": (50, 0)},
        {"players": 3, "rounds": 3, "reroll": "one"},
        {"players": 2, "first_to": 25, "bonus": 1, "leader_sets_rolls": True},
    ],
)
def test_guessing_the_moves_with_floats_changes_no_fraction(options, monkeypatch):
    filtered = solver.match(**options, **CARGO).values
    monkeypatch.setattr(in_integers, "_WORTH_FLOATS", 10**9)
    assert solver.match(**options, **CARGO).values == filtered


@pytest.mark.parametrize("floats", [False, True])
@pytest.mark.parametrize("start", [100, 2**15 - 20, 2**31 - 20, 2**63 - 20, 10**20])
def test_a_head_start_for_all_changes_nothing(start, floats):
    def values(start):
        race = {"first_to": start + 15, "standings": (start, start + 3), "floats": floats}
        return solver.match(players=2, **race, **CARGO).values

    assert values(start) == values(0)


def test_a_player_alone_keeps_a_huge_head_start():
    def mean(start):
        return solver.match(rounds=2, standings=(start,), played=0, **CARGO).values[0]

    assert mean(10**20) == 10**20 + mean(0)


@settings(max_examples=20)
@given(cargo_matches(rolls=2), st.booleans())
@pytest.mark.slow
def test_the_checker_and_the_dice_agree(options, floats):
    result = solver.verify(**options, floats=floats)
    assert result.ok, result.fault
    for row in solver.simulate(**options, floats=floats, games=200, seed=1).estimates:
        assert abs(row.exact - row.estimate) <= row.high - row.low


@pytest.mark.parametrize("target", [None, 15])
def test_the_checker_and_the_dice_agree_on_one_player(target):
    options = {"rounds": 3, "target": target, **CARGO}
    assert solver.verify(**options).ok
    assert solver.simulate(**options, games=2000, seed=1).estimates[0].inside


def test_the_checker_finds_play_that_ignores_the_standings(monkeypatch):
    def for_score(self, turn, following, values):
        return np.full(following.shape[1], turn.in_style(SCORE).number)

    monkeypatch.setattr(in_integers.ExactStates, "best_policies", for_score)
    result = solver.verify(players=2, first_to=10, **CARGO)
    assert not result.ok and "the policy" in result.fault


# Floats against fractions


def is_close(rounded, exact):
    """Right to 11 digits of the distance from 0 or from 1, so both of those have to be exact."""
    return abs(rounded - exact) <= min(exact, abs(1 - exact)) / 10**11


def floats_agree(options):
    exact, rounded = (solver.match(**options, floats=each).values for each in (False, True))
    assert all(map(is_close, rounded, exact))
    if len(options.get("scores", ())) < options["players"] and options["rolls"] > 1:
        options = with_best_mover(options)
        exact, rounded = (solver.table(**options, floats=each).positions for each in (False, True))
        policy = solver.Game(**options, floats=True).solve()
        for ours, theirs in zip(rounded, exact, strict=True):
            assert [(m.keep, m.best) for m in ours.moves] == [
                (m.keep, m.best) for m in theirs.moves
            ]
            assert all(is_close(a.value, b.value) for a, b in zip(ours.moves, theirs.moves))
            where = {"cargo": ours.cargo, "rolls_left": ours.rolls_left, "locked": ours.locked}
            assert policy.best(**where) == ours.moves[0]


def by_seat_and_lead(view):
    """A user's style that reads all that it is shown."""
    return view.moves[int(view.to_beat + view.seat + view.after) % len(view.moves)]


@st.composite
def uneven_matches(draw):
    """Matches in which players may be far ahead, far behind or out of reach."""
    options = draw(house_tables()) | CARGO | {"low": False}
    players, line = options["players"], 40 if options["players"] == 2 else 14
    first_to, rounds = draw(st.sampled_from([(line, None), (line, None), (None, 3), (line, 3)]))
    points = st.sampled_from([0, 1, Fraction(5, 2), line // 2, line - 5, line - 2, line - 1])
    if draw(st.integers(0, 4)) == 0:
        options["styles"] = (by_seat_and_lead, *options["styles"][1:])
    return options | {
        "first_to": first_to,
        "rounds": rounds,
        "standings": draw(st.tuples(*[points] * players)),
        "played": draw(st.integers(0, rounds - 1)) if rounds else None,
        "finish_round": draw(st.booleans()) if first_to else None,
        "starter": draw(st.sampled_from(["rotate", "back", "fixed"])),
    }


@given(uneven_matches(), st.data())
@pytest.mark.slow
def test_floats_agree_with_fractions(options, data):
    floats_agree(with_scores(options, data))


@given(house_rules(faces=3, cargo=2), st.sampled_from(STYLES), st.sampled_from([None, 1, 30, 999]))
@pytest.mark.slow
def test_floats_agree_with_fractions_for_one_player(rules, style, target):
    alone = {"players": 1, "styles": (style,), "rounds": 8, "target": target}
    floats_agree(rules | CARGO | alone | {"low": False})


@pytest.mark.parametrize(
    "options",
    [
        {"players": 2, "first_to": 150, "standings": (149, 0)},  # nearly sure
        {"players": 2, "first_to": 150, "standings": (0, 149)},  # nearly hopeless
        {"players": 3, "rounds": 2, "standings": (13, 0, 1), "played": 0},  # sure
        {"players": 3, "rounds": 2, "standings": (0, 13, 12), "played": 0},  # hopeless
    ],
    ids=str,
)
def test_floats_agree_with_fractions_at_the_extremes(options):
    styles = ("best",) * options["players"]
    floats_agree(SMALL | CARGO | options | {"reroll": "any", "styles": styles})


def test_floats_choose_alike_in_a_turn_that_is_too_large_for_arrays(monkeypatch):
    options = SMALL | CARGO | {"players": 3, "first_to": 8, "reroll": "any", "floats": True}
    in_arrays = solver.match(**options).values
    monkeypatch.setattr(float_turns, "_chooser", lambda turn: None)
    assert solver.match(**options).values == in_arrays


def test_a_chance_too_small_for_a_double_is_no_certainty():
    sure_crew = {"dice": 2, "faces": 2, "sequence": (2,), "rolls": 30, "reroll": "none"}
    race = {"players": 2, "first_to": 100, "standings": (0, 99)}
    exact, rounded = (
        solver.match(**sure_crew, **race, **CARGO, floats=each).values for each in (False, True)
    )
    assert 0 < exact[0] < Fraction(1, 10**400)
    assert 0 < rounded[0] < Fraction(1, 10**250) and rounded[1] < 1


def test_a_race_in_which_a_crew_is_too_rare_for_floats_is_refused():
    rules = {"dice": 7, "faces": 2, "sequence": (2,) * 6, "weights": (10**20, 1), "rolls": 1}
    with pytest.raises(solver.QuestionError, match="too rare"):
        solver.match(players=2, first_to=3, floats=True, **rules, **CARGO)


@pytest.mark.parametrize(
    "options",
    [
        {"players": 3, "first_to": 30},
        {"players": 3, "first_to": 20, "bonus": Fraction(1, 2), "leader_sets_rolls": True},
        {"players": 6, "first_to": 50, "standings": (45, 47, 44, 48, 46, 49)},
        {"players": 4, "rounds": 3},
        {"players": 3, "rounds": 6, "first_to": 30},
        {"players": 1, "rounds": 30},
    ],
    ids=str,
)
def test_the_count_of_states_is_roughly_right(options):
    setup = solver.Game(**options, **CARGO, floats=True).question.setup
    solved, _ = SummedMatch(setup, Turns(setup)).solve([setup])
    assert 1 / 2 < summed_states(setup)[0] / solved.numbering.count < 3


@pytest.mark.parametrize("scores", [(), (4,), (4, 0, 5)])
def test_chances_for_many_totals_are_those_of_each_alone(scores):
    options = SMALL | CARGO | {"players": 3, "first_to": 12, "starter": "back", "floats": True}
    setup = solver.Game(**options, styles="best,ahead,score").question.setup
    now, standings = setup._replace(scores=scores), [(0, 0, 0), (11, 2, 7), (3, 11, 9)]
    rounds = [now._replace(standings=each) for each in standings]
    totals = np.array([each.totals(scores) for each in rounds])
    chances = SummedMatch(setup, Turns(setup)).chances(now, totals, 1)
    alone = [SummedMatch(setup, Turns(setup)).round(each).values() for each in rounds]
    assert chances == pytest.approx(np.array(alone, float), rel=1e-11)
