"""Summed cargo and lookahead, against the naive solver and the known figures."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import solver
from solver.engine.lookahead import summed
from solver.engine.lookahead.afresh import plays_apart
from solver.engine.summed import values as summed_values
from solver.game.styles import SCORE
from tests import naive
from tests.engine.test_house_rules import scores_so_far
from tests.games import STYLES, cargo_matches, house_matches, house_rules

CARGO = {"scoring": "cargo"}
LOOKAHEAD = st.sampled_from(["turn", "round"])


@pytest.mark.parametrize(
    ("options", "figures"),
    [
        ({"players": 2, "first_to": 21, **CARGO}, [0.499922, 0.500078]),
        ({"players": 2, "first_to": 21, "finish_round": False, **CARGO}, [0.500464, 0.499536]),
        ({"players": 2, "first_to": 21, "lookahead": "turn", **CARGO}, [0.500012, 0.499988]),
        ({"players": 2, "rounds": 3, **CARGO}, [0.497552, 0.502448]),
        ({"players": 1, "rounds": 5, "target": 30, **CARGO}, [0.177860]),
        ({"players": 3, "first_to": 3, "lookahead": "round"}, [0.331073, 0.333018, 0.335909]),
        ({"players": 2, "first_to": 3, "bust_prize": 0}, [0.498819, 0.501181]),
    ],
)
def test_known_figures(options, figures):
    assert [round(float(value), 6) for value in solver.match(**options).values] == figures


def agrees_with_naive(options, data):
    options |= data.draw(scores_so_far(options))
    scores = options["scores"]
    if options.get("finish_round") is False:
        options["scores"] = scores = tuple(0 for _ in scores)
    assert solver.match(**options).values == naive.values(**options)
    if len(scores) < options["players"] and options["rolls"] > 1:
        options["styles"] = tuple(
            "best" if seat == len(scores) else style for seat, style in enumerate(options["styles"])
        )
        at = data.draw(st.sampled_from(solver.table(**options).positions))
        where = {"cargo": at.cargo, "rolls_left": at.rolls_left, "locked": at.locked or ()}
        assert {move.keep: move.value for move in at.moves} == naive.moves(**options, **where)


@given(cargo_matches(), st.sampled_from([1, 16]), st.data())
@pytest.mark.slow
def test_summed_cargo(options, worth_floats, data):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(summed_values, "_WORTH_FLOATS", worth_floats)
        agrees_with_naive(options, data)


@given(cargo_matches(), LOOKAHEAD, st.sampled_from([True, True, False]), st.data())
@pytest.mark.slow
def test_summed_cargo_under_lookahead(options, lookahead, by_totals, data):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(summed, "uses_totals", lambda setup: by_totals and plays_apart(setup))
        agrees_with_naive(options | {"lookahead": lookahead}, data)


@given(house_matches(rolls=2, crew=1), LOOKAHEAD, st.data())
@pytest.mark.slow
def test_places_under_lookahead(options, lookahead, data):
    agrees_with_naive(options | {"lookahead": lookahead}, data)


@given(house_matches(rolls=2, crew=1), LOOKAHEAD, st.sampled_from(["best", "stop-at:3"]), st.data())
@pytest.mark.slow
def test_places_under_lookahead_where_seats_do_not_matter(options, lookahead, other, data):
    styles = data.draw(st.tuples(*[st.sampled_from(["best", other])] * options["players"]))
    longer = {name: options[name] and options[name] + 1 for name in ("first_to", "rounds")}
    plain = {"styles": styles, "leader_sets_rolls": False, "lookahead": lookahead}
    agrees_with_naive(options | longer | plain, data)


@given(house_matches(), LOOKAHEAD)
@pytest.mark.slow
def test_the_admiral_chooses_for_a_round_beyond_the_lookahead(options, lookahead):
    gains = (*options["prizes"], 0, 0)[: options["players"]]
    options |= {"starter": "admiral", "standings": gains, "played": 1, "lookahead": lookahead}
    choices = solver.match(admiral=1, **options).choices
    assert tuple(choice.value for choice in choices) == naive.admiral_choices(1, **options)


@given(
    house_rules(faces=3, cargo=2),
    st.sampled_from(STYLES),
    st.sampled_from([None, 5, 9]),
    st.sampled_from(["match", "turn"]),
)
@pytest.mark.slow
def test_one_player_alone(rules, style, target, lookahead):
    options = rules | CARGO | {"low": False, "style": style, "target": target, "rounds": 4}
    options |= {"standings": (Fraction(1, 2),), "played": 1, "lookahead": lookahead}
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
def test_floats_change_no_value(options, monkeypatch):
    filtered = solver.match(**options, **CARGO).values
    monkeypatch.setattr(summed_values, "_WORTH_FLOATS", 10**9)
    assert solver.match(**options, **CARGO).values == filtered


def test_a_huge_head_start_is_exact():
    far = {"first_to": 10**20 + 15, "standings": (10**20, 10**20 + 3), "unlimited": True}
    near = {"first_to": 15, "standings": (0, 3)}
    assert solver.match(players=2, **far, **CARGO) == solver.match(players=2, **near, **CARGO)


def test_endless_replays_under_lookahead_are_the_limit_of_many():
    options = {"players": 3, "first_to": 2, "ties": "replay", "styles": "best,score,stop-at:4"}
    endless, many = (solver.match(**options, repeats=n, lookahead="turn") for n in (None, 40))
    assert 0 < abs(endless.values[0] - many.values[0]) < 1e-25


@settings(max_examples=20)
@given(cargo_matches(rolls=2) | house_matches(rolls=2, crew=1), LOOKAHEAD | st.just("match"))
@pytest.mark.slow
def test_the_checker_and_the_dice_agree(options, lookahead):
    result = solver.verify(**options, lookahead=lookahead)
    assert result.ok, result.fault
    for row in solver.simulate(**options, lookahead=lookahead, games=200, seed=1).estimates:
        assert abs(row.exact - row.estimate) <= row.high - row.low


@pytest.mark.parametrize("target", [None, 15])
def test_the_checker_and_the_dice_agree_on_one_player(target):
    options = {"rounds": 3, "target": target, **CARGO}
    assert solver.verify(**options).ok
    assert solver.simulate(**options, games=2000, seed=1).estimates[0].inside


@pytest.mark.parametrize(
    "options",
    [
        {"players": 6, "first_to": 50, "standings": (20, 30, 25, 0, 41, 33), **CARGO},
        {"players": 5, "first_to": 30, "finish_round": False, "scores": (12,), **CARGO},
        {"players": 10, "rounds": 5, "scores": (7, 0, 11), **CARGO},
        {"players": 7, "first_to": 5, "standings": (3, 0, 2, 1, 4, 0, 0), "starter": "admiral"},
        {"players": 6, "rounds": 5, "prizes": (3, 2, 1), "standings": (5, 3, 0, 1, 3, 0)},
    ],
)
@pytest.mark.slow
def test_the_dice_agree_on_a_large_table(options):
    estimates = solver.simulate(**options, lookahead="turn", games=1500, seed=2).estimates
    assert all(abs(row.exact - row.estimate) <= (row.high - row.low) * 0.7 for row in estimates)


@pytest.mark.parametrize("length", [{"rounds": 3}, {"first_to": 5}, {"first_to": 7, "rounds": 3}])
def test_the_size_of_the_prizes_changes_no_chance(length):
    options = {"players": 3, "styles": "best,cautious,score", "lookahead": "turn"}
    scaled = {name: n * 10**20 if name == "first_to" else n for name, n in length.items()}
    huge = solver.match(**options, **scaled, prizes=[3 * 10**20, 10**20])
    assert huge.values == solver.match(**options, **length, prizes=[3, 1]).values
    fixed = options | {"styles": "score,cautious,score", "prizes": [3, 1]} | length
    assert solver.match(**fixed).values == solver.match(**fixed | {"lookahead": "match"}).values


def test_a_limit_on_the_rounds_that_cannot_be_reached_changes_nothing():
    options = {"players": 3, "first_to": 2, "lookahead": "turn"}
    assert solver.match(**options, rounds=10**6).values == solver.match(**options).values
    with pytest.raises(solver.QuestionError, match="past the limit"):
        solver.match(**options, rounds=10**6, bust_prize=0)


def test_the_checker_finds_play_that_ignores_the_standings(monkeypatch):
    def for_score(self, rows, payoffs, floats):
        turn = self._space.turn(rows[0])
        return np.full(len(rows), turn.in_style(SCORE).number)

    monkeypatch.setattr(summed_values.Policies, "of", for_score)
    result = solver.verify(players=2, first_to=10, **CARGO)
    assert not result.ok and "the policy" in result.fault
