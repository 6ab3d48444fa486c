"""The options that verify and simulate share."""

from solver.game.setup import Setup
from solver.options.catalog import IN_TURN
from solver.options.given import Given
from solver.options.setup import read_setup
from solver.options.standings import read_admiral


def read_game_and_admiral(given: Given) -> tuple[Setup, int | None]:
    """The setup, and the seat (from 0) of an Admiral who is about to choose, if there is one."""
    if "admiral" not in given:
        return read_setup(given, needs_mover=any(n in given for n in IN_TURN)), None
    given.refuse_typed(
        "the Admiral chooses between rounds. Leave this out, or --admiral.", *IN_TURN
    )
    setup = read_setup(given, needs_mover=False)
    return setup, read_admiral(given, setup)


def admiral_setting(seat: int | None) -> dict[str, object]:
    """An Admiral's seat as the option --admiral takes it, counted from 1."""
    return {} if seat is None else {"admiral": seat + 1}
