"""A document in any format. Only the writer that is needed is loaded."""

from solver.output.document import Document
from solver.output.notation import Notation


def write(document: Document, format: str, notation: Notation | None = None) -> str:
    """The document in one of the formats that are text."""
    match format:
        case "json":
            from solver.output.writers.json import write as writer
        case "csv":
            from solver.output.writers.csv import write as writer
        case "markdown":
            from solver.output.writers.markdown import write as writer
        case "latex":
            from solver.output.writers.latex import write as writer
        case "html":
            from solver.output.writers.html import write as writer
        case _:
            from solver.output.writers.text import write as writer
    return writer(document, notation or Notation())


def file_content(document: Document, format: str, notation: Notation | None = None) -> str | bytes:
    """The document in any format. A workbook is bytes, and the others are text."""
    if document.own_writer and (
        content := document.own_writer(format, notation or Notation(), document.cited)
    ):
        return content
    if format != "xlsx":
        return write(document, format, notation)
    from solver.output.writers.xlsx import workbook

    return workbook(document, notation or Notation())
