"""Reading the options that are tables: `--cargo-score 1,1=13` and `--payout 9=1,bust=-1`.

Each takes text, a mapping, or a list of texts and pairs, and gives sorted pairs. A function is
passed on, to be tabulated once the rules are known.
"""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import TypeVar

from solver.game.functions import NamedFunction
from solver.game.rules import Cargo
from solver.options.readers import Reader, amount, positive, score, several, whole
from solver.options.values import Unreadable, as_list, shown, spelled

K = TypeVar("K", Cargo, Fraction)

# An entry ends after its one number, so a comma can part both dice and entries: 1,1=13,2,2=14.
_ENTRY = r"([^=]+)=\s*([^=\s,;/]+(?:\s*/\s*[0-9]+)?)(?:\s*[,;]\s*|\s+|$)"


def cargo_scores(value: object) -> object:
    if callable(value):
        return NamedFunction(value)
    return _table(value, _cargo, positive, "a cargo's dice and its score, as in 1,1=13")


def payouts(value: object) -> object:
    if callable(value):
        return NamedFunction(value)
    form = "scores and what they pay, as in 9=1,10=2,bust=-1"
    if table := _table(value, _paid_score, amount, form):
        return table
    raise Unreadable(f"give {form}.")


def _table(
    value: object, read_key: Reader[K], read_number: Reader[Fraction], form: str
) -> tuple[tuple[K, Fraction], ...]:
    table: dict[K, Fraction] = {}
    for typed_key, typed_number in _entries(value, form):
        key, number = read_key(typed_key), read_number(typed_number)
        if table.setdefault(key, number) != number:
            both = f"{spelled(table[key])} and {spelled(number)}"
            raise Unreadable(f"{shown(spelled(typed_key))} is given both {both}. Keep only one.")
    return tuple(sorted(table.items()))


def _entries(value: object, form: str) -> Iterator[tuple[object, ...]]:
    for item in value.items() if isinstance(value, dict) else as_list(value):
        while isinstance(item, str) and (found := re.match(_ENTRY, item)):
            yield found[1].strip(), found[2]
            item = item[found.end() :]
        if isinstance(item, tuple) and len(item) == 2:
            yield item
        elif item != "":
            raise Unreadable(f"give {form}.")


def _cargo(value: object) -> Cargo:
    try:
        return tuple(sorted(several(whole(1), between=r"\s*[,+-]\s*|\s+")(value)))
    except Unreadable:
        reason = "is not a cargo. Give its faces as whole numbers from 1 up, as in 1,1=13."
        raise Unreadable(f"{shown(spelled(value))} {reason}") from None


def _paid_score(value: object) -> Fraction:
    try:
        return score(value)
    except Unreadable:
        reason = "is not a score. Give bust or a number from 0 up, as in 9=1,bust=-1."
        raise Unreadable(f"{shown(spelled(value))} {reason}") from None
