"""The states of a match of summed cargo, and where each outcome of a turn leads.

A state is a row of integers: the standings by seat, with this round's scores in them, and then the
columns SEAT, ROLLS, SEATING and PLAYED. [15, 8, 1, 3, 0, 0] says that it stands 15 to 8, and the
second seat is to move with 3 rolls. Seats count from this round's starter. Standings are in steps
of `1 / scale`, so that they are whole under a bonus of 1/2 too.

States are grouped in *levels*, such that a turn leads to a later level. The one exception is a bust
in a race, which changes no standing. Busts lead round the table in cycles within a level.
"""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from itertools import pairwise, product
from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.engine.round_states import Turns
from solver.engine.turn import Turn
from solver.game.rules import Score
from solver.game.setup import Setup, rotated
from solver.game.styles import Style
from solver.numerals import integers

Rows = NDArray[Any]
Numbers = NDArray[np.int32]  # of states

SEAT = -4  # the seat to move
ROLLS = -3  # the rolls that it has
SEATING = -2  # the order of the players' styles, as an index of `StateSpace.seatings`
PLAYED = -1  # the rounds played, where the match counts them

_MOST_IN_BLOCK = 20_000  # keeps the arrays of one step small


class StateSpace:
    """The rules of a match, applied to arrays of states. With `one_round`, the states end with the
    setup's round, whether or not the match does."""

    def __init__(self, setup: Setup, turns: Turns, one_round: bool = False) -> None:
        self.setup, self.turns, self.players = setup, turns, setup.players
        self.scale = integers([*turns.scores, *setup.standings])[1]
        gains = [int(score * self.scale) for score in turns.scores if score]
        self.least, self.most = min(gains), max(gains)
        self.finish_line = setup.first_to and setup.first_to * self.scale
        self.last_round = setup.played + 1 if one_round else setup.rounds
        self.shift = setup.starter.shift
        starters = range(self.players if self.shift and not one_round else 1)
        self.seatings = list(dict.fromkeys(rotated(setup.styles, seat) for seat in starters))
        largest = max(self.finish_line or 0, max(setup.standings) * self.scale)
        largest += self.most * (setup.rounds or 1)
        self._largest = max(largest, 2**20)
        # Huge standings are held as Python's integers.
        self._dtype = np.int32 if self._largest * (self.players + 1) < 2**29 else object
        # A leader who watches the scores can cut the others' rolls, however far behind.
        watched = any(style.watches_scores for style in setup.styles)
        self._forgets_gaps = not (watched and setup.leader_sets_rolls)

    def holds(self, now: Setup) -> bool:
        """Whether a round's standings can be written as a state."""
        scaled = [points * self.scale for points in now.standings]
        return max(scaled) <= self._largest and all(points % 1 == 0 for points in scaled)

    def state(self, now: Setup, scores: Sequence[Score], rolls: int | None) -> tuple[int, ...]:
        """The state after some scores of a round, just as it stands."""
        totals = [int(points * self.scale) for points in now.totals(scores)]
        seating, rolls = self.seatings.index(now.styles), rolls or now.rules.rolls
        return *totals, len(scores), rolls, seating, now.played

    def row(self, now: Setup, scores: Sequence[Score], rolls: int | None = None) -> Rows:
        """The state after some scores of a round, simplified, as an array of one row."""
        row = np.array([self.state(now, scores, rolls)], self._dtype)
        return self._simplified(self._next_round(row) if len(scores) == self.players else row)

    def starts(self) -> Rows:
        """The setup's state, and in a race the same with head starts of less than any score.

        No play leads to a standing of 1, but people ask about it, and each such question would
        solve the race again. Where scores leave gaps, too many other standings would follow.
        """
        setup, scores = self.setup, self.turns.scores
        least = self.least // self.scale
        is_dense = least < len(scores) and set(range(least, 2 * least)).issubset(scores)
        first = self.row(setup, setup.scores, setup.leader_used)
        if self.last_round is not None or setup.scores or not is_dense:
            return first
        room = [min(least, -((points - setup.first_to) // 1)) for points in setup.standings]
        head_starts = np.array(list(product(*(range(max(1, n)) for n in room))), self._dtype)
        rows = np.repeat(first, len(head_starts), axis=0)
        rows[:, :SEAT] += head_starts * self.scale
        return self._simplified(rows)

    def standings(self, row: Rows) -> list[Fraction]:
        return [Fraction(points, self.scale) for points in row[:SEAT].tolist()]

    def turn(self, row: Rows) -> Turn:
        return self.turns.turn(int(row[SEAT]), int(row[ROLLS]))

    def style(self, row: Rows) -> Style:
        return self.seatings[int(row[SEATING])][int(row[SEAT])]

    # Where a turn leads

    def after(self, rows: Rows) -> Rows:
        """The states after each outcome of each of some states that differ only in their standings:
        first all the outcomes of the first state, and so on."""
        outcomes, seat = self.turn(rows[0]).outcomes, int(rows[0, SEAT])
        after = np.repeat(rows[:, None], len(outcomes), axis=1)
        after[..., seat] += np.array([int(s * self.scale) for s, _ in outcomes], self._dtype)
        if outcomes[0].used:
            after[..., ROLLS] = [used for _, used in outcomes]
        return self._passed_on(after.reshape(-1, rows.shape[1]))

    def after_bust(self, rows: Rows) -> Rows:
        """The state after a bust. A leader who busts has used every roll."""
        return self._passed_on(rows.copy())

    def _passed_on(self, rows: Rows) -> Rows:
        """Pass the dice to the next seat, or to the next round's starter. This changes `rows`."""
        rows[:, SEAT] += 1
        ended = rows[:, SEAT] == self.players
        if ended.any():
            rows[ended] = self._next_round(rows[ended])
        return self._simplified(rows)

    def _next_round(self, rows: Rows) -> Rows:
        rows[:, :SEAT] = np.roll(rows[:, :SEAT], -self.shift, axis=1)
        rows[:, SEAT], rows[:, ROLLS] = 0, self.setup.rules.rolls
        rows[:, SEATING] = (rows[:, SEATING] + 1) % len(self.seatings)
        rows[:, PLAYED] += self.last_round is not None
        return rows

    def _simplified(self, rows: Rows) -> Rows:
        """States with the same future, so that alike ones are solved once.

        It does not matter how far behind a player is who cannot catch up. And once the last round
        is known, only the gaps matter.
        """
        if self.players == 1:
            return rows
        standings, line, rounds = rows[:, :SEAT], self.finish_line, self.setup.rounds
        top = _highest(standings)[:, None]
        seat, played = rows[:, [SEAT]], rows[:, [PLAYED]]
        # A race is closing once somebody has reached the finish line.
        closing = top >= line if line else np.zeros_like(top, np.bool_)
        if self._forgets_gaps and (rounds or closing.any()):
            rounds_left = np.where(closing, self.setup.finish_round & (seat > 0), 0)
            if rounds:
                rounds_left = np.where(closing, rounds_left, rounds - played)
            turns_left = np.maximum(rounds_left - (np.arange(self.players) < seat), 0)
            hopeless = top - turns_left.astype(self._dtype) * self.most - 1
            np.maximum(standings, hopeless, out=standings, where=closing | bool(rounds))
        standings -= np.maximum(top - line, 0) if line else top
        return rows

    # Levels

    @property
    def end_level(self) -> int:
        """The level of the final states, in which nobody is to move."""
        if self.last_round is not None:
            return self.last_round * self.players
        return self._closing_level + self.players

    @property
    def _closing_level(self) -> int:
        """In a race, the first level past all the states in which nobody has reached the line."""
        return (self.finish_line or 0) * self.players // self.least + 1

    def is_cyclic(self, level: int) -> bool:
        return self.last_round is None and level < self._closing_level

    def levels(self, rows: Rows) -> Rows:
        """The level of each state. In a match of so many rounds it is the number of turns played.

        In a race it is the sum of the standings over the lowest score of a crew, which every crew
        raises. Once somebody has reached the line, each seat still to move has a level of its own.
        """
        seat, standings = rows[:, SEAT], rows[:, :SEAT]
        closing = _highest(standings) >= self.finish_line if self.finish_line else False
        if self.last_round is not None:
            levels: Rows = rows[:, PLAYED] * self.players + seat
        else:
            by_sum = reduce(np.add, standings.T) // self.least
            levels = np.where(closing, self._closing_level + seat, by_sum)
        levels[closing & ((seat == 0) | (not self.setup.finish_round))] = self.end_level
        return levels


# Every state that can come up, numbered level by level


class StateBlock(NamedTuple):
    """States that differ only in their standings, and the state after each outcome, by number."""

    rows: Rows
    following: Numbers


class Level(NamedTuple):
    """The states with the numbers in `span`. The final states have no turn, and so no blocks."""

    span: slice
    rows: Rows
    blocks: list[StateBlock]
    is_cyclic: bool
    first_reader: int  # the first level that leads here, by its place in the list of levels


class _Arrivals(NamedTuple):
    """States that the level `source` leads to. They get their numbers when their own level is
    complete, and those are then written to `numbers[places]`."""

    rows: Rows
    numbers: Numbers
    places: NDArray[np.intp]
    source: int


def find_levels(space: StateSpace, starts: Rows) -> tuple[list[Level], Numbers]:
    """Every state that can follow the `starts`, as levels in the order of play, and the number of
    each start."""
    waiting: dict[int, list[_Arrivals]] = defaultdict(list)
    levels: list[Level] = []

    def arrive(rows: Rows) -> Numbers:
        """Queue states for their levels. The array that this returns is filled in later."""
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
        parts = [] if depth == space.end_level else _split_into_blocks(rows)
        blocks = [
            StateBlock(part, arrive(space.after(part)).reshape(len(part), -1)) for part in parts
        ]
        arrivals, keys = waiting.pop(depth), _Keys(rows)
        for each in arrivals:
            each.numbers[each.places] = first + keys.find(each.rows)
        span = slice(first, first + len(rows))
        first = span.stop
        levels.append(Level(span, rows, blocks, space.is_cyclic(depth), arrivals[0].source))
    return levels, start_numbers


class _Keys:
    """Codes each state as one integer, to sort and search by. Its columns are the digits, each with
    the range that it has in `rows`. The last column is the most significant."""

    def __init__(self, rows: Rows) -> None:
        columns = np.ascontiguousarray(rows.T)
        self._low = columns.min(axis=1)
        sizes = (columns.max(axis=1) - self._low + 1).tolist()
        steps = [prod(sizes[:column]) for column in range(len(sizes))]
        self._steps = np.array(steps, np.int64 if prod(sizes) < 2**63 else object)
        self.own = self.of(rows)

    def of(self, rows: Rows) -> Rows:
        keys: Rows = (rows - self._low) @ self._steps
        return keys

    def find(self, rows: Rows) -> NDArray[np.intp]:
        """The index of each of some states among the rows given at first, which must be sorted."""
        return np.searchsorted(self.own, self.of(rows))


def _highest(standings: Rows) -> Rows:
    """Each state's top standing. On such short rows, `max(axis=1)` is several times slower."""
    top: Rows = reduce(np.maximum, standings.T)
    return top


def _distinct(rows: Rows) -> Rows:
    """Each state once, in the order of their keys."""
    return rows[np.unique(_Keys(rows).own, return_index=True)[1]]


def _with_busts(space: StateSpace, rows: Rows) -> Rows:
    """The states, and every state that a run of busts leads to from them, in the order of keys."""
    new = rows
    while len(new):
        both = np.concatenate([rows, space.after_bust(new)])
        firsts = np.unique(_Keys(both).own, return_index=True)[1]
        rows, new = both[firsts], both[firsts[firsts >= len(rows)]]
    return rows


def _split_into_blocks(rows: Rows) -> list[Rows]:
    """Sorted states, cut into runs that differ only in their standings and are not too long."""
    changes = np.flatnonzero((rows[1:, SEAT:] != rows[:-1, SEAT:]).any(axis=1)) + 1
    cuts = {*changes.tolist(), *range(0, len(rows), _MOST_IN_BLOCK), len(rows)}
    return [rows[start:stop] for start, stop in pairwise(sorted(cuts))]
