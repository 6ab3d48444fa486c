"""A match of summed cargo, as the questions see it: round by round, with exact values.

It turns a round and its scores into a state of `states`, and has `values` solve what can follow.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

import numpy as np

from solver.engine.round_states import Turns
from solver.engine.seat_turn import SeatTurn
from solver.engine.solved_round import SolvedRound
from solver.engine.summed.states import Rows, StateSpace
from solver.engine.summed.values import FinalPayoffs, SolvedState, SolvedStates
from solver.engine.turn import Turn, TurnPolicy
from solver.game.rules import Score
from solver.game.setup import Setup, rotated
from solver.numerals import integers

_SOLVES_KEPT = 8  # the first, and the latest others


class SummedMatch:
    """Solves when it is first asked, and again for a state that it has not kept.

    With `keep_all` it keeps every state that it solves. With an `ending`, it solves only the
    setup's round, and asks `ending` for the values after it.
    """

    def __init__(
        self, setup: Setup, turns: Turns, keep_all: bool = False, ending: FinalPayoffs | None = None
    ) -> None:
        self.space = StateSpace(setup, turns, one_round=ending is not None)
        self._ending, self._keep_all = ending or partial(final_values, setup), keep_all
        self._solved: list[SolvedStates] = []
        self._finer: SummedMatch | None = None

    def round(self, now: Setup) -> SolvedRound:
        return SummedRound(self.holding(now), now)

    def holding(self, now: Setup) -> "SummedMatch":
        """A match that has states for a round: this one, or a new one if the round's standings are
        too large or too finely divided for it."""
        if self.space.holds(now):
            return self
        if self._finer is None or not self._finer.space.holds(now):
            self._finer = SummedMatch(now, self.space.turns, self._keep_all)
        return self._finer

    def turns_of(self, rounds: Sequence[Setup]) -> list[SolvedState]:
        """The state of the seat to move in each of many rounds, from one solve."""
        rows = [self.space.row(now, now.scores, now.leader_used) for now in rounds]
        return self.states(np.concatenate(rows))

    def states(self, rows: Rows) -> list[SolvedState]:
        """Some states solved. They come from one solve, so the largest of their denominators is a
        multiple of all the others."""
        for solved in self._solved:
            if all(row in solved for row in rows):
                return [solved[row] for row in rows]
        is_whole = self._keep_all and not self._solved
        starts = np.concatenate([rows, self.space.starts()]) if is_whole else rows
        if len(self._solved) == _SOLVES_KEPT:
            del self._solved[1]
        self._solved.append(SolvedStates(self.space, starts, self._ending, self._keep_all))
        return self.states(rows)

    def policy(self, now: Setup, scores: Sequence[Score], rolls: int) -> TurnPolicy:
        turn, style = self.space.turns.turn(len(scores), rolls), now.styles[len(scores)]
        if not style.plays_for_goal:
            return turn.in_style(style, now.context_after(scores))
        # Most states are kept as they stand, and are found without the arrays that simplify them.
        state = self.space.state(now, scores, rolls)
        number = self._solved[0].policies.get(state) if self._solved else None
        if number is None:
            number = self.states(self.space.row(now, scores, rolls))[0].policy
        return turn.policies[number]


def final_values(setup: Setup, standings: list[list[Fraction]]) -> tuple[Rows, int]:
    """By seat, what a match pays if it ends with each of some standings, and the unit."""
    payoffs, unit = integers(n for each in standings for n in setup.goal.final_payoffs(each))
    return np.array(payoffs, object).reshape(len(standings), -1), unit


class SummedRound(SolvedRound):
    def __init__(self, match: SummedMatch, now: Setup) -> None:
        self._match, self._space, self._now = match, match.space, now

    def values(self) -> tuple[Fraction, ...]:
        now = self._now
        (state,) = self._match.states(self._space.row(now, now.scores, now.leader_used))
        # Once all have played, the state is that of the next round, whose seats have shifted.
        shift = self._space.shift if now.seat == now.players else 0
        return rotated(state.scaled.fractions(), -shift)

    def tie(self) -> Fraction:
        return Fraction(0)

    def seat_turn(self, scores: Sequence[Score], rolls: int | None = None) -> SeatTurn:
        seat, row = len(scores), self._space.row(self._now, scores, rolls)
        # The state itself is solved along with those after it, since `policy` will ask for it.
        _, *after = self._match.states(np.concatenate([row, self._space.after(row)]))
        unit = max(state.scaled.denominator for state in after)
        seat_after = seat - self._space.shift if seat + 1 == self._now.players else seat
        payoffs = [state.scaled.over(unit)[seat_after] for state in after]
        turn, policy = self.policy(scores, rolls)
        return SeatTurn(turn, payoffs, unit, Fraction(0), policy)

    def policy(self, scores: Sequence[Score], rolls: int | None = None) -> tuple[Turn, TurnPolicy]:
        rolls = rolls or self._now.rules.rolls
        turn = self._space.turns.turn(len(scores), rolls)
        return turn, self._match.policy(self._now, scores, rolls)
