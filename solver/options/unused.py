"""Options that the rest of the game leaves without effect."""

from math import inf

from solver.game.goals import GOALS, Goal, Win, WinMatch
from solver.game.setup import Setup
from solver.game.ties import TieRule
from solver.numerals import exact
from solver.options.catalog import MATCH
from solver.options.given import Given
from solver.options.goals import option_names

_OF_GOALS = dict.fromkeys(name for kind in GOALS.values() for name in option_names(kind))


def drop_unused_options(given: Given, kind: type[Goal], ties: TieRule) -> None:
    """Drop the options that this goal and tie rule do not use, or refuse those of another game."""
    given.refuse_typed("this needs the best score so far, as in --to-beat 9.", "after")
    if not given.switch("leader_sets_rolls"):
        given.refuse_typed("this needs its rule. Add --leader-sets-rolls.", "leader_used")
    own = option_names(kind)
    if "prizes" not in own and "prizes" not in given:
        given.refuse_typed("this needs prizes by place, as in --prizes 3,2,1.", "bust_prize")
    if kind is Win and given.numbers("prizes") == WinMatch().prizes:
        own.append("prizes")  # one prize for the winner is this very goal
    given.ignore(*(name for name in _OF_GOALS if name not in own))
    if kind.solo or kind.sums_cargo:
        given.ignore("ties")
    if not ties.can_repeat:
        given.ignore("repeats")
    if not kind.is_match:
        given.ignore(*(option.name for option in MATCH))
    if not (kind.sums_cargo and "first_to" in given):
        given.ignore("finish_round")
    if not kind.sums_cargo and given.switch("floats") and "lookahead" not in given:
        given.ignore("floats")
    if kind.sums_cargo and "rounds" not in given:
        given.ignore("played")
    if "players" not in given:
        given.ignore("leader_sets_rolls", "starter")
    if not (kind.is_match or ties.replays):
        given.ignore("starter")


def note_unused_options(given: Given, setup: Setup) -> None:
    """Note the options that stay in the setup, but never come into play."""
    rules, unused = setup.rules, []
    if rules.rolls == 1:
        unused += ["reroll", "bonus", "leader_sets_rolls"]
    if not rules.has_choices:
        unused += ["styles", "opponents"]
    if _is_last_round(setup) and "admiral" not in given:
        unused.append("starter")
    if _is_last_round(setup) and not setup.tie_rule.plays_off and setup.seat + 1 >= setup.players:
        unused.append("opponents")
    for name in unused:
        if name in given:
            given.note(name)
    if "payout" in given:
        for score in sorted(dict(given.pairs("payout")).keys() - rules.scores()):
            given.note("payout", f": no turn can give {exact(score)}, so that has no effect.")


def _is_last_round(setup: Setup) -> bool:
    if setup.can_play_again or not setup.goal.is_match:
        return not setup.can_play_again
    if setup.rounds == setup.played + 1:
        return True
    has_winner = not setup.goal.sums_cargo and setup.goal.prize_for_bust is None
    return has_winner and min(setup.standings) + setup.prizes[0] >= (setup.first_to or inf)
