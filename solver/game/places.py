"""Who takes which place in a round."""

from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from itertools import groupby, permutations, product
from math import prod

Label = Hashable  # as much of a player's identity as still matters
Sheet = tuple[tuple[int, Label], ...]  # (rank, label), lowest rank first, equals in order of play
Finish = tuple[tuple[Label, ...], ...]  # the groups of level players, in order of place


def enter(sheet: Sheet, rank: int, label: Label, places: int) -> tuple[Sheet, int | None]:
    """The sheet with one more result, and that result's line, or None if it is out of the places.

    A player who is behind `places` others stays behind them, so the sheet forgets that player.
    """
    line = len(sheet)
    while line and sheet[line - 1][0] > rank:
        line -= 1
    if line >= places and sheet[line - 1][0] < rank:
        return sheet, None
    sheet = (*sheet[:line], (rank, label), *sheet[line:])
    if len(sheet) > places and sheet[places][0] != sheet[places - 1][0]:
        sheet = sheet[:places]
    return sheet, line


def finish(sheet: Sheet) -> Finish:
    """Once everybody has played, only the order matters."""
    return tuple(tuple(label for _, label in group) for _, group in groupby(sheet, lambda e: e[0]))


def even(players: int) -> tuple[Fraction, ...]:
    """Each tied player's chance under `ties roll`."""
    return (Fraction(1, players),) * players


def shares(groups: Finish, first: Sequence[Fraction], prizes: Sequence[Fraction]) -> list[Fraction]:
    """Each placed player's expected prize, where `first` gives the leaders' chances to be first."""
    place = len(first)
    runner_up = sum(prizes[1:place], Fraction(0)) / max(place - 1, 1)
    expected = [chance * prizes[0] + (1 - chance) * runner_up for chance in first]
    for size in map(len, groups[1:]):
        expected += [sum(prizes[place : place + size], Fraction(0)) / size] * size
        place += size
    return expected


def podiums(
    groups: Finish, first: Sequence[Fraction], places: int
) -> Iterator[tuple[tuple[Label, ...], Fraction]]:
    """Each order in which the first `places` can be taken, with its chance."""
    for winner, chance in zip(groups[0], first, strict=True):
        free, orders = places - 1, []
        for group in (tuple(p for p in groups[0] if p != winner), *groups[1:]):
            taken = min(free, len(group))
            orders.append(list(permutations(group, taken)))
            free -= taken
        for parts in product(*orders):
            yield sum(parts, (winner,)), chance / prod(map(len, orders))
