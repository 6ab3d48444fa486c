"""One turn, played for a given worth of each outcome. Every question comes down to this."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from math import lcm
from operator import add, le, mul
from typing import NamedTuple

from solver.engine.dice import muster
from solver.engine.holds import Hold, hold_for
from solver.game.rules import BUST, STOP, Cargo, Keep, Position, Rules
from solver.game.styles import SCORE, habit

Worth = Sequence[int]  # by outcome, in any unit
Policy = tuple[tuple[int, ...], ...]  # by rolls left, then by cargo: a keep's number, or STAY

STAY = -1


class Outcome(NamedTuple):
    score: Fraction
    used: int | None  # None where the rolls used are of no interest


class Plan(NamedTuple):
    """A policy, and the weight of each outcome under it, out of the turn's denominator."""

    number: int
    policy: Policy
    weights: list[int]


class Turn:
    """The states of a turn. Outcome 0 is the bust; the others run from the worst score up."""

    def __init__(self, rules: Rules, by_rolls: bool = False, hold: Hold | None = None) -> None:
        self.rules = rules
        self.hold = hold or hold_for(rules)
        self.reroll_ways: int = rules.faces**rules.cargo_size
        self.roll_ways: int = rules.faces**rules.dice
        self.denominator: int = self.roll_ways**rules.rolls
        self.outcomes, self.endings = self._number_outcomes(by_rolls)
        self.plans: list[Plan] = []
        self._plans: dict[Policy, Plan] = {}
        self._habits: dict[str, Plan] = {}
        self._stay = (STAY,) * len(self.hold.totals)

    def _number_outcomes(self, by_rolls: bool) -> tuple[list[Outcome], list[list[int]]]:
        """The outcomes, and which of them stopping gives, by rolls left and then by cargo."""
        rules = self.rules
        bonus, unit = rules.bonus.as_integer_ratio()
        distinct = range(rules.rolls if bonus or by_rolls else 1)
        keys = [
            {t: (rules.sign * (t * unit + bonus * left), left * by_rolls) for t in rules.totals}
            for left in distinct
        ]
        ranked = sorted({key for row in keys for key in row.values()})
        numbers = {key: number for number, key in enumerate(ranked, 1)}
        outcomes = [Outcome(BUST, rules.rolls if by_rolls else None)] + [
            Outcome(Fraction(abs(points), unit), rules.rolls - left if by_rolls else None)
            for points, left in ranked
        ]
        endings = [[numbers[row[total]] for total in self.hold.totals] for row in keys]
        return outcomes, endings * (rules.rolls // len(distinct))

    def solve(self, worth: Worth) -> tuple[Policy, list[list[int]]]:
        """Best play, and by rolls left the value of each keep, times reroll_ways ** rolls left."""
        if not self.hold.keeps:
            return (self._stay,) * self.rules.rolls, []
        rising = all(map(le, worth[1:], worth[2:]))
        values = [worth[outcome] for outcome in self.endings[0]]
        policy, keep_values = [self._stay], [list[int]()]
        for endings in self.endings[1:]:
            worth = [value * self.reroll_ways for value in worth]
            kept = self.hold.throw(values)
            keeps = self.hold.best_keeps(kept, rising)
            moves = [k if kept[k] > worth[o] else STAY for o, k in zip(endings, keeps)]
            values = [worth[o] if k == STAY else kept[k] for o, k in zip(endings, moves)]
            policy.append(tuple(moves))
            keep_values.append(kept)
        return tuple(policy), keep_values

    def best(self, worth: Worth) -> Plan:
        return self.plan(self.solve(worth)[0])

    def habit(self, style: str) -> Plan:
        """The plan of a fixed style."""
        if style not in self._habits:
            self._habits[style] = self.plan(self._habitual(style))
        return self._habits[style]

    def _habitual(self, style: str) -> Policy:
        if style == SCORE:
            return self.solve(integers(self.rules.sign * o.score for o in self.outcomes)[0])[0]
        moves = [self.move_number(habit(self.rules, style, cargo)) for cargo in self.hold.cargoes]
        return (self._stay,) + (tuple(moves),) * (self.rules.rolls - 1)

    def plan(self, policy: Policy) -> Plan:
        """The one Plan of a policy, so that equal policies have equal numbers."""
        plan = self._plans.get(policy)
        if plan is None:
            plan = Plan(len(self.plans), policy, self.weights(policy, self.rules.start))
            self._plans[policy] = plan
            self.plans.append(plan)
        return plan

    def move_number(self, keep: Keep) -> int:
        return STAY if keep is STOP else self.hold.keeps[keep]

    def move(self, policy: Policy, cargo: Cargo, rolls_left: int) -> Keep:
        number = policy[rolls_left][self.hold.number(cargo)]
        return STOP if number == STAY else self._keep_list[number]

    def ending(self, cargo: Cargo, rolls_left: int) -> int:
        """The outcome of stopping."""
        return self.endings[rolls_left][self.hold.number(cargo)]

    def weights(self, policy: Policy, position: Position) -> list[int]:
        """The weight of each outcome from a position, out of roll_ways ** rolls left."""
        held, cargo, left = position
        if cargo is None:
            fresh = position == self.rules.start
            arrivals = self._arrivals if fresh else self._arrive(len(held), left)
            return self._follow(policy, left, [0] * len(self.hold.keeps), arrivals)
        move = policy[left][self.hold.number(cargo)]
        if move == STAY:
            return self.certain(self.ending(cargo, left), left)
        return self.weights_after(policy, left, move)

    def certain(self, outcome: int, left: int) -> list[int]:
        """The weights of stopping."""
        return [self.roll_ways**left if o == outcome else 0 for o in range(len(self.outcomes))]

    def weights_after(self, policy: Policy, left: int, keep: int) -> list[int]:
        """The weights of spending one of the rolls left on a given re-roll."""
        kept = [int(number == keep) for number in range(len(self.hold.keeps))]
        return self._follow(policy, left, kept, [[0] * len(self._stay)] * left)

    def _follow(
        self, policy: Policy, rolls: int, kept: list[int], arrivals: list[list[int]]
    ) -> list[int]:
        """Carry weight forward, roll by roll. What never reaches a cargo is the bust."""
        idle_dice = self.roll_ways // self.reroll_ways
        weights = [0] * len(self.outcomes)
        for left, arriving in zip(reversed(range(rolls)), arrivals, strict=True):
            if any(kept):
                arriving = list(
                    map(add, arriving, self.hold.scatter([k * idle_dice for k in kept]))
                )
            weights, kept = [w * self.roll_ways for w in weights], [0] * len(kept)
            for weight, move, outcome in zip(arriving, policy[left], self.endings[left]):
                if move == STAY:
                    weights[outcome] += weight
                else:
                    kept[move] += weight
        weights[0] = self.roll_ways**rolls - sum(weights)
        return weights

    def musters(self, held: int, rolls: int) -> Iterator[list[int]]:
        """Before each roll and after the last, the weight of lacking a crew, by dice held."""
        waiting = [int(held == n) for n in range(len(self.rules.sequence))]
        yield waiting
        for _ in range(rolls):
            waiting = [sum(map(mul, waiting, ways)) for ways in self._ways_to_hold]
            yield waiting

    def crew_chance(self, held: int, rolls: int) -> Fraction:
        """With that many dice set aside and rolls to go. No choice can change it."""
        *_, waiting = self.musters(held, rolls)
        return 1 - Fraction(sum(waiting), self.roll_ways**rolls)

    def _arrive(self, held: int, rolls: int) -> list[list[int]]:
        """For each roll, the weight of completing the crew with each cargo."""
        rolls_made = []
        for waiting in list(self.musters(held, rolls))[:-1]:
            arriving = [0] * len(self._stay)
            for n, weight in enumerate(waiting):
                if weight := weight * self.rules.faces**n:
                    arriving = [a + weight * w for a, w in zip(arriving, self._first_cargoes[n])]
            rolls_made.append(arriving)
        return rolls_made

    @cached_property
    def _arrivals(self) -> list[list[int]]:
        return self._arrive(0, self.rules.rolls)

    @cached_property
    def _first_cargoes(self) -> list[list[int]]:
        return [self.hold.first_cargoes(held) for held in range(len(self.rules.sequence))]

    @cached_property
    def _ways_to_hold(self) -> list[tuple[int, ...]]:
        """By dice held after a roll, short of a crew, and then by dice held before it."""
        steps = [muster(self.rules, held) for held in range(len(self.rules.sequence))]
        return list(zip(*steps, strict=True))[:-1]

    @cached_property
    def _keep_list(self) -> list[Cargo]:
        return list(self.hold.keeps)


def integers(fractions: Iterable[Fraction]) -> tuple[list[int], int]:
    """Numerators over one denominator, and that denominator."""
    ratios = [fraction.as_integer_ratio() for fraction in fractions]
    unit = lcm(*{below for _, below in ratios})
    return [above * (unit // below) for above, below in ratios], unit
