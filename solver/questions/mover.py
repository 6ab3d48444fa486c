"""The turn of the seat to move, whatever the goal."""

from fractions import Fraction

from solver.engine.prospect import Prospect
from solver.engine.turn import Turn, integers
from solver.game.setup import Setup
from solver.game.styles import BEST


def prospect(setup: Setup) -> Prospect:
    if setup.solo:
        return solo_prospect(setup, Turn(setup.turn_rules), setup.styles[setup.seat])
    from solver.engine.contest import Contest

    return Contest(setup).round().prospect(setup.scores, setup.leader_used)


def solo_prospect(setup: Setup, turn: Turn, style: str = BEST) -> Prospect:
    """A turn for the goal `score` or `target`."""
    worth, unit = integers(setup.solo_worth(outcome.score) for outcome in turn.outcomes)
    if setup.goal == "score" and setup.rules.low:  # the engine always wants more
        worth, unit = [-points for points in worth], -unit
    plan = turn.best(worth) if style == BEST else turn.habit(style)
    return Prospect(turn, worth, unit, Fraction(0), plan)
