"""Reading `--vary OPTION=LIST`."""

import re
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from solver.game.errors import QuestionError
from solver.game.numerals import exact
from solver.game.styles import BEST, NICKNAMES
from solver.options.catalog import ALIASES, MATCH, ROUND, RULES, Option
from solver.options.given import Given, as_text
from solver.options.readers import Unreadable, canonical, nearest, number, shown

MOST_ROWS = 200
TURN_VARIANTS = ("basic", "shifting-cargo", "dropping-anchor", "shifting-cargo+dropping-anchor")

_OPTIONS = {o.name: o for o in (*RULES, *ROUND, *MATCH) if o.name not in ("rules", "unlimited")}
_LISTS = ("variant", "sequence", "scores", "to_beat", "prizes", "styles", "standings")
_RANGE = re.compile(r"([^0-9.]*)([0-9/.]+?)\s*\.\.\s*([0-9][0-9/.]*)(?:\s*:\s*(.+))?")


class Variation(NamedTuple):
    """One option and its values, as text. Rows that nobody typed are `offered`, and may not fit."""

    name: str
    values: tuple[str, ...]
    offered: bool = False

    @property
    def spelt(self) -> str:
        return "style" if self.name == "styles" else self.name.replace("_", "-")

    def typed(self) -> str:
        return f"{self.spelt}={','.join(self.values)}"

    def setting(self, value: str) -> str:
        """A value as its own option takes it: `3+2+1` is `3,2,1`."""
        return value.replace("+", ",") if self.name in _LISTS else value


def vary_as_text(vary: object) -> object:
    """From Python, `{"rolls": range(1, 6)}` is `rolls=1,2,3,4,5`."""
    if not isinstance(vary, Mapping):
        return vary
    if len(vary) != 1:
        raise QuestionError("--vary: give one option, as in {'rolls': [1, 2, 3]}.")
    ((name, values),) = vary.items()
    if isinstance(values, str) or not isinstance(values, Iterable):
        return f"{name}={values}"
    try:
        rows = [as_text(value).removesuffix(",") for value in islice(values, 10_000)]
    except Unreadable as reason:
        raise QuestionError(f"--vary {name}: {reason}") from None
    return f"{name}={','.join(row.replace(',', '+') for row in rows)}"


def read_variation(given: Given) -> Variation:
    key, equals, listing = given.get("vary").partition("=")
    try:
        option = _option(key)
        if not equals:
            return Variation(option.name, _every(option), offered=True)
        values = _values(listing)
        rows = tuple(values if given.get("unlimited") else islice(values, MOST_ROWS + 1))
    except Unreadable as reason:
        raise given.refusal("vary", str(reason)) from None
    except ValueError:  # Python's own limit on the digits of an integer
        raise given.refusal("vary", "too many digits. Give shorter numbers.") from None
    if len(rows) > MOST_ROWS and not given.get("unlimited"):
        limit = f"past the limit of {MOST_ROWS} rows. Give fewer, or lift it with --unlimited."
        raise given.refusal("vary", limit)
    return Variation(option.name, rows)


def _option(key: str) -> Option:
    name = canonical(key).replace("-", "_")
    name = {**ALIASES, "variants": "variant"}.get(name, name)
    if name not in _OPTIONS:
        hint = nearest(name, [*_OPTIONS, *ALIASES]).replace("_", "-")
        raise Unreadable(
            f"{shown(key)} is not an option that can vary. Did you mean {hint}? "
            "Write an option and its values, as in --vary rolls=1..5."
        )
    return _OPTIONS[name]


def _every(option: Option) -> tuple[str, ...]:
    """The values of an option that was named without any."""
    if option.name == "styles":
        return BEST, *NICKNAMES
    if option.name == "variant":
        return tuple(dict.fromkeys(TURN_VARIANTS + option.choices))
    if not option.metavar:
        return "false", "true"
    if not option.choices:
        raise Unreadable("give its values too, as in --vary rolls=1..5 or --vary bonus=0,1/2,1.")
    return option.choices


def _values(listing: str) -> Iterator[str]:
    for item in map(str.strip, listing.strip().removesuffix(",").split(",")):
        if not item:
            raise Unreadable("a value is missing. Write a list, as in --vary bonus=0,1/2,1.")
        yield from _range(item) if ".." in item else [item]


def _range(item: str) -> Iterator[str]:
    """`1..5`, `0..2:1/2` in steps of a half, or `stop-at:5..10`."""
    found = _RANGE.fullmatch(item)
    if not found:
        raise Unreadable("write a range as 1..5, or with a step as 0..2:1/2.")
    first, last = number(found[2]), number(found[3])
    step = number(found[4]) if found[4] else Fraction(1)
    if not step:
        raise Unreadable("give a step above 0, as in 0..2:1/2.")
    way = step if first <= last else -step
    return (found[1] + exact(first + n * way) for n in range(abs(last - first) // step + 1))
