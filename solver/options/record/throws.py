"""Parting the text of a turn into its throws."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from solver.game.dice import Dice
from solver.options.values import Unreadable

# A space parts the throws. People also put spaces between dice, and commas between throws, so
# where spaces give no turn, these other ways are tried in order.
_BETWEEN_THROWS = (
    r"(?<=[0-9]) +(?=[0-9])",  # 63321 5421, or 6,3,3,2,1 5,4,2,1
    r", +| +- +",  # 6 3 3 2 1, 5 4 2 1
    r"(?<=[0-9]{2})[ ,-]+|[ ,-]+(?=[0-9]{2})",  # 63321-5421
    r"  ",  # 6 3 3 2 1  5 4 2 1
    r";",  # 6 3 3 2 1 / 5 4 2 1, or one throw
)
_SPELLINGS = str.maketrans("()/|+\u2010\u2011\u2012\u2013\u2014\u2212", "[];;,------")
_THROW = re.compile(r"(?:\[([0-9 ,-]*)\])?([0-9 ,-]*)")
_BRACKETS = re.compile(r"\[([0-9 ,-]*)\][ ,-]*")


class TypedThrow(NamedTuple):
    """`kept` are the dice in brackets, or None without brackets."""

    text: str
    kept: Dice | None
    dice: Dice


def partings(text: str, faces: int) -> Iterator[list[TypedThrow]]:
    """Each way to part a turn into throws, the usual one first."""
    text = re.sub(r"\s{2,}|\t", "  ", text.translate(_SPELLINGS))
    text = _BRACKETS.sub(lambda found: f";[{','.join(re.findall('[0-9]+', found[1]))}]", text)
    for between in _BETWEEN_THROWS if faces < 10 else _BETWEEN_THROWS[:2] + _BETWEEN_THROWS[3:]:
        parts = (part.strip(" ,-") for part in re.split(f";|{between}", text))
        yield [_throw(part, faces) for part in parts if part]


def _throw(text: str, faces: int) -> TypedThrow:
    found = _THROW.fullmatch(text)
    if not found:
        raise Unreadable(
            "this is no turn. Write a name and a colon, and then the throws, a score or bust, "
            "as in Ann: 63321 5421 66"
        )
    return TypedThrow(
        text, None if found[1] is None else _dice(found[1], faces), _dice(found[2], faces)
    )


def _dice(text: str, faces: int) -> Dice:
    numerals = re.findall("[0-9]" if faces < 10 else "[0-9]+", text)
    for numeral in numerals:
        if len(numeral) > len(str(faces)) or not 1 <= int(numeral) <= faces:
            commas = " Put commas between the dice." * (faces > 9)
            raise Unreadable(
                f"a die has no face {numeral[:20]}. The faces are 1 to {faces}.{commas}"
            )
    return tuple(sorted(map(int, numerals)))
