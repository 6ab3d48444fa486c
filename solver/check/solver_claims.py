"""The engine's solution as `Claims`: the one bridge from the engine to the checks.

The engine has numbered positions and tables of moves. The checker and the simulation get only plain
functions: from a round to its values, and from a position to a move.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache, partial

from solver.check.proof.claims import Claims, StatedPolicy, StatedValues, Strategy
from solver.engine.floats import close_as_equal
from solver.engine.lookahead.count import ignores_seats
from solver.engine.solved_game import SolvedGame
from solver.engine.turn import Turn, TurnPolicy
from solver.game.setup import Setup

_MOVES_KEPT = 4096  # for each policy
_SLACK = Fraction(1, 10**11)  # in one round


def starts(setup: Setup, admiral: int | None) -> list[Setup]:
    """The rounds that a question is about: its own, or one for each choice of an Admiral."""
    setup = setup.simpler_game()
    return [setup] if admiral is None else [setup.started_by(s) for s in range(setup.players)]


def claims(setup: Setup, rounds: Sequence[Setup]) -> Claims:
    """All that the solver says about the game from these rounds on."""
    solved = _Solution(setup, rounds)
    slack = _SLACK if setup.in_floats else Fraction(0)
    if not setup.goal.is_chance:  # a lone player's total is as far off as it is large
        slack *= (setup.rounds or 1) * max(setup.rules.scores()) + sum(setup.standings)
    return Claims(solved.values, solved.strategy, solved.starter, solved.steady_pot, slack)


class _Solution:
    """A solved game, with a method for each field of `Claims`."""

    def __init__(self, setup: Setup, rounds: Sequence[Setup]) -> None:
        self.setup, self.values = setup, cache(self._values)
        self._policies: dict[object, StatedPolicy] = {}
        self._game = SolvedGame(setup, keep_all=True)
        self._round = lru_cache(1)(self._game.round)  # its moves are checked, and then its values
        if setup.goal.is_match and setup.lookahead.whole_match:
            self._game.values(rounds)  # solves the whole match in one pass

    def _values(self, now: Setup) -> StatedValues:
        return self._round(now).values()

    def strategy(self, now: Setup) -> Strategy:
        solved = self._round(now)
        return lambda scores, rolls: self._policy(*solved.policy(scores, rolls))

    def _policy(self, turn: Turn, policy: TurnPolicy) -> StatedPolicy:
        """A policy as a function. Equal policies give one object, so the checker can cache it."""
        key = turn, policy.number
        if key not in self._policies:
            self._policies[key] = lru_cache(_MOVES_KEPT)(partial(turn.move, policy.moves))
        return self._policies[key]

    def starter(self, table: Setup, admiral: int) -> int:
        seats = table.starter.seats(admiral, table.players)
        if not table.lookahead.whole_match and ignores_seats(table):
            return seats[0]  # the order of play makes no difference
        chances = tuple(self.values(table.started_by(seat))[admiral - seat] for seat in seats)
        chances = close_as_equal(chances) if table.in_floats else chances
        return seats[chances.index(max(chances))]

    def steady_pot(self) -> int:
        again = self.setup.replay()
        return self._game.pot(again).steady_from(int(again.prizes[0]))
