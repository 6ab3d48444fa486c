"""How much work a game is, by the counts of its solvers, and which way to solve it is quick."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import inf

from solver.engine.count import TURN, match_count, round_count, turn_bits, turn_values
from solver.game.lookahead import LOOKAHEADS
from solver.game.setup import Setup
from solver.limits.count import Count


def game_counts(setup: Setup) -> Iterator[Count]:
    """The count of each solver that a game needs. Stop at the first that is past its limit, since
    the later ones may take long to work out for such a game."""
    yield TURN.count(turn_values(setup.rules, setup.watches_dice), turn_bits(setup.rules))
    if not setup.lookahead.whole_match:
        from solver.engine.lookahead.count import lookahead_count

        yield lookahead_count(setup)
    elif setup.goal.sums_cargo:
        from solver.engine.summed.count import summed_count

        yield summed_count(setup)
    elif setup.players > 1:
        yield round_count(setup.started_by(0) if setup.goal.is_match else setup)
        if setup.goal.is_match:
            yield match_count(setup)


def fits(setup: Setup) -> bool:
    return all(count.fits for count in game_counts(setup))


def slowness(setup: Setup) -> float:
    """How many times too large a game is to be quick. It is infinite past a limit."""
    return max(count.slowness for count in game_counts(setup)) if fits(setup) else inf


def ways_to_solve(match: Setup, floats: bool) -> list[Setup]:
    """A match under each lookahead, the farthest first. With `floats`, the whole match of summed
    cargo comes again in floats."""
    ways = [match._replace(lookahead=each, floats=False) for each in LOOKAHEADS.values()]
    if floats and match.goal.sums_cargo:
        ways.insert(1, ways[0]._replace(floats=True))
    return ways


def first_quick(ways: Sequence[Setup]) -> Setup:
    """The first way to solve a match that is quick, or else the least slow."""
    return next((way for way in ways if slowness(way) <= 1), None) or min(ways, key=slowness)


@lru_cache(4096)
def with_lookahead(now: Setup) -> Setup:
    """A round with its own lookahead: under `auto`, the farthest that is quick from its start."""
    if not now.auto or not now.goal.is_match:
        return now
    way = first_quick(ways_to_solve(now._replace(scores=(), leader_used=None), floats=True))
    return now._replace(lookahead=way.lookahead, floats=way.floats)
