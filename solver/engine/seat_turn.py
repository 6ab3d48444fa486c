"""One seat's turn, with what each outcome is worth to it, and from that the value of each move."""

from fractions import Fraction
from operator import mul
from typing import NamedTuple

from solver.engine.cargo_table import NO_REROLL
from solver.engine.turn import Turn, TurnPolicy
from solver.game.goals import Goal
from solver.game.rules import STOP, Keep, Position
from solver.game.styles import ALONE, BEST, Style, TurnContext
from solver.numerals import fraction, integers, rounded


class SeatTurn(NamedTuple):
    """An outcome's value is `base + payoff / unit`, and the larger payoff is the better one.

    `policy` is how the seat plays, in its style. `in_floats` marks payoffs that came from doubles.
    """

    turn: Turn
    payoffs: list[int]
    unit: int
    base: Fraction
    policy: TurnPolicy
    in_floats: bool = False

    def value(self, payoff: int, ways: int = 1) -> Fraction:
        value = fraction(payoff, self.unit * ways)
        if self.in_floats:
            return rounded(value)
        return value + self.base if self.base else value

    def expected(self, ways: list[int]) -> Fraction:
        """The value of ending in each outcome in so many ways."""
        return self.value(sum(map(mul, ways, self.payoffs)), sum(ways))

    def earned(self) -> Fraction:
        """The value of the whole turn, as the seat plays it."""
        return self.expected(self.policy.ways)


def solo_turn(
    turn: Turn, goal: Goal, style: Style = BEST, context: TurnContext = ALONE
) -> SeatTurn:
    """A turn for a goal that ignores the other players."""
    payoffs, unit = integers([goal.payoff(turn.rules, score) for score, _ in turn.outcomes])
    if goal.sign(turn.rules) < 0:
        payoffs, unit = [-payoff for payoff in payoffs], -unit
    policy = turn.best(payoffs) if style.plays_for_goal else turn.in_style(style, context)
    return SeatTurn(turn, payoffs, unit, Fraction(0), policy)


class MoveValues:
    """The value of every move in every position of a seat's turn, with best play after it."""

    def __init__(self, seat: SeatTurn) -> None:
        self.seat, self.turn = seat, seat.turn
        self.moves, self._rerolls = self.turn.solve(
            seat.payoffs, seat.unit if seat.in_floats else 0
        )
        self._values: dict[tuple[int, int], Fraction] = {}
        self._after: dict[tuple[int, int], list[int]] = {}

    def payoff(self, position: Position, keep: Keep) -> int:
        """The move's expected payoff, times `reroll_ways ** rolls left`."""
        left = position.rolls_left
        if keep is STOP:
            return self.seat.payoffs[self.turn.outcome(position)] * self._scale(left)
        return self._rerolls[left][self.turn.move_number(position, keep)]

    def value(self, payoff: int, left: int) -> Fraction:
        if (payoff, left) not in self._values:
            self._values[payoff, left] = self.seat.value(payoff, self._scale(left))
        return self._values[payoff, left]

    def stopping_gains(self, left: int) -> list[int]:
        """By position, how much better stopping is than the best re-roll; 1 if there is none."""
        table, rerolls, scale = self.turn.table, self._rerolls[left], self._scale(left)
        if not rerolls:
            return [1] * len(table.positions)
        rivals = zip(self.turn.stops[left], table.best_rerolls(rerolls, left, rising=False))
        return [
            1 if best == NO_REROLL else self.seat.payoffs[outcome] * scale - rerolls[best]
            for outcome, best in rivals
        ]

    def ways_after(self, position: Position, keep: Keep) -> list[int]:
        """The ways to each outcome after a re-roll."""
        key = position.rolls_left, self.turn.move_number(position, keep)
        if key not in self._after:
            self._after[key] = self.turn.ways_after(self.moves, position, keep)
        return self._after[key]

    def ways(self, position: Position) -> list[int]:
        return self.turn.ways(self.moves, position)

    def _scale(self, left: int) -> int:
        return int(self.turn.reroll_ways**left)
