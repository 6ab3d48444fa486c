"""A match for any prizes, in which each round has the same chances whatever the standings are.

Players of one style are alike, so a state is the standings sorted by style and then by size: among
three such players, (2, 0, 1) and (0, 1, 2) are one state. The states are listed round by round to
the end of the match, and their values are then worked out backwards.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import gcd
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.engine.bulk.float_filter import group_columns
from solver.game.match import Standings, share_unit
from solver.game.setup import Setup
from solver.limits.progress import track
from solver.numerals import fraction, integers

Array = NDArray[Any]

_AT_ONCE = 500_000  # standings of single players


class _Step(NamedTuple):
    """One round. By state and gains: the number of the state that follows, and the place that each
    player has in its sorted standings."""

    following: Array
    places: Array


class Alike:
    """`gains` has the chance of each seat's gains in one round."""

    def __init__(self, setup: Setup, gains: Mapping[Standings, Fraction]) -> None:
        # In a race, a round that pays nothing changes nothing.
        gains = {g: c for g, c in gains.items() if c and (any(g) or setup.rounds is not None)}
        largest = max(setup.first_to or 0, int(setup.prizes[0]) * (setup.rounds or 1))
        self._setup, self._dtype = setup, np.int32 if largest < 2**20 else object
        self._styles = np.array(list(map(setup.later_styles.index, setup.later_styles)))
        self._gains = np.array(list(gains), self._dtype)[:, self._styles.argsort()]
        ways = integers(gains.values())[0]
        self._ways = np.array(ways, object) // gcd(*ways)

    def values(self, tables: Sequence[Standings], played: int) -> list[tuple[Fraction, ...]]:
        """Every seat's chance, for each of some standings of a match that is not over."""
        states, first = self._states(np.array([tables], self._dtype), self._styles, played)
        rounds, styles = [], np.sort(self._styles)
        while not (over := self._is_over(states, played)).all():
            played += 1
            following, step = self._states(states[~over, None] + self._gains, styles, played)
            rounds.append((states, over, step))
            states = following
        unit = share_unit(self._setup.players)
        values = _shares(states, unit)
        for states, over, step in track(rounds[::-1]):
            unit *= self._ways.sum()
            before = _shares(states, unit)
            before[~over] = self._expected(values, step)
            values = before
        chances = values[first.following[0, :, None], first.places[0]].tolist()
        return [tuple(fraction(chance, unit) for chance in row) for row in chances]

    def _is_over(self, states: Array, played: int) -> Array:
        setup = self._setup
        if setup.rounds is not None and played >= setup.rounds:
            return np.ones(len(states), np.bool_)
        over: Array = states.max(axis=1) >= (setup.first_to or np.inf)
        return over

    def _states(self, standings: Array, styles: Array, played: int) -> tuple[Array, _Step]:
        """The distinct states among some standings, and the step that leads to them. `standings`
        are by earlier state, gains and player, and `styles` numbers each player's style."""
        standings = self._simplified(standings, played)
        apart = standings.max() - standings.min() + 1  # so that the style outweighs the standing
        order = (standings + styles.astype(self._dtype) * apart).argsort(axis=2)
        states = np.take_along_axis(standings, order, axis=2).reshape(-1, len(styles))
        # Columns are grouped by hash, so huge standings are replaced by their ranks.
        small = np.unique(states, return_inverse=True)[1] if self._dtype is object else states
        members, groups = group_columns(small.reshape(states.shape).T)
        places = order.argsort(axis=2).astype(np.min_scalar_type(len(styles)))
        return states[members], _Step(groups.reshape(standings.shape[:2]), places)

    def _simplified(self, standings: Array, played: int) -> Array:
        """Standings with the same future, so that alike ones are solved once.

        It does not matter how far behind a player is who cannot catch up. And without a finish
        line, or past it, only the gaps matter.
        """
        setup, top = self._setup, standings.max(axis=2, keepdims=True)
        reach = top if setup.rounds is None else (setup.rounds - played) * self._gains.max()
        if setup.first_to is not None:
            reach = (top < setup.first_to).astype(self._dtype) * reach  # 0 once the race is over
        origin = top if setup.first_to is None else np.maximum(top - setup.first_to, 0)
        simplified: Array = np.maximum(standings, top - reach - 1) - origin
        return simplified

    def _expected(self, values: Array, step: _Step) -> Array:
        """By state and player, the sum of ways times the `values` of the states that follow."""
        size = max(1, _AT_ONCE // self._gains.size)
        parts = (slice(at, at + size) for at in range(0, len(step.following), size))
        after = (values[step.following[part, :, None], step.places[part]] for part in parts)
        return np.concatenate([self._ways @ each for each in after])


def _shares(states: Array, unit: int) -> Array:
    """Each player's chance if the match ended here."""
    leads = states == states.max(axis=1, keepdims=True)
    shares: Array = leads * (unit // leads.sum(axis=1, keepdims=True).astype(object))
    return shares
