"""What the fast solvers compute, stated as one recursion over the state of play."""

from functools import cache

import pytest

import solver


@cache
def values(state):
    """What each player can expect if all play best. Of equal moves, the first is played."""
    if state.over:
        return state.payoffs
    if state.moves:
        return max((values(state.play(m)) for m in state.moves), key=lambda v: v[state.seat - 1])
    terms = [[p * v for v in values(state.throw(t))] for t, p in state.chances().items()]
    return tuple(map(sum, zip(*terms)))


@pytest.mark.parametrize(
    "options",
    [
        {"goal": "score"},
        {"players": 3, "goal": "win", "leader_sets_rolls": True},
        {"players": 3, "goal": "avoid-last"},
        {"players": 3, "goal": "points", "prizes": (2, 1), "bust_prize": -1},
        {"goal": "win", "ties": "turn", "repeats": 1},
        {"goal": "win", "ties": "replay", "repeats": 2},
        {"goal": "pot", "repeats": 2},
        {"first_to": 2, "starter": "admiral"},
        {"rounds": 2, "prizes": (3, 1)},
        {"rounds": 2, "scoring": "cargo"},
    ],
)
def test_the_fast_solvers_agree_with_the_plain_one(options):
    tiny = {"dice": 2, "faces": 3, "sequence": (3,), "rolls": 2, "players": 2}
    game = solver.Game(**tiny | options)
    assert game.solve().values() == values(game.start())
