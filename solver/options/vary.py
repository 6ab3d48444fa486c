"""Reading `--vary OPTION=LIST`, or from Python `vary={"rolls": range(1, 6)}`."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import islice
from typing import Any, NamedTuple

from solver.errors import QuestionError
from solver.game.styles import BEST, NICKNAMES
from solver.numerals import exact
from solver.options.catalog import ALIASES, MATCH, ROUND, RULES, Option
from solver.options.given import Given, quoted, read_value
from solver.options.readers import canonical, did_you_mean, number
from solver.options.values import Unreadable, as_list, flat, shown, spelled, spelled_row

MOST_ROWS = 200
TURN_VARIANTS = (
    ("basic",),
    ("shifting-cargo",),
    ("dropping-anchor",),
    ("shifting-cargo", "dropping-anchor"),
)

_OPTIONS = {option.name: option for option in (*RULES, *ROUND, *MATCH) if option.in_files}
_RANGE = r"([^0-9.]*)([0-9/.]+?)\s*\.\.\s*([0-9][0-9/.]*)(?:\s*:\s*(.+))?"


class RowValue(NamedTuple):
    """One row's checked value. Messages quote it as `typed` in --vary, or as an option."""

    value: Any
    quote: str
    typed: str


class Variation(NamedTuple):
    """An option and its value in each row. `optional` rows are left out where they cannot be."""

    name: str
    rows: Iterable[RowValue]
    optional: bool = False


def vary_name(name: str) -> str:
    """An option's name as --vary spells it."""
    return "style" if name == "styles" else name.replace("_", "-")


def variation_of(name: str, values: Iterable[object], optional: bool = False) -> Variation:
    """A variation over values that are checked already."""
    rows = [RowValue(value, quoted(_OPTIONS[name], value), spelled_row(value)) for value in values]
    return Variation(name, rows, optional)


def read_variation(given: Given) -> Variation:
    (key, listing), unlimited = _name_and_values(given.get("vary")), given.get("unlimited", False)
    try:
        option = _option(key)
        if listing is None:
            return variation_of(option.name, _every_value(option), optional=True)
        rows = tuple(islice(_rows(listing), None if unlimited else MOST_ROWS + 1))
    except Unreadable as reason:
        raise given.refusal("vary", str(reason)) from None
    except ValueError:  # Python's own limit on the digits of an integer
        raise given.refusal("vary", "too many digits. Give shorter numbers.") from None
    if len(rows) > MOST_ROWS and not unlimited:
        limit = f"past the limit of {MOST_ROWS} rows. Give fewer, or lift it with --unlimited."
        raise given.refusal("vary", limit)
    return Variation(option.name, (_read_row(option, row, unlimited) for row in rows))


def _name_and_values(vary: object) -> tuple[str, object]:
    if not isinstance(vary, dict):
        key, equals, listing = spelled(vary).partition("=")
        return key, listing if equals else None
    if len(vary) != 1:
        raise QuestionError("--vary: give one option, as in {'rolls': [1, 2, 3]}.")
    ((key, values),) = vary.items()
    return str(key), () if values is None else values


def _option(key: str) -> Option:
    name = canonical(key).replace("-", "_")
    name = "variant" if name == "variants" else name
    if ALIASES.get(name, name) not in _OPTIONS:
        guess = did_you_mean(name, _OPTIONS, are_options=True)
        raise Unreadable(
            f"{shown(key)} is not an option that can vary. {guess}"
            "Write an option and its values, as in --vary rolls=1..5."
        )
    return _OPTIONS[ALIASES.get(name, name)].called(name)


def _every_value(option: Option) -> Iterable[object]:
    """The values of an option that was named without any."""
    if option.name == "styles":
        return map(option.read, (BEST, *NICKNAMES))
    if option.name == "variant":
        return dict.fromkeys([*TURN_VARIANTS, *map(option.read, option.choices)])
    if not option.metavar:
        return False, True
    if not option.choices:
        raise Unreadable("give its values too, as in --vary rolls=1..5 or --vary bonus=0,1/2,1.")
    return map(option.read, option.choices)


def _rows(listing: object) -> Iterator[object]:
    """Each row's value, still to be read, with ranges written out."""
    if isinstance(listing, str):
        listing = tuple(listing.strip().removesuffix(",").split(","))
    for item in as_list(listing) or [""]:
        row = item.strip().removesuffix(",") if isinstance(item, str) else item
        if isinstance(row, str | tuple) and not row:
            raise Unreadable("a value is missing. Write a list, as in --vary bonus=0,1/2,1.")
        yield from _range(row) if isinstance(row, str) and ".." in row else [row]


def _read_row(option: Option, row: object, unlimited: bool) -> RowValue:
    where, typed = f"--vary {option.label[2:] or vary_name(option.name)}", spelled_row(row)
    try:
        row = row if option.takes_objects else flat(row, option.takes_functions)
        if isinstance(row, str) and option.is_list:
            row = row.replace("+", ",")
        elif isinstance(row, tuple) and len(row) == 1 and not option.is_list:
            (row,) = row
        return RowValue(*read_value(option, row, unlimited), typed)
    except Unreadable as reason:
        raise QuestionError(f"{where}: {reason}") from None
    except QuestionError as error:
        raise QuestionError(f"{where}={shown(typed)}: {error}") from None


def _range(item: str) -> Iterator[object]:
    """`1..5`, `0..2:1/2` in steps of a half, or `stop-at:5..10`."""
    found = re.fullmatch(_RANGE, item)
    if not found:
        raise Unreadable("write a range as 1..5, or with a step as 0..2:1/2.")
    first, last = number(found[2]), number(found[3])
    step = number(found[4]) if found[4] else Fraction(1)
    if not step:
        raise Unreadable("give a step above 0, as in 0..2:1/2.")
    way = step if first <= last else -step
    numbers = (first + n * way for n in range(abs(last - first) // step + 1))
    return (found[1] + exact(each) if found[1] else each for each in numbers)
