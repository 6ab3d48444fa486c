"""Exact values as short codes that lose nothing of what the page shows, and their compression.

A value is cut into whole half steps of its last shown place, and a remainder. Its code keeps the
half steps, and of the remainder only its rank among those of the row's re-rolls. The page compares
two moves only when one of them is a re-roll, and for such a pair:

- codes compare as their values do, and are equal only if the values are;
- a value, or the difference of the two, rounds as its code does;
- it is a whole number of steps, such as 0 or 1, only if its code is.
"""

import json
import zlib
from base64 import b64encode
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from math import inf

from solver.advisor.values import ValueRow

PLACES = 4  # as on the command line: four for a score, and two for a percentage
HALF_STEPS: int = 2 * 10**PLACES


def rank_count(columns: int) -> int:
    """A code is `half steps * rank_count + rank`."""
    return 2 * columns + 2


def halves_and_ranks(row: ValueRow, rerolls: slice) -> tuple[Sequence[int], Sequence[int]]:
    """The two parts of each value's code. Rank 0 means no remainder."""
    halves, rests = zip(*[divmod(n * HALF_STEPS, row.denominator) for n in row.numerators])
    marks = sorted({0, *rests[rerolls]})
    return halves, [bisect_left(marks, rest) + bisect_right(marks, rest) - 1 for rest in rests]


def byte_planes(numbers: Sequence[int]) -> bytes:
    """The highest byte of every number, then the next, and so on: like bytes compress better when
    they stand together. The numbers are from 0 up."""
    width = -(-max(numbers).bit_length() // 8)
    side_by_side = b"".join([number.to_bytes(width) for number in numbers])
    return b"".join(side_by_side[plane::width] for plane in range(width))


def entry(name: str, data: object, body: bytes = b"") -> bytes:
    """A line of JSON with the name, the data and the length of the body, and then the body."""
    return f"{as_json([name, data, len(body)])}\n".encode() + body


def as_json(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))


class Archive:
    """Entries, compressed as they are added, so that the size is always known."""

    def __init__(self) -> None:
        self._compressor, self._written = zlib.compressobj(), b""

    @property
    def size(self) -> int:
        """The length of `text`."""
        return -(-len(self._finished()) // 3) * 4

    def add(self, entries: Iterable[bytes], most: float = inf) -> bool:
        """Add the entries, unless that would make the size more than `most`."""
        before = self._compressor.copy(), self._written
        self._written += self._compressor.compress(b"".join(entries))
        if self.size <= most:
            return True
        self._compressor, self._written = before
        return False

    def text(self) -> str:
        return b64encode(self._finished()).decode()

    def _finished(self) -> bytes:
        return self._written + self._compressor.copy().flush()
