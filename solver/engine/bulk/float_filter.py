"""Many turns decided at once: floats rule out the clearly worse moves, and integers do the rest.

A *play* is the round for one set of stakes, and a *case* is one state of the round in one play. For
each case the filter runs the turn's recurrence in floats, and marks the moves that come within a
margin of the best. It *guesses* that those are exactly equal, and takes the first of them.

A guess comes with *checks*: sums of the exact payoffs, such as `2 * payoff[3] - payoff[1] -
payoff[5]`, that are all 0 if the marked moves really are equal. The caller works them out, and
solves the turn exactly where one is not 0.

Why the margin is safe. Let u = 2 ** -53. A payoff that comes in is at most 1 in size. It is a dot
product of a vector's entries, each within 16 u of the truth, and stakes, each within 3 u, whose
terms add up to at most 1 in size. So its error is at most 20 u for each column. A roll averages
values with rounded chances, which adds at most (positions + 2) u, and a maximum adds nothing. So
every value is within E = (20 * columns + rolls * (positions + 2)) u, to first order, and a move
that looks more than 2 E worse than another is worse. The margin is 8 E.
"""

from itertools import compress
from math import gcd, prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.engine.cargo_table import NO_REROLL
from solver.engine.turn import Turn, TurnPolicy

Array = NDArray[Any]
Indices = NDArray[np.intp]
Check = tuple[tuple[int, int], ...]  # a sum of payoffs, as pairs (outcome, coefficient)

_HASH_BASE = 0x9E3779B97F4A7C15  # any large odd number
_VALUES_AT_ONCE = 20_000  # small enough for the processor's cache


class Guess(NamedTuple):
    """A policy that is best play wherever each of its checks is 0."""

    policy: TurnPolicy
    checks: tuple[Check, ...]


class TurnArrays:
    """A turn as arrays, for running its recurrence in floats."""

    def __init__(self, turn: Turn) -> None:
        self.turn, table = turn, turn.table
        with_a_roll = (at.with_rolls_left(min(1, turn.rules.rolls - 1)) for at in table.positions)
        # By position, the numbers of its moves. The first is to stop.
        self.moves = [[turn.move_number(at, m) for m in turn.rules.moves(at)] for at in with_a_roll]
        # Short lists of re-rolls are padded with their last one, which changes no maximum.
        self.most_moves = max(map(len, self.moves))
        padded = [moves + moves[-1:] * (self.most_moves - len(moves)) for moves in self.moves]
        self.rerolls = np.array(padded).T[1:]  # by place in the list, and by position
        keeps = range(len(table.keeps))
        ways = [table.ways_after([int(k == keep) for k in keeps]) for keep in keeps]
        # By re-roll, the chance of each position.
        self.chances = np.array([[w / turn.reroll_ways for w in row] for row in ways])
        self.stops = np.array(turn.stops)
        self.choices = turn.rules.rolls - 1 if table.keeps else 0  # the most in one turn


class FloatFilter(TurnArrays):
    """`columns` is the length of the vectors that the payoffs come from, which sets the margin."""

    def __init__(self, turn: Turn, columns: int) -> None:
        super().__init__(turn)
        self._margin = 8 * (20 * columns + turn.rules.rolls * (len(self.moves) + 2)) * 2.0**-53
        self._guesses: dict[bytes, Guess] = {}

    def guess(
        self, payoffs: NDArray[np.float64], rows: Indices, equal: NDArray[np.bool_]
    ) -> tuple[list[Guess], Indices]:
        """The distinct guesses, and for each case, state after state, the index of its guess.

        `payoffs` are by transition and play, and `rows` has the transitions by outcome and state.
        `equal` is by outcome, state and play. It marks the outcomes that are known to pay exactly
        as the one before, and begins at outcome 2, since outcome 0 is the bust.
        """
        states, plays = equal.shape[1:]
        shape = self.choices, self.most_moves, len(self.moves)
        # One column for each case: which moves are near the best, and then its marks from `equal`.
        # Cases with equal columns have the same guess.
        split = prod(shape)
        marks = np.empty((split + len(equal), states * plays), np.bool_)
        marks[split:] = equal.reshape(-1, states * plays)
        near = marks[:split].reshape(*shape, states * plays)
        step = _VALUES_AT_ONCE // (len(self.moves) * plays) + 1
        for start in range(0, states, step):
            cases = near[..., start * plays : (start + step) * plays]
            self._mark(payoffs, rows[:, start : start + step], cases)
        examples, groups = group_columns(marks)
        guesses = []
        for column in marks.T[examples]:
            if (key := column.tobytes()) not in self._guesses:
                close, same = column[:split].reshape(shape), column[split:]
                self._guesses[key] = self._guess_from(close, same.tolist())
            guesses.append(self._guesses[key])
        return guesses, groups

    def _mark(self, payoffs: NDArray[np.float64], rows: Indices, near: NDArray[np.bool_]) -> None:
        """Fill in `near`: by rolls left from 1, move, position and case, whether the move is within
        the margin of the best."""
        stop = values = payoffs.take(rows[self.stops[0]], axis=0).reshape(len(self.moves), -1)
        for level in range(self.choices):
            if self.turn.stops[level + 1] != self.turn.stops[level]:
                stop = payoffs.take(rows[self.stops[level + 1]], axis=0).reshape(stop.shape)
            rerolls = self.chances @ values
            if len(rerolls) == 1:  # the same marks, with fewer passes over the positions
                np.greater_equal(stop, rerolls - self._margin, out=near[level, 0])
                np.less_equal(stop, rerolls + self._margin, out=near[level, 1])
                values = np.maximum(stop, rerolls) if level + 1 < self.choices else values
                continue
            options = [stop, *(rerolls[keeps] for keeps in self.rerolls)]
            values = np.maximum(options[0], options[1])
            for option in options[2:]:
                np.maximum(values, option, out=values)
            enough = values - self._margin
            for slot, option in enumerate(options):
                np.greater_equal(option, enough, out=near[level, slot])

    def _guess_from(self, near: NDArray[np.bool_], same: list[bool]) -> Guess:
        """The guess for one case, given its moves that are `near` the best, and its outcomes that
        pay the `same` as the one before.

        This runs the recurrence with a symbol for each payoff, to see which of the near moves are
        equal whatever the payoffs are. Any other pair needs a check. The symbol of outcome k is `2
        ** (spacing * k)`, so a sum of symbols is one integer whose digits are its coefficients.
        """
        turn, spacing = self.turn, self.turn.denominator.bit_length()
        payoff = [1, 1 << spacing]
        for outcome, repeated in enumerate(same, 2):
            payoff.append(payoff[-1] if repeated else 1 << spacing * outcome)
        values = [payoff[outcome] for outcome in turn.stops[0]]
        played, compared = [(NO_REROLL,) * len(values)] * turn.rules.rolls, set[tuple[int, int]]()
        for left, level in enumerate(near.transpose(0, 2, 1).tolist(), 1):
            payoff = [symbol * turn.reroll_ways for symbol in payoff]
            rerolls = turn.table.reroll_values(values)
            close = [list(compress(moves, marks)) for moves, marks in zip(self.moves, level)]
            options = [
                [payoff[outcome] if move == NO_REROLL else rerolls[move] for move in moves]
                for outcome, moves in zip(turn.stops[left], close)
            ]
            played[left] = tuple([moves[0] for moves in close])
            values = [each[0] for each in options]
            for ours, *others in options:
                compared.update((ours, other) for other in others if other != ours)
        checks = {_difference(ours, theirs, spacing, len(payoff)) for ours, theirs in compared}
        return Guess(turn.policy(tuple(played)), tuple(checks))


def _difference(ours: int, theirs: int, spacing: int, outcomes: int) -> Check:
    """The difference between two sums of symbols, in lowest terms."""
    mask = (1 << spacing) - 1
    gaps = [(ours >> spacing * o & mask) - (theirs >> spacing * o & mask) for o in range(outcomes)]
    common = gcd(*gaps)
    return tuple((outcome, gap // common) for outcome, gap in enumerate(gaps) if gap)


def sorted_distinct(keys: Array) -> Array:
    """Each key once, rising. This is several times faster than `np.unique`."""
    keys = np.sort(keys, axis=None)
    distinct: Array = keys[np.append(True, keys[1:] != keys[:-1])] if len(keys) else keys
    return distinct


def group_columns(array: NDArray[Any]) -> tuple[Indices, Indices]:
    """Put the equal columns of an array into groups.

    Gives the index of one example of each group, and each column's group. For the columns a, a,
    b, a that may be [0, 2] and [0, 0, 1, 0]. Neighbours are mostly equal, so only the first column
    of each run is looked at closely.
    """
    starts = np.ones(array.shape[1], np.bool_)
    np.any(array[:, 1:] != array[:, :-1], axis=0, out=starts[1:])
    firsts = np.flatnonzero(starts)
    rows = np.ascontiguousarray(array[:, firsts].T)
    examples, groups = _group_rows(np.packbits(rows, axis=1) if rows.dtype == np.bool_ else rows)
    return firsts[examples], np.repeat(groups, np.diff(firsts, append=len(starts)))


def _group_rows(rows: NDArray[Any]) -> tuple[Indices, Indices]:
    hashes = rows.astype(np.uint64) @ np.cumprod(np.full(rows.shape[1], _HASH_BASE, np.uint64))
    distinct, groups = np.unique(hashes, return_inverse=True)
    examples = np.empty(len(distinct), np.intp)
    examples[groups] = np.arange(len(rows))
    if not np.array_equal(rows[examples[groups]], rows):  # two groups share a hash
        _, examples, groups = np.unique(rows, axis=0, return_index=True, return_inverse=True)
    return examples, groups.reshape(-1)
