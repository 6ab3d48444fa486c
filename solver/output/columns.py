"""A document's records as one flat table, for CSV and for workbooks.

Each exact column `x` has a rounded twin, `x_decimal`. The twin of a Number stands beside it. The
twins of plain fractions, such as scores, come last, as scripts count on the other columns' places:

    score,chance,chance_decimal,score_decimal
    15/2,1/4,0.25,7.5
"""

from fractions import Fraction
from typing import NamedTuple

from solver.output.document import Document, Number, Record


class Rounded(NamedTuple):
    """A number in a decimal column."""

    value: Fraction


Field = str | int | Fraction | Rounded | None


def flat_table(document: Document) -> tuple[list[str], list[list[Field]]]:
    """The column names and the rows. A citation has a column too, filled in the first row."""
    records = list(document.records())
    samples = [document.header] if document.header and not records else records
    names = {name: None for record in samples for name in _fields(record)}
    rows = [_fields(record) | _fraction_twins(record) for record in records]
    if document.cited:
        names["citation"] = None
        rows = rows or [{}]
        rows[0]["citation"] = document.result.citation()
    names |= {name: None for record in samples for name in _fraction_twins(record)}
    order = sorted(names, key=lambda name: name.removesuffix("_decimal") in document.last_columns)
    return order, [[row.get(name) for name in order] for row in rows]


def _fields(record: Record) -> dict[str, Field]:
    """A record's fields, with each Number followed by its twin."""
    fields: dict[str, Field] = {}
    for name, value in record.items():
        if isinstance(value, Number):
            fields |= {name: value.value, f"{name}_decimal": Rounded(value.value)}
        else:
            fields[name] = value
    return fields


def _fraction_twins(record: Record) -> dict[str, Field]:
    return {f"{name}_decimal": Rounded(v) for name, v in record.items() if isinstance(v, Fraction)}
