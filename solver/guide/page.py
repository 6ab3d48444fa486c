"""A page of an export, and the way that it writes numbers."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from solver.answers.question import Question
from solver.answers.stopping import spelt
from solver.game.setup import Setup
from solver.output.document import Block, Figure, Line, Number
from solver.output.notation import Notation
from solver.plots.model import Picture


class NamedPicture(NamedTuple):
    name: str
    picture: Picture

    @property
    def figure(self) -> Figure:
        return Figure(f"plots/{self.name}.png", f"{self.picture.title}. {self.picture.caption}")


class Fact(NamedTuple):
    """An exact figure for the data file beside a page, with the question that gives it."""

    about: str
    value: Fraction
    question: Question


PagePart = Block | NamedPicture | Fact


class ExportPage(NamedTuple):
    name: str
    title: str
    remark: str  # for the index
    parts: Sequence[PagePart]


def source(question: Question) -> Line:
    """The command behind a part of a page. It is shown at the page's foot."""
    return Line(question.command_line())


def spelt_out(count: int, noun: str) -> str:
    """`one roll`, `three rolls`."""
    return f"{spelt(count)} {noun}{'' if count == 1 else 's'}"


def percent(chance: Fraction) -> str:
    return Notation().number(Number(chance, chance=True, bare=True, places=1))


def amount(value: Fraction) -> str:
    return Notation().number(Number(value, bare=True, places=2))


def goal_value(setup: Setup, value: Fraction) -> str:
    """A value under the goal, rounded for a sentence."""
    return percent(value) if setup.goal.is_chance else amount(value)


def goal_gap(setup: Setup, gap: Fraction) -> str:
    """A small gain under the goal, as so much in 100 or more games: `3 wins in 10,000 rounds`."""
    games = next((10**n for n in range(2, 9) if gap * 10**n >= 2), 10**9)
    what = "antes" if setup.goal.ante else "points"
    if setup.goal.is_chance:
        what = "escapes from last place" if setup.goal.last_at_stake else "wins"
    unit = "matches" if setup.goal.is_match else "turns" if setup.goal.solo else "rounds"
    return f"about {round(gap * games):,} {what} in {games:,} {unit}"
