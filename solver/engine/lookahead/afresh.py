"""A match under lookahead, as the questions see it.

A player who looks one turn ahead does so again at every turn. So each turn is the best play of its
own *simpler game* (`Setup.simpler_game`), in which only that turn is played for the match.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

from solver.engine.lookahead.count import is_last_round
from solver.engine.lookahead.this_round import ThisRound, outcome_chances
from solver.engine.round_builder import RoundBuilder
from solver.engine.seat_turn import SeatTurn
from solver.engine.solved_round import SolvedRound
from solver.engine.turn import Turn, TurnPolicy
from solver.game.rules import Score
from solver.game.setup import Setup
from solver.game.styles import SCORE

_ROUNDS_KEPT = 16
_TINY = 1e-250  # a smaller chance may have lost terms to underflow


class LookaheadMatch:
    """Solves the rounds of one match as they are asked for, and remembers the latest few."""

    def __init__(self, builder: RoundBuilder, keep_all: bool) -> None:
        self.turns, self._builder, self._keep_all = builder.turns, builder, keep_all
        self._in_doubles = self._solver(1.0)
        self._kept: dict[Setup, ThisRound] = {}  # by the start of the round, the latest last

    def round(self, now: Setup) -> SolvedRound:
        return _AfreshRound(now, self)

    def solved(self, now: Setup, turns: int = 0) -> ThisRound:
        """The round of a simpler game, solved from its scores or from fewer of them, and for so
        many `turns` after them at least."""
        start = now._replace(scores=(), leader_used=None)
        solved = self._kept.pop(start, None)
        if not (solved and solved.covers(now, turns)):
            solved = self._in_doubles(now)
            if solved.least_value < _TINY and self._can_underflow(now):
                solved = self._with_long_exponent(now)
        self._kept[start] = solved
        if len(self._kept) > _ROUNDS_KEPT:
            del self._kept[next(iter(self._kept))]
        return solved

    def _solver(self, one: Any) -> Callable[[Setup], ThisRound]:
        """A solver that works out the later rounds in the type of `one`, which is the number 1."""
        if self._builder.setup.goal.sums_cargo:
            from solver.engine.lookahead.summed import SummedLookahead

            return SummedLookahead(self._builder.setup, self.turns, self._keep_all, one).solve
        from solver.engine.lookahead.places import PlacesLookahead

        return PlacesLookahead(self._builder, one).solve

    def _can_underflow(self, now: Setup) -> bool:
        """Whether so many turns are left that a chance which is not 0 can be tiny."""
        rounds = 1 if is_last_round(now) else now.rounds and now.rounds - now.played
        turn = self.turns.turn(0, now.rules.rolls)
        least = min(filter(None, outcome_chances(turn, turn.in_style(SCORE))))
        return rounds is None or least ** (rounds * now.players) < _TINY

    @cached_property
    def _with_long_exponent(self) -> Callable[[Setup], ThisRound]:
        """A slower solver, in numbers that have the digits of a double and do not underflow."""
        from gmpy2 import mpfr  # type: ignore[import-untyped]

        return self._solver(mpfr(1))


class _AfreshRound(SolvedRound):
    """A round whose lookahead counts afresh from every turn."""

    def __init__(self, now: Setup, match: LookaheadMatch) -> None:
        self._now, self._match = now, match

    def values(self) -> tuple[Fraction, ...]:
        now = self._now.simpler_game()
        return self._match.solved(now).values(now)

    def tie(self) -> Fraction:
        now = self._now.simpler_game()
        return Fraction(0) if now.goal.sums_cargo else self._match.solved(now).tie(now)

    def seat_turn(self, scores: Sequence[Score], rolls: int | None = None) -> SeatTurn:
        used = rolls if self._now.leader_sets_rolls and scores else None
        now = self._now._replace(scores=tuple(map(Fraction, scores)), leader_used=used)
        now = now.simpler_game()
        return self._match.solved(now, turns=1).seat_turn(now)

    def policy(self, scores: Sequence[Score], rolls: int | None = None) -> tuple[Turn, TurnPolicy]:
        """A fixed style needs no values, which are costly at a large table."""
        now, seat = self._now, len(scores)
        if now.styles[seat].plays_for_goal:
            return super().policy(scores, rolls)
        turn = self._match.turns.turn(seat, rolls or now.rules.rolls)
        return turn, turn.in_style(now.styles[seat], now.context_after(scores))
