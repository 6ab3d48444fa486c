"""The size of a match for prizes by place, estimated from its settings.

The match plays one round for each seating, level by level from the end. Its integers grow by a
round's bits with each level, and faster where ties are replayed. The constants are fitted to
measured runs.
"""

from collections.abc import Iterator, Sequence
from math import comb, factorial, gcd, inf, prod

from solver.engine.round_size import LOOP_PLAYS, RoundSize, tie_break_size
from solver.game.setup import Setup
from solver.game.standings import possible_gains, rounds_to_go
from solver.limits.size import ENDLESS, Size, by_gmp, capped, fractions, products, stored

MOST_ROUNDS = 2000  # still to play


def match_size(setup: Setup) -> Size:
    round, players = RoundSize(setup.started_by(0), variety=inf), setup.players
    size = round.building()
    if rounds_to_go(setup) > MOST_ROUNDS or size.seconds > 1e4:
        return ENDLESS
    results = result_count(setup)
    orders = 1 if len(set(setup.styles)) == 1 or not setup.starter.shift else players
    breaks, tie_bits = tie_break_size(setup)
    finishes = min(round.total, results * 2.0**players)
    endings = Size(steps=finishes * results) + stored(finishes * results)
    size += breaks + orders * (endings + round.play(columns=results + 2))
    plays = 1 if not setup.tie_rule.replays else 1 + (setup.repeats or LOOP_PLAYS)
    step, bits, held = round.bits + tie_bits * (1 + orders) / 2, 0.0, Size()
    for seatings in reversed(levels := list(_seatings(setup, results))):
        # One seating's values gain `factor` bits, and the level's common denominator `growth`.
        growth = factor = step * (plays if setup.repeats else 1)
        if setup.repeats_busts:
            growth = factor = step * players
        elif setup.tie_rule.replays and not setup.repeats:  # each loop brings its own denominator
            factor, growth = step * players, step * (2 if players == 2 else seatings / 2 + players)
        play = round.bulk_play(bits, results + 2) + Size(steps=players * (1 + results / 4))
        values, common = products(players * results, bits, step), Size()
        if setup.can_play_again:
            play += Size(steps=50) + products(players, bits, factor)
            values = products(2 * players * results, bits, step)
            common = products(players, bits + factor, growth)
        listing = Size(steps=(3 + players) * results)
        size += seatings * by_gmp(plays * Size(*play.counts) + values + common + listing, bits)
        size += Size(steps=300 * plays * players)
        bits += growth
        held = max(held, stored(seatings * players * (results + 3), bits), key=lambda s: s.bytes)
    answer = fractions(100 if players == 2 else 2 * (players + round.turn.scores), bits)
    return size + by_gmp(answer, bits) + held + stored(sum(levels) * (8 + results))


def seating_count(setup: Setup) -> float:
    """About how many different rounds the match can still have."""
    return sum(_seatings(setup, result_count(setup)))


def result_count(setup: Setup) -> float:
    """How many different gains a round can hand to the seats."""
    return sum(map(_arrangements, possible_gains(setup)))


def _arrangements(gains: tuple[int, ...]) -> float:
    """In how many different ways these gains can be handed to the seats."""
    return capped(factorial(len(gains)) // prod(factorial(gains.count(n)) for n in set(gains)))


def _seatings(setup: Setup, results: float) -> Iterator[float]:
    """For each level still to come, about how many standings it has."""
    players, least = setup.players, int(setup.other_prize)
    prizes = [int(prize) - least for prize in setup.prizes]
    unit = gcd(*prizes) or 1
    paid = [(sum(gains) - players * least) // unit for gains in possible_gains(setup)]
    moving = setup.starter.by_winner or setup.can_play_again
    turned = players if moving and (any(setup.standings) or len(set(setup.styles)) > 1) else 1
    total = 0.0
    for played, sums in _level_sums(setup, paid):
        most = played * prizes[0] // unit
        if setup.first_to is not None:
            room = setup.first_to - 1 - sum(setup.standings) // players - played * least
            most = max(0, min(most, room // unit))
        count = sum(_splits(each, players, most) for each in sums[:: 1 + len(sums) // 20])
        count = min(count * (1 + len(sums) // 20), comb(played + int(results) - 1, played))
        if setup.rounds is not None and setup.first_to is None:
            gaps = (setup.rounds - setup.played - played) * prizes[0] // unit + 2
            count = min(count, gaps**players - (gaps - 1) ** players)
        yield max(1, capped(count * turned))
        if (total := total + capped(count)) > 1e9:
            return


def _level_sums(setup: Setup, paid: list[int]) -> Iterator[tuple[int, Sequence[int]]]:
    """For each level, the most rounds that lead to it and the sums that its standings can have.

    A round adds one of `paid` to the sum. In a race, each sum is a level of its own.
    """
    least, step = min(filter(None, paid), default=1), gcd(*paid) or 1
    for played in range(rounds_to_go(setup)):
        if setup.rounds:
            yield played, range(played * min(paid), played * max(paid) + 1)
        else:
            sums = range(played * least, (played + 1) * least, step) if any(paid) else [0]
            yield from ((played, [each]) for each in sums)


def _splits(total: int, parts: int, most: int) -> int:
    """The ways to split a total into parts from 0 to `most`."""
    too_many = range(min(parts, total // (most + 1)) + 1)
    return sum(
        (-1 if k % 2 else 1) * comb(parts, k) * comb(total - k * (most + 1) + parts - 1, parts - 1)
        for k in too_many
    )
