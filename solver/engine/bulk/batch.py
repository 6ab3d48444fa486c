"""One round played for many stakes at once, with exactly the results of `PlainRound.play`.

A *play* is the round for one set of stakes, and a *case* is one state in one play. `Batch` goes
back through the seats as `PlainRound.solve` does, on arrays with one column for each play. For each
seat, `BulkChoice` finds the policy of every case, and `BulkBlock.mix` finds its vector.

Once everybody's moves are fixed, so is a state's vector, and many stakes lead to the same moves. So
each distinct vector is worked out once, exactly, and is kept in a `VectorStore`. The arrays hold
only its number.
"""

from collections.abc import Sequence
from itertools import filterfalse
from operator import mul

import numpy as np
from numpy.typing import NDArray

from solver.engine.bulk.float_filter import Check, FloatFilter, Guess, Indices, group_columns
from solver.engine.round import PlainRound, PlayedRound, SeatStakes, Vector, dot
from solver.engine.round_states import UNPLACED_BUST, SeatStates, TurnBlock
from solver.numerals import gmp

IntArray = NDArray[np.int32]
GoodResults = tuple[bool, ...]  # by result of a round, whether a seat is better off with it

_CASES_AT_ONCE = 60_000  # states times plays
_CASES_WITH_ROUNDS = 600_000  # in a match of so many rounds, where more plays can share a column
_FEWEST_PLAYS = 32  # at once; with fewer, too little of the work is shared
_MOST_STORED = 6_000_000  # entries kept for later stakes, beyond a few vectors for each state
_SHARED = 8  # cases with the same check, from which it pays to settle it for all stakes at once
_CLOSE = 1e-11  # floats that are further apart are not worth comparing exactly
_LIMB = 32  # bits


class VectorStore:
    """Distinct vectors by number. The sizes of a vector's entries add up to at most `bound`.

    A vector is *packed* into one integer, so that mixing vectors takes one sum of products. Each
    entry gets a field of `limbs` 32-bit words, and has the bound added so that it is not below 0.
    In decimal, with a bound of 5 and fields of two digits, (3, -1) would be 0408. A weighted sum of
    packed vectors is their weighted sum packed, for the bound times the sum of the weights.
    """

    def __init__(self, columns: int, bound: int, limbs: int) -> None:
        self.columns, self.bound, self._limbs = columns, bound, limbs
        self._bits = columns * limbs * _LIMB  # of a packed vector
        self.packed: list[int] = []
        self._numbers: dict[int, int] = {}
        self._unpacked: dict[int, Vector] = {}
        self._floats, self._converted = np.empty((0, columns)), 0

    @classmethod
    def for_bounds(cls, columns: int, bound: int, largest_bound: int) -> "VectorStore":
        """An empty store whose fields are wide enough for later stores of up to `largest_bound`."""
        return cls(columns, bound, (2 * largest_bound).bit_length() // _LIMB + 1)

    def with_bound(self, bound: int) -> "VectorStore":
        """An empty store that packs its vectors in the same way."""
        return VectorStore(self.columns, bound, self._limbs)

    def number(self, packed: int) -> int:
        """The number of a packed vector, which is stored if it is new."""
        number = self._numbers.setdefault(packed, len(self.packed))
        if number == len(self.packed):
            self.packed.append(packed)
        return number

    def add(self, vector: Sequence[int]) -> int:
        width, bound = self._limbs * _LIMB // 8, self.bound
        fields = [(entry + bound).to_bytes(width, "little") for entry in vector]
        return self.number(gmp(int.from_bytes(b"".join(fields), "little"), self._bits))

    def __getitem__(self, number: int) -> Vector:
        if number not in self._unpacked:
            packed, width, bound = int(self.packed[number]), self._limbs * _LIMB, self.bound
            mask, shifts = (1 << width) - 1, range(0, width * self.columns, width)
            self._unpacked[number] = tuple([(packed >> shift & mask) - bound for shift in shifts])
        return self._unpacked[number]

    def floats(self) -> NDArray[np.float64]:
        """Every vector in floats, divided by the bound. The top four limbs of an entry are enough
        to be within 16 * 2 ** -53, which the filter's margin relies on."""
        done, count = self._converted, len(self.packed)
        if count > len(self._floats):
            known, self._floats = self._floats, np.empty((2 * count, self.columns))
            self._floats[:done] = known[:done]
        size, top = self._bits // 8, (2 * self.bound).bit_length() // _LIMB
        data = b"".join([packed.to_bytes(size, "little") for packed in self.packed[done:]])
        limbs = np.frombuffer(data, "<u4").reshape(count - done, self.columns, self._limbs)
        read = range(max(0, top - 3), top + 1)
        scales = np.array([(1 << _LIMB * limb) / self.bound for limb in read])
        self._floats[done:count] = limbs[:, :, read.start : read.stop] @ scales - 1
        self._converted = count
        return self._floats


class BulkChoice:
    """One seat's best policies in many plays: guessed with floats, and proved with integers.

    `stakes` has the seat's stakes in each play. `after` has, by transition and play, the number of
    a vector in `vectors`.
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
        self._floats = self._float_payoffs(_float_stakes(stakes, round.in_match))

    def _float_payoffs(self, stakes: NDArray[np.float64]) -> NDArray[np.float64]:
        """The payoffs by transition and play. Most transitions have the same vector in every play,
        and one matrix product does for all of those."""
        read = list(self._round.staked_columns(tuple(range(self._vectors.columns)), self._seat))
        by_column = np.zeros((len(stakes), self._vectors.columns))
        by_column[:, read] = stakes
        floats, after = self._vectors.floats(), self._after
        payoffs: NDArray[np.float64] = floats[after[:, 0]] @ by_column.T
        varying = np.flatnonzero((after != after[:, :1]).any(axis=1))
        payoffs[varying] = np.einsum("tpc,pc->tp", floats.take(after[varying], axis=0), by_column)
        return payoffs

    def equal(self, pairs: Indices, look_closely: bool) -> NDArray[np.bool_]:
        """By pair of transitions and play, whether the two are known to have the same payoff.

        With `look_closely` it also finds different vectors that happen to pay the same.
        """
        first, second = self._after[pairs[0]], self._after[pairs[1]]
        equal: NDArray[np.bool_] = first == second
        if look_closely:
            close = np.abs(self._floats[pairs[0]] - self._floats[pairs[1]]) < _CLOSE
            at = np.nonzero(close & ~equal)
            cases = zip(at[1].tolist(), first[at].tolist(), second[at].tolist())
            equal[at] = [self._payoff(play, a) == self._payoff(play, b) for play, a, b in cases]
        return equal

    def _payoff(self, play: int, number: int) -> int:
        """The exact payoff of a numbered vector in one play."""
        known = self._payoffs[play]
        if number not in known:
            direct, again, denominator = self._stakes[play]
            columns = self._round.staked_columns(self._vectors[number], self._seat)
            known[number] = dot(columns, direct) * denominator + columns[-1] * again
        return known[number]

    def policies(self, filter: FloatFilter, rows: Indices, equal: NDArray[np.bool_]) -> IntArray:
        """The number of the best policy, by state and play. `rows` has the transitions by outcome
        and state, and `equal` marks the outcomes that pay the same as the one before."""
        guesses, guessed = filter.guess(self._floats, rows, equal)
        policies = np.array([guess.policy.number for guess in guesses], np.int32)[guessed]
        has_checks = [bool(guess.checks) for guess in guesses]
        if any(has_checks):
            cases = np.flatnonzero(np.array(has_checks)[guessed])
            states, plays = np.divmod(cases, len(self._stakes))
            vectors = self._after[rows[:, states], plays]
            inputs = np.vstack([vectors, guessed[cases].astype(np.int32)])
            unproved = self._unproved(inputs, guesses)
            cases, plays, columns = cases[unproved], plays[unproved], inputs.T[unproved]
            for case, play, (*row, guess) in zip(cases.tolist(), plays.tolist(), columns.tolist()):
                payoffs = [self._payoff(play, number) for number in row]
                checks = guesses[guess].checks
                if any(sum([factor * payoffs[o] for o, factor in check]) for check in checks):
                    policies[case] = filter.turn.best(payoffs).number
        return policies.reshape(rows.shape[1], -1)

    def _unproved(self, inputs: IntArray, guesses: list[Guess]) -> NDArray[np.bool_]:
        """Which cases have to be checked one by one. `inputs` has a column for each case: the
        number of the vector after each outcome, and then the index of its guess."""
        examples, groups = group_columns(inputs)
        unproved = np.ones(len(examples), np.bool_)
        for group in np.flatnonzero(np.bincount(groups) >= _SHARED).tolist():
            *row, guess = inputs[:, examples[group]].tolist()
            unproved[group] = not all(
                self._is_always_zero(check, row) for check in guesses[guess].checks
            )
        return unproved[groups]

    def _is_always_zero(self, check: Check, row: list[int]) -> bool:
        """Whether a check is 0 in every column of the vectors in `row`, and so for all stakes."""
        columns = zip(
            *(self._round.staked_columns(self._vectors[row[o]], self._seat) for o, _ in check)
        )
        return not any(dot(column, (factor for _, factor in check)) for column in columns)


def _float_stakes(stakes: Sequence[SeatStakes], in_match: bool) -> NDArray[np.float64]:
    """By play, the stakes as floats of size at most 1, each within 3 * 2 ** -53."""
    leading: list[int] = []
    for row in stakes:
        leading += map(int, _leading_bits(row, in_match))  # numpy is slow to read GMP's integers
    floats = np.array(leading, np.float64).reshape(len(stakes), -1)
    scaled: NDArray[np.float64] = floats / np.maximum(1, np.abs(floats).max(axis=1, keepdims=True))
    return scaled


def _leading_bits(stakes: SeatStakes, in_match: bool) -> list[int]:
    """Short integers that rank the moves as the stakes do, to 62 bits.

    In a match, a vector's chances add up to 1, so the same amount can be taken from every stake.
    That leaves the bits in which they differ.
    """
    direct, again, denominator = stakes
    low = min(direct)
    shift = (max(direct) - low).bit_length() - 63
    if in_match and shift > 0:  # shorten the stakes first, to spare the long products of `whole`
        low >>= shift
        again = (again >> shift) // denominator - low
        if again.bit_length() < 500:  # it fits in a float
            return [*[(stake >> shift) - low for stake in direct], again]
    whole = stakes.whole()
    origin = whole[0] if in_match else 0
    gaps = [stake - origin for stake in whole]
    shift = max(0, max(map(abs, gaps)).bit_length() - 63)
    return [gap >> shift for gap in gaps]


class BulkBlock:
    """The states of one seat that play the same turn, and the vectors found for them so far."""

    def __init__(self, round: PlainRound, block: TurnBlock, filter: FloatFilter) -> None:
        self.turn, self.filter = block.turn, filter
        self.indifferent = self.turn.best([0] * len(self.turn.outcomes))  # with nothing at stake
        self.rows = np.array(block.rows, np.intp).T.copy()  # by outcome and state
        # Two neighbouring scores often pay the same. `pairs` has each distinct pair of transitions
        # that neighbours lead to, and `pair_rows` has the pair's index by outcome and state.
        neighbours = np.stack([self.rows[1:-1].ravel(), self.rows[2:].ravel()])
        self.pairs, groups = np.unique(neighbours, axis=1, return_inverse=True)
        self.pair_rows = groups.reshape(self.rows[2:].shape)
        self._for_cut_rolls = round.states.turns.denominator // block.turn.denominator
        self._mixed: dict[bytes, int] = {}

    def mix(
        self, after: IntArray, policies: IntArray, sources: VectorStore, store: VectorStore
    ) -> IntArray:
        """`PlainRound.mix` for every case: by state and play, the number of its vector in `store`.

        `after` numbers vectors in `sources`. A case's inputs are the number of the vector after
        each outcome, and then that of the policy. Cases with equal inputs are worked out once.
        """
        inputs = np.empty((len(self.rows) + 1, *policies.shape), np.int32)
        after.take(self.rows, axis=0, out=inputs[:-1], mode="clip")
        inputs[-1] = policies
        columns = inputs.reshape(len(inputs), -1)
        examples, groups = group_columns(columns)
        keys = columns.T[examples].view(f"V{4 * len(inputs)}").ravel().tolist()
        mixed, packed = self._mixed, sources.packed.__getitem__
        for key in filterfalse(mixed.__contains__, keys):
            *row, policy = memoryview(key).cast("i")
            vector = sum(map(mul, self.turn.policies[policy].ways, map(packed, row)))
            mixed[key] = store.number(
                vector * self._for_cut_rolls if self._for_cut_rolls > 1 else vector
            )
        numbers: IntArray = np.fromiter(map(mixed.__getitem__, keys), np.int32)[groups]
        return numbers.reshape(policies.shape)


class BulkSeat:
    """One seat's states, with three stores. `following` has the vectors of the next seat's states.
    `after` has those vectors with their entries in the order that this seat uses, which in a lone
    round is another (see `PlainRound.before_turn`). `store` has this seat's own vectors."""

    def __init__(
        self, round: PlainRound, states: SeatStates, blocks: list[BulkBlock], following: VectorStore
    ) -> None:
        self.round, self.states, self.blocks, self.following = round, states, blocks, following
        self.after = following if round.in_match else following.with_bound(following.bound)
        self.store = following.with_bound(following.bound * round.states.turns.denominator)
        self._targets, self._lines = np.array(states.transitions, np.int32).T
        self._reordered: dict[int, int] = {}

    def play(self, following: IntArray, stakes: list[SeatStakes]) -> tuple[IntArray, IntArray]:
        """By state and play, the numbers of the policy and of the vector."""
        after = self._vectors_after(following)
        policies = self._policies(after, stakes)
        vectors = [b.mix(after, p, self.after, self.store) for b, p in zip(self.blocks, policies)]
        return np.vstack(policies), np.vstack(vectors)

    def _vectors_after(self, following: IntArray) -> IntArray:
        """The number of the vector after each transition, by transition and play. `following` has
        the numbers of the next seat's vectors, by state and play."""
        after: IntArray = following[self._targets]
        if self.round.in_match:
            return after
        # Each distinct pair of a vector and a line, coded as one integer, is reordered once.
        seat, lowest = self.states.seat, UNPLACED_BUST
        line_count = seat + 1 - lowest
        pairs = after.astype(np.int64) * line_count + (self._lines[:, None] - lowest)
        distinct, groups = np.unique(pairs, return_inverse=True)
        for pair in set(distinct.tolist()).difference(self._reordered):
            number, line = divmod(pair, line_count)
            vector = self.round.before_turn(seat, line + lowest, self.following[number])
            self._reordered[pair] = self.after.add(vector)
        numbers = np.array([self._reordered[pair] for pair in distinct.tolist()], np.int32)
        return numbers[groups].reshape(pairs.shape)

    def _policies(self, after: IntArray, stakes: list[SeatStakes]) -> list[IntArray]:
        seat = self.states.seat
        fixed = [self.round.fixed_policies(seat, block) for block in self.states.blocks]
        if any(fixed):
            numbers = (np.array([[policy.number] for policy in each], np.int32) for each in fixed)
            return [np.tile(column, len(stakes)) for column in numbers]
        policies = [
            np.full((block.rows.shape[1], len(stakes)), block.indifferent.number, np.int32)
            for block in self.blocks
        ]
        plays = [play for play, row in enumerate(stakes) if self._has_stake(row)]
        if plays:
            staked = [stakes[play] for play in plays]
            choice = BulkChoice(self.round, seat, self.after, after.take(plays, axis=1), staked)
            # Where many states share few transitions, it pays to know which of those pay the same.
            few = len(self.states.transitions) < len(self.states.numbers)
            for block, chosen in zip(self.blocks, policies, strict=True):
                equal = choice.equal(block.pairs, few)[block.pair_rows]
                chosen[:, plays] = choice.policies(block.filter, block.rows, equal)
        return policies

    def _has_stake(self, stakes: SeatStakes) -> bool:
        """Whether the result of the round can matter to the seat."""
        level = stakes.direct[0] if self.round.in_match else 0
        differs = stakes.direct.count(level) < len(stakes.direct)
        return differs or stakes.again != level * stakes.denominator


class Batch:
    """Plays a round for many stakes, and keeps the vectors that it finds for the next call."""

    def __init__(self, round: PlainRound) -> None:
        self.round, self._columns = round, len(round.endings[0])
        turns = {block.turn for states in round.states.seats for block in states.blocks}
        self._filters = {turn: FloatFilter(turn, self._columns) for turn in turns}
        self._start_afresh()

    def _start_afresh(self) -> None:
        """Begin with empty stores."""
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
        """`PlainRound.play` for each of `many` sets of stakes."""
        most_states = max(len(seat.states.numbers) for seat in self._seats)
        seats = [seat.states.seat for seat in self._seats]
        has_rounds = self.round.setup.rounds is not None  # in a race, few seats have two stakes
        cases = _CASES_WITH_ROUNDS if has_rounds else _CASES_AT_ONCE
        step = max(_FEWEST_PLAYS, cases // most_states)
        good = [[_good_results(stakes[s]) if has_rounds else () for s in seats] for stakes in many]
        order = sorted(range(len(many)), key=good.__getitem__)  # alike plays come together
        played: dict[int, PlayedRound] = {}
        for plays in (order[at : at + step] for at in range(0, len(order), step)):
            results = self._play([many[n] for n in plays], [good[n] for n in plays])
            played.update(zip(plays, results, strict=True))
        return [played[play] for play in range(len(many))]

    def _play(
        self, many: Sequence[Sequence[SeatStakes]], good: list[list[GoodResults]]
    ) -> list[PlayedRound]:
        """`good` has, for each play, the results that are good for each seat, from the last back.

        Two plays have the same moves at a seat if the same results are good for it in both, and for
        each seat after it. Such plays share one column of the arrays.
        """
        stored = sum(len(seat.store.packed) for seat in self._seats)
        if stored > 8 * self.round.states.size + _MOST_STORED // self._columns:
            self._start_afresh()
        vectors, column_of, by_seat = self._endings, [0] * len(many), list[list[bytes]]()
        for seat, for_seat in zip(self._seats, zip(*good), strict=True):
            # A play in which the sizes of the seat's stakes matter is in a group by itself.
            groups = [(column_of[n], own) if own else n for n, own in enumerate(for_seat)]
            examples = {group: play for play, group in enumerate(groups)}
            following = vectors.take([column_of[play] for play in examples.values()], axis=1)
            stakes = [many[play][seat.states.seat] for play in examples.values()]
            policies, vectors = seat.play(following, stakes)
            columns = {group: column for column, group in enumerate(examples)}
            column_of, moves = [columns[g] for g in groups], [p.tobytes() for p in policies.T]
            by_seat.insert(0, [moves[column] for column in column_of])
        store, firsts = self._seats[-1].store, vectors[0, column_of].tolist()
        return [PlayedRound(store[first], moves) for first, moves in zip(firsts, zip(*by_seat))]


def _good_results(stakes: SeatStakes) -> GoodResults:
    """Which results of a round pay a seat the higher stake, if it has at most two different ones.

    Its moves then do not depend on the sizes of the stakes. That is common late in a match, where
    most players must win the round or cannot catch up at all. For any other seat this gives ().
    """
    if stakes.denominator != 1:
        return ()
    row = *stakes.direct, stakes.again
    low, high = min(row), max(row)
    return () if any(low < stake < high for stake in row) else tuple([stake > low for stake in row])
