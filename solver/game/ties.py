"""The tie rules: what happens to players who are level."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

Prizes = Sequence[Fraction]


def _evenly(prizes: Prizes) -> Prizes:
    return [sum(prizes, Fraction(0)) / len(prizes)] * len(prizes)


def _best_to_earliest(prizes: Prizes) -> Prizes:
    return sorted(prizes, reverse=True)


def _best_to_latest(prizes: Prizes) -> Prizes:
    return sorted(prizes)


def _best_to_all(prizes: Prizes) -> Prizes:
    return [max(prizes)] * len(prizes)


def _worst_to_all(prizes: Prizes) -> Prizes:
    return [min(prizes)] * len(prizes)


class TieRule(NamedTuple):
    """`share` takes the prizes of the places that level players fill, and gives what each of them
    can expect, in the order of their seats.

    `plays_off` and `replays` are about the place at stake alone. Other level players roll off.
    """

    name: str
    words: str
    share: Callable[[Prizes], Prizes] = _evenly
    rolls_off: bool = False
    plays_off: bool = False  # the tied players play a round of their own
    replays: bool = False  # everybody plays the round again
    winner: int = 0  # where nobody rolls off, which of the level leaders counts as the winner

    @property
    def by_seat(self) -> bool:
        """Whether it favours some seats."""
        return self.share in (_best_to_earliest, _best_to_latest)

    @property
    def can_repeat(self) -> bool:
        return self.plays_off or self.replays


ROLL = TieRule("roll", "ties go to a roll-off", rolls_off=True)
TURN = TieRule("turn", "tied players play a round of their own", rolls_off=True, plays_off=True)
REPLAY = TieRule("replay", "ties are replayed", rolls_off=True, replays=True)
LOSE = TieRule("lose", "tied players lose", _worst_to_all)
SPLIT = TieRule("split", "tied players share the prize")
FIRST = TieRule("first", "ties go to the earlier seat", _best_to_earliest)
LAST = TieRule("last", "ties go to the later seat", _best_to_latest, winner=-1)
ALL = TieRule("all", "tied players all get the better place", _best_to_all)

TIES = {rule.name: rule for rule in (ROLL, TURN, REPLAY, LOSE, SPLIT, FIRST, LAST, ALL)}
