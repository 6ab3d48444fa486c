"""Many turns decided at once: floats rule out the clearly worse moves, and nothing more.

The margin. Let u = 2 ** -53. Each payoff that comes in is at most 1 in size, and within 20 u for
each column of the truth: it is a dot product of a vector's entries, each within 16 u, and stakes,
each within 3 u, whose terms add up to at most 1 in size. A roll averages values with rounded
chances, which adds at most (positions + 2) u, and a maximum adds nothing. So every value is within
E = (20 * columns + rolls * (positions + 2)) u, to first order, and a move that looks more than 2 E
worse than another is worse. The margin is 8 E.

The moves within the margin are presumed equal, and the first of them is played. That presumption is
a list of linear forms in the exact payoffs, all of which must be 0. It is the caller's to prove.
"""

from itertools import compress
from math import gcd, prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.engine.bulk.grouping import Indices, group_columns
from solver.engine.cargo_table import NO_REROLL
from solver.engine.turn import Turn, TurnPolicy

Form = tuple[tuple[int, int], ...]  # (outcome, coefficient)

_VALUES_AT_ONCE = 20_000  # small enough for the processor's cache


class Guess(NamedTuple):
    """A policy that is best play wherever each of its doubts, a linear form, is 0."""

    policy: TurnPolicy
    doubts: tuple[Form, ...]


class FloatFilter:
    """The recurrence in floats, for a turn whose table `is_steady`."""

    def __init__(self, turn: Turn, columns: int) -> None:
        self.turn = turn
        table, positions = turn.table, len(turn.table.positions)
        with_a_roll = (at.with_rolls_left(min(1, turn.rules.rolls - 1)) for at in table.positions)
        self._moves = [
            [turn.move_number(at, m) for m in turn.rules.moves(at)] for at in with_a_roll
        ]
        # Short lists of re-rolls are padded with their last one, which changes no maximum.
        self._width = max(map(len, self._moves))
        padded = [moves + moves[-1:] * (self._width - len(moves)) for moves in self._moves]
        self._rerolls = np.array(padded).T[1:]
        keeps = range(len(table.keeps))
        ways = [table.ways_after([int(k == keep) for k in keeps]) for keep in keeps]
        self._chances = np.array([[w / turn.reroll_ways for w in row] for row in ways])
        self._stops = np.array(turn.stops)
        self._margin = 8 * (20 * columns + turn.rules.rolls * (positions + 2)) * 2.0**-53
        self._levels = turn.rules.rolls - 1 if table.keeps else 0
        self._guesses: dict[bytes, Guess] = {}

    def guess(
        self, payoffs: NDArray[np.float64], rows: Indices, equal: NDArray[np.bool_]
    ) -> tuple[list[Guess], Indices]:
        """The distinct guesses, and which one each state gets in each game.

        `payoffs` are by transition and game, and `rows` has the transitions by outcome and state.
        `equal` marks each outcome, from the third on, that is known to pay as the one before it.
        """
        shape, (states, games) = (self._levels, self._width, len(self._moves)), equal.shape[1:]
        marks = np.empty((prod(shape) + len(equal), states * games), np.bool_)
        near, marks[prod(shape) :] = marks[: prod(shape)], equal.reshape(-1, states * games)
        near = near.reshape(*shape, states * games)
        step = _VALUES_AT_ONCE // (len(self._moves) * games) + 1
        for start in range(0, states, step):
            cases = near[..., start * games : (start + step) * games]
            self._mark(payoffs, rows[:, start : start + step], cases)
        firsts, kinds = group_columns(marks)
        guesses = []
        for column in marks.T[firsts]:
            if (key := column.tobytes()) not in self._guesses:
                close, same = column[: prod(shape)].reshape(shape), column[prod(shape) :]
                self._guesses[key] = self._read(close, same.tolist())
            guesses.append(self._guesses[key])
        return guesses, kinds

    def _mark(self, payoffs: NDArray[np.float64], rows: Indices, near: NDArray[np.bool_]) -> None:
        """By rolls left, move and position, whether the move is within the margin of the best."""
        stop = values = payoffs.take(rows[self._stops[0]], axis=0).reshape(len(self._moves), -1)
        for level in range(self._levels):
            if self.turn.stops[level + 1] != self.turn.stops[level]:
                stop = payoffs.take(rows[self._stops[level + 1]], axis=0).reshape(stop.shape)
            rerolls = self._chances @ values
            if len(rerolls) == 1:  # the same marks, with fewer passes over the positions
                np.greater_equal(stop, rerolls - self._margin, out=near[level, 0])
                np.less_equal(stop, rerolls + self._margin, out=near[level, 1])
                values = np.maximum(stop, rerolls) if level + 1 < self._levels else values
                continue
            options = [stop, *(rerolls[keeps] for keeps in self._rerolls)]
            values = np.maximum(options[0], options[1])
            for option in options[2:]:
                np.maximum(values, option, out=values)
            enough = values - self._margin
            for slot, option in enumerate(options):
                np.greater_equal(option, enough, out=near[level, slot])

    def _read(self, near: NDArray[np.bool_], same: list[bool]) -> Guess:
        """Play the first of the close moves, with a symbol for each payoff that may differ.

        A symbol is a power of 2, so far from the next that sums of symbols never run together.
        """
        turn, spacing = self.turn, self.turn.denominator.bit_length()
        payoff = [1, 1 << spacing]
        for outcome, repeated in enumerate(same, 2):
            payoff.append(payoff[-1] if repeated else 1 << spacing * outcome)
        values = [payoff[outcome] for outcome in turn.stops[0]]
        played, rivals = [(NO_REROLL,) * len(values)] * turn.rules.rolls, set[tuple[int, int]]()
        for left, level in enumerate(near.transpose(0, 2, 1).tolist(), 1):
            payoff, rerolls = (
                [w * turn.reroll_ways for w in payoff],
                turn.table.reroll_values(values),
            )
            close = [list(compress(moves, marks)) for moves, marks in zip(self._moves, level)]
            options = [
                [payoff[outcome] if move == NO_REROLL else rerolls[move] for move in moves]
                for outcome, moves in zip(turn.stops[left], close)
            ]
            values, played[left] = [o[0] for o in options], tuple([moves[0] for moves in close])
            rivals.update((o[0], other) for o in options for other in o if other != o[0])
        doubts = {_difference(ours, theirs, spacing, len(payoff)) for ours, theirs in rivals}
        return Guess(turn.policy(tuple(played)), tuple(doubts))


def _difference(ours: int, theirs: int, spacing: int, outcomes: int) -> Form:
    mask = (1 << spacing) - 1
    gaps = [(ours >> spacing * o & mask) - (theirs >> spacing * o & mask) for o in range(outcomes)]
    common = gcd(*gaps)
    return tuple((outcome, gap // common) for outcome, gap in enumerate(gaps) if gap)
