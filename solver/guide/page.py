"""A page of an export."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from solver.game.setup import Setup
from solver.output.document import Block, Document, Figure, Number
from solver.output.notation import Notation
from solver.plots.charts import Picture


class NamedPicture(NamedTuple):
    name: str
    picture: Picture

    @property
    def figure(self) -> Figure:
        return Figure(f"plots/{self.name}.png", f"{self.picture.title}. {self.picture.caption}")


PagePart = Block | NamedPicture


class Fact(NamedTuple):
    """A figure or a rule that a page rests on, exactly, with the command that gives it."""

    about: str
    value: Fraction | int | str
    command: str


class ExportPage(NamedTuple):
    """`parts` start with the conclusion, and `facts` go to a data file beside the page.

    The formats for programs get no page, but a file for each of `data`.
    """

    name: str
    title: str
    remark: str  # for the index
    parts: Sequence[PagePart]
    facts: Sequence[Fact]
    data: Mapping[str, Document]


def percent(chance: Fraction) -> str:
    return Notation().number(Number(chance, chance=True, bare=True, places=1))


def amount(value: Fraction, places: int = 2) -> str:
    return Notation().number(Number(value, bare=True, places=places))


def goal_value(setup: Setup, value: Fraction) -> str:
    """A value under the goal, rounded for a sentence."""
    return percent(value) if setup.goal.is_chance else amount(value, 2 if setup.goal.solo else 3)


def goal_gap(setup: Setup, gap: Fraction) -> str:
    """A difference between two chances, or between two mean scores."""
    if setup.goal.is_chance:
        return f"{amount(100 * gap, 1 if gap >= Fraction(1, 100) else 2)} percentage points"
    return f"{amount(gap)} points a turn"
