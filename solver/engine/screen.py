"""Many turns decided at once: floats rule out the clearly worse moves, and nothing more.

The margin. Each worth that comes in is at most 1 in size, and within (columns + 3) u of the truth,
where u = 2 ** -53: it is a dot product of correctly rounded numbers whose terms add up to at most 1
in size. A roll averages values with rounded chances, which adds at most (cargoes + 2) u, and taking
a maximum adds nothing. So every value is within E = (columns + 3 + rolls * (cargoes + 2)) u, to
first order, and a move that looks more than 2 E worse than another is worse. The margin is 8 E.

The moves within the margin are presumed equal, and the first of them is played. That presumption is
a list of linear forms in the exact worths, all of which must be 0. It is the caller's to prove.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.engine.rows import group_rows, pack_bits
from solver.engine.turn import STAY, Plan, Policy, Turn

Form = tuple[tuple[int, int], ...]  # (outcome, coefficient)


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
        self._presumptions: dict[bytes, Guess] = {}

    def guess(
        self, worth: NDArray[np.float64], same: NDArray[np.bool_]
    ) -> tuple[list[Guess], NDArray[np.intp]]:
        """The distinct guesses, and which one each column of `worth` gets.

        `same` marks each outcome, from the third on, that is known to equal the one before it.
        """
        near = np.empty((self._levels, self._width, len(self._moves), worth.shape[1]), np.bool_)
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
        words = pack_bits([near.reshape(-1, worth.shape[1]), same])
        firsts, groups = group_rows(words)
        guesses = []
        for first in firsts.tolist():
            key = words[first].tobytes()
            if key not in self._guesses:
                self._guesses[key] = self._read(near[..., first], same[:, first].tolist())
            guesses.append(self._guesses[key])
        return guesses, groups

    def _read(self, near: NDArray[np.bool_], same: list[bool]) -> Guess:
        """A guess, less the doubts that vanish because outcomes are known to be equal."""
        key = near.tobytes()
        if key not in self._presumptions:
            self._presumptions[key] = self._presume(near.transpose(0, 2, 1).tolist())
        plan, forms = self._presumptions[key]
        first = [0, 1]
        for outcome, repeated in enumerate(same, 2):
            first.append(first[-1] if repeated else outcome)
        return Guess(plan, tuple({_merged(form, first) for form in forms} - {()}))

    def _presume(self, near: list[list[list[bool]]]) -> Guess:
        close = [
            [[m for m, ok in zip(moves, marks) if ok] for moves, marks in zip(self._moves, level)]
            for level in near
        ]
        stay = (STAY,) * len(self._moves)
        policy = (stay, *(tuple(moves[0] for moves in level) for level in close))
        plan = self.turn.plan(policy + (stay,) * (self.turn.rules.rolls - len(policy)))
        forms: set[Form] = set()
        for left, level in enumerate(close, 1):
            rivals = {
                (self._target(cargo, left, moves[0]), self._target(cargo, left, move))
                for cargo, moves in enumerate(level)
                for move in moves[1:]
            }
            ends = {t: self._ends(policy, left, t) for t in {t for pair in rivals for t in pair}}
            for ours, theirs in rivals:
                gaps = (a - b for a, b in zip(ends[ours], ends[theirs], strict=True))
                forms.add(tuple((outcome, gap) for outcome, gap in enumerate(gaps) if gap))
        return Guess(plan, tuple(forms))

    def _target(self, cargo: int, left: int, move: int) -> int:
        """A keep's number, or for stopping, minus the outcome."""
        return -self.turn.endings[left][cargo] if move == STAY else move

    def _ends(self, policy: Policy, left: int, target: int) -> list[int]:
        if target >= 0:
            return self.turn.weights_after(policy, left, target)
        return self.turn.certain(-target, left)


def _merged(form: Form, first: list[int]) -> Form:
    sums: dict[int, int] = {}
    for outcome, coefficient in form:
        sums[first[outcome]] = sums.get(first[outcome], 0) + coefficient
    return tuple(term for term in sums.items() if term[1])
