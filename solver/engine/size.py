"""The size of solving any game. Each solver counts its own, and this picks the count."""

from solver.engine.turn_size import TurnSize
from solver.game.setup import Setup
from solver.limits.size import Size


def game_size(setup: Setup, all_seats: bool = True) -> Size:
    """The size of solving a game, for all seats or the one to move. Solvers load as needed."""
    turn = TurnSize(setup.rules, setup.watches_dice).whole()
    if (setup.players == 1 and not setup.goal.is_match) or not turn.fits:
        return turn
    if setup.leader_sets_rolls:  # there is a turn for each number of rolls
        turn = (1 + setup.rules.rolls / 3) * turn
    if not setup.lookahead.whole_match:
        from solver.engine.lookahead.size import lookahead_size

        return turn + lookahead_size(setup, all_seats)
    if setup.goal.sums_cargo:
        from solver.engine.summed.size import summed_size

        return turn + summed_size(setup)
    from solver.engine.match_size import match_size
    from solver.engine.round_size import round_size

    return turn + (match_size if setup.goal.is_match else round_size)(setup)


def seconds(setup: Setup) -> float:
    """About how long the setup takes to solve."""
    return game_size(setup).seconds
