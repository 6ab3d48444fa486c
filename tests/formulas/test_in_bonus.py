from fractions import Fraction

import pytest
import sympy

from solver.engine.turn import Turn
from solver.formulas.in_bonus import Corner, Play, _pieces, _play
from solver.formulas.symbols import BONUS
from solver.game.rules import Rules


@pytest.mark.parametrize("at", [0, 1, 2], ids=["as below", "as neither", "as above"])
def test_a_corner_belongs_to_whichever_policy_is_played_there(at):
    plays = [_play(Turn(Rules(), by_rolls=True), Fraction(bonus)) for bonus in (0, 2, 4)]
    pieces = _pieces(Corner(Fraction(3), plays[0], plays[at], plays[2]), Play.pgf)
    pgf = sympy.Piecewise(*pieces, (plays[2].pgf(BONUS), True))
    for bonus, play in (2, plays[0]), (3, plays[at]), (4, plays[2]):
        assert pgf.subs(BONUS, bonus) == play.pgf(bonus)
