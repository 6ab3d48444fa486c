"""The rough count of solving a match under lookahead."""

from solver.engine.count import result_count, round_states, standings_count
from solver.engine.summed.count import summed_states
from solver.game.setup import Setup
from solver.game.turn_counts import turn_counts
from solver.limits.count import Count, Limit, capped

LOOKAHEAD = Limit("a match under lookahead", most=1e10, quick=1e6)


def lookahead_count(setup: Setup) -> Count:
    """The ends of the turn or round that is played for the match, each with the later rounds."""
    scores, players = turn_counts(setup.rules).scores, setup.players
    length = capped(min(setup.first_to or 10**9, (setup.rounds or 10**9) * scores))
    if setup.goal.sums_cargo:
        ends = capped(scores ** (players - setup.seat)) if setup.lookahead.whole_round else scores
        return LOOKAHEAD.count(min(ends * players * length**2, summed_states(setup)[0] * scores))
    results = result_count(setup)
    states = round_states(setup, by_name=True) if setup.lookahead.whole_round else scores
    later = min(standings_count(setup), length**2 * players)
    return LOOKAHEAD.count((states + later) * results)
