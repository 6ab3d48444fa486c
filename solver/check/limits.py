"""The rough counts of a verification and of a simulation, and the refusal of one too large."""

from fractions import Fraction
from math import comb, inf, prod

from solver.engine.count import round_states, standings_count, style_orders, tied_tables, turn_bits
from solver.engine.solve import solve_turn
from solver.game.setup import Setup
from solver.game.standings import rounds_to_go
from solver.game.styles import SCORE
from solver.game.turn_counts import turn_counts
from solver.limits.count import Count, CountLimit, capped
from solver.limits.refusal import too_large

VERIFY = CountLimit("a check", most=1e9)
SIMULATE = CountLimit("a simulation", most=3e8)

_LONG_GAME = 5000  # turns


def admit_verify(setup: Setup, steady_pot: int | None = None) -> None:
    if not (setup.unlimited or (count := verify_count(setup, steady_pot)).fits):
        what = "verify visits every cargo in every situation of every round, so this game"
        raise too_large(what, count, "Ask about a smaller game, try simulate")


def verify_count(setup: Setup, steady_pot: int | None = None) -> Count:
    """The checker values every move after every list of scores, in every round that can follow.

    `steady_pot`, the pot from which on play stays the same, is known once a pot has been solved.
    """
    rules, players, turn = setup.rules, setup.players, turn_counts(setup.rules)
    turns, depth = round_states(setup, by_name=setup.goal.is_match), float(players)
    if setup.goal.sums_cargo:
        rounds = capped(min((setup.rounds or inf) - setup.played, setup.first_to or inf))
        line, reach = setup.first_to or inf, rounds * turn.scores
        totals = prod(min(capped(line - points) + turn.scores, reach) for points in setup.standings)
        turns, depth = 5 * players * capped(totals), depth * rounds
    elif setup.goal.is_match:
        turns, depth = turns * standings_count(setup), depth * capped(rounds_to_go(setup))
    if setup.tie_rule.can_repeat:
        repeats = (steady_pot or 0) // players or setup.repeats
        tables = tied_tables(setup) if setup.ties.plays_off else style_orders(setup)
        turns *= tables * (repeats or 1) if setup.ties.replays or not setup.goal.is_match else 1
        depth *= repeats or players
    throws = capped(comb(rules.dice + rules.faces, rules.faces))
    moves = capped(turn.positions + turn.rerolls) * rules.rolls
    return VERIFY.count(10 * throws + (turns + 10) * moves, depth * turn_bits(rules))


def admit_games(setup: Setup, games: int, turns_a_game: float) -> None:
    """Refuse too long a simulation, by the dice that it may throw."""
    count = SIMULATE.count(capped(games) * turns_a_game * setup.rules.dice * setup.rules.rolls)
    if not (count.fits or setup.unlimited):
        cure = "Use fewer --games"
        if turns_a_game > _LONG_GAME:
            cure = "Busts or ties hold these games up. Ask round or match for the exact values"
        raise too_large(f"--games {games}: this simulation", count, cure, ["games"])


def fewest_turns(setup: Setup) -> float:
    """About the fewest turns that a game takes on average. That is many if it has to wait for the
    players to score differently, or in a roll-off to throw differently, and they seldom do."""
    rules, players = setup.rules, setup.players
    if players == 1 or setup.goal.solo:
        return players
    alike = Fraction(0)  # the chance of the likeliest result
    is_race = setup.rounds is None and (setup.goal.sums_cargo or setup.repeats_busts)
    if is_race or (setup.ties.can_repeat and setup.repeats is None):
        ways = solve_turn(Setup(rules, styles=(SCORE,))).policy.ways
        alike = Fraction(ways[0] if is_race else max(ways), sum(ways))
    if rules.weights and setup.ties.rolls_off and not setup.goal.sums_cargo:
        alike = max(alike, Fraction(max(rules.weights), rules.die_ways) ** rules.dice)
    return capped(players // (1 - alike**players))
