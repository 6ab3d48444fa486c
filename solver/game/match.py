"""How the standings of a match move, and when it is over."""

from collections.abc import Iterator
from itertools import accumulate, permutations
from math import gcd
from operator import gt, sub

from solver.game.setup import Setup

Standings = tuple[int, ...]  # by seat
Podium = tuple[int, ...]  # the seats that take the places that matter, the winner first


class Tally:
    """The rules of a match."""

    def __init__(self, setup: Setup) -> None:
        self.players, self.starter = setup.players, setup.starter
        self.first_to, self.rounds = setup.first_to, setup.rounds
        self.prizes = tuple(map(int, setup.prize_by_place))
        self.places = setup.places

    def podiums(self) -> list[Podium]:
        return list(permutations(range(self.players), self.places))

    def gains(self, podium: Podium) -> Standings:
        prize = dict(zip(podium, self.prizes, strict=False))
        return tuple(prize.get(seat, self.prizes[-1]) for seat in range(self.players))

    def is_over(self, standings: Standings, played: int) -> bool:
        if self.first_to is not None and max(standings) >= self.first_to:
            return True
        return self.rounds is not None and played >= self.rounds

    def starters(self, winner: int) -> list[int]:
        """The seats that may start the next round, in the order that settles equal choices."""
        if self.starter == "admiral":
            return [(winner + step) % self.players for step in range(1, self.players + 1)]
        return [{"rotate": 1, "fixed": 0, "winner": winner}[self.starter]]

    def simplified(self, standings: Standings, played: int) -> Standings:
        """Standings with the same future, so that alike ones are solved once.

        It does not matter how far behind a player is who cannot catch up. Without `first-to`,
        only the gaps matter.
        """
        if self.rounds is None:
            return standings
        top = max(standings)
        hopeless = top - (self.rounds - played) * (self.prizes[0] - self.prizes[-1]) - 1
        origin = top if self.first_to is None else 0
        return tuple(max(points, hopeless) - origin for points in standings)

    def can_reach(self, standings: Standings, patience: int = 50_000) -> bool:
        """Whether some run of rounds gives these standings.

        A search that outlasts its patience gives the standings the benefit of the doubt.
        """
        played, odd = divmod(sum(standings), sum(self.prizes))
        floor = self.prizes[-1]
        step = gcd(*(prize - floor for prize in self.prizes)) or 1
        if odd or any((points - played * floor) % step for points in standings):
            return False
        seen, trail = set(), [iter([tuple(sorted(standings, reverse=True))])]
        while trail and (patience := patience - 1):
            earlier = next(trail[-1], None)
            if earlier is None:
                trail.pop()
            elif not any(earlier):
                return True
            elif earlier not in seen and self._is_level_enough(earlier):
                seen.add(earlier)
                trail.append(self._before(earlier))
        return bool(trail)

    def _is_level_enough(self, ranked: Standings) -> bool:
        """No k players can have more than the best k prizes of every round."""
        played = sum(ranked) // sum(self.prizes)
        most = (played * prizes for prizes in accumulate(self.prizes))
        return not any(map(gt, accumulate(ranked), most))

    def _before(self, ranked: Standings) -> Iterator[Standings]:
        for podium in permutations(range(self.players), self.places):
            yield tuple(sorted(map(sub, ranked, self.gains(podium)), reverse=True))


def rounds_to_go(setup: Setup) -> int:
    """The most rounds that the match can still last."""
    ends = [] if setup.rounds is None else [setup.rounds - setup.played]
    if setup.first_to is not None:
        room = sum(setup.first_to - 1 - points for points in setup.standings)
        ends.append(room // sum(Tally(setup).prizes) + 1)
    return min(ends)
