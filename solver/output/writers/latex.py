"""A LaTeX fragment that fits the article class. It needs no package, but graphicx for a figure.

Plain LaTeX lets a table run off the page, so tables are fitted here, from estimated widths:

1. a very long cell, such as an exact fraction, moves to a note below the table;
2. columns that cannot fit one line are split into several tables;
3. cells wrap, so that the columns of each table share the line;
4. a table with more rows than a page holds is cut into several, each with the headings.
"""

import re
from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from solver.output import document as doc
from solver.output.notation import Notation, shown_columns

_SHORT_HEADING = 40  # characters that are sure to fit one line


def write(document: doc.Document, notation: Notation) -> str:
    has_figures = any(isinstance(block, doc.Figure) for block in document.blocks)
    needs = [r"% The figures need \usepackage{graphicx}."] if has_figures else []
    blocks = [_block(block, notation) for block in document.blocks]
    if any(map(_BEYOND_PDFLATEX.search, blocks)):
        needs.append(
            "% pdflatex spells some names in plain Latin letters. XeLaTeX and LuaLaTeX do not."
        )
    return "\n\n".join([*needs, *blocks]) + "\n"


def _block(block: doc.Block, notation: Notation) -> str:
    match block:
        case doc.Heading(text, level):
            heading = rf"\{'sub' * min(level - 1, 2)}section*{{{_escaped(text)}}}"
            return f"{{\\raggedright\n{heading}\n}}" if len(text) > _SHORT_HEADING else heading
        case doc.Paragraph():
            return _paragraph(notation.sentence(block), block.tone == "strong")
        case doc.Line(text):
            lines = "\\par\n".join(_escaped(line, quotes=False) for line in text.splitlines())
            return rf"\begin{{flushleft}}\small\ttfamily {lines}\end{{flushleft}}"
        case doc.Math():
            from solver.output.equations import latex_display

            return latex_display(block)
        case doc.Figure(path):
            size = r"width=\linewidth,height=0.45\textheight,keepaspectratio"
            return rf"\noindent\includegraphics[{size}]{{{path}}}"
        case doc.Bullets(items):
            entries = (rf"\item {_lead(item)}{_escaped(item.rest)}" for item in items)
            return "\n".join([r"\begin{itemize}\raggedright", *entries, r"\end{itemize}"])
    return _table(block, notation)


def _lead(item: doc.Bullet) -> str:
    if not item.address:
        return _escaped(item.lead, strong=True)
    return rf"{_escaped(item.lead)} (\texttt{{{_escaped(item.address)}}})"


# Text

_BREAK = "\0"  # marks a place where a long word may break
_LONG_WORD = re.compile(r"\S{41,}")
_PIECE_OF_A_WORD = re.compile(r".{1,10}")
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
        _BREAK: r"\allowbreak{}",
    }
)
_POINTS = {  # the most that a character is wide, in 10-point Computer Modern
    **dict.fromkeys(" .,:;'ijlf!|", 3.4),
    **dict.fromkeys("()rst-", 4.0),
    **dict.fromkeys("0123456789/acegoz", 5.0),
    **dict.fromkeys("bdhknpquvxy", 5.6),
    **dict.fromkeys("MW", 10.3),
}
# All but the letters that pdflatex can set with no package: Latin ones with the usual accents.
_BEYOND_PDFLATEX = re.compile(
    "[^\0-\x7f\xc0-\xcf\xd1-\xd6\xd8-\xdd\xdf-\xef\xf1-\xf6\xf8-\xfd\xff"
    "\u0100-\u0103\u0106-\u010f\u0112-\u0117\u011a-\u0125\u0128-\u012d\u0130\u0131"
    "\u0139-\u013e\u0141-\u0148\u014c-\u0165\u0168-\u0171\u0174-\u017e"
    "\u2013\u2014\u2018\u2019\u201c\u201d]+"
)
_OTHER_POINTS = 8.4
_BOLD_FACTOR = 1.22


def _escaped(text: str, strong: bool = False, quotes: bool = True) -> str:
    """Text as LaTeX source that prints just that. With `quotes`, pairs of quotes are curled."""
    text = _with_breaks(text).translate(_ESCAPES).replace("--", "-{}-")
    text = _BEYOND_PDFLATEX.sub(_for_each_engine, text)
    if quotes:
        text = re.sub(r'"([^"]*)"', r"``\1''", text)
    return rf"\textbf{{{text}}}" if strong and text else text


def _for_each_engine(letters: re.Match[str]) -> str:
    """Letters as they are for XeLaTeX and LuaLaTeX, and in Latin ones for pdflatex: Ivan, Li."""
    from anyascii import anyascii

    latin = anyascii(letters[0]).translate(_ESCAPES)
    return rf"\ifdefined\Umathcode{{}}{letters[0]}\else{{}}{latin}\fi{{}}"


def _paragraph(text: str, strong: bool = False) -> str:
    return rf"{{\raggedright {_escaped(text, strong)}\par}}\smallskip"


def _with_breaks(text: str) -> str:
    return _LONG_WORD.sub(lambda word: _BREAK.join(_PIECE_OF_A_WORD.findall(word[0])), text)


def _width(text: str, bold: bool) -> float:
    """The most points that the text takes on one line."""
    return sum(_POINTS.get(char, _OTHER_POINTS) for char in text) * (_BOLD_FACTOR if bold else 1)


def _least_width(text: str, bold: bool) -> float:
    """The width of the longest part of the text that cannot be broken."""
    return max(_width(part, bold) for part in re.split(f"[ {_BREAK}]", _with_breaks(text)))


# Tables

_LINE_WIDTH = 343  # points: the article class's 345, less some for rounding
_PADDING = 12  # points around each column
_LINES_ON_A_PAGE = 36
_LONGEST_CELL = 120  # characters
_LONGEST_KEPT_NUMBER = 19  # characters of a rounded number that stay when its cell moves to a note


class _Column(NamedTuple):
    cells: list[tuple[str, bool]]  # from the heading down: the text, and whether it is bold
    numeric: bool

    @property
    def widest(self) -> float:
        """The width at which no cell wraps."""
        return max(_width(*cell) for cell in self.cells)

    @property
    def narrowest(self) -> float:
        """The width with every cell wrapped as far as it can be."""
        return max(_least_width(*cell) for cell in self.cells)


class _Row(NamedTuple):
    source: str
    lines: int  # about how many it takes on the page


def _table(table: doc.Table, notation: Notation) -> str:
    shown, notes = shown_columns(table), list[str]()
    rows = [[_cell(row[i], notation, notes) for i in shown] for row in table.rows]
    headings = [table.columns[i] for i in shown]
    bold = [False, *(number in table.marked for number in range(len(rows)))]
    columns = [
        _Column(list(zip(cells, bold)), numeric)
        for *cells, numeric in zip(headings, *rows, shown.values())
    ]
    tabulars = (tabular for part in _folded(columns) for tabular in _tabulars(part, table.caption))
    return "\n".join([*tabulars, *map(_paragraph, notes)])


def _cell(cell: doc.Cell, notation: Notation, notes: list[str]) -> str:
    """A cell's text. A long one is added to `notes`, and leaves `0.4979 (note 1)` in its place."""
    text = notation.cell(cell)
    if len(text) <= _LONGEST_CELL:
        return text
    notes.append(f"Note {len(notes) + 1}: {text}")
    rounded = notation.parts(cell)[0] if isinstance(cell, doc.Number) else text
    note = f"note {len(notes)}"
    return f"{rounded} ({note})" if len(rounded) <= _LONGEST_KEPT_NUMBER else note


def _folded(columns: list[_Column]) -> Iterator[list[_Column]]:
    """Split columns into tables that fit the line. Each repeats the first column, if it fits."""
    part = columns[:1]
    for column in columns[1:]:
        if _spare_width([*part, column]) < 0:
            yield part
            part = columns[:1] if _spare_width([columns[0], column]) >= 0 else []
        part.append(column)
    yield part


def _spare_width(columns: Sequence[_Column]) -> float:
    """What is left of the line when every column is at its narrowest."""
    return _LINE_WIDTH - sum(column.narrowest + _PADDING for column in columns)


def _tabulars(columns: Sequence[_Column], caption: str) -> Iterator[str]:
    """Columns that fit the line, as one `tabular` for each page."""
    widths = _wrap_widths(columns)
    heading, *rows = (_row(columns, widths, n) for n in range(len(columns[0].cells)))
    alignment = "".join("r" if column.numeric else "l" for column in columns)
    opening = [r"\begin{center}"]
    if caption:
        opening.append(_escaped(caption, strong=True) + r"\\*[0.5ex]")
    opening += [rf"\begin{{tabular}}{{{alignment}}}", r"\hline", heading.source, r"\hline"]
    for page in _pages(rows, _LINES_ON_A_PAGE - heading.lines):
        yield "\n".join([*opening, *page, r"\hline", r"\end{tabular}", r"\end{center}"])


def _wrap_widths(columns: Sequence[_Column]) -> list[float | None]:
    """The width at which each column wraps, or None if it need not.

    The spare width is shared evenly. What one column does not need goes to those that need more.
    """
    spare = max(_spare_width(columns), 0)
    widths: list[float | None] = [None] * len(columns)
    needs = sorted((column.widest - column.narrowest, n) for n, column in enumerate(columns))
    for served, (need, n) in enumerate(needs):
        share = min(need, spare / (len(columns) - served))
        if share < need:
            widths[n] = columns[n].narrowest + share
        spare -= share
    return widths


def _row(columns: Sequence[_Column], widths: list[float | None], n: int) -> _Row:
    """Row `n`, where the headings are row 0."""
    cells, lines = [], 1
    for column, room in zip(columns, widths):
        text, needed = _escaped(*column.cells[n]), _width(*column.cells[n])
        if room and needed > room:
            side = "left" if column.numeric else "right"
            text = rf"\parbox[t]{{{room:.1f}pt}}{{\ragged{side}\strut {text}\strut}}"
            lines = max(lines, ceil(1.5 * needed / room))
        cells.append(text)
    return _Row(" & ".join(cells) + r" \\", lines)


def _pages(rows: Sequence[_Row], most_lines: int) -> Iterator[list[str]]:
    page: list[str] = []
    used = 0
    for source, lines in rows:
        if page and used + lines > most_lines:
            yield page
            page, used = [], 0
        page.append(source)
        used += lines
    yield page
