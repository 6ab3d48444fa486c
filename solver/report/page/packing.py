"""Exact values as short codes that lose nothing of what the page shows.

A value is cut into whole half steps of its last shown place, and a remainder. Its code keeps the
half steps, and of the remainder only its exact rank among those of the same row. So within a row:

- codes compare as their values do, and are equal only if the values are;
- a value, or the difference of two, rounds as its code does;
- it is a whole number of steps, such as 0 or 1, only if its code is.

All codes of a book are equally wide, so its size is known before it is solved.
"""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from solver.game.numerals import integers

PLACES = 4  # as on the command line: four for a score, and two for a percentage
_HALF_STEPS: int = 2 * 10**PLACES


class Packing(NamedTuple):
    """For rows of `slots` values, each from 0 to `largest`."""

    slots: int
    largest: Fraction

    @property
    def ranks(self) -> int:
        """Rank 0 is kept for no remainder."""
        return self.slots + 1

    @property
    def one(self) -> int:
        """The code of the value 1."""
        return _HALF_STEPS * self.ranks

    @property
    def bits(self) -> int:
        return (ceil(self.largest) * self.one).bit_length()

    def codes(self, values: Sequence[Fraction]) -> list[int]:
        numerators, unit = integers(values)
        parts = [divmod(numerator * _HALF_STEPS, unit) for numerator in numerators]
        rank = {rest: n for n, rest in enumerate(sorted({0, *(rest for _, rest in parts)}))}
        return [halves * self.ranks + rank[rest] for halves, rest in parts]

    def text(self, codes: Iterable[int]) -> str:
        """The codes side by side, highest bit first, in base 64."""
        pattern = f"0{self.bits}b"
        bits = "".join([format(code, pattern) for code in codes])
        bits += "0" * (-len(bits) % 24)
        return b64encode(int(bits, 2).to_bytes(len(bits) // 8)).decode()

    def length(self, count: int) -> int:
        """The length of the `text` of so many codes."""
        return -(-count * self.bits // 24) * 4
