"""The hand-over from doubles: equal moves, near certainties and decimals."""

from fractions import Fraction

from solver.answers.moves import ranked_moves
from solver.engine.floats import float_turn, float_values
from solver.engine.seat_turn import MoveValues
from solver.engine.turn import Turn
from solver.game.rules import Rules
from solver.game.styles import ALONE, BEST

RULES = Rules()


def best_moves(own, others, cargo):
    seat = float_turn(Turn(RULES), own, others, BEST, ALONE)
    moves = ranked_moves(MoveValues(seat), RULES.position(cargo, 1))
    return [move.action for move in moves if move.best], moves


def test_moves_that_differ_only_by_rounding_are_equal():
    own = [score * 0.01 for score in (0, *range(2, 13))]  # a 7 is worth just what a re-roll is
    assert best_moves(own, [1 - chance for chance in own], (3, 4))[0] == ["stop", "reroll"]


def test_a_mover_who_is_all_but_sure_plays_by_the_chances_of_the_others():
    others = [1e-30 / (1 + score) for score in (0, *range(2, 13))]
    best, moves = best_moves([1.0] * 12, others, (1, 2))
    assert best == ["reroll"]
    assert moves[1].value == 1 - Fraction("2.5e-31")


def test_values_are_decimals_and_only_a_certainty_is_0_or_1():
    assert float_values([1 / 3, 2 / 3]) == (
        Fraction("0.3333333333333"),
        Fraction("0.6666666666667"),
    )
    assert float_values([1.0, 1e-40, 0.0]) == (1 - Fraction("1e-40"), Fraction("1e-40"), 0)
    assert float_values([0.9999999999999999, 0.0]) == (1, 0)
