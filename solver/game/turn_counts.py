"""How many of everything a turn has, counted without listing it.

The formulas hold for the rules that the shortcuts know. Under a new rule, which may remember
anything, the positions are listed after all, unless even the formulas give too many for that.
"""

from functools import lru_cache
from math import comb, prod
from typing import NamedTuple

from solver.game.rules import STOP, Rules

_MOST_LISTED = 20_000
_COUNTLESS = 10**30  # a game that cannot be counted is taken to be too large


def stage_count(rules: Rules) -> int:
    """The length of `Rules.stages`."""
    crew = rules.sequence
    return prod(crew.count(face) + 1 for face in set(crew)) - 1 if rules.any_order else len(crew)


class TurnCounts(NamedTuple):
    """Each count is for one number of rolls left, that with the most."""

    positions: int  # with a cargo
    rerolls: int  # of all those positions
    keeps: int  # the different positions with the dice of a re-roll in hand
    scores: int  # at most, in the whole turn


@lru_cache(64)
def turn_counts(rules: Rules) -> TurnCounts:
    counts = _by_formula(rules)
    if rules.has_shortcuts:
        return counts
    if (counts.positions + counts.rerolls) * rules.rolls > _MOST_LISTED:
        return TurnCounts(_COUNTLESS, _COUNTLESS, _COUNTLESS, counts.scores)
    positions = [position.with_rolls_left(1) for position in rules.positions(0)]
    hands = [
        rules.pick_up(at, keep) for at in positions for keep in rules.moves(at) if keep is not STOP
    ]
    return TurnCounts(len(positions), len(hands), len(set(hands)), len(rules.scores()))


def _by_formula(rules: Rules) -> TurnCounts:
    """A cargo is parted into locked dice, kept dice and thrown dice, in every way."""
    size, fresh = rules.cargo_size, rules.position((), 1)

    def handfuls(*sizes: int) -> int:
        return prod(comb(dice + rules.faces - 1, dice) for dice in sizes)

    locked_sizes = range(size if rules.locks else 1)
    positions = sum(handfuls(locked, size - locked) for locked in locked_sizes)
    rerolls = sum(
        handfuls(locked, kept, size - locked - kept)
        for locked in locked_sizes
        for kept in rules.keep_sizes(fresh._replace(locked=(1,) * locked))
    )
    keeps = sum(map(handfuls, rules.keep_sizes(fresh)))
    return TurnCounts(positions, rerolls, keeps, _most_scores(rules))


def _most_scores(rules: Rules) -> int:
    totals, (bonus, unit) = len(rules.totals), rules.bonus.as_integer_ratio()
    own = len(rules.cargo_score or ()) * (rules.rolls if bonus else 1)
    return 1 + own + min(totals * rules.rolls, totals * unit + bonus * (rules.rolls - 1))
