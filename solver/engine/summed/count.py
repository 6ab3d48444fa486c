"""The rough count of solving a match of summed cargo: its states, with a value for each player."""

from fractions import Fraction
from math import comb, gcd, prod

from solver.engine.count import choice_values, turn_bits
from solver.game.match import is_over
from solver.game.setup import Setup, rotated
from solver.limits.count import Count, CountLimit, capped
from solver.numerals import integers

EXACT = CountLimit("summed cargo in fractions", most=4e10, quick=3e6)
IN_FLOATS = CountLimit("summed cargo in floats", most=2e10, quick=2.9e8)

_LARGEST_IN_ARRAYS = 3000  # a choice with more values is made state by state, far more slowly


def summed_count(setup: Setup) -> Count:
    (states, turns), choice = summed_states(setup), choice_values(setup.rules)
    sums = (setup.players + 3) * len(setup.rules.scores())
    if not setup.floats:
        return EXACT.count(states * (sums + choice / 3), turns * turn_bits(setup.rules))
    choice *= 20 if choice > _LARGEST_IN_ARRAYS else 1 / 3
    return IN_FLOATS.count((states + 100 * turns) * (sums + choice))  # a turn has its overhead


def forgets_gaps(setup: Setup) -> bool:
    """Whether it is all the same how far behind a player is who cannot catch up. It is not, if
    such a player may watch the scores while setting the others' rolls."""
    return not (setup.leader_sets_rolls and any(style.watches_scores for style in setup.styles))


def summed_states(setup: Setup) -> tuple[float, float]:
    """About how many states the match still has, and the most turns that lead to one.

    Amounts are counted in the largest step that divides every score.
    """
    gains, unit = integers(setup.rules.scores()[1:])
    step, players = gcd(*gains), setup.players
    least, most, line = min(gains) // step, max(gains) // step, setup.first_to
    to_line = [-((n - line) // Fraction(step, unit)) for n in setup.standings] if line else []

    def amounts(turns: int) -> float:
        """How many different amounts a player can gain in so many turns."""
        return capped(min(turns * most + 1, comb(min(turns, 30) + len(gains), min(turns, 30))))

    def after(turns: int, rounds: int) -> float:
        """The states after some turns of the last `rounds`. Only gaps that can close count."""
        had = [(turns - seat - 1) // players + 1 for seat in range(players)]
        spreads = [amounts(n - (seat < setup.seat)) for seat, n in enumerate(had)]
        spreads = list(map(min, spreads, to_line)) or spreads
        reach = [(rounds - n if forgets_gaps(setup) else rounds) * most + 2 for n in had]
        gaps = list(map(min, spreads, reach))
        tops = max(spreads) if line or players == 1 or min(spreads) == 1 else 1
        with_one_on_top = prod(map(capped, gaps)) * sum(1 / gap for gap in gaps)
        return min(prod(map(capped, spreads)), tops * with_one_on_top)

    rounds = setup.rounds and setup.rounds - setup.played
    if is_over(setup, setup.totals(setup.scores), setup.played):
        rounds, to_line = 1, []
    if rounds:
        turns = rounds * players - setup.seat
        stride = turns // 40 + 1
        sampled = (after(n, rounds) for n in range(setup.seat, rounds * players + 1, stride))
        states = capped(stride) * sum(sampled)
    else:
        spreads = [max(1, min(capped(n - least + 1), amounts(n // least))) for n in to_line]
        seats = tuple(zip(setup.standings, setup.styles, strict=True))
        starters = len({rotated(seats, n * setup.starter.shift) for n in range(players)})
        below_line = prod(spreads) * starters
        if len(set(setup.styles)) == 1:  # the same states come up under other starters
            below_line = min(below_line, prod([max(spreads) + 1] * players))
        past_line = below_line / max(spreads) + starters * prod(min(n + 1, 3) for n in spreads)
        states = below_line * players + (past_line * len(gains) if setup.finish_round else 0)
        turns = (sum(to_line) // least + 1) * players * (players if setup.starter.shift else 1)
    return capped(states * (setup.rules.rolls if setup.leader_sets_rolls else 1)), capped(turns)
