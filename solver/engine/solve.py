"""Where questions enter the engine. The round solver loads only for a game with opponents."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from solver.engine.seat_turn import SeatTurn, solo_turn
from solver.engine.shortcuts import cargo_table
from solver.engine.turn import Turn
from solver.game.setup import Setup

if TYPE_CHECKING:
    from solver.engine.solved_round import SolvedRound


def solve_round(setup: Setup) -> "SolvedRound":
    """Solve the round that a question is about, whatever its goal."""
    from solver.engine.solved_game import SolvedGame

    return SolvedGame(setup).round()


def solve_turn(setup: Setup, solve: Callable[[Setup], "SolvedRound"] = solve_round) -> SeatTurn:
    """Solve the turn of the seat to move, whatever its goal."""
    if not setup.goal.solo:
        return solve(setup).seat_turn(setup.scores, setup.leader_used)
    rules, style = setup.turn_rules, setup.style
    turn = Turn(rules, table=cargo_table(rules, style.watches_dice))
    return solo_turn(turn, setup.goal, style, setup.context_after(setup.scores))


class Solver(NamedTuple):
    """Where a question gets its solved round and turn: afresh, or from a game solved before."""

    round: Callable[[Setup], "SolvedRound"] = solve_round
    turn: Callable[[Setup], SeatTurn] = solve_turn


AFRESH = Solver()
