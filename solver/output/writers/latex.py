"""A LaTeX fragment that fits the article class. It needs no package, but graphicx for a figure."""

import re
from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from solver.output.document import (
    Block,
    Bullet,
    Bullets,
    Document,
    Figure,
    Heading,
    Line,
    Math,
    Paragraph,
    Table,
)
from solver.output.notation import Notation

_SHORT_HEADING = 40  # characters that are sure to fit one line


_LINE_WIDTH, _PADDING = 343, 12  # points: the article class's 345, less some for rounding
_MOST_LINES = 36
_LONGEST_CELL = 120  # characters


_LONG_WORD = re.compile(r"\S{41,}")
_PIECE = 10  # characters between the places where a long word may break
_ESCAPES = str.maketrans(
    {char: "\\" + char for char in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "[": "{[}",
        "*": "{*}",
        "\n": " ",
        "\0": r"\allowbreak{}",
    }
)
_POINTS = {  # upper bounds, in 10-point Computer Modern
    **dict.fromkeys(" .,:;'ijlf!|", 3.4),
    **dict.fromkeys("()rst-", 4.0),
    **dict.fromkeys("0123456789/acegoz", 5.0),
    **dict.fromkeys("bdhknpquvxy", 5.6),
    **dict.fromkeys("MW", 10.3),
}
_OTHER_POINTS, _BOLD = 8.4, 1.22


def write(document: Document, notation: Notation) -> str:
    has_figures = any(isinstance(block, Figure) for block in document.blocks)
    needs = [r"% The figures need \usepackage{graphicx}."] * has_figures
    return "\n\n".join([*needs, *(_block(block, notation) for block in document.blocks)]) + "\n"


def _block(block: Block, notation: Notation) -> str:
    if isinstance(block, Heading):
        heading = rf"\{'sub' * min(block.level - 1, 2)}section*{{{escaped(block.text)}}}"
        return f"{{\\raggedright\n{heading}\n}}" if len(block.text) > _SHORT_HEADING else heading
    if isinstance(block, Paragraph):
        return paragraph(notation.sentence(block), block.tone == "strong")
    if isinstance(block, Line):
        lines = "\\par\n".join(escaped(line, quotes=False) for line in block.text.splitlines())
        return rf"\begin{{flushleft}}\small\ttfamily {lines}\end{{flushleft}}"
    if isinstance(block, Math):
        from solver.output.equations import latex_display

        return latex_display(block)
    if isinstance(block, Figure):
        return rf"\noindent\includegraphics[width=\linewidth]{{{block.path}}}"
    if isinstance(block, Bullets):
        items = (rf"\item {_lead(item)}{escaped(item.rest)}" for item in block.items)
        return "\n".join([r"\begin{itemize}\raggedright", *items, r"\end{itemize}"])
    return table(block, notation)


def _lead(item: Bullet) -> str:
    if not item.address:
        return escaped(item.lead, strong=True)
    return rf"{escaped(item.lead)} (\texttt{{{escaped(item.address)}}})"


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


def escaped(text: str, strong: bool = False, quotes: bool = True) -> str:
    text = _with_breaks(text).translate(_ESCAPES).replace("--", "-{}-")
    if quotes:
        text = re.sub(r'"([^"]*)"', r"``\1''", text)
    return rf"\textbf{{{text}}}" if strong and text else text


def paragraph(text: str, strong: bool = False) -> str:
    return rf"{{\raggedright {escaped(text, strong)}\par}}\smallskip"


def width(text: str, strong: bool) -> float:
    """The most points that the text takes on one line."""
    return sum(_POINTS.get(char, _OTHER_POINTS) for char in text) * (_BOLD if strong else 1)


def least_width(text: str, strong: bool) -> float:
    """The width of its longest part that cannot be broken."""
    return max(width(part, strong) for part in re.split("[ \0]", _with_breaks(text)))


def _with_breaks(text: str) -> str:
    """A NUL marks each place where a long word may break."""
    return _LONG_WORD.sub(lambda word: "\0".join(re.findall(f".{{1,{_PIECE}}}", word[0])), text)
