"""CSV: one flat table. Each Number has an exact column and a decimal one."""

import csv
from fractions import Fraction
from io import StringIO

from solver.game.numerals import decimal, exact
from solver.report.document import Document, Number
from solver.report.notation import Notation

_PLACES = 10


def write(document: Document, notation: Notation) -> str:
    places = _PLACES if notation.places is None else notation.places
    rows = []
    for record in document.records():
        row: dict[str, str] = {}
        for name, value in record.items():
            if isinstance(value, Number):
                row |= {name: exact(value.value), f"{name}_decimal": decimal(value.value, places)}
            else:
                row[name] = _field(value)
        rows.append(row)
    if document.cited:
        rows = rows or [{}]
        rows[0]["citation"] = _field(document.result.citation())
    text = StringIO()
    writer = csv.DictWriter(text, {name: None for row in rows for name in row}, lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def _field(value: str | int | Fraction | None) -> str:
    if isinstance(value, str):  # a spreadsheet would run text that starts like a formula
        return "'" + value if value.startswith(("=", "+", "-", "@", "\t", "\r")) else value
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else exact(value)
