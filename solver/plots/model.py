"""A picture as data: all that it shows, and nothing of how a machine renders it."""

from fractions import Fraction
from hashlib import sha256
from typing import Literal, NamedTuple

from solver.errors import QuestionError
from solver.output.document import Number
from solver.output.notation import Notation

_LOOK = 7  # raise this when the drawing changes, so that exports are drawn again


class Mark(NamedTuple):
    """One value: its name on the axis, its size, and the figure that stands beside it."""

    name: str
    value: float
    figure: str


class Bars(NamedTuple):
    """Bars of `scores` are upright, and a bust among them stands apart. Bars of `seats` rise or
    hang from their average. Bars of `rows` lie on their side, which leaves room for long names."""

    of: Literal["scores", "seats", "rows"]
    x_label: str
    y_label: str
    marks: tuple[Mark, ...]


class Lines(NamedTuple):
    """Named series over 0, 1, 2 and so on, with a dotted line at each of `breaks`.

    `span` is the range of y, or empty to fit the values.
    """

    x_label: str
    y_label: str
    series: tuple[tuple[str, tuple[float, ...]], ...]
    breaks: tuple[int, ...]
    span: tuple[int, ...]


class Tile(NamedTuple):
    column: int
    row: int
    value: float
    text: str
    level: bool = False  # whether the moves are equal. Such a tile has no colour.


class Heat(NamedTuple):
    """A heat map whose colours turn at 0. Rows run upwards."""

    x_label: str
    y_label: str
    columns: range
    rows: range
    tiles: tuple[Tile, ...]
    title: str = ""


class Map(NamedTuple):
    """A quantity over two whole numbers from 0 up, with a scale of its own. Rows run upwards.

    It takes the whole numbers in `steps`, or else it is a percentage. A `nan` is left blank.
    """

    x_label: str
    y_label: str
    grid: tuple[tuple[float, ...], ...]
    title: str
    scale: str
    steps: range | None


Panel = Bars | Lines | Heat | Map


class Picture(NamedTuple):
    """`scale` labels the colours of heat maps. A `narrow` picture can be read on a phone."""

    title: str
    caption: str
    panels: tuple[Panel, ...]
    scale: str = ""
    narrow: bool = False

    def digest(self) -> str:
        """The same on every machine: each float is an exact number, correctly rounded."""
        return sha256(repr((_LOOK, self)).encode()).hexdigest()


def size(value: Fraction, chance: bool) -> float:
    """Chances are drawn as percentages."""
    if abs(value) > 1e300:
        raise QuestionError("These scores are too large to draw. Ask for smaller ones.")
    return float(value * 100 if chance else value)


def mark(name: str, value: Fraction, chance: bool, places: int | None = None) -> Mark:
    figure = Notation().number(Number(value, chance, bare=True, places=places))
    return Mark(name, size(value, chance), figure if len(figure) < 12 else f"{float(value):.4g}")


def axis(name: str, chance: bool) -> str:
    return f"{name} (%)" if chance else name
