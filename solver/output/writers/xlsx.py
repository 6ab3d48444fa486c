"""The CSV table as an xlsx workbook. Its cells have types, so `7/2` is not read as a date."""

import re
from datetime import datetime
from fractions import Fraction
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from openpyxl import Workbook
from openpyxl.writer.excel import ExcelWriter

from solver.errors import QuestionError
from solver.output.columns import Field, Rounded, flat_table
from solver.output.document import Document
from solver.output.notation import Notation

_MOST_ROWS, _MOST_COLUMNS, _MOST_CHARACTERS = 1_048_575, 16_384, 32_767  # the format's own limits
_LARGEST_WHOLE = 10**15  # a spreadsheet keeps 15 digits
# What XML cannot hold is written as _x0001_, and so is the start of text that looks like that.
_ESCAPED = re.compile(r"[\0-\b\v-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def workbook(document: Document, notation: Notation) -> bytes:
    names, rows = flat_table(document)
    if len(rows) > _MOST_ROWS or len(names) > _MOST_COLUMNS:
        raise QuestionError("--format xlsx: this table is too large for a sheet. Use --format csv.")
    book, written, file = Workbook(), BytesIO(), BytesIO()
    sheet = book.worksheets[0]
    table: list[list[Field]] = [list(names), *rows]
    for row, fields in enumerate(table, 1):
        for column, field in enumerate(fields, 1):
            cell = sheet.cell(row, column, value := _cell(field, notation))
            if isinstance(value, str):  # or one that begins with = would be a formula
                cell.data_type, cell.number_format = "s", "@"
    sheet.freeze_panes, sheet.sheet_format.defaultColWidth = "A2", 16
    # No date is kept, in the workbook or in its zip file, so the bytes are always the same.
    book.properties.created = book.properties.modified = datetime(2000, 1, 1)
    ExcelWriter(book, ZipFile(written, "w")).save()
    with ZipFile(written) as dated, ZipFile(file, "w") as undated:
        for name in dated.namelist():
            undated.writestr(ZipInfo(name), dated.read(name), ZIP_DEFLATED)
    return file.getvalue()


def _cell(field: Field, notation: Notation) -> str | float | None:
    """A number where a spreadsheet can hold it, and otherwise text."""
    if isinstance(field, Rounded):
        return float(field.value) if abs(field.value) < 1e300 else "too large for a cell"
    if isinstance(field, Fraction | int) and not isinstance(field, bool):
        if field.denominator == 1 and abs(field.numerator) < _LARGEST_WHOLE:
            return int(field)
        field = notation.in_full(field)
    if not isinstance(field, str):
        return field
    text = _ESCAPED.sub(lambda found: f"_x{ord(found[0]):04X}_", field)
    return text if len(text) <= _MOST_CHARACTERS else "too long for a cell: see --format csv"
