"""Which way a match under lookahead is solved, and the rough count of that."""

from solver.game.lookahead import WHOLE_MATCH
from solver.game.setup import Setup
from solver.game.starters import FIXED
from solver.game.ties import ALL
from solver.limits.count import Count, Limit

LOOKAHEAD = Limit("a match under lookahead", most=1e11, quick=5e8)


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
    return now.players > 1 and plays_apart(now) and not _ends_with_best_play(now)


def whole_match_after(now: Setup) -> Setup:
    """A match of summed cargo with the styles that hold after the `seats_ahead`."""
    styles = now.styles if _ends_with_best_play(now) else now.later_styles
    return now._replace(styles=styles, lookahead=WHOLE_MATCH, floats=True)


def lookahead_count(setup: Setup) -> Count:
    return LOOKAHEAD.count(1)
