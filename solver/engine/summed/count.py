"""The rough count of solving a match of summed cargo: its states, with a value for each player."""

from fractions import Fraction
from math import comb, gcd, prod

from solver.engine.count import choice_values, turn_bits
from solver.game.match import is_over
from solver.game.setup import Setup
from solver.limits.count import Count, Limit, capped
from solver.numerals import integers

EXACT = Limit("summed cargo in fractions", most=1e10, quick=3e6)
IN_FLOATS = Limit("summed cargo in floats", most=1e10, quick=5e8)


def summed_count(setup: Setup) -> Count:
    states, turns = summed_states(setup)
    values = states * (setup.players * len(setup.rules.scores()) + choice_values(setup.rules))
    if setup.floats:
        return IN_FLOATS.count(values)
    return EXACT.count(values, turns * turn_bits(setup.rules))


def summed_states(setup: Setup) -> tuple[float, float]:
    """About how many states the match still has, and the most turns that lead to one."""
    gains, unit = integers(setup.rules.scores()[1:])
    step, players = Fraction(gcd(*gains), unit), setup.players
    least, most = (gain // gcd(*gains) for gain in (min(gains), max(gains)))

    def totals(turns: int) -> int:
        return min(turns * most + 1, comb(min(turns, 30) + len(gains), min(turns, 30)))

    seats = players * (setup.rules.rolls / 2 if setup.leader_sets_rolls else 1)
    if is_over(setup, setup.totals(setup.scores), setup.played):  # this round is the last
        return seats * capped(totals(1) ** max(0, players - setup.seat - 1)), players
    sizes = []
    if setup.first_to is not None:
        room = [-((points - setup.first_to) // step) for points in setup.standings]
        starters = players if setup.starter.shift and any(setup.standings) else 1
        below_line = capped(prod(min(r, totals(r // least)) for r in room)) * starters
        sizes.append((below_line + capped(most ** (players - 1)), capped(sum(room)) * players))
    if setup.rounds is not None:  # only the gaps between the players matter
        left = setup.rounds - setup.played
        gaps = totals((left + 1) // 2) ** max(1, players - 1)
        sizes.append((capped(gaps * left * players), capped(left * players)))
    states, turns = min(sizes)
    return seats * states, turns
