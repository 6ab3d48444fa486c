"""Playing a round for many stakes: plainly at first, and in bulk once that pays.

A match plays the same round once for each standings, and a loop once for each replay. Both ways
give the same results, and numpy is imported only for the bulk one.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from solver.engine.bulk import suits_bulk
from solver.engine.round import PlainRound, PlayedRound, SeatStakes

if TYPE_CHECKING:
    from solver.engine.bulk.batch import Batch

_WORTH_NUMPY = 3000  # solving this many states takes about as long as importing numpy


class Round(PlainRound):
    """A round that counts how often it is played, and turns to `Batch` when that is often."""

    _plays = 0

    def play_all(self, many: Sequence[Sequence[SeatStakes]]) -> list[PlayedRound]:
        """Play the round for each of `many` sets of stakes. A set has the stakes of every seat."""
        self._plays += len(many)
        if self._plays > 1 and self._plays * self.states.size >= _WORTH_NUMPY and self._batch:
            return self._batch.play(many)
        return [self.play([row.whole() for row in stakes]) for stakes in many]

    @cached_property
    def _batch(self) -> "Batch | None":
        if not suits_bulk(self.states.turns.turn(0, self.setup.rules.rolls)):
            return None
        from solver.engine.bulk.batch import Batch

        return Batch(self)


Request = tuple[Round, Sequence[SeatStakes]]  # a round to play, and the stakes of each seat


def play_requests(requests: Sequence[Request]) -> list[PlayedRound]:
    """Play many rounds. Those that differ only in their stakes are played together."""
    by_round: dict[Round, list[Sequence[SeatStakes]]] = {}
    for round, stakes in requests:
        by_round.setdefault(round, []).append(stakes)
    answers = {round: iter(round.play_all(many)) for round, many in by_round.items()}
    return [next(answers[round]) for round, _ in requests]
