"""A page of an export."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from solver.answers.question import Question
from solver.game.setup import Setup
from solver.output.document import Block, Document, Figure, Line, Number
from solver.output.notation import Notation
from solver.plots.charts import Picture

_SPELT = "none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"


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
    """`parts` gives the page, whose commands are gathered at its foot. `facts` gives the rows of a
    data file beside it.

    The formats for programs ask for neither, and get a file for each of `data`.
    """

    name: str
    title: str
    remark: str  # for the index
    parts: Callable[[], Iterable[PagePart]]
    facts: Callable[[], Iterable[Fact]]
    data: Callable[[], Mapping[str, Document]]


def source(question: Question) -> Line:
    """The command behind a part of a page."""
    return Line(question.command_line())


def spelt(count: int) -> str:
    return _SPELT[count] if count < len(_SPELT) else str(count)


def in_series(items: Sequence[str]) -> str:
    """`3, 2 and 1`."""
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else items[0]


def percent(chance: Fraction) -> str:
    return Notation().number(Number(chance, chance=True, bare=True, places=1))


def amount(value: Fraction, places: int = 2) -> str:
    return Notation().number(Number(value, bare=True, places=places))


def goal_places(setup: Setup) -> int:
    return 1 if setup.goal.is_chance else 2


def goal_value(setup: Setup, value: Fraction) -> str:
    """A value under the goal, rounded for a sentence."""
    return percent(value) if setup.goal.is_chance else amount(value, goal_places(setup))


def goal_gap(setup: Setup, gap: Fraction) -> str:
    """A difference between two chances, or between two mean scores."""
    if setup.goal.is_chance:
        return f"{amount(100 * gap, 1 if gap >= Fraction(1, 100) else 2)} percentage points"
    return f"{amount(gap)} points a turn"
