"""A round of summed cargo under lookahead.

A state of the round is the list of its scores, up to the last seat that plays for the match. The
values after that seat come from `Totals` where players do not affect each other, and else from the
solver for whole matches, with the fixed styles.
"""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import product
from typing import Any

import numpy as np

from solver.engine.bulk.float_filter import Array
from solver.engine.lookahead.count import seats_ahead, uses_totals, whole_match_after
from solver.engine.lookahead.this_round import RoundLayout, StateBlock, ThisRound
from solver.engine.lookahead.totals import Totals
from solver.engine.round_states import Turns
from solver.engine.summed.cargo_match import SummedMatch
from solver.game.rules import Score
from solver.game.setup import Setup
from solver.game.styles import TurnContext
from solver.numerals import integers

_MATCHES_KEPT = 4


class SummedLookahead:
    def __init__(self, setup: Setup, turns: Turns, keep_all: bool, one: Any) -> None:
        self._turns, self._totals = turns, Totals(turns, one)
        self._later = whole_match_after(setup._replace(styles=setup.later_styles))
        self._match = lru_cache(_MATCHES_KEPT)(partial(SummedMatch, turns=turns, keep_all=keep_all))

    def solve(self, now: Setup) -> ThisRound:
        """Solve the round of a simpler game."""
        seats = range(now.seat, now.seat + seats_ahead(now))
        scores, scale = self._turns.scores, integers([*self._turns.scores, *now.standings])[1]
        # By seat, the totals that it can have once those seats have played, in steps of 1 / scale.
        totals = [
            [int((total + score) * scale) for score in (scores if seat in seats else [0])]
            for seat, total in enumerate(now.totals(now.scores))
        ]
        after = now._replace(scores=(*now.scores, *[scores[0]] * len(seats)))
        if uses_totals(now):
            values = self._totals.chances(after, totals, scale)
        else:
            values = self._by_states(now, after, totals, scale)
        blocks = [self._blocks(now, seat) for seat in seats]
        layout = RoundLayout(now, seats.stop, blocks, partial(self._number, now), tied=[])
        return ThisRound(layout, values)

    def _by_states(self, now: Setup, after: Setup, totals: list[list[int]], scale: int) -> Array:
        """Every seat's values in each last state, from the solver for whole matches."""
        rows = np.array(list(product(*totals)))
        if now.first_to and not now.finish_round:  # nobody scores once the race is won
            rows[:, 1:][np.logical_or.accumulate(rows >= now.first_to * scale, axis=1)[:, :-1]] = 0
        later = whole_match_after(now)
        # One solve with the fixed styles serves for every round of the match.
        match = self._match(later if later.styles != now.later_styles else self._later)
        by_rolls = (later._replace(scores=after.scores, leader_used=n) for n in _leader_used(now))
        return np.concatenate([match.chances(each, rows, scale) for each in by_rolls])

    # A state's number has a digit for the rolls that the leader used, and then one for each score.

    def _number(self, start: Setup, scores: tuple[Score, ...], rolls: int | None) -> int:
        number = _leader_used(start).index(rolls)
        for score in scores[start.seat :]:
            number = number * len(self._turns.scores) + self._turns.rank[score]
        return number

    def _blocks(self, start: Setup, seat: int) -> list[StateBlock]:
        scores, rank, choices = self._turns.scores, self._turns.rank, _leader_used(start)
        lists = len(scores) ** (seat - start.seat)

        def contexts() -> Iterator[TurnContext]:
            more = product(scores, repeat=seat - start.seat)
            return (start.context_after((*start.scores, *each)) for each in more)

        blocks = []
        for rolls in choices if seat else [None]:
            turn = self._turns.turn(seat, rolls or start.rules.rolls)
            digits = [(choices.index(used or rolls), rank[score]) for score, used in turn.outcomes]
            first, last = np.array(digits).T
            following = (first * lists + np.arange(lists)[:, None]) * len(scores) + last
            blocks.append(StateBlock(turn, start.styles[seat], following, contexts))
        return blocks


def _leader_used(now: Setup) -> list[int | None]:
    """Each number of rolls that the leader can leave to the others, or None if that has no say."""
    if now.leader_sets_rolls and not now.scores:
        return list(range(1, now.rules.rolls + 1))
    return [now.leader_used]
