"""Lookahead, against the second solver, the known figures, the exact solvers and the dice."""

from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, strategies as st

import solver
from solver.engine.effort import slowness
from solver.engine.solved_game import SolvedGame
from solver.options.given import read_options
from solver.options.setup import read_setup
from tests import naive
from tests.engine.test_house_rules import scores_so_far
from tests.games import STYLES, cargo_matches, house_matches, house_rules

CARGO = {"scoring": "cargo"}
LOOKAHEAD = st.sampled_from(["turn", "round"])


def assert_close(values, expected):
    """Each value has a small relative error, and so has its distance from 1."""
    for value, true in zip(values, expected, strict=True):
        assert abs(value - true) <= min(abs(true), abs(1 - true)) / 10**11, (values, expected)


@pytest.mark.parametrize(
    ("options", "figures"),
    [
        ({"players": 2, "first_to": 21, "lookahead": "turn", **CARGO}, [0.500012, 0.499988]),
        ({"players": 3, "first_to": 3, "lookahead": "round"}, [0.331073, 0.333018, 0.335909]),
    ],
)
def test_known_figures(options, figures):
    assert [round(float(value), 6) for value in solver.match(**options).values] == figures


def agrees_with_naive(options, data):
    """The values, and in one position each move's value and whether it is best."""
    options |= data.draw(scores_so_far(options))
    scores = options["scores"]
    if options.get("finish_round") is False:
        options["scores"] = scores = tuple(0 for _ in scores)
    assert_close(solver.match(**options).values, naive.values(**options))
    if len(scores) < options["players"] and options["rolls"] > 1:
        options["styles"] = tuple(
            "best" if seat == len(scores) else style for seat, style in enumerate(options["styles"])
        )
        at = data.draw(st.sampled_from(solver.table(**options).positions))
        where = {"cargo": at.cargo, "rolls_left": at.rolls_left, "locked": at.locked or ()}
        expected = naive.moves(**options, **where)
        assert_close([move.value for move in at.moves], [expected[move.keep] for move in at.moves])
        best = {keep for keep, value in expected.items() if value == max(expected.values())}
        assert {move.keep for move in at.moves if move.best} == best


@given(cargo_matches(rolls=2, crew=1), LOOKAHEAD, st.data())
@pytest.mark.slow
def test_summed_cargo(options, lookahead, data):
    agrees_with_naive(options | {"lookahead": lookahead}, data)


@given(house_matches(rolls=2, crew=1), LOOKAHEAD, st.data())
@pytest.mark.slow
def test_places(options, lookahead, data):
    agrees_with_naive(options | {"lookahead": lookahead}, data)


@given(house_matches(rolls=2, crew=1), LOOKAHEAD, st.sampled_from(["best", "stop-at:3"]), st.data())
@pytest.mark.slow
def test_places_where_players_do_not_affect_each_other(options, lookahead, other, data):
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
    assert_close([choice.value for choice in choices], naive.admiral_choices(1, **options))


@given(house_rules(faces=3, cargo=2), st.sampled_from(STYLES), st.sampled_from([None, 5, 9]))
@pytest.mark.slow
def test_one_player_alone(rules, style, target):
    options = rules | CARGO | {"low": False, "style": style, "target": target, "rounds": 4}
    options |= {"standings": (Fraction(1, 2),), "played": 1, "lookahead": "turn"}
    assert_close(solver.match(**options).values, naive.values(**options))


@pytest.mark.parametrize(
    "options",
    [
        {"first_to": 5, "prizes": 2},
        {"rounds": 5, "prizes": 3, "standings": (3, 0, 3), "played": 2},
        {"first_to": 7, "rounds": 5, "prizes": 2, "bust_prize": 0},
        {"first_to": 8, "prizes": (3, 1), "ties": "all"},
        {"first_to": 3, "ties": "replay", "starter": "back", "leader_sets_rolls": True},
        {"first_to": 3, "ties": "first", "starter": "fixed", "bust_prize": 0},
        {"first_to": 3, "ties": "turn", "starter": "admiral"},
        {"first_to": 9, "finish_round": False, "starter": "back", **CARGO},
        {"first_to": 14, "rounds": 4, "standings": (0, 3, 11), "played": 1, **CARGO},
    ],
)
def test_among_fixed_styles_a_lookahead_is_the_whole_match(options):
    options |= {"players": 3, "styles": "score,cautious,score"}
    assert_close(solver.match(**options, lookahead="turn").values, solver.match(**options).values)


def setup_of(**options):
    return read_setup(read_options(solver.match, options))


@pytest.mark.parametrize("lookahead", ["turn", "round"])
@pytest.mark.parametrize(
    "game",
    [
        {"first_to": 14, "standings": (3, 9, 5), **CARGO},
        {"first_to": 9, "leader_sets_rolls": True, **CARGO},
        {"first_to": 7, "prizes": (3, 1), "styles": "best,best,cautious"},
    ],
)
def test_a_kept_round_answers_as_a_new_one(game, lookahead):
    setup = setup_of(players=3, lookahead=lookahead, **game)
    kept = SolvedGame(setup, keep_all=True)
    for scores, used in [((), None), ((7,), 2), ((7, 0), 2), ((7,), 3), ((7, 12), 3), ((2,), 1)]:
        now = setup._replace(scores=scores, leader_used=used if setup.leader_sets_rolls else None)
        rounds = kept.round(now), SolvedGame(now).round()
        assert_close(*(each.values() for each in rounds))
        turns = [each.seat_turn(scores, now.leader_used) for each in rounds]
        assert_close(*([turn.value(payoff) for payoff in turn.payoffs] for turn in turns))


def test_every_usual_table_has_a_lookahead_that_is_about_quick():
    cargo = [{"first_to": 100, **CARGO}, {"rounds": 10, **CARGO}]
    places = [{"first_to": 10}, {"rounds": 10}]
    variants = ["basic", "shifting-cargo", "dropping-anchor"]
    for_places = [*variants, "long-voyage", "admirals-choice", "points-make-prizes"]
    for length, variant in [*product(cargo, variants), *product(places, for_places)]:
        assert slowness(setup_of(players=8, lookahead="turn", variant=variant, **length)) < 2


def test_a_race_with_very_rare_crews_is_solved_state_by_state():
    options = {"players": 2, "first_to": 30, "faces": 40, "rolls": 1, **CARGO}
    assert_close(solver.match(**options, lookahead="turn").values, solver.match(**options).values)


def test_endless_replays_are_the_limit_of_many():
    options = {"players": 3, "first_to": 2, "ties": "replay", "styles": "best,ahead,stop-at:4"}
    endless, many, few = (
        solver.match(**options, repeats=n, lookahead="turn").values for n in (None, 40, 2)
    )
    assert_close(endless, many)
    assert abs(endless[0] - few[0]) > 1e-7


@pytest.mark.parametrize("length", [{"rounds": 3}, {"first_to": 5}, {"first_to": 7, "rounds": 3}])
@pytest.mark.parametrize("prizes", [[3, 1], [2]])
def test_the_size_of_the_prizes_changes_no_chance(length, prizes):
    options = {"players": 3, "styles": "best,cautious,score", "lookahead": "turn"}
    options |= {"scoring": "places"}
    scaled = {name: n * 10**20 if name == "first_to" else n for name, n in length.items()}
    huge = solver.match(**options, **scaled, prizes=[prize * 10**20 for prize in prizes])
    assert_close(huge.values, solver.match(**options, **length, prizes=prizes).values)


def test_a_huge_head_start_changes_no_chance():
    options = {"players": 2, "lookahead": "turn", **CARGO}
    far = solver.match(**options, first_to=10**20 + 15, standings=(10**20, 10**20 + 3))
    assert far.values == solver.match(**options, first_to=15, standings=(0, 3)).values


@pytest.mark.parametrize("game", [{"first_to": 2}, {"first_to": 20, **CARGO}])
def test_a_limit_on_the_rounds_that_is_never_reached_changes_nothing(game):
    options = game | {"players": 3, "lookahead": "turn"}
    assert_close(solver.match(**options, rounds=10**6).values, solver.match(**options).values)


@pytest.mark.parametrize(
    "options",
    [
        {"first_to": 100, "standings": (0, 99), **CARGO},
        {"first_to": 100, "standings": (99, 0), **CARGO},
        {"rounds": 6, "played": 1, "standings": (0, 59), **CARGO},
        {"rounds": 6, "played": 1, "standings": (0, 61), **CARGO},
        {"first_to": 60, "standings": (0, 59), "scoring": "places"},
        {"first_to": 60, "standings": (59, 0), "scoring": "places", "ties": "first"},
        {
            "first_to": 100,
            "standings": (0, 99),
            "rolls": 4,
            "sequence": (6,),
            "dice": 3,
            "weights": (1, 1, 1, 1, 1, 10**9),
            **CARGO,
        },  # below 1e-400
        {
            "first_to": 100,
            "standings": (99, 0),
            "rolls": 4,
            "sequence": (6,),
            "dice": 3,
            "weights": (1, 1, 1, 1, 1, 10**9),
            **CARGO,
        },
    ],
)
@pytest.mark.slow
def test_hopeless_and_sure_players_keep_their_digits(options):
    options |= {"players": 2, "styles": "score,score", "unlimited": True}
    assert_close(solver.match(**options, lookahead="turn").values, solver.match(**options).values)


def test_a_chance_too_small_for_a_double_still_ranks_the_moves():
    """Seat 1 has to win 500 rounds running, so it plays to win this one."""
    race = {"first_to": 500, "standings": (0, *[499] * 4), "scoring": "places", "lookahead": "turn"}
    where = {"players": 5, "cargo": 7, "rolls_left": 1}
    moves = solver.advise(**where, **race).positions[0].moves
    in_round = solver.advise(**where, opponents="score").positions[0].moves
    assert [(move.keep, move.best) for move in moves] == [(m.keep, m.best) for m in in_round]
    assert_close([move.value for move in moves], [move.value / 5**499 for move in in_round])


@pytest.mark.parametrize(
    "options",
    [
        {"players": 6, "first_to": 50, "standings": (20, 30, 25, 0, 41, 33), **CARGO},
        {"players": 5, "first_to": 30, "finish_round": False, "scores": (12,), **CARGO},
        {"players": 10, "rounds": 5, "scores": (7, 0, 11), **CARGO},
        {"players": 7, "first_to": 5, "standings": (3, 0, 2, 1, 4, 0, 0), "starter": "admiral"},
        {"players": 6, "rounds": 5, "prizes": (3, 2, 1), "standings": (5, 3, 0, 1, 3, 0)},
        {"players": 6, "first_to": 4, "ties": "first", "standings": (0, 1, 0, 2, 3, 0)},
    ],
)
@pytest.mark.slow
def test_the_dice_agree_on_a_large_table(options):
    estimates = solver.simulate(**options, lookahead="turn", games=1500, seed=2).estimates
    assert all(abs(row.exact - row.estimate) <= (row.high - row.low) * 0.7 for row in estimates)
