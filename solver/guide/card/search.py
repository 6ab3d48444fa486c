"""The search for a card: small changes to a plan, for as long as one of them pays.

A change pays if it gains more than its words cost, so a card has no clause that is not worth
remembering. The search need not end at the best card there is.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import combinations, product
from math import inf
from typing import TypeVar

from solver.engine.solved_round import SolvedRound
from solver.game.goals import ONE, ZERO, Payout, Target
from solver.game.rules import Score
from solver.game.setup import Setup
from solver.guide.card.plan import (
    ALWAYS,
    FIRST,
    NEVER,
    CardCase,
    Plan,
    Spot,
    Standing,
    StopMeasure,
    WhatToReroll,
    WhenToStop,
    can_keep,
)
from solver.guide.card.rating import PlanRater, Rule
from solver.guide.card.words import sentences

T = TypeVar("T")

MOST_SENTENCES, MOST_WORDS = 6, 100
MOST_LIMITS = 12  # more rolls left than this have the same limit
_FIRST_TRIES = 12  # limits, spread evenly, from the best of which a rule is tuned
_SPLITS = (1, 2, 3, 4, 6, 10)  # the numbers of players to come at which a case may be split


# The price of a word, in the units of `PlanRater.value`. At a table, a sentence has to gain about
# 0.02 percentage points. A card for one player is short anyway, so there words only settle ties.
_WORD_AT_A_TABLE, _WORD_ALONE = 2.5e-5, 1e-9


def first_plan(setup: Setup) -> Plan:
    """Where the search starts: behind, level and ahead, and the last to play apart from the others
    where the players to come can still change the result."""
    afters = range(setup.players - 1)
    behind, level, ahead = (
        frozenset(Spot(standing, after) for after in afters)
        for standing in (Standing.BEHIND, Standing.LEVEL, Standing.AHEAD)
    )
    settled, unsettled = (ahead, behind) if setup.goal.last_at_stake else (behind, ahead)
    last = frozenset(spot for spot in unsettled if not spot.after)
    parts = settled, level, last, unsettled - last | {FIRST}
    reroll = WhatToReroll("worst" if any(can_keep(setup.rules)) else "all", setup.rules.low)
    cases = tuple(
        CardCase(spots, ALWAYS if _is_sensible(setup, CardCase(spots, ALWAYS)) else NEVER)
        for spots in parts
        if spots
    )
    return Plan(setup.rules, setup.goal, setup.players, cases, reroll)


def _is_sensible(setup: Setup, case: CardCase) -> bool:
    """Whether a case avoids the plain blunders: to roll away a sure win, to stop on a sure loss, or
    to give up every tie. A rare one costs less than the words to avoid it, but no player would
    trust a card that has one."""
    last_at_stake, tie_is_lost = setup.goal.last_at_stake, not setup.ties.share((ONE, ZERO))[-1]
    for standing, after in case.spots:
        is_won = standing == Standing.AHEAD and (last_at_stake or not after)
        is_lost = standing == Standing.BEHIND and not (last_at_stake and after)
        if is_won and case.stop != ALWAYS:
            return False
        if is_lost and setup.places == 1 and case.stop != NEVER:
            return False
        if standing == Standing.LEVEL and case.stop == NEVER and not tie_is_lost:
            return False
    return True


def find_plan(setup: Setup, solved: SolvedRound) -> Plan:
    plan = first_plan(setup)
    if not setup.rules.has_choices:
        return replace(plan, cases=tuple(CardCase(case.spots, ALWAYS) for case in plan.cases))
    search = _Search(setup, PlanRater(setup, solved, plan), plan)
    return search.climb(search.tuned(plan), search.regrouped)


class _Search:
    def __init__(self, setup: Setup, rater: PlanRater, plan: Plan) -> None:
        self.rater, self.rules, self.goal = rater, plan.rules, plan.goal
        self.is_sensible = cache(partial(_is_sensible, setup))
        self.word_price = _WORD_ALONE if plan.players == 1 else _WORD_AT_A_TABLE
        self.limits = min(plan.rules.rolls - 1, MOST_LIMITS)
        positions = [position for level in rater.positions[1:] for position in level]
        self.amounts = {  # those that each measure can have
            on: sorted({plan.measure(on, position) for position in positions})
            for on in self._measures()
        }
        self.merit = cache(self._merit)

    def _measures(self) -> Iterator[StopMeasure]:
        yield "cargo"
        if self.rules.bonus and self.goal.solo:
            yield "score"
        if isinstance(self.goal, Payout):
            yield "pay"
        if any(can_keep(self.rules)):
            yield "die"

    def _merit(self, plan: Plan) -> float:
        if not all(map(self.is_sensible, plan.cases)):
            return -inf
        written = sentences(plan)
        words = sum(len(sentence.split()) for sentence in written)
        if len(written) > MOST_SENTENCES or words > MOST_WORDS:
            return -inf
        return round(self.rater.value(plan) - self.word_price * words, 12)  # less float noise

    def climb(self, plan: Plan, changes: Callable[[Plan], Iterable[Plan]]) -> Plan:
        return _climb(plan, changes, self.merit)

    # The rules of a plan

    def tuned(self, plan: Plan) -> Plan:
        """The plan with the same cases, and rules of which none can be bettered alone."""

        def tune_each(plan: Plan) -> Iterator[Plan]:
            yield self._with_best_reroll(self._with_best_stops(plan, range(len(plan.cases))))

        return self.climb(plan, tune_each)

    def _with_best_stops(self, plan: Plan, numbers: Iterable[int]) -> Plan:
        for number in numbers:
            with_stop = partial(_with_stop, plan, number)
            fitted = [
                self._fitted(WhenToStop(on), amounts, with_stop)
                for on, amounts in self.amounts.items()
            ]
            plan = max([plan, with_stop(ALWAYS), with_stop(NEVER), *fitted], key=self.merit)
        return plan

    def _with_best_reroll(self, plan: Plan) -> Plan:
        def with_reroll(rule: WhatToReroll) -> Plan:
            return replace(plan, reroll=rule)

        rules, sizes, plans = self.rules, can_keep(self.rules), [plan]
        better_dice_pay = rules.scores_by_total and not isinstance(self.goal, Payout)
        for keeps_low in [rules.low] if better_dice_pay else [rules.low, not rules.low]:
            if 0 in sizes:
                plans.append(with_reroll(WhatToReroll("all")))
            if any(sizes):
                plans.append(with_reroll(WhatToReroll("worst", keeps_low)))
            if len(sizes) > 1:
                faces = range(1, rules.faces) if keeps_low else range(2, rules.faces + 1)
                for needs in self._needs():
                    rule = WhatToReroll("short", keeps_low, needs=needs)
                    plans.append(self._fitted(rule, faces, with_reroll))
        return max(plans, key=self.merit)

    def _needs(self) -> Iterator[Standing | None]:
        yield None
        if self.rules.scores_by_total and not self.goal.solo:
            yield from (Standing.LEVEL, Standing.AHEAD)
        if self.rules.scores_by_total and isinstance(self.goal, Target):
            yield Standing.LEVEL

    def _fitted(self, rule: Rule, amounts: Sequence[Score], put: Callable[[Rule], Plan]) -> Plan:
        """The plan that `put` makes of the rule, with the best limits found among the amounts."""

        def plan_with(indices: tuple[int, ...]) -> Plan:
            return put(rule._replace(limits=tuple([amounts[index] for index in indices])))

        def merit(indices: tuple[int, ...]) -> float:
            return self.merit(plan_with(indices))

        tries = range(0, len(amounts), 1 + (len(amounts) - 1) // _FIRST_TRIES)
        start = max(((index,) * self.limits for index in tries), key=merit)
        return plan_with(_climb(start, partial(_shifted, count=len(amounts)), merit))

    # The cases of a plan

    def regrouped(self, plan: Plan) -> Iterator[Plan]:
        """The best plan that has its spots grouped a little differently."""
        plans = [plan]
        for old, new in _regroupings(plan.cases):
            others = [case for case in plan.cases if case not in old]
            cases = (*others, *(CardCase(spots, old[0].stop) for spots in new if spots))
            if len(cases) < MOST_SENTENCES:
                changed = range(len(others), len(cases))
                plans.append(self._with_best_stops(replace(plan, cases=cases), changed))
        yield self.tuned(max(plans, key=self.merit))


def _climb(start: T, changes: Callable[[T], Iterable[T]], merit: Callable[[T], float]) -> T:
    """Take the best change, again and again, until none is better."""
    while (best := max([start, *changes(start)], key=merit)) is not start:
        start = best
    return start


def _with_stop(plan: Plan, number: int, rule: WhenToStop) -> Plan:
    cases = list(plan.cases)
    cases[number] = CardCase(cases[number].spots, rule)
    return replace(plan, cases=tuple(cases))


def _shifted(indices: tuple[int, ...], count: int) -> Iterator[tuple[int, ...]]:
    """The indices with one of them, or all up to or from that one, a step higher or lower."""
    for at, step in product(range(len(indices)), (1, -1)):
        for moved in dict.fromkeys([range(at, len(indices)), range(at + 1), range(at, at + 1)]):
            shifted = [index + step if n in moved else index for n, index in enumerate(indices)]
            if min(shifted) >= 0 and max(shifted) < count:
                yield tuple(shifted)


def _regroupings(
    cases: Sequence[CardCase],
) -> Iterator[tuple[list[CardCase], list[frozenset[Spot]]]]:
    """Some cases, and other groups for their spots: a case is split, two are joined, or the first
    to play goes to another."""
    for case in cases:
        spots = case.spots
        parts = [{spot for spot in spots - {FIRST} if spot.after < n} for n in _SPLITS]
        parts += [{spot for spot in spots if spot.standing < edge} for edge in Standing]
        for part in dict.fromkeys(map(frozenset, parts)):
            if part and part != spots:
                yield [case], [part, spots - part]
    for one, other in combinations(cases, 2):
        if _fits_a_sentence(spots := one.spots | other.spots):
            yield [one, other], [spots]
        if FIRST in spots:
            yield [one, other], [one.spots ^ {FIRST}, other.spots ^ {FIRST}]


def _fits_a_sentence(spots: frozenset[Spot]) -> bool:
    """Whether the spots are some neighbouring standings, each with the same run of players to
    come. The first to play can be added to any."""
    standings = [spot.standing for spot in spots - {FIRST}]
    afters = [spot.after for spot in spots - {FIRST}]
    size = (max(standings) - min(standings) + 1) * (max(afters) - min(afters) + 1)
    return len(standings) == size
