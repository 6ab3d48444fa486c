"""The states of a match of summed cargo, and where each outcome of a turn leads."""

from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from solver.engine.round_states import Turns
from solver.engine.summed.count import forgets_gaps
from solver.engine.turn import Turn
from solver.game.setup import Setup, rotated
from solver.game.styles import Style

Amounts = Any  # one integer, or an array with an integer for each of many states


class TurnStart(NamedTuple):
    """The moment before a turn. In `TurnStart((15, 8), 1, 3, 0, 0)` it stands 15 to 8, and seat 2
    is to move with 3 rolls. With arrays for its standings, it is many states at once."""

    standings: tuple[Amounts, ...]  # by seat from this round's starter, with this round's scores
    seat: int
    rolls: Amounts
    seating: int  # the order of the players' styles, as an index of `StateSpace.seatings`
    played: int  # the rounds played, where the match counts them


class StateSpace:
    """The rules of a match, applied to states. Standings count in steps of `1 / scale`, so that
    they are whole under a bonus of 1/2 too."""

    def __init__(self, setup: Setup, turns: Turns, scale: int) -> None:
        self.setup, self.turns, self.scale, self.players = setup, turns, scale, setup.players
        gains = [int(score * scale) for score in turns.scores if score]
        self.least_gain, self.most_gain = min(gains), max(gains)
        self.finish_line = (setup.first_to or 0) * scale
        self.rounds, self.shift = setup.rounds, setup.starter.shift
        seatings = (rotated(setup.styles, seat) for seat in range(self.players))
        self.seatings = list(dict.fromkeys(seatings))
        self.forgets_gaps = forgets_gaps(setup)

    def state(self, now: Setup, totals: tuple[Amounts, ...] = ()) -> TurnStart:
        """The state after a round's scores so far, or the same with other `totals`."""
        totals = totals or tuple([int(points * self.scale) for points in now.totals(now.scores)])
        rolls, seating = now.leader_used or now.rules.rolls, self.seatings.index(now.styles)
        played = now.played if self.rounds else 0
        return self._simplified(TurnStart(totals, now.seat, rolls, seating, played))

    def turn(self, state: TurnStart) -> Turn:
        return self.turns.turn(state.seat, state.rolls)

    def style(self, state: TurnStart) -> Style:
        return self.seatings[state.seating][state.seat]

    def last_mover(self, seat: int) -> int:
        """The seat of the player who moved before `seat`. Between rounds the seats may shift."""
        return ((seat or -self.shift) - 1) % self.players

    def after(self, states: TurnStart) -> TurnStart:
        """The states after a turn, by outcome and state."""
        outcomes, standings = self.turn(states).outcomes, list(states.standings)
        own = standings[states.seat]
        gains = np.array([[int(score * self.scale)] for score, _ in outcomes], own.dtype)
        standings[states.seat] = own + gains
        rolls = states.rolls
        if outcomes[0].used:
            rolls = np.array([[used] for _, used in outcomes], own.dtype)
        moved = states._replace(standings=tuple(standings), seat=states.seat + 1, rolls=rolls)
        return self._simplified(moved)

    def _simplified(self, state: TurnStart) -> TurnStart:
        """The one state that stands for all those with the same future.

        Once all have played, the next round begins. It does not matter how far behind a player is
        who cannot catch up. And once the last round is known, only the gaps matter.
        """
        standings, seat, rolls, seating, played = state
        if seat == self.players:
            standings, seat, rolls = rotated(standings, self.shift), 0, self.setup.rules.rolls
            seating = (seating + self.shift) % len(self.seatings)
            played += 1 if self.rounds else 0
        top = reduce(higher, standings)
        # `is True` holds only for a single state, for which the steps below are costly.
        is_open_race = not self.rounds and (top < self.finish_line) is True
        if self.players > 1 and not is_open_race:
            if self.forgets_gaps:
                moved, to_move = (self._hopeless(top, seat, played, turns) for turns in (0, 1))
                lowest = [moved] * seat + [to_move] * (self.players - seat)
                standings = tuple(map(higher, standings, lowest))
            excess = higher(top - self.finish_line, 0) if self.finish_line else top
            standings = tuple([points - excess for points in standings])
        return TurnStart(standings, seat, rolls, seating, played)

    def _hopeless(self, top: Amounts, seat: int, played: int, turns: int) -> Amounts:
        """The highest standing that cannot catch up with `top`, for a player who has so many
        `turns` left in this round. While a race is open, it is 0, which changes no standing."""
        limits = []
        if self.rounds:
            limits.append(top - (max(self.rounds - played - 1 + turns, 0) * self.most_gain + 1))
        if self.finish_line:
            reach = turns * self.most_gain if self.plays_on(seat) else 0
            limits.append((top - (reach + 1)) * (top >= self.finish_line))
        return reduce(higher, limits)

    def plays_on(self, seat: int) -> bool:
        """Whether a seat still gets its turn once somebody has reached the finish line."""
        return self.setup.finish_round and seat > 0


def higher(first: Amounts, second: Amounts) -> Amounts:
    """`np.maximum`, which leaves two plain integers plain."""
    if type(first) is type(second) is int:
        return first if first > second else second
    return np.maximum(first, second)
