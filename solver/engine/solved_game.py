"""A game at a table, whatever its goal: picks the solver, and gives each round its stakes.

A lone round has its prizes as stakes. A round of a match gets them from `SolvedMatch`. If the round
can be played again, what that is worth comes from `loops`, or for a pot from `SolvedPot`.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property

from solver.engine.loops import Limit, Loop, run, settle, step
from solver.engine.match import SolvedMatch
from solver.engine.pot import SolvedPot
from solver.engine.round import Stakes
from solver.engine.round_builder import RoundBuilder, replay_starters
from solver.engine.solved_round import RivalsRound, SoloRound, SolvedRound
from solver.game.setup import Setup
from solver.game.styles import Styles


class SolvedGame:
    """Solves a setup's round when asked. With `keep_all`, later rounds can be asked about too."""

    def __init__(self, setup: Setup, keep_all: bool = False) -> None:
        self.setup, self._builder, self._keep_all = setup, RoundBuilder(setup), keep_all
        self._pots: dict[Styles, SolvedPot] = {}
        self._replays: dict[object, list[Limit]] = {}  # by the repeats left

    def covers(self, now: Setup) -> bool:
        """Whether `round` can answer for a round. A match for prizes knows only the standings that
        can follow its own."""
        if not now.goal.is_match or self._other_solver:
            return True
        return self._match.has_stakes(now)

    def round(self, now: Setup | None = None) -> SolvedRound:
        """The round of the setup, or one that can follow it: a later round, a replay or a
        tie-break, with any scores."""
        now = now or self.setup
        if now.goal.solo:
            return SoloRound(now, self._builder.turns)
        if now.goal.is_match and self._other_solver:
            return self._other_solver(now)
        rounds = _replay_cycle(now) if now.can_play_again else [now]
        stakes, unit = self._stakes(rounds)
        loop = Loop([], [], stakes[:1], 0)
        following = Limit(loop.zeros(), loop.zeros())
        if now.can_play_again:
            loop = self._builder.loop(rounds, stakes)
            following = self._replay_values(now, loop)
        exact, near = (loop.stakes_before(values)[0] for values in following)
        base = Fraction(0) if now.goal.is_match else now.other_prize
        unit *= following.values.denominator
        return RivalsRound(self._builder.round(now), exact, near, unit, base)

    def values(self, rounds: Sequence[Setup]) -> list[tuple[Fraction, ...]]:
        """The values in several rounds of a match, which is solved once for all of them."""
        if self._other_solver:
            return [self.round(now).values() for now in rounds]
        at_start = [now for now in rounds if not now.scores]
        under_way = [self.setup] if self.setup.scores else []
        match = self._match = SolvedMatch(self._builder, at_start, under_way, self._keep_all)
        return [self.round(now).values() if now.scores else match.values(now) for now in rounds]

    @cached_property
    def _other_solver(self) -> Callable[[Setup], SolvedRound] | None:
        """The solver for summed cargo or for lookahead, which is loaded only if it is needed."""
        setup, turns = self.setup, self._builder.turns
        if not setup.lookahead.whole_match:
            from solver.engine.lookahead.afresh import LookaheadMatch

            return LookaheadMatch(self._builder, self._keep_all).round
        if setup.goal.sums_cargo:
            from solver.engine.summed.cargo_match import SummedMatch

            return SummedMatch(setup, turns, self._keep_all).round
        return None

    @cached_property
    def _match(self) -> SolvedMatch:
        return SolvedMatch(self._builder, (), [self.setup], self._keep_all)

    def pot(self, now: Setup) -> SolvedPot:
        if now.styles not in self._pots:
            cycle = [each._replace(repeats=None) for each in _replay_cycle(now)]
            loop = self._builder.loop(cycle, [[(1,)] * now.players] * len(cycle))
            self._pots[now.styles] = SolvedPot(loop, self._keep_all)
        return self._pots[now.styles]

    def _stakes(self, rounds: list[Setup]) -> tuple[list[Stakes], int]:
        """The stakes of a round and of each of its replays, and their denominator."""
        now = rounds[0]
        if now.goal.is_match:
            return self._match.stakes(rounds)
        stake = int(now.prizes[0]) if now.goal.ante else 1
        return [[(stake,)] * now.players] * len(rounds), 1

    def _replay_values(self, now: Setup, loop: Loop) -> Limit:
        """The values of the loop's rounds when they are played as the replay of `now`."""
        if now.goal.ante:
            return self.pot(now).after_tie(int(now.prizes[0]), now.repeats)
        left = now.repeats - 1 if now.repeats and now.ties.replays else None
        if not self._keep_all:
            return run(settle(loop, left))
        # Every replay may be asked about, so each is solved once, from the one after it.
        key = now.played, now.standings, now.styles
        if key not in self._replays:
            self._replays[key] = [run(settle(loop, None if left is None else 0))]
        solved = self._replays[key]
        while len(solved) <= (left or 0):
            values = run(step(loop, solved[-1].values))
            solved.append(Limit(values, values))
        return solved[left or 0]


def _replay_cycle(now: Setup) -> list[Setup]:
    """A round, its replay, the replay of that and so on, until a seating comes again."""
    return list(dict.fromkeys(map(now.started_by, replay_starters(now))))
