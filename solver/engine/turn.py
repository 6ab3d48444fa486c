"""One turn: its outcomes, its policies, and how often a policy ends in each outcome."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property, partial, reduce
from itertools import repeat
from operator import add, mul
from typing import NamedTuple

from solver.engine.cargo_table import NO_REROLL, CargoTable
from solver.engine.recurrence import BestPlay, Moves, best_play
from solver.engine.shortcuts import cargo_table
from solver.game.crew import Crew
from solver.game.dice import Dice
from solver.game.rules import BUST, STOP, Keep, Position, Rules
from solver.game.styles import ALONE, Habit, Style, TurnContext
from solver.numerals import integers


class Outcome(NamedTuple):
    score: Fraction
    used: int | None  # the rolls used, where they matter


class TurnPolicy(NamedTuple):
    """A move for every position, and the ways to each outcome out of the turn's denominator."""

    number: int
    moves: Moves
    ways: list[int]


class Turn:
    """Outcome 0 is the bust, and the others run from the worst score up.

    With `by_rolls`, outcomes also tell how many rolls were used. The `table` may be that of the
    same rules with more rolls.
    """

    def __init__(
        self, rules: Rules, by_rolls: bool = False, table: CargoTable | None = None
    ) -> None:
        self.rules, self.table = rules, table or cargo_table(rules)
        self.reroll_ways: int = rules.die_ways**rules.cargo_size
        self.roll_ways: int = rules.die_ways**rules.dice
        self.denominator: int = self.roll_ways**rules.rolls
        self.outcomes, self.stops = self._number_outcomes(by_rolls)
        self.policies: list[TurnPolicy] = []
        self._policies: dict[Moves, TurnPolicy] = {}
        self._styles: dict[tuple[Style, TurnContext], TurnPolicy] = {}
        self._first_cargoes: dict[Dice, list[int]] = {}

    def _number_outcomes(self, by_rolls: bool) -> tuple[list[Outcome], list[list[int]]]:
        """The outcomes, and which of them stopping gives, by rolls left and then by position."""
        rolls, sign = self.rules.rolls, self.rules.sign
        keys = [
            [(sign * score, left if by_rolls else 0) for score in self.table.scores(left)]
            for left in range(rolls)
        ]
        ranked = sorted({key for level in keys for key in level})
        numbers = {key: number for number, key in enumerate(ranked, 1)}
        outcomes = [Outcome(BUST, rolls if by_rolls else None)]
        outcomes += [
            Outcome(Fraction(sign * s), rolls - n if by_rolls else None) for s, n in ranked
        ]
        by_group = ([numbers[key] for key in level] for level in keys)
        return outcomes, [[level[group] for group in self.table.score_groups] for level in by_group]

    # Policies

    def solve(self, payoffs: Sequence[int], float_unit: int = 0) -> BestPlay:
        return best_play(self.table, self.stops, payoffs, self.reroll_ways, float_unit)

    def best(self, payoffs: Sequence[int]) -> TurnPolicy:
        return self.policy(self.solve(payoffs).moves)

    def in_style(self, style: Style, context: TurnContext = ALONE) -> TurnPolicy:
        """The policy of a style that does not play for the goal."""
        key = style, style.notices(context)
        if key not in self._styles:
            self._styles[key] = self.policy(self._moves_of(*key))
        return self._styles[key]

    def _moves_of(self, style: Style, context: TurnContext) -> Moves:
        if not isinstance(style, Habit):
            return self.solve(integers(self.rules.sign * o.score for o in self.outcomes)[0]).moves
        rules, lists_all = self.rules, self.rules.has_shortcuts

        def number(position: Position) -> int:
            if not (lists_all or rules.can_arise(position)):
                return NO_REROLL  # the table has no re-roll for it
            return self.move_number(position, style.move(rules, position, context))

        moves = [(NO_REROLL,) * len(self.stops[0])]
        for left in range(1, rules.rolls):
            moves.append(tuple([number(at.with_rolls_left(left)) for at in self.table.positions]))
        return tuple(moves)

    def policy(self, moves: Moves) -> TurnPolicy:
        """The one policy with these moves, so that equal policies have equal numbers."""
        policy = self._policies.get(moves)
        if policy is None:
            policy = TurnPolicy(len(self.policies), moves, self.ways(moves, self.rules.start))
            self._policies[moves] = policy
            self.policies.append(policy)
        return policy

    def move_number(self, position: Position, keep: Keep) -> int:
        return NO_REROLL if keep is STOP else self.table.reroll_number(position, keep)

    def move(self, moves: Moves, position: Position) -> Keep:
        number = moves[position.rolls_left][self.table.number(position)]
        return STOP if number == NO_REROLL else self.table.keeps[number]

    def outcome(self, position: Position) -> int:
        """The outcome of stopping."""
        return self.stops[position.rolls_left][self.table.number(position)]

    # The ways to each outcome, out of roll_ways ** rolls left

    def ways(self, moves: Moves, position: Position) -> list[int]:
        """The ways to each outcome from any position, under these moves. Dice may be in hand."""
        if position.cargo is not None and self.rules.in_hand(position):
            return self._ways_of_reroll(
                moves, self.table.in_hand_number(position), position.rolls_left
            )
        if position.cargo is not None:
            return self.ways_after(moves, position, self.move(moves, position))
        fresh = position == self.rules.start
        arrivals = self._arrivals if fresh else self.arrivals(position.held, position.rolls_left)
        return self.follow(moves, [0] * len(self.table.keeps), arrivals)

    def ways_after(self, moves: Moves, position: Position, keep: Keep) -> list[int]:
        """The ways to each outcome after the move `keep`, and from then on under `moves`."""
        left, move = position.rolls_left, self.move_number(position, keep)
        if move == NO_REROLL:
            stopped, every = self.outcome(position), self.roll_ways**left
            return [every if outcome == stopped else 0 for outcome in range(len(self.outcomes))]
        return self._ways_of_reroll(moves, move, left)

    def _ways_of_reroll(self, moves: Moves, reroll: int, left: int) -> list[int]:
        rerolls = [int(number == reroll) for number in range(len(self.table.keeps))]
        return self.follow(moves, rerolls, [[0] * len(self.stops[0])] * left)

    def follow(self, moves: Moves, rerolls: list[int], arrivals: list[list[int]]) -> list[int]:
        """Play the rest of a turn forwards, and give the ways to each outcome.

        `rerolls` has the ways to make each re-roll now. For each roll to come, `arrivals` has the
        ways to complete the crew on it with each position. What never reaches a cargo is the bust.
        """
        crew_dice, ways = self.roll_ways // self.reroll_ways, [0] * len(self.outcomes)
        for left, arriving in zip(reversed(range(len(arrivals))), arrivals):
            lying: Iterable[int] = arriving
            if any(rerolls):
                lying = map(add, lying, self.table.ways_after([n * crew_dice for n in rerolls]))
            ways, rerolls = [n * self.roll_ways for n in ways], [0] * len(rerolls)
            for count, move, outcome in zip(lying, moves[left], self.stops[left]):
                if move == NO_REROLL:
                    ways[outcome] += count
                else:
                    rerolls[move] += count
        ways[0] = self.roll_ways ** len(arrivals) - sum(ways)
        return ways

    def arrivals(self, held: Dice, rolls: int) -> list[list[int]]:
        """For each roll, the ways to complete the crew on it with each position."""
        by_roll = []
        for waiting in list(self.crew.waiting(held, rolls))[:-1]:
            for stage in waiting.keys() - self._first_cargoes.keys():
                self._first_cargoes[stage] = self.table.first_cargoes(self.crew, stage)
            by_stage = (map(mul, self._first_cargoes[s], repeat(n)) for s, n in waiting.items())
            by_roll.append(list(reduce(partial(map, add), by_stage)))
        return by_roll

    @cached_property
    def _arrivals(self) -> list[list[int]]:
        return self.arrivals((), self.rules.rolls)

    @cached_property
    def crew(self) -> Crew:
        return Crew(self.rules)
