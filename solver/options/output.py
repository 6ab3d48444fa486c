"""The Output options."""

from collections.abc import Mapping
from typing import NamedTuple

from solver.options.catalog import Option
from solver.options.given import Given, read_value
from solver.options.rules_file import RulesFile
from solver.options.values import shown

_MOST_DIGITS = 1000
_SUFFIXES = {"md": "markdown", "tex": "latex", "mmd": "mermaid"} | {
    name: name for name in ("json", "csv", "html", "graphml", "prism")
}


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
    format = given.get("format", "text")
    if format == "json":
        given.drop_unused("on JSON, which is always exact", "digits", "exact")
    elif format == "csv":
        given.drop_unused("on CSV, which always has an exact column", "exact")
    if given.get("digits", 0) > _MOST_DIGITS and not unlimited:
        reason = f"past the limit of {_MOST_DIGITS}. Use --exact, or lift it with --unlimited."
        raise given.refusal("digits", reason)
    _note_suffix(given, arguments)
    exact, cite = given.get("exact", False), given.get("cite", False)
    return Output(format, given.get("output"), given.get("digits"), exact, cite, given.notes)


def _note_suffix(given: Given, arguments: Mapping[str, object]) -> None:
    meant = _SUFFIXES.get(given.get("output", "").rpartition(".")[2].lower())
    if meant and "format" not in given and "format" not in arguments:
        given.notes.append(
            f"{given.quote('output')} does not set the format. Add --format {meant}."
        )
