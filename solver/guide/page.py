"""A page of an export."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from solver.answers.question import Question
from solver.game.setup import Setup
from solver.output.document import Block, Document, Figure, Line, Number, Table
from solver.output.notation import Notation
from solver.plots.charts import Picture

_SPELT = (
    *("no", "one", "two", "three", "four", "five", "six"),
    *("seven", "eight", "nine", "ten", "eleven", "twelve"),
)
_MOST_COLUMNS = 3  # MkDocs Material gives each at least 100 pixels, and a phone has 390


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


def narrowed(table: Table, keys: int = 1) -> Iterator[Table]:
    """A table in as many parts as it takes to fit a phone. Each repeats the first `keys` columns,
    and leaves out the rows for which it has nothing."""
    step = _MOST_COLUMNS - keys
    for start in range(keys, len(table.columns), step):
        end = start + step
        rows = [[*row[:keys], *row[start:end]] for row in table.rows if any(row[start:end])]
        caption = f"{table.caption}, continued" if table.caption and start > keys else table.caption
        yield Table([*table.columns[:keys], *table.columns[start:end]], rows, caption)


def spelt(count: int) -> str:
    return _SPELT[count] if count < len(_SPELT) else str(count)


def in_series(items: Sequence[str]) -> str:
    """`3, 2 and 1`."""
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else items[0]


def percent(chance: Fraction) -> str:
    return Notation().number(Number(chance, chance=True, bare=True, places=1))


def amount(value: Fraction, places: int = 2) -> str:
    return Notation().number(Number(value, bare=True, places=places))


def goal_value(setup: Setup, value: Fraction) -> str:
    """A value under the goal, rounded for a sentence."""
    return percent(value) if setup.goal.is_chance else amount(value)


def goal_gap(setup: Setup, gap: Fraction) -> str:
    """A difference between two chances, or between two mean scores."""
    if setup.goal.is_chance:
        return f"{amount(100 * gap, 1 if gap >= Fraction(1, 100) else 2)} percentage points"
    return f"{amount(gap)} points a turn"
