"""JSON: a result's public fields, with exact numbers as strings."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from fractions import Fraction
from typing import Any

from solver.numerals import exact, listed
from solver.output.document import Document
from solver.output.notation import Notation
from solver.version import __version__

SCHEMA = 1


def write(document: Document, notation: Notation) -> str:
    result = document.result
    data = {"schema": SCHEMA, "version": __version__, "settings": plain(result.settings)}
    data |= plain(result)
    if document.cited:
        data["citation"] = result.citation()
    members = (f"  {json.dumps(key)}: {_laid_out(value)}" for key, value in data.items())
    return "{\n" + ",\n".join(members) + "\n}\n"


def _laid_out(value: object) -> str:
    """A member's value, with one line for each entry if it is a list or an object."""
    if isinstance(value, list) and value:
        return "[\n" + ",\n".join(f"    {json.dumps(item)}" for item in value) + "\n  ]"
    if isinstance(value, dict) and value:
        entries = (f"    {json.dumps(key)}: {json.dumps(item)}" for key, item in value.items())
        return "{\n" + ",\n".join(entries) + "\n  }"
    return json.dumps(value)


def plain(value: object) -> Any:
    """A value in JSON's own types. A fraction is `"7/12"`, and the key `(1, 1)` is `"1,1"`."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    if isinstance(value, Fraction):
        return exact(value)
    if isinstance(value, Mapping):
        return {
            listed(key if isinstance(key, tuple) else [key]): plain(item)
            for key, item in value.items()
        }
    if is_dataclass(value):
        return {name: plain(item) for name, item in _public_fields(value)}
    return str(value)


def _public_fields(instance: Any) -> Iterator[tuple[str, object]]:
    """A dataclass's fields, less private and `internal` ones, and `optional` ones that are None."""
    for field in fields(instance):
        if field.name.startswith("_") or "internal" in field.metadata:
            continue
        value = getattr(instance, field.name)
        if value is not None or "optional" not in field.metadata:
            yield field.name, value
