"""Results become one document, and a small writer turns that into each format."""

from importlib import import_module

from solver.questions.result import Result
from solver.report.document import Document, Line
from solver.report.notation import Notation


def view(result: Result, cite: bool = False) -> Document:
    """The view of a result is in the module of `views` that is named after its command."""
    document: Document = import_module(f"solver.report.views.{result._asked.command}").view(result)
    if cite and not document.cited:
        return document._replace(blocks=[*document.blocks, Line(result.citation())], cited=True)
    return document


def write(document: Document, format: str, notation: Notation | None = None) -> str:
    """Each format's writer is the module of `writers` with its name."""
    writer = import_module(f"solver.report.writers.{format}")
    text: str = writer.write(document, notation or Notation())
    return text


def file_content(document: Document, format: str, notation: Notation | None = None) -> str | bytes:
    """As `write`, and for the one format that is not text too."""
    if format != "xlsx":
        return write(document, format, notation)
    from solver.report.workbook import workbook

    return workbook(document)


def render(result: Result, format: str, notation: Notation | None = None) -> str:
    return write(view(result), format, notation)
