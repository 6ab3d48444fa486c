"""A match for prizes by place, solved backwards from its end.

The state between two rounds is a *seating*: the standings and the styles, counted from the player
who starts. So leading 2-1 as the starter is one state, whoever leads.

A *level* is all the seatings after some number of rounds, its *depth*. In a race, where that number
does not matter, the depth is the sum of the standings. Every round that counts leads to a deeper
level. So the deepest is solved first, and its chances are the stakes of the rounds that lead to it.
"""

from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction
from math import lcm
from operator import add
from typing import NamedTuple

from solver.engine.loops import Loop, run_together, settle
from solver.engine.many_rounds import play_requests
from solver.engine.round import SeatStakes, Stakes, Vector, dot
from solver.engine.round_builder import RoundBuilder, replay_starters
from solver.game.match import Standings, is_over, leaders
from solver.game.setup import Setup, rotated
from solver.game.styles import Styles
from solver.limits.progress import track
from solver.numerals import Scaled, gmp

Seating = tuple[Standings, Styles]
RoundKey = tuple[int, Seating]  # a depth and a seating
RoundEnd = tuple[Standings, Styles, int | None]  # after a round, with its winner if that matters
NextRounds = tuple[int, list[tuple[int, Seating]]]  # a depth, and each starter with its seating
SeatValues = dict[Seating, Vector]  # each seat's chance to win the match, over the level's unit


class MatchLevel(NamedTuple):
    """The seatings of one depth, the distinct ways in which their rounds can end, and the rounds
    that can follow each end."""

    seatings: dict[Seating, list[int]]  # for each result of the round, the number of its end
    ends: list[RoundEnd]
    next_rounds: list[NextRounds]  # by end


class LevelStakes(NamedTuple):
    """The players' chances after each end of a level's rounds, over `unit`."""

    level: MatchLevel
    by_end: list[Vector]
    unit: int

    def of(self, seating: Seating) -> Stakes:
        """By seat, the chance to win the match after each result of a seating's round."""
        return list(zip(*[self.by_end[number] for number in self.level.seatings[seating]]))


class SolvedMatch:
    """Solves every round that can follow the given ones, and keeps only what will be asked for.

    That is each player's chance at the start of the rounds `for_values`, and the stakes of the
    rounds `for_stakes`, from which their turns can be solved. With `keep_all` it keeps the stakes
    of every round.
    """

    def __init__(
        self,
        builder: RoundBuilder,
        for_values: Collection[Setup],
        for_stakes: Collection[Setup],
        keep_all: bool,
    ) -> None:
        self.builder, self.setup = builder, builder.setup.started_by(0)
        self._most_gained = self.setup.most_gained
        self._stakes: dict[int, LevelStakes] = {}
        self._values: dict[RoundKey, Scaled] = {}
        self._loops: dict[tuple[Styles, ...], Loop] = {}
        self._solve(list(map(self._key, for_values)), list(map(self._key, for_stakes)), keep_all)

    def values(self, now: Setup) -> tuple[Fraction, ...]:
        """Each player's chance, at the start of a round."""
        return self._values[self._key(now)].fractions()

    def has_stakes(self, now: Setup) -> bool:
        """Whether this round was reached, and its stakes were kept."""
        depth, seating = self._key(now)
        return depth in self._stakes and seating in self._stakes[depth].level.seatings

    def stakes(self, rounds: Sequence[Setup]) -> tuple[list[Stakes], int]:
        """The stakes of a round and of each of its replays, and their denominator."""
        stakes = self._stakes[self._key(rounds[0])[0]]
        return [stakes.of(self._key(now)[1]) for now in rounds], stakes.unit

    # Which standings can come up

    def _key(self, now: Setup) -> RoundKey:
        depth = sum(now.standings) if now.rounds is None else now.played
        return depth, (self._simplified(now.standings, depth), now.styles)

    def _simplified(self, standings: Standings, played: int) -> Standings:
        """Standings with the same future, so that alike ones are solved once.

        It does not matter how far behind a player is who cannot catch up. Without `first-to`,
        only the gaps matter.
        """
        if self.setup.rounds is None:
            return standings
        top = max(standings)
        hopeless = top - (self.setup.rounds - played) * self._most_gained - 1
        origin = top if self.setup.first_to is None else 0
        return tuple([max(points, hopeless) - origin for points in standings])

    def _cycle(self, seating: Seating) -> list[Seating]:
        """A seating, and each other one that replays of its round can lead to, in order."""
        standings, styles = seating
        seats = replay_starters(self.setup) if self.setup.can_play_again else [0]
        return list(dict.fromkeys((rotated(standings, s), rotated(styles, s)) for s in seats))

    def _levels(self, starts: Iterable[RoundKey]) -> dict[int, MatchLevel]:
        """By depth, every seating that can follow the `starts`."""
        waiting: dict[int, dict[Seating, None]] = {}
        for depth, seating in starts:
            waiting.setdefault(depth, {})[seating] = None
        levels = {}
        while waiting:
            depth = min(waiting)
            levels[depth] = level = self._level(depth, waiting.pop(depth))
            for later, choices in level.next_rounds:
                for _, seating in choices:
                    waiting.setdefault(later, {})[seating] = None
        return levels

    def _level(self, depth: int, seatings: Iterable[Seating]) -> MatchLevel:
        if self.setup.can_play_again:
            seatings = dict.fromkeys(each for seating in seatings for each in self._cycle(seating))
        ends: dict[RoundEnd, int] = {}
        results = list(self.builder.results)
        numbers = {
            (standings, styles): [
                ends.setdefault((tuple(map(add, standings, gains)), styles, winner), len(ends))
                for gains, winner in results
            ]
            for standings, styles in seatings
        }
        return MatchLevel(numbers, list(ends), [self._next_rounds(end, depth) for end in ends])

    def _next_rounds(self, end: RoundEnd, depth: int) -> NextRounds:
        """The depth after a round, and who may start there. At the end of the match nobody does."""
        setup, (standings, styles, winner) = self.setup, end
        later = sum(standings) if setup.rounds is None else depth + 1
        if is_over(setup, standings, later):
            return later, []
        standings = self._simplified(standings, later)
        starters = setup.starter.seats(winner, len(styles))
        return later, [(s, (rotated(standings, s), rotated(styles, s))) for s in starters]

    # Their values

    def _solve(
        self, for_values: list[RoundKey], for_stakes: list[RoundKey], keep_all: bool
    ) -> None:
        levels = self._levels([*for_values, *for_stakes])
        # One round leads at most this much deeper, so levels beyond that can be forgotten.
        reach = 1 if self.setup.rounds else max(sum(gains) for gains, _ in self.builder.results)
        solved: dict[int, tuple[SeatValues, int]] = {}
        unit = lcm(*range(1, self.setup.players + 1))  # so that level leaders can share it evenly
        order = sorted(levels, reverse=True)
        for depth in track(order, [len(levels[depth].seatings) for depth in order]):
            level = levels.pop(depth)
            later = {at: (values, unit // own) for at, (values, own) in solved.items()}
            by_end = [
                _chances_after(*each, later, unit) for each in zip(level.ends, level.next_rounds)
            ]
            stakes = LevelStakes(level, by_end, unit)
            if keep_all or any(depth == at for at, _ in for_stakes):
                self._stakes[depth] = stakes
            asked = [key for key in for_values if key[0] == depth]
            solved = {at: values for at, values in solved.items() if at < depth + reach}
            if levels or asked:
                play = self._play_loops if self.setup.can_play_again else self._play
                values, unit = solved[depth] = play(stakes)
                self._values.update({key: Scaled(list(values[key[1]]), unit) for key in asked})

    def _play(self, stakes: LevelStakes) -> tuple[SeatValues, int]:
        """The values of a level whose rounds are never replayed, and their denominator."""
        seatings = stakes.level.seatings
        styles = dict.fromkeys(styles for _, styles in seatings)
        rounds = {each: self.builder.round(self.setup._replace(styles=each)) for each in styles}
        # These rounds are never replayed, so any number will do as the stake of a replay.
        requests = [
            (rounds[s[1]], [SeatStakes(row, row[0], 1) for row in stakes.of(s)]) for s in seatings
        ]
        common = lcm(*{round.denominator for round in rounds.values()})
        values, whole = {}, gmp(stakes.unit * common)
        for seating, (round, rows), played in zip(seatings, requests, play_requests(requests)):
            chances = played.vector
            if round.denominator != common:
                chances = tuple([common // round.denominator * n for n in chances])
            others = [dot(chances, row.direct) for row in rows[1:]]
            values[seating] = (whole - sum(others), *others)
        return values, whole

    def _play_loops(self, stakes: LevelStakes) -> tuple[SeatValues, int]:
        """The values of a level whose rounds can be replayed, and their denominator. Each cycle of
        seatings is solved once, as a loop."""
        seatings = stakes.level.seatings
        cycles = [cycle for each in seatings if each == min(cycle := self._cycle(each))]
        tasks = [settle(self._loop(cycle, stakes), self.setup.repeats) for cycle in cycles]
        solved = [limit.values for limit in run_together(tasks)]
        common = gmp(lcm(*{each.denominator for each in solved}))
        values, whole, players = {}, gmp(stakes.unit * common), self.setup.players
        for cycle, (numerators, denominator) in zip(cycles, solved, strict=True):
            # The starter has the chance that the others leave, which saves a long product.
            factor = common // denominator
            for at, seating in enumerate(cycle):
                others = [factor * n for n in numerators[at * players + 1 : (at + 1) * players]]
                values[seating] = (whole - sum(others), *others)
        return values, whole

    def _loop(self, cycle: list[Seating], stakes: LevelStakes) -> Loop:
        styles = tuple(styles for _, styles in cycle)
        if styles not in self._loops:
            rounds = [self.setup._replace(styles=each) for each in styles]
            self._loops[styles] = self.builder.loop(rounds, [])
        return self._loops[styles]._replace(stakes=[stakes.of(seating) for seating in cycle])


def _chances_after(
    end: RoundEnd, next_rounds: NextRounds, solved: dict[int, tuple[SeatValues, int]], unit: int
) -> Vector:
    """Each seat's chance in the match after one end of a round, over `unit`.

    `solved` has the deeper levels, each with the factor that brings it to `unit`. A winner who may
    choose the next starter takes the choice that is best for them.
    """
    (standings, _, winner), (later, choices) = end, next_rounds
    if not choices:
        top = leaders(standings)
        share = unit // len(top) if len(top) > 1 else unit
        return tuple([share if seat in top else 0 for seat in range(len(standings))])
    values, factor = solved[later]
    options = [rotated(values[seating], -starter) for starter, seating in choices]
    chosen = options[0] if winner is None else max(options, key=lambda each: each[winner])
    return chosen if factor == 1 else tuple([factor * chance for chance in chosen])
