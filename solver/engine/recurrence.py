"""The one recurrence behind every question: a turn, played for a given payoff of each outcome.

    value(position) = max(stop(position), max(reroll(move) for each legal move))
    stop(position)  = payoff(score(position))
    reroll(move)    = sum(chance * value(after) for each throw of the move's dice)

It runs over a `CargoTable`, from no roll left upwards. Chances are whole ways, so each further roll
multiplies all the values by the ways of a re-roll. Nothing is chosen before the crew is complete.
"""

from bisect import bisect
from collections.abc import Sequence
from operator import le
from typing import NamedTuple

from solver.engine.cargo_table import NO_REROLL, CargoTable

Moves = tuple[tuple[int, ...], ...]  # by rolls left and by position: a re-roll, or NO_REROLL


class BestPlay(NamedTuple):
    moves: Moves
    reroll_values: list[list[int]]  # by rolls left and by re-roll, times `ways ** rolls left`


def best_play(
    table: CargoTable,
    stops: Sequence[Sequence[int]],
    payoffs: Sequence[int],
    ways: int,
    float_unit: int = 0,
) -> BestPlay:
    """`stops` has the outcome of stopping, by rolls left and by position. Outcomes run from the
    bust up to the best score, and `payoffs` has the payoff of each. Of equal moves, it stops.

    For payoffs that were worked out in floats, `float_unit` is the payoff that stands for 1.
    """
    rising = all(map(le, payoffs[1:], payoffs[2:]))
    values = [payoffs[outcome] for outcome in stops[0]]
    moves, reroll_values = [(NO_REROLL,) * len(values)], [list[int]()]
    for rolls_left, outcomes in enumerate(stops[1:], 1):
        payoffs = [payoff * ways for payoff in payoffs]
        stop = [payoffs[outcome] for outcome in outcomes]
        reroll = table.reroll_values(values)
        if float_unit:
            reroll = merge_close(reroll, payoffs, float_unit * ways**rolls_left)
        best = table.best_rerolls(reroll, rolls_left, rising)
        chosen = [r if r != NO_REROLL and reroll[r] > s else NO_REROLL for s, r in zip(stop, best)]
        values = [s if r == NO_REROLL else reroll[r] for s, r in zip(stop, chosen)]
        moves.append(tuple(chosen))
        reroll_values.append(reroll)
    return BestPlay(tuple(moves), reroll_values)


def merge_close(values: Sequence[int], fixed: Sequence[int], unit: int) -> list[int]:
    """The `values`, with each made equal to an earlier or a `fixed` one that is within a relative
    1e-12 of it. Near `unit`, which stands for 1, it is the distance from there that counts."""
    known, merged = sorted(fixed), []
    for value in values:
        at, slack = bisect(known, value), min(value, abs(unit - value)) // 10**12
        close = [other for other in known[max(at - 1, 0) : at + 1] if abs(other - value) <= slack]
        if not close:
            known.insert(at, value)
        merged.append(close[0] if close else value)
    return merged
