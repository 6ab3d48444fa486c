"""The start that moves back one seat, wherever a starter counts, against the naive solver."""

import pytest

import solver
from tests import naive
from tests.game.test_state import walked
from tests.games import as_expected

# With two players, back and rotate are the same. Different styles tell the seats apart.
TABLE = {"dice": 3, "faces": 3, "sequence": (3,), "rolls": 2, "players": 3, "starter": "back"}
STYLES = {"styles": ("best", "stop-at:6", "best")}
CARGO = {"scoring": "cargo", "standings": (0, 2, 1)}
ROUNDS = [
    {"ties": "replay", "repeats": 2},
    {"goal": "avoid-last", "ties": "replay", "repeats": 2, "leader_sets_rolls": True},
    {"goal": "points", "ties": "replay", "repeats": 1},
    {"pot": 5, "repeats": 2},
]
MATCHES = [
    {"first_to": 2},
    {"first_to": 2, "bust_prize": 0},
    {"first_to": 3, "prizes": (2,), "ties": "replay", "repeats": 1},
    {"rounds": 3, "prizes": (2, 1)},
    CARGO | {"first_to": 5},
    CARGO | {"first_to": 5, "finish_round": False},
    CARGO | {"rounds": 2, "played": 0},
]


@pytest.mark.parametrize("game", ROUNDS + MATCHES, ids=str)
def test_values_agree_and_differ_from_those_of_a_rotating_start(game):
    options = TABLE | STYLES | game
    values = solver.round(**options).values
    assert values == naive.values(**options)
    assert values != solver.round(**options | {"starter": "rotate"}).values


@pytest.mark.parametrize("lookahead", ["round", "turn"])
@pytest.mark.parametrize("styles", [STYLES, {}, {"styles": ("best", "ahead", "best")}], ids=str)
@pytest.mark.parametrize("game", MATCHES, ids=str)
@pytest.mark.slow
def test_under_lookahead(game, styles, lookahead):
    options = TABLE | styles | game | {"lookahead": lookahead}
    assert solver.match(**options).values == as_expected(naive.values(**options), options)


@pytest.mark.parametrize("game", [{"ties": "replay"}, {"pot": 3}], ids=str)
@pytest.mark.slow
def test_endless_replays_are_the_limit_of_many(game):
    options = TABLE | STYLES | game
    assert solver.round(**options).values == pytest.approx(naive.values(**options, repeats=22))
    assert solver.verify(**options).ok


@pytest.mark.parametrize("game", ROUNDS + MATCHES, ids=str)
@pytest.mark.slow
def test_the_checker_the_dice_and_the_policy_agree(game):
    options = TABLE | STYLES | game
    assert solver.verify(**options).ok
    for row in solver.simulate(**options, games=300, seed=1).estimates:
        assert abs(row.exact - row.estimate) <= row.high - row.low
    assert solver.Game(**options).solve().values() == naive.values(**options)


@pytest.mark.parametrize("game", [ROUNDS[0], ROUNDS[-1], MATCHES[0], MATCHES[-1]], ids=str)
@pytest.mark.slow
def test_the_state_of_play_walked_whole(game):
    options = TABLE | {"dice": 2, "faces": 2, "sequence": (2,)} | game
    assert walked(options) == naive.values(**options)


def test_whoever_played_last_starts_and_play_goes_on_round_the_table():
    state, seats = solver.Game(players=3, rounds=3, scoring="cargo", starter="back").start(), []
    while state.seat:
        seats.append(state.seat)
        state = state.throw("65466").play((6, 6))
    assert seats == [1, 2, 3, 3, 1, 2, 2, 3, 1]


@pytest.mark.slow
def test_the_reference_figure():
    values = solver.match(players=3, rounds=3, scoring="cargo", starter="back").values
    assert [round(float(value), 6) for value in values] == [0.336589, 0.330488, 0.332924]
