"""The Output options."""

import os
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from solver.limits.refusal import past_limit
from solver.options.catalog import FORMAT_SUFFIXES, Option
from solver.options.given import Given, read_setting
from solver.options.rules_file import RulesFile

_MOST_DIGITS = 1000
_NOT_WRITTEN = (".pdf", ".png", ".svg", ".jpg", ".jpeg", ".doc", ".docx", ".odt", ".xls", ".ods")
_AS_TEXT = "use --format text"


class Output(NamedTuple):
    format: str
    path: str | None
    digits: int | None
    exact: bool
    cite: bool
    pick: str | None
    notes: tuple[str, ...]


def read_output(options: tuple[Option, ...], arguments: Mapping[str, object]) -> Output:
    """The options that say how to write an answer, from the arguments or their rules file."""
    unlimited, given = bool(arguments.get("unlimited")), Given()
    file = arguments.get("rules")
    for option in options:
        if (typed := arguments.get(option.name)) is not None:
            given.add(option.name, read_setting(option, typed, unlimited))
        elif isinstance(file, RulesFile) and option.name in (in_file := dict(file.pairs)):
            given.add(option.name, read_setting(option, in_file[option.name], unlimited, file))
    format = given.text("format") or format_of_file(given.text("output"), options) or "text"
    if "pick" in given:
        if "format" not in given and format != "text":
            given.note("output", ": with --pick the file is plain text, whatever its suffix.")
        others = ["cite"] if format == "text" else ["format", "cite"]
        given.drop_unused("on one figure alone", *others, cure="leave out --pick")
        format = "text"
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
    elif format == "pdf" and "output" not in given:
        raise given.refusal("format", "a PDF needs a file. Add --output card.pdf.")
    if given.whole("digits") > _MOST_DIGITS and not unlimited:
        raise given.refusal("digits", past_limit(str(_MOST_DIGITS), "Use --exact"))
    return Output(
        format,
        path=given.text("output") if "output" in given else None,
        digits=given.whole_or_none("digits"),
        exact=given.switch("exact"),
        cite=given.switch("cite"),
        pick=given.text("pick") if "pick" in given else None,
        notes=given.notes_as_text(),
    )


def _note_other_suffix(given: Given) -> None:
    if given.text("output").lower().endswith(_NOT_WRITTEN):
        given.note(
            "output",
            ": this command has no such format, so the file is plain text. "
            "For a page to print, end the name in .html. For a picture, use plot.",
        )


def format_of_file(path: object, options: Iterable[Option]) -> str | None:
    """The format that a file's suffix names, if it is one that these options offer."""
    suffix = os.path.splitext(str(path))[1][1:].lower()
    format = FORMAT_SUFFIXES.get(suffix, suffix)
    return format if any(o.name == "format" and format in o.choices for o in options) else None
