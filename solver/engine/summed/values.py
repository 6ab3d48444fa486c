"""The values of a match of summed cargo, from its last level back to its first.

A state's values are each player's chance to win, or for one player the expected payoff. They are
stored in *turn order*, from the player who moved last: with three players and seat 3 to move, as
(seat 2, seat 3, seat 1). So the payoffs of a turn are the first values of the states after it.

This walk is the same for both kinds of number. The two subclasses add the arithmetic.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from solver.engine.bulk.float_filter import Array, group_columns
from solver.engine.seat_turn import SeatTurn
from solver.engine.summed.numbering import Level, Numbering
from solver.engine.summed.states import Amounts, StateSpace, TurnStart
from solver.engine.turn import Turn, TurnPolicy
from solver.game.crew import Crew
from solver.game.setup import Setup, rotated
from solver.numerals import Scaled, integers


class BustCycle(NamedTuple):
    """A run of busts that ends where it began.

    With q for the chance of a bust, the first state of the run has the values
    `sum(q**j * with_crew[j]) / (1 - q**steps)`, where j counts the steps. With whole numbers for
    the chances, that is `sum(weights[j] * with_crew[j]) / divisor`.
    """

    weights: list[int]
    divisor: int


class SolvedStates(ABC):
    """Solves every state that can follow the `starts`."""

    values: Array  # by player in turn order, and by state
    unit: Any  # the stored value that stands for 1
    divide: np.ufunc

    def __init__(self, space: StateSpace, starts: Sequence[TurnStart]) -> None:
        self.space, self.numbering = space, Numbering(space, starts)
        self.turn_ways = space.turns.denominator
        self._known_chances: dict[tuple[Turn, int], Array] = {}
        self.policies = np.zeros(self.numbering.count, np.int32)  # by state, the mover's policy

    def number(self, state: TurnStart) -> Amounts:
        """The number of a state, or None if its values are not known."""
        return self.numbering.find(state)

    @abstractmethod
    def scaled(self, number: int) -> Scaled:
        """The values of a state, in turn order."""

    @abstractmethod
    def seat_turn(self, now: Setup, turn: Turn, policy: TurnPolicy, after: list[int]) -> SeatTurn:
        """The turn that follows a round's scores. Its outcomes lead to the states `after`."""

    @abstractmethod
    def ratios(self, numerators: Sequence[int], denominator: int) -> Array:
        """Fractions as factors for values. Integers leave the denominator to the caller."""

    @abstractmethod
    def final_values(self, payoffs: Array, denominator: int) -> Array:
        """What the final states pay, as stored values. This sets the first `unit`."""

    @abstractmethod
    def best_policies(self, turn: Turn, following: Array, values: Array) -> Array:
        """The number of the best policy in each of many states. `following` has the states that
        they lead to, by outcome and state, and `values` has the values of those."""

    @abstractmethod
    def from_player(self, first: int, values: Array, total: Any) -> Array:
        """Values in turn order, counted from another player. All players' add up to `total`."""

    def solve_level(self, level: Level) -> None:
        if level.is_final:
            self.values[:, level.span] = self.final_values(*self._final_payoffs(level))
            return
        # A bust is left out at first, since in a race the values after it are not yet known. No
        # move depends on them: a player who has a choice has a crew.
        after_bust, stages = [], []
        for block in level.blocks:
            states = self.numbering.states(block)
            following = self.numbering.numbers(self.space.after(states))
            self._play_with_crew(block, states, following)
            after_bust.append(following[0].copy())
            stages.append((states.seat, states.rolls))
        if level.is_cyclic:
            self._solve_cycles(level, stages, np.concatenate(after_bust))
        # States in which a leader has cut the rolls lead into a cycle, but are not on one.
        for block, (seat, rolls), busted in list(zip(level.blocks, stages, after_bust))[::-1]:
            if not level.is_cyclic or rolls < self.space.setup.rules.rolls:
                self._add_bust(block, seat, rolls, busted, level.is_cyclic)

    def _final_payoffs(self, level: Level) -> tuple[Array, int]:
        """What the match pays, by player in turn order and by state, and the denominator."""
        space, ends = self.space, map(self.numbering.states, level.blocks)
        standings = np.hstack([rotated(end.standings, space.last_mover(end.seat)) for end in ends])
        examples = groups = np.arange(standings.shape[1])
        if space.players > 1:  # only who leads matters
            examples, groups = group_columns(standings == standings.max(axis=0))
        totals = ([Fraction(n, space.scale) for n in row] for row in standings.T[examples].tolist())
        payoffs, unit = integers(n for row in totals for n in space.setup.goal.final_payoffs(row))
        return np.array(payoffs, object).reshape(-1, space.players)[groups].T, unit

    def _play_with_crew(self, block: slice, states: TurnStart, following: Array) -> None:
        """Find the policies of some states. In place of their values, store for now the sum of
        chance times value over the outcomes with a crew, counted from the mover."""
        turn, after = self.space.turn(states), self.values.take(following, axis=1)
        self.policies[block] = policies = self._policies(states, following, after)
        examples, groups = group_columns(policies[None])
        chances = np.array([self._chances(turn, n) for n in policies[examples].tolist()])
        by_state = chances.T[1:].take(groups, axis=1)
        self.values[:, block] = np.einsum("pos,os->ps", after[:, 1:], by_state)

    def _chances(self, turn: Turn, policy: int) -> Array:
        """The chance of each outcome. A turn with fewer rolls has fewer ways to fall."""
        if (turn, policy) not in self._known_chances:
            ways = [n * (self.turn_ways // turn.denominator) for n in turn.policies[policy].ways]
            self._known_chances[turn, policy] = self.ratios(ways, self.turn_ways)
        return self._known_chances[turn, policy]

    def _policies(self, states: TurnStart, following: Array, after: Array) -> Array:
        space, seat = self.space, states.seat
        turn, style = space.turn(states), space.style(states)
        if style.watches_scores or style.watches_seats:
            behind = np.max(states.standings, axis=0) - states.standings[seat]
            gaps, groups = np.unique(behind, return_inverse=True)
            contexts = (space.setup.context(seat, Fraction(n, space.scale)) for n in gaps.tolist())
            return np.array([turn.in_style(style, each).number for each in contexts])[groups]
        if not style.plays_for_goal or not turn.rules.has_choices:
            return np.full(following.shape[1], turn.in_style(style).number)
        return self.best_policies(turn, following, after)

    def _add_bust(
        self, states: slice | Array, seat: int, rolls: int, after_bust: Array, is_cyclic: bool
    ) -> None:
        """Finish the values of some states, once those after their bust are known. On a cyclic
        level they come out over `unit`, and on any other over `unit` times the ways of a turn."""
        bust = self._chances(self.space.turns.turn(seat, rolls), 0)[:1]  # alike in every policy
        values = self.values[:, states] + bust * self.values[:, after_bust]
        ways = self.ratios([self.turn_ways], self.turn_ways)
        values = self.divide(values, ways) if is_cyclic else values
        total = self.unit if is_cyclic else self.unit * ways
        self.values[:, states] = self._from_last_mover(seat, values, total)

    def _from_last_mover(self, seat: int, values: Array, total: Any) -> Array:
        """Values that are counted from the mover in `seat`, put in their stored order."""
        first = (self.space.last_mover(seat) - seat) % self.space.players
        return self.from_player(first, values, total)

    # In a race, busts lead round in cycles

    @cached_property
    def cycle(self) -> BustCycle:
        rules, players = self.space.setup.rules, self.space.players
        steps = players * (players if self.space.shift else 1)
        busts, ways = (1 - Crew(rules).chance((), rules.rolls)).as_integer_ratio()
        weights = [busts**step * ways ** (steps - 1 - step) for step in range(steps)]
        return BustCycle(weights, (ways**steps - busts**steps) * (self.turn_ways // ways))

    def _solve_cycles(self, level: Level, stages: list[tuple[int, int]], after_bust: Array) -> None:
        """One state of each cycle has a formula. Others follow from the one after their bust."""
        players, rolls, start = self.space.players, self.space.setup.rules.rolls, level.span.start
        end = max(block.stop for block, (seat, _) in zip(level.blocks, stages) if seat == 0)
        steps = [np.arange(start, end)]
        while len(steps) < len(self.cycle.weights):
            steps.append(after_bust[steps[-1] - start])
        # Each cycle is taken once, from the lowest-numbered of its states that begin a round.
        paths = np.array(steps)
        paths = paths[:, paths[0] == paths[::players].min(axis=0)]
        self.values[:, paths[0]] = self._start_of_cycles(paths)
        # A cycle of equal standings comes back to its start early, and ends there.
        is_new = np.logical_and.accumulate(paths[1:] != paths[0])
        for step in reversed(range(1, len(paths))):
            states = paths[step][is_new[step - 1]]
            self._add_bust(states, step % players, rolls, after_bust[states - start], True)

    def _start_of_cycles(self, paths: Array) -> Array:
        """The values at the start of each cycle. `paths` has the states by step and cycle."""
        (weights, divisor), rules = self.cycle, self.space.setup.rules
        crew_ways = int(Crew(rules).chance((), rules.rolls) * self.turn_ways)
        factors, total = self.ratios(weights, weights[0]), 0
        values = np.zeros_like(self.values[:, paths[0]])
        for step in reversed(range(len(paths))):
            # `total` is what all the players' values add up to so far.
            total += factors[step : step + 1] * self.ratios([crew_ways], self.turn_ways) * self.unit
            values += self.values[:, paths[step]] * factors[step : step + 1]
            values = self._from_last_mover(step % self.space.players, values, total)
        starts: Array = self.divide(values, self.ratios([divisor], weights[0] * self.turn_ways))
        return starts
