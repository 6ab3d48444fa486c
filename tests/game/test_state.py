"""The state of play, walked whole with every throw, has the values of the naive solver."""

from fractions import Fraction
from functools import cache

import pytest
from hypothesis import given

import solver
from solver.game.state import GameOver, InTurn, start
from solver.options.given import read_options
from solver.options.setup import read_setup
from tests import naive
from tests.games import house_matches, house_rounds

TINY = {"faces": 2, "cargo": 1, "crew": 1, "rolls": 2}


@cache
def values(state):
    """Backward induction with nothing but the state's own moves and chances."""
    if isinstance(state, GameOver):
        return state.payoffs
    if state.moves:
        assert not state.chances()
        options = [values(state.play(move)) for move in state.moves]
        return max(options, key=lambda payoffs: payoffs[state.player])
    weighted = [[c * v for v in values(state.throw(o))] for o, c in state.chances().items()]
    assert sum(state.chances().values()) == Fraction(1)
    return tuple(map(sum, zip(*weighted)))


def walked(options):
    values.cache_clear()
    return values(start(read_setup(read_options(solver.round, options), needs_mover=False)))


def finite(options):
    """A tie-break is played for its own sake and not for the game's payoffs, so it is left out."""
    changes = {"styles": "best", "repeats": min(options["repeats"], options["ties"] != "turn") + 0}
    return options | changes


@given(house_rounds(**TINY).map(finite))
def test_a_round(options):
    assert walked(options) == naive.values(**options)


@pytest.mark.slow
@given(house_matches(**TINY).map(finite))
def test_a_match(options):
    options["rounds"] = 2
    assert walked(options) == naive.values(**options)


def test_a_tie_break_is_among_the_tied_and_its_winner_takes_the_place():
    options = {"players": 3, "goal": "points", "prizes": "6,2,1", "ties": "turn"}
    state = start(read_setup(read_options(solver.round, options), needs_mover=False))
    players = []
    for score in 9, 4, 9, 5, 5, 3, 8:
        assert isinstance(state, InTurn)
        players.append(state.player)
        state = state.end(score, 0)
    assert players == [0, 1, 2, 0, 2, 0, 2]
    assert state.over and state.payoffs == (2, 1, 6)


def test_each_replay_is_started_by_the_next_player():
    options = {"players": 3, "ties": "replay"}
    state = start(read_setup(read_options(solver.round, options), needs_mover=False))
    players = []
    for score in 9, 4, 9, 5, 5, 3, 8, 2, 6:
        players.append(state.player)
        state = state.end(score, 0)
    assert players == [0, 1, 2, 1, 2, 0, 2, 0, 1]
    assert state.over and state.payoffs == (0, 0, 1)
