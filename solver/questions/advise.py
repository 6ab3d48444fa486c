"""What do I do now?"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from solver.engine.prospect import Appraisal
from solver.engine.turn import Turn
from solver.game.rules import STOP, Cargo, Position
from solver.game.setup import Setup
from solver.game.wording import value_name
from solver.questions.mover import prospect, solo_prospect
from solver.questions.result import OPTIONAL, Asked, Result, cited


@dataclass(frozen=True)
class Move:
    """A legal move. `keep` are the cargo dice that stay on the table."""

    action: Literal["stop", "reroll"]
    keep: tuple[int, ...]
    value: Fraction
    best: bool


@dataclass(frozen=True)
class Gamble:
    """How the final score after the best re-roll compares with stopping now."""

    better: Fraction
    same: Fraction
    worse: Fraction


@dataclass(frozen=True)
class Decision:
    """A position and its moves, best first."""

    cargo: tuple[int, ...] | None
    held: tuple[int, ...]
    rolls_left: int
    moves: tuple[Move, ...]
    reroll_ends: Gamble | None = field(default=None, metadata=OPTIONAL)
    crew: Fraction | None = field(default=None, metadata=OPTIONAL)
    for_score: Move | None = field(default=None, metadata=OPTIONAL)


@dataclass(frozen=True, repr=False)
class Advice(Result):
    """The answer of `advise`."""

    positions: tuple[Decision, ...]

    def _headline(self) -> str:
        values = [position.moves[0].value for position in self.positions]
        low, high = cited(min(values)), cited(max(values))
        name = value_name(self._asked.setup)
        return f"{name} with the best move: {low if low == high else f'{low} to {high}'}"


def advise(asked: Asked, positions: Sequence[Position]) -> Advice:
    setup = asked.setup
    appraisal = Appraisal(prospect(setup))
    usual = None if setup.goal == "score" else _for_score(setup, appraisal.turn)
    return Advice(asked, tuple(_decision(position, appraisal, usual) for position in positions))


def _for_score(setup: Setup, turn: Turn) -> Appraisal:
    return Appraisal(solo_prospect(Setup(setup.rules), turn))


def _decision(position: Position, appraisal: Appraisal, usual: Appraisal | None) -> Decision:
    held, cargo, left = position
    if cargo is None:
        weights = appraisal.weights(position)
        move = Move("reroll" if left else "stop", (), appraisal.prospect.expected(weights), True)
        return Decision(None, held, left, (move,), crew=1 - Fraction(weights[0], sum(weights)))
    moves = ranked_moves(appraisal, cargo, left)
    reroll = next((move for move in moves if move.action == "reroll"), None)
    gamble = _gamble(appraisal, cargo, left, reroll.keep) if reroll else None
    differing = _differing(moves, ranked_moves(usual, cargo, left)) if usual else None
    return Decision(cargo, held, left, moves, gamble, for_score=differing)


def ranked_moves(appraisal: Appraisal, cargo: Cargo, left: int) -> tuple[Move, ...]:
    keeps = appraisal.turn.rules.moves(cargo, left)
    worths = [appraisal.worth(cargo, left, keep) for keep in keeps]
    best = max(worths)
    return tuple(
        Move("stop", cargo, appraisal.value(worth, left), worth == best)
        if keep is STOP
        else Move("reroll", keep, appraisal.value(worth, left), worth == best)
        for worth, keep in sorted(zip(worths, keeps), key=lambda pair: pair[0], reverse=True)
    )


def _gamble(appraisal: Appraisal, cargo: Cargo, left: int, keep: Cargo) -> Gamble:
    outcomes, weights = appraisal.turn.outcomes, appraisal.weights_after(keep, left)
    # Outcomes are sorted by score, so those of the present score lie side by side.
    first = last = appraisal.turn.ending(cargo, left)
    while outcomes[first - 1].score == outcomes[last].score:
        first -= 1
    while last + 1 < len(outcomes) and outcomes[last + 1].score == outcomes[first].score:
        last += 1
    parts = weights[last + 1 :], weights[first : last + 1], weights[:first]
    return Gamble(*(Fraction(sum(part), appraisal.turn.roll_ways**left) for part in parts))


def _differing(moves: tuple[Move, ...], for_score: tuple[Move, ...]) -> Move | None:
    """The best move for the average score, as the goal values it, if the advised one is not."""
    if moves[0].keep in (move.keep for move in for_score if move.best):
        return None
    return next(move for move in moves if move.keep == for_score[0].keep)
