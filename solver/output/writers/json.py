"""JSON: a result's public fields, with exact numbers as strings."""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import fields, is_dataclass
from fractions import Fraction
from typing import Any

from solver.numerals import exact, listed
from solver.output.document import Citable, Document
from solver.output.notation import Notation
from solver.version import __version__

SCHEMA = 1


def write(document: Document, notation: Notation) -> str:
    result = document.result
    data = plain(members(result), notation.in_full) | {"settings": plain(result.settings)}
    if document.cited:
        data["citation"] = result.citation()
    lines = (f"  {json.dumps(key)}: {_laid_out(value)}" for key, value in data.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def members(result: Citable) -> dict[str, object]:
    """What the JSON of a result holds, with the values still as Python has them."""
    about = {"schema": SCHEMA, "version": __version__, "settings": result.settings}
    return about | dict(public_fields(result))


def key_name(key: object) -> str:
    """A mapping's key as JSON has it: `(1, 1)` is `"1,1"`."""
    return listed(key if isinstance(key, tuple) else [key])


def _laid_out(value: object) -> str:
    """A member's value, with one line for each entry if it is a list or an object."""
    if isinstance(value, list) and value:
        return "[\n" + ",\n".join(f"    {json.dumps(item)}" for item in value) + "\n  ]"
    if isinstance(value, dict) and value:
        entries = (f"    {json.dumps(key)}: {json.dumps(item)}" for key, item in value.items())
        return "{\n" + ",\n".join(entries) + "\n  }"
    return json.dumps(value)


def plain(value: object, number: Callable[[Fraction], str] = exact) -> Any:
    """A value in JSON's own types. A fraction is `"7/12"`."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, tuple | list):
        return [plain(item, number) for item in value]
    if isinstance(value, Fraction):
        return number(value)
    if isinstance(value, Mapping):
        return {key_name(key): plain(item, number) for key, item in value.items()}
    if is_dataclass(value):
        return {name: plain(item, number) for name, item in public_fields(value)}
    return str(value)


def public_fields(instance: Any) -> Iterator[tuple[str, object]]:
    """A dataclass's fields, less `internal` ones, and `optional` ones that are None."""
    for field in fields(instance):
        if "internal" in field.metadata:
            continue
        value = getattr(instance, field.name)
        if value is not None or "optional" not in field.metadata:
            yield field.name, value
