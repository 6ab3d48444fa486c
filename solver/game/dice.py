"""Handfuls of dice. A handful is a tuple of faces in ascending order."""

from collections.abc import Iterable, Iterator
from itertools import product

Dice = tuple[int, ...]


def without(dice: Iterable[int], taken: Iterable[int]) -> Dice:
    """The dice that are left, in their order: `without((2, 2, 5), (2,))` is `(2, 5)`."""
    left = list(dice)
    for face in taken:
        if face in left:
            left.remove(face)
    return tuple(left)


def subsets(dice: Dice, sizes: range) -> list[Dice]:
    """Each different handful of those sizes that can be taken from the dice."""
    if not sizes or sizes[-1] == 0:
        return [()] * len(sizes)
    if sizes[0] == len(dice) - 1 == sizes[-1]:
        return [without(dice, (face,)) for face in set(dice)]
    runs = [[(face,) * n for n in range(dice.count(face) + 1)] for face in sorted(set(dice))]
    return [part for parts in product(*runs) if len(part := sum(parts, ())) in sizes]


def orders(dice: Dice) -> int:
    """The number of different orders in which these dice can fall."""
    count, run, previous = 1, 0, 0
    for place, face in enumerate(dice, 1):
        run = run + 1 if face == previous else 1
        count, previous = count * place // run, face
    return count


def with_total(total: int, count: int, faces: int) -> Iterator[Dice]:
    """Each handful of `count` dice that has this total, in ascending order."""
    starts: list[Dice] = [()]
    while starts:
        start = starts.pop()
        after, rest = count - len(start) - 1, total - sum(start)
        if after < 0:
            yield start
            continue
        least = max(start[-1] if start else 1, rest - after * faces)
        most = min(faces, rest // (after + 1))
        starts += [(*start, face) for face in range(most, least - 1, -1)]
