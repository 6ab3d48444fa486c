"""What do I do now?"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, Literal

from solver.engine.seat_turn import MoveValues, solo_turn
from solver.engine.solve import AFRESH, Solver
from solver.game.goals import MeanScore
from solver.game.rules import STOP, Keep, Position
from solver.output.wording import value_name
from solver.questions.result import OPTIONAL, Asked, Result, cited

if TYPE_CHECKING:
    from solver.questions.working import Step, Working


@dataclass(frozen=True)
class Move:
    """A legal move. `keep` are the cargo dice that stay on the table."""

    action: Literal["stop", "reroll"]
    keep: tuple[int, ...]
    value: Fraction
    best: bool
    working: "tuple[Step, ...] | None" = field(default=None, repr=False, metadata=OPTIONAL)

    @property
    def _keep(self) -> Keep:
        return STOP if self.action == "stop" else self.keep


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

    @property
    def _position(self) -> Position:
        return Position(self.held, self.cargo, self.rolls_left, self.locked or ())


@dataclass(frozen=True, repr=False)
class Advice(Result):
    """The answer of `advise`."""

    positions: tuple[Decision, ...]

    def _headline(self) -> str:
        values = [position.moves[0].value for position in self.positions]
        low, high = cited(min(values)), cited(max(values))
        name = value_name(self._asked.setup)
        return f"{name} with the best move: {low if low == high else f'{low} to {high}'}"


def advise(asked: Asked, positions: Sequence[Position], solver: Solver = AFRESH) -> Advice:
    values = MoveValues(solver.turn(asked.setup))
    usual = None if asked.setup.goal.is_mean else MoveValues(solo_turn(values.turn, MeanScore()))
    # Outcomes are sorted by score, and those of one score differ only in the rolls used.
    rises = (worse.score != better.score for worse, better in pairwise(values.turn.outcomes))
    ranks = list(accumulate(rises, initial=0))
    decisions = [_with_remarks(position, values, usual, ranks) for position in positions]
    if asked.own.get("explain"):
        from solver.questions.working import Working

        working = Working(values.seat, values.moves)
        decisions = [_with_working(each, working) for each in decisions]
    return Advice(asked, tuple(decisions))


def decision(values: MoveValues, position: Position) -> Decision:
    rules, (held, cargo, left, locked) = values.turn.rules, position
    shown = locked if rules.locks else None
    if cargo is not None:
        return Decision(cargo, held, left, ranked_moves(values, position), locked=shown)
    ways = values.ways(position)
    move = Move("reroll" if left else "stop", (), values.seat.expected(ways), True)
    return Decision(None, held, left, (move,), crew=1 - Fraction(ways[0], sum(ways)), locked=shown)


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


def _with_remarks(
    position: Position, values: MoveValues, usual: MoveValues | None, ranks: list[int]
) -> Decision:
    """`usual` has the values of play for the best average score, if that is not the goal.
    `ranks` has the rank of each outcome's score."""
    plain = decision(values, position)
    if position.cargo is None:
        return plain
    if usual:
        plain = replace(plain, for_score=_differing(plain.moves, ranked_moves(usual, position)))
    reroll = next((move for move in plain.moves if move.action == "reroll"), None)
    if reroll is None:
        return plain
    ways, now = values.ways_after(position, reroll.keep), values.turn.outcome(position)
    return replace(
        plain,
        reroll_ends=_reroll_ends(ways, ranks, now),
        reroll_ends_for_goal=_reroll_ends(ways, values.seat.payoffs, now) if usual else None,
    )


def _reroll_ends(ways: list[int], merits: list[int], now: int) -> RerollEnds:
    """`ways` and `merits` are by outcome, and `now` is the outcome of stopping."""
    stop, every = merits[now], sum(ways)
    better = sum([count for count, merit in zip(ways, merits) if merit > stop])
    worse = sum([count for count, merit in zip(ways, merits) if merit < stop])
    return RerollEnds(*(Fraction(n, every) for n in (better, every - better - worse, worse)))


def _with_working(plain: Decision, working: "Working") -> Decision:
    moves = (replace(move, working=working.of(plain._position, move._keep)) for move in plain.moves)
    return replace(plain, moves=tuple(moves))


def _differing(moves: tuple[Move, ...], for_score: tuple[Move, ...]) -> Move | None:
    """The best move for the average score, as the goal values it, if the advised one is not."""
    if moves[0].keep in (move.keep for move in for_score if move.best):
        return None
    return next(move for move in moves if move.keep == for_score[0].keep)
