"""Options that cannot affect the answer, given the rest of the game. Each gets a note."""

from math import inf

from solver.game.goals import GOALS, Goal, WinMatch
from solver.game.rules import BUST, Rules
from solver.game.setup import Setup
from solver.game.standings import rounds_to_go
from solver.game.starters import ROTATE, STARTERS
from solver.game.ties import TieRule
from solver.numerals import exact
from solver.options.catalog import MATCH
from solver.options.given import Given
from solver.options.goals import drop_unused_by_scoring, option_names

# The first goal that has each option.
_OWNERS = {name: kind for kind in reversed(GOALS.values()) for name in option_names(kind)}


def drop_unused_options(given: Given, kind: type[Goal], ties: TieRule) -> None:
    """Drop the options that this goal and tie rule do not use."""
    drop, under_goal = given.drop_unused, f"on the goal {kind.name}"
    drop("without --to-beat", "after", cure="add the best score so far, as in --to-beat 9")
    if "players" not in given:
        of_tables = "leader_sets_rolls", "leader_used", "ties", "repeats"
        drop("without --players", *of_tables, cure="add --players N")
    if kind.solo:
        drop(under_goal, "ties", "repeats", cure="play for --goal win")
    elif kind.sums_cargo:
        drop("where rounds have no places", "ties", "repeats", cure="leave out --scoring cargo")
    elif not ties.can_repeat:
        drop(f"under ties {ties.name}", "repeats", cure="use --ties turn or --ties replay")
    if not given.switch("leader_sets_rolls"):
        drop("without --leader-sets-rolls", "leader_used", cure="add that")
    if kind.is_match:
        drop_unused_by_scoring(given, kind)
    for name, owner in _OWNERS.items():
        if name in given and name not in option_names(kind):
            outside = f"ask about one {'turn' if owner.solo else 'round'}, with --goal {owner.name}"
            cure = outside if kind.is_match else _to_play_for(given, owner)
            if name == "bust_prize" and ties.replays:
                cure += ", with ties that are not replayed"
            drop(under_goal, name, cure=cure)
    if not kind.is_match:
        drop(under_goal, "first_to", "rounds", cure=_to_play_for(given, WinMatch))
        players = "" if "players" in given else "--players N and "
        length = f"add {players}--first-to N or --rounds N"
        drop("outside a match", *(option.name for option in MATCH), cure=length)
        if STARTERS[given.text("starter", ROTATE.name)].by_winner:
            drop("outside a match", "starter", cure=length)
        elif not ties.replays:
            drop("without a match or replays", "starter", cure=f"{length}, or use --ties replay")


def _to_play_for(given: Given, kind: type[Goal]) -> str:
    players = "" if kind.solo or "players" in given else " and --players N"
    return f"{'change to' if 'goal' in given else 'add'} --goal {kind.name}{players}"


def note_unused_options(given: Given, setup: Setup) -> None:
    """Note the options that stay in the setup, but never come into play."""
    note, rules, match = given.note_unused, setup.rules, setup.goal.is_match
    more_rolls = "give --rolls 2 or more"
    if rules.rolls == 1:
        note("with one roll", "reroll", "bonus", "leader_sets_rolls", cure=more_rolls)
    elif rules.cargo_size == 1 and rules.has_choices and rules.reroll != Rules().reroll:
        note("with one cargo die", "reroll", cure="give more --dice")
    if rules.any_order and len(set(rules.sequence)) == 1:
        note("on a crew of one face", "any_order", cure="give a --sequence of different faces")
    if not rules.has_choices:
        cure = more_rolls if rules.rolls == 1 else "choose another --reroll"
        note("where no cargo can be re-rolled", "styles", "opponents", cure=cure)
    elif setup.seat + 1 >= setup.players and not setup.ties.can_repeat and not match:
        note("once the opponents have played", "opponents", cure="ask about an earlier seat")
    if not _has_later_rounds(setup) and "admiral" not in given:
        cure = "ask about a longer match" if match else "allow more --repeats"
        note("where no round can follow", "starter", cure=cure)
    if match:
        _note_unused_in_match(given, setup)
    if "payout" in given:
        possible = set(rules.scores())
        for score in (score for score, _ in given.pairs("payout") if score not in possible):
            reason = f"no turn can give {exact(score)}, so its payout has no effect."
            crews = f"{exact(min(possible - {BUST}))} to {exact(max(possible))}"
            given.note("payout", f": {reason} Scores run from {crews}.")


def _has_later_rounds(setup: Setup) -> bool:
    if setup.can_play_again or not setup.goal.is_match:
        return setup.can_play_again
    if setup.rounds == setup.played + 1:
        return False
    has_winner = not setup.goal.sums_cargo and setup.goal.prize_for_bust is None
    return not (has_winner and min(setup.standings) + setup.prizes[0] >= (setup.first_to or inf))


def _note_unused_in_match(given: Given, setup: Setup) -> None:
    note, lookahead = given.note_unused, setup.lookahead
    plans = setup.rules.has_choices and any(style.plays_for_goal for style in setup.styles)
    is_last = not _has_later_rounds(setup) and not setup.tie_rule.plays_off
    if not lookahead.whole_match and not plans:
        note("on the values where no move is played for the match", "lookahead")
    elif not lookahead.whole_match and lookahead.whole_round and is_last:
        note("where no round can follow", "lookahead", cure="ask about a longer match")
    if not setup.finish_round and "starter" not in given:
        given.note(
            "finish_round",
            ": the start moves on one seat each round, so two players go A, B, B, A. "
            "If turns simply go round the table, add --starter fixed.",
        )
    if setup.first_to is None or setup.rounds is None:
        return
    left, by_cargo = setup.rounds - setup.played, setup.goal.sums_cargo
    most = max(setup.rules.scores()) if by_cargo else setup.prizes[0]
    may_stall = by_cargo or setup.goal.prize_for_bust is not None
    if max(setup.standings) + left * most < setup.first_to:
        note("where nobody can reach it", "first_to", cure="play more --rounds")
    elif not may_stall and rounds_to_go(setup) < left:
        note("where the match cannot last so long", "rounds", cure="give a larger --first-to")
