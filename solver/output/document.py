"""The one model behind every format.

A result describes itself as a `Document`: a list of blocks, such as paragraphs and tables, whose
numbers are still exact. A writer sets the blocks in its own format, and a `Notation` rounds them:

    say("The chance of a crew is ", Number(Fraction(7, 12), chance=True), ".")

becomes "The chance of a crew is 58.33% (7/12)."
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple, Protocol


class Number(NamedTuple):
    """An exact number, still to be rounded. A `bare` one has no fraction or "1 in N" beside it."""

    value: Fraction
    chance: bool = False
    bare: bool = False
    places: int | None = None  # decimal places, unless the reader gives --digits
    signed: bool = False  # whether a number above 0 has a plus sign


class Bar(NamedTuple):
    """A bar, as a share of the longest."""

    length: Fraction


Cell = str | int | Number | Bar


class Heading(NamedTuple):
    text: str
    level: int = 2


class Paragraph(NamedTuple):
    parts: Sequence[str | Number]
    tone: str = ""  # "strong" for a verdict, "quiet" for what was assumed
    hint: str = ""  # an option to try. Only text shows it: other formats are for publishing.


class Line(NamedTuple):
    """Text to be copied as it is: never wrapped, and set as code."""

    text: str


class Math(NamedTuple):
    """An equation, `name(variables) = expression`. The expression is sympy's."""

    name: str
    expression: Any
    variables: Sequence[str]


class Table(NamedTuple):
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    caption: str = ""
    marked: Collection[int] = ()  # the rows to stress


class Figure(NamedTuple):
    path: str
    alt: str


class Bullet(NamedTuple):
    """An item of a list. Its `lead` is a link if it has an `address`, and is stressed if not."""

    lead: str
    remark: str
    address: str = ""

    @property
    def rest(self) -> str:
        """What follows the lead."""
        return f": {self.remark}" if self.remark else ""


class Bullets(NamedTuple):
    items: Sequence[Bullet]


Block = Heading | Paragraph | Line | Math | Table | Figure | Bullets
Record = dict[str, str | int | bool | Fraction | Number | None]


class Citable(Protocol):
    """What the writers need of a result: a dataclass that can say what it assumed."""

    @property
    def settings(self) -> Mapping[str, object]: ...

    def citation(self) -> str: ...


class Document(NamedTuple):
    """`blocks` are for people, `result` is for JSON, and `records` gives the flat rows of CSV.

    A `cited` document has its citation in every format. `header` is a sample record, which gives
    the column names if there are no rows. A long answer has its blocks in another order
    `for_terminal`, where the end is what stays in sight.
    """

    blocks: Sequence[Block]
    result: Citable
    records: Callable[[], Iterable[Record]]
    cited: bool = False
    header: Record | None = None
    for_terminal: Sequence[Block] = ()
    # From a format, a Notation and `cited`: the file's content, or None for the usual writer.
    own_writer: Callable[[str, Any, bool], str | bytes | None] | None = None

    def with_citation(self) -> "Document":
        if self.cited:
            return self
        return self.ending_with(Line(self.result.citation()))._replace(cited=True)

    def ending_with(self, block: Block) -> "Document":
        for_terminal = [*self.for_terminal, block] if self.for_terminal else ()
        return self._replace(blocks=[*self.blocks, block], for_terminal=for_terminal)


def table_of_columns(columns: Mapping[str, Iterable[Cell]], caption: str = "") -> Table:
    """A table from the cells under each heading."""
    return Table(list(columns), list(zip(*columns.values(), strict=True)), caption)


def say(*parts: str | Number, tone: str = "", hint: str = "") -> Paragraph:
    return Paragraph(parts, tone, hint)
