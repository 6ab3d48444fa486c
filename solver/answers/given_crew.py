"""`odds --given`: only the turns that get a crew, or that complete it on one roll."""

from typing import NamedTuple

from solver.engine.recurrence import Moves
from solver.engine.turn import Turn
from solver.game.rules import Position, Rules


class GivenCrew(NamedTuple):
    name: str  # `crew`, or `crew-on:2`

    @property
    def roll(self) -> int | None:
        """The roll that completes the crew, from 1, or None for any."""
        return int(self.name.partition(":")[2] or 0) or None

    @property
    def words(self) -> str:
        return f"complete the crew on roll {self.roll}" if self.roll else "get a crew"

    def holds(self, rules: Rules, rolls_left: int) -> bool:
        """Whether a crew counts that is completed with so many rolls left."""
        return self.roll in (None, rules.rolls - rolls_left)

    def ways(self, turn: Turn, moves: Moves, position: Position) -> list[int]:
        """`Turn.ways` from a position without a crew, less the turns that do not count."""
        arrivals = turn.arrivals(position.held, position.rolls_left)
        counted = [
            ways if self.holds(turn.rules, position.rolls_left - roll) else [0] * len(ways)
            for roll, ways in enumerate(arrivals, 1)
        ]
        return [0, *turn.follow(moves, [0] * len(turn.table.keeps), counted)[1:]]
