"""A match of summed cargo under lookahead."""

from fractions import Fraction
from functools import cached_property, lru_cache, partial

import numpy as np

from solver.engine.lookahead.afresh import AfreshRound, OneTurnRound, is_one_turn
from solver.engine.lookahead.size import uses_totals, without_lookahead
from solver.engine.lookahead.totals import Runner, Totals
from solver.engine.round_states import Turns
from solver.engine.solved_round import SolvedRound
from solver.engine.summed.match import SummedMatch, final_values
from solver.engine.summed.states import Rows
from solver.game.match import is_over, round_is_over
from solver.game.rules import Score
from solver.game.setup import Setup
from solver.limits.progress import track

_REMEMBERED = 8  # rounds; in a long race each holds tens of megabytes


class SummedLookahead:
    """The later rounds come from `Totals` where that applies and pays, and else state by state."""

    def __init__(self, setup: Setup, turns: Turns, keep_all: bool) -> None:
        self._setup, self._turns, self._keep_all = setup, turns, keep_all
        self._solved = lru_cache(_REMEMBERED)(self._solve)

    def round(self, now: Setup) -> SolvedRound:
        return AfreshRound(now, self._turns, self._solved)

    def _solve(self, now: Setup) -> SolvedRound:
        if self._uses_totals and is_one_turn(now) and not round_is_over(now, now.scores):
            return _TotalsRound(now, self._turns)
        return SummedMatch(now, self._turns, True, partial(self._after_round, now)).round(now)

    @cached_property
    def _uses_totals(self) -> bool:
        return uses_totals(self._setup)

    @cached_property
    def _later(self) -> SummedMatch:
        later = without_lookahead(self._setup)
        return SummedMatch(later, self._turns, self._keep_all)

    def _after_round(self, now: Setup, standings: list[list[Fraction]]) -> tuple[Rows, int]:
        """The values once a round has ended with each of some standings."""
        played = now.played + (now.rounds is not None)
        start = now.started_by(now.starter.shift)._replace(played=played)
        tables = [start._replace(standings=tuple(each)) for each in standings]
        values, share = final_values(now, standings)
        going_on = [at for at, t in enumerate(tables) if not is_over(t, t.standings, played)]
        if not going_on:
            return values, share
        solve = self._by_totals if self._uses_totals else self._by_states
        later, unit = solve([tables[at] for at in going_on])
        values *= unit
        values[going_on] = np.array(later, object) * share
        return values, unit * share

    def _by_states(self, tables: list[Setup]) -> tuple[list[list[int]], int]:
        later = self._later.holding(without_lookahead(tables[0]))
        states = later.turns_of(tables)
        unit = max(state.unit for state in states)
        return [[n * (unit // state.unit) for n in state.values] for state in states], unit

    def _by_totals(self, tables: list[Setup]) -> tuple[list[list[int]], int]:
        lowest = tuple(map(min, zip(*(table.standings for table in tables))))
        totals = Totals(tables[0]._replace(standings=lowest), self._turns)
        chances = [totals.by_seat(_runners(totals, table, ())) for table in track(tables)]
        return [values for values, _ in chances], chances[0][1]


class _TotalsRound(OneTurnRound):
    def __init__(self, now: Setup, turns: Turns) -> None:
        super().__init__(now, turns)
        self._totals = Totals(now, turns)

    def payoffs(self, scores: tuple[Score, ...]) -> tuple[list[int], int]:
        seat, totals = len(scores), self._totals
        ends = (self.now.standings[seat] + score for score, _ in self.turn.outcomes)
        cases = [totals.runner(seat, {total: 1}, has_played=True) for total in ends]
        return totals.chances(_runners(totals, self.now, scores), seat, cases)

    def values(self) -> tuple[Fraction, ...]:
        return self._values

    def tie(self) -> Fraction:
        return Fraction(0)

    @cached_property
    def _values(self) -> tuple[Fraction, ...]:
        now, totals = self.now, self._totals
        runners = _runners(totals, now, now.scores)
        ends = {now.standings[now.seat] + score: n for score, n in self.mover_ways().items()}
        runners[now.seat] = totals.runner(now.seat, ends, has_played=True)
        chances, unit = totals.by_seat(runners)
        return tuple(Fraction(chance, unit) for chance in chances)


def _runners(totals: Totals, now: Setup, scores: tuple[Score, ...]) -> list[Runner]:
    return [
        totals.runner(seat, {total: 1}, has_played=seat < len(scores))
        for seat, total in enumerate(now.totals(scores))
    ]
