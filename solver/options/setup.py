"""From the options of a question to its Setup."""

from solver.game.setup import SOLO_GOALS, Setup
from solver.game.styles import BEST
from solver.options.given import Given
from solver.options.goals import read_goal
from solver.options.seating import read_prizes, read_scores, read_styles, read_ties
from solver.options.standings import check_reachable, read_standings
from solver.options.turn_rules import read_rules
from solver.options.unused import drop_unused_options
from solver.questions.limits import admit, admit_count


def read_setup(given: Given, needs_mover: bool = True, must_be_match: bool = False) -> Setup:
    """`needs_mover` is for a question about the seat to move, not about the whole table."""
    rules, unlimited = read_rules(given), given.get("unlimited", False)
    if "admiral" in given:
        given.put("starter", "admiral", given.quote("admiral"))
        given.drop_unused("between rounds", "scores", "leader_used")
    goal = read_goal(given, must_be_match or "admiral" in given)
    admit_count("players", given.get("players", 1), unlimited)
    ties = read_ties(given, goal)
    drop_unused_options(given, goal, ties)
    players = given.get("players", 1)
    setup = Setup(
        rules,
        goal,
        target=given.get("target"),
        players=players,
        ties="roll" if goal in SOLO_GOALS else ties,
        repeats=given.get("repeats"),
        leader_sets_rolls=given.get("leader_sets_rolls", False),
        prizes=read_prizes(given, goal),
        pot=given.get("pot", players),
        starter=given.get("starter", "rotate"),
        first_to=given.get("first_to"),
        rounds=given.get("rounds"),
        unlimited=unlimited,
    )
    setup = read_scores(given, setup, needs_mover)
    setup = setup._replace(styles=read_styles(given, setup))
    if setup.solo and needs_mover and not setup.leader_used:
        given.drop_unused(
            f"on the goal {goal}", "players", "scores", "leader_sets_rolls", "opponents"
        )
        return Setup(rules, goal, setup.target, 1, (setup.styles[setup.seat],), unlimited=unlimited)
    if goal == "match":
        setup = read_standings(given, setup)
    admit(setup)
    if any(setup.standings):
        check_reachable(given, setup)
    return setup


def for_best_play(given: Given, setup: Setup) -> Setup:
    """The setup of a question that asks for the best move, whatever the mover's style."""
    style = setup.styles[setup.seat]
    if style == BEST:
        return setup
    if setup.players == 1:
        given.drop_unused("on the best move; odds --style shows what a style earns", "styles")
        return setup._replace(styles=(BEST,))
    given.notes.append(
        f"{given.quote('styles')} has no effect on the mover's own turn: the answer is for best "
        f"play now, against opponents who expect {style}."
    )
    return setup
