"""Text for a terminal. No figure is ever cut short.

A table that is too wide first wraps its headings, and then drops the asides, as in `58.33% (7/12)`.
If it is still too wide it is folded: its columns are split into several tables, one below another.
"""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from textwrap import wrap
from typing import NamedTuple

from solver.output import document as doc
from solver.output.notation import Notation, holds, shown_columns

Styled = tuple[str, str]  # a line, and its style in rich's words

_STYLES = {"strong": "bold", "quiet": "dim", "": ""}
_GAP = "  "
_NARROWEST_CELL = 12  # characters in which words are still wrapped
_LONGEST_BAR, _ROOMY_BAR, _SHORTEST_BAR = 24, 8, 4  # characters
_EIGHTHS = " \u258f\u258e\u258d\u258c\u258b\u258a\u2589"
_WHOLE_PART = re.compile(r"[<>-]*[0-9]*")


class Screen(NamedTuple):
    width: int | None = None
    unicode: bool = True


class Column(NamedTuple):
    heading: list[str]
    cells: list[str]

    @property
    def width(self) -> int:
        return max(map(_width, [*self.heading, *self.cells]), default=0)


def write(document: doc.Document, notation: Notation) -> str:
    return "".join(f"{text}\n" for text, _ in lines(document, notation, Screen()))


def lines(document: doc.Document, notation: Notation, screen: Screen) -> list[Styled]:
    """A document's lines. Blocks have a blank line between them, but plain paragraphs run on."""
    written: list[Styled] = []
    after_plain_paragraph = False
    for block in document.for_terminal or document.blocks:
        if new := list(_block(block, notation, screen)):
            runs_on = after_plain_paragraph and isinstance(block, doc.Paragraph)
            if written and not runs_on:
                written.append(("", ""))
            written += new
            after_plain_paragraph = isinstance(block, doc.Paragraph) and block.tone != "strong"
    return written


def _block(block: doc.Block, notation: Notation, screen: Screen) -> Iterator[Styled]:
    match block:
        case doc.Heading(text):
            yield from _wrapped(text, "bold", screen)
        case doc.Paragraph():
            text = f"{notation.sentence(block)} {block.hint}".strip()
            yield from _wrapped(text, _STYLES[block.tone], screen)
        case doc.Line(text):
            yield text, ""
        case doc.Math():
            from solver.output.equations import text_lines

            yield from ((line, "") for line in text_lines(block))
        case doc.Bullets(items):
            for item in items:
                address = f" ({item.address})" if item.address else ""
                yield from _wrapped(f"- {item.lead}{address}{item.rest}", "", screen)
        case doc.Table():
            yield from _wrapped(block.caption, "bold", screen)
            yield from _table(block, notation, screen)


def _wrapped(text: str, style: str, screen: Screen) -> list[Styled]:
    width = screen.width or len(text) + 1
    return [
        (line, style) for line in wrap(text, width, break_long_words=False, break_on_hyphens=False)
    ]


def _table(table: doc.Table, notation: Notation, screen: Screen) -> Iterator[Styled]:
    first_numbers = next((i for i in range(len(table.columns)) if holds(table, i, doc.Number)), 0)
    labels = max(1, first_numbers)  # how many columns say what a row is about
    for part, columns in enumerate(_folded(_fitted(table, notation, screen), labels, screen.width)):
        if part:
            yield "", ""
        widths, depth = [c.width for c in columns], max(len(c.heading) for c in columns)
        headings = zip(*[[""] * (depth - len(c.heading)) + c.heading for c in columns])
        yield from ((_row(cells, widths), "dim") for cells in headings)
        for number, cells in enumerate(zip(*[column.cells for column in columns])):
            style = "bold green" if number in table.marked else ""
            yield from ((line, style) for line in _row_lines(cells, widths, screen))


def _row_lines(cells: Sequence[str], widths: list[int], screen: Screen) -> list[str]:
    """A row as one line, or as more if the words of its last cell run off the screen."""
    *first, last = cells
    room = (screen.width or 0) - sum(widths[:-1]) - len(_GAP) * len(cells)
    if room < _NARROWEST_CELL or _width(last) <= room:
        return [_row(cells, widths)]
    start, *rest = wrap(last, room, break_long_words=False, break_on_hyphens=False)
    blanks = [""] * len(first)
    return [_row([*first, start], widths), *(_row([*blanks, more], widths) for more in rest)]


def _row(cells: Sequence[str], widths: list[int]) -> str:
    padded = (cell + " " * (width - _width(cell)) for cell, width in zip(cells, widths))
    return "".join(_GAP + cell for cell in padded).rstrip()


def _width(text: str) -> int:
    """The columns that text takes in a terminal, where a Chinese letter or an emoji takes two."""
    if text.isascii():  # advice does not wait for rich
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def _fitted(table: doc.Table, notation: Notation, screen: Screen) -> list[Column]:
    """The columns in the roomiest form that fits: headings wrap first, and then asides go."""
    every, shown = range(len(table.columns)), shown_columns(table)
    bars = [i for i in every if i not in shown]
    for asides, wrap_heading in (True, False), (True, True), (notation.exact, True):
        columns = {i: _column(table, i, notation, asides, wrap_heading) for i in shown}
        spare = (screen.width or 10**9) - _span(list(columns.values())) - len(bars) * len(_GAP)
        if spare >= _ROOMY_BAR * len(bars):
            break
    for i in bars:
        length = max(_SHORTEST_BAR, min(_LONGEST_BAR, spare // len(bars)))
        columns[i] = Column([], [_bar(row[i], length, screen.unicode) for row in table.rows])
    return [columns[i] for i in every]


def _column(
    table: doc.Table, i: int, notation: Notation, asides: bool, wrap_heading: bool
) -> Column:
    """A column in which numbers line up on their decimal points, and their asides line up too."""
    name, cells = table.columns[i], [row[i] for row in table.rows]
    parts = [
        notation.parts(c) if isinstance(c, doc.Number) else (notation.cell(c), "") for c in cells
    ]
    before_point = [_before_the_point(cell, text) for cell, (text, _) in zip(cells, parts)]
    widest = max(before_point, default=0)
    mains = [" " * (widest - n) + text if n else text for n, (text, _) in zip(before_point, parts)]
    room = max((len(main) for main, (_, aside) in zip(mains, parts) if aside), default=0)
    texts = [
        f"{main:<{room}} ({aside})" if aside and asides else main
        for main, (_, aside) in zip(mains, parts)
    ]
    width = max([1, *map(len, texts), *map(len, name.split())])
    return Column(wrap(name, width, break_on_hyphens=False) if wrap_heading else [name], texts)


def _before_the_point(cell: doc.Cell, text: str) -> int:
    """How many characters of a number stand before its decimal point. Other cells have 0."""
    found = _WHOLE_PART.match(text) if isinstance(cell, doc.Number | int) else None
    return len(found[0]) if found else 0


def _bar(cell: doc.Cell, length: int, unicode: bool) -> str:
    if not isinstance(cell, doc.Bar) or not cell.length:
        return ""
    eighths = max(1, round(cell.length * length * 8))
    if unicode:
        return ("\u2588" * (eighths // 8) + _EIGHTHS[eighths % 8]).rstrip()
    return "#" * ((eighths + 4) // 8) or "."


def _span(columns: list[Column]) -> int:
    return sum(len(_GAP) + column.width for column in columns)


def _folded(columns: list[Column], labels: int, width: int | None) -> Iterator[list[Column]]:
    """Split columns into tables that fit. Each repeats the first `labels` columns, if they fit."""
    run = columns[:2]
    for number, column in enumerate(columns[2:], 2):
        if width and _span([*run, column]) > width:
            yield run
            run = columns[: min(labels, number - 1)]
            while len(run) > 1 and _span([*run, column]) > width:
                run.pop(0)
        run.append(column)
    yield run


def screen_width() -> int | None:
    """The width to write for: COLUMNS, or else the terminal's. None for a pipe or a file."""
    columns = os.environ.get("COLUMNS", "")
    if columns.isascii() and columns.isdigit() and int(columns[:9]):
        return max(int(columns[:9]), 20)
    try:
        return max(os.get_terminal_size(sys.stdout.fileno()).columns or 80, 20)
    except (OSError, ValueError):
        return None
