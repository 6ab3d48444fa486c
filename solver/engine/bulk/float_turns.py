"""A turn's best policy in many states at once, for the solvers that work in doubles."""

from functools import cache, lru_cache, reduce

import numpy as np
from numpy.typing import NDArray

from solver.engine.bulk import suits_bulk
from solver.engine.bulk.float_filter import Indices, TurnArrays, group_columns
from solver.engine.cargo_table import NO_REROLL
from solver.engine.floats import float_turn
from solver.engine.turn import Turn
from solver.game.styles import ALONE, BEST

Floats = NDArray[np.float64]

_EQUAL = 1e-12  # moves that are relatively closer count as equal
_BEST_ODDS = 1e290  # these stand for a certainty


def best_policies(turn: Turn, own: Floats, others: Floats) -> Indices:
    """The number of the policy that `float_turn` gives in each state. `own` has the mover's chance
    by outcome and state, and `others` the sum of the others' chances, in any one unit."""
    own, others = own[1:], others[1:]  # no choice depends on what a bust is worth
    if chooser := _chooser(turn):
        return chooser.policies(own / np.maximum(others, own / _BEST_ODDS))
    chances = zip(*((part / (own + others)).T.tolist() for part in (own, others)), strict=True)
    turns = (float_turn(turn, [0, *wins], [1, *loses], BEST, ALONE) for wins, loses in chances)
    return np.array([each.policy.number for each in turns])


@lru_cache(16)
def _chooser(turn: Turn) -> "_Chooser | None":
    return _Chooser(turn) if suits_bulk(turn) else None


class _Chooser(TurnArrays):
    """The recurrence for many states at once. It compares moves by the mover's odds, their own
    chance over the others', since odds keep their digits both near 0 and near certainty."""

    def __init__(self, turn: Turn) -> None:
        super().__init__(turn)
        self._number = cache(self._policy_number)

    def policies(self, odds: Floats) -> Indices:
        """The number of the best policy in each state, from the odds by outcome and state. They
        begin at outcome 1, after the bust."""
        if not self.choices:
            return np.full(odds.shape[1], self.turn.best([0] * len(self.turn.outcomes)).number)
        best = odds[self.stops[0] - 1]
        # By rolls left from 1, position and state: how many moves come before the first best one.
        passed_over = np.zeros((self.choices, *best.shape), np.uint8)
        for stops, count in zip(self.stops[1:], passed_over):
            losing = 1 / (1 + best)
            rerolls = (self.chances @ (best * losing)) / (self.chances @ losing)
            moves = [odds[stops - 1], *(rerolls[keeps] for keeps in self.rerolls)]
            best = reduce(np.maximum, moves)
            enough, all_worse = best * (1 - _EQUAL), np.True_
            for move in moves[:-1]:
                all_worse = all_worse & (move < enough)
                count += all_worse
        columns = passed_over.reshape(-1, odds.shape[1])
        examples, groups = group_columns(columns)
        return np.array([self._number(each.tobytes()) for each in columns.T[examples]])[groups]

    def _policy_number(self, passed_over: bytes) -> int:
        counts = iter(passed_over)
        moves = [tuple([each[next(counts)] for each in self.moves]) for _ in range(self.choices)]
        return self.turn.policy(((NO_REROLL,) * len(self.moves), *moves)).number
