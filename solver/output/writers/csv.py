"""CSV: a document's records as one flat table, with exact numbers such as `7/12` kept whole."""

import csv
from io import StringIO

from solver.numerals import decimal
from solver.output.columns import Field, Rounded, flat_table
from solver.output.document import Document
from solver.output.notation import Notation

_PLACES = 10


def write(document: Document, notation: Notation) -> str:
    places = _PLACES if notation.places is None else notation.places
    names, rows = flat_table(document)
    text = StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(names)
    writer.writerows([_text(field, places, notation) for field in row] for row in rows)
    return text.getvalue()


def _text(field: Field, places: int, notation: Notation) -> str:
    if isinstance(field, str):  # a spreadsheet would run text that starts like a formula
        return "'" + field if field.startswith(("=", "+", "-", "@", "\t", "\r")) else field
    if isinstance(field, bool):
        return str(field).lower()
    if isinstance(field, Rounded):
        return decimal(field.value, places)
    return "" if field is None else notation.in_full(field)
