"""What all results share: they are frozen, say what was asked, and can be cited."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from math import inf
from typing import Any

from solver.answers.question import Question
from solver.errors import QuestionError
from solver.game.frozen import FrozenDict
from solver.numerals import decimal, exact
from solver.options.catalog import OUTPUT
from solver.options.output import Output, read_output
from solver.options.readers import canonical
from solver.output.columns import Field, Rounded, flat_table
from solver.output.document import Document
from solver.output.formats import write
from solver.output.notation import Notation
from solver.output.wording import in_words
from solver.version import __version__

OPTIONAL = {"optional": True}  # field metadata: JSON leaves the key out where the value is None
INTERNAL = {"internal": True}  # field metadata: for the package itself, so JSON leaves it out
# A fraction with its decimal beside it, as `cited` gives it. The group is the decimal.
_ANY_FRACTION = r"-?[0-9]+/[0-9]+ \((-?[0-9.]+)\)"
_LONG_FRACTION = r"-?[0-9]+/[0-9]{5,} \((-?[0-9.]+)\)"
_CITED_BITS = 200  # a longer fraction is cited as a decimal


@dataclass(frozen=True, repr=False)
class Result:
    """The base of every answer. Of its attributes, those that the manual names are public."""

    question: Question = field(compare=False, metadata=INTERNAL)

    @property
    def settings(self) -> Mapping[str, object]:
        """All that was assumed."""
        return FrozenDict(self.question.settings())

    @property
    def notes(self) -> tuple[str, ...]:
        """Remarks on options that could not affect the answer."""
        return self.question.notes

    def headline(self) -> str:
        """The answer in a few words, for the citation."""
        raise NotImplementedError

    def document(self) -> Document:
        """The answer as blocks for people and as rows for programs."""
        raise NotImplementedError

    def failed(self) -> bool:
        """Whether this is a check that did not pass."""
        return False

    @property
    def in_floats(self) -> bool:
        """Whether the values were worked out in floating point."""
        return self.question.setup.in_floats

    def notation(self, output: Output) -> Notation:
        if output.exact and self.in_floats:
            raise QuestionError("--exact: these values are in floats, and have no exact fraction.")
        return Notation(output.digits, output.exact, self.in_floats)

    def citation(self) -> str:
        """One line with the value, the rules, the version and the command that reproduces it."""
        headline, about = self.headline(), in_words(self.question.setup)
        if self.in_floats:
            headline = re.sub(_ANY_FRACTION, r"\1", headline) + ", in floating point"
        return citation_line(f"{headline}. {about}", self.question.command_line())

    def render(
        self,
        format: str = "text",
        *,
        digits: int | None = None,
        exact: bool = False,
        cite: bool = False,
    ) -> str:
        """What the command writes: as text, json, csv, markdown, latex or html."""
        if canonical(format) == "xlsx":
            raise QuestionError("render gives text, and a workbook is none. Use csv, or rows().")
        arguments = {"format": format, "digits": digits, "exact": exact, "cite": cite}
        output = read_output(OUTPUT, {"unlimited": self.question.setup.unlimited, **arguments})
        document = self.document().with_citation() if output.cite else self.document()
        return write(document, output.format, self.notation(output))

    def rows(self) -> list[dict[str, Any]]:
        """The rows of the CSV, for `pandas.DataFrame`. Exact columns hold fractions, and those
        that end in `_decimal` hold floats."""
        names, table = flat_table(self.document())
        return [dict(zip(names, map(_cell, row), strict=True)) for row in table]

    def __repr__(self) -> str:
        from textwrap import shorten

        headline = re.sub(_LONG_FRACTION, r"\1", self.headline()).replace(" (rounded)", "")
        return f"<{type(self).__name__}: {shorten(headline, 160, placeholder=' ...')}>"

    def _repr_html_(self) -> str | None:
        return self.render("html")


def citation_line(statement: str, command: str) -> str:
    return f"{statement}. scc-solve {__version__}: {command}"


def cited(value: Fraction) -> str:
    """A value for a citation: exact, with a decimal beside it, or to 12 places if it is long."""
    if value.denominator.bit_length() > _CITED_BITS:
        return f"{decimal(value, 12)} (rounded)"
    return exact(value) if value.denominator == 1 else f"{exact(value)} ({decimal(value, 6)})"


def _cell(field: Field) -> object:
    return _as_float(field.value) if isinstance(field, Rounded) else field


def _as_float(value: Fraction) -> float:
    try:
        return float(value)
    except OverflowError:
        return inf if value > 0 else -inf
