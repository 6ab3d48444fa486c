"""The chances in a match of summed cargo, among players whose scores do not affect each other.

Each player then has their own chance of each total after each round. To win in a given round with a
given total, a player has to get there while every rival stays behind: a product of one-player
chances. The chance to win is the sum of those products over all rounds and totals.

Totals here are whole numbers, in steps of 1 / scale.
"""

from collections.abc import Sequence
from functools import cache, lru_cache, reduce
from itertools import count
from math import prod
from typing import Any, NamedTuple

import numpy as np

from solver.engine.bulk.float_filter import Array
from solver.engine.lookahead.this_round import outcome_chances, rounded_up
from solver.engine.round_states import Turns
from solver.game.setup import Setup
from solver.game.styles import Style
from solver.limits.progress import track

_ROUNDS_AT_ONCE = 24
_LEFT_OVER = 1e-16  # of the smallest chance to win: a race is followed until less than this goes on
_TABLES_KEPT = 32


class _Gains(NamedTuple):
    """What a player of one style gains. Each list of chances has a spare 0 at its end."""

    scores: Array
    per_turn: Array  # the chance of each score
    amounts: Array  # every sum of scores that is short of the finish line, rising
    exactly: Array  # by the number of turns, the chance of each amount
    below: Array  # by the number of turns, the chance of less than each amount


class _Seat(NamedTuple):
    gains: _Gains
    starts: Array  # each total that the player may have now
    turns: Array  # by round, how many more turns they have had after it


class _Player(NamedTuple):
    """One player's chances, by start and round."""

    before: Array  # to be short of the finish line before the round
    short: Array  # to be short of it after the round
    past: Array  # to get there in this round, and by total


class Totals:
    """Works in the type of `one`, which is the number 1."""

    def __init__(self, turns: Turns, one: Any) -> None:
        self._turn, self._one = turns.turn(0, turns.rules.rolls), one
        self._gains = lru_cache(_TABLES_KEPT)(self._count_gains)

    def chances(self, now: Setup, totals: list[list[int]], scale: int) -> Array:
        """Each seat's chance, for each choice of one of its `totals` for every seat, in the order
        of `itertools.product`. The totals include this round's turns before the seat to move."""
        left = now.rounds - now.played if now.rounds else 0
        lowest, most = min(map(min, totals)), int(self._turn.outcomes[-1].score * scale)
        # Totals count from the lowest. A match without a finish line gets one that is out of reach.
        line = ((now.first_to or 0) * scale or max(map(max, totals)) + most * left + 1) - lowest
        starts = [_integers([total - lowest for total in each], line + most) for each in totals]
        every_start, wins = np.unique(np.concatenate(starts)), np.zeros((1, 1))
        for first in count(0 if now.first_to else left - 1, _ROUNDS_AT_ONCE):
            rounds = np.arange(first, min(first + _ROUNDS_AT_ONCE, left or np.inf))
            size = rounded_up(line), rounded_up(rounds[-1] + 1)
            gains = [self._gains(style, scale, *size) for style in now.later_styles]
            seats = [
                _Seat(gains[s], starts[s], rounds + (s >= now.seat)) for s in range(now.players)
            ]
            reached = np.unique(every_start[:, None] + gains[0].amounts)
            reached = reached[reached < line]
            if now.first_to:
                players, starters = _race(seats, reached, line), rounds * now.starter.shift
                won = _highest(players) if now.finish_round else _first_there(players, starters)
                wins = wins + won
            if rounds[-1] + 1 == left:
                return wins + _highest([_at_the_end(seat, reached) for seat in seats])
            goes_on = _sum_of_products([player.short[:, -1:] for player in players])
            if (goes_on <= _LEFT_OVER * wins.min(axis=1)).all():
                break
        return wins

    def _count_gains(self, style: Style, scale: int, room: int, turns: int) -> _Gains:
        """The gains below `room`, in up to so many turns."""
        steps = [int(score * scale) for score, _ in self._turn.outcomes]
        scores = _integers(steps, room + steps[-1])
        chances = np.array([*outcome_chances(self._turn, self._turn.in_style(style)), 0])
        amounts = new = scores[:1]
        for _ in range(turns):
            new = np.setdiff1d(new[:, None] + scores, amounts)
            if not len(new := new[new < room]):
                break
            amounts = np.union1d(amounts, new)
        before = _find(amounts, amounts[:, None] - scores)
        exactly = np.zeros((turns + 1, len(amounts) + 1), type(self._one))
        exactly[0, 0] = self._one
        for turn in range(turns):
            exactly[turn + 1, :-1] = exactly[turn, before] @ chances[:-1]
        return _Gains(scores, chances, amounts, exactly, _sums_before(exactly))


def _race(seats: Sequence[_Seat], totals: Array, line: int) -> list[_Player]:
    """The players in some rounds of a race. `totals` are those that can come up below the line."""
    scores = seats[0].gains.scores
    near = totals[totals + scores[-1] >= line]
    ends = np.union1d(near[:, None] + scores, np.concatenate([seat.starts for seat in seats]))
    ends = ends[ends >= line]
    score_between, players = _find(scores, ends - near[:, None]), []
    for gains, starts, turns in seats:
        needed = gains.amounts.searchsorted(line - starts)[:, None]
        gained = _find(gains.amounts, near - starts[:, None, None])
        past = gains.exactly[turns[:, None] - 1, gained] @ gains.per_turn[score_between]
        before = gains.below[turns - 1, needed]
        if not turns[0]:  # this round's turn is in the total already
            before[:, 0], past[:, 0] = 1, starts[:, None] == ends
        players.append(_Player(before, gains.below[turns, needed], past))
    return players


def _at_the_end(seat: _Seat, totals: Array) -> _Player:
    """A player after the match's last round, in which any of these totals may win."""
    gained = _find(seat.gains.amounts, totals - seat.starts[:, None, None])
    return _Player(np.ones((1, 1)), np.zeros((1, 1)), seat.gains.exactly[seat.turns[-1], gained])


def _highest(players: Sequence[_Player]) -> Array:
    """Each seat's chance to end one of the rounds past the line, and highest.

    A win that is shared with k rivals counts 1 / (k + 1), which is the integral of x**k from 0
    to 1. So a level rival gets the factor x, and Gauss's rule gives the integral exactly.
    """
    points, weights = gauss_rule(len(players))
    lower = [player.short[..., None] + _sums_before(player.past) for player in players]
    behind = [
        low[..., None] + player.past[..., None] * points for low, player in zip(lower, players)
    ]
    by_seat = [
        _sum_of_products([*behind[:seat], player.past[..., None] * weights, *behind[seat + 1 :]])
        for seat, player in track(list(enumerate(players)))
    ]
    return np.column_stack(by_seat)


def _first_there(players: Sequence[_Player], starters: Array) -> Array:
    """Each seat's chance to be the first at the line, in one of the rounds with these starters."""
    order, by_seat = (np.arange(len(players))[:, None] - starters) % len(players), []
    for seat, own in enumerate(players):
        factors = [np.where(at < order[seat], p.short, p.before) for at, p in zip(order, players)]
        factors[seat] = own.past.sum(axis=2)
        by_seat.append(_sum_of_products(factors))
    return np.column_stack(by_seat)


def _sum_of_products(factors: Sequence[Array]) -> Array:
    """For each choice of one row from every array, the sum of the products of those rows. Each half
    of the arrays is multiplied out, which leaves most of the work to one matrix product."""
    rows = [each.reshape(len(each), each.size // len(each)) for each in factors]
    sizes = list(map(len, rows))
    half = min(range(1, len(rows)), key=lambda at: prod(sizes[:at]) + prod(sizes[at:]))
    left, right = (reduce(_multiplied_out, part) for part in (rows[:half], rows[half:]))
    sums: Array = (left @ right.T).ravel()
    return sums


def _multiplied_out(first: Array, second: Array) -> Array:
    products: Array = first[:, None] * second
    return products.reshape(len(first) * len(second), first.shape[1])


@cache
def gauss_rule(players: int) -> tuple[Array, Array]:
    """Points and weights that integrate from 0 to 1 any polynomial of a degree below `players`."""
    points, weights = np.polynomial.legendre.leggauss((players + 1) // 2)
    return (points + 1) / 2, weights / 2


def _sums_before(chances: Array) -> Array:
    """Along the last axis, the sum of all earlier entries."""
    sums = np.zeros_like(chances)
    sums[..., 1:] = chances[..., :-1].cumsum(axis=-1)
    return sums


def _find(rising: Array, wanted: Array) -> Array:
    """The index of each wanted number, or -1 where it is missing."""
    at = rising.searchsorted(wanted).clip(max=len(rising) - 1)
    return np.where(rising[at] == wanted, at, -1)


def _integers(numbers: list[int], largest: int) -> Array:
    """An array that is safe for sums of numbers up to the `largest`."""
    return np.array(numbers, np.int64 if largest < 2**60 else object)
