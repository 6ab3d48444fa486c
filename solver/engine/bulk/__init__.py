"""Many turns decided at once, in numpy, which loads only with the modules of this package.

`batch` plays one round for many stakes, with exactly the results of plain play. `float_filter`
guesses its moves, and `float_turns` chooses moves for the solvers that work in doubles.
"""

from solver.engine.turn import Turn

_MOST_MOVES = 7000  # in a turn; with more, the cargo table's own shortcuts are faster


def suits_bulk(turn: Turn) -> bool:
    """Whether arrays can decide this turn, and faster than its table does."""
    rules, positions = turn.rules, turn.table.positions
    if not turn.table.is_steady or len(positions) * rules.rolls > _MOST_MOVES:
        return False
    most_moves = max(len(rules.moves(at.with_rolls_left(1))) for at in positions)
    return len(positions) * rules.rolls * most_moves <= _MOST_MOVES
