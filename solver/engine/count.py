"""The rough counts of solving a turn, a round and a match for prizes.

Summed cargo and lookahead have their counts beside their solvers.
"""

from itertools import groupby
from math import comb, factorial, gcd, log2, prod

from solver.engine.shortcuts import DieByDieTable, TotalsTable, builder_for
from solver.game.rules import Rules
from solver.game.setup import Setup
from solver.game.standings import rounds_to_go
from solver.game.ties import ALL
from solver.game.turn_counts import stage_count, turn_counts
from solver.limits.count import Count, CountLimit, capped

TURN = CountLimit("a turn", most=3e9, quick=1e7)
ROUND = CountLimit("a round", most=3e10, quick=1e7)
MATCH = CountLimit("a match for prizes", most=1e10, quick=4e6)


def turn_bits(rules: Rules) -> float:
    """The length of the chances in one turn."""
    return rules.rolls * rules.dice * log2(rules.die_ways)


def turn_values(rules: Rules, watches_dice: bool = False) -> float:
    """The values in a turn's cargo table, and those of each roll at each stage of the crew."""
    counts, stages = turn_counts(rules), capped(stage_count(rules))
    builder = builder_for(rules, watches_dice)
    if builder is TotalsTable:
        table = len(rules.totals) * rules.dice**2 // 10
    else:
        table = counts.positions + (0 if builder is DieByDieTable else counts.rerolls)
    return 10 * capped(table) + stages * (choice_values(rules) + rules.rolls * stages)


def choice_values(rules: Rules) -> float:
    """The values in finding a seat's best play, once the turn has its table."""
    counts = turn_counts(rules)
    if rules.reroll in ("both", "none") and rules.has_shortcuts:  # equal scores play alike
        return rules.rolls * counts.scores
    return rules.rolls * capped(counts.positions + counts.keeps * rules.faces)


def round_states(setup: Setup, by_name: bool) -> float:
    """The states of a round: for each seat, the scores in the paid places and how many share the
    last of them. `by_name` is for a round that also has to know who holds those places."""
    scores, states = turn_counts(setup.rules).scores, 0.0
    for played in range(setup.seat, setup.players):
        placed = min(played, setup.places)
        level = played - placed + 1
        holders = played ** max(placed - 1, 0) * (2**level - 1) if by_name else level
        sheets = comb(scores + placed - 1, placed) * holders
        states += capped(min(sheets, scores ** (played - setup.seat)))
    return states * (setup.rules.rolls / 2 if setup.leader_sets_rolls and not setup.scores else 1)


def style_orders(setup: Setup) -> float:
    """In how many orders the styles can sit, as the start moves round the table."""
    return setup.players if len(set(setup.styles)) > 1 and setup.starter.shift else 1


def tied_tables(setup: Setup) -> float:
    """How many different tables can be left to play a tie-break."""
    return capped(prod(len(list(run)) + 1 for _, run in groupby(setup.styles)))


def round_count(setup: Setup) -> Count:
    """Each state has a choice and a value for each seat, in each replay and each tie-break."""
    rules, players = setup.rules, setup.players
    scores, bits = turn_counts(rules).scores, turn_bits(rules) * players
    if setup.goal.solo:
        limits = rules.rolls if setup.leader_sets_rolls else 1
        return ROUND.count(players * limits * scores**2, bits)
    states, plays = round_states(setup, by_name=False), setup.repeats or 3
    if setup.tie_rule.replays:
        states *= style_orders(setup) * plays
    elif setup.tie_rule.plays_off:
        states += tied_tables(setup) * plays * round_states(setup.tie_break(range(players)), False)
        bits *= setup.repeats or tied_tables(setup)
    return ROUND.count(states * (choice_values(rules) + scores * players), bits)


def result_count(setup: Setup) -> float:
    """In about how many different ways a round can hand out its prizes."""
    shares = [len(list(run)) for _, run in groupby(setup.prizes)]
    orders = factorial(setup.players) // prod(map(factorial, shares))
    return capped(orders + 2**setup.players if setup.ties == ALL else orders)


def standings_count(setup: Setup) -> float:
    """About how many different standings a match for prizes can still have."""
    players, least = setup.players, int(setup.other_prize)
    step = gcd(*(int(prize) - least for prize in setup.prizes)) or 1
    paid = max(1, (int(sum(setup.prizes)) - least * players) // step)  # by one round, in steps
    rounds = min(rounds_to_go(setup), 10**6) - 1
    sums = 1 if setup.ties == ALL or setup.goal.prize_for_bust is not None else paid
    count = comb(rounds * paid * (2 if setup.ties == ALL else 1) + players, players)
    if setup.first_to is not None:
        count = min(count, prod(-((points - setup.first_to) // step) for points in setup.standings))
    return min(capped(count) / sums + 1, capped(2 * int(result_count(setup)) ** min(rounds, 30)))


def match_count(setup: Setup) -> Count:
    """Each set of standings has a round to play, and a value for each of its results and seats."""
    standings, players = standings_count(setup), setup.players
    depth, plays = min(rounds_to_go(setup), 10**6), 1
    if setup.tie_rule.replays:
        plays = setup.repeats or 6
        if players > 2 and not setup.repeats:  # each set of standings brings a new denominator
            depth += int(standings / players**2)
    bits = turn_bits(setup.rules) * players * depth
    if setup.tie_rule.can_repeat:
        bits *= setup.repeats or players / 2
    # Floats settle most of a round's moves, a hundred at the cost of one exact value.
    moves = round_states(setup.started_by(0), by_name=True) * choice_values(setup.rules) / 100
    each = moves + MATCH.count(result_count(setup) * players, bits).amount
    return MATCH.count((standings + 100) * plays * each)
