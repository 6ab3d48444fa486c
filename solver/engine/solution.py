"""A solved round, with its values and the turn after any scores that can come up in it."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

from solver.engine.board import Row
from solver.engine.prospect import Prospect
from solver.engine.round import TIED, Round, Solved, Stakes, Vector
from solver.engine.turn import Turn

Scores = Sequence[Fraction]


class Solution:
    """`stakes` are exact, over `unit`. `near` choose the play, which matters in a loop's limit."""

    def __init__(
        self, kind: Round, stakes: Stakes, near: Stakes, unit: int, base: Fraction
    ) -> None:
        self._kind, self._stakes, self._near = kind, stakes, near
        self._unit, self._base, self._board = unit, base, kind.board
        self._first = len(kind.board.scores)

    def values(self) -> tuple[Fraction, ...]:
        """Each seat's value, after the scores from which the round starts."""
        vector, scores, seats = self._root, self._board.scores, range(len(self._stakes))
        if not self._kind.by_podium:
            on_sheet = sorted(seats[: len(scores)], key=lambda s: self._board.turns.rank[scores[s]])
            vector = (
                *(vector[on_sheet.index(s)] for s in sorted(on_sheet)),
                *vector[len(scores) :],
            )
        unit = self._unit * self._kind.denominator
        worths = (self._kind.worth(vector, seat, self._stakes[seat]) for seat in seats)
        return tuple(self._base + Fraction(worth, unit) for worth in worths)

    def tie(self) -> Fraction:
        """The chance that this round ends with the place at stake tied."""
        return Fraction(self._root[TIED], self._kind.denominator)

    def prospect(self, scores: Scores, rolls: int | None = None) -> Prospect:
        """The turn of the seat that follows these scores, where the leader left it `rolls`."""
        seat, state = len(scores), self._state(scores, rolls)
        solved, (turn, row) = (
            self._solved[seat - self._first],
            self._rows[seat - self._first][state],
        )
        worth = [self._kind.worth(solved.landed[i], seat, self._stakes[seat]) for i in row]
        unit = self._unit * self._denominator(seat + 1)
        return Prospect(turn, worth, unit, self._base, solved.plans[state])

    def _state(self, scores: Scores, rolls: int | None) -> int:
        layer = self._board.layers[len(scores) - self._first]
        return layer.numbers[self._board.state(scores, rolls)]

    def _denominator(self, seat: int) -> int:
        return int(self._kind.unit * self._board.turns.denominator ** (len(self._stakes) - seat))

    @cached_property
    def _root(self) -> Vector:
        return self._kind.play_all([self._near])[0].vector

    @cached_property
    def _solved(self) -> list[Solved]:
        return self._kind.solve(self._near)

    @cached_property
    def _rows(self) -> list[list[tuple[Turn, Row]]]:
        layers = self._board.layers
        return [[(turn, row) for turn, rows in layer.blocks for row in rows] for layer in layers]
