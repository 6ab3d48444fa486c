"""A match of summed cargo is checked one turn at a time, with all after it at its stated values.

Only the totals matter to what follows. So a later turn of a round is written as a round in which
the earlier seats began on their present totals and have bust.
"""

from collections.abc import Iterator

from solver.check.proof.claims import Claims, StatedValues
from solver.check.proof.finishes import Finishes
from solver.check.proof.situations import Layout, ScoresSoFar
from solver.game.match import after_round, is_over, round_is_over, summed_result
from solver.game.rules import BUST
from solver.game.setup import Setup, rotated


class TurnFinishes(Finishes):
    """The end of the turn of the seat to move."""

    def next_rounds(self) -> Iterator[Setup]:
        following = map(self._following, self.layout.finishes)
        return (now for now, _ in following if now.scores or not _has_ended(now))

    def values(self, end: ScoresSoFar) -> StatedValues:
        now, starter = self._following(end)
        if now.scores or not _has_ended(now):
            return rotated(self.claims.values(now), -starter)
        return rotated(tuple(now.goal.final_payoffs(now.standings)), -starter)

    def _following(self, end: ScoresSoFar) -> tuple[Setup, int]:
        """The table after the turn, and the present seat of the player who starts its round."""
        now, scores = self.now, self.layout.scores[end]
        if round_is_over(now, scores):
            table = after_round(now, summed_result(now, scores), None)
            return table.started_by(now.starter.shift), now.starter.shift
        used = end[0] if now.leader_sets_rolls else None
        busts = (BUST,) * len(scores)
        return now._replace(standings=now.totals(scores), scores=busts, leader_used=used), 0


def _has_ended(now: Setup) -> bool:
    return is_over(now, now.standings, now.played)


def finishes_of(now: Setup, layout: Layout, repeats: int | None, claims: Claims) -> Finishes:
    return (TurnFinishes if now.goal.sums_cargo else Finishes)(now, layout, repeats, claims)
