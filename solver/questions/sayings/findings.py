"""What testing a saying gives: cases with figures, and the verdict that follows from them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from solver.answers.question import Asked
from solver.game.setup import Setup


class Inapplicable(Exception):
    """A saying has no meaning in this game. The message says why."""


@dataclass(frozen=True)
class Case:
    """One situation in which a saying was tried.

    `method` names the kind of test, and so the `figures`. `commands` has the command for each
    figure that one gives by itself. Values are in the terms of the setup's goal.
    """

    name: str
    holds: bool
    method: str
    figures: Mapping[str, Fraction | int | str]
    commands: Mapping[str, str]
    _setup: Setup = field(repr=False)


@dataclass(frozen=True)
class Finding:
    """`verdict` is `true`, `false`, `partly true` or, for the `reason` given, `does not apply`."""

    saying: str
    verdict: str
    cases: tuple[Case, ...]
    reason: str = ""


def command(name: str, setup: Setup, **options: object) -> str:
    return Asked(name, setup, options).command_line()


def needs(condition: object, otherwise: str) -> None:
    if not condition:
        raise Inapplicable(otherwise)


def needs_choice(house: Setup) -> None:
    needs(house.rules.has_choices, "a cargo is never re-rolled")


def needs_totals(house: Setup) -> None:
    needs(house.rules.scores_by_total, "a cargo does not always score its total here")
