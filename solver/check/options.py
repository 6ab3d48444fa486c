"""The options that verify and simulate share."""

from collections.abc import Callable

from solver.game.setup import Setup
from solver.options.catalog import IN_TURN
from solver.options.given import Given
from solver.options.setup import read_setup
from solver.options.standings import read_admiral


def read_game_and_admiral(
    given: Given, fits: Callable[[Given, Setup], bool] | None = None
) -> tuple[Setup, int | None]:
    """The setup, and the seat (from 0) of an Admiral who is about to choose, if there is one.

    `fits` is the command's own limit, as `read_setup` takes it.
    """
    if "admiral" not in given:
        return read_setup(given, needs_mover=any(n in given for n in IN_TURN), fits=fits), None
    given.drop_unused("between rounds", *IN_TURN, cure="leave out --admiral")
    setup = read_setup(given, needs_mover=False, fits=fits)
    return setup, read_admiral(given, setup)


def admiral_setting(seat: int | None) -> dict[str, object]:
    """An Admiral's seat as the option --admiral takes it, counted from 1."""
    return {} if seat is None else {"admiral": seat + 1}
