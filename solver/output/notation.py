"""How numbers are shown to people: rounded, with an exact aside where that is short.

    7.9722 (287/36)    58.33% (7/12)    0.46% (1 in 216)

Rounding never turns something into nothing, or a chance into a certainty. Such numbers are shown
as bounds: `<0.0001`, `>-0.0001`, `>99.99%`.
"""

from fractions import Fraction
from typing import NamedTuple

from solver.numerals import decimal, decimal_places, digits, exact
from solver.output.document import Bar, Cell, Number, Paragraph, Table

_SHORT = 10_000  # a fraction with a smaller denominator stands beside its decimal
_SMALL = Fraction(1, 50)  # a smaller chance is also given as "1 in N"


class Notation(NamedTuple):
    """What the reader asked for with --digits and --exact.

    In an answer that is `in_floats`, a decimal is only near the true value, so it is never written
    as a fraction.
    """

    places: int | None = None
    exact: bool = False
    in_floats: bool = False

    def in_full(self, value: Fraction | int) -> str:
        """A number for a program to read: `287/36`, or from floats `0.3333335574466`."""
        places = decimal_places(value) if self.in_floats else None
        return exact(value) if places is None else decimal(value, places)

    def parts(self, number: Number) -> tuple[str, str]:
        """The rounded number and its aside, which may be empty: `("58.33%", "7/12")`."""
        value, usual = number.value, 2 if number.chance else 4
        places = next(each for each in (self.places, number.places, usual) if each is not None)
        if number.signed and value > 0:
            main, aside = self.parts(number._replace(signed=False))
            return f"+{main}" if main[0].isdigit() else main, aside
        if value.denominator == 1:
            return exact(value * 100) + "%" if number.chance else exact(value), ""
        short = value.denominator < _SHORT and abs(value.numerator) < 100 * _SHORT
        is_float = self.in_floats and decimal_places(value) is not None
        shows_fraction = (self.exact or (short and not number.bare)) and not is_float
        asides = [exact(value)] if shows_fraction else []
        if not number.chance:
            return _amount(value, places, trim=self.places is None), "".join(asides)
        if 0 < value < _SMALL and not number.bare:
            one_in = f"1 in {_large(1 / value)}"
            asides = [one_in] if value.numerator == 1 and not self.exact else [*asides, one_in]
        return _percent(value, places), ", ".join(asides)

    def number(self, number: Number) -> str:
        main, aside = self.parts(number)
        return f"{main} ({aside})" if aside else main

    def cell(self, cell: Cell) -> str:
        """A cell as text. A bar has none: a writer draws it, or leaves it out."""
        if isinstance(cell, Number):
            return self.number(cell)
        return "" if isinstance(cell, Bar) else str(cell)

    def sentence(self, paragraph: Paragraph) -> str:
        return "".join(map(self.cell, paragraph.parts))

    def grid(self, table: Table) -> tuple[list[str], list[list[str]], list[bool]]:
        """A table's headings and cells as text, without its bars, and which columns are numbers."""
        shown = shown_columns(table)
        rows = [[self.cell(row[i]) for i in shown] for row in table.rows]
        return [table.columns[i] for i in shown], rows, list(shown.values())


def shown_columns(table: Table) -> dict[int, bool]:
    """The index of each column that is not of bars, and whether it is of numbers."""
    return {
        i: holds(table, i, Number) or holds(table, i, int)
        for i in range(len(table.columns))
        if not holds(table, i, Bar)
    }


def holds(table: Table, column: int, kind: type) -> bool:
    """Whether any cell of a column is of this kind."""
    return any(isinstance(row[column], kind) for row in table.rows)


def _amount(value: Fraction, places: int, trim: bool) -> str:
    """A number other than 0. With `trim`, 7.5000 is 7.5 if that is exact."""
    if 2 * abs(value.numerator) * 10**places < value.denominator:  # it would round to 0
        step = decimal(Fraction(1, 10**places), places)
        return f"<{step}" if value > 0 else f">-{step}"
    text = decimal(value, places)
    return text.rstrip("0") if trim and 10**places % value.denominator == 0 else text


def _percent(chance: Fraction, places: int) -> str:
    if 0 < 200 * (1 - chance) * 10**places <= 1:  # it would round up to 100%
        return f">{decimal(100 - Fraction(1, 10**places), places)}%"
    return _amount(100 * chance, places, trim=False) + "%"


def _large(number: Fraction) -> str:
    """`3,333,333`, or past twelve digits `3.3e12`."""
    whole = round(number)
    if whole < 10**12:
        return f"{whole:,}"
    exponent = len(digits(whole)) - 1
    return f"{decimal(number / 10**exponent, 1)}e{exponent}"
