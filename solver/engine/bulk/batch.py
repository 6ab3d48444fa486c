"""One round played for many stakes at once, with the very results of `PlainRound.play`.

It follows `PlainRound.solve` step for step, on arrays with one column for each set of stakes. Once
everybody's moves are fixed, so is a state's vector, and many stakes lead to the same moves. So each
distinct vector is worked out once, exactly, and the arrays hold only its number.
"""

from collections.abc import Sequence
from operator import mul

import numpy as np

from solver.engine.bulk.choice import BulkChoice, IntArray
from solver.engine.bulk.float_filter import FloatFilter
from solver.engine.bulk.grouping import group_columns
from solver.engine.bulk.vectors import VectorStore
from solver.engine.round import PlainRound, PlayedRound, SeatStakes
from solver.engine.round_states import SeatStates, TurnBlock

_CASES_AT_ONCE = 60_000  # states times games
_FEWEST_GAMES = 32  # at once; with fewer, too little of the work is shared
_MOST_STORED = 6_000_000  # entries kept for later stakes, beyond a few vectors for each state


class BulkBlock:
    """The states of one seat that play the same turn, and the vectors found for them so far."""

    def __init__(self, round: PlainRound, block: TurnBlock, filter: FloatFilter) -> None:
        self.turn, self.filter = block.turn, filter
        self.rows = np.array(block.rows, np.intp).T.copy()  # by outcome and state
        # The pairs of transitions that neighbouring scores lead to, and which pair each has.
        neighbours = np.stack([self.rows[1:-1].ravel(), self.rows[2:].ravel()])
        self.pairs, kinds = np.unique(neighbours, axis=1, return_inverse=True)
        self.pair_rows = kinds.reshape(self.rows[2:].shape)
        self._unrolled = round.states.turns.denominator // block.turn.denominator
        self._mixed: dict[bytes, int] = {}

    def mix(
        self, after: IntArray, policies: IntArray, sources: VectorStore, store: VectorStore
    ) -> IntArray:
        """The vector of each state in each game, given its policy and the vectors after it."""
        recipes = np.empty((len(self.rows) + 1, *policies.shape), np.int32)
        after.take(self.rows, axis=0, out=recipes[:-1], mode="clip")
        recipes[-1] = policies
        columns = recipes.reshape(len(recipes), -1)
        members, kinds = group_columns(columns)
        keys = columns.T[members].view(f"V{4 * len(recipes)}").ravel().tolist()
        mixed, packed = self._mixed, sources.packed.__getitem__
        for key in [key for key in keys if key not in mixed]:
            *row, policy = memoryview(key).cast("i")
            vector = sum(map(mul, self.turn.policies[policy].ways, map(packed, row)))
            mixed[key] = store.number(vector * self._unrolled if self._unrolled > 1 else vector)
        numbers: IntArray = np.array([mixed[key] for key in keys], np.int32)[kinds]
        return numbers.reshape(policies.shape)


class BulkSeat:
    """One seat's states. `following` has the vectors of the next seat's."""

    def __init__(
        self, round: PlainRound, states: SeatStates, blocks: list[BulkBlock], following: VectorStore
    ) -> None:
        self.round, self.states, self.blocks, self.following = round, states, blocks, following
        self.after = following if round.in_match else following.with_bound(following.bound)
        self.store = following.with_bound(following.bound * round.states.turns.denominator)
        self._targets, self._lines = np.array(states.transitions, np.int32).T
        self._seen: dict[int, int] = {}

    def play(self, following: IntArray, stakes: list[SeatStakes]) -> tuple[IntArray, IntArray]:
        """By state and game, the numbers of the policy and of the vector."""
        after = self._vectors_after(following)
        policies = self._policies(after, stakes)
        vectors = [b.mix(after, p, self.after, self.store) for b, p in zip(self.blocks, policies)]
        return np.vstack(policies), np.vstack(vectors)

    def _vectors_after(self, following: IntArray) -> IntArray:
        """The vector after each transition, given that of each state of the next seat."""
        if self.round.in_match:
            after: IntArray = following[self._targets]
            return after
        seat, lines = self.states.seat, self.states.seat + 2
        pairs = following[self._targets].astype(np.int64) * lines + self._lines[:, None]
        distinct, kinds = np.unique(pairs, return_inverse=True)
        for pair in set(distinct.tolist()).difference(self._seen):
            number, line = divmod(pair, lines)
            self._seen[pair] = self.after.add(
                self.round.seen_from(seat, line, self.following[number])
            )
        numbers = np.array([self._seen[pair] for pair in distinct.tolist()], np.int32)
        return numbers[kinds].reshape(pairs.shape)

    def _policies(self, after: IntArray, stakes: list[SeatStakes]) -> list[IntArray]:
        seat = self.states.seat
        fixed = [self.round.fixed_policies(seat, block) for block in self.states.blocks]
        if any(fixed):
            numbers = (np.array([[policy.number] for policy in each], np.int32) for each in fixed)
            return [np.tile(column, len(stakes)) for column in numbers]
        choice = BulkChoice(self.round, seat, self.after, after, stakes)
        # Where many states share few transitions, it pays to know which of those pay the same.
        few = len(self.states.transitions) < len(self.states.numbers)
        return [
            choice.policies(
                block.filter, block.rows, choice.equal(block.pairs, few)[block.pair_rows]
            )
            for block in self.blocks
        ]


class Batch:
    def __init__(self, round: PlainRound) -> None:
        self.round, self._columns = round, len(round.endings[0])
        turns = {block.turn for states in round.states.seats for block in states.blocks}
        self._filters = {turn: FloatFilter(turn, self._columns) for turn in turns}
        self._start_afresh()

    def _start_afresh(self) -> None:
        round = self.round
        # No vector that is mixed from the endings and the prizes of busts is larger.
        bound = max(sum(map(abs, vector)) for vector in round.endings) or 1
        bound += abs(round.bust) * round.setup.players
        store = VectorStore.for_bounds(
            self._columns, bound, bound * round.denominator // round.unit
        )
        self._endings = np.array([[store.add(vector)] for vector in round.endings], np.int32)
        self._seats = []
        for states in reversed(round.states.seats):
            blocks = [BulkBlock(round, block, self._filters[block.turn]) for block in states.blocks]
            self._seats.append(BulkSeat(round, states, blocks, store))
            store = self._seats[-1].store

    def play(self, many: Sequence[Sequence[SeatStakes]]) -> list[PlayedRound]:
        most_states = max(len(seat.states.numbers) for seat in self._seats)
        step = max(_FEWEST_GAMES, _CASES_AT_ONCE // most_states)
        return [p for at in range(0, len(many), step) for p in self._play(many[at : at + step])]

    def _play(self, many: Sequence[Sequence[SeatStakes]]) -> list[PlayedRound]:
        stored = sum(len(seat.store.packed) for seat in self._seats)
        if stored > 8 * self.round.states.size + _MOST_STORED // self._columns:
            self._start_afresh()
        vectors, policies = np.tile(self._endings, len(many)), list[IntArray]()
        for seat in self._seats:
            chosen, vectors = seat.play(vectors, [stakes[seat.states.seat] for stakes in many])
            policies.insert(0, chosen)
        store, signatures = self._seats[-1].store, np.vstack(policies).T.copy()
        firsts = zip(vectors[0].tolist(), signatures, strict=True)
        return [PlayedRound(store[number], signature.tobytes()) for number, signature in firsts]
