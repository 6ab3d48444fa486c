"""Counting throws without listing them."""

from math import comb

from solver.game.dice import Dice
from solver.game.rules import Rules


def ways_showing(rules: Rules, count: int, showing: Dice) -> int:
    """The ways for `count` dice to include the dice `showing`, out of `die_ways ** count`."""
    if len(set(showing)) < len(showing):
        return _generating_function(rules, count, showing, 0)
    # Inclusion and exclusion, over the faces that fail to show: by the ways left to each die.
    signs = {rules.die_ways: 1}
    for face in showing:
        weight = rules.weight(face)
        for ways, sign in list(signs.items()):
            signs[ways - weight] = signs.get(ways - weight, 0) - sign
    return int(sum([sign * ways**count for ways, sign in signs.items()]))


def ways_by_total(rules: Rules, count: int, showing: Dice = ()) -> list[int]:
    """For each total from 0 up, the ways for `count` dice to make it and include `showing`."""
    width = (rules.die_ways**count).bit_length() // 8 + 1
    packed = _generating_function(rules, count, showing, 8 * width)
    data = packed.to_bytes(width * (count * rules.faces + 1), "little")
    return [int.from_bytes(data[i : i + width], "little") for i in range(0, len(data), width)]


def _generating_function(rules: Rules, count: int, showing: Dice, bits: int) -> int:
    """The sum of `x ** total` over the ways that include `showing`, at `x = 2 ** bits`.

    With no bits that is their number. With enough, it holds each total's ways side by side.
    """
    weights = {face: rules.weight(face) for face in range(1, rules.faces + 1)}
    other = sum([weight << bits * face for face, weight in weights.items() if face not in showing])
    if not showing:
        return int(other**count)
    ways = [1]  # by the number of dice, with the faces that have been taken in so far
    for _ in range(count):
        ways.append(ways[-1] * other)
    faces = set(showing)
    while faces:
        face = faces.pop()
        least, weight, shift = showing.count(face), weights[face], bits * face
        # The last face to be taken in is needed only for the whole number of dice.
        ways = [
            sum([comb(n, k) * weight**k * ways[n - k] << shift * k for k in range(least, n + 1)])
            for n in range(0 if faces else count, count + 1)
        ]
    return ways[-1]
