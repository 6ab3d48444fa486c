"""How large a question may be."""

from solver.game.rules import Rules
from solver.game.setup import Setup


def seconds(setup: Setup) -> float:
    return 0.0


def admit_turn(rules: Rules, unlimited: bool) -> None:
    pass


def admit(setup: Setup) -> None:
    pass


def admit_listing(setup: Setup, cargoes: list[tuple[int, ...]] | None, lefts: int) -> None:
    pass


MOST_MOVES = 500_000


def admit_players(players: int, unlimited: bool) -> None:
    pass


def admit_throw(dice: int, faces: int, unlimited: bool) -> None:
    pass
