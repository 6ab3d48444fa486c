"""Options that cannot affect the answer, given the rest of the game. Each gets a note."""

from solver.game.goals import GOALS, Goal
from solver.game.numerals import exact
from solver.game.setup import Setup
from solver.game.starters import ROTATE, STARTERS
from solver.game.ties import TieRule
from solver.options.given import Given
from solver.options.goals import option_names

_GOAL_OPTIONS = {name: None for kind in GOALS.values() for name in option_names(kind)}


def drop_unused_options(given: Given, kind: type[Goal], ties: TieRule) -> None:
    """Drop the options that this goal and tie rule do not use."""
    under_goal = f"on the goal {kind.name}"
    if "players" not in given:
        given.drop_unused(
            "without --players", "leader_sets_rolls", "leader_used", "ties", "repeats"
        )
    if kind.solo:
        given.drop_unused(under_goal, "ties", "repeats")
    elif not ties.can_repeat:
        given.drop_unused(f"under ties {ties.name}", "repeats")
    if not given.get("leader_sets_rolls"):
        given.drop_unused("without --leader-sets-rolls", "leader_used")
    own = option_names(kind)
    given.drop_unused(under_goal, *(name for name in _GOAL_OPTIONS if name not in own))
    if not kind.is_match:
        given.drop_unused(under_goal, "first_to", "rounds")
        given.drop_unused("outside a match", "standings", "played")
        if STARTERS[given.get("starter", ROTATE.name)].by_winner:
            given.drop_unused("outside a match", "starter")
        elif not ties.replays:
            given.drop_unused("without a match or replays", "starter")


def note_unused_options(given: Given, setup: Setup) -> None:
    """Note the options that stay in the setup, but never come into play."""
    rules, match = setup.rules, setup.goal.is_match
    if rules.rolls == 1:
        given.note_unused("with one roll", "reroll", "bonus", "leader_sets_rolls")
    if not rules.has_choices:
        given.note_unused("where no cargo can be re-rolled", "styles", "opponents")
    elif setup.seat + 1 >= setup.players and not setup.ties.can_repeat and not match:
        given.note_unused("once the opponents have played", "opponents")
    last_round = setup.rounds == setup.played + 1 or (setup.first_to or 0) == 1
    if not setup.can_play_again and (last_round or not match) and "admiral" not in given:
        given.note_unused("where no round can follow", "starter")
    if "payout" in given:
        possible = set(rules.scores())
        for score in (score for score, _ in given.get("payout") if score not in possible):
            reason = f"no turn can give {exact(score)}, so its payout has no effect."
            given.notes.append(f"{given.quote('payout')}: {reason}")
