"""What each seat gets when a round finishes, with later rounds taken at their stated values."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache

from solver.check.claims import Claims, Fault, Values, shown
from solver.check.sequels import (
    ante,
    payouts,
    places,
    replay,
    scored,
    started_by,
    tie_break,
    tie_rule,
)
from solver.check.situations import Ranks
from solver.game.match import Tally
from solver.game.setup import Setup, rotated

Podium = tuple[int, ...]  # the seats in the places that matter, the winner first


def leaders(finish: Ranks) -> list[int]:
    return [seat for seat, rank in enumerate(finish) if rank == 0]


def podiums(finish: Ranks, top: Podium, size: int) -> Iterator[tuple[Podium, int]]:
    """The ways to fill a podium, each with chance 1 in some number. Level players roll off."""
    if len(top) == size:
        yield top, 1
        return
    waiting = [seat for seat in range(len(finish)) if seat not in top]
    best = min(finish[seat] for seat in waiting)
    level = [seat for seat in waiting if finish[seat] == best]
    for seat in level:
        for podium, one_in in podiums(finish, (*top, seat), size):
            yield podium, one_in * len(level)


class Finishes:
    """The end of the round `now`, in a game that allows each round `repeats`."""

    def __init__(self, now: Setup, repeats: int | None, claims: Claims) -> None:
        self.now, self.claims, self.rule = now, claims, tie_rule(now)
        self.prizes, self.places = payouts(now), places(now)
        self.nothing = (Fraction(0),) * now.players
        self.choices = 0  # of an Admiral, checked so far
        self._tally = Tally(now)
        self._scored = cache(lambda podium: scored(now, podium, repeats))
        self._after = cache(self._after_podium)

    def sequels(self, finishes: Sequence[Ranks]) -> Iterator[Setup]:
        """Every round that can come next."""
        counting: dict[Podium, int] = {}
        for finish in finishes:
            tied = leaders(finish)
            if len(tied) > 1 and self.rule == "replay":
                yield replay(self.now)
                continue
            if len(tied) > 1 and self.rule == "turn":
                yield tie_break(self.now, tied)
            if self.now.goal == "match":
                counting.update(podiums(finish, (), self.places))
        for podium in counting:
            table = self._scored(podium)
            if not self._tally.is_over(table.standings, table.played):
                yield from (started_by(table, seat) for seat in self._tally.starters(podium[0]))

    def after_replay(self) -> Values:
        """What a replay is worth to each seat."""
        values = rotated(self.claims.values(replay(self.now)), -self.now.replay_shift)
        return tuple(value - ante(self.now) for value in values)

    def takings(self, finish: Ranks) -> Values:
        """Each seat's value, but for what it gets from a replay."""
        tied = leaders(finish)
        if len(tied) > 1 and self.rule == "replay":
            return self.nothing
        first = dict(zip(tied, self._chances(tied), strict=True))
        if self.now.goal != "match":
            return tuple(self._prize(finish, seat, first) for seat in range(len(finish)))
        weighted = [
            [chance / one_in * value for value in self._after(podium)]
            for winner, chance in first.items()
            for podium, one_in in podiums(finish, (winner,), self.places)
        ]
        return tuple(sum(column[1:], column[0]) for column in zip(*weighted, strict=True))

    def _chances(self, tied: list[int]) -> Sequence[Fraction]:
        """Each leader's chance to take the place at stake."""
        if len(tied) == 1 or self.rule != "turn":
            return [Fraction(1, len(tied))] * len(tied)
        values = self.claims.values(tie_break(self.now, tied))
        return [1 - value for value in values] if self.now.goal == "avoid-last" else values

    def _prize(self, finish: Ranks, seat: int, first: dict[int, Fraction]) -> Fraction:
        if seat not in first:
            ahead = sum(rank < finish[seat] for rank in finish)
            return _mean(self.prizes[ahead : ahead + finish.count(finish[seat])])
        if len(first) == 1:
            return self.prizes[0]
        if self.rule == "lose":
            return Fraction(0)
        return first[seat] * self.prizes[0] + (1 - first[seat]) * _mean(self.prizes[1 : len(first)])

    def _after_podium(self, podium: Podium) -> Values:
        table, winner = self._scored(podium), podium[0]
        if self._tally.is_over(table.standings, table.played):
            top = [points == max(table.standings) for points in table.standings]
            return tuple(Fraction(is_top, sum(top)) for is_top in top)
        starters = self._tally.starters(winner)
        options = {s: rotated(self.claims.values(started_by(table, s)), -s) for s in starters}
        if table.starter != "admiral":
            return options[starters[0]]
        self.choices += 1
        chosen = self.claims.starter(table, winner)
        check_choice(winner, chosen, {seat: values[winner] for seat, values in options.items()})
        return options[chosen]


def check_choice(admiral: int, chosen: int, chances: dict[int, Fraction]) -> None:
    """`chances` are the Admiral's, by starter, in the order that settles equal choices."""
    best = max(chances, key=chances.__getitem__)
    if chosen != best:
        gain = chances[best] - chances[chosen]
        why = f"gains {shown(gain)}" if gain else "is as good, and first"
        raise Fault(
            f"after winning, seat {admiral + 1} makes seat {chosen + 1} start, "
            f"but choosing seat {best + 1} {why}"
        )


def _mean(prizes: Sequence[Fraction]) -> Fraction:
    return sum(prizes, Fraction(0)) / len(prizes)
