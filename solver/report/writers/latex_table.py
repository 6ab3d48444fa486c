"""A table in LaTeX. A plain tabular breaks neither lines nor pages, so it is fitted here.

Cells wrap where they must. A table that is still too wide or too long becomes several, and a
number too long for any cell stands below the table.
"""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from solver.report.document import Table
from solver.report.notation import Notation
from solver.report.writers.latex_text import escaped, least_width, paragraph, width

_LINE_WIDTH, _PADDING = 343, 12  # points: the article class's 345, less some for rounding
_MOST_LINES = 36
_LONGEST_CELL = 120  # characters


class _TexColumn(NamedTuple):
    cells: list[tuple[str, bool]]  # from the heading down: the text, and whether it is bold
    numeric: bool

    @property
    def widest(self) -> float:
        return max(width(*cell) for cell in self.cells)

    @property
    def narrowest(self) -> float:
        return max(least_width(*cell) for cell in self.cells)


def table(table: Table, notation: Notation) -> str:
    headings, rows, numeric = notation.grid(table)
    notes: list[str] = []
    rows = [[_shortened(cell, notes) for cell in row] for row in rows]
    bold = [False, *(number in table.marked for number in range(len(rows)))]
    columns = [
        _TexColumn(list(zip(cells, bold)), right) for *cells, right in zip(headings, *rows, numeric)
    ]
    pieces = (piece for run in _folded(columns) for piece in _tabulars(run, table.caption))
    return "\n".join([*pieces, *map(paragraph, notes)])


def _shortened(cell: str, notes: list[str]) -> str:
    """A long cell goes to the notes. A rounded number that starts it stays."""
    if len(cell) <= _LONGEST_CELL:
        return cell
    notes.append(f"Note {len(notes) + 1}: {cell}")
    start = cell.partition(" (")[0]
    return f"{start} (note {len(notes)})" if len(start) < 20 else f"note {len(notes)}"


def _folded(columns: list[_TexColumn]) -> Iterator[list[_TexColumn]]:
    """Runs of columns that fit the line, each behind the first column if there is room."""
    run = columns[:1]
    for column in columns[1:]:
        if _spare([*run, column]) < 0:
            yield run
            run = columns[:1] if _spare([columns[0], column]) >= 0 else []
        run.append(column)
    yield run


def _spare(columns: Sequence[_TexColumn]) -> float:
    return _LINE_WIDTH - sum(column.narrowest + _PADDING for column in columns)


def _widths(columns: Sequence[_TexColumn]) -> list[float | None]:
    """The width at which each column wraps, or None. Those that need least get it first."""
    spare, widths = max(_spare(columns), 0), dict[int, float | None]()
    needs = sorted((column.widest - column.narrowest, n) for n, column in enumerate(columns))
    for done, (need, n) in enumerate(needs):
        share = min(need, spare / (len(columns) - done))
        widths[n], spare = None if share == need else columns[n].narrowest + share, spare - share
    return [widths[n] for n in range(len(columns))]


def _tabulars(columns: Sequence[_TexColumn], caption: str) -> Iterator[str]:
    widths = _widths(columns)
    heading, *rows = (_row(columns, widths, n) for n in range(len(columns[0].cells)))
    layout = "".join("r" if column.numeric else "l" for column in columns)
    opening = [r"\begin{center}", *[escaped(caption, strong=True) + r"\\*[0.5ex]"] * bool(caption)]
    opening += [rf"\begin{{tabular}}{{{layout}}}", r"\hline", heading[0], r"\hline"]
    for page in _pages(rows, _MOST_LINES - heading[1]):
        yield "\n".join([*opening, *page, r"\hline", r"\end{tabular}", r"\end{center}"])


def _row(columns: Sequence[_TexColumn], widths: list[float | None], n: int) -> tuple[str, int]:
    """The row's source, and about how many lines it takes."""
    cells, lines = [], 1
    for column, room in zip(columns, widths):
        text, needed = escaped(*column.cells[n]), width(*column.cells[n])
        if room and needed > room:
            side = "left" if column.numeric else "right"
            text = rf"\parbox[t]{{{room:.1f}pt}}{{\ragged{side}\strut {text}\strut}}"
            lines = max(lines, ceil(1.5 * needed / room))
        cells.append(text)
    return " & ".join(cells) + r" \\", lines


def _pages(rows: Sequence[tuple[str, int]], most: int) -> Iterator[list[str]]:
    page: list[str] = []
    used = 0
    for source, lines in rows:
        if page and used + lines > most:
            yield page
            page, used = [], 0
        page.append(source)
        used += lines
    yield page
