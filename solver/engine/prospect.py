"""One seat's turn, with what each outcome is worth to it."""

from fractions import Fraction
from operator import mul
from typing import NamedTuple

from solver.engine.turn import STAY, Plan, Turn
from solver.game.rules import Cargo, Keep, Position


class Prospect(NamedTuple):
    """An outcome's value is `base + worth / unit`. `plan` is how the seat plays, in its style."""

    turn: Turn
    worth: list[int]
    unit: int
    base: Fraction
    plan: Plan

    def value(self, worth: int, ways: int = 1) -> Fraction:
        value = Fraction(worth, self.unit * ways)
        return value + self.base if self.base else value

    def expected(self, weights: list[int]) -> Fraction:
        return self.value(sum(map(mul, weights, self.worth)), sum(weights))

    def earned(self) -> Fraction:
        """The value of the whole turn, as the seat plays it."""
        return self.expected(self.plan.weights)


class Appraisal:
    """The worth of every move, with best play after it, in every state of a turn."""

    def __init__(self, prospect: Prospect) -> None:
        self.prospect, self.turn = prospect, prospect.turn
        self.policy, self._kept = self.turn.solve(prospect.worth)
        self._values: dict[tuple[int, int], Fraction] = {}
        self._after: dict[tuple[int, int], list[int]] = {}

    def worth(self, cargo: Cargo, left: int, keep: Keep) -> int:
        """Times reroll_ways ** left. The larger, the better."""
        move = self.turn.move_number(keep)
        if move == STAY:
            return self.prospect.worth[self.turn.ending(cargo, left)] * self._ways(left)
        return self._kept[left][move]

    def value(self, worth: int, left: int) -> Fraction:
        if (worth, left) not in self._values:
            self._values[worth, left] = self.prospect.value(worth, self._ways(left))
        return self._values[worth, left]

    def leanings(self, left: int) -> list[int]:
        """For each of the hold's cargoes, how much better stopping is than the best re-roll."""
        hold, ways = self.turn.hold, self._ways(left)
        if not (left and hold.keeps):
            return [1] * len(hold.cargoes)
        kept, worth = self._kept[left], self.prospect.worth
        rivals = zip(self.turn.endings[left], hold.best_keeps(kept, rising=False), strict=True)
        return [worth[outcome] * ways - kept[keep] for outcome, keep in rivals]

    def weights_after(self, keep: Cargo, left: int) -> list[int]:
        key = left, self.turn.move_number(keep)
        if key not in self._after:
            self._after[key] = self.turn.weights_after(self.policy, *key)
        return self._after[key]

    def weights(self, position: Position) -> list[int]:
        return self.turn.weights(self.policy, position)

    def _ways(self, left: int) -> int:
        return int(self.turn.reroll_ways**left)
