"""How large a piece of work is, and how large it may be.

A solver's count is about how many values it works out, times their length. It is rough, it comes
from the question alone, and it promises no time. No answer rests on these floats.
"""

from dataclasses import dataclass
from typing import NamedTuple

_BITS_A_LENGTH = 1000  # about as much arithmetic as it takes to handle a value at all


@dataclass(frozen=True)
class CountLimit:
    """Some `work` is refused past the count `most`. Up to the count `quick` it takes a moment."""

    work: str
    most: float
    quick: float = 0

    def count(self, values: float, bits: float = 0) -> "Count":
        """The count of so many values, each of so many bits. A double has no bits to speak of."""
        return Count(capped(values) * (1 + capped(bits) / _BITS_A_LENGTH), self)


class Count(NamedTuple):
    amount: float
    limit: CountLimit

    @property
    def fits(self) -> bool:
        return self.amount <= self.limit.most

    @property
    def slowness(self) -> float:
        """How many times as large this is as the largest count that is quick."""
        return self.amount / self.limit.quick


def capped(count: float) -> float:
    """A count as a float, which a huge integer would overflow."""
    return float(min(count, 10**30))
