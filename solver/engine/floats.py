"""Where the solvers that work in doubles hand over their values.

A double near 1 cannot tell a near certainty from a certainty. So these solvers keep every player's
chance, and a chance above a half is taken as 1 less the others' chances.
"""

from collections.abc import Sequence
from fractions import Fraction

from solver.engine.recurrence import merge_close
from solver.engine.seat_turn import SeatTurn
from solver.engine.turn import Turn
from solver.game.styles import Style, TurnContext
from solver.numerals import Scaled, integers, rounded


def float_values(chances: Sequence[float | Fraction]) -> tuple[Fraction, ...]:
    """Chances that add up to 1, as the decimals that an answer gives."""
    others = (sum([*chances[:seat], *chances[seat + 1 :]]) for seat in range(len(chances)))
    return tuple(map(rounded, map(_chance, chances, others)))


def float_turn(
    turn: Turn,
    own: Sequence[float | Fraction],
    others: Sequence[float | Fraction] | None,
    style: Style,
    context: TurnContext,
) -> SeatTurn:
    """A seat's turn, from its `own` chance after each outcome and the sum of the `others`' chances.

    Where the values are no chances, as for an average total, `others` is None.
    """
    values = [Fraction(v) for v in own] if others is None else list(map(_chance, own, others))
    payoffs, unit = integers(values)
    payoffs = merge_close(payoffs, [], unit)
    if style.plays_for_goal:
        policy = turn.policy(turn.solve(payoffs, unit).moves)
    else:
        policy = turn.in_style(style, context)
    return SeatTurn(turn, payoffs, unit, Fraction(0), policy, in_floats=True)


def close_as_equal(values: Sequence[Fraction]) -> tuple[Fraction, ...]:
    """Values from floats, with those within a relative 1e-12 of each other made equal."""
    amounts, unit = integers(values)
    return Scaled(merge_close(amounts, [], unit), unit).fractions()


def _chance(own: float | Fraction, others: float | Fraction) -> Fraction:
    return Fraction(own) if own <= others else 1 - Fraction(others)
