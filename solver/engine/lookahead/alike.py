"""A match among players who are all alike, for any prizes.

Seats do not matter, so a state is the standings in rising order. Each round adds one of the same
gains to them, whatever the standings are.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.engine.bulk.grouping import group_columns
from solver.engine.lookahead.series import share_unit
from solver.game.match import Standings
from solver.game.numerals import integers
from solver.game.progress import track
from solver.game.setup import Setup

Array = NDArray[Any]

_AT_ONCE = 500_000  # standings of single players


class _Step(NamedTuple):
    """By state and gains, the state that follows, and where each player stands in that."""

    following: Array
    places: Array


class Alike:
    """`gains` has the chance of each seat's gains in one round."""

    def __init__(self, setup: Setup, gains: Mapping[Standings, Fraction]) -> None:
        # In a race, a round that pays nothing changes nothing.
        gains = {g: c for g, c in gains.items() if c and (any(g) or setup.rounds is not None)}
        self._setup, self._gains = setup, np.array(list(gains))
        chances = [chance / sum(gains.values()) for chance in gains.values()]
        ways, self._all = integers(chances)
        self._ways = np.array(ways, object)

    def values(self, tables: Sequence[Standings], played: int) -> list[tuple[Fraction, ...]]:
        """By seat, for each of some standings of a match that is not over."""
        states, first = self._states(np.array(tables)[None], played)
        rounds = []
        while not (over := self._is_over(states, played)).all():
            played += 1
            following, step = self._states(states[~over, None] + self._gains, played)
            rounds.append((states, over, step))
            states = following
        unit = share_unit(self._setup.players)
        values = _shares(states, unit)
        for states, over, step in track(rounds[::-1]):
            unit *= self._all
            before = _shares(states, unit)
            before[~over] = self._expected(values, step)
            values = before
        chances = values[first.following[0, :, None], first.places[0]].tolist()
        return [tuple(Fraction(chance, unit) for chance in row) for row in chances]

    def _is_over(self, states: Array, played: int) -> Array:
        setup = self._setup
        if setup.rounds is not None and played >= setup.rounds:
            return np.ones(len(states), np.bool_)
        over: Array = states[:, -1] >= (setup.first_to or np.inf)
        return over

    def _states(self, standings: Array, played: int) -> tuple[Array, _Step]:
        """The distinct states among some standings, which are by state, gains and player."""
        setup, top = self._setup, standings.max(axis=2, keepdims=True)
        # It does not matter how far behind a player is who cannot catch up.
        reach = top if setup.rounds is None else (setup.rounds - played) * self._gains.max()
        if setup.first_to is not None:
            reach = np.where(top >= setup.first_to, 0, reach)
        origin = top if setup.first_to is None else np.maximum(top - setup.first_to, 0)
        standings = np.maximum(standings, top - reach - 1) - origin
        order = standings.argsort(axis=2)
        rising = np.take_along_axis(standings, order, axis=2).reshape(-1, setup.players)
        members, groups = group_columns(rising.T)
        places = order.argsort(axis=2).astype(np.uint8)
        return rising[members], _Step(groups.reshape(standings.shape[:2]), places)

    def _expected(self, values: Array, step: _Step) -> Array:
        size = max(1, _AT_ONCE // self._gains.size)
        parts = (slice(at, at + size) for at in range(0, len(step.following), size))
        after = (values[step.following[part, :, None], step.places[part]] for part in parts)
        return np.concatenate([self._ways @ each for each in after])


def _shares(states: Array, unit: int) -> Array:
    """Each player's chance if the match ended here."""
    leads = states == states[:, -1:]
    shares: Array = leads * (unit // leads.sum(axis=1, keepdims=True).astype(object))
    return shares
