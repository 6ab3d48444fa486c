"""The rough counts of a verification and of a simulation, and the refusal of one too large."""

from math import comb, inf, prod

from solver.engine.count import round_states, standings_count, style_orders, tied_tables, turn_bits
from solver.game.setup import Setup
from solver.game.standings import rounds_to_go
from solver.game.turn_counts import turn_counts
from solver.limits.count import Count, Limit, capped
from solver.limits.refusal import too_large

VERIFY = Limit("a check", most=1e9)
SIMULATE = Limit("a simulation", most=3e8)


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
        cure = "Use fewer --games" + (", add --repeats 10" if setup.ties.can_repeat else "")
        raise too_large(f"--games {games}: this simulation", count, cure, ["games"])
