"""What the solver claims, in the game's own terms, and the Fault that a false claim raises."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from solver.game.rules import Keep, Position, Score
from solver.game.setup import Setup
from solver.numerals import decimal, exact

StatedValues = tuple[Fraction, ...]  # by seat
StatedPolicy = Callable[[Position], Keep]
# From the earlier scores of a round, and the rolls that the next seat has, to that seat's policy.
Strategy = Callable[[tuple[Score, ...], int], StatedPolicy]


class Claims(NamedTuple):
    """A solution of a whole game, asked for piece by piece. Each Setup is one of its rounds."""

    values: Callable[[Setup], StatedValues]
    strategy: Callable[[Setup], Strategy]
    starter: Callable[[Setup, int], int]  # from the Admiral's seat to the seat they make start
    steady_pot: Callable[[], int]  # the size of pot from which on play is said to stay the same
    slack: Fraction = Fraction(0)  # how far values in floats may be off


class Fault(Exception):
    """A claim that is false."""


def agree(
    what: str, stated: Fraction | None, found: Fraction | None, slack: Fraction = Fraction(0)
) -> None:
    """Raise a Fault unless the solver's figure, `stated`, is the checker's, `found`."""
    if stated != found and (stated is None or found is None or abs(stated - found) > slack):
        apart = "" if stated is None or found is None else f", {shown(abs(stated - found))} apart"
        raise Fault(f"{what} is stated as {shown(stated)}, but play gives {shown(found)}{apart}")


def shown(value: Fraction | None) -> str:
    """A number that fits in a message, and is not mistaken for 0."""
    if value is None:
        return "nothing"
    if value.denominator < 10**6:
        return exact(value)
    return "less than 0.000000001" if 0 < value * 10**9 < 1 else f"about {decimal(value, 9)}"
