"""What a match will cost, estimated like a round in cost.py."""

from collections.abc import Iterator
from math import comb, gcd, inf, perm

from solver.engine.cost import (
    LOOP_PLAYS,
    US,
    Cost,
    RoundSize,
    capped,
    product,
    reduction,
    stored,
    tiebreaks,
)
from solver.game.setup import Setup
from solver.game.standings import rounds_to_go

_HOPELESS = 1e4  # seconds; no estimate goes on past this


def match_cost(setup: Setup) -> Cost:
    players = setup.players
    size, podiums = (
        RoundSize(setup, players, setup.places, inf, 0),
        capped(perm(players, setup.places)),
    )
    cost = size.building().plus(size.play(columns=podiums + 2))
    if cost.seconds > _HOPELESS:
        return cost
    rounds, tie_bits = 1 if len(set(setup.styles)) == 1 else players, 0.0
    if setup.ties.plays_off:
        breaking, tie_bits = tiebreaks(setup)
        cost = cost.plus(Cost((1 + rounds) / 2 * breaking.seconds, rounds * breaking.memory))
    finishes = min(size.total, podiums * 2.0**players)
    cost = cost.plus(Cost(rounds * finishes * podiums * 2 * US, rounds * finishes * podiums * 100))
    replays = setup.tie_rule.replays
    plays = 1 if not replays else LOOP_PLAYS if setup.repeats is None else setup.repeats + 1
    levels, seconds, memory, bits = list(_tables(setup)), 0.0, 0.0, 0.0
    for tables in reversed(levels):
        step = size.bits + tie_bits * (1 + rounds) / 2
        factor = growth = step * (plays if setup.repeats is not None else 1)
        if replays and setup.repeats is None:  # each ring of replays brings its own denominator
            factor, growth = step * players, step * (2 if players == 2 else 0.55 * tables + players)
        weighing = (1 + replays) * product(bits, factor) + product(bits, 100)
        stakes = players * podiums * (1.5 * US + weighing)
        each = plays * (size.replay(bits, podiums + 2) + stakes + replays * 60 * US)
        seconds += tables * (each + replays * players * product(bits, growth))
        seconds += plays * players * 300 * US
        bits += growth
        memory = max(memory, tables * players * (podiums + 3) * (1 + 3 * replays) * stored(bits))
    stating = (100 if players == 2 else 2 * (players + size.turn.scores)) * reduction(bits)
    return cost.plus(Cost(seconds + stating, memory + sum(levels) * (300 + 120 * podiums) + 3e8))


def _tables(setup: Setup) -> Iterator[float]:
    """For each round still to play, about how many standings it can start from."""
    prizes = tuple(map(int, setup.prizes))
    players, floor = setup.players, prizes[-1]
    unit = gcd(*(prize - floor for prize in prizes)) or 1
    swing, points = (prizes[0] - floor) // unit, (sum(prizes) - players * floor) // unit
    moving = setup.starter.by_winner or setup.ties.replays
    turned = players if moving and (any(setup.standings) or len(set(setup.styles)) > 1) else 1
    podiums, total = perm(players, setup.places), 0.0
    for played in range(rounds_to_go(setup)):
        most = played * swing
        if setup.first_to is not None:
            room = setup.first_to - 1 - sum(setup.standings) // players - played * floor
            most = min(most, room // unit)
        count = min(
            _ways(played * points, players, max(most, 0)), comb(played + podiums - 1, played)
        )
        if setup.rounds is not None and setup.first_to is None:
            gaps = (setup.rounds - setup.played - played) * swing + 2
            count = min(count, gaps**players - (gaps - 1) ** players)
        yield max(1, capped(count * turned))
        if (total := total + capped(count)) > 1e9:
            return


def _ways(total: int, parts: int, most: int) -> int:
    """The ways to split a total into parts from 0 to `most`."""
    too_many = range(min(parts, total // (most + 1)) + 1)
    return sum(
        (-1 if k % 2 else 1) * comb(parts, k) * comb(total - k * (most + 1) + parts - 1, parts - 1)
        for k in too_many
    )
