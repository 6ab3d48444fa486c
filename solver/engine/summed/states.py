"""The states of a match of summed cargo, and where each outcome of a turn leads.

A state is a row of integers: the standings with this round's scores in them, by seat, and then the
columns SEAT, ROLLS, SEATING and PLAYED. Standings are counted in steps of `1 / scale`.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solver.engine.round_states import Turns
from solver.engine.turn import Turn
from solver.game.rules import Score
from solver.game.setup import Setup, rotated
from solver.game.styles import Style
from solver.numerals import integers

Rows = NDArray[Any]

SEAT, ROLLS, SEATING, PLAYED = range(-4, 0)  # the seat to move, its rolls, and who starts


class StateSpace:
    """With `one_round`, the states end with the setup's round, whether or not the match does."""

    def __init__(self, setup: Setup, turns: Turns, one_round: bool = False) -> None:
        self.setup, self.turns, self.players = setup, turns, setup.players
        self.scale = integers([*turns.scores, *setup.standings])[1]
        gains = [int(score * self.scale) for score in turns.scores if score]
        self.least, self.most = min(gains), max(gains)
        self.finish_line = setup.first_to and setup.first_to * self.scale
        self.last_round = setup.played + 1 if one_round else setup.rounds
        self.shift = setup.starter.shift
        starters = range(self.players if self.shift and not one_round else 1)
        self.seatings = list(dict.fromkeys(rotated(setup.styles, seat) for seat in starters))
        largest = max(self.finish_line or 0, max(setup.standings) * self.scale)
        largest += self.most * (setup.rounds or 1)
        self._largest = max(largest, 2**20)
        self._dtype = np.int32 if self._largest * (self.players + 1) < 2**29 else object
        # A leader who watches the scores can cut the others' rolls, however far behind.
        watched = any(style.watches_scores for style in setup.styles)
        self._forgets_gaps = not (watched and setup.leader_sets_rolls)

    def holds(self, now: Setup) -> bool:
        """Whether a round's standings can be written as a state."""
        scaled = [points * self.scale for points in now.standings]
        return max(scaled) <= self._largest and all(points % 1 == 0 for points in scaled)

    def row(self, now: Setup, scores: Sequence[Score], rolls: int | None = None) -> Rows:
        """The state after some scores of a round, as an array of one row."""
        totals = [int(points * self.scale) for points in now.totals(scores)]
        seating, rolls = self.seatings.index(now.styles), rolls or now.rules.rolls
        row = np.array([[*totals, len(scores), rolls, seating, now.played]], self._dtype)
        return self._simplified(self._next_round(row) if len(scores) == self.players else row)

    def standings(self, row: Rows) -> list[Fraction]:
        return [Fraction(points, self.scale) for points in row[:SEAT].tolist()]

    def turn(self, row: Rows) -> Turn:
        return self.turns.turn(int(row[SEAT]), int(row[ROLLS]))

    def style(self, row: Rows) -> Style:
        return self.seatings[int(row[SEATING])][int(row[SEAT])]

    # Where a turn leads

    def after(self, rows: Rows) -> Rows:
        """The state after each outcome, for states that differ only in their standings."""
        outcomes, seat = self.turn(rows[0]).outcomes, int(rows[0, SEAT])
        after = np.repeat(rows[:, None], len(outcomes), axis=1)
        after[..., seat] += np.array([int(s * self.scale) for s, _ in outcomes], self._dtype)
        if outcomes[0].used:
            after[..., ROLLS] = [used for _, used in outcomes]
        return self._passed_on(after.reshape(-1, rows.shape[1]))

    def after_bust(self, rows: Rows) -> Rows:
        """The state after a bust. A leader who busts has used every roll."""
        return self._passed_on(rows.copy())

    def _passed_on(self, rows: Rows) -> Rows:
        rows[:, SEAT] += 1
        ended = rows[:, SEAT] == self.players
        if ended.any():
            rows[ended] = self._next_round(rows[ended])
        return self._simplified(rows)

    def _next_round(self, rows: Rows) -> Rows:
        rows[:, :SEAT] = np.roll(rows[:, :SEAT], -self.shift, axis=1)
        rows[:, SEAT], rows[:, ROLLS] = 0, self.setup.rules.rolls
        rows[:, SEATING] = (rows[:, SEATING] + 1) % len(self.seatings)
        rows[:, PLAYED] += self.last_round is not None
        return rows

    def _simplified(self, rows: Rows) -> Rows:
        """States with the same future, so that alike ones are solved once.

        It does not matter how far behind a player is who cannot catch up. And once the last round
        is known, only the gaps matter.
        """
        if self.players == 1:
            return rows
        standings, line, rounds = rows[:, :SEAT], self.finish_line, self.setup.rounds
        top = standings.max(axis=1, keepdims=True)
        seat, played = rows[:, [SEAT]], rows[:, [PLAYED]]
        closing = top >= line if line else np.zeros_like(top, np.bool_)
        if self._forgets_gaps and (rounds or closing.any()):
            rounds_left = np.where(closing, self.setup.finish_round & (seat > 0), 0)
            if rounds:
                rounds_left = np.where(closing, rounds_left, rounds - played)
            turns_left = np.maximum(rounds_left - (np.arange(self.players) < seat), 0)
            hopeless = top - turns_left.astype(self._dtype) * self.most - 1
            np.maximum(standings, hopeless, out=standings, where=closing | bool(rounds))
        standings -= np.maximum(top - line, 0) if line else top
        return rows

    # Levels. A turn leads to a higher one, except that a bust stays in a level of a race.

    @property
    def end_level(self) -> int:
        """The level of the states that have no turn."""
        if self.last_round is not None:
            return self.last_round * self.players
        return self._closing_level + self.players

    @property
    def _closing_level(self) -> int:
        return (self.finish_line or 0) * self.players // self.least + 1

    def is_cyclic(self, level: int) -> bool:
        return self.last_round is None and level < self._closing_level

    def levels(self, rows: Rows) -> Rows:
        """The turns played. In a race: the sum of the standings, and in its last round the seat."""
        seat, standings = rows[:, SEAT], rows[:, :SEAT]
        closing = standings.max(axis=1) >= self.finish_line if self.finish_line else False
        if self.last_round is not None:
            levels: Rows = rows[:, PLAYED] * self.players + seat
        else:
            by_sum = standings.sum(axis=1) // self.least
            levels = np.where(closing, self._closing_level + seat, by_sum)
        levels[closing & ((seat == 0) | (not self.setup.finish_round))] = self.end_level
        return levels
