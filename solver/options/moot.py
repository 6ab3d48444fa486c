"""Options that fit the question, but that the rest of the game leaves nothing to act on."""

from solver.game.setup import Setup
from solver.options.given import Given


def note_moot(given: Given, setup: Setup) -> None:
    rules, match = setup.rules, setup.goal == "match"
    if rules.rolls == 1:
        given.moot("with one roll", "reroll", "bonus", "leader_sets_rolls")
    if rules.rolls == 1 or rules.reroll == "none":
        given.moot("where no cargo can be re-rolled", "styles", "opponents")
    elif setup.seat + 1 >= setup.players and setup.ties in ("roll", "lose") and not match:
        given.moot("once the opponents have played", "opponents")
    last_round = setup.rounds == setup.played + 1 or (setup.first_to or 0) == 1
    if not setup.replays and (last_round or not match) and "admiral" not in given:
        given.moot("where no round can follow", "starter")
