"""Reading one value. Each reader takes text, and raises Unreadable with the reason."""

import re
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import TypeVar

from solver.game.rules import BUST
from solver.game.styles import BEST, NICKNAMES, SCORE, STOP_AT

T = TypeVar("T")

_WHOLE = re.compile(r"[+-]?[0-9]+(\.0*)?")
_NUMBER = re.compile(r"[+-]?([0-9]+/0*[1-9][0-9]*|([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?)")
_GAPS = re.compile(r"[\s_-]+")
_ITEMS = re.compile(r"\s*[,;]\s*|\s+")
_STOP_AT = re.compile(r"stop-?at-?[:=]?-?([0-9]+)")


class Unreadable(Exception):
    """What is wrong with a value, and how to put it right."""


def canonical(name: str) -> str:
    """A name in lower case, with `-` between its words and no apostrophes."""
    return _GAPS.sub("-", name.strip().lower().replace("'", "").replace("\u2019", "")).strip("-")


def nearest(name: str, known: Iterable[str]) -> str:
    from difflib import get_close_matches

    return get_close_matches(name[:80], list(known), n=1, cutoff=0)[0]


def one_of(names: Iterable[str]) -> Callable[[str], str]:
    choices = tuple(names)

    def read(text: str) -> str:
        name = canonical(text)
        if name not in choices:
            hint = f"Did you mean {nearest(name, choices)}?"
            raise Unreadable(f"no such name. {hint} The choices are {', '.join(choices)}.")
        return name

    return read


def whole(least: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not _WHOLE.fullmatch(text) or (value := int(text.partition(".")[0])) < least:
            raise Unreadable(f"give a whole number from {least} up.")
        return value

    return read


def number(text: str) -> Fraction:
    text = "/".join(part.strip() for part in text.split("/"))
    if not _NUMBER.fullmatch(text) or (value := Fraction(text)) < 0:
        raise Unreadable("give a number from 0 up, such as 1, 1/3 or 0.25.")
    return value


def score(text: str) -> Fraction:
    return BUST if canonical(text) == "bust" else number(text)


def flag(text: str) -> bool:
    name = canonical(text)
    if name not in ("true", "yes", "on", "1", "false", "no", "off", "0"):
        raise Unreadable("give true or false.")
    return name in ("true", "yes", "on", "1")


def several(read: Callable[[str], T]) -> Callable[[str], tuple[T, ...]]:
    """Values between commas or spaces."""

    def read_all(text: str) -> tuple[T, ...]:
        items = _ITEMS.split(text.removesuffix(",")) if text else []
        if "" in items:
            raise Unreadable("a value is missing between the commas.")
        return tuple(map(read, items))

    return read_all


def names(read: Callable[[str], T]) -> Callable[[str], tuple[T, ...]]:
    """Values between commas. They may hold spaces."""
    return lambda text: tuple(map(read, text.removesuffix(",").split(","))) if text else ()


def style(text: str) -> str:
    name = canonical(text)
    if found := _STOP_AT.fullmatch(name):
        return f"{STOP_AT}{int(found[1])}"
    known = BEST, SCORE, *NICKNAMES
    if name not in known:
        choices = (*known, f"{STOP_AT}N")
        raise Unreadable(
            f"no such style. Did you mean {nearest(name, choices)}? "
            f"The choices are {', '.join(choices)}, where N is a cargo total such as 8."
        )
    return name


def shown(text: str) -> str:
    """Typed text, short and safe to print."""
    text = text if len(text) <= 100 else f"{text[:40]}...{text[-40:]}"
    return text if text and text.isprintable() and " " not in text else repr(text)
