from fractions import Fraction
from math import comb

import pytest
from hypothesis import given, settings, strategies as st

import solver
from tests import naive
from tests.games import matches, tables


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"players": 2}, [0.497886, 0.502114]),
        ({"players": 2, "bust_prize": 0}, [0.498819, 0.501181]),
        ({"players": 3, "variant": "admirals-choice"}, [0.331069, 0.333027, 0.335904]),
    ],
)
def test_reference_figures(options, expected):
    assert [round(float(v), 6) for v in solver.match(**options, first_to=3).values] == expected


@given(matches(rolls=2, crew=1))
@pytest.mark.slow
def test_tiny_matches_agree_with_whole_score_lists(options):
    game, values = naive.Game(**options), solver.match(**options).values
    assert values == game.match((0,) * game.players, 0, game.styles, game.repeats)
    assert sum(values) == 1


@settings(max_examples=15)
@given(matches(rolls=2, crew=1), st.data())
def test_a_match_under_way_agrees_with_whole_score_lists(options, data):
    game = naive.Game(**options)
    standings = tuple(game.gains(tuple(data.draw(st.permutations(range(game.players))))))
    scores = (game.dice - len(game.sequence) + 1,)
    used = game.rolls if options["leader_sets_rolls"] else None
    result = solver.match(**options, standings=standings, scores=scores, leader_used=used)
    assert result.values == game.match(standings, 1, game.styles, game.repeats, scores)


@pytest.mark.slow
def test_hopeless_players_are_merged_without_changing_the_result():
    rules = {"dice": 2, "faces": 2, "sequence": (2,), "rolls": 2, "players": 3, "prizes": (3, 1)}
    for length in {"rounds": 5}, {"rounds": 5, "first_to": 10}:
        game = naive.Game(**rules, **length, goal="match", starter="admiral")
        values = solver.match(**rules, **length, starter="admiral").values
        assert values == game.match((0, 0, 0), 0, game.styles, 0)


@given(tables(most_players=4), st.sampled_from(["roll", "turn", "replay"]))
def test_first_to_one_is_the_round(options, ties):
    options |= {"ties": ties, "repeats": 3 if ties == "replay" else None}
    assert solver.match(**options, first_to=1).values == solver.round(**options).values


@pytest.mark.parametrize("wins", [1, 4, 60])
def test_a_fixed_starter_makes_a_plain_race(wins):
    p = solver.round(players=2).values[0]
    race = sum(comb(wins - 1 + lost, lost) * p**wins * (1 - p) ** lost for lost in range(wins))
    match = solver.match(players=2, first_to=wins, scoring="places", starter="fixed")
    assert match.values == (race, 1 - race)


def test_best_of_five_is_first_to_three():
    assert solver.match(players=2, best_of=5).values == solver.match(players=2, first_to=3).values


@pytest.mark.slow
def test_a_long_match_needs_no_deep_recursion():
    tiny = {"dice": 2, "faces": 2, "sequence": "2", "rolls": 1}
    assert solver.match(**tiny, players=2, rounds=1500, prizes="1,1").values[0] == Fraction(1, 2)


@pytest.mark.parametrize(
    "options", [{"first_to": 3}, {"rounds": 4, "prizes": "3,1", "styles": "cautious,best"}]
)
def test_the_grid_holds_the_chances_by_standings(options):
    win, lose = (3, 1) if "prizes" in options else (1, 0)
    for cell in solver.match(players=2, **options).grid:
        a, b = cell.won
        standings = a * win + b * lose, b * win + a * lose
        assert solver.match(players=2, **options, standings=standings).values[0] == cell.value


@pytest.mark.parametrize("admiral", [1, 2])
def test_the_admiral_takes_the_best_choice(admiral):
    options = {"players": 3, "first_to": 3, "starter": "admiral"}
    styles, standings = ("best", "reckless", "best"), (2, 1, 0)
    choices = solver.match(**options, styles=styles, standings=standings, admiral=admiral).choices
    for start, choice in enumerate(choices):
        table = {"styles": naive.turned(styles, start), "standings": naive.turned(standings, start)}
        assert choice.value == solver.match(**options, **table).values[admiral - 1 - start]
        assert choice.best == all(choice.value >= other.value for other in choices)
    before = [points - (seat == admiral) for seat, points in enumerate(standings, 1)]
    won = [12 * (seat == admiral) for seat in (1, 2, 3)]
    played = solver.match(**options, styles=styles, standings=before, scores=won)
    assert played.values[admiral - 1] == max(choice.value for choice in choices)
