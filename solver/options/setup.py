"""From the options of a question to its Setup."""

from solver.game.setup import Setup
from solver.game.starters import ADMIRAL, FIXED, ROTATE, STARTERS
from solver.game.styles import BEST
from solver.limits.refusal import admit_count
from solver.options.admit import admit
from solver.options.catalog import IN_TURN
from solver.options.given import Given
from solver.options.goals import read_goal, read_goal_kind
from solver.options.large_match import bar_to_floats, read_way_to_solve
from solver.options.seating import expand_to_beat, read_scores, read_styles, read_ties
from solver.options.standings import check_race_goes_on, read_admiral, read_standings
from solver.options.turn_rules import read_rules, tabulate_payout
from solver.options.unused import drop_unused_options, note_unused_options


def read_setup(
    given: Given, needs_mover: bool = True, must_be_match: bool = False, solves: bool = True
) -> Setup:
    """The game that some options give. One that is too large to solve is refused.

    `needs_mover` is for a question about the seat to move, not about the whole table. A command
    that never `solves` the game itself, as `card` does not solve a match, takes one of any size.
    """
    rules, unlimited = read_rules(given), given.unlimited
    if "admiral" in given:
        given.put("starter", ADMIRAL.name, given.quote("admiral"))
        given.ignore("scores", "leader_used")
    kind = read_goal_kind(given, must_be_match or "admiral" in given)
    admit_count("players", given.whole("players", 1), unlimited)
    ties = read_ties(given, kind)
    if "to_beat" in given:
        expand_to_beat(given, rules, kind, ties, needs_mover)
    drop_unused_options(given, kind, ties)
    if ties.replays and "bust_prize" in given:
        raise given.clash("bust_prize", "ties", "a replayed round pays no prize. Give only one.")
    tabulate_payout(given, rules)
    finish_round = given.switch("finish_round", True)
    setup = Setup(
        rules,
        read_goal(given, kind, rules),
        players=given.whole("players", 1),
        ties=ties,
        repeats=given.whole_or_none("repeats"),
        leader_sets_rolls=given.switch("leader_sets_rolls"),
        starter=STARTERS[given.text("starter", (ROTATE if finish_round else FIXED).name)],
        first_to=given.whole_or_none("first_to"),
        rounds=given.whole_or_none("rounds"),
        unlimited=unlimited,
        finish_round=finish_round,
    )
    setup = read_scores(given, setup, needs_mover)
    setup = setup._replace(styles=read_styles(given, setup))
    if needs_mover and _table_is_unused(setup):
        given.ignore("players", "scores", "leader_sets_rolls", "opponents")
        setup = Setup(rules, setup.goal, 1, (setup.style,), unlimited=unlimited)
    if kind.is_match:
        setup = read_standings(given, setup)
        check_race_goes_on(given, setup, needs_mover)
    if solves:
        setup = read_way_to_solve(given, setup) if kind.is_match else setup
        admit(setup, given.flag, bar_to_floats(given))
    note_unused_options(given, setup)
    return setup


def read_game_and_admiral(given: Given) -> tuple[Setup, int | None]:
    """The setup, and the seat (from 0) of an Admiral who is about to choose, if there is one."""
    if "admiral" not in given:
        return read_setup(given, needs_mover=any(n in given for n in IN_TURN)), None
    reason = "the Admiral chooses between rounds. Leave this out, or --admiral."
    given.refuse_typed(reason, *IN_TURN)
    setup = read_setup(given, needs_mover=False)
    return setup, read_admiral(given, setup)


def _table_is_unused(setup: Setup) -> bool:
    """Whether the other players make no difference to the mover's turn."""
    watches = setup.style.watches_seats or (setup.scores and setup.style.watches_scores)
    return setup.goal.solo and not setup.leader_used and not watches


def for_best_play(given: Given, setup: Setup) -> Setup:
    """The setup of a question that asks for the best move, whatever the mover's style."""
    if setup.players > 1 or setup.style.plays_for_goal:
        return setup
    given.ignore("styles")
    return setup._replace(styles=(BEST,))
