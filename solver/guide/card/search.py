"""The search for a card: small changes to a plan, for as long as one of them pays.

A change pays if it removes a blunder, or gains more than its words cost, so a card has no clause
that is not worth remembering. The search need not end at the best card there is.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import product
from typing import TypeVar

from solver.engine.solved_round import SolvedRound
from solver.game.goals import Payout, Target
from solver.game.rules import Score
from solver.game.setup import Setup
from solver.game.ties import ALL
from solver.guide.card.plan import (
    ALWAYS,
    FEW,
    LEVEL,
    NEVER,
    Case,
    Limits,
    Plan,
    StopMeasure,
    WhatToKeep,
    WhenToStop,
    keep_sizes,
)
from solver.guide.card.rating import Rater
from solver.guide.card.words import sentences
from solver.limits.progress import track

T = TypeVar("T")

MOST_SENTENCES, MOST_WORDS = 6, 100
_MOST_LIMITS = 12  # more rolls left than this have the same limit
_FIRST_TRIES = 12  # limits, spread evenly, from the best of which a rule is tuned

# The price of a word, in the units of `Rater.rate`. At a table, a sentence has to gain about
# 0.02 percentage points. A card for one player is short anyway, so there words only settle ties.
_WORD_AT_A_TABLE, _WORD_ALONE = 2e-5, 1e-9


def find_plan(round: Setup, match: Setup | None, solved: SolvedRound) -> Plan | None:
    """A short plan without a blunder, if one is found."""
    start = _first_plan(round, match)
    if not round.rules.has_choices:
        return start
    if _is_beyond_the_cases(start):
        return None
    search = _Search(start, Rater(start, solved))
    plan = search.with_more_cases(search.tuned(start))
    return plan if search.merit(plan)[0] == 0 else None


def _is_beyond_the_cases(plan: Plan) -> bool:
    """Whether a card would have to tell apart what it has no case for, so no search is needed."""
    round, match = plan.round, plan.match
    # A tie-break has no second prize. The limit between two scores needs a free choice of dice, and
    # the rules for those leave no room for a player who has two scores to weigh and is not last.
    has_room = (round.rules.reroll, round.players) == ("any", 3) or not any(keep_sizes(round))
    if plan.places > 1 and (round.tie_rule.plays_off or not has_room):
        return True
    # The end of the match may call for other dice than the round does, which the rater cannot see.
    other_dice = match and (plan.places > 1 or match.ties == ALL or round.rules.cargo_score)
    return bool(other_dice) and any(keep_sizes(round))


def _first_plan(round: Setup, match: Setup | None) -> Plan:
    """The cases that every card for this round has, with their limits still to be found."""
    cases = [Case("lost", NEVER), Case("won", ALWAYS)] if round.players > 1 else []
    if round.goal.last_at_stake:
        cases.reverse()
    elif round.places > 1 and round.players > 2:
        cases.append(Case("between"))
    any_face = round.rules.faces if round.rules.low else 1
    keep = WhatToKeep((any_face if any(keep_sizes(round)) else 0,))
    return Plan(round, match, (*cases, Case("otherwise")), keep)


class _Search:
    def __init__(self, start: Plan, rater: Rater) -> None:
        self.start, self.round, self.rater = start, start.round, rater
        self.merit, self.amounts = cache(self._merit), cache(rater.amounts)

    def _merit(self, plan: Plan) -> tuple[float, float]:
        """A sort key: the fewest blunders, and then the value less the price of the words."""
        written = sentences(plan)
        words = sum(len(sentence.split()) for sentence in written)
        if len(written) > MOST_SENTENCES or words > MOST_WORDS:
            return -float("inf"), 0
        blunders, value = self.rater.rate(plan)
        price = _WORD_ALONE if self.round.players == 1 else _WORD_AT_A_TABLE
        return -blunders, round(value - price * words, 12)  # less float noise

    def tuned(self, plan: Plan) -> Plan:
        """The plan with the same cases, and rules of which none can be bettered alone."""

        def tune_each(plan: Plan) -> Iterator[Plan]:
            for number, case in track(list(enumerate(plan.cases))[::-1]):
                if case.name not in ("lost", "won"):
                    plan = self._with_best_stop(plan, number)
            yield self._with_best_keep(plan)

        return _climb(plan, tune_each, self.merit)

    def with_more_cases(self, plan: Plan) -> Plan:
        """For as long as the card has room, it gets the further case that pays most."""
        further, best = list(self._further_cases()), plan
        for name in track(further * (MOST_SENTENCES - len(sentences(plan)))):
            plan = best if name == further[0] else plan
            *cases, otherwise = plan.cases
            if len(sentences(plan)) < MOST_SENTENCES and all(name != case.name for case in cases):
                longer = replace(plan, cases=(*cases, Case(name), otherwise))
                longer = self.tuned(self._with_best_stop(longer, len(cases)))
                best = max(best, longer, key=self.merit)
        return best

    def _further_cases(self) -> Iterator[str]:
        players, has_places = self.round.players, self.start.places > 1
        can_help = {
            "first": players > 1,
            "behind": has_places,
            "level": players > 1 and not has_places and self.start.level_counts_as == LEVEL,
            "last but one": players > 2 and not has_places,
            "few to come": players > FEW + 1 and not has_places,
        }
        return filter(can_help.get, can_help)

    def _measures(self, case: Case) -> Iterator[StopMeasure]:
        yield "neighbours" if case.name == "between" else "cargo"
        if isinstance(self.round.goal, Payout):
            yield "pay"
        if any(keep_sizes(self.round)):
            yield "die"

    def _with_best_stop(self, plan: Plan, number: int) -> Plan:
        def with_stop(rule: WhenToStop) -> Plan:
            cases = list(plan.cases)
            cases[number] = cases[number]._replace(stop=rule)
            return replace(plan, cases=tuple(cases))

        def fitted(on: StopMeasure) -> Plan:
            most = 1 if on == "neighbours" else _MOST_LIMITS  # its sentence is long enough
            return self._fitted(self.amounts(on), lambda at: with_stop(WhenToStop(on, at[:most])))

        tuned = [fitted(on) for on in self._measures(plan.cases[number]) if self.amounts(on)]
        return max([plan, with_stop(ALWAYS), with_stop(NEVER), *tuned], key=self.merit)

    def _with_best_keep(self, plan: Plan) -> Plan:
        rules, goal = self.round.rules, self.round.goal
        if len(keep_sizes(self.round)) < 2:
            return plan
        kinds = [WhatToKeep()]
        if rules.scores_by_total and (not goal.solo or isinstance(goal, Target)):
            kinds.append(WhatToKeep(needs="reach"))
        if rules.cargo_size == 2 and not (goal.solo or rules.bonus or plan.places > 1):
            kinds.append(WhatToKeep(needs="half"))

        def with_keep(kind: WhatToKeep, limits: Limits) -> Plan:
            return replace(plan, keep=kind._replace(limits=limits))

        tuned = (self._fitted(range(1, rules.faces + 1), partial(with_keep, k)) for k in kinds)
        return max([plan, replace(plan, keep=WhatToKeep()), *tuned], key=self.merit)

    def _fitted(self, amounts: Sequence[Score], plan_with: Callable[[Limits], Plan]) -> Plan:
        """The plan with the best limits that are found among the amounts."""

        def plan_at(indices: tuple[int, ...]) -> Plan:
            return plan_with(tuple([amounts[index] for index in indices]))

        def merit(indices: tuple[int, ...]) -> tuple[float, float]:
            return self.merit(plan_at(indices))

        count = min(self.round.rules.rolls - 1, _MOST_LIMITS)
        tries = range(len(amounts))[:: -1 - (len(amounts) - 1) // _FIRST_TRIES]
        start = max(((index,) * count for index in reversed(tries)), key=merit)
        return plan_at(_climb(start, partial(_shifted, count=len(amounts)), merit))


def _climb(
    start: T, changes: Callable[[T], Iterable[T]], merit: Callable[[T], tuple[float, float]]
) -> T:
    """Take the best change, again and again, until none is better."""
    while (best := max([start, *changes(start)], key=merit)) is not start:
        start = best
    return start


def _shifted(indices: tuple[int, ...], count: int) -> Iterator[tuple[int, ...]]:
    """The indices with one of them, or all up to or from that one, a step higher or lower."""
    for at, step in product(range(len(indices)), (1, -1)):
        for moved in dict.fromkeys([range(at, len(indices)), range(at + 1), range(at, at + 1)]):
            shifted = [index + step if n in moved else index for n, index in enumerate(indices)]
            if min(shifted) >= 0 and max(shifted) < count:
                yield tuple(shifted)
