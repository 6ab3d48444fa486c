"""The engine's solution, put in the plain terms in which the checks take it."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache, partial

from solver.check.claims import Claims, Policy, Strategy, Values
from solver.check.sequels import replay, started_by
from solver.engine.board import Turns
from solver.engine.contest import Contest, moment
from solver.engine.prospect import Prospect
from solver.game.match import Tally
from solver.game.setup import Setup
from solver.questions.mover import prospect, solo_prospect
from solver.questions.result import Asked
from solver.questions.round import round_values

_REMEMBERED = 4096  # moves of each policy


def starts(setup: Setup, admiral: int | None) -> list[Setup]:
    """The rounds that a question is about: its own, or one for each choice of an Admiral."""
    if admiral is None:
        return [setup]
    return [started_by(setup, seat) for seat in range(setup.players)]


def claims(setup: Setup, rounds: Sequence[Setup]) -> Claims:
    """All that the solver says about the game from these rounds on."""
    solved = _Solved(setup, rounds)
    return Claims(solved.values, solved.strategy, solved.starter, solved.tail)


class _Solved:
    def __init__(self, setup: Setup, rounds: Sequence[Setup]) -> None:
        self.setup, self.values = setup, cache(self._values)
        self._policies: dict[object, Policy] = {}
        if not setup.solo:
            self._contest = Contest(setup, keep_all=True)
        if setup.goal == "match":
            self._contest.match([moment(now) for now in rounds])

    def _values(self, now: Setup) -> Values:
        if now.players == 1:
            return (prospect(now).earned(),)
        if now.solo:
            return round_values(Asked("round", now)).values
        return self._contest.round(now).values()

    def strategy(self, now: Setup) -> Strategy:
        if not now.solo:
            solution = self._contest.round(now)
            return lambda scores, rolls: self._policy(solution.prospect(scores, rolls))
        turns = Turns(now)

        @cache
        def alone(seat: int, rolls: int) -> Policy:
            return self._policy(solo_prospect(now, turns.turn(seat, rolls), now.styles[seat]))

        return lambda scores, rolls: alone(len(scores), rolls)

    def _policy(self, seat: Prospect) -> Policy:
        """Equal policies are one object, so that what is worked out for one can be kept."""
        key = seat.turn, seat.plan.number
        if key not in self._policies:
            self._policies[key] = lru_cache(_REMEMBERED)(partial(seat.turn.move, seat.plan.policy))
        return self._policies[key]

    def starter(self, table: Setup, admiral: int) -> int:
        def chance(seat: int) -> Fraction:
            return self.values(started_by(table, seat))[admiral - seat]

        return max(Tally(table).starters(admiral), key=chance)

    def tail(self) -> int:
        again = replay(self.setup)
        return self._contest.pot(again).tail_from(again.pot)
