"""How numbers are shown to people."""

from fractions import Fraction
from typing import NamedTuple

from solver.numerals import decimal, digits, exact
from solver.output.document import Bar, Cell, Number, Paragraph, Table

_SHORT = 10_000  # a fraction with a smaller denominator stands beside its decimal
_SMALL = Fraction(1, 50)  # a smaller chance is also given as "1 in N"


class Notation(NamedTuple):
    places: int | None = None
    exact: bool = False

    def parts(self, number: Number) -> tuple[str, str]:
        """The rounded number, and what stands beside it."""
        value = number.value
        usual = number.places if number.places is not None else 2 if number.chance else 4
        places = usual if self.places is None else self.places
        if value.denominator == 1:
            return exact(value * 100) + "%" if number.chance else exact(value), ""
        short = value.denominator < _SHORT and abs(value.numerator) < 100 * _SHORT
        asides = [exact(value)] if self.exact or (short and not number.bare) else []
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
        """Bars are for a writer to draw."""
        if isinstance(cell, Number):
            return self.number(cell)
        return "" if isinstance(cell, Bar) else str(cell)

    def sentence(self, paragraph: Paragraph) -> str:
        return "".join(map(self.cell, paragraph.parts))

    def grid(self, table: Table) -> tuple[list[str], list[list[str]], list[bool]]:
        """A table's headings and cells as text, without its bars, and which columns are numbers."""
        shown = [i for i in range(len(table.columns)) if not holds(table, i, Bar)]
        rows = [[self.cell(row[i]) for i in shown] for row in table.rows]
        numeric = [holds(table, i, Number) or holds(table, i, int) for i in shown]
        return [table.columns[i] for i in shown], rows, numeric


def holds(table: Table, column: int, kind: type) -> bool:
    return any(isinstance(row[column], kind) for row in table.rows)


def _amount(value: Fraction, places: int, trim: bool) -> str:
    """Something is never shown as nothing."""
    text = decimal(value, places)
    if not text.strip("0."):
        step = decimal(Fraction(1, 10**places), places)
        return f"<{step}" if value > 0 else f">-{step}"
    return text.rstrip("0") if trim and 10**places % value.denominator == 0 else text


def _percent(chance: Fraction, places: int) -> str:
    """A chance that is not 0 or 1 is never shown as one."""
    if 0 < 200 * (1 - chance) * 10**places <= 1:
        return f">{decimal(100 - Fraction(1, 10**places), places)}%"
    return _amount(100 * chance, places, trim=False) + "%"


def _large(number: Fraction) -> str:
    whole = round(number)
    if whole < 10**12:
        return f"{whole:,}"
    exponent = len(digits(whole)) - 1
    return f"{decimal(number / 10**exponent, 1)}e{exponent}"
