"""A match of summed cargo, as the questions see it: round by round.

It turns a round and its scores into a state, and solves what can follow from there.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from math import lcm
from typing import Any, NamedTuple

import numpy as np

from solver.engine.bulk.float_filter import Array
from solver.engine.round_states import Turns
from solver.engine.seat_turn import SeatTurn
from solver.engine.solved_round import SolvedRound
from solver.engine.summed.in_floats import FloatStates
from solver.engine.summed.in_integers import ExactStates
from solver.engine.summed.states import StateSpace, TurnStart
from solver.engine.summed.values import SolvedStates
from solver.engine.turn import Turn, TurnPolicy
from solver.game.rules import Score
from solver.game.setup import Setup, rotated
from solver.numerals import Scaled, integers

_SOLVES_KEPT = 4  # the first, and the latest others; each may hold hundreds of megabytes


class SolvedState(NamedTuple):
    """The values by seat, over `unit`, and the number of the mover's policy."""

    values: list[int]
    unit: int
    policy: int


class SummedMatch:
    """Solves when it is first asked, and again for a state that it has not kept. With `keep_all` it
    solves from the setup on, and keeps every state."""

    def __init__(self, setup: Setup, turns: Turns, keep_all: bool = False) -> None:
        self.setup, self.turns, self._keep_all = setup, turns, keep_all
        self._scale = integers([*turns.scores, *setup.standings]).denominator
        self._space = cache(lambda scale: StateSpace(setup, turns, scale))
        self._solved: list[SolvedStates] = []

    def round(self, now: Setup) -> SolvedRound:
        return SummedRound(self, now)

    def turns_of(self, rounds: Sequence[Setup]) -> list[SolvedState]:
        """The state of the seat to move in each of many rounds, from one solve."""
        solved, numbers = self.solve(rounds)
        states = []
        for now, number in zip(rounds, numbers, strict=True):
            (values, unit), first = solved.scaled(number), solved.space.last_mover(now.seat)
            by_seat = list(rotated(tuple(values), -first))
            states.append(SolvedState(by_seat, unit, int(solved.policies[number])))
        return states

    def chances(self, now: Setup, totals: Array, scale: int) -> Array:
        """In floats, the chances when the turn of `now.seat` comes, for each of many `totals`.

        Both are by state and seat. Totals have this round's scores in them, and count in steps of
        `1 / scale`. A player alone with a target has two chances: to reach it, and to miss it.
        """
        space = self._space(lcm(self._scale, scale))
        states = space.state(now, tuple(totals.T * (space.scale // scale)))
        solved, (numbers,) = self._solve_states(space, [states])
        chances: Array = solved.values[: None if now.goal.is_chance else 1, numbers] / solved.unit
        return np.roll(chances, space.last_mover(now.seat), axis=0).T

    def solve(self, rounds: Sequence[Setup]) -> tuple[SolvedStates, list[int]]:
        """One solve that has the state after the scores of each round, and their numbers in it."""
        parts = [points.denominator for now in rounds for points in now.standings]
        space = self._space(lcm(self._scale, *parts))
        return self._solve_states(space, [space.state(now) for now in rounds])

    def _solve_states(
        self, space: StateSpace, states: list[TurnStart]
    ) -> tuple[SolvedStates, list[Any]]:
        for solved in self._solved:
            if solved.space is space:
                numbers = list(map(solved.number, states))
                if all(number is not None for number in numbers):
                    return solved, numbers
        starts = states
        if self._keep_all and not self._solved:
            starts = [*states, *map(space.state, self._first_rounds())]
        if len(self._solved) == _SOLVES_KEPT:
            del self._solved[1]
        if self.setup.in_floats:
            self._solved.append(FloatStates(space, starts))
        else:
            self._solved.append(ExactStates(space, starts, self._keep_all))
        return self._solved[-1], list(map(self._solved[-1].number, states))

    def _first_rounds(self) -> list[Setup]:
        """The setup, and in a race the same with head starts of less than any score.

        No play leads to a standing of 1, but people ask about it, and each such question would
        solve the race again. Where scores leave gaps, too many other standings would follow.
        """
        setup, scores = self.setup, self.turns.scores
        least = int(min(filter(None, scores)))
        is_dense = 0 < least < len(scores) and set(range(least, 2 * least)).issubset(scores)
        if setup.rounds or setup.scores or not is_dense:
            return [setup]
        head_starts = range(min(least, setup.first_to or least))
        choices = ([points] if points else head_starts for points in setup.standings)
        return [setup._replace(standings=standings) for standings in product(*choices)]


class SummedRound(SolvedRound):
    def __init__(self, match: SummedMatch, now: Setup) -> None:
        self._match, self._now = match, now

    def values(self) -> tuple[Fraction, ...]:
        ((values, unit, _),) = self._match.turns_of([self._now])
        return Scaled(values, unit).fractions()

    def tie(self) -> Fraction:
        return Fraction(0)

    def seat_turn(self, scores: Sequence[Score], rolls: int | None = None) -> SeatTurn:
        now, turn = self._after(scores, rolls), self._turn(scores, rolls)
        ends = [self._after((*scores, score), used or rolls) for score, used in turn.outcomes]
        solved, (_, *after) = self._match.solve([now, *ends])  # `policy` will ask for `now`
        return solved.seat_turn(now, *self.policy(scores, rolls), after)

    def policy(self, scores: Sequence[Score], rolls: int | None = None) -> tuple[Turn, TurnPolicy]:
        now, turn = self._after(scores, rolls), self._turn(scores, rolls)
        if not now.style.plays_for_goal:
            return turn, turn.in_style(now.style, now.context_after(scores))
        solved, (number,) = self._match.solve([now])
        return turn, turn.policies[solved.policies[number]]

    def _after(self, scores: Sequence[Any], rolls: int | None) -> Setup:
        return self._now._replace(scores=tuple(scores), leader_used=rolls)

    def _turn(self, scores: Sequence[Score], rolls: int | None) -> Turn:
        return self._match.turns.turn(len(scores), rolls or self._now.rules.rolls)
