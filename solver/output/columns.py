"""A document's records as one flat table, for CSV and for workbooks."""

from fractions import Fraction
from typing import NamedTuple

from solver.output.document import Document, Number, Record


class Rounded(NamedTuple):
    """A number in a decimal column."""

    value: Fraction


Field = str | int | Fraction | Rounded | None


def flat_table(document: Document) -> tuple[list[str], list[list[Field]]]:
    """The column names and the rows. Each exact column `x` has a twin, `x_decimal`."""
    records = list(document.records())
    sample = [document.header] if document.header and not records else records
    rows, twins = [_fields(record) for record in records], list(map(_last_twins, records))
    names = {name: None for record in sample for name in _fields(record)}
    if document.cited:
        rows, twins, names = rows or [{}], twins or [{}], names | {"citation": None}
        rows[0]["citation"] = document.result.citation()
    names |= {name: None for record in sample for name in _last_twins(record)}
    whole = (row | more for row, more in zip(rows, twins, strict=True))
    return list(names), [[row.get(name) for name in names] for row in whole]


def _fields(record: Record) -> dict[str, Field]:
    """A Number has its twin beside it."""
    fields: dict[str, Field] = {}
    for name, value in record.items():
        if isinstance(value, Number):
            fields |= {name: value.value, f"{name}_decimal": Rounded(value.value)}
        else:
            fields[name] = value
    return fields


def _last_twins(record: Record) -> dict[str, Field]:
    """The twins of scores come last, for scripts that count on the places of the other columns."""
    return {f"{name}_decimal": Rounded(v) for name, v in record.items() if isinstance(v, Fraction)}
