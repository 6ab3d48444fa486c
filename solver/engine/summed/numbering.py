"""Every state of a match of summed cargo that can come up, numbered level by level.

States are grouped in *levels*, such that a turn leads to a later level. The one exception is a bust
in a race, which changes no standing. Busts lead round the table in cycles within a level.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import groupby, pairwise
from operator import add
from typing import NamedTuple

import numpy as np

from solver.engine.bulk.float_filter import Array, sorted_distinct
from solver.engine.summed.states import Amounts, StateSpace, TurnStart, higher

_TRANSITIONS_AT_ONCE = 60_000  # states times outcomes; small enough for the processor's cache
_TABLE_PER_STATE = 100  # the most entries of a table of numbers, for each one that is used


class Keys:
    """Codes each state that can follow the `starts` as one integer, its key.

    The digits of a key are, from the most significant: the level, the seat, the rolls, the seating,
    and the standings. So sorted keys are in the order of play. All the digits before the standings
    are the state's *stage*.
    """

    def __init__(self, space: StateSpace, starts: Sequence[TurnStart]) -> None:
        self._space, players = space, space.players
        self._lowest, self._highest = _range_of_standings(space, starts)
        self._base = self._highest - self._lowest + 1
        self.per_stage = self._base**players
        self.stages_per_level = players * space.setup.rules.rolls * len(space.seatings)
        # The levels of a race in which nobody has reached the line come first.
        self.cyclic_levels = 0 if space.rounds else players * self._base // space.least_gain + 1
        self.final_level = self.cyclic_levels + players * (space.rounds or 1)
        # numpy is quicker on narrow integers. Huge numbers are held as Python's.
        largest = players * self._base + (space.rounds or 1) * space.most_gain + self._highest
        largest += space.finish_line + self.final_level + self.stages_per_level
        most_keys = (self.final_level + 2) * self.stages_per_level * self.per_stage
        self.dtype = np.min_scalar_type(-max(most_keys, 2 * largest))
        self._narrow = self.dtype if self.dtype.hasobject else np.min_scalar_type(-2 * largest)

    def checked(self, state: TurnStart) -> Amounts | None:
        """The key of any state, or None if it lies outside the range of these keys."""
        standings = state.standings
        if isinstance(standings[0], int):
            lowest, highest = min(standings), max(standings)
        else:
            lowest, highest = np.min(standings), np.max(standings)
            state = state._replace(standings=tuple(np.array(standings).astype(self._narrow)))
        return self.of(state) if self._lowest <= lowest and highest <= self._highest else None

    def of(self, state: TurnStart) -> Amounts:
        space = self._space
        digits = [points - self._lowest for points in state.standings]
        stage = (state.seat * space.setup.rules.rolls + state.rolls - 1) * len(space.seatings)
        key = self._level(state, digits) * self.dtype.type(self.stages_per_level)
        key = key + (stage + state.seating)
        for digit in digits:
            key = key * self._base + digit
        return key

    def _level(self, state: TurnStart, digits: list[Amounts]) -> Amounts:
        """In a match of so many rounds, the level is the number of turns played.

        In a race it is the sum of the standings over the lowest score of a crew, which every crew
        raises. Once somebody has reached the line, each seat still to move has a level of its own.
        """
        space = self._space
        level = level_past_line = state.played * space.players + state.seat
        if not space.finish_line:
            return level
        if not space.rounds:
            level = reduce(add, digits) // space.least_gain
            level_past_line += self.cyclic_levels
        if not space.plays_on(state.seat):
            level_past_line = self.final_level
        is_past_line = reduce(higher, state.standings) // space.finish_line  # 1 or 0
        return higher(level, is_past_line * level_past_line)

    def states(self, keys: Array) -> TurnStart:
        """The states with these keys, which must be of one stage."""
        space, standings = self._space, list[Array]()
        for _ in range(space.players):
            rest = keys // self._base
            standings.insert(0, (keys - rest * self._base).astype(self._narrow) + self._lowest)
            keys = rest
        stage, seating = divmod(int(keys[0]), len(space.seatings))
        stage, rolls = divmod(stage, space.setup.rules.rolls)
        level, seat = divmod(stage, space.players)
        played = level // space.players if space.rounds else 0
        return TurnStart(tuple(standings), seat, rolls + 1, seating, played)


def _range_of_standings(space: StateSpace, starts: Sequence[TurnStart]) -> tuple[int, int]:
    """Bounds on the standings of the simplified states that can follow the starts."""
    standings = np.hstack([np.array(start.standings, object).ravel() for start in starts])
    lowest, line = standings.min(), space.finish_line
    rounds_left = space.rounds - min(start.played for start in starts) if space.rounds else line
    highest = standings.max() + rounds_left * space.most_gain
    if space.players == 1:
        return lowest, highest
    # What the top standing gains beyond the line, or without one beyond 0, is taken from all.
    drop = space.most_gain * (1 if line else rounds_left)
    return min(lowest, line - drop - 1) if space.forgets_gaps else lowest - drop, min(highest, line)


class Level(NamedTuple):
    """The states of one level, by number. Each of the `blocks` is within one stage."""

    depth: int
    span: slice
    blocks: list[slice]
    is_cyclic: bool
    is_final: bool
    first_source: int  # the depth of the first level that leads here


class Numbering:
    """Every state that can follow the `starts`. A state's number is the rank of its key."""

    def __init__(self, space: StateSpace, starts: Sequence[TurnStart]) -> None:
        self._space, self._keys = space, Keys(space, starts)
        self._block_size = _TRANSITIONS_AT_ONCE // len(space.turns.scores) + 1
        # Once it has freed a large array, glibc reuses the memory of smaller ones. Without this it
        # returns them to the system after every block, which can take a third of the time.
        np.empty(30_000_000, np.uint8)
        self._first_sources: dict[int, int] = {}
        by_stage = self._reached([self._keys.checked(start) for start in starts])
        self.levels = list(self._levels(by_stage))
        self._sorted = np.concatenate([by_stage[stage] for stage in sorted(by_stage)])
        self.count = len(self._sorted)
        # In a race, the rest of a key tells its level. A table by that rest is quicker to read.
        self._table, size = None, self._keys.stages_per_level * self._keys.per_stage
        is_small = size < _TABLE_PER_STATE * self.count and not self._keys.dtype.hasobject
        if is_small and not space.rounds:
            self._table = np.empty(size, np.int32)
            self._table[self._sorted % size] = np.arange(self.count)

    def states(self, block: slice) -> TurnStart:
        return self._keys.states(self._sorted[block])

    def numbers(self, states: TurnStart) -> Amounts:
        """The numbers of states that are known to be listed."""
        keys = self._keys.of(states)
        if self._table is None:
            return self._sorted.searchsorted(keys)
        size = len(self._table)
        return self._table.take(keys - keys // size * size).astype(np.intp)  # `%` is slower

    def find(self, state: TurnStart) -> Amounts:
        """The number of any state, or None if it is not listed."""
        key = self._keys.checked(state)
        if key is None:
            return None
        number = self._sorted[:-1].searchsorted(key)
        return None if np.count_nonzero(self._sorted[number] != key) else number

    def _reached(self, starts: list[Amounts]) -> dict[int, Array]:
        """By stage, the sorted keys that can follow the keys in `starts`."""
        keys, reached, waiting = self._keys, dict[int, Array](), defaultdict(list)
        for stage, part in self._by_stage(np.hstack([np.array(n, keys.dtype) for n in starts])):
            waiting[stage].append(part)
        while waiting:
            stage = min(waiting)
            depth = stage // keys.stages_per_level
            new = sorted_distinct(np.concatenate(waiting.pop(stage)))
            known = reached.setdefault(stage, new)
            if known is not new:  # busts have led round the table
                new = new[known.take(known.searchsorted(new), mode="clip") != new]
                reached[stage] = np.insert(known, known.searchsorted(new), new)
            for at in range(0, len(new) if depth < keys.final_level else 0, self._block_size):
                after = self._space.after(keys.states(new[at : at + self._block_size]))
                for later, part in self._by_stage(keys.of(after).ravel()):
                    waiting[later].append(part)
                    self._first_sources.setdefault(later // keys.stages_per_level, depth)
        return reached

    def _by_stage(self, keys: Array) -> Iterator[tuple[int, Array]]:
        keys, per_stage = sorted_distinct(keys), self._keys.per_stage
        while len(keys):
            stage = int(keys[0]) // per_stage
            end = keys.searchsorted(keys.dtype.type((stage + 1) * per_stage))
            yield stage, keys[:end]
            keys = keys[end:]

    def _levels(self, by_stage: dict[int, Array]) -> Iterator[Level]:
        keys, end = self._keys, 0
        for depth, stages in groupby(sorted(by_stage), lambda n: n // keys.stages_per_level):
            cuts: list[int] = []
            for stage in stages:
                start, end = end, end + len(by_stage[stage])
                cuts += range(start, end, self._block_size)
            blocks = [slice(*ends) for ends in pairwise([*cuts, end])]
            is_cyclic, is_final = depth < keys.cyclic_levels, depth == keys.final_level
            source = self._first_sources.get(depth, depth)
            yield Level(depth, slice(cuts[0], end), blocks, is_cyclic, is_final, source)
