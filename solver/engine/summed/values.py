"""The exact values of a match of summed cargo, from its last level back to its first.

A state's values are each player's chance to win, or for one player the expected payoff. They are
*stored* from the view of the player whose turn leads to the state: that player's value comes first,
and the others follow round the table. So the payoffs of a turn are column 0 of the states after it.
With opponents the last value is left out, since chances add up to 1. With three players and seat 3
to move, the stored values are those of (seat 2, seat 3).

All the levels that are still needed are over one denominator, the `unit`, which grows on the way
back. As in `bulk`, floats guess the moves and integers prove them.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.engine.bulk.float_filter import FloatFilter
from solver.engine.many_rounds import suits_bulk
from solver.engine.summed.states import (
    SEAT,
    Level,
    Numbers,
    Rows,
    StateBlock,
    StateSpace,
    find_levels,
)
from solver.engine.turn import Turn
from solver.game.crew import Crew
from solver.limits.progress import track
from solver.numerals import Scaled, gmp

Floats = NDArray[np.float64]
PolicyNumbers = NDArray[np.intp]
# Takes the standings of the final states. Gives their values by state and seat, and the unit.
FinalPayoffs = Callable[[list[list[Fraction]]], tuple[Rows, int]]

_WORTH_FLOATS = 16  # fewer states are quicker to solve one by one
_LEVELS_AT_ONCE = 8  # for which a race grows its unit: one long product beats many short ones
_TINY = 1e-290  # below this, floats begin to lose digits
_LEADING_BITS = 1100  # of a unit; what is cut off is less than any float


class SolvedState(NamedTuple):
    """The values by seat, over `unit`, and the number of the mover's policy."""

    values: list[int]
    unit: int
    policy: int

    @property
    def scaled(self) -> Scaled:
        return Scaled(self.values, self.unit)


class _Turns(NamedTuple):
    """The turn in each of some states. The bust is kept apart, since in a race the value after it
    is not yet known. No move depends on that value: a player who has a choice has a crew."""

    policies: PolicyNumbers
    bust_ways: Rows
    after_bust: Numbers  # the state that a bust leads to
    with_crew: Rows  # the sum of ways times values, over all the other outcomes


class _Cycle(NamedTuple):
    """A run of busts that ends where it began. With q for the chance of a bust, its first state has
    the values sum(q**j * with_crew[j]) / (1 - q**steps), where j runs over the steps. In integers
    that is sum(weights[j] * with_crew[j]) / divisor."""

    weights: list[int]
    divisor: int
    factor: int  # by which the unit has to grow for one cyclic level


class SolvedStates:
    """Solves all that can follow the `starts`, and keeps those, or with `keep_all` every state."""

    def __init__(
        self, space: StateSpace, starts: Rows, ending: FinalPayoffs, keep_all: bool
    ) -> None:
        self._space, self._choose, self._ways = space, Policies(space), space.turns.denominator
        self.policies: dict[tuple[int, ...], int] = {}  # the number of each kept state's policy
        self._kept: dict[tuple[int, ...], tuple[Rows, int]] = {}
        levels, wanted = find_levels(space, starts)
        count, self._columns = levels[-1].span.stop, max(1, space.players - 1)
        self._values, self._floats = np.zeros((count, self._columns), object), np.zeros((count, 2))
        turns = sum(space.players**2 if level.is_cyclic else 1 for level in levels)
        self._bits = turns * self._ways.bit_length()  # about the length of the last unit
        self._solve(levels, ending, np.arange(count) if keep_all else wanted)
        del self._values, self._floats

    def __contains__(self, row: Rows) -> bool:
        return tuple(row.tolist()) in self._kept

    def __getitem__(self, row: Rows) -> SolvedState:
        state = tuple(row.tolist())
        (stored, unit), policy = self._kept[state], self.policies[state]
        values = list(map(int, [*stored, unit - sum(stored)][: self._space.players]))
        first = int(self._mover_before(row[SEAT]))
        return SolvedState([*values[-first:], *values[:-first]], int(unit), policy)

    def _mover_before(self, seats: Rows) -> Rows:
        """For each seat to move, the seat that the player who moved last has now. At the start of a
        round the seats may have shifted."""
        before: Rows = np.where(seats == 0, -self._space.shift, seats) - 1
        return before % self._space.players

    def _array(self, numbers: object) -> Rows:
        """Integers as an array, of GMP's if the values will be long. Single factors need this too,
        since numpy turns a bare integer of GMP into an `int`, to be converted at every use."""
        array: Rows = np.frompyfunc(gmp, 2, 1)(np.array(numbers, object, ndmin=1), self._bits)
        return array

    def _solve(self, levels: list[Level], ending: FinalPayoffs, wanted: Numbers) -> None:
        live: list[Level] = []  # the solved levels that an unsolved one leads to
        has_room = len(levels)  # the unit has room for the cyclic levels from this depth on
        for depth in track(range(len(levels))[::-1], [len(each.rows) for each in levels[::-1]]):
            level = levels.pop()
            if level.is_cyclic and depth < has_room:
                has_room = max(0, depth + 1 - _LEVELS_AT_ONCE)
                self._grow_unit(self._cycle.factor ** (depth + 1 - has_room), live)
            values, policies = self._play(level) if level.blocks else self._end(level, ending)
            for later in live:
                if later.first_reader >= depth:  # its long integers are freed
                    self._values[later.span] = 0
            live = [later for later in live if later.first_reader < depth]
            if level.blocks and not level.is_cyclic:
                self._grow_unit(self._ways, live)
            live.append(level)
            self._values[level.span] = values
            self._floats[level.span] = as_floats(values[:, 0], self._unit)
            self._keep(level, values, policies, wanted - level.span.start)

    def _grow_unit(self, factor: int, live: list[Level]) -> None:
        self._unit *= factor
        for level in live:
            self._values[level.span] *= self._array(factor)

    def _keep(self, level: Level, values: Rows, policies: PolicyNumbers, wanted: Numbers) -> None:
        own = wanted[(wanted >= 0) & (wanted < len(values))]
        states = list(map(tuple, level.rows[own].tolist()))
        self._kept.update(zip(states, [(each, self._unit) for each in values[own]], strict=True))
        self.policies.update(zip(states, policies[own].tolist(), strict=True))

    def _end(self, level: Level, ending: FinalPayoffs) -> tuple[Rows, PolicyNumbers]:
        """The stored values of the final states. These set the first unit."""
        values, self._unit = ending(list(map(self._space.standings, level.rows)))
        stored = self._counted_from(self._mover_before(level.rows[:, SEAT]), values)
        self._bits += self._unit.bit_length()
        return self._array(stored), np.zeros(len(values), np.intp)

    def _play(self, level: Level) -> tuple[Rows, PolicyNumbers]:
        """A level's stored values and its policies. Those of a cyclic level are over the unit, and
        others over the unit times the ways of a turn."""
        turns = _Turns(*map(np.concatenate, zip(*map(self._turns, level.blocks), strict=True)))
        seats = level.rows[:, SEAT]
        if level.is_cyclic:
            turns = turns._replace(after_bust=turns.after_bust - level.span.start)
            return self._solve_cycles(turns, seats), turns.policies
        values = turns.with_crew + turns.bust_ways * self._values[turns.after_bust]
        return self._stored(values, self._unit * self._ways, seats), turns.policies

    def _turns(self, block: StateBlock) -> _Turns:
        turn, after = self._space.turn(block.rows[0]), self._values[block.following]
        policies = self._choose.of(block.rows, after[..., 0], self._floats[block.following])
        used, kinds = np.unique(policies, return_inverse=True)
        ways = self._array([turn.policies[number].ways for number in used.tolist()])
        ways = (ways * (self._ways // turn.denominator))[kinds]
        with_crew = (ways[:, None, 1:] @ after[:, 1:])[:, 0]
        return _Turns(policies, ways[:, :1], block.following[:, 0], with_crew)

    def _stored(self, values: Rows, total: int, seats: Rows) -> Rows:
        """Turn values from the mover's view into stored ones. All players' values add up to
        `total`, which gives the one that was left out."""
        first = (self._mover_before(seats) - seats) % self._space.players
        if not first.any():
            return values
        left_out = self._array(total) - values.sum(axis=1)
        return self._counted_from(first, np.column_stack([values, left_out]))

    def _counted_from(self, first: Rows, values: Rows) -> Rows:
        """Each row of values, rotated to begin at its seat in `first`, and cut to the stored
        length."""
        columns = (first.astype(np.intp)[:, None] + np.arange(self._columns)) % self._space.players
        return np.take_along_axis(values, columns, axis=1)

    # In a race, busts lead round in cycles

    @cached_property
    def _cycle(self) -> _Cycle:
        setup, players = self._space.setup, self._space.players
        steps = players * (players if self._space.shift else 1)
        above, below = (1 - Crew(setup.rules).chance((), setup.rules.rolls)).as_integer_ratio()
        weights = [above**step * below ** (steps - 1 - step) for step in range(steps)]
        divisor = (below**steps - above**steps) * (self._ways // below)
        # States in which a leader has cut the rolls lead into a cycle, but are not on one. The unit
        # needs room for their turns, of which there are up to a round's worth.
        turns_before = players - 1 if setup.leader_sets_rolls else 0
        return _Cycle(weights, divisor, divisor * self._ways**turns_before)

    def _solve_cycles(self, turns: _Turns, seats: Rows) -> Rows:
        """The stored values of a cyclic level. The unit has room for them, so divisions are exact.

        One state of each cycle has a formula. Every other follows from the state after its bust.
        """
        paths = self._cycles(turns, seats)
        values, known = np.zeros_like(turns.with_crew), np.zeros(len(seats), np.bool_)
        values[paths[0]], known[paths[0]] = self._lap(turns, paths, seats), True
        while len(ready := np.flatnonzero(known[turns.after_bust] & ~known)):
            busting = turns.bust_ways[ready] * values[turns.after_bust[ready]]
            own = (turns.with_crew[ready] + busting) // self._array(self._ways)
            values[ready], known[ready] = self._stored(own, self._unit, seats[ready]), True
        return values

    def _cycles(self, turns: _Turns, seats: Rows) -> Numbers:
        """By step and cycle, the states that a run of busts passes until it is back at its start.
        Each cycle is listed once, from the lowest-numbered of its states that begin a round."""
        players, path = self._space.players, [np.flatnonzero(seats == 0).astype(np.int32)]
        while len(path) < len(self._cycle.weights):
            path.append(turns.after_bust[path[-1]])
        paths = np.array(path)
        return paths[:, paths[0] == paths[::players].min(axis=0)]

    def _lap(self, turns: _Turns, paths: Numbers, seats: Rows) -> Rows:
        """The stored values at the start of each cycle."""
        crew_ways = self._ways - turns.bust_ways[paths[0, 0], 0]
        values, total = np.zeros_like(turns.with_crew[paths[0]]), 0
        for states, weight in zip(paths[::-1], self._cycle.weights[::-1], strict=True):
            total += weight * crew_ways * self._unit
            values += turns.with_crew[states] * self._array(weight)
            values = self._stored(values, total, seats[states])
        firsts: Rows = values // self._array(self._cycle.divisor)
        return firsts


# The policies: guessed with floats, and proved with integers


def as_floats(values: Rows, unit: int) -> Floats:
    """Each value, and the same less 1. Near 1, only the second has the digits that matter."""
    cut = max(0, unit.bit_length() - _LEADING_BITS)
    leading, one = np.frompyfunc(int, 1, 1)(values >> cut), int(unit >> cut)
    return np.column_stack([leading / one, (leading - one) / one]).astype(np.float64)


class Policies:
    """How the turn is played in many states at once."""

    def __init__(self, space: StateSpace) -> None:
        self._space = space
        self._filter = cache(lambda turn: FloatFilter(turn, 1) if suits_bulk(turn) else None)

    def of(self, rows: Rows, payoffs: Rows, floats: Floats) -> PolicyNumbers:
        """The number of the policy in each state of a block. `payoffs` are by state and outcome,
        and `floats` are the payoffs after `as_floats`."""
        turn, style = self._space.turn(rows[0]), self._space.style(rows[0])
        if style.watches_scores or style.watches_seats:
            seat, setup, scale = int(rows[0, SEAT]), self._space.setup, self._space.scale
            behind = (rows[:, :SEAT].max(axis=1) - rows[:, seat]).tolist()
            contexts = {gap: setup.context(seat, Fraction(gap, scale)) for gap in set(behind)}
            numbers = {gap: turn.in_style(style, each).number for gap, each in contexts.items()}
            return np.array([numbers[gap] for gap in behind])
        if not style.plays_for_goal or not turn.rules.has_choices:
            return np.full(len(rows), turn.in_style(style).number)
        if len(rows) < _WORTH_FLOATS or not (filter := self._filter(turn)):
            return _one_by_one(turn, payoffs)
        return _filtered(filter, payoffs, floats)


def _one_by_one(turn: Turn, payoffs: Rows) -> PolicyNumbers:
    """The best policies, found with integers. No choice depends on the payoff of a bust."""
    best = cache(lambda crews: turn.best((0, *crews)).number)
    return np.array([best(tuple(crews)) for crews in payoffs[:, 1:].tolist()], np.intp)


def _filtered(filter: FloatFilter, payoffs: Rows, floats: Floats) -> PolicyNumbers:
    """The best policies, guessed with floats. A guess whose doubts are not all 0 is replaced."""
    # To the filter, these are many games with one state each.
    outcomes, equal = np.arange(payoffs.shape[1])[:, None], payoffs[:, 2:] == payoffs[:, 1:-1]
    guesses, guessed = filter.guess(_scaled(floats).T.copy(), outcomes, equal.T[:, None])
    numbers = np.array([guess.policy.number for guess in guesses], np.intp)[guessed]
    for kind, guess in enumerate(guesses):
        for doubt in guess.doubts:
            states = np.flatnonzero(guessed == kind)
            gaps = sum(payoffs[states, outcome] * times for outcome, times in doubt)
            wrong = states[np.flatnonzero(gaps)]
            numbers[wrong], guessed[wrong] = _one_by_one(filter.turn, payoffs[wrong]), -1
    return numbers


def _scaled(floats: Floats) -> Floats:
    """Payoffs of at most 1 in size, measured from 0 or from 1, whichever is nearer."""
    floats[:, 0] = 0
    sizes = np.abs(floats).max(axis=1)
    states, nearer = np.arange(len(floats)), sizes.argmin(axis=1)
    scaled: Floats = floats[states, :, nearer] / np.maximum(sizes[states, nearer], _TINY)[:, None]
    return scaled
