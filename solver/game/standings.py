"""Which standings a match can reach, and in how many rounds."""

from collections.abc import Iterator
from itertools import accumulate
from math import gcd
from operator import gt, sub

from solver.game.match import Standings, round_result
from solver.game.setup import Setup
from solver.game.ties import ALL

_MOST_STEPS = 50_000  # a search that takes more gives the standings the benefit of the doubt


def possible_gains(setup: Setup) -> list[Standings]:
    """What one round can add to the standings, each from its largest gain down."""
    players, places = setup.players, setup.places
    placed = [players] if setup.goal.prize_for_bust is None else range(players + 1)
    gains = set()
    for count in placed:
        # Only `ties all` lets level players gain anything that a roll-off could not give them.
        for sizes in _group_sizes(count, places) if setup.ties == ALL else [(1,) * count]:
            ends = list(accumulate(sizes))
            finish = tuple(tuple(range(end - size, end)) for size, end in zip(sizes, ends))
            gains.add(tuple(sorted(round_result(setup, finish).gains, reverse=True)))
    return sorted(gains, reverse=True)


def _group_sizes(players: int, places: int) -> Iterator[tuple[int, ...]]:
    """The ways in which players can be level in the first so many places."""
    if not players or places <= 0:
        yield (1,) * players
        return
    for size in range(1, players + 1):
        yield from ((size, *rest) for rest in _group_sizes(players - size, places - size))


def rounds_that_fit(setup: Setup, standings: Standings) -> range:
    """The numbers of rounds whose prizes can add up to the sum of these standings.

    Where a round can pay nothing, the range ends with the match, or else one round past the rest.
    """
    paid, total = [sum(gains) for gains in possible_gains(setup)], sum(standings)
    fewest = -(-total // max(paid))
    if min(paid):
        return range(fewest, total // min(paid) + 1)
    return range(fewest, max(fewest + 1, setup.rounds or total + 1))


def standings_tell_played(setup: Setup) -> bool:
    """Whether the rounds played go without saying."""
    if setup.goal.sums_cargo:
        return setup.rounds is None or not (setup.played or any(setup.standings))
    return not setup.played or len(rounds_that_fit(setup, setup.standings)) == 1


def can_reach(setup: Setup, standings: Standings, played: int) -> bool:
    """Whether some run of just so many rounds gives these standings."""
    gains = possible_gains(setup)
    least = min(map(min, gains))
    step = gcd(*(gain - least for pattern in gains for gain in pattern)) or 1
    if any((points - played * least) % step for points in standings):
        return False
    most = [max(sums) for sums in zip(*map(accumulate, gains))]  # by the number of top players
    fewest = min(map(sum, gains))

    def may_be(ranked: Standings, rounds: int) -> bool:
        too_high = any(map(gt, accumulate(ranked), (rounds * top for top in most)))
        return not too_high and ranked[-1] >= rounds * least and sum(ranked) >= rounds * fewest

    def before(ranked: Standings, rounds: int) -> Iterator[tuple[Standings, int]]:
        for pattern in gains:
            for gain in arrangements(pattern):
                yield tuple(sorted(map(sub, ranked, gain), reverse=True)), rounds - 1

    seen, trail = set(), [iter([(tuple(sorted(standings, reverse=True)), played)])]
    for _ in range(_MOST_STEPS):
        if not trail:
            return False
        earlier = next(trail[-1], None)
        if earlier is None:
            trail.pop()
        elif earlier not in seen and may_be(*earlier):
            if not earlier[1]:
                return True
            seen.add(earlier)
            trail.append(before(*earlier))
    return True


def arrangements(gains: Standings) -> Iterator[Standings]:
    """Each different way to hand these gains to the seats."""
    if len(set(gains)) <= 1:
        yield gains
        return
    for first in dict.fromkeys(gains):
        at = gains.index(first)
        yield from ((first, *rest) for rest in arrangements(gains[:at] + gains[at + 1 :]))


def rounds_to_go(setup: Setup) -> int:
    """The most rounds still to come. A race does not count those that pay nothing."""
    ends = [] if setup.rounds is None else [setup.rounds - setup.played]
    may_stall = ends and setup.goal.prize_for_bust is not None
    if setup.first_to is not None and not may_stall:
        room = sum(setup.first_to - 1 - points for points in setup.standings)
        least = setup.prizes[0] if setup.goal.prize_for_bust is not None else sum(setup.prizes)
        ends.append(room // int(least) + 1)
    return min(ends)
