"""The states of a match of summed cargo, and where each outcome of a turn leads.

A state is the moment before a turn. States are grouped in *levels*, such that a turn leads to a
later level. The one exception is a bust in a race, which changes no standing. Busts lead round the
table in cycles within a level.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import groupby, pairwise
from operator import add
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.engine.round_states import Turns
from solver.engine.turn import Turn
from solver.game.setup import Setup, rotated
from solver.game.styles import Style

Array = NDArray[Any]
Amounts = Any  # one integer, or an array with an integer for each of many states

_TRANSITIONS_AT_ONCE = 60_000  # states times outcomes; small enough for the processor's cache


class State(NamedTuple):
    """`State((15, 8), 1, 3, 0, 0)`: it stands 15 to 8, and the second seat is to move with 3 rolls.

    With arrays for its standings, a `State` stands for many states at once.
    """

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
        # A leader who watches the scores can cut the others' rolls, however far behind.
        watched = any(style.watches_scores for style in setup.styles)
        self.forgets_gaps = not (watched and setup.leader_sets_rolls)

    def state(self, now: Setup, totals: tuple[Amounts, ...] = ()) -> State:
        """The state after a round's scores so far, or the same with other `totals`."""
        totals = totals or tuple([int(points * self.scale) for points in now.totals(now.scores)])
        rolls, seating = now.leader_used or now.rules.rolls, self.seatings.index(now.styles)
        played = now.played if self.rounds else 0
        return self._simplified(State(totals, now.seat, rolls, seating, played))

    def turn(self, state: State) -> Turn:
        return self.turns.turn(state.seat, state.rolls)

    def style(self, state: State) -> Style:
        return self.seatings[state.seating][state.seat]

    def last_mover(self, seat: int) -> int:
        """The seat of the player who moved before `seat`. Between rounds the seats may shift."""
        return ((seat or -self.shift) - 1) % self.players

    def after(self, states: State) -> State:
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

    def _simplified(self, state: State) -> State:
        """The one state that stands for all those with the same future.

        Once all have played, the next round begins. It does not matter how far behind a player is
        who cannot catch up. And once the last round is known, only the gaps matter.
        """
        standings, seat, rolls, seating, played = state
        if seat == self.players:
            standings, seat, rolls = rotated(standings, self.shift), 0, self.setup.rules.rolls
            seating = (seating + self.shift) % len(self.seatings)
            played += 1 if self.rounds else 0
        if self.players > 1:
            top = reduce(_higher, standings)
            if self.forgets_gaps:
                moved, to_move = (self._hopeless(top, seat, played, turns) for turns in (0, 1))
                lowest = [moved] * seat + [to_move] * (self.players - seat)
                standings = tuple(map(_higher, standings, lowest))
            excess = _higher(top - self.finish_line, 0) if self.finish_line else top
            standings = tuple([points - excess for points in standings])
        return State(standings, seat, rolls, seating, played)

    def _hopeless(self, top: Amounts, seat: int, played: int, turns: int) -> Amounts:
        """The highest standing that cannot catch up with `top`, for a player who has so many
        `turns` left in this round. While a race is open, it is 0, which changes no standing."""
        limits = []
        if self.rounds:
            limits.append(top - (max(self.rounds - played - 1 + turns, 0) * self.most_gain + 1))
        if self.finish_line:
            reach = turns * self.most_gain if self.plays_on(seat) else 0
            limits.append((top - (reach + 1)) * (top >= self.finish_line))
        return reduce(_higher, limits)

    def plays_on(self, seat: int) -> bool:
        """Whether a seat still gets its turn once somebody has reached the finish line."""
        return self.setup.finish_round and seat > 0


class Keys:
    """Codes each state that can follow the `starts` as one integer, its key.

    The digits of a key are, from the most significant: the level, the seat, the rolls, the seating,
    and the standings. So sorted keys are in the order of play. All the digits before the standings
    are the state's *stage*.
    """

    def __init__(self, space: StateSpace, starts: Sequence[State]) -> None:
        self._space, players = space, space.players
        self._lowest, self._highest = _range_of_standings(space, starts)
        self._base = self._highest - self._lowest + 1
        self.per_stage = self._base**players
        self.stages_per_level = players * space.setup.rules.rolls * len(space.seatings)
        # The levels of a race in which nobody has reached the line come first.
        self.cyclic_levels = 0 if space.rounds else players * self._base // space.least_gain + 1
        self.final_level = self.cyclic_levels + players * (space.rounds or 1)
        # numpy is quicker on narrow integers. Huge numbers are held as Python's.
        reach = (space.rounds or 1) * space.most_gain + space.setup.rules.rolls
        largest = max(players * (self._base + reach) + self._highest, self.final_level)
        self._narrow = np.min_scalar_type(
            -max(largest * len(space.seatings), self.stages_per_level)
        )
        self.dtype = np.min_scalar_type(
            -(self.final_level + 2) * self.stages_per_level * self.per_stage
        )
        self.dtype = np.promote_types(self.dtype, self._narrow)
        if self.dtype.hasobject:
            self._narrow = self.dtype

    def checked(self, state: State) -> Amounts | None:
        """The key of any state, or None if it lies outside the range of these keys."""
        standings = state.standings
        if isinstance(standings[0], int):
            lowest, highest = min(standings), max(standings)
        else:
            lowest, highest = np.min(standings), np.max(standings)
            state = state._replace(standings=tuple(np.array(standings).astype(self._narrow)))
        return self.of(state) if self._lowest <= lowest and highest <= self._highest else None

    def of(self, state: State) -> Amounts:
        space = self._space
        digits = [points - self._lowest for points in state.standings]
        stage = (state.seat * space.setup.rules.rolls + state.rolls - 1) * len(space.seatings)
        key = self._level(state, digits) * self.dtype.type(self.stages_per_level)
        key = key + (stage + state.seating)
        for digit in digits:
            key = key * self._base + digit
        return key

    def _level(self, state: State, digits: list[Amounts]) -> Amounts:
        """In a match of so many rounds, the level is the number of turns played.

        In a race it is the sum of the standings over the lowest score of a crew, which every crew
        raises. Once somebody has reached the line, each seat still to move has a level of its own.
        """
        space = self._space
        level = level_past_line = state.played * space.players + state.seat
        if not space.finish_line:
            return level
        if not space.rounds:
            level = reduce(add, digits) // space.least_gain
            level_past_line += self.cyclic_levels
        if not space.plays_on(state.seat):
            level_past_line = self.final_level
        is_past_line = reduce(_higher, state.standings) // space.finish_line  # 1 or 0
        return _higher(level, is_past_line * level_past_line)

    def seat(self, key: int) -> int:
        stages_per_seat = self.stages_per_level // self._space.players
        return key // self.per_stage // stages_per_seat % self._space.players

    def states(self, keys: Array) -> State:
        """The states with these keys, which must be of one stage."""
        space, standings = self._space, list[Array]()
        for _ in range(space.players):
            rest = keys // self._base
            standings.insert(0, (keys - rest * self._base).astype(self._narrow) + self._lowest)
            keys = rest
        stage, seating = divmod(int(keys[0]), len(space.seatings))
        stage, rolls = divmod(stage, space.setup.rules.rolls)
        level, seat = divmod(stage, space.players)
        played = level // space.players if space.rounds else 0
        return State(tuple(standings), seat, rolls + 1, seating, played)


def _higher(first: Amounts, second: Amounts) -> Amounts:
    if isinstance(first, int) and isinstance(second, int):
        return max(first, second)
    return np.maximum(first, second)


def _range_of_standings(space: StateSpace, starts: Sequence[State]) -> tuple[int, int]:
    """The lowest and the highest standing of the simplified states that can follow the starts."""
    standings = np.hstack([np.array(start.standings, object).ravel() for start in starts])
    lowest, line = standings.min(), space.finish_line
    rounds = 1 if line else (space.rounds or 0) - min(start.played for start in starts)
    reach = rounds * space.most_gain  # how far a standing can move, beside the line or the top
    if space.players == 1:
        return lowest, standings.max() + reach
    return min(lowest, line - reach - 1) if space.forgets_gaps else lowest - reach, line


class Level(NamedTuple):
    """The states of one level, by number. Each of the `blocks` is within one stage."""

    depth: int
    span: slice
    blocks: list[slice]
    first_source: int  # the depth of the first level that leads here


def find_levels(space: StateSpace, keys: Keys, starts: Array) -> tuple[Array, list[Level]]:
    """The sorted keys of every state that can follow the keys in `starts`, and their levels. The
    number of a state is its index among those keys."""
    waiting, found, first_sources = defaultdict(list), dict[int, Array](), dict[int, int]()
    at_once = _TRANSITIONS_AT_ONCE // len(space.turns.scores) + 1

    def queue(arrivals: Array, source: int) -> None:
        for stage, part in _by_stage(_distinct(arrivals), keys.per_stage):
            waiting[stage].append(part)
            first_sources.setdefault(stage // keys.stages_per_level, source)

    queue(starts, keys.final_level)
    while waiting:
        stage = min(waiting)
        new, depth = _distinct(np.concatenate(waiting.pop(stage))), stage // keys.stages_per_level
        if (known := found.setdefault(stage, new)) is not new:  # busts have led round the table
            new = new[known.take(known.searchsorted(new), mode="clip") != new]
            found[stage] = np.insert(known, known.searchsorted(new), new)
        for at in range(0, len(new) if depth < keys.final_level else 0, at_once):
            queue(keys.of(space.after(keys.states(new[at : at + at_once]))).ravel(), depth)

    levels, count = [], 0
    for depth, stages in groupby(sorted(found), lambda stage: stage // keys.stages_per_level):
        cuts: list[int] = []
        for stage in stages:
            cuts += range(count, count := count + len(found[stage]), at_once)
        blocks = [slice(*ends) for ends in pairwise([*cuts, count])]
        levels.append(Level(depth, slice(cuts[0], count), blocks, first_sources[depth]))
    return np.concatenate([found[stage] for stage in sorted(found)]), levels


def _distinct(keys: Array) -> Array:
    """Each key once, sorted. `np.unique` takes several times as long."""
    keys = np.sort(keys)
    distinct: Array = keys[np.append(True, keys[1:] != keys[:-1])]
    return distinct


def _by_stage(keys: Array, per_stage: int) -> Iterator[tuple[int, Array]]:
    """Sorted keys, cut where the stage changes."""
    while len(keys):
        stage = int(keys[0]) // per_stage
        end = keys.searchsorted(keys.dtype.type((stage + 1) * per_stage))
        yield stage, keys[:end]
        keys = keys[end:]
