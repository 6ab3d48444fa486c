"""The Output options."""

import os
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from solver.options.catalog import FORMAT_SUFFIXES, Option
from solver.options.given import Given, read_value
from solver.options.rules_file import RulesFile
from solver.options.values import shown

_MOST_DIGITS = 1000
_NOT_WRITTEN = (".pdf", ".png", ".svg", ".jpg", ".jpeg", ".doc", ".docx", ".odt", ".xls", ".ods")
_AS_TEXT = "use --format text"


class Output(NamedTuple):
    format: str
    path: str | None
    digits: int | None
    exact: bool
    cite: bool
    notes: list[str]


def read_output(options: tuple[Option, ...], arguments: Mapping[str, object]) -> Output:
    """The options that say how to write an answer, from the arguments or their rules file."""
    unlimited, given = bool(arguments.get("unlimited")), Given()
    sources = [(dict(arguments), "")]
    if isinstance(file := arguments.get("rules"), RulesFile):
        sources.append((dict(file.pairs), f" (in {shown(file.path)})"))
    for option in options:
        for values, where in sources:
            if values.get(option.name) is not None and option.name not in given:
                given.put(option.name, *read_value(option, values[option.name], unlimited, where))
    format = given.get("format") or format_of_file(given.get("output"), options) or "text"
    if "format" not in given and format == "text" and any(o.name == "format" for o in options):
        _note_other_suffix(given)
    if format == "json":
        given.drop_unused("on JSON, which is always exact", "digits", "exact", cure=_AS_TEXT)
    elif format == "csv":
        given.drop_unused("on CSV, which always has an exact column", "exact", cure=_AS_TEXT)
    elif format == "xlsx":
        where = "on a workbook, which has both numbers and fractions"
        given.drop_unused(where, "digits", "exact", cure=_AS_TEXT)
        if "output" not in given:
            raise given.refusal("format", "a workbook needs a file. Add --output table.xlsx.")
    if given.get("digits", 0) > _MOST_DIGITS and not unlimited:
        reason = f"past the limit of {_MOST_DIGITS}. Use --exact, or lift it with --unlimited."
        raise given.refusal("digits", reason)
    exact, cite = given.get("exact", False), given.get("cite", False)
    return Output(format, given.get("output"), given.get("digits"), exact, cite, given.notes)


def _note_other_suffix(given: Given) -> None:
    if given.get("output", "").lower().endswith(_NOT_WRITTEN):
        given.notes.append(
            f"{given.quote('output')}: this command has no such format, so the file is plain text. "
            "For a page to print, end the name in .html. For a picture, use plot."
        )


def format_of_file(path: object, options: Iterable[Option]) -> str | None:
    """The format that a file's suffix names, if it is one that these options offer."""
    suffix = os.path.splitext(str(path))[1][1:].lower()
    format = FORMAT_SUFFIXES.get(suffix, suffix)
    return format if any(o.name == "format" and format in o.choices for o in options) else None
