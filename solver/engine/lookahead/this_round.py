"""The rest of one round in doubles, solved backwards from the values of its last states."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from solver.engine.bulk.float_filter import Array
from solver.engine.bulk.float_turns import best_policies
from solver.engine.floats import float_turn, float_values
from solver.engine.seat_turn import SeatTurn
from solver.engine.turn import Turn, TurnPolicy
from solver.game.rules import Score
from solver.game.setup import Setup
from solver.game.styles import ALONE, Style, TurnContext
from solver.limits.progress import track
from solver.numerals import rounded


class StateBlock(NamedTuple):
    """States of one seat that play the same turn. `following` has, by state and outcome, the number
    of the next seat's state. `contexts` are by state, and only read for a style that needs them."""

    turn: Turn
    style: Style
    following: Array
    contexts: Callable[[], Iterable[TurnContext]]


class RoundLayout(NamedTuple):
    """The states of a round from the scores of `start` on, and where each outcome leads."""

    start: Setup
    named: int  # the states tell the players apart before this seat
    seats: list[list[StateBlock]]  # by seat; its states are numbered block after block
    number: Callable[[tuple[Score, ...], int | None], int]  # of the state after scores, with rolls
    tied: list[int]  # the last states in which first place is tied


class ThisRound:
    """A round, given the `values` of its layout's last states, by state and player.

    The methods take the round with the scores so far, which must be one that it `covers`.
    """

    def __init__(self, layout: RoundLayout, values: Array) -> None:
        self._layout, self._values, self._chances = layout, [values], list[list[Array]]()
        self._turns: dict[tuple[int, int], SeatTurn] = {}
        for seat, blocks in track(list(enumerate(layout.seats, layout.start.seat))[::-1]):
            after = [self._values[0][block.following] for block in blocks]
            chances = [_play(block, each, seat) for block, each in zip(blocks, after)]
            mixed = [(weights[:, None] @ each)[:, 0] for weights, each in zip(chances, after)]
            self._values.insert(0, np.concatenate(mixed))
            self._chances.insert(0, chances)

    def covers(self, now: Setup, turns: int) -> bool:
        """Whether there is a state for these scores, and for those after so many more turns."""
        start = self._layout.start
        same_rolls = not start.scores or now.leader_used == start.leader_used
        follows = now.scores[: start.seat] == start.scores and same_rolls
        return follows and now.seat + turns <= self._layout.named and now.seat < now.players

    @property
    def least_value(self) -> Any:
        return self._values[0].min()

    def values(self, now: Setup) -> tuple[Fraction, ...]:
        index, state = self._locate(now)
        values = list(map(_exact, self._values[index][state]))
        return float_values(values)[: now.players] if len(values) > 1 else (rounded(values[0]),)

    def seat_turn(self, now: Setup) -> SeatTurn:
        index, state = key = self._locate(now)
        if key not in self._turns:
            for block in self._layout.seats[index]:
                if state < len(block.following):
                    break
                state -= len(block.following)
            after, context = self._values[index + 1], now.context_after(now.scores)
            ends = after[block.following[state]]
            self._turns[key] = _seat_turn(block.turn, ends, now.seat, now.style, context)
        return self._turns[key]

    def tie(self, now: Setup) -> Fraction:
        return rounded(Fraction(self.last_states(now)[self._layout.tied].sum()))

    def last_states(self, now: Setup) -> Array:
        """The chance of each of the layout's last states."""
        index, state = self._locate(now)
        reached: Array = np.eye(1, len(self._values[index]), state)[0]
        for blocks, chances in zip(self._layout.seats[index:], self._chances[index:]):
            index += 1
            before, reached = reached, np.zeros(len(self._values[index]))
            for block, by_outcome in zip(blocks, chances):
                own, before = np.split(before, [len(by_outcome)])
                np.add.at(reached, block.following, own[:, None] * by_outcome)
        return reached

    def _locate(self, now: Setup) -> tuple[int, int]:
        """The index of the seat to move in the layout, and the number of its state."""
        index = now.seat - self._layout.start.seat
        return index, self._layout.number(now.scores, now.leader_used) if index else 0


def _play(block: StateBlock, after: Array, seat: int) -> Array:
    """By state, the chance of each outcome. `after` has the values by state, outcome and player."""
    turn, style = block.turn, block.style
    numbers: Any
    if style.plays_for_goal and after.shape[2] > 1 and after.dtype != object:
        numbers = best_policies(turn, *(each.T for each in _own_and_others(after, seat)))
    elif style.plays_for_goal:  # for a lone average, or in numbers with a long exponent
        numbers = [_seat_turn(turn, each, seat, style, ALONE).policy.number for each in after]
    elif style.watches_scores or style.watches_seats:
        numbers = [turn.in_style(style, context).number for context in block.contexts()]
    else:
        numbers = [turn.in_style(style).number] * len(after)
    used, kinds = np.unique(numbers, return_inverse=True)
    return np.array([outcome_chances(turn, turn.policies[number]) for number in used])[kinds]


def _seat_turn(turn: Turn, after: Array, seat: int, style: Style, context: TurnContext) -> SeatTurn:
    """A seat's turn, from the values by outcome and player. A lone average is one column."""
    own, others = (list(map(_exact, each)) for each in _own_and_others(after, seat))
    return float_turn(turn, own, others if after.shape[1] > 1 else None, style, context)


def _own_and_others(values: Array, seat: int) -> tuple[Array, Array]:
    """A seat's chances, and the sums of the others' chances. The last axis is by player."""
    return values[..., seat], np.delete(values, seat, -1).sum(-1)


def _exact(value: Any) -> Fraction:
    return Fraction(*map(int, value.as_integer_ratio())) if value else Fraction(0)


def outcome_chances(turn: Turn, policy: TurnPolicy) -> list[float]:
    return [ways / turn.denominator for ways in policy.ways]


def rounded_up(size: int) -> int:
    """The next power of two. Tables are made in these sizes, so that few have to be made."""
    return 1 << int(size).bit_length()
