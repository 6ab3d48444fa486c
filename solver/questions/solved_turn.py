"""One seat's solved turn, as a player sees it: the moves of a position, and what each is worth."""

from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from threading import RLock

from solver.engine.seat_turn import MoveValues, SeatTurn
from solver.engine.turn import Outcome
from solver.game.rules import STOP, Keep, Position, Score
from solver.game.styles import Style
from solver.questions.advise import Move, decision


class SolvedTurn:
    """Values are for best play in the rest of the turn, whatever the seat's style."""

    def __init__(self, seat: SeatTurn, style: Style, lock: RLock) -> None:
        self.seat, self._plays_best, self._lock = seat, style.plays_for_goal, lock
        self._worth = seat  # what each outcome is worth for the game's goal
        self._moves: dict[Position, tuple[Move, ...]] = {}

    def moves(self, position: Position) -> tuple[Move, ...]:
        """Every move, best first."""
        if position not in self._moves:
            with self._lock:
                self._moves[position] = self._ranked(position)
        return self._moves[position]

    def move(self, position: Position, keep: Keep) -> Move:
        kept = position.cargo if keep is STOP else keep
        return next(move for move in self.moves(position) if move.keep == kept)

    def in_style(self, position: Position) -> Keep:
        return self.seat.turn.move(self.seat.policy.moves, position)

    def ways_in_style(self, position: Position) -> list[int]:
        """The ways to each outcome. The dice of a re-roll may be in hand already."""
        turn, moves = self.seat.turn, self.seat.policy.moves
        if position.cargo is None or not turn.rules.in_hand(position):
            return turn.ways(moves, position)
        # Any cargo from which these dice can have been kept has the same re-roll.
        cargo = tuple(sorted(position.cargo + (1,) * turn.rules.in_hand(position)))
        return turn.ways_after(moves, position._replace(cargo=cargo, locked=()), position.cargo)

    @cached_property
    def start_value(self) -> Fraction:
        return self._worth.expected(self._values.ways(self.seat.turn.rules.start))

    def end_value(self, score: Score, rolls_left: int) -> Fraction:
        turn = self.seat.turn
        used = turn.outcomes[0].used and turn.rules.rolls - rolls_left
        outcome = turn.outcomes.index(Outcome(Fraction(score), used))
        return self._worth.value(self._worth.payoffs[outcome])

    @cached_property
    def _values(self) -> MoveValues:
        return MoveValues(self.seat)

    def _ranked(self, position: Position) -> tuple[Move, ...]:
        moves = decision(self._values, position).moves
        if len(moves) < 2 or not moves[1].best or not self._plays_best:
            return moves
        # In the limit of endless ties, the last of the repeats can choose among equal moves.
        played = self.in_style(position)
        return tuple(sorted(moves, key=lambda move: move._keep != played))


class TieBreakTurn(SolvedTurn):
    """A tie-break is played for its own sake. That ranks the moves, and `worth` values them."""

    def __init__(self, seat: SeatTurn, style: Style, lock: RLock, worth: SeatTurn) -> None:
        super().__init__(seat, style, lock)
        self._worth = worth

    def _ranked(self, position: Position) -> tuple[Move, ...]:
        ranked = super()._ranked(position)
        return tuple(replace(move, value=self._value(position, move)) for move in ranked)

    def _value(self, position: Position, move: Move) -> Fraction:
        if position.cargo is None:
            return self._worth.expected(self._values.ways(position))
        return self._worth.expected(self._values.ways_after(position, move._keep))
