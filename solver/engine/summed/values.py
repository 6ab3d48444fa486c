"""The exact values of a match of summed cargo, from its last level back to its first.

A state's values are stored for the player whose turn leads to it: that player's comes first, and
the others follow round the table. With opponents the last is left out, since chances add up to 1.
All the levels that are still needed are over one denominator, `unit`.
"""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from solver.engine.summed.levels import Level, Numbers, StateBlock, find_levels
from solver.engine.summed.policies import Policies, PolicyNumbers, as_floats
from solver.engine.summed.states import SEAT, Rows, StateSpace
from solver.limits.progress import track

# Takes the standings of the states that have no turn. Gives their values by seat, and the unit.
FinalPayoffs = Callable[[list[list[Fraction]]], tuple[Rows, int]]


class SolvedState(NamedTuple):
    """The values by seat, over `unit`, and the number of the mover's policy."""

    values: list[int]
    unit: int
    policy: int


class _Turns(NamedTuple):
    """By state: its policy, the ways to bust and where that leads, and the sum of ways times values
    over the other outcomes."""

    policies: PolicyNumbers
    bust_ways: Rows
    after_bust: Numbers
    with_crew: Rows


class SolvedStates:
    """Solves all that can follow the `starts`, and keeps those, or with `keep_all` every state."""

    def __init__(
        self, space: StateSpace, starts: Rows, ending: FinalPayoffs, keep_all: bool
    ) -> None:
        self._space, self._policies, self._ways = space, Policies(space), space.turns.denominator
        self._kept: dict[tuple[int, ...], tuple[Rows, int, int]] = {}
        levels, wanted = find_levels(space, starts)
        count, self._columns = levels[-1].span.stop, max(1, space.players - 1)
        self._values, self._floats = np.zeros((count, self._columns), object), np.zeros((count, 2))
        self._solve(levels, ending, np.arange(count) if keep_all else wanted)
        del self._values, self._floats

    def __contains__(self, row: Rows) -> bool:
        return tuple(row.tolist()) in self._kept

    def __getitem__(self, row: Rows) -> SolvedState:
        stored, unit, policy = self._kept[tuple(row.tolist())]
        values = [*stored, unit - sum(stored)][: self._space.players]
        first = int(self._mover_before(row[SEAT]))
        return SolvedState([*values[-first:], *values[:-first]], unit, policy)

    def _mover_before(self, seats: Rows) -> Rows:
        """The present seat of the player who has just had a turn."""
        before: Rows = seats - 1 - self._space.shift * (seats == 0)
        return before % self._space.players

    def _solve(self, levels: list[Level], ending: FinalPayoffs, wanted: Numbers) -> None:
        live: list[Level] = []
        for depth in track(range(len(levels))[::-1], [len(each.rows) for each in levels[::-1]]):
            level = levels.pop()
            solved = self._play(level) if level.blocks else self._end(level, ending)
            values, policies, factor = solved
            self._unit *= factor
            for later in live:  # a level that no earlier one leads to is let go
                self._values[later.span] *= factor if later.first_reader < depth else 0
            live = [later for later in (*live, level) if later.first_reader < depth]
            self._values[level.span] = values
            self._floats[level.span] = as_floats(values[:, 0], self._unit)
            self._keep(level, values, policies, wanted - level.span.start)

    def _keep(self, level: Level, values: Rows, policies: PolicyNumbers, wanted: Numbers) -> None:
        own = wanted[(wanted >= 0) & (wanted < len(values))]
        kept = zip(level.rows[own].tolist(), values[own], policies[own].tolist(), strict=True)
        self._kept.update({tuple(row): (each, self._unit, policy) for row, each, policy in kept})

    def _end(self, level: Level, ending: FinalPayoffs) -> tuple[Rows, PolicyNumbers, int]:
        values, self._unit = ending(list(map(self._space.standings, level.rows)))
        stored = self._counted_from(self._mover_before(level.rows[:, SEAT]), values)
        return stored, np.zeros(len(values), np.intp), 1

    def _play(self, level: Level) -> tuple[Rows, PolicyNumbers, int]:
        """The level's values, its policies, and the factor by which the unit grows."""
        turns = _Turns(*map(np.concatenate, zip(*map(self._turns, level.blocks), strict=True)))
        seats = level.rows[:, SEAT]
        if level.is_cyclic:
            turns = turns._replace(after_bust=turns.after_bust - level.span.start)
            values, factor = self._solve_cycles(turns, seats)
            return values, turns.policies, factor
        values = turns.with_crew + turns.bust_ways * self._values[turns.after_bust]
        return self._stored(values, self._unit * self._ways, seats), turns.policies, self._ways

    def _turns(self, block: StateBlock) -> _Turns:
        turn, after = self._space.turn(block.rows[0]), self._values[block.following]
        policies = self._policies.of(block.rows, after[..., 0], self._floats[block.following])
        used, kinds = np.unique(policies, return_inverse=True)
        ways = np.array([turn.policies[number].ways for number in used.tolist()], object)
        ways = (ways * (self._ways // turn.denominator))[kinds]
        with_crew = (ways[:, None, 1:] @ after[:, 1:])[:, 0]
        return _Turns(policies, ways[:, :1], block.following[:, 0], with_crew)

    def _stored(self, values: Rows, total: int, seats: Rows) -> Rows:
        """Values that are counted from the mover, as they are stored."""
        first = (self._mover_before(seats) - seats) % self._space.players
        if not first.any():
            return values
        return self._counted_from(first, np.column_stack([values, total - values.sum(axis=1)]))

    def _counted_from(self, first: Rows, values: Rows) -> Rows:
        columns = (first.astype(np.intp)[:, None] + np.arange(self._columns)) % self._space.players
        return np.take_along_axis(values, columns, axis=1)

    # In a race, busts lead round in cycles

    def _solve_cycles(self, turns: _Turns, seats: Rows) -> tuple[Rows, int]:
        """Solve one state of each cycle, and then each state from the one after its bust."""
        paths = self._cycles(turns, seats)
        firsts, factor = self._lap(turns, paths, seats)
        values, known = np.zeros_like(turns.with_crew), np.zeros(len(seats), np.bool_)
        values[paths[0]], known[paths[0]] = firsts, True
        while len(ready := np.flatnonzero(known[turns.after_bust] & ~known)):
            busting = turns.bust_ways[ready] * values[turns.after_bust[ready]]
            own = (turns.with_crew[ready] * factor + busting) // self._ways
            values[ready], known[ready] = self._stored(own, self._unit * factor, seats[ready]), True
        return values, factor

    def _cycles(self, turns: _Turns, seats: Rows) -> Numbers:
        """By step and cycle, the states that busts lead through until the same player starts."""
        players, path = self._space.players, [np.flatnonzero(seats == 0).astype(np.int32)]
        while len(path) < players * (players if self._space.shift else 1):
            path.append(turns.after_bust[path[-1]])
        paths = np.array(path)
        return paths[:, paths[0] == paths[::players].min(axis=0)]

    def _lap(self, turns: _Turns, paths: Numbers, seats: Rows) -> tuple[Rows, int]:
        """The values at the start of each cycle, and the factor by which the unit grows.

        With q for the chance of a bust, they are sum(q**j * with_crew[j]) / (1 - q**steps).
        """
        bust_ways, steps = turns.bust_ways[paths[0, 0], 0], len(paths)
        above, below = Fraction(bust_ways, self._ways).as_integer_ratio()
        # States in which a leader has cut the rolls lie before the cycles, by up to a round.
        spare = (
            self._ways ** (self._space.players - 1) if self._space.setup.leader_sets_rolls else 1
        )
        values, total = np.zeros_like(turns.with_crew[paths[0]]), 0
        for step in reversed(range(steps)):
            weight = above**step * below ** (steps - 1 - step) * spare
            total += weight * (self._ways - bust_ways) * self._unit
            values += turns.with_crew[paths[step]] * weight
            values = self._stored(values, total, seats[paths[step]])
        return values, (below**steps - above**steps) * (self._ways // below) * spare
