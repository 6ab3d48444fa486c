"""One seat's best plans under many stakes: guessed with floats, and proved with integers."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from solver.engine.board import Layer
from solver.engine.round import Round, Vector, dot
from solver.engine.rows import group_rows
from solver.engine.screen import Form, Guess, Screen

Numbers = NDArray[np.int32]
Indices = NDArray[np.intp]

_SHARED = 8  # cases with the same doubt, from which it pays to settle it for all stakes at once


class Choice:
    """A game is one set of stakes. By game and landing, `landed` numbers one of the `vectors`, and
    `columns` holds what the seat reads of it, as floats that add up to at most 1."""

    def __init__(
        self,
        kind: Round,
        layer: Layer,
        vectors: list[Vector],
        landed: Numbers,
        columns: NDArray[np.float64],
        stakes: Sequence[Sequence[int]],
    ) -> None:
        if kind.by_podium:  # chances add up to 1, so only the gaps between stakes matter
            stakes = [[s - low for s in row] for row, low in zip(stakes, map(min, stakes))]
        self._kind, self._seat, self._stakes = kind, layer.seat, stakes
        self._vectors, self._landed = vectors, landed
        self._worths: list[dict[int, int]] = [{} for _ in stakes]
        largest = [max(map(abs, row)) for row in stakes]
        scaled = np.array([[s / (top or 1) for s in row] for row, top in zip(stakes, largest)])
        self._floats = np.einsum("glc,gc->lg", columns, scaled, order="C")
        # Equal labels promise equal worths.
        self._labels = np.where(np.array([top > 0 for top in largest]), landed.T, 0)
        if len(layer.landings) < len(layer.numbers):
            self._label_exactly()

    def _label_exactly(self) -> None:
        """With few landings it pays to find those that are worth the same by coincidence."""
        order = np.argsort(self._floats, axis=0)
        close = np.diff(np.take_along_axis(self._floats, order, axis=0), axis=0) < 1e-12
        places, games = np.nonzero(close)
        pairs = order[places, games].tolist(), order[places + 1, games].tolist(), games.tolist()
        for lower, upper, game in zip(*pairs, strict=True):
            below, above = self._landed.item(game, lower), self._landed.item(game, upper)
            if below == above or self._worth(game, below) == self._worth(game, above):
                self._labels[upper, game] = self._labels[lower, game]

    def _worth(self, game: int, number: int) -> int:
        known = self._worths[game]
        if number not in known:
            known[number] = self._kind.worth(self._vectors[number], self._seat, self._stakes[game])
        return known[number]

    def plans(self, screen: Screen, rows: Indices) -> Numbers:
        """The number of the best plan, by game and then by state."""
        outcomes = rows.shape[1]
        labels = self._labels[rows.T].reshape(outcomes, -1)
        worth = self._floats[rows.T].reshape(outcomes, -1)
        guesses, guessed = screen.guess(worth, labels[2:] == labels[1:-1])
        plans = np.array([guess.plan.number for guess in guesses], np.int32)[guessed]
        cases = np.flatnonzero(np.array([bool(guess.doubts) for guess in guesses])[guessed])
        if len(cases):
            states, games = np.divmod(cases, len(self._landed))
            faced = np.column_stack([self._landed[games[:, None], rows[states]], guessed[cases]])
            unproved = self._unproved(faced, guesses)
            for case, game, (*row, guess) in zip(
                *(a[unproved].tolist() for a in (cases, games, faced))
            ):
                worths = [self._worth(game, number) for number in row]
                if any(sum([n * worths[o] for o, n in form]) for form in guesses[guess].doubts):
                    plans[case] = screen.turn.best(worths).number
        return plans.reshape(len(rows), -1).T

    def _unproved(self, faced: Indices, guesses: list[Guess]) -> NDArray[np.bool_]:
        """Which cases, each its vectors and its guess, are not exact ties whatever the stakes."""
        members, kinds = group_rows(faced)
        unproved = np.ones(len(members), np.bool_)
        for kind in np.flatnonzero(np.bincount(kinds) >= _SHARED).tolist():
            *row, guess = faced[members[kind]].tolist()
            unproved[kind] = not all(self._vanishes(form, row) for form in guesses[guess].doubts)
        return unproved[kinds]

    def _vanishes(self, form: Form, row: list[int]) -> bool:
        columns = zip(*(self._kind.read(self._vectors[row[o]], self._seat) for o, _ in form))
        return not any(dot(column, (n for _, n in form)) for column in columns)
