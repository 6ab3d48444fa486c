"""Summed cargo among players whose scores do not affect each other.

A chance to win is then a sum, over the match's last round and the winner's total, of products of
one-player chances. With q for the chance of a bust, a one-player chance after r turns is q**r times
a polynomial in r, because only so many crews fit below the finish line. So even the endless sum of
a race has a closed form.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache, partial
from math import gcd, prod
from typing import NamedTuple
from weakref import proxy

from solver.engine.lookahead.series import (
    endless_sum,
    endless_unit,
    finite_sum,
    winning_share,
)
from solver.engine.round_states import Turns
from solver.game.match import share_unit
from solver.game.rules import Score
from solver.game.setup import Setup
from solver.game.styles import Style
from solver.limits.progress import track
from solver.numerals import integers

Ways = Mapping[int, int]  # by total, in steps of 1 / scale

_REMEMBERED = 50_000  # rounds of one player


class Runner(NamedTuple):
    """A player's style, the ways to each total that they may have now, and whether that includes
    this round's turn."""

    style: Style
    starts: tuple[tuple[int, int], ...]
    has_played: bool


class Horizon(NamedTuple):
    """How much of a match has to be worked out, in steps of 1 / scale."""

    scale: int
    line: int | None  # the finish line
    room: int | None  # between it and the lowest standing
    crews: int  # the most that one player can have before their last turn
    degree: int  # the same for all the players together
    rounds: int  # after this one
    period: int  # of the order of play, where that matters


def horizon(setup: Setup, least: Fraction, step: Fraction) -> Horizon:
    """`least` is the lowest score of a crew, and every score is a multiple of `step`."""
    scale = integers([step, *setup.standings])[1]
    later = setup.rounds and setup.rounds - setup.played - 1
    if setup.first_to is None:
        return Horizon(scale, None, None, later or 0, 0, later or 0, 1)
    crews = [max(0, -((points - setup.first_to) // least) - 1) for points in setup.standings]
    line, room = setup.first_to * scale, int((setup.first_to - min(setup.standings)) * scale)
    period = setup.players if setup.starter.shift and not setup.finish_round else 1
    if later is None:
        return Horizon(scale, line, room, max(crews), sum(crews), (sum(crews) + 1) * period, period)
    return Horizon(scale, line, room, min(max(crews), later), 0, later, 1)


class Totals:
    """The chances in a match that stands at the setup's standings or beyond, over `unit`.

    Ways are chances after k turns, divided by q**k, times a constant that makes them whole.
    """

    def __init__(self, setup: Setup, turns: Turns) -> None:
        least, step = min(filter(None, turns.scores)), Fraction(1, integers(turns.scores)[1])
        self.setup, self.horizon = setup, horizon(setup, least, step)
        turn, styles = turns.turn(0, setup.rules.rolls), set(setup.later_styles)
        ways = {style: turn.in_style(style).ways for style in styles}
        common = gcd(*(count for each in ways.values() for count in each))
        gains = [int(score * self.horizon.scale) for score, _ in turn.outcomes]
        self._turn = {
            style: {gain: count // common for gain, count in zip(gains, each) if count}
            for style, each in ways.items()
        }
        self._all, self._bust = turn.denominator // common, ways[styles.pop()][0] // common
        self._ratio = Fraction(self._bust, self._all) ** setup.players
        self._gained = {style: [{0: self._bust**self.horizon.crews}] for style in self._turn}
        # By a weak reference, so that the cache is freed at once: a review makes one each turn.
        self._after = lru_cache(_REMEMBERED)(partial(Totals._after_round, proxy(self)))

    def runner(self, seat: int, starts: Mapping[Score, int], has_played: bool) -> Runner:
        scaled = tuple((int(total * self.horizon.scale), ways) for total, ways in starts.items())
        return Runner(self.setup.later_styles[seat], scaled, has_played)

    def by_seat(self, runners: Sequence[Runner]) -> tuple[list[int], int]:
        """Every seat's chance, and their unit. Where the round is finished, seats do not matter."""
        alike = runners.index if self.setup.finish_round else None
        seats = [alike(runner) if alike else seat for seat, runner in enumerate(runners)]
        unit, last = self._weight(runners)[1], seats[-1]
        known = {
            seat: self.chances(runners, seat, [runners[seat]])[0][0]
            for seat in track(sorted(set(seats) - {last}))
        }
        known[last] = (unit - sum(known.get(seat, 0) for seat in seats)) // seats.count(last)
        return [known[seat] for seat in seats], unit

    def chances(
        self, runners: Sequence[Runner], seat: int, cases: Sequence[Runner]
    ) -> tuple[list[int], int]:
        """A seat's chance, with each of the `cases` as its runner, and their unit."""
        terms = []
        for later in track(range(self.horizon.rounds + 1)):
            if self._can_end(later):
                own = [self._after(case, later) for case in cases]
                totals = {total for ways in own for total in ways if self._ends(total, later)}
                worth = self._worths(runners, seat, later, totals)
                terms.append([sum(ways[t] * worth[t] for t in worth if t in ways) for ways in own])
            else:
                terms.append([0] * len(cases))
        table = [*runners[:seat], cases[0], *runners[seat + 1 :]]
        sums = [self._summed(column) for column in zip(*terms)]
        factor, unit = self._weight(table)
        return [amount * factor for amount in sums], unit

    # One player

    def _gains(self, style: Style, turns: int) -> Ways:
        """The ways to gain each amount in so many turns, short of the finish line."""
        known, room = self._gained[style], self.horizon.room
        while len(known) <= turns:
            after = _added(known[-1], self._turn[style])
            known.append({g: n // self._bust for g, n in after.items() if not room or g < room})
        return known[turns]

    def _after_round(self, runner: Runner, later: int) -> Ways:
        """The ways to each total, so many rounds after this one, for a runner who was short of
        the finish line before that round. Totals that cannot decide the match count as 0."""
        turns, line = later - runner.has_played, self.horizon.line
        if turns < 0:
            return {t: ways * self._bust ** (self.horizon.crews + 1) for t, ways in runner.starts}
        before = _added(dict(runner.starts), self._gains(runner.style, turns))
        if line is None:
            return _added(before, self._turn[runner.style])
        reach = 0 if self._is_last(later) else line - max(self._turn[runner.style])
        near = {total: ways for total, ways in before.items() if reach <= total < line}
        after = _added(near, self._turn[runner.style])
        far = sum(ways for total, ways in before.items() if total < min(reach, line)) * self._all
        if self._is_last(later):
            return after
        short = far + sum(ways for total, ways in after.items() if total < line)
        return {0: short} | {total: ways for total, ways in after.items() if total >= line}

    # The whole table

    def _is_last(self, later: int) -> bool:
        return self.setup.played + later + 1 == self.setup.rounds

    def _can_end(self, later: int) -> bool:
        return self.horizon.line is not None or self._is_last(later)

    def _ends(self, total: int, later: int) -> bool:
        return self._is_last(later) or total >= (self.horizon.line or 0)

    def _worths(
        self, runners: Sequence[Runner], seat: int, later: int, totals: set[int]
    ) -> dict[int, int]:
        """For each of a seat's totals after a round, the rivals' ways to let it win with that."""
        setup, line, unit = self.setup, self.horizon.line or 0, share_unit(len(runners))
        starter = later * setup.starter.shift % len(runners)
        order = [*range(starter, len(runners)), *range(starter)]
        rivals = {s: self._after(runners[s], later) for s in order if s != seat}
        at_once = set() if setup.finish_round else {total for total in totals if total >= line}
        worth = _shares(list(rivals.values()), sorted(totals - at_once), unit)
        if at_once:  # those who come later in the round get no turn
            earlier = order[: order.index(seat)]
            short = (
                sum(n for t, n in ways.items() if t < line or s not in earlier)
                for s, ways in rivals.items()
            )
            worth |= dict.fromkeys(at_once, prod(short) * unit)
        return worth

    def _summed(self, terms: Sequence[int]) -> int:
        """The sum over the rounds, each times `_ratio` to its number. `_weight` has its unit."""
        above, below = self._ratio.as_integer_ratio()
        if self.setup.rounds is not None:
            return finite_sum(terms, above, below)
        period = self.horizon.period
        laps = [
            endless_sum(terms[first::period], self._ratio**period) for first in range(1, period + 1)
        ]
        return finite_sum([terms[0] * self._laps_unit, *laps], above, below)

    @property
    def _laps_unit(self) -> int:
        return endless_unit(self.horizon.degree + 1, self._ratio**self.horizon.period)

    def _weight(self, runners: Sequence[Runner]) -> tuple[int, int]:
        """What turns a sum into a chance, as a factor and a unit."""
        played, horizon = sum(runner.has_played for runner in runners), self.horizon
        unit = share_unit(len(runners)) * prod(sum(n for _, n in r.starts) for r in runners)
        unit *= (self._bust**horizon.crews * self._all) ** len(runners) * self._bust**played
        if self.setup.rounds is None:
            unit *= self._laps_unit * self._ratio.denominator**horizon.period
        else:
            unit *= self._ratio.denominator**horizon.rounds
        return self._all**played, unit


def _added(first: Ways, second: Ways) -> dict[int, int]:
    """The ways to each sum of two independent amounts."""
    ways: dict[int, int] = {}
    for more, times in second.items():
        for total, count in first.items():
            ways[total + more] = ways.get(total + more, 0) + count * times
    return ways


def _shares(rivals: list[Ways], totals: list[int], unit: int) -> dict[int, int]:
    """For each of some rising totals, the ways for it to win, times `unit`."""
    worth, behind = {}, [0] * len(rivals)
    waiting = [sorted(ways, reverse=True) for ways in rivals]
    for total in totals:
        for at, ways in enumerate(rivals):
            while waiting[at] and waiting[at][-1] < total:
                behind[at] += ways[waiting[at].pop()]
        worth[total] = winning_share(zip(behind, (ways.get(total, 0) for ways in rivals)), unit)
    return worth
