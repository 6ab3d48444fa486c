"""What the public functions share: reading the game and position, and recording the question."""

from collections.abc import Sequence

from solver.game.frozen import FrozenDict
from solver.game.rules import Position
from solver.game.setup import Setup
from solver.options.given import Given
from solver.options.positions import WAYS, read_dice, read_positions, read_rolls_left
from solver.questions.result import Asked


def asked(command: str, given: Given, setup: Setup, /, *words: str, **own: object) -> Asked:
    """The record of a question. Make it last, once all the notes are in."""
    return Asked(command, setup, FrozenDict(own), tuple(dict.fromkeys(given.notes)), words)


def position_settings(
    given: Given, setup: Setup, positions: Sequence[Position]
) -> dict[str, object]:
    """The options that give these positions, whichever way they were typed."""
    if not positions:
        return {}
    held, cargo, _, locked = positions[0]
    where: dict[str, object]
    if "thrown" in given and "held" in given and "rolls_left" not in given and not locked:
        # This way also says that two rolls are gone.
        before, thrown = (read_dice(given, n, setup.rules.faces) for n in ("held", "thrown"))
        where = {"held": setup.rules.set_aside((), before)[0], "thrown": tuple(sorted(thrown))}
    elif cargo is None:
        where = {"held": held}
    else:
        where = {"cargo": sum(cargo) if positions[-1].cargo != cargo else cargo}
    return where | ({"locked": locked} if locked else {}) | {"rolls_left": given.get("rolls_left")}


def read_start(given: Given, setup: Setup) -> list[Position]:
    """The positions from which a turn is played on. There is none for a whole turn."""
    way = next((name for name in (*WAYS, "held") if name in given), None)
    positions = read_positions(given, setup)
    if way and len({position.rolls_left for position in positions}) > 1:
        raise given.refusal(way, "say how many rolls are left, as in --rolls-left 1.")
    if not way and "rolls_left" in given:
        return [Position((), None, read_rolls_left(given, setup, 0)[0])]
    return positions
