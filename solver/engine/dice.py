"""Counting throws without listing them."""

from collections import Counter
from math import comb

from solver.game.rules import Dice, Rules


def ways_by_total(dice: int, faces: int, showing: Dice = ()) -> list[int]:
    """For each total from 0 up, the ordered throws that include the dice `showing`."""
    width = (faces**dice).bit_length() // 8 + 1
    packed = _throws(dice, faces, showing, 8 * width).to_bytes(width * (dice * faces + 1), "little")
    return [int.from_bytes(packed[i : i + width], "little") for i in range(0, len(packed), width)]


def _throws(dice: int, faces: int, showing: Dice, bits: int) -> int:
    """The sum of x ** total over the throws that include `showing`, at x = 2 ** bits.

    With no bits that is their number. With enough, it holds each total's count side by side.
    """
    needed = Counter(showing)
    other = sum(1 << bits * face for face in range(1, faces + 1) if face not in needed)
    if not needed:
        return int(other**dice)
    ways = [1]
    for _ in range(dice):
        ways.append(ways[-1] * other)
    for face, least in needed.items():
        ways = [
            sum(comb(n, k) * ways[n - k] << bits * face * k for k in range(least, n + 1))
            for n in range(dice + 1)
        ]
    return ways[dice]


def muster(rules: Rules, held: int) -> list[int]:
    """For each number of crew dice, the throws that leave that many held, out of faces ** dice."""
    at_least = [
        _throws(rules.dice - held, rules.faces, rules.sequence[held:got], 0) * rules.faces**held
        for got in range(held, len(rules.sequence) + 1)
    ]
    exactly = [more - most for more, most in zip(at_least, [*at_least[1:], 0], strict=True)]
    return [0] * held + exactly
