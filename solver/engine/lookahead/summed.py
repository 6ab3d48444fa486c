"""A match of summed cargo under lookahead.

The turn or round that is played for the match is solved state by state, as a `SummedMatch` of one
round. The later rounds, with their fixed styles, give the values at its end. They come from
`Totals` where that applies and is quicker, and else from another `SummedMatch`. When only one turn
is played for the match, `Totals` gives its payoffs directly.
"""

from fractions import Fraction
from functools import cached_property, lru_cache, partial

import numpy as np

from solver.engine.lookahead.afresh import AfreshRound, OneTurnRound, is_one_turn
from solver.engine.lookahead.size import uses_totals, without_lookahead
from solver.engine.lookahead.totals import Runner, Totals
from solver.engine.round_states import Turns
from solver.engine.solved_round import SolvedRound
from solver.engine.summed.cargo_match import SummedMatch, final_values
from solver.engine.summed.states import Rows
from solver.game.match import is_over, round_is_over
from solver.game.rules import Score
from solver.game.setup import Setup
from solver.limits.progress import track
from solver.numerals import Scaled

_REMEMBERED = 8  # rounds; in a long race each holds tens of megabytes


class SummedLookahead:
    """Solves the rounds of one match as they are asked for, and remembers the latest few."""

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
        """The values by standings and seat once this round has ended, and their denominator."""
        played = now.played + (now.rounds is not None)
        start = now.started_by(now.starter.shift)._replace(played=played)
        tables = [start._replace(standings=tuple(each)) for each in standings]
        values, share = final_values(now, standings)
        going_on = [at for at, t in enumerate(tables) if not is_over(t, t.standings, played)]
        if not going_on:
            return values, share
        solve = self._by_totals if self._uses_totals else self._by_states
        later = solve([tables[at] for at in going_on])
        unit = max(each.denominator for each in later)  # it is a multiple of the others
        values *= unit
        values[going_on] = np.array([each.over(unit) for each in later], object) * share
        return values, unit * share

    def _by_states(self, tables: list[Setup]) -> list[Scaled]:
        later = self._later.holding(without_lookahead(tables[0]))
        return [state.scaled for state in later.turns_of(tables)]

    def _by_totals(self, tables: list[Setup]) -> list[Scaled]:
        lowest = tuple(map(min, zip(*(table.standings for table in tables))))
        totals = Totals(tables[0]._replace(standings=lowest), self._turns)
        return [totals.by_seat(_runners(totals, table, ())) for table in track(tables)]


class _TotalsRound(OneTurnRound):
    """A round in which only the seat to move plays for the match, valued by `Totals`."""

    def __init__(self, now: Setup, turns: Turns) -> None:
        super().__init__(now, turns)
        self._totals = Totals(now, turns)

    def payoffs(self, scores: tuple[Score, ...]) -> Scaled:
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
        return totals.by_seat(runners).fractions()


def _runners(totals: Totals, now: Setup, scores: tuple[Score, ...]) -> list[Runner]:
    """Every seat's runner, after these scores of the round."""
    return [
        totals.runner(seat, {total: 1}, has_played=seat < len(scores))
        for seat, total in enumerate(now.totals(scores))
    ]
