"""What a plan is worth, and how many blunders it makes, quickly enough to try thousands.

The game is solved once, for best play, and a plan then only has to play each turn for the payoffs
found there. Its worth is in floats, and no cited cost rests on it. A *blunder* is one of these:

- to stop, where a re-roll can end better and need not end worse
- to make a re-roll that can end worse and cannot end better
- to keep dice that leave less than half the chance that other dice would leave
- to stop or re-roll where the other leaves over twice the chance, unless earlier players are level.
  What a tie with several is worth depends on their number, and a card has no room for that.

Here a chance is what a move is worth above the worst cargo.
"""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.engine.bulk.float_filter import TurnArrays
from solver.engine.round_states import Sheet, enter
from solver.engine.seat_turn import SeatTurn
from solver.engine.solved_round import SolvedRound
from solver.engine.turn import Turn
from solver.game.rules import Score
from solver.game.setup import Setup
from solver.game.styles import TurnContext
from solver.guide.card.plan import ALWAYS, Case, Plan, Spot, WhatToKeep, WhenToStop, limit
from solver.limits.progress import track
from solver.numerals import whole_if_can

Grid = NDArray[Any]

_HALF = 0.5 - 1e-9  # exactly half is no blunder, however the floats round


class Situation(NamedTuple):
    """A seat's turn after some scores, and the chance that it comes up."""

    seat: SeatTurn
    context: TurnContext
    chance: float


class Rater:
    """Rates the plans for one round, of which `plan` is any one.

    Its arrays run by rolls left, then by situation, and then by position or by re-roll, as the
    cargo table numbers them.
    """

    def __init__(self, plan: Plan, solved: SolvedRound) -> None:
        self._plan, rules = plan, plan.round.rules
        situations = list(_situations(plan.round, solved))
        first = situations[0].seat
        self._table, self._to_beat = first.turn.table, [each.context.to_beat for each in situations]
        self._positions = [
            [position.with_rolls_left(left) for position in self._table.positions]
            for left in range(rules.rolls)
        ]
        arrays = TurnArrays(first.turn)
        self._chances = arrays.chances.T  # by position and re-roll
        self._choices = arrays.rerolls.T  # by position, its legal re-rolls

        shape = rules.rolls, len(situations), len(self._table.positions)
        self._stopping, self._arriving, ranks = np.zeros(shape), np.zeros(shape), np.zeros(shape)
        spread = Fraction(max(first.payoffs) - min(first.payoffs) or 1, abs(first.unit))
        arrivals, outcomes = cache(_arrivals), cache(_outcomes)
        for row, (seat, _, chance) in enumerate(track(situations)):
            rolls, stops, payoffs = seat.turn.rules.rolls, outcomes(seat.turn), seat.payoffs[1:]
            rank_of = {payoff: rank for rank, payoff in enumerate(sorted(set(payoffs)), 1)}
            worst, unit = min(payoffs), abs(seat.unit) * spread.numerator
            gains = [(payoff - worst) * spread.denominator / unit for payoff in payoffs]
            self._stopping[:rolls, row] = np.array([0, *gains])[stops]
            ranks[:rolls, row] = np.array([0, *map(rank_of.get, payoffs)])[stops]
            self._arriving[:rolls, row] = arrivals(seat.turn) * chance / plan.round.players
        is_shared = np.array([[_is_shared(each.context)] for each in situations])
        self._blunders = list(self._find_blunders(ranks, is_shared))

        # A spot depends on the position only through its score, and many situations share it.
        scores = sorted({rules.score(at) for level in self._positions for at in level})
        numbers = {score: number for number, score in enumerate(scores)}
        score_at = np.array([[numbers[rules.score(at)] for at in each] for each in self._positions])
        self._spots: dict[Spot, int] = {}
        spot_by_score = [
            [self._spots.setdefault(plan.spot(s, each.context), len(self._spots)) for s in scores]
            for each in situations
        ]
        self._spot_at = np.array(spot_by_score)[:, score_at].swapaxes(0, 1)
        self._fitting, self._measured = cache(self._find_fitting), cache(self._find_measured)
        self._rerolls = cache(self._find_rerolls)

    def rate(self, plan: Plan) -> tuple[int, float]:
        """The number of blunders, and the mean value of the seats that get a crew, where the best
        score pays seat 1 about 1 more than the worst."""
        blunders, values = 0, self._stopping.copy()
        for left, (stop_is_blunder, _) in enumerate(self._blunders, 1):
            stops = np.zeros(values[left].shape, bool)
            for case in reversed(plan.cases):
                fitting = self._fitting(case._replace(stop=ALWAYS))[left]
                np.copyto(stops, self._stops(case.stop, left), where=fitting)
            keep = plan.keep._replace(limits=(limit(plan.keep.limits, left),))
            rerolls, is_blunder = self._rerolls(keep, left)
            blunders += int(np.count_nonzero(np.where(stops, stop_is_blunder, is_blunder)))
            np.copyto(values[left], (values[left - 1] @ self._chances).take(rerolls), where=~stops)
        return blunders, float(np.vdot(values, self._arriving))

    def amounts(self, on: str) -> list[Score]:
        """The values that a measure can have, in ascending order."""
        if on == "neighbours":
            own = {self._plan.measure(on, at) for at in self._positions[1]}
            return sorted({s.neighbours + n for s in self._spots if s.neighbours for n in own})
        return sorted({self._plan.measure(on, at) for each in self._positions[1:] for at in each})

    def _find_fitting(self, case: Case) -> Grid:
        fits: Grid = np.array([self._plan.fits(case, spot) for spot in self._spots])[self._spot_at]
        return fits

    def _find_measured(self, on: str, left: int) -> Grid:
        own = np.array([float(self._plan.measure(on, at)) for at in self._positions[left]])
        if on == "neighbours":
            own = own + np.array([float(s.neighbours) for s in self._spots])[self._spot_at[left]]
        return own

    def _stops(self, rule: WhenToStop, left: int) -> Grid | bool:
        if not rule.limits:
            return rule == ALWAYS
        sign = self._plan.sign(rule.on)
        return sign * self._measured(rule.on, left) >= sign * float(limit(rule.limits, left))

    def _find_rerolls(self, rule: WhatToKeep, left: int) -> tuple[Grid, Grid]:
        """Each move's index in a flat array by situation and re-roll, and if it is a blunder."""

        @cache
        def against(to_beat: Score) -> list[int]:
            keeps = {at: self._plan.kept(rule, at, to_beat) for at in self._positions[left]}
            return [self._table.reroll_number(at, keep) for at, keep in keeps.items()]

        numbers = np.array([against(score if rule.needs else 0) for score in self._to_beat])
        is_blunder = (self._choices == numbers[..., None]) & self._blunders[left - 1][1]
        rows = np.arange(len(numbers))[:, None] * len(self._table.keeps)
        return rows + numbers, is_blunder.any(axis=2)

    def _find_blunders(self, ranks: Grid, is_shared: Grid) -> Iterator[tuple[Grid, Grid]]:
        """From one roll left up, where stopping is a blunder, and which of the `_choices` are.

        `ranks` orders the payoffs of stopping, and is 0 where a position cannot arise. By position,
        `best` is the value of best play, `highest` and `lowest` are the ends that some play can
        reach, and `sure` is the best end that a player can make sure of.
        """
        results = [column > 0 for column in self._chances.T]

        def by_choice(pick: Callable[..., Grid], by_position: Grid) -> Grid:
            by_reroll = [pick(by_position[:, each], axis=1) for each in results]
            return np.stack(by_reroll, axis=1)[:, self._choices]

        best, highest, lowest, sure = self._stopping[0], ranks[0], ranks[0], ranks[0]
        for stopping, rank in zip(self._stopping[1:], ranks[1:]):
            worth, high = (best @ self._chances)[:, self._choices], by_choice(np.max, highest)
            low, safe, now = by_choice(np.min, lowest), by_choice(np.min, sure), rank[..., None]
            best = np.maximum(stopping, worth.max(axis=2))
            least = _HALF * np.where(is_shared, worth.max(axis=2), best)
            stop = ((safe >= now) & (high > now)).any(axis=2) | ((stopping < least) & ~is_shared)
            reroll = ((high <= now) & (low < now)) | (worth < least[..., None])
            yield stop & (rank > 0), reroll & (now > 0)
            highest, sure = np.maximum(rank, high.max(axis=2)), np.maximum(rank, safe.max(axis=2))
            lowest = np.minimum(rank, low.min(axis=2))


def _is_shared(context: TurnContext) -> bool:
    """Whether two players have made the same score. Busts do not count."""
    cargoes = [score for score in context.placed if score]
    return len(set(cargoes)) < len(cargoes)


def _situations(setup: Setup, solved: SolvedRound) -> Iterator[Situation]:
    """One list of scores stands for all those that leave the same players in the places."""
    by_rank = list(map(whole_if_can, setup.goal.nearest_first(setup.rules)))
    ranks = {score: rank for rank, score in enumerate(by_rank)}
    chances: dict[tuple[int | None, Sheet], float] = {(None, ()): 1.0}
    examples: dict[tuple[int | None, Sheet], tuple[Score, ...]] = {(None, ()): ()}
    for number in range(setup.players):
        before, scores_before, chances, examples = chances, examples, {}, {}
        for (rolls, sheet), chance in before.items():
            scores, placed = scores_before[rolls, sheet], tuple(by_rank[r] for r, _ in sheet)
            seat, context = solved.seat_turn(scores, rolls), setup.context(number, (*placed, 0)[0])
            yield Situation(seat, context._replace(placed=placed), chance)
            outcomes = seat.turn.outcomes if number + 1 < setup.players else ()
            for (score, used), ways in zip(outcomes, seat.policy.ways):
                state = used or rolls, enter(sheet, ranks[score], None, setup.places)[0]
                chances[state] = chances.get(state, 0) + chance * (ways / seat.turn.denominator)
                examples.setdefault(state, (*scores, score))


def _outcomes(turn: Turn) -> Grid:
    """By rolls left, the outcome of stopping in each position, or 0 if it cannot arise."""
    positions, lefts = turn.table.positions, range(turn.rules.rolls)
    can_arise = [[turn.rules.can_arise(at.with_rolls_left(n)) for at in positions] for n in lefts]
    return np.where(can_arise, turn.stops, 0)


def _arrivals(turn: Turn) -> Grid:
    """By rolls left, the chance that a crew comes with each position, given that one comes."""
    by_roll = turn.arrivals((), turn.rules.rolls)
    ways = [[n * turn.roll_ways**left for n in level] for left, level in enumerate(by_roll[::-1])]
    every = sum(map(sum, ways))
    return np.array([[n / every for n in level] for level in ways])
