"""The size of a match under lookahead, with one estimate for each way of solving it.

For summed cargo the estimates also pick the quicker way, in `uses_totals`. The constants are fitted
to measured runs.
"""

from collections import Counter
from math import comb, factorial, gcd, inf, log2, perm, prod

from solver.engine.lookahead.afresh import is_one_turn, plays_apart
from solver.engine.lookahead.fixed_round import ignores_seats
from solver.engine.lookahead.totals import Horizon, horizon
from solver.engine.lookahead.wins import has_one_winner
from solver.engine.match_size import MOST_ROUNDS, match_size, result_count, seating_count
from solver.engine.round_size import RoundSize, tie_break_size
from solver.engine.summed.size import SummedSize, is_closing, summed_size
from solver.engine.turn_size import TurnSize
from solver.game.lookahead import WHOLE_MATCH
from solver.game.setup import Setup
from solver.game.standings import possible_gains, rounds_to_go
from solver.limits.size import ENDLESS, Size, by_gmp, capped, fractions, products, stored

_IN_LOWEST_TERMS = 0.9  # about the share of a turn's bits that is left of its chances
_REACHED = 0.5  # about the share of sorted standings that can come up and still differ
_MOST_COUNTED = 20_000  # players times the sum of the standings


def lookahead_size(setup: Setup, all_seats: bool) -> Size:
    """Without `all_seats`, only the values of the seat to move are asked for."""
    if not setup.goal.sums_cargo:
        return _places_size(setup.simpler_game())
    return _totals_size(setup, all_seats) if uses_totals(setup) else _states_size(setup)


def without_lookahead(now: Setup) -> Setup:
    """A round from its start, with the styles that hold beyond the lookahead."""
    return now._replace(styles=now.later_styles, lookahead=WHOLE_MATCH, scores=(), leader_used=None)


# Summed cargo


def uses_totals(setup: Setup) -> bool:
    """Whether `Totals` applies, and is the quicker way."""
    if setup.players == 1 or not plays_apart(setup):
        return False
    by_states = _states_size(setup)
    return not by_states.fits or _totals_size(setup, True).seconds < by_states.seconds + 0.1


def _round_ends(counts: SummedSize) -> float:
    """With how many different standings this round can end."""
    return capped(counts.outcomes ** (counts.players - counts.setup.seat))


def _states_size(setup: Setup) -> Size:
    if is_closing(setup):
        return summed_size(setup)
    ends = _round_ends(SummedSize(setup))
    return summed_size(without_lookahead(setup)) + Size(steps=200 * ends) + stored(20 * ends)


def _totals_size(setup: Setup, all_seats: bool) -> Size:
    counts, players = SummedSize(setup), setup.players
    ahead = horizon(setup, counts.step * counts.least, counts.step)
    if ahead.rounds > 10 * MOST_ROUNDS:
        return ENDLESS
    tables, rivals, case, bits = _totals_work(counts, ahead)
    if not is_one_turn(setup.simpler_game()):
        each = (players - 1) * (rivals + case + Size(steps=60)) + counts.state(bits)
        ends = _round_ends(counts)
        return tables + ends * each + stored(4 * ends * players, bits)
    unlike = len(set(setup.standings)) + setup.seat if setup.finish_round else players
    seats = min(unlike, players - 1) * all_seats
    size = tables + (1 + seats) * rivals + (counts.outcomes + seats) * case
    return size + by_gmp(fractions(players if all_seats else counts.outcomes / 2, bits), bits)


def _totals_work(counts: SummedSize, ahead: Horizon) -> tuple[Size, Size, Size, float]:
    """The parts of the work of `Totals`. In order: the one-player tables; the rivals' ways, for one
    seat; one of that seat's cases; and the length of a chance in bits."""
    setup, players, turn_bits = counts.setup, counts.players, counts.turn.bits * _IN_LOWEST_TERMS
    own, whole = turn_bits * (ahead.crews + 1), turn_bits * players * (ahead.rounds + ahead.crews)
    spread = min(counts.totals(ahead.crews + 1), capped(max(counts.room, default=10**30)))
    endings, totals = (ahead.rounds + 1, counts.most) if ahead.line else (1, spread)
    rows = len(set(setup.later_styles)) * ahead.rounds / 2 + endings * players / 4
    entry = Size(steps=counts.outcomes / 5) + products(counts.outcomes, own, turn_bits)
    tables = rows * spread * entry + stored(2 * rows * spread, own)
    ties = totals * players / 2 if setup.finish_round else 1
    rivals = endings * ties * (Size(steps=6) + products(players - 2, own * players / 2, own))
    case = endings * (Size(steps=20) + products(totals / 2, own * players, own))
    case += products(ahead.period * ahead.degree**2 / 2, own * players)
    case += products(3 * ahead.period, whole / 2, whole / 2)
    tables, rivals, case = (by_gmp(each, own * players) for each in (tables, rivals, case))
    return tables, rivals, case, whole


# Places


def _places_size(now: Setup) -> Size:
    if rounds_to_go(now) > MOST_ROUNDS:
        return ENDLESS
    results, turn, players = result_count(now), TurnSize(now.rules), now.players
    is_even = now.ties.rolls_off and now.goal.prize_for_bust is None
    is_even &= len(set(now.later_styles)) == 1  # then all results are as likely
    round_bits = log2(results + 1) if is_even else turn.bits * players
    bits = round_bits * rounds_to_go(now)
    size = fractions(results * players * 3, bits)
    if not ignores_seats(now):
        round = RoundSize(now.started_by(0), variety=inf)
        size += match_size(without_lookahead(now)) + results * round.play(0, bits, results + 2)
        size += stored(seating_count(now) * results * players, bits / 2)
    else:
        size += _fixed_round_size(now, results)
        size += _wins_size(now, bits) if has_one_winner(now) else _alike_size(now, results, bits)
    if ignores_seats(now) and is_one_turn(now):
        return size + turn.scores * (_fixed_round_size(now, results) + Size(3 * results * players))
    round = RoundSize(now.started_by(0), variety=inf)
    finishes = min(round.total, results * 2.0**players)
    size += Size(steps=finishes * results) + stored(finishes * results) + tie_break_size(now)[0]
    return size + round.building() + round.play(0, bits, results + 2)


def _fixed_round_size(now: Setup, results: float) -> Size:
    styles = len(set(now.later_styles))
    round = RoundSize(now.started_by(0), capped((now.places + 1) * styles))
    roll_offs = capped(perm(now.players, now.places)) * now.players
    return Size(steps=round.total * round.turn.scores / 3 + 20 * results + roll_offs)


def _wins_size(now: Setup, bits: float) -> Size:
    players, rounds, prize = now.players, rounds_to_go(now), int(now.prizes[0])
    kinds = len(set(zip(now.standings, now.later_styles)))
    terms = rounds**2 / 2 if now.first_to else 0
    if now.rounds:
        terms += players**2 * min(rounds, (now.first_to or inf) / prize) * rounds**2 / 16
    steps_a_turn = 2 + players * rounds / 4 if now.rounds else 2
    size = Size(steps=rounds * players * steps_a_turn)
    return kinds * (kinds + 1) * (size + products(terms, bits / 2 + 4 * rounds, bits / players / 3))


def _alike_size(now: Setup, results: float, bits: float) -> Size:
    terms = results * now.players * _sorted_standings(now)
    size = Size(terms=1.5 * terms, bytes=10 * terms) + products(
        terms, bits / 2, bits / rounds_to_go(now)
    )
    return (1 + now.tie_rule.replays) * size


def _sorted_standings(now: Setup) -> float:
    """About how many states `Alike` has, from the partitions of each sum of the standings."""
    players, rounds, least = now.players, rounds_to_go(now), int(now.other_prize)
    step = gcd(*(int(prize) - least for prize in now.prizes)) or 1
    paid = [(sum(gains) - least * players) // step for gains in possible_gains(now)]
    gains = [(points - min(now.standings)) // step for points in now.standings]
    gap = int(now.prizes[0] - least) // step
    if (sum(gains) + rounds * max(paid)) * players > _MOST_COUNTED:
        return inf
    # Each way to hand the styles to the sorted standings is a state of its own.
    variety = factorial(players) // prod(map(factorial, Counter(now.later_styles).values()))
    count, results, stride = 0, int(result_count(now)), 1 + rounds // 20
    for played in range(1, rounds, stride):
        most = min(max(gains) + played * gap, (now.first_to or 10**30) // step)
        sums = range(sum(gains) + played * min(paid), sum(gains) + played * max(paid) + 1)
        by_sum = sum(_partitions(players, most, sums.stop)[sums.start :])
        reach = (rounds - played) * gap + 1 if now.rounds else most
        by_gaps = comb(reach + players - 1, players - 1)
        count += min(variety * min(by_sum, by_gaps), comb(results + played - 1, played))
    return capped(count * stride) * _REACHED


def _partitions(parts: int, most: int, totals: int) -> list[int]:
    """For each total below `totals`, the ways to split it into unordered parts from 0 to `most`."""
    ways = [1] + [0] * (totals - 1)
    for part in range(1, parts + 1):  # the Gaussian binomial coefficient, factor by factor
        for total in reversed(range(most + part, totals)):
            ways[total] -= ways[total - most - part]
        for total in range(part, totals):
            ways[total] += ways[total - part]
    return ways
