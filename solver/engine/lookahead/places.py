"""A match for prizes by place, under lookahead.

This round's stakes are the players' chances after each of its results, when all have fixed styles
from then on. Where seats do not matter in those later rounds, each has the same chances, and `Wins`
or `Alike` gives the match. Otherwise the ordinary match solver plays them with the fixed styles.
"""

from collections.abc import Callable, Collection, Sequence
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from typing import Protocol

from solver.engine.lookahead.afresh import AfreshRound, OneTurnRound, is_one_turn
from solver.engine.lookahead.fixed_round import FixedRound, ignores_seats, later_round_gains
from solver.engine.lookahead.size import without_lookahead
from solver.engine.lookahead.wins import Wins, has_one_winner
from solver.engine.round import SeatStakes
from solver.engine.round_builder import RoundBuilder
from solver.engine.round_states import Turns
from solver.engine.solved_round import RivalsRound, SolvedRound
from solver.game.match import RoundResult, Standings, after_round, is_over
from solver.game.rules import Score
from solver.game.setup import Setup, rotated
from solver.game.styles import Styles
from solver.numerals import Scaled, integers, weighted

Values = tuple[Fraction, ...]  # by seat

_REMEMBERED = 64  # rounds


class _Game(Protocol):
    """A `SolvedGame`, which cannot be imported here because it imports this module."""

    def covers(self, now: Setup) -> bool: ...

    def round(self, now: Setup) -> SolvedRound: ...


class _Formula(Protocol):
    """`Wins` or `Alike`."""

    def values(self, tables: Sequence[Standings], played: int) -> list[Values]: ...


class PlacesLookahead:
    """`solve` takes a match without lookahead and solves it, for games in which seats matter."""

    def __init__(self, builder: RoundBuilder, solve: Callable[[Setup], _Game]) -> None:
        self._setup, self._builder, self._solve_match = builder.setup, builder, solve
        self._later_game = solve(without_lookahead(self._setup))
        self._known: dict[tuple[Styles, int], dict[Standings, Values]] = {}
        self._formula = cache(self._new_formula)
        self._solved = lru_cache(_REMEMBERED)(self._solve)

    def round(self, now: Setup) -> SolvedRound:
        return AfreshRound(now, self._builder.turns, self._solved)

    def _solve(self, now: Setup) -> SolvedRound:
        """Solve the round of a simpler game."""
        if not ignores_seats(now):
            self._solve_later_rounds(without_lookahead(now))
        if ignores_seats(now) and is_one_turn(now):
            return _OneTurnOfMatch(now, self._builder.turns, self)
        after = self.after(now, self._builder.results)
        again = self.again(now) or (Fraction(0),) * now.players
        amounts, unit = integers([value for values in (*after.values(), again) for value in values])
        # Each seat's chance after each result, and last after a replay.
        by_seat = (amounts[seat :: now.players] for seat in range(now.players))
        stakes = [SeatStakes(direct, again, 1) for *direct, again in by_seat]
        return RivalsRound(self._builder.round(now), stakes, stakes, unit, Fraction(0))

    # The values beyond the lookahead, by the seats of the round `now`

    def after(self, now: Setup, results: Collection[RoundResult]) -> dict[RoundResult, Values]:
        """For each of some results of a round, every seat's chance in the match."""
        tables = {result: after_round(now, result, self._setup.repeats) for result in results}
        going_on = {r: t for r, t in tables.items() if not is_over(t, t.standings, t.played)}
        if going_on and ignores_seats(now):
            played = next(iter(going_on.values())).played
            standings = [table.standings for table in going_on.values()]
            values = dict(zip(going_on, self._by_formula(now, standings, played), strict=True))
        else:
            values = {r: self._next_round(table, r.winner) for r, table in going_on.items()}
        ended = now.goal.final_payoffs
        return {r: values.get(r) or tuple(ended(t.standings)) for r, t in tables.items()}

    def again(self, now: Setup) -> Values | None:
        """Every seat's chance if the round is played again, after a tie or after all have bust.
        None in a game where that cannot happen."""
        if not now.can_play_again:
            return None
        following = now.replay() if now.tie_rule.replays else now.started_by(now.starter.shift)
        if not ignores_seats(now):
            return rotated(self._later(following), -now.starter.shift)
        gains = later_round_gains(now._replace(repeats=following.repeats), self._builder.turns)
        after = self.after(now, [RoundResult(each, None) for each in gains]).values()
        return weighted(list(zip(gains.values(), after, strict=True)))

    def _by_formula(self, now: Setup, tables: list[Standings], played: int) -> list[Values]:
        """Every seat's chance at each of some standings. They are remembered, since turn after turn
        asks for the same ones."""
        known = self._known.setdefault((now.later_styles, played), {})
        if new := [standings for standings in dict.fromkeys(tables) if standings not in known]:
            known.update(zip(new, self._formula(now.later_styles).values(new, played), strict=True))
        return [known[standings] for standings in tables]

    def _new_formula(self, styles: Styles) -> _Formula:
        now = self._setup._replace(styles=styles)
        gains = later_round_gains(now, self._builder.turns)
        if has_one_winner(now):
            return Wins(now, gains)
        from solver.engine.lookahead.alike import Alike

        return Alike(now, gains)

    def _next_round(self, table: Setup, winner: int | None) -> Values:
        """Every seat's chance before the next starter is known. A winner may get to choose who."""
        starters = table.starter.seats(winner, table.players)
        options = [rotated(self._later(table.started_by(seat)), -seat) for seat in starters]
        return max(options, key=lambda values: values[winner or 0])

    def _later(self, now: Setup) -> Values:
        return self._later_game.round(without_lookahead(now)).values()

    def _solve_later_rounds(self, start: Setup) -> None:
        """Solve the match again from `start`, if it cannot follow the standings solved so far."""
        if not self._later_game.covers(start):
            self._later_game = self._solve_match(start._replace(repeats=self._setup.repeats))


class _OneTurnOfMatch(OneTurnRound):
    """A round in which only the seat to move plays for the match, and seats do not matter."""

    def __init__(self, now: Setup, turns: Turns, match: PlacesLookahead) -> None:
        super().__init__(now, turns)
        self._chances, self._match = cache(FixedRound(now, turns).chances), match
        self._after: dict[RoundResult, Values] = {}

    def payoffs(self, scores: tuple[Score, ...]) -> Scaled:
        cases = self._values([(*scores, score) for score, _ in self.turn.outcomes])
        return integers(values[len(scores)] for values in cases)

    def values(self) -> Values:
        cases = self._cases()
        return weighted(list(zip(cases.values(), self._values(list(cases)), strict=True)))

    def tie(self) -> Fraction:
        ties = (chance * self._chances(scores).tie for scores, chance in self._cases().items())
        return sum(ties, Fraction(0))

    def _cases(self) -> dict[tuple[Score, ...], Fraction]:
        """The chance of each list of scores, once the seat to move has played."""
        now, every = self.now, self.turn.denominator
        if now.seat == now.players:
            return {now.scores: Fraction(1)}
        return {(*now.scores, s): Fraction(ways, every) for s, ways in self.mover_ways().items()}

    def _values(self, cases: list[tuple[Score, ...]]) -> list[Values]:
        """For each list of scores, every seat's chance in the match."""
        rounds = [self._chances(scores) for scores in cases]
        if new := {result for each in rounds for result in each.results} - self._after.keys():
            self._after |= self._match.after(self.now, new)
        values = []
        for results, tie in rounds:
            ends = [(chance, self._after[result]) for result, chance in results.items()]
            if self._replay:
                ends.append((tie, self._replay))
            values.append(weighted(ends))
        return values

    @cached_property
    def _replay(self) -> Values | None:
        return self._match.again(self.now) if self.now.tie_rule.replays else None
