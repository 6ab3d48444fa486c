"""Every state that can follow some starts, numbered level by level."""

from collections import defaultdict
from itertools import pairwise
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.engine.summed.states import SEAT, Rows, StateSpace

Numbers = NDArray[np.int32]

_MOST_IN_BLOCK = 20_000  # keeps the arrays of one step small


class StateBlock(NamedTuple):
    """States that differ only in their standings, and the state after each outcome, by number."""

    rows: Rows
    following: Numbers


class Level(NamedTuple):
    """The states with the numbers in `span`. Those of the last level have no blocks."""

    span: slice
    rows: Rows
    blocks: list[StateBlock]
    is_cyclic: bool
    first_reader: int  # the first level that leads here, by its place in the list of levels


class _Arrivals(NamedTuple):
    """States that a level leads to, and where their numbers are to be written."""

    rows: Rows
    numbers: Numbers
    places: NDArray[np.intp]
    source: int


def find_levels(space: StateSpace, starts: Rows) -> tuple[list[Level], Numbers]:
    """The levels in the order of play, and the number of each start."""
    waiting: dict[int, list[_Arrivals]] = defaultdict(list)
    levels: list[Level] = []

    def arrive(rows: Rows) -> Numbers:
        numbers, depths = np.empty(len(rows), np.int32), space.levels(rows)
        for depth in set(depths.tolist()):
            places = np.flatnonzero(depths == depth)
            waiting[depth].append(_Arrivals(rows[places], numbers, places, len(levels)))
        return numbers

    start_numbers, first = arrive(starts), 0
    while waiting:
        depth = min(waiting)
        rows = _distinct(np.concatenate([each.rows for each in waiting[depth]]))
        if space.is_cyclic(depth):
            rows = _with_busts(space, rows)
        parts = [] if depth == space.end_level else _alike(rows)
        blocks = [
            StateBlock(part, arrive(space.after(part)).reshape(len(part), -1)) for part in parts
        ]
        arrivals, keys = waiting.pop(depth), _Keys(rows)
        for each in arrivals:
            each.numbers[each.places] = first + keys.find(each.rows)
        span = slice(first, first := first + len(rows))
        levels.append(Level(span, rows, blocks, space.is_cyclic(depth), arrivals[0].source))
    return levels, start_numbers


class _Keys:
    """One integer for each state within the range of some rows. The last column counts most."""

    def __init__(self, rows: Rows) -> None:
        self._low = rows.min(axis=0)
        sizes = (rows.max(axis=0) - self._low + 1).tolist()
        steps = [prod(sizes[:column]) for column in range(len(sizes))]
        self._steps = np.array(steps, np.int64 if prod(sizes) < 2**63 else object)
        self.own = self.of(rows)

    def of(self, rows: Rows) -> Rows:
        keys: Rows = (rows - self._low) @ self._steps
        return keys

    def find(self, rows: Rows) -> NDArray[np.intp]:
        return np.searchsorted(self.own, self.of(rows))


def _distinct(rows: Rows) -> Rows:
    """Each state once, in the order of their keys."""
    return rows[np.unique(_Keys(rows).own, return_index=True)[1]]


def _with_busts(space: StateSpace, rows: Rows) -> Rows:
    """The states, and all that busts lead to: the rest of a round, and one for each starter."""
    found = [rows]
    for _ in range(space.players * (space.players * space.shift + 2)):
        found.append(space.after_bust(found[-1]))
    return _distinct(np.concatenate(found))


def _alike(rows: Rows) -> list[Rows]:
    changes = np.flatnonzero((rows[1:, SEAT:] != rows[:-1, SEAT:]).any(axis=1)) + 1
    cuts = {*changes.tolist(), *range(0, len(rows), _MOST_IN_BLOCK), len(rows)}
    return [rows[start:stop] for start, stop in pairwise(sorted(cuts))]
