"""One seat's best policies under many stakes: guessed with floats, and proved with integers."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from solver.engine.bulk.float_filter import FloatFilter, Form, Guess
from solver.engine.bulk.rows import group_rows
from solver.engine.round import PlainRound, Vector, dot
from solver.engine.round_states import SeatStates

IntArray = NDArray[np.int32]
Indices = NDArray[np.intp]

_SHARED = 8  # cases with the same doubt, from which it pays to settle it for all stakes at once


class BulkChoice:
    """A game is one set of stakes, and a case is one state in one game.

    By game and transition, `after` has the number of one of the `vectors`, and `columns` has what
    the seat reads of that vector, as floats whose sizes add up to at most 1.
    """

    def __init__(
        self,
        round: PlainRound,
        states: SeatStates,
        vectors: list[Vector],
        after: IntArray,
        columns: NDArray[np.float64],
        stakes: Sequence[Sequence[int]],
    ) -> None:
        if round.in_match:  # chances add up to 1, so only the gaps between stakes matter
            stakes = [[s - low for s in row] for row, low in zip(stakes, map(min, stakes))]
        self._round, self._seat, self._stakes = round, states.seat, stakes
        self._vectors, self._after = vectors, after
        self._payoffs: list[dict[int, int]] = [{} for _ in stakes]
        largest = [max(map(abs, row)) for row in stakes]
        scaled = np.array([[s / (top or 1) for s in row] for row, top in zip(stakes, largest)])
        self._floats = np.einsum("glc,gc->lg", columns, scaled, order="C")
        # Equal labels promise equal payoffs.
        self._labels = np.where(np.array([top > 0 for top in largest]), after.T, 0)
        if len(states.transitions) < len(states.numbers):
            self._label_exactly()

    def _label_exactly(self) -> None:
        """With few transitions it pays to find those that are worth the same by coincidence."""
        order = np.argsort(self._floats, axis=0)
        close = np.diff(np.take_along_axis(self._floats, order, axis=0), axis=0) < 1e-12
        places, games = np.nonzero(close)
        pairs = order[places, games].tolist(), order[places + 1, games].tolist(), games.tolist()
        for lower, upper, game in zip(*pairs, strict=True):
            below, above = self._after.item(game, lower), self._after.item(game, upper)
            if below == above or self._payoff(game, below) == self._payoff(game, above):
                self._labels[upper, game] = self._labels[lower, game]

    def _payoff(self, game: int, number: int) -> int:
        known = self._payoffs[game]
        if number not in known:
            known[number] = self._round.payoff(
                self._vectors[number], self._seat, self._stakes[game]
            )
        return known[number]

    def policies(self, filter: FloatFilter, rows: Indices) -> IntArray:
        """The number of the best policy, by game and then by state."""
        outcomes = rows.shape[1]
        labels = self._labels[rows.T].reshape(outcomes, -1)
        floats = self._floats[rows.T].reshape(outcomes, -1)
        guesses, guessed = filter.guess(floats, labels[2:] == labels[1:-1])
        policies = np.array([guess.policy.number for guess in guesses], np.int32)[guessed]
        cases = np.flatnonzero(np.array([bool(guess.doubts) for guess in guesses])[guessed])
        if len(cases):
            state, games = np.divmod(cases, len(self._after))
            faced = np.column_stack([self._after[games[:, None], rows[state]], guessed[cases]])
            unproved = self._unproved(faced, guesses)
            for case, game, (*row, guess) in zip(
                *(a[unproved].tolist() for a in (cases, games, faced))
            ):
                payoffs = [self._payoff(game, number) for number in row]
                if any(sum([n * payoffs[o] for o, n in form]) for form in guesses[guess].doubts):
                    policies[case] = filter.turn.best(payoffs).number
        return policies.reshape(len(rows), -1).T

    def _unproved(self, faced: Indices, guesses: list[Guess]) -> NDArray[np.bool_]:
        """Which cases still need an exact check. A row of `faced` has a case's vectors and its
        guess. A doubt that is 0 in every column of the vectors is 0 for all stakes."""
        members, kinds = group_rows(faced)
        unproved = np.ones(len(members), np.bool_)
        for kind in np.flatnonzero(np.bincount(kinds) >= _SHARED).tolist():
            *row, guess = faced[members[kind]].tolist()
            unproved[kind] = not all(self._vanishes(form, row) for form in guesses[guess].doubts)
        return unproved[kinds]

    def _vanishes(self, form: Form, row: list[int]) -> bool:
        columns = zip(*(self._round.read(self._vectors[row[o]], self._seat) for o, _ in form))
        return not any(dot(column, (n for _, n in form)) for column in columns)
