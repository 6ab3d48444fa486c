"""Summed cargo solved exactly.

The values of all the levels that are still needed are integers over one denominator, the `unit`,
which grows on the way back. With opponents the last player's value is not stored, since chances add
up to 1. As in `bulk`, floats guess the moves and integers prove them.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache

import numpy as np

from solver.engine.bulk import suits_bulk
from solver.engine.bulk.float_filter import Array, FloatFilter
from solver.engine.seat_turn import SeatTurn
from solver.engine.summed.numbering import Level
from solver.engine.summed.states import Amounts, StateSpace, TurnStart
from solver.engine.summed.values import SolvedStates
from solver.engine.turn import Turn, TurnPolicy
from solver.game.setup import Setup
from solver.limits.progress import track
from solver.numerals import Scaled, gmp

_WORTH_FLOATS = 16  # fewer states are quicker to solve one by one
_TINY = 1e-290  # below this, floats begin to lose digits
_LEADING_BITS = 1100  # of a unit; what is cut off is less than any float


class ExactStates(SolvedStates):
    """Keeps the values of the `starts`, or with `keep_all` those of every state."""

    divide = np.floor_divide

    def __init__(self, space: StateSpace, starts: Sequence[TurnStart], keep_all: bool) -> None:
        super().__init__(space, starts)
        count, levels = self.numbering.count, self.numbering.levels[::-1]
        self._filter = cache(lambda turn: FloatFilter(turn, 1) if suits_bulk(turn) else None)
        self.values = np.zeros((max(1, space.players - 1), count), object)
        self._floats = np.zeros(count)  # each state's first value
        self._kept, self._units = np.zeros_like(self.values), np.zeros(count, object)
        self._is_kept = np.full(count, keep_all)
        self._is_kept[list(map(self.numbering.find, starts))] = True
        self._needed: list[Level] = []  # the solved levels that an unsolved one leads to
        turns = sum(space.players**2 if level.is_cyclic else 1 for level in levels)
        self._bits = turns * self.turn_ways.bit_length()  # about the length of the last unit
        # The work on a level grows with its states, and with the length of their values.
        work = [(each.span.stop - each.span.start) * (n + 5) for n, each in enumerate(levels)]
        for level in track(levels, work):
            self.solve_level(level)
        del self.values, self._floats

    def number(self, state: TurnStart) -> Amounts:
        number = super().number(state)
        return number if number is not None and self._is_kept[number] else None

    def scaled(self, number: int) -> Scaled:
        stored, unit = self._kept[:, number].tolist(), self._units[number]
        values = [*stored, unit - sum(stored)][: self.space.players]
        return Scaled(list(map(int, values)), int(unit))

    def seat_turn(self, now: Setup, turn: Turn, policy: TurnPolicy, after: list[int]) -> SeatTurn:
        units = self._units[after]
        unit = max(units)  # it is a multiple of all the others
        payoffs = [int(n * (unit // own)) for n, own in zip(self._kept[0, after], units)]
        return SeatTurn(turn, payoffs, int(unit), Fraction(0), policy)

    def ratios(self, numerators: Sequence[int], denominator: int) -> Array:
        """They are GMP's integers if the values will be long. A single factor is an array too,
        since numpy turns a bare integer of GMP into an `int`, to be converted at every use."""
        return np.array([gmp(number, self._bits) for number in numerators], object)

    def final_values(self, payoffs: Array, denominator: int) -> Array:
        self.unit = denominator
        return payoffs[: len(self.values)] * self.ratios([1], 1)

    def from_player(self, first: int, values: Array, total: Array) -> Array:
        if not first:
            return values
        return np.vstack([values[first:], total - values.sum(axis=0), values[: first - 1]])

    def solve_level(self, level: Level) -> None:
        if level.is_cyclic:
            # This makes every division on the level exact. After a leader has cut the rolls, the
            # rest of the round leads into a cycle, and those turns are divided by too.
            cut_turns = self.space.players - 1 if self.space.setup.leader_sets_rolls else 0
            self._grow_unit(self.cycle.divisor * self.turn_ways**cut_turns)
        super().solve_level(level)
        for later in self._needed:
            if later.first_source >= level.depth:  # its long integers are freed
                self.values[:, later.span] = 0
        self._needed = [later for later in self._needed if later.first_source < level.depth]
        if not level.is_cyclic and not level.is_final:
            self._grow_unit(self.turn_ways)
        self._needed.append(level)
        self._floats[level.span] = _as_floats(self.values[0, level.span], self.unit)
        kept = level.span.start + np.flatnonzero(self._is_kept[level.span])
        self._kept[:, kept], self._units[kept] = self.values[:, kept], self.ratios([self.unit], 1)

    def _grow_unit(self, factor: int) -> None:
        self.unit *= gmp(factor, self._bits)
        for level in self._needed:
            self.values[:, level.span] *= self.ratios([factor], 1)

    def best_policies(self, turn: Turn, following: Array, values: Array) -> Array:
        """They are guessed with floats. A guess that fails one of its checks is replaced."""
        payoffs = values[0]
        if following.shape[1] < _WORTH_FLOATS or not (filter := self._filter(turn)):
            return _one_by_one(turn, payoffs)
        # To the filter, these are many sets of stakes with one state each.
        outcomes, equal = np.arange(len(payoffs))[:, None], payoffs[2:] == payoffs[1:-1]
        floats = self._floats[following]
        floats[0] = 0  # the bust
        floats /= np.maximum(floats.max(axis=0), _TINY)
        guesses, guessed = filter.guess(floats, outcomes, equal[:, None])
        numbers = np.array([guess.policy.number for guess in guesses])[guessed]
        for index, guess in enumerate(guesses):
            for check in guess.checks:
                states = np.flatnonzero(guessed == index)
                gaps = sum(payoffs[outcome, states] * times for outcome, times in check)
                wrong = states[np.flatnonzero(gaps)]
                numbers[wrong], guessed[wrong] = _one_by_one(turn, payoffs[:, wrong]), -1
        return numbers


def _one_by_one(turn: Turn, payoffs: Array) -> Array:
    """The best policies, found with integers. No choice depends on the payoff of a bust."""
    best = cache(lambda crews: turn.best((0, *crews)).number)
    return np.array([best(tuple(crews)) for crews in payoffs[1:].T.tolist()], np.intp)


def _as_floats(values: Array, unit: int) -> Array:
    cut = max(0, unit.bit_length() - _LEADING_BITS)
    return np.array(np.frompyfunc(int, 1, 1)(values >> cut) / int(unit >> cut), np.float64)
