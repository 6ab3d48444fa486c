"""What testing a saying gives: cases with figures, and the verdict that follows from them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from solver.game.frozen import FrozenDict
from solver.game.setup import Setup


class Inapplicable(Exception):
    """A saying has no meaning in this game. The message says why."""


@dataclass(frozen=True)
class Case:
    """One situation in which a saying was tried. The setup's goal is the unit of its values."""

    name: str
    holds: bool
    figures: Mapping[str, Fraction | int | str]
    _setup: Setup = field(repr=False)


@dataclass(frozen=True)
class Finding:
    """`verdict` is `true`, `false`, `partly true` or, for the `reason` given, `does not apply`."""

    saying: str
    verdict: str
    cases: tuple[Case, ...]
    reason: str = ""


def case(name: str, setup: Setup, holds: bool, **figures: Fraction | int | str) -> Case:
    return Case(name, holds, FrozenDict(figures), setup)


def finding(saying: str, cases: tuple[Case, ...]) -> Finding:
    held = {case.holds for case in cases}
    return Finding(saying, "partly true" if len(held) > 1 else str(*held).lower(), cases)


def needs(condition: object, otherwise: str) -> None:
    if not condition:
        raise Inapplicable(otherwise)


def needs_choice(house: Setup) -> None:
    needs(house.rules.has_choices, "a cargo is never re-rolled")
