"""The CSV table as an xlsx workbook. Its cells have types, so `7/2` is not read as a date."""

from datetime import datetime
from fractions import Fraction
from io import BytesIO

from xlsxwriter import Workbook

from solver.errors import QuestionError
from solver.numerals import exact
from solver.output.columns import Field, Rounded, flat_table
from solver.output.document import Document

_MOST_ROWS, _MOST_COLUMNS, _MOST_CHARACTERS = 1_048_575, 16_384, 32_767  # the format's own limits
_LARGEST_WHOLE = 10**15  # a spreadsheet keeps 15 digits


def workbook(document: Document) -> bytes:
    names, rows = flat_table(document)
    if len(rows) > _MOST_ROWS or len(names) > _MOST_COLUMNS:
        raise QuestionError("--format xlsx: this table is too large for a sheet. Use --format csv.")
    file = BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})  # the same question, the same bytes
        sheet, as_text = book.add_worksheet(), book.add_format({"num_format": "@"})
        sheet.write_row(0, 0, names, book.add_format({"bold": True}))
        for row, fields in enumerate(rows, 1):
            for column, cell in enumerate(map(_cell, fields)):
                if isinstance(cell, str):
                    sheet.write_string(row, column, cell, as_text)
                else:
                    sheet.write(row, column, cell)
        sheet.freeze_panes(1, 0)
        sheet.set_column(0, len(names) - 1, 16)
    return file.getvalue()


def _cell(field: Field) -> str | float | None:
    """A number where a spreadsheet can hold it, and otherwise text."""
    if isinstance(field, Rounded):
        return float(field.value) if abs(field.value) < 1e300 else "too large for a cell"
    if isinstance(field, Fraction | int) and not isinstance(field, bool):
        if field.denominator == 1 and abs(field.numerator) < _LARGEST_WHOLE:
            return int(field)
        field = exact(field)
    if isinstance(field, str) and len(field) > _MOST_CHARACTERS:
        return "too long for a cell: see --format csv"
    return field
