"""Which way a match under lookahead is solved, and the rough count of that."""

from collections import Counter
from functools import lru_cache
from math import exp, factorial, inf, prod, sqrt

from solver.engine.count import choice_values, result_count, round_states, standings_count
from solver.engine.summed.count import summed_count, summed_states
from solver.game.crew import Crew
from solver.game.lookahead import WHOLE_MATCH
from solver.game.rules import Rules
from solver.game.setup import Setup
from solver.game.standings import rounds_to_go
from solver.game.starters import FIXED
from solver.game.ties import ALL
from solver.game.turn_counts import turn_counts
from solver.limits.count import Count, CountLimit, capped

LOOKAHEAD = CountLimit("a match under lookahead", most=3e11, quick=2e8)

_IN_PYTHON = 200  # one value worked out in plain Python costs as much as so many in an array
_MOST_KEPT = 2e8  # values in memory at once


def plays_apart(setup: Setup) -> bool:
    """Whether players of fixed style score alike in every seat, whatever the others score."""
    watches = any(style.watches_scores or style.watches_seats for style in setup.styles)
    return not setup.leader_sets_rolls and not watches


def ignores_seats(setup: Setup) -> bool:
    """Whether the seating has no bearing on a round for prizes beyond the lookahead."""
    even_play_offs = not setup.ties.plays_off or len(set(setup.later_styles)) == 1
    return plays_apart(setup) and even_play_offs and not setup.ties.by_seat


def uses_wins(setup: Setup) -> bool:
    """Whether later rounds have one winner at most, and give each player the same chance."""
    one_winner = not any(setup.prizes[1:]) and setup.ties != ALL
    return one_winner and (ignores_seats(setup) or setup.starter == FIXED)


def is_last_round(now: Setup) -> bool:
    """Whether the match is sure to end with this round."""
    at_line = now.goal.sums_cargo and now.first_to and max(now.totals(now.scores)) >= now.first_to
    return bool(at_line) or now.played + 1 == now.rounds


def _ends_with_best_play(now: Setup) -> bool:
    """Whether this is the last round of summed cargo, and a later seat plays for the match. The
    solver for whole matches does that best, since it forgets the players who have lost."""
    later = now.styles[now.seat + 1 :]
    return now.goal.sums_cargo and is_last_round(now) and any(s.plays_for_goal for s in later)


def seats_ahead(now: Setup) -> int:
    """How many turns of a simpler game the lookahead plays: up to the last one for the match."""
    seats = enumerate(now.styles[now.seat :], 1)
    ahead = max((n for n, style in seats if n == 1 or style.plays_for_goal), default=0)
    return 1 if _ends_with_best_play(now) else ahead


def uses_totals(now: Setup) -> bool:
    """Whether `Totals` applies. Where crews are very rare, solving every state can be quicker."""
    if now.players == 1 or not plays_apart(now) or _ends_with_best_play(now):
        return False
    return (work := _by_totals(now, 1)) < LOOKAHEAD.quick or work < _by_states(now)


def whole_match_after(now: Setup) -> Setup:
    """A match of summed cargo with the styles that hold after the `seats_ahead`."""
    styles = now.styles if _ends_with_best_play(now) else now.later_styles
    return now._replace(styles=styles, lookahead=WHOLE_MATCH, floats=True)


def lookahead_count(setup: Setup) -> Count:
    """The states of the turns that are played for the match, and the values after them."""
    now = setup.simpler_game()
    return LOOKAHEAD.count(_cargo_values(now) if now.goal.sums_cargo else _places_values(now))


def _cargo_values(now: Setup) -> float:
    ends = capped(turn_counts(now.rules).scores ** seats_ahead(now))
    later = _by_totals(now, ends) if uses_totals(now) else _by_states(now) + ends * _IN_PYTHON
    return 5 * _kept(ends * now.players) + ends * choice_values(now.rules) + later


def _by_states(now: Setup) -> float:
    """More than the count of the whole match, which has the same states and looks farther."""
    later = whole_match_after(now)
    return _kept(summed_states(later)[0]) + 2 * summed_count(later).amount


def _by_totals(now: Setup, ends: float) -> float:
    rules, players, scores = now.rules, now.players, turn_counts(now.rules).scores
    rounds = capped(now.rounds - now.played if now.rounds else inf)
    totals = rounds * scores
    if now.first_to:  # a race is followed for so many crews, and the busts between them
        room, crew = capped(now.first_to - min(now.standings)), _crew_chance(rules)
        crews = 15 + 2 * room / float(rules.scores()[-1])
        rounds, totals = min(rounds, crews / crew), min(totals, room * scores)
    each = players * (ends * players / 100 + players**2 / 10) + scores**2 / 10 + totals
    return rounds * scores * each


@lru_cache(16)
def _crew_chance(rules: Rules) -> float:
    return max(float(Crew(rules).chance((), rules.rolls)), 1e-30)


def _kept(values: float) -> float:
    """Values that have to be in memory together. Too many are past any limit."""
    return values if values <= _MOST_KEPT else inf


def _places_values(now: Setup) -> float:
    players, sorts, styles = now.players, ignores_seats(now), Counter(now.later_styles).values()
    sheets = round_states(now.started_by(0), by_name=not sorts)
    sheets *= capped(len(styles) ** now.places) if sorts else 1
    sheets += round_states(now, by_name=True) if seats_ahead(now) > 1 else sheets
    rounds = sheets * (2 * turn_counts(now.rules).scores * _IN_PYTHON + choice_values(now.rules))
    if uses_wins(now):
        length, unlike = capped(rounds_to_go(now)), len(set(zip(now.styles, now.standings))) + 1
        runs_out = now.rounds is not None and now.rounds - now.played <= length
        return rounds + (unlike * length) ** 2 * (length * players**2 / 100 if runs_out else 1)
    states, results = standings_count(now), result_count(now)
    if sorts:  # the states in which players are level are no more than the ways to split the points
        splits = exp(1.8 * sqrt(min(rounds_to_go(now) * sum(now.prizes), 1000)))
        states = states / capped(prod(map(factorial, styles))) + min(sqrt(states), splits)
        return rounds + 2 * states * players * results
    starters = now.starter.winner_chooses or (now.starter.shift and now.can_play_again)
    return rounds + 2 * _kept(states * players) * results * (players if starters else 1)
