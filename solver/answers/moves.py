"""The moves of a position: their values, their names, and their rows in CSV."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, fields
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal

from solver.answers.result import OPTIONAL
from solver.engine.seat_turn import MoveValues
from solver.game.dice import without
from solver.game.frozen import FrozenDict
from solver.game.rules import BUST, STOP, Cargo, Keep, Position
from solver.numerals import listed
from solver.output.document import Number, Record

Action = Literal["stop", "reroll"]


@dataclass(frozen=True)
class Step:
    """Results of one throw that are worth the same. `then` is the move that follows, if any."""

    outcome: str
    chance: Fraction
    value: Fraction
    then: Action | None = field(default=None, metadata=OPTIONAL)


class _ValuedWhenRead:
    """Gives its value to a `Move` that was made without one."""

    _find_value: Callable[[], Fraction]

    @cached_property
    def value(self) -> Fraction:
        return self._find_value()


@dataclass(frozen=True)
class Move(_ValuedWhenRead):
    """A legal move. `keep` are the cargo dice that stay on the table."""

    action: Action
    keep: tuple[int, ...]
    value: Fraction = field()  # which has no default, whatever the base class has
    best: bool
    working: tuple[Step, ...] | None = field(default=None, repr=False, metadata=OPTIONAL)

    @property
    def kept(self) -> Keep:
        """The move as the rules name it: the dice that a re-roll keeps, or STOP."""
        return STOP if self.action == "stop" else self.keep

    def __getstate__(self) -> dict[str, object]:
        return {each.name: getattr(self, each.name) for each in fields(self)}


def best_move(position: Position, keep: Keep, find_value: Callable[[], Fraction]) -> Move:
    """A best move whose value is found when it is first read. In a long match, that takes far
    longer than looking the move up."""
    move = Move.__new__(Move)
    action, kept = ("stop", position.cargo) if keep is STOP else ("reroll", keep)
    vars(move).update(action=action, keep=kept, best=True, _find_value=find_value)
    return move


@dataclass(frozen=True)
class RerollEnds:
    """How the end of the turn after the best re-roll compares with stopping now."""

    better: Fraction
    same: Fraction
    worse: Fraction


@dataclass(frozen=True)
class Decision:
    """A position and its moves, best first. `locked` is None unless the rules lock dice.

    `reroll_ends` compares scores, and `reroll_ends_for_goal` what they are worth for the goal.
    `memory` has anything else that the rules remember of the turn.
    """

    cargo: tuple[int, ...] | None
    held: tuple[int, ...]
    rolls_left: int
    moves: tuple[Move, ...]
    reroll_ends: RerollEnds | None = field(default=None, metadata=OPTIONAL)
    crew: Fraction | None = field(default=None, metadata=OPTIONAL)
    for_score: Move | None = field(default=None, metadata=OPTIONAL)
    locked: tuple[int, ...] | None = field(default=None, metadata=OPTIONAL)
    reroll_ends_for_goal: RerollEnds | None = field(default=None, metadata=OPTIONAL)
    memory: Mapping[str, Any] | None = field(default=None, repr=False, metadata=OPTIONAL)

    @property
    def position(self) -> Position:
        return Position(
            self.held, self.cargo, self.rolls_left, self.locked or (), **self.memory or {}
        )

    def best_by_action(self) -> dict[str, Fraction]:
        """The value of stopping, and that of the best re-roll, where there is such a move."""
        return {move.action: move.value for move in reversed(self.moves)}


def decision(values: MoveValues, position: Position) -> Decision:
    crew, left = None, position.rolls_left
    if position.cargo is None:
        ways = values.ways(position)
        crew = 1 - Fraction(ways[0], sum(ways))
        moves: tuple[Move, ...] = (
            Move("reroll" if left else "stop", (), values.seat.expected(ways), True),
        )
    else:
        moves = ranked_moves(values, position)
    memory = FrozenDict(
        {name: value for name, value in position.memory.items() if name != "locked"}
    )
    locked = position.locked if values.turn.rules.locks else None
    return Decision(
        position.cargo, position.held, left, moves, crew=crew, locked=locked, memory=memory or None
    )


def ranked_moves(values: MoveValues, position: Position) -> tuple[Move, ...]:
    keeps, left = values.turn.rules.moves(position), position.rolls_left
    payoffs = [values.payoff(position, keep) for keep in keeps]
    best = max(payoffs)
    return tuple(
        Move("stop", position.cargo or (), values.value(payoff, left), payoff == best)
        if keep is STOP
        else Move("reroll", keep, values.value(payoff, left), payoff == best)
        for payoff, keep in sorted(zip(payoffs, keeps), key=lambda pair: pair[0], reverse=True)
    )


def move_name(cargo: Cargo | None, move: Move) -> str:
    if move.action == "stop":
        return "Stop"
    if cargo is None or len(cargo) == 1:
        return "Re-roll"
    thrown = without(cargo, move.keep)
    if not move.keep:
        return "Re-roll both" if len(cargo) == 2 else "Re-roll all"
    if len(thrown) > 1:
        return f"Re-roll {listed(thrown)}"
    return f"Re-roll {'one' if thrown[0] in move.keep else 'the'} {thrown[0]}"


def is_level(position: Decision) -> bool:
    """Whether stopping and re-rolling are equally good."""
    return len({move.action for move in position.moves if move.best}) > 1


MOVE_HEADER: Record = dict.fromkeys(("rolls_left", "held", "cargo", "total", "action", "keep"))
MOVE_HEADER |= {"value": Number(BUST), "best": None}


def move_records(positions: Iterable[Decision]) -> Iterator[Record]:
    for position in positions:
        for move in position.moves:
            record: Record = {
                "rolls_left": position.rolls_left,
                "held": spaced(position.held),
                "cargo": spaced(position.cargo or ()),
                **({} if position.locked is None else {"locked": spaced(position.locked)}),
                **({"memory": position.position.memory_in_words()} if position.memory else {}),
                "total": sum(position.cargo) if position.cargo else None,
                "action": move.action,
                "keep": spaced(move.keep),
                "value": Number(move.value),
                "best": move.best,
            }
            yield from [record | step_record(step) for step in move.working or ()] or [record]


def step_record(step: Step) -> Record:
    return {"outcome": step.outcome, "chance": Number(step.chance), "worth": Number(step.value)}


def spaced(dice: tuple[int, ...]) -> str:
    return " ".join(map(str, dice))
