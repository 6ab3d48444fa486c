"""A match in which at most one player wins each round, always with the same chances.

The wins are then multinomial. A player's own wins are binomial, and the other rounds are shared out
among the rivals one after another: of k rounds that go to a group, its last member's are binomial.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from solver.engine.bulk.float_filter import Array
from solver.engine.lookahead.this_round import rounded_up
from solver.engine.lookahead.totals import gauss_rule
from solver.game.match import Standings
from solver.game.setup import Setup

Player = tuple[float, int]  # the chance to win a round, and the standing

_CHANCES_KEPT, _TABLES_KEPT = 100_000, 500


class Wins:
    """Works in the type of `one`, which is the number 1."""

    def __init__(self, setup: Setup, one: Any) -> None:
        self._setup, self._prize, self._one = setup, int(setup.prizes[0]), one
        self._chance = lru_cache(_CHANCES_KEPT)(self._chance_of)
        self._pascal = lru_cache(_TABLES_KEPT)(self._pascals_triangle)

    def chances(
        self, standings: Standings, played: int, per_round: Sequence[float], nobody: float
    ) -> list[Any]:
        """Each seat's chance in a match that is not over. `per_round` has each seat's chance to win
        a round, and `nobody` is the chance of a round without a winner."""
        players, rounds = list(zip(per_round, standings)), self._setup.rounds
        rivals = (tuple(sorted(players[:s] + players[s + 1 :])) for s in range(len(players)))
        left = rounds and rounds - played
        return [self._chance(own, others, nobody, left) for own, others in zip(players, rivals)]

    def _chance_of(self, own: Player, rivals: Sequence[Player], nobody: float, left: int) -> Any:
        """One player's chance: to reach `first_to` first, or to lead after the rounds `left`."""
        line = self._setup.first_to
        if line is None:
            return self._leads_at_end(own, rivals, nobody, left, most=left)
        spare = [(line - 1 - points) // self._prize for _, points in (own, *rivals)]  # in wins
        if left is None or (left > sum(spare) and not nobody):
            return self._gets_there(own, rivals, nobody, spare, sum(spare) + 1)
        leads = self._leads_at_end(own, rivals, nobody, left, most=min(spare[0], left))
        return leads + self._gets_there(own, rivals, nobody, spare, left)

    def _gets_there(
        self, own: Player, rivals: Sequence[Player], nobody: float, spare: list[int], left: int
    ) -> Any:
        """The chance to be the first at the line, within the rounds `left`. Before the last round
        the player has won just their `spare` rounds, and no rival more than theirs."""
        if (length := left - spare[0]) <= 0:
            return 0.0
        allowed = [np.ones((1, min(wins + 1, length))) for wins in spare[1:]]
        (lost,), others = self._shared_out(rivals, allowed, nobody, length)
        won = self._binomials(own[0], others, left, spare[0] + 1)[spare[0] :, -1]
        return won @ lost * own[0]

    def _leads_at_end(
        self, own: Player, rivals: Sequence[Player], nobody: float, left: int, most: int
    ) -> Any:
        """The chance to lead after the rounds `left`, with at `most` so many more wins. Shared wins
        are counted as in `totals`, with the factor x for a level rival."""
        (points, weights), chance = gauss_rule(len(rivals) + 1), 0.0
        for wins in range(most + 1):
            gaps = [own[1] + wins * self._prize - standing for _, standing in rivals]
            if min(gaps) < 0:
                continue
            allowed = []
            for gap in gaps:
                allowed.append(np.ones((len(points), min(gap // self._prize, left - wins) + 1)))
                if gap == (allowed[-1].shape[1] - 1) * self._prize:
                    allowed[-1][:, -1] = points
            lost, others = self._shared_out(rivals, allowed, nobody, left - wins + 1)
            won = self._binomials(own[0], others, left + 1, wins + 1)[-1, -1]
            chance += won * (weights @ lost[:, -1])
        return chance

    def _shared_out(
        self, rivals: Sequence[Player], allowed: Sequence[Array], nobody: float, length: int
    ) -> tuple[Array, float]:
        """For each k below `length`, the chance that k rounds which go to the rivals or to nobody
        give each rival an allowed number of wins. Also the chance that a round goes to them.

        `allowed` has, by rival, rows with a factor for 0 wins, for 1 and so on.
        """
        chances, group = np.ones((1, length)), nobody
        for (per_round, _), factors in zip(rivals, allowed):
            wins = np.arange(factors.shape[1])
            earlier = chances[:, np.arange(length)[:, None] - wins]
            split = self._binomials(per_round, group, length, len(wins))
            chances, group = ((earlier * split) @ factors[..., None])[..., 0], group + per_round
        return chances, group

    def _binomials(self, own: float, others: float, rows: int, columns: int) -> Array:
        """By k and j, the chance of j wins in k rounds, at odds of `own` to `others`."""
        return self._pascal(own, others, rounded_up(rows), rounded_up(columns))[:rows, :columns]

    def _pascals_triangle(self, own: float, others: float, rows: int, columns: int) -> Array:
        table = np.zeros((rows, columns), type(self._one))
        table[0, 0], win, loss = self._one, own / (own + others), others / (own + others)
        for row in range(1, rows):
            table[row] = table[row - 1] * loss
            table[row, 1:] += table[row - 1, :-1] * win
        return table
