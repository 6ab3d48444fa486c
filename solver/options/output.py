"""The Output options."""

import os
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from solver.limits.refusal import past_limit
from solver.options.catalog import FORMAT_SUFFIXES, Option
from solver.options.given import Given, read_setting
from solver.options.readers import canonical
from solver.options.rules_file import RulesFile

_MOST_DIGITS = 1000
_NOT_TEXT = ("pdf", "png", "svg", "jpg", "jpeg", "doc", "docx", "odt", "xls", "xlsx", "ods", "tsv")
_FOR_PROGRAMS = {  # each with the options that it has no use for
    "json": ("digits", "exact"),
    "csv": ("exact",),
    "xlsx": ("digits", "exact"),
}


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
    format = _format(given, options)
    given.ignore(*_FOR_PROGRAMS.get(format, ()))
    if format in _NOT_TEXT and "output" not in given:
        raise given.refusal("format", f"this needs a file. Add --output answer.{format}.")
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


def _format(given: Given, options: tuple[Option, ...]) -> str:
    """The format that is typed, or else that of the output's suffix, or else the rules file's."""
    path, is_typed = given.text("output"), "format" in given and not given.from_file("format")
    of_suffix = None if is_typed else format_of_file(path, options)
    format = of_suffix or given.text("format", "text")
    if "pick" in given:
        given.ignore("cite")
        is_table = canonical(given.text("pick")) == "thresholds"
        if format != "text" and not (is_table and format not in _FOR_PROGRAMS):
            given.ignore("format")
            format = "text"
    suffix = _suffix(path)
    has_formats = any(option.name == "format" for option in options)
    if has_formats and suffix in _NOT_TEXT and suffix != format and not is_typed:
        cure = "End the name in .txt or .csv, or in .html for a page to print."
        raise given.refusal("output", f"this answer cannot be written as .{suffix}. {cure}")
    return format


def _suffix(path: object) -> str:
    return os.path.splitext(str(path))[1][1:].lower()


def format_of_file(path: object, options: Iterable[Option]) -> str | None:
    """The format that a file's suffix names, if it is one that these options offer."""
    format = FORMAT_SUFFIXES.get(_suffix(path), _suffix(path))
    return format if any(o.name == "format" and format in o.choices for o in options) else None
