"""Many turns decided at once: floats rule out the clearly worse moves, and nothing more.

The margin. Each worth that comes in is at most 1 in size, and within (columns + 3) u of the truth,
where u = 2 ** -53: it is a dot product of correctly rounded numbers whose terms add up to at most 1
in size. A roll averages values with rounded chances, which adds at most (cargoes + 2) u, and taking
a maximum adds nothing. So every value is within E = (columns + 3 + rolls * (cargoes + 2)) u, to
first order, and a move that looks more than 2 E worse than another is worse. The margin is 8 E.

The moves within the margin are presumed equal, and the first of them is played. That presumption is
a list of linear forms in the exact worths, all of which must be 0. It is the caller's to prove.
"""

from itertools import compress
from math import gcd
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.engine.rows import group_rows, pack_bits
from solver.engine.turn import STAY, Plan, Turn

Form = tuple[tuple[int, int], ...]  # (outcome, coefficient)

_VALUES_AT_ONCE = 20_000  # small enough for the processor's cache


class Guess(NamedTuple):
    """A plan that is best play wherever each of the forms is 0."""

    plan: Plan
    doubts: tuple[Form, ...]


class Screen:
    """A turn's tables as arrays."""

    def __init__(self, turn: Turn, columns: int) -> None:
        self.turn = turn
        hold, cargoes = turn.hold, len(turn.hold.cargoes)
        self._moves = [[turn.move_number(m) for m in turn.rules.moves(c, 1)] for c in hold.cargoes]
        # Short lists of re-rolls are padded with their last one, which changes no maximum.
        self._width = max(map(len, self._moves))
        padded = [moves + moves[-1:] * (self._width - len(moves)) for moves in self._moves]
        self._rerolls = np.array(padded).T[1:]
        keeps = range(len(hold.keeps))
        ways = [hold.scatter([int(k == keep) for k in keeps]) for keep in keeps]
        self._chances = np.array([[w / turn.reroll_ways for w in row] for row in ways])
        self._endings = np.array(turn.endings)
        self._margin = 8 * (columns + 3 + turn.rules.rolls * (cargoes + 2)) * 2.0**-53
        self._levels = turn.rules.rolls - 1 if hold.keeps else 0
        self._guesses: dict[bytes, Guess] = {}

    def guess(
        self, worth: NDArray[np.float64], same: NDArray[np.bool_]
    ) -> tuple[list[Guess], NDArray[np.intp]]:
        """The distinct guesses, and which one each column of `worth` gets.

        `same` marks each outcome, from the third on, that is known to equal the one before it.
        """
        near = np.empty((self._levels, self._width, len(self._moves), worth.shape[1]), np.bool_)
        step = _VALUES_AT_ONCE // len(self._moves) + 256
        for start in range(0, worth.shape[1], step):
            self._mark(worth[:, start : start + step], near[..., start : start + step])
        words = pack_bits([near.reshape(-1, worth.shape[1]), same])
        firsts, groups = group_rows(words)
        guesses = []
        for first in firsts.tolist():
            key = words[first].tobytes()
            if key not in self._guesses:
                self._guesses[key] = self._read(near[..., first], same[:, first].tolist())
            guesses.append(self._guesses[key])
        return guesses, groups

    def _mark(self, worth: NDArray[np.float64], near: NDArray[np.bool_]) -> None:
        """By rolls left, move and cargo, whether the move is within the margin of the best."""
        values = worth[self._endings[0]]
        for level in range(self._levels):
            kept = self._chances @ values
            options = [worth[self._endings[level + 1]]]
            options += [kept] if len(kept) == 1 else [kept[keeps] for keeps in self._rerolls]
            values = np.maximum(options[0], options[1])
            for option in options[2:]:
                np.maximum(values, option, out=values)
            enough = values - self._margin
            for slot, option in enumerate(options):
                np.greater_equal(option, enough, out=near[level, slot])

    def _read(self, near: NDArray[np.bool_], same: list[bool]) -> Guess:
        """Play the first of the close moves, with a symbol for each worth that may differ.

        A symbol is a power of 2, so far from the next that sums of symbols never run together.
        """
        turn, spacing = self.turn, self.turn.denominator.bit_length()
        worth = [1, 1 << spacing]
        for outcome, repeated in enumerate(same, 2):
            worth.append(worth[-1] if repeated else 1 << spacing * outcome)
        values = [worth[outcome] for outcome in turn.endings[0]]
        policy, rivals = [(STAY,) * len(values)] * turn.rules.rolls, set[tuple[int, int]]()
        for left, level in enumerate(near.transpose(0, 2, 1).tolist(), 1):
            worth, kept = [w * turn.reroll_ways for w in worth], turn.hold.throw(values)
            close = [list(compress(moves, marks)) for moves, marks in zip(self._moves, level)]
            options = [
                [worth[outcome] if move == STAY else kept[move] for move in moves]
                for outcome, moves in zip(turn.endings[left], close)
            ]
            values, policy[left] = [o[0] for o in options], tuple([moves[0] for moves in close])
            rivals.update((o[0], other) for o in options for other in o if other != o[0])
        doubts = {_difference(ours, theirs, spacing, len(worth)) for ours, theirs in rivals}
        return Guess(turn.plan(tuple(policy)), tuple(doubts))


def _difference(ours: int, theirs: int, spacing: int, outcomes: int) -> Form:
    mask = (1 << spacing) - 1
    gaps = [(ours >> spacing * o & mask) - (theirs >> spacing * o & mask) for o in range(outcomes)]
    common = gcd(*gaps)
    return tuple((outcome, gap // common) for outcome, gap in enumerate(gaps) if gap)
