"""A match for any prizes among players of fixed style, over all the standings that can follow.

A state is the standings between two rounds, counted from the starter. Where seats do not matter,
they are sorted by style and size instead: among three like players, (2, 0, 1) and (0, 1, 2) are one
state. Its *key* is one integer, whose digits are the depth, the order of the styles and each
standing. The depth is the rounds played, or in a race the sum of the standings, so a round always
leads to a larger key.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from solver.engine.bulk.float_filter import Array, sorted_distinct
from solver.engine.lookahead.count import ignores_seats
from solver.game.match import Standings
from solver.game.setup import Setup, rotated
from solver.game.styles import Styles
from solver.limits.progress import track

_AT_ONCE = 30_000  # standings of single players; few enough for the processor's cache
_EQUAL = 1 + 1e-12  # the Admiral's choices are equal within this factor


class RoundEnding(NamedTuple):
    """How a round that counts has ended."""

    gains: Standings
    winner: int  # who chooses among the starters, if there are several
    starters: tuple[int, ...]  # who may start the next round, in the order of equal choices


class _Endings(NamedTuple):
    """A list of endings as arrays, for a round with these styles."""

    styles: Styles
    gains: Array  # by player and ending
    winners: Array  # by player and ending, whether that player is the winner
    starters: Array  # by ending and choice


class _Step(NamedTuple):
    """Where a round leads, by state and ending, and for the first two also by choice of starter."""

    keys: Array
    places: Array  # first by player: that player's place in the state that follows
    leads: Array  # first by player: whether that player has the highest standing
    is_over: Array


class SolvedStandings:
    """Solves states as they are needed, and keeps them. `later_round` gives the chance of each
    ending among some styles. Works in the type of `one`, which is the number 1."""

    def __init__(
        self, setup: Setup, later_round: Callable[[Styles], dict[RoundEnding, float]], one: Any
    ) -> None:
        self._setup, self._later_round, players = setup, later_round, setup.players
        self._sorts, styles = ignores_seats(setup), setup.later_styles
        seatings = (self._seating(styles, seat) for seat in range(players))
        self._seatings = list(dict.fromkeys(seatings))
        self._most_gained = setup.most_gained
        self._base = setup.first_to or (setup.rounds or 0) * self._most_gained + 2
        self._level = self._base**players  # the value of the digit before the standings
        keys = (setup.rounds or self._base * players) * players * self._level
        highest = (self._base + max(setup.standings) + int(setup.prizes[0])) * players**2
        self._integer = np.min_scalar_type(-highest * (setup.rounds or 1))
        self._keys = np.zeros(0, np.int64 if max(keys, highest) < 2**60 else object)
        self._digits = np.array([self._base**place for place in range(players)], self._keys.dtype)
        self._values = np.zeros((0, players), type(one))  # by key and place
        self._one, self._round = one, cache(self._round_of)

    def after(self, now: Setup, endings: Sequence[RoundEnding]) -> Array:
        """By ending of a round, each seat's chance in the match."""
        arrays = self._arrays(now.later_styles, endings)
        origin = 0 if now.first_to else min(now.standings)
        standings = np.array([[points - origin] for points in now.standings], self._integer)
        step = self._step(standings, now.played, arrays)
        self._solve(step.keys[~step.is_over])
        return self._values_after(step, arrays)[:, 0].T

    def _solve(self, keys: Array) -> None:
        """Solve those of the states that are new, and all that can follow them."""
        waiting, levels = self._new(keys), []
        while len(waiting):
            end = waiting.searchsorted((waiting[0] // self._level + 1) * self._level)
            levels.append(waiting[:end])
            later = [sorted_distinct(step.keys[~step.is_over]) for step in self._steps(levels[-1])]
            waiting = self._new(np.concatenate([waiting[end:], *later]))
        if levels:
            new = np.concatenate(levels)
            at = self._keys.searchsorted(new)
            self._keys = np.insert(self._keys, at, new)
            self._values = np.insert(self._values, at, 0, axis=0)
        for level in track(levels[::-1], list(map(len, levels[::-1]))):
            endings, chances = self._round(level[0] // self._level % len(self._seatings))
            values = [self._values_after(step, endings) @ chances for step in self._steps(level)]
            self._values[self._keys.searchsorted(level)] = np.concatenate(values, axis=1).T

    def _new(self, keys: Array) -> Array:
        keys = sorted_distinct(keys)
        new: Array = keys[self._keys.searchsorted(keys) == self._keys.searchsorted(keys, "right")]
        return new

    def _steps(self, keys: Array) -> Iterator[_Step]:
        """Where a round leads from states that differ only in their standings, a few at a time."""
        depth, seating = divmod(int(keys[0] // self._level), len(self._seatings))
        endings, _ = self._round(seating)
        size = _AT_ONCE // (endings.starters.size * self._setup.players) + 1
        for at in track(range(0, len(keys), size)):
            standings = keys[at : at + size] // self._digits[:, None] % self._base
            yield self._step(standings.astype(self._integer), depth, endings)

    def _step(self, standings: Array, played: int, endings: _Endings) -> _Step:
        """Where a round leads from some standings, which are by player and state."""
        setup, seats = self._setup, np.arange(len(standings), dtype=self._integer)[:, None, None]
        after = standings[:, :, None] + endings.gains[:, None]
        top = after.max(axis=0)
        leads, is_over = after == top, top >= (setup.first_to or np.inf)
        if setup.rounds is None:
            depth = after.sum(axis=0, dtype=self._keys.dtype)
        else:
            # It does not matter how far behind a player is who cannot catch up. And without a
            # finish line, only the gaps matter.
            depth = np.full((1, 1), played + 1, self._keys.dtype)
            after = np.maximum(after, top - (setup.rounds - played - 1) * self._most_gained - 1)
            after -= 0 if setup.first_to else after.min(axis=0)
            is_over |= played + 1 == setup.rounds
        if self._sorts:
            rank = np.array(list(map(self._seatings[0].index, endings.styles)), self._integer)
            order = (after + rank[:, None, None] * (top + 1)) * len(seats) + seats
            places = (order[:, None] > order).sum(axis=1, dtype=np.uint8)[..., None]
        else:
            places = (np.arange(len(seats))[:, None, None, None] - endings.starters) % len(seats)
        seatings = [self._seating(endings.styles, seat) for seat in range(len(seats))]
        seating = np.array(list(map(self._seatings.index, seatings)))[endings.starters]
        level = (depth[..., None] * len(self._seatings) + seating) * self._level
        keys = level + (after[..., None] * self._digits.take(places)).sum(axis=0)
        return _Step(keys, places, leads, is_over)

    def _values_after(self, step: _Step, endings: _Endings) -> Array:
        """Each player's chance, by state and ending."""
        if step.is_over.all():
            values: Array = step.leads / step.leads.sum(axis=0)
            return values
        first = self._keys.searchsorted(step.keys) * len(step.places)
        options = self._values.take(first + step.places, mode="clip")
        if endings.starters.shape[1] > 1:
            is_winner = endings.winners[:, None, :, None]
            own, others = (options * is_winner).sum(axis=0), (options * ~is_winner).sum(axis=0)
            is_best = own * _EQUAL >= own.max(axis=2, keepdims=True)
            is_best &= others <= others.min(axis=2, keepdims=True) * _EQUAL
            options = np.take_along_axis(options, is_best.argmax(axis=2)[None, ..., None], axis=3)
        values, leads = options[..., 0], step.leads[:, step.is_over]
        values[:, step.is_over] = leads / leads.sum(axis=0)
        return values

    def _seating(self, styles: Styles, starter: int) -> Styles:
        return tuple(sorted(styles)) if self._sorts else rotated(styles, starter)

    def _round_of(self, seating: int) -> tuple[_Endings, Array]:
        styles = self._seatings[seating]
        chances = self._later_round(styles)
        return self._arrays(styles, list(chances)), np.array(list(chances.values())) * self._one

    def _arrays(self, styles: Styles, endings: Sequence[RoundEnding]) -> _Endings:
        gains, winners, starters = zip(*endings)
        choices = max(map(len, starters))
        return _Endings(
            styles,
            np.array(gains, self._integer).T.copy(),
            np.arange(len(styles))[:, None] == winners,
            np.array([each * (choices // len(each)) for each in starters]),
        )
