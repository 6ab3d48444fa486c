"""What a plan is worth, quickly and in floats, so that the search can try thousands.

The other players are taken to go on as they would against best play. So the game is solved
once, and a plan only has to play each turn for the payoffs found there. No cited cost rests on it.
"""

from bisect import bisect_left
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from solver.engine.round_states import Sheet, enter
from solver.engine.solved_round import SolvedRound
from solver.engine.turn import Turn
from solver.game.rules import Score
from solver.game.setup import Setup
from solver.game.styles import TurnContext
from solver.guide.card.plan import FIRST, Plan, Spot, Standing, WhatToReroll, WhenToStop

NumberArray = NDArray[Any]


class CardTurn(NamedTuple):
    """All that a card can tell of a turn before it starts."""

    turn: Turn
    context: TurnContext


class PlanRater:
    """Rates the plans for one game, of which `plan` is any one.

    Its arrays run by rolls left, then by situation, and then by position in the cargo table.
    """

    def __init__(self, setup: Setup, solved: SolvedRound, plan: Plan) -> None:
        self._plan, rules = plan, setup.rules
        payoffs = _payoffs(setup, solved)
        self._situations = list(payoffs)
        first = self._situations[0].turn
        self._table = table = first.table
        self.positions = [
            [position.with_rolls_left(left) for position in table.positions]
            for left in range(rules.rolls)
        ]
        self._merits = list(map(rules.merit, rules.scores()))
        self._chances = np.array(list(_reroll_chances(first))).T

        shape = rules.rolls, len(payoffs), len(table.positions)
        self._stopping, self._arriving = np.zeros(shape), np.zeros(shape)
        arrivals, stops = cache(_arrivals), cache(lambda turn: np.array(turn.stops))
        for row, ((turn, _), by_outcome) in enumerate(payoffs.items()):
            self._stopping[: turn.rules.rolls, row] = by_outcome[stops(turn)]
            self._arriving[: turn.rules.rolls, row] = arrivals(turn)
        self._arriving /= setup.players

        self._spots = sorted(spot for case in plan.cases for spot in case.spots)
        self._in_stop_table = self._stop_table_index()
        self._stops, self._rerolls = cache(self._find_stops), cache(self._find_rerolls)
        self._stops_with = cache(self._find_stops_with)
        self._rerolls_with = cache(self._find_rerolls_with)

    def value(self, plan: Plan) -> float:
        """The mean value of the seats that get a crew, where the best score pays seat 1 about 1
        more than the worst."""
        by_spot = {spot: case.stop for case in plan.cases for spot in case.spots}
        table = np.array([self._stops(by_spot[spot]) for spot in self._spots])
        stops, values = table.take(self._in_stop_table), self._stopping.copy()
        for left, rerolls in enumerate(self._rerolls(plan.reroll), 1):
            rolled = (values[left - 1] @ self._chances).take(rerolls)
            np.copyto(values[left], rolled, where=~stops[left])
        return float(np.vdot(values, self._arriving))

    def _rank(self, score: Score) -> int:
        return bisect_left(self._merits, self._plan.rules.merit(score))

    def _stop_table_index(self) -> NumberArray:
        """Where each move is found in a flat table by spot, rolls left and position."""
        score, numbers = self._plan.rules.score, {s: n for n, s in enumerate(self._spots)}
        ranks = np.array([[self._rank(score(at)) for at in level] for level in self.positions])
        within_spot, rows = np.arange(ranks.size).reshape(ranks.shape), []
        for _, context in self._situations:
            standings = Standing.BEHIND, Standing.LEVEL, Standing.AHEAD
            spots = [Spot(each, context.after) if context.seat else FIRST for each in standings]
            by_standing = np.array([numbers[spot] for spot in spots])
            spot = by_standing[np.sign(ranks - self._rank(context.to_beat)) + 1]
            rows.append(spot * ranks.size + within_spot)
        return np.stack(rows, axis=1)

    def _find_stops(self, rule: WhenToStop) -> NumberArray:
        """Whether the rule stops, by rolls left and position."""
        lefts = range(len(self.positions))
        return np.array([self._stops_with(_with_rolls_left(rule, left), left) for left in lefts])

    def _find_stops_with(self, rule: WhenToStop, left: int) -> NumberArray:
        return np.array([not left or self._plan.stops(rule, at) for at in self.positions[left]])

    def _find_rerolls(self, rule: WhatToReroll) -> list[NumberArray]:
        lefts = range(1, len(self.positions))
        return [self._rerolls_with(_with_rolls_left(rule, left), left) for left in lefts]

    def _find_rerolls_with(self, rule: WhatToReroll, left: int) -> NumberArray:
        """Where each re-roll is found in a flat table by situation and re-roll."""
        plan, number, positions = self._plan, self._table.reroll_number, self.positions[left]
        keeps = {at: plan.kept(rule, at) for at in positions}
        rerolls: NumberArray = np.array([number(at, keep) for at, keep in keeps.items()])
        if rule.needs is not None:
            best = np.array([self._rank(plan.best_score(at, keep)) for at, keep in keeps.items()])
            aims = np.array([[self._rank(plan.aim(c.to_beat))] for _, c in self._situations])
            throwing_all = [number(at, at.locked) for at in positions]
            rerolls = np.where(best - aims >= rule.needs, rerolls, throwing_all)
        rows: NumberArray = np.arange(len(self._situations))[:, None] * len(self._table.keeps)
        return rows + rerolls


Rule = TypeVar("Rule", WhenToStop, WhatToReroll)


def _with_rolls_left(rule: Rule, left: int) -> Rule:
    """The rule with only its limit for so many rolls left. Many rules have that in common."""
    return rule._replace(limits=rule.limits[:left][-1:])


def _payoffs(setup: Setup, solved: SolvedRound) -> dict[CardTurn, NumberArray]:
    """By situation, what each outcome pays more than a bust, times the situation's chance.

    One list of scores stands for all those that leave the same players in the places.
    """
    ranks = {score: rank for rank, score in enumerate(setup.goal.nearest_first(setup.rules))}
    first = solved.seat_turn(())
    spread = Fraction(max(first.payoffs) - min(first.payoffs) or 1, abs(first.unit))
    payoffs: dict[CardTurn, NumberArray] = {}
    chances: dict[tuple[int | None, Sheet], float] = {(None, ()): 1.0}
    examples: dict[tuple[int | None, Sheet], tuple[Score, ...]] = {(None, ()): ()}
    for _ in range(setup.players):
        before, scores_before, chances, examples = chances, examples, {}, {}
        for (rolls, sheet), chance in before.items():
            scores = scores_before[rolls, sheet]
            seat = solved.seat_turn(scores, rolls)
            unit, bust = abs(seat.unit) * spread.numerator, seat.payoffs[0]
            gains = np.array([(each - bust) * spread.denominator / unit for each in seat.payoffs])
            situation = CardTurn(seat.turn, setup.context_after(scores))
            payoffs[situation] = payoffs.get(situation, 0) + chance * gains
            for (score, used), ways in zip(seat.turn.outcomes, seat.policy.ways, strict=True):
                state = used or rolls, enter(sheet, ranks[score], None, setup.places)[0]
                chances[state] = chances.get(state, 0) + chance * (ways / seat.turn.denominator)
                examples.setdefault(state, (*scores, score))
    return payoffs


def _reroll_chances(turn: Turn) -> Iterator[list[float]]:
    """For each re-roll, the chance of each position after it."""
    count = len(turn.table.keeps)
    for reroll in range(count):
        made = [int(number == reroll) for number in range(count)]
        yield [ways / turn.reroll_ways for ways in turn.table.ways_after(made)]


def _arrivals(turn: Turn) -> NumberArray:
    """By rolls left, the chance that a crew comes with each position, given that one comes."""
    by_roll = turn.arrivals((), turn.rules.rolls)
    ways = [[n * turn.roll_ways**left for n in level] for left, level in enumerate(by_roll[::-1])]
    every = sum(map(sum, ways))
    return np.array([[n / every for n in level] for level in ways])
