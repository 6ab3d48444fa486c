"""An option's value before it is read: text, or anything that Python or a TOML file can give."""

import os
import re
from collections.abc import Iterable, Mapping
from decimal import Context, Decimal
from fractions import Fraction
from itertools import islice
from numbers import Rational, Real

from solver.game.functions import NamedFunction, function_name
from solver.limits.refusal import past_limit
from solver.numerals import exact

_HUGE = r"[0-9]{31}|[0-9.][eE][+-]?0*([4-9][0-9]|[1-9][0-9]{2})"
_COMMON = (str, int, float)  # tested first, because tests for abstract types are slow
_MOST_CHARACTERS = 2000
_QUIET = Context(traps=[])  # what is no decimal becomes NaN
_MOST_ITEMS = 10_000  # an iterator may never end


class Unreadable(Exception):
    """What is wrong with a value, and how to put it right."""


def plain(raw: object, depth: int = 5) -> object:
    """The value with paths as text and every kind of list as a tuple. Functions are left alone."""
    if isinstance(raw, _COMMON):
        return raw.function if isinstance(raw, NamedFunction) else raw
    if isinstance(raw, os.PathLike):
        return os.fsdecode(raw)
    if getattr(raw, "ndim", None) == 0 and not isinstance(raw, Real):
        return getattr(raw, "item", lambda: raw)()  # numpy's booleans, and arrays of no axes
    if not depth or isinstance(raw, bytes) or not isinstance(raw, Iterable):
        return raw
    if isinstance(raw, Mapping):
        return {key: plain(value, depth - 1) for key, value in raw.items()}
    return tuple(plain(item, depth - 1) for item in islice(raw, _MOST_ITEMS))


def flat(raw: object, functions: bool = False) -> object:
    """The `plain` value, which has to be text, a number or one of the `functions`, or a list."""
    value = plain(raw, depth=1)
    for item in as_list(value):
        if not isinstance(item, (*_COMMON, Decimal, Real)) and not (functions and callable(item)):
            kind = type(raw if isinstance(item, Iterable) else item).__name__
            raise Unreadable(f"give text, a number or a flat list, not this {kind}.")
    return value


def as_list(value: object) -> tuple[object, ...]:
    return value if isinstance(value, tuple) else (value,)


def as_fraction(value: object) -> Fraction | None:
    """The value of a finite number, else None. A float is the decimal that it prints as."""
    if isinstance(value, (int, Rational)) and not isinstance(value, bool):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, Real) and not isinstance(value, Rational):
        value = Decimal(str(value), _QUIET)
    return Fraction(value) if isinstance(value, Decimal) and value.is_finite() else None


def check_size(value: object) -> None:
    """A list may be longer than text, for it can be the table of a function."""
    text, items = spelled(value), list(value.items() if isinstance(value, dict) else as_list(value))
    length = max([2 * len(items), *(len(spelled(item)) for item in items)])
    has_digits = any(map(str.isdigit, text))  # a name is spared the compiling of the pattern
    if length > _MOST_CHARACTERS or (has_digits and re.search(_HUGE, text)):
        limit = f"30 digits in a number, exponent 39 and {_MOST_CHARACTERS} characters in a value"
        raise Unreadable(past_limit(limit, "Give a shorter one"))


def spelled(value: object) -> str:
    """A value as it would be typed, for a message or a label: `3,2,1`, `1,1=13`, `true`."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | Fraction):
        return exact(value)
    if isinstance(value, tuple | dict):
        return ",".join(map(_spelled_item, value.items() if isinstance(value, dict) else value))
    return function_name(value) if callable(value) else str(value)


def _spelled_item(item: object) -> str:
    return "=".join(map(spelled, item)) if isinstance(item, tuple) else spelled(item).strip()


def spelled_row(value: object) -> str:
    """A value as `--vary` takes it: `3+2+1`."""
    return spelled(value).removesuffix(",").replace(",", "+")


def shown(text: str) -> str:
    """Typed text, short and safe to print."""
    text = text if len(text) <= 100 else f"{text[:40]}...{text[-40:]}"
    return text if text and text.isprintable() and " " not in text else repr(text)
