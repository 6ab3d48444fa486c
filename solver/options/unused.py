"""Options that cannot affect the answer, given the rest of the game. Each gets a note."""

from solver.game.setup import SOLO_GOALS, Setup
from solver.options.given import Given


def drop_unused_options(given: Given, goal: str, ties: str) -> None:
    """Drop the options that this goal and tie rule do not use."""
    under_goal = f"on the goal {goal}"
    if "players" not in given:
        given.drop_unused(
            "without --players", "leader_sets_rolls", "leader_used", "ties", "repeats"
        )
    if goal in SOLO_GOALS:
        given.drop_unused(under_goal, "ties", "repeats")
    elif ties in ("roll", "lose"):
        given.drop_unused(f"under ties {ties}", "repeats")
    if not given.get("leader_sets_rolls"):
        given.drop_unused("without --leader-sets-rolls", "leader_used")
    for name, goals in ("target", ["target"]), ("pot", ["pot"]), ("prizes", ["points", "match"]):
        if goal not in goals:
            given.drop_unused(under_goal, name)
    if goal != "match":
        given.drop_unused(under_goal, "first_to", "rounds")
        given.drop_unused("outside a match", "standings", "played")
        if "ties" not in given and goal != "pot":
            ties = "roll"
        if given.get("starter") in ("winner", "admiral"):
            given.drop_unused("outside a match", "starter")
        elif ties != "replay":
            given.drop_unused("without a match or replays", "starter")


def note_unused_options(given: Given, setup: Setup) -> None:
    """Note the options that stay in the setup, but never come into play."""
    rules, match = setup.rules, setup.goal == "match"
    if rules.rolls == 1:
        given.note_unused("with one roll", "reroll", "bonus", "leader_sets_rolls")
    if rules.rolls == 1 or rules.reroll == "none":
        given.note_unused("where no cargo can be re-rolled", "styles", "opponents")
    elif setup.seat + 1 >= setup.players and setup.ties in ("roll", "lose") and not match:
        given.note_unused("once the opponents have played", "opponents")
    last_round = setup.rounds == setup.played + 1 or (setup.first_to or 0) == 1
    if not setup.replays and (last_round or not match) and "admiral" not in given:
        given.note_unused("where no round can follow", "starter")
