"""How the turn is played in many states at once: guessed with floats, and proved with integers."""

from fractions import Fraction
from functools import cache

import numpy as np
from numpy.typing import NDArray

from solver.engine.bulk.float_filter import FloatFilter
from solver.engine.many_rounds import suits_bulk
from solver.engine.summed.states import SEAT, Rows, StateSpace
from solver.engine.turn import Turn

Floats = NDArray[np.float64]
PolicyNumbers = NDArray[np.intp]

_WORTH_FLOATS = 16  # fewer states are quicker to solve one by one
_TINY = 1e-290  # below this, floats begin to lose digits


def as_floats(values: Rows, unit: int) -> Floats:
    """Each value, and the same less 1. Near 1, only the second has the digits that matter."""
    return np.column_stack([values / unit, (values - unit) / unit]).astype(np.float64)


class Policies:
    def __init__(self, space: StateSpace) -> None:
        self._space = space
        self._filter = cache(lambda turn: FloatFilter(turn, 1) if suits_bulk(turn) else None)

    def of(self, rows: Rows, payoffs: Rows, floats: Floats) -> PolicyNumbers:
        """The policy in each state of a block. The payoffs are by state and outcome."""
        turn, style = self._space.turn(rows[0]), self._space.style(rows[0])
        if style.watches_scores:
            behind = (rows[:, :SEAT].max(axis=1) - rows[:, rows[0, SEAT]]).tolist()
            to_beat = {gap: Fraction(gap, self._space.scale) for gap in set(behind)}
            numbers = {gap: turn.in_style(style, score).number for gap, score in to_beat.items()}
            return np.array([numbers[gap] for gap in behind])
        if not style.plays_for_goal or not turn.rules.has_choices:
            return np.full(len(rows), turn.in_style(style).number)
        if len(rows) < _WORTH_FLOATS or not (filter := self._filter(turn)):
            return _one_by_one(turn, payoffs)
        return _filtered(filter, payoffs, floats)


def _one_by_one(turn: Turn, payoffs: Rows) -> PolicyNumbers:
    """No choice depends on the payoff of a bust."""
    best = cache(lambda crews: turn.best((0, *crews)).number)
    return np.array([best(tuple(crews)) for crews in payoffs[:, 1:].tolist()], np.intp)


def _filtered(filter: FloatFilter, payoffs: Rows, floats: Floats) -> PolicyNumbers:
    # To the filter, these are many games with one state each.
    outcomes, equal = np.arange(payoffs.shape[1])[:, None], payoffs[:, 2:] == payoffs[:, 1:-1]
    guesses, guessed = filter.guess(_scaled(floats).T.copy(), outcomes, equal.T[:, None])
    numbers = np.array([guess.policy.number for guess in guesses], np.intp)[guessed]
    for kind, guess in enumerate(guesses):
        for form in guess.doubts:
            states = np.flatnonzero(guessed == kind)
            gaps = sum(payoffs[states, outcome] * times for outcome, times in form)
            wrong = states[np.flatnonzero(gaps)]
            numbers[wrong], guessed[wrong] = _one_by_one(filter.turn, payoffs[wrong]), -1
    return numbers


def _scaled(floats: Floats) -> Floats:
    """Payoffs of at most 1 in size, measured from 0 or from 1, whichever is nearer."""
    floats[:, 0] = 0
    sizes = np.abs(floats).max(axis=1)
    states, nearer = np.arange(len(floats)), sizes.argmin(axis=1)
    scaled: Floats = floats[states, :, nearer] / np.maximum(sizes[states, nearer], _TINY)[:, None]
    return scaled
