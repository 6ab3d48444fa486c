"""One seat's best policies under many stakes: guessed with floats, and proved with integers."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from solver.engine.bulk.float_filter import FloatFilter, Form, Guess
from solver.engine.bulk.grouping import Indices, group_columns
from solver.engine.bulk.vectors import VectorStore
from solver.engine.round import PlainRound, SeatStakes, dot

IntArray = NDArray[np.int32]

_SHARED = 8  # cases with the same doubt, from which it pays to settle it for all stakes at once
_CLOSE = 1e-11  # floats that are further apart are not worth comparing exactly


class BulkChoice:
    """A game is one set of stakes, and a case is one state in one game.

    By transition and game, `after` has the number of one of the `vectors`.
    """

    def __init__(
        self,
        round: PlainRound,
        seat: int,
        vectors: VectorStore,
        after: IntArray,
        stakes: Sequence[SeatStakes],
    ) -> None:
        self._round, self._seat, self._stakes = round, seat, stakes
        self._vectors, self._after = vectors, after
        self._payoffs: list[dict[int, int]] = [{} for _ in stakes]
        scaled = _scaled(stakes, round.in_match)
        self._has_no_stake = ~scaled.any(axis=1)
        self._floats = self._float_payoffs(scaled)

    def _float_payoffs(self, stakes: NDArray[np.float64]) -> NDArray[np.float64]:
        """By transition and game. Most transitions have the same vector in every game."""
        read = list(self._round.read(tuple(range(self._vectors.columns)), self._seat))
        by_column = np.zeros((len(stakes), self._vectors.columns))
        by_column[:, read] = stakes
        floats, after = self._vectors.floats(), self._after
        payoffs: NDArray[np.float64] = floats[after[:, 0]] @ by_column.T
        varying = np.flatnonzero((after != after[:, :1]).any(axis=1))
        payoffs[varying] = np.einsum("tgc,gc->tg", floats.take(after[varying], axis=0), by_column)
        return payoffs

    def equal(self, pairs: Indices, look_closely: bool) -> NDArray[np.bool_]:
        """By pair of transitions and game, whether the two are known to have the same payoff.

        With `look_closely` it also finds different vectors that happen to pay the same.
        """
        first, second = self._after[pairs[0]], self._after[pairs[1]]
        equal: NDArray[np.bool_] = (first == second) | self._has_no_stake
        if look_closely:
            close = np.abs(self._floats[pairs[0]] - self._floats[pairs[1]]) < _CLOSE
            at = np.nonzero(close & ~equal)
            cases = zip(at[1].tolist(), first[at].tolist(), second[at].tolist())
            equal[at] = [self._payoff(game, a) == self._payoff(game, b) for game, a, b in cases]
        return equal

    def _payoff(self, game: int, number: int) -> int:
        known = self._payoffs[game]
        if number not in known:
            direct, again, denominator = self._stakes[game]
            columns = self._round.read(self._vectors[number], self._seat)
            known[number] = dot(columns, direct) * denominator + columns[-1] * again
        return known[number]

    def policies(self, filter: FloatFilter, rows: Indices, equal: NDArray[np.bool_]) -> IntArray:
        """The number of the best policy, by state and game. `rows` has the transitions by outcome
        and state, and `equal` marks the outcomes that pay the same as the one before."""
        guesses, guessed = filter.guess(self._floats, rows, equal)
        policies = np.array([guess.policy.number for guess in guesses], np.int32)[guessed]
        if any(guess.doubts for guess in guesses):
            cases = np.flatnonzero(np.array([bool(guess.doubts) for guess in guesses])[guessed])
            states, games = np.divmod(cases, len(self._stakes))
            faced = np.vstack(
                [self._after[rows[:, states], games], guessed[cases].astype(np.int32)]
            )
            unproved = self._unproved(faced, guesses)
            doubtful = (
                cases[unproved].tolist(),
                games[unproved].tolist(),
                faced.T[unproved].tolist(),
            )
            for case, game, (*row, guess) in zip(*doubtful):
                if any(self._form_value(form, game, row) for form in guesses[guess].doubts):
                    policies[case] = filter.turn.best([self._payoff(game, n) for n in row]).number
        return policies.reshape(rows.shape[1], -1)

    def _form_value(self, form: Form, game: int, row: list[int]) -> int:
        return sum([factor * self._payoff(game, row[outcome]) for outcome, factor in form])

    def _unproved(self, faced: IntArray, guesses: list[Guess]) -> NDArray[np.bool_]:
        """Which cases still need an exact check. A column of `faced` has a case's vectors and its
        guess. A doubt that is 0 in every column of the vectors is 0 for all stakes."""
        members, kinds = group_columns(faced)
        unproved = np.ones(len(members), np.bool_)
        for kind in np.flatnonzero(np.bincount(kinds) >= _SHARED).tolist():
            *row, guess = faced[:, members[kind]].tolist()
            unproved[kind] = not all(self._vanishes(form, row) for form in guesses[guess].doubts)
        return unproved[kinds]

    def _vanishes(self, form: Form, row: list[int]) -> bool:
        columns = zip(*(self._round.read(self._vectors[row[o]], self._seat) for o, _ in form))
        return not any(dot(column, (factor for _, factor in form)) for column in columns)


def _scaled(stakes: Sequence[SeatStakes], in_match: bool) -> NDArray[np.float64]:
    """By game, the stakes as floats of size at most 1, each within 3 * 2 ** -53."""
    leading: list[int] = []
    for row in stakes:
        leading += _leading_bits(row, in_match)
    floats = np.array(leading, np.float64).reshape(len(stakes), -1)
    scaled: NDArray[np.float64] = floats / np.maximum(1, np.abs(floats).max(axis=1, keepdims=True))
    return scaled


def _leading_bits(stakes: SeatStakes, in_match: bool) -> list[int]:
    """Short integers in the proportions of the stakes, to 62 bits.

    In a match, a vector's chances add up to 1, so one stake can be taken from them all.
    """
    direct, again, denominator = stakes
    low = min(direct)
    shift = (max(direct) - low).bit_length() - 63
    if in_match and shift > 0:
        low >>= shift
        again = (again >> shift) // denominator - low
        if again.bit_length() < 500:
            return [*[(stake >> shift) - low for stake in direct], again]
    whole = stakes.whole()
    gaps = [stake - whole[0] * in_match for stake in whole]
    shift = max(0, max(map(abs, gaps)).bit_length() - 63)
    return [gap >> shift for gap in gaps]
