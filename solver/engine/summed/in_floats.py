"""Summed cargo solved in doubles.

Every player's chance is stored, and chances are only added and multiplied. So each has a small
relative error, however near to 0 it is, and a chance near 1 is known by the sum of the others. A
player alone has a second value for that: what the first falls short of the most that can be won.

Nothing underflows. Values count in a huge `unit`, and one that is not 0 is never let below 1.
"""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from solver.engine.bulk.float_filter import Array
from solver.engine.bulk.float_turns import best_policies
from solver.engine.floats import float_turn, float_values
from solver.engine.seat_turn import SeatTurn
from solver.engine.summed.states import StateSpace, TurnStart
from solver.engine.summed.values import SolvedStates
from solver.engine.turn import Turn, TurnPolicy
from solver.errors import QuestionError
from solver.game.crew import Crew
from solver.game.setup import Setup
from solver.limits.progress import track
from solver.numerals import Scaled, integers, rounded

_UNIT = 1e280
_LEAST_FACTOR = 1e-150  # two of them can multiply a value
_RAREST_CREW = 1e-100  # a race divides by this chance, and with it what _LEAST_FACTOR has added


class FloatStates(SolvedStates):
    """Keeps every state."""

    divide = np.true_divide

    def __init__(self, space: StateSpace, starts: Sequence[TurnStart]) -> None:
        rules = space.setup.rules
        if not space.rounds and Crew(rules).chance((), rules.rolls) < _RAREST_CREW:
            raise QuestionError("A crew is too rare for a race in floats. Add --no-floats.")
        super().__init__(space, starts)
        self.values = np.zeros((max(2, space.players), self.numbering.count))
        levels = self.numbering.levels[::-1]
        for level in track(levels, [each.span.stop - each.span.start for each in levels]):
            self.solve_level(level)

    def scaled(self, number: int) -> Scaled:
        values = (self.values[:, number] / self.unit).tolist()
        if not self.space.setup.goal.is_chance:
            return integers([rounded(Fraction(values[0]))])
        return integers(float_values(values)[: self.space.players])

    def seat_turn(self, now: Setup, turn: Turn, policy: TurnPolicy, after: list[int]) -> SeatTurn:
        own, *rest = self.values[:, after] / self.unit
        others = np.sum(rest, axis=0).tolist() if now.goal.is_chance else None
        return float_turn(turn, own.tolist(), others, now.style, now.context_after(now.scores))

    def ratios(self, numerators: Sequence[int], denominator: int) -> Array:
        return np.array([n and max(n / denominator, _LEAST_FACTOR) for n in numerators], np.float64)

    def final_values(self, payoffs: Array, denominator: int) -> Array:
        most = denominator if self.space.setup.goal.is_chance else 2 * payoffs.max() + 1
        self.unit = _UNIT * (denominator / most)
        payoffs = payoffs if self.space.players > 1 else np.vstack([payoffs, most - payoffs])
        values: Array = payoffs / most * _UNIT
        return values

    def from_player(self, first: int, values: Array, total: Array) -> Array:
        values = np.roll(values, -first, axis=0)
        kept_above_zero: Array = np.maximum(values, values > 0)
        return kept_above_zero

    def best_policies(self, turn: Turn, following: Array, values: Array) -> Array:
        return best_policies(turn, values[0], values[1:].sum(axis=0))
