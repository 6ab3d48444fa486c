"""One round played for many stakes at once, with the very results of `PlainRound.play`.

It follows `PlainRound.solve` step for step, on arrays with one row for each set of stakes. Once
everybody's moves are fixed, so is a state's vector, and many stakes lead to the same moves. So each
distinct vector is worked out once, exactly, and the arrays hold only its number.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from solver.engine.bulk.choice import BulkChoice, IntArray
from solver.engine.bulk.float_filter import FloatFilter
from solver.engine.bulk.rows import group_rows
from solver.engine.round import PlainRound, PlayedRound, Stakes, Vector
from solver.engine.round_states import SeatStates
from solver.engine.turn import Turn

_STATES_AT_ONCE = 12_000  # small enough for the processor's cache
_MOST_STORED = 3_000_000  # integers kept for later stakes, beyond a few vectors for each state


class VectorStore:
    """Distinct vectors, by number."""

    def __init__(self) -> None:
        self.vectors: list[Vector] = []
        self._numbers: dict[Vector, int] = {}

    def number(self, vector: Vector) -> int:
        number = self._numbers.setdefault(vector, len(self.vectors))
        if number == len(self.vectors):
            self.vectors.append(vector)
        return number


class BulkSeat:
    """One seat's states, and the vectors worked out for them so far."""

    def __init__(
        self, round: PlainRound, states: SeatStates, following: VectorStore, bound: int
    ) -> None:
        self.round, self.states, self.following, self.bound = round, states, following, bound
        self.after = following if round.in_match else VectorStore()
        self.store = VectorStore()
        self._targets, self._lines = np.array(states.transitions, np.int32).T
        self.rows = [np.array(block.rows, np.intp) for block in states.blocks]
        self._mixed: dict[Turn, dict[bytes, int]] = {b.turn: {} for b in states.blocks}
        self._seen: dict[int, int] = {}
        self._floats = np.empty((0, len(round.read(round.endings[0], states.seat))))
        self._converted = 0

    def vectors_after(self, following: IntArray) -> IntArray:
        """The vector after each transition, given that of each state of the next seat."""
        if self.round.in_match:
            return following[:, self._targets]
        seat = self.states.seat
        pairs = following[:, self._targets].astype(np.int64) * (seat + 2) + self._lines
        distinct, groups = np.unique(pairs, return_inverse=True)
        for pair in set(distinct.tolist()).difference(self._seen):
            number, line = divmod(pair, seat + 2)
            after = self.round.seen_from(seat, line, self.following.vectors[number])
            self._seen[pair] = self.after.number(after)
        numbers = np.array([self._seen[pair] for pair in distinct.tolist()], np.int32)
        return numbers[groups].reshape(pairs.shape)

    def floats(self, after: IntArray) -> NDArray[np.float64]:
        """The columns that the seat reads, scaled so that their sizes add up to at most 1."""
        vectors, done = self.after.vectors, self._converted
        if len(vectors) > len(self._floats):
            known, self._floats = self._floats, np.empty((2 * len(vectors), self._floats.shape[1]))
            self._floats[:done] = known[:done]
        if len(vectors) > done:
            columns = (self.round.read(vector, self.states.seat) for vector in vectors[done:])
            self._floats[done : len(vectors)] = [[n / self.bound for n in c] for c in columns]
            self._converted = len(vectors)
        return self._floats[after]

    def mix(self, turn: Turn, after: IntArray, policies: IntArray) -> IntArray:
        """The vector of each state, given its policy and the vector after each outcome."""
        recipes = np.concatenate([after, policies[..., None]], axis=2).reshape(policies.size, -1)
        members, groups = group_rows(recipes)
        mixed, numbers = self._mixed[turn], []
        for key in recipes[members].view(f"V{4 * recipes.shape[1]}").ravel().tolist():
            if key not in mixed:
                *row, policy = memoryview(key).cast("i")
                vector = self.round.mix(turn, turn.policies[policy], row, self.after.vectors)
                mixed[key] = self.store.number(vector)
            numbers.append(mixed[key])
        return np.array(numbers, np.int32)[groups].reshape(policies.shape)


class Batch:
    def __init__(self, round: PlainRound) -> None:
        self.round = round
        columns = len(round.endings[0])
        turns = {block.turn for states in round.states.seats for block in states.blocks}
        self._filters = {turn: FloatFilter(turn, columns) for turn in turns}
        self._forget()

    def _forget(self) -> None:
        store, self._seats = VectorStore(), []
        self._endings = np.array([store.number(v) for v in self.round.endings], np.int32)
        # No vector that is mixed from these is larger.
        bound = max(sum(map(abs, vector)) for vector in self.round.endings) or 1
        bound += abs(self.round.bust) * self.round.setup.players
        for states in reversed(self.round.states.seats):
            self._seats.append(BulkSeat(self.round, states, store, bound))
            store, bound = self._seats[-1].store, bound * self.round.states.turns.denominator

    def play(self, many: Sequence[Stakes]) -> list[PlayedRound]:
        step = max(1, _STATES_AT_ONCE // max(len(seat.states.numbers) for seat in self._seats))
        return [p for at in range(0, len(many), step) for p in self._play(many[at : at + step])]

    def _play(self, many: Sequence[Stakes]) -> list[PlayedRound]:
        stored = sum(len(seat.store.vectors) for seat in self._seats)
        if stored > 8 * self.round.states.size + _MOST_STORED // len(self.round.endings[0]):
            self._forget()
        numbers, signatures = np.tile(self._endings, (len(many), 1)), list[IntArray]()
        for seat in self._seats:
            after = seat.vectors_after(numbers)
            policies = self._policies(seat, after, [stakes[seat.states.seat] for stakes in many])
            parts = zip(seat.states.blocks, seat.rows, policies, strict=True)
            numbers = np.hstack([seat.mix(b.turn, after[:, rows], p) for b, rows, p in parts])
            signatures[:0] = policies
        vectors = self._seats[-1].store.vectors
        firsts = zip(numbers[:, 0].tolist(), np.hstack(signatures), strict=True)
        return [PlayedRound(vectors[number], signature.tobytes()) for number, signature in firsts]

    def _policies(
        self, seat: BulkSeat, after: IntArray, stakes: list[Sequence[int]]
    ) -> list[IntArray]:
        blocks = seat.states.blocks
        fixed = [self.round.fixed_policies(seat.states.seat, block) for block in blocks]
        if any(fixed):
            numbers = (np.array([policy.number for policy in each], np.int32) for each in fixed)
            return [np.tile(row, (len(after), 1)) for row in numbers]
        vectors, floats = seat.after.vectors, seat.floats(after)
        choice = BulkChoice(self.round, seat.states, vectors, after, floats, stakes)
        return [choice.policies(self._filters[b.turn], rows) for b, rows in zip(blocks, seat.rows)]
