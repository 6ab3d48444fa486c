"""A document's records as one flat table, for CSV and for workbooks.

Beside each exact column `x` stands a rounded one, `x_decimal`:

    score,score_decimal,chance,chance_decimal
    15/2,7.5,1/4,0.25
"""

from fractions import Fraction
from typing import NamedTuple

from solver.output.document import Document, Number, Record


class Rounded(NamedTuple):
    """A number in a decimal column."""

    value: Fraction


Field = str | int | Fraction | Rounded | None


def flat_table(document: Document) -> tuple[list[str], list[list[Field]]]:
    """The column names and the rows. A citation has the last column, filled in the first row."""
    rows = list(map(_fields, document.records()))
    names = {name: None for row in rows or [_fields(document.header or {})] for name in row}
    if document.cited:
        names["citation"], rows = None, rows or [{}]
        rows[0]["citation"] = document.result.citation()
    return list(names), [[row.get(name) for name in names] for row in rows]


def _fields(record: Record) -> dict[str, Field]:
    fields: dict[str, Field] = {}
    for name, cell in record.items():
        fields[name] = value = cell.value if isinstance(cell, Number) else cell
        if isinstance(value, Fraction):
            fields[f"{name}_decimal"] = Rounded(value)
    return fields
