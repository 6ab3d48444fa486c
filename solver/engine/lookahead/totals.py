"""The chances in a match of summed cargo, among players whose scores do not affect each other.

Each player, or *runner*, then has their own ways to each total after each round. To win in a given
round with a given total, a runner has to get there while every rival stays behind: a product of
one-player chances. The chance to win is the sum of those products over all rounds and totals.

A race can last any number of rounds, yet the sum has a closed form. Only so many crews fit below
the finish line, and all other turns are busts. So with q for the chance of a bust, a one-player
chance after r turns is q**r times a polynomial in r, and a few rounds fix the polynomial.
"""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache, partial
from math import gcd, inf, prod
from operator import sub
from typing import NamedTuple
from weakref import proxy

from solver.engine.round_states import Turns
from solver.game.match import share_unit
from solver.game.rules import Score
from solver.game.setup import Setup
from solver.game.styles import Style
from solver.limits.progress import track
from solver.numerals import Scaled, fraction, gmp, integers

Ways = Mapping[int, int]  # by total, in steps of 1 / scale

_REMEMBERED = 50_000  # rounds of one player


class Runner(NamedTuple):
    """One player, as the match stands."""

    style: Style
    starts: tuple[tuple[int, int], ...]  # each total that they may have now, with its ways
    has_played: bool  # whether those totals include this round's turn


class Horizon(NamedTuple):
    """How much of a match has to be worked out, in steps of 1 / scale."""

    scale: int
    line: int | None  # the finish line
    room: int | None  # from the lowest standing to the finish line
    crews: int  # the most that one player can have before their last turn
    degree: int  # of an endless race's polynomial: the sum of all the players' most crews
    rounds: int  # to work out, after this one
    period: int  # the rounds until the same player starts again; 1 where that does not matter


def horizon(setup: Setup, least: Fraction, step: Fraction) -> Horizon:
    """The horizon of a match. `least` is the lowest score of a crew, and every score is a multiple
    of `step`."""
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
    """The chances in a match that stands at the setup's standings or beyond.

    A runner's ways after k turns are their chances divided by q**k, which leaves the polynomial,
    and multiplied by a constant that makes them whole. `_ratio` is q**players, the factor that this
    takes out of each round, and `_sum_over_rounds` puts it back.
    """

    def __init__(self, setup: Setup, turns: Turns) -> None:
        least, step = min(filter(None, turns.scores)), Fraction(1, integers(turns.scores)[1])
        self.setup, self.horizon = setup, horizon(setup, least, step)
        turn, styles = turns.turn(0, setup.rules.rolls), set(setup.later_styles)
        ways = {style: turn.in_style(style).ways for style in styles}
        common = gcd(*(count for each in ways.values() for count in each))
        # Every count is divided by this, so in a long match all of them become integers of GMP.
        turns_played = setup.players * (self.horizon.crews + 1)
        common = gmp(common, turn.denominator.bit_length() * turns_played)
        gains = [int(score * self.horizon.scale) for score, _ in turn.outcomes]
        self._turn = {
            style: {gain: count // common for gain, count in zip(gains, each) if count}
            for style, each in ways.items()
        }
        self._all, self._bust = turn.denominator // common, ways[styles.pop()][0] // common
        self._ratio = fraction(self._bust, self._all) ** setup.players
        self._gained = {style: [{0: self._bust**self.horizon.crews}] for style in self._turn}
        # By a weak reference, so that the cache is freed at once: a review makes one each turn.
        self._after = lru_cache(_REMEMBERED)(partial(Totals._after_round, proxy(self)))

    def runner(self, seat: int, starts: Mapping[Score, int], has_played: bool) -> Runner:
        """The runner in a seat, given the ways to each total that they may have now."""
        scaled = tuple((int(total * self.horizon.scale), ways) for total, ways in starts.items())
        return Runner(self.setup.later_styles[seat], scaled, has_played)

    def by_seat(self, runners: Sequence[Runner]) -> Scaled:
        """Every seat's chance to win."""
        # Where the last round is always finished, equal runners have equal chances in any seat.
        seats = list(range(len(runners)))
        if self.setup.finish_round:
            seats = [runners.index(runner) for runner in runners]
        unit, last = int(self._chance_of_one(runners)[1]), seats[-1]
        known = {
            seat: self.chances(runners, seat, [runners[seat]]).numerators[0]
            for seat in track(sorted(set(seats) - {last}))
        }
        # The chances add up to 1, which gives the last of them.
        known[last] = (unit - sum(known.get(seat, 0) for seat in seats)) // seats.count(last)
        return Scaled([known[seat] for seat in seats], unit)

    def chances(self, runners: Sequence[Runner], seat: int, cases: Sequence[Runner]) -> Scaled:
        """A seat's chance to win, with each of the `cases` in place of its runner."""
        terms = []  # by round and case, the ways to win in that round
        for later in track(range(self.horizon.rounds + 1)):
            if self._can_end(later):
                own = [self._after(case, later) for case in cases]
                totals = {total for ways in own for total in ways if self._ends(total, later)}
                worth = self._rivals_ways(runners, seat, later, totals)
                terms.append([sum(ways[t] * worth[t] for t in worth if t in ways) for ways in own])
            else:
                terms.append([0] * len(cases))
        table = [*runners[:seat], cases[0], *runners[seat + 1 :]]
        sums = [self._sum_over_rounds(column) for column in zip(*terms)]
        factor, unit = self._chance_of_one(table)
        return Scaled([int(amount * factor) for amount in sums], int(unit))

    # One player

    def _gains(self, style: Style, turns: int) -> Ways:
        """The ways to gain each amount in so many turns, short of the finish line."""
        known, room = self._gained[style], self.horizon.room
        while len(known) <= turns:
            after = _sum_of_independent(known[-1], self._turn[style], below=room or inf)
            known.append({gain: ways // self._bust for gain, ways in after.items()})
        return known[turns]

    def _after_round(self, runner: Runner, later: int) -> Ways:
        """The ways to each total, `later` rounds after this one, for a runner who was short of the
        finish line before that round. Except in the match's last round, totals that are still short
        of the line decide nothing, and are gathered under 0."""
        turns, line = later - runner.has_played, self.horizon.line
        if turns < 0:
            return {t: ways * self._bust ** (self.horizon.crews + 1) for t, ways in runner.starts}
        starts, gains = dict(runner.starts), self._gains(runner.style, turns)
        turn = self._turn[runner.style]
        if line is None or self._is_last(later):
            return _sum_of_independent(_sum_of_independent(starts, gains, below=line or inf), turn)
        near = _sum_of_independent(starts, gains, least=line - max(turn), below=line)
        over = _sum_of_independent(near, turn, least=line)
        racing = sum(
            ways * sum([count for gain, count in gains.items() if start + gain < line])
            for start, ways in runner.starts
        )
        return {0: racing * self._all - sum(over.values())} | over

    # The whole table

    def _is_last(self, later: int) -> bool:
        return self.setup.played + later + 1 == self.setup.rounds

    def _can_end(self, later: int) -> bool:
        return self.horizon.line is not None or self._is_last(later)

    def _ends(self, total: int, later: int) -> bool:
        """Whether the match is over if somebody has this total, `later` rounds after this one."""
        return self._is_last(later) or total >= (self.horizon.line or 0)

    def _rivals_ways(
        self, runners: Sequence[Runner], seat: int, later: int, totals: set[int]
    ) -> dict[int, int]:
        """For each of a seat's totals after a round, the rivals' ways to let it win with that."""
        setup, line, unit = self.setup, self.horizon.line or 0, share_unit(len(runners))
        starter = later * setup.starter.shift % len(runners)
        order = [*range(starter, len(runners)), *range(starter)]
        rivals = {s: self._after(runners[s], later) for s in order if s != seat}
        at_once = set() if setup.finish_round else {total for total in totals if total >= line}
        worth = _ways_to_win(list(rivals.values()), sorted(totals - at_once), unit)
        if at_once:  # those who come later in the round get no turn
            earlier = order[: order.index(seat)]
            short = (
                sum(n for t, n in ways.items() if t < line or s not in earlier)
                for s, ways in rivals.items()
            )
            worth |= dict.fromkeys(at_once, prod(short) * unit)
        return worth

    def _sum_over_rounds(self, terms: Sequence[int]) -> int:
        """sum(terms[r] * _ratio**r) over all the rounds of the match, as a whole number.

        In an endless race, the later rounds with one starter are the first values of a polynomial.
        """
        above, below = self._ratio.as_integer_ratio()
        if self.setup.rounds is not None:
            return finite_sum(terms, above, below)
        period = self.horizon.period
        laps = [
            _endless_sum(terms[first::period], self._ratio**period)
            for first in range(1, period + 1)
        ]
        return finite_sum([terms[0] * self._laps_unit, *laps], above, below)

    @property
    def _laps_unit(self) -> int:
        return _endless_unit(self.horizon.degree + 1, self._ratio**self.horizon.period)

    def _chance_of_one(self, runners: Sequence[Runner]) -> tuple[int, int]:
        """The chance that a 1 from `_sum_over_rounds` stands for, as numerator and denominator."""
        played, horizon = sum(runner.has_played for runner in runners), self.horizon
        unit = share_unit(len(runners)) * prod(sum(n for _, n in r.starts) for r in runners)
        unit *= (self._bust**horizon.crews * self._all) ** len(runners) * self._bust**played
        if self.setup.rounds is None:
            unit *= self._laps_unit * self._ratio.denominator**horizon.period
        else:
            unit *= self._ratio.denominator**horizon.rounds
        return self._all**played, unit


def _sum_of_independent(
    first: Ways, second: Ways, least: float = -inf, below: float = inf
) -> dict[int, int]:
    """The ways to each sum of two independent amounts, from `least` up to short of `below`."""
    ways: dict[int, int] = {}
    for more, times in second.items():
        for total, count in first.items():
            if least <= total + more < below:
                ways[total + more] = ways.get(total + more, 0) + count * times
    return ways


def _ways_to_win(rivals: list[Ways], totals: list[int], unit: int) -> dict[int, int]:
    """For each of some totals in rising order, the rivals' ways to let it win, times `unit`. A win
    that is shared counts in part."""
    worth, behind = {}, [0] * len(rivals)
    waiting = [sorted(ways, reverse=True) for ways in rivals]
    for total in totals:
        for at, ways in enumerate(rivals):
            while waiting[at] and waiting[at][-1] < total:
                behind[at] += ways[waiting[at].pop()]
        worth[total] = _winning_share(zip(behind, (ways.get(total, 0) for ways in rivals)), unit)
    return worth


def _winning_share(rivals: Iterable[tuple[int, int]], unit: int) -> int:
    """A player's ways to win, times `unit`, given each rival's ways to be behind and to be level.

    The product of (behind + level * x) has, at x**k, the ways to be level with just k rivals.
    """
    ways = [1]
    for behind, level in rivals:
        before, ways = ways, [count * behind for count in ways]
        if level:
            ways.append(0)
            for tied, count in enumerate(before, 1):
                ways[tied] += count * level
    return sum(count * (unit // sharers) for sharers, count in enumerate(ways, 1))


def finite_sum(terms: Sequence[int], above: int, below: int) -> int:
    """sum(terms[r] * (above / below)**r), times below ** (len(terms) - 1)."""
    if len(terms) < 2:
        return sum(terms)
    half = len(terms) // 2
    early, late = finite_sum(terms[:half], above, below), finite_sum(terms[half:], above, below)
    bits = len(terms) * below.bit_length()
    total: int = early * gmp(below, bits) ** (len(terms) - half) + late * gmp(above, bits) ** half
    return total


def _endless_sum(terms: Sequence[int], ratio: Fraction) -> int:
    """sum(P(r) * ratio**r) over all r from 0, times `_endless_unit`. P is the polynomial, of a
    degree below len(terms), whose first values are the terms.

    With P(r) = sum(d[k] * comb(r, k)), where d[k] is its k-th difference at 0, the sum is sum(d[k]
    * ratio**k / (1 - ratio) ** (k + 1)).
    """
    differences = []
    while terms:
        differences.append(terms[0])
        terms = list(map(sub, terms[1:], terms))
    above, below = ratio.as_integer_ratio()
    return finite_sum(differences, above, below - above) * below


def _endless_unit(count: int, ratio: Fraction) -> int:
    """The denominator of `_endless_sum` for so many terms."""
    return int((ratio.denominator - ratio.numerator) ** count)
