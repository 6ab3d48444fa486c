"""One kind of round played for many stakes at once, with the very results of `Round.play`.

It follows `Round.solve` step for step, on arrays with one row for each set of stakes. The arrays
hold the numbers of exact vectors, and equal work is done once.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from solver.engine.board import Layer
from solver.engine.choice import Choice, Numbers
from solver.engine.round import Played, Round, Stakes, Vector
from solver.engine.rows import group_rows
from solver.engine.screen import Screen
from solver.engine.turn import Turn
from solver.game.styles import BEST

_STATES_AT_ONCE = 12_000  # small enough for the processor's cache
_MOST_STORED = 3_000_000  # integers kept for later stakes, beyond a few vectors for each state


class Store:
    """Distinct vectors, by number."""

    def __init__(self) -> None:
        self.vectors: list[Vector] = []
        self._numbers: dict[Vector, int] = {}

    def number(self, vector: Vector) -> int:
        number = self._numbers.setdefault(vector, len(self.vectors))
        if number == len(self.vectors):
            self.vectors.append(vector)
        return number


class Seat:
    """One layer of a board, and the work done on it so far."""

    def __init__(self, kind: Round, layer: Layer, following: Store, bound: int) -> None:
        self.kind, self.layer, self.following, self.bound = kind, layer, following, bound
        self.landed = following if kind.by_podium else Store()
        self.store = Store()
        self._states, self._lines = np.array(layer.landings, np.int32).T
        self.rows = [np.array(block.rows, np.intp) for block in layer.blocks]
        self._mixed: dict[Turn, dict[bytes, int]] = {turn: {} for turn, _ in layer.blocks}
        self._landings: dict[int, int] = {}
        self._floats = np.empty((0, len(kind.read(kind.endings[0], layer.seat))))
        self._converted = 0

    def land(self, following: Numbers) -> Numbers:
        if self.kind.by_podium:
            return following[:, self._states]
        seat = self.layer.seat
        pairs = following[:, self._states].astype(np.int64) * (seat + 1) + self._lines
        distinct, groups = np.unique(pairs, return_inverse=True)
        for pair in set(distinct.tolist()).difference(self._landings):
            number, line = divmod(pair, seat + 1)
            landed = self.kind.land(self.following.vectors[number], seat, line)
            self._landings[pair] = self.landed.number(landed)
        numbers = np.array([self._landings[pair] for pair in distinct.tolist()], np.int32)
        return numbers[groups].reshape(pairs.shape)

    def floats(self, landed: Numbers) -> NDArray[np.float64]:
        """The columns that the seat reads, scaled so that they add up to at most 1."""
        vectors, done = self.landed.vectors, self._converted
        if len(vectors) > len(self._floats):
            known, self._floats = self._floats, np.empty((2 * len(vectors), self._floats.shape[1]))
            self._floats[:done] = known[:done]
        if len(vectors) > done:
            columns = (self.kind.read(vector, self.layer.seat) for vector in vectors[done:])
            self._floats[done : len(vectors)] = [[n / self.bound for n in c] for c in columns]
            self._converted = len(vectors)
        return self._floats[landed]

    def mix(self, turn: Turn, landed: Numbers, plans: Numbers) -> Numbers:
        """The vector of each state, given its landings by outcome and its plan."""
        recipes = np.concatenate([landed, plans[..., None]], axis=2).reshape(plans.size, -1)
        members, groups = group_rows(recipes)
        mixed, numbers = self._mixed[turn], []
        for key in recipes[members].view(f"V{4 * recipes.shape[1]}").ravel().tolist():
            if key not in mixed:
                *row, plan = memoryview(key).cast("i")
                vector = self.kind.mix(turn, turn.plans[plan], row, self.landed.vectors)
                mixed[key] = self.store.number(vector)
            numbers.append(mixed[key])
        return np.array(numbers, np.int32)[groups].reshape(plans.shape)


class Batch:
    def __init__(self, kind: Round) -> None:
        self.kind = kind
        columns = len(kind.endings[0])
        turns = {block.turn for layer in kind.board.layers for block in layer.blocks}
        self._screens = {turn: Screen(turn, columns) for turn in turns}
        self._forget()

    def _forget(self) -> None:
        store, self._seats = Store(), []
        self._endings = np.array([store.number(v) for v in self.kind.endings], np.int32)
        bound = max(map(sum, self.kind.endings)) or 1  # no mixture has a larger sum
        for layer in reversed(self.kind.board.layers):
            self._seats.append(Seat(self.kind, layer, store, bound))
            store, bound = self._seats[-1].store, bound * self.kind.board.turns.denominator

    def play(self, many: Sequence[Stakes]) -> list[Played]:
        step = max(1, _STATES_AT_ONCE // max(len(seat.layer.numbers) for seat in self._seats))
        return [p for at in range(0, len(many), step) for p in self._play(many[at : at + step])]

    def _play(self, many: Sequence[Stakes]) -> list[Played]:
        stored = sum(len(seat.store.vectors) for seat in self._seats)
        if stored > 8 * self.kind.board.size + _MOST_STORED // len(self.kind.endings[0]):
            self._forget()
        numbers, signatures = np.tile(self._endings, (len(many), 1)), list[Numbers]()
        for seat in self._seats:
            landed = seat.land(numbers)
            plans = self._plans(seat, landed, [stakes[seat.layer.seat] for stakes in many])
            parts = zip(seat.layer.blocks, seat.rows, plans, strict=True)
            numbers = np.hstack([seat.mix(b.turn, landed[:, rows], p) for b, rows, p in parts])
            signatures[:0] = plans
        vectors = self._seats[-1].store.vectors
        firsts = zip(numbers[:, 0].tolist(), np.hstack(signatures), strict=True)
        return [Played(vectors[number], signature.tobytes()) for number, signature in firsts]

    def _plans(self, seat: Seat, landed: Numbers, stakes: list[Sequence[int]]) -> list[Numbers]:
        style = self.kind.styles[seat.layer.seat]
        blocks = [(block.turn, rows) for block, rows in zip(seat.layer.blocks, seat.rows)]
        if style != BEST:
            return [
                np.full((len(landed), len(rows)), turn.habit(style).number, np.int32)
                for turn, rows in blocks
            ]
        choice = Choice(
            self.kind, seat.layer, seat.landed.vectors, landed, seat.floats(landed), stakes
        )
        return [choice.plans(self._screens[turn], rows) for turn, rows in blocks]
