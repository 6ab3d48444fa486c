"""The working behind a value: one step of the recurrence, with equal results in one group."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from typing import Literal, NamedTuple

from solver.engine.cargo_table import NO_REROLL
from solver.engine.recurrence import Moves
from solver.engine.seat_turn import SeatTurn
from solver.engine.shortcuts import TotalsTable
from solver.game.dice import Dice
from solver.game.rules import STOP, Cargo, Keep, Position
from solver.numerals import listed
from solver.questions.given_crew import GivenCrew
from solver.questions.result import OPTIONAL
from solver.questions.stages import stage_name

Action = Literal["stop", "reroll"]

_MOST_DICE = 12  # in the name of a group; further cargoes are only counted


@dataclass(frozen=True)
class Step:
    """Results of one throw that are worth the same. `then` is the move that follows, if any."""

    outcome: str
    chance: Fraction
    value: Fraction
    then: Action | None = field(default=None, metadata=OPTIONAL)


class _Fall(NamedTuple):
    """A position after a throw, the ways to it, and what it is worth."""

    position: Position
    ways: Fraction | int
    value: Fraction
    then: Action | None


class Working:
    """The working of a seat's moves, where `moves` is how it plays on."""

    def __init__(self, seat: SeatTurn, moves: Moves, given: GivenCrew | None = None) -> None:
        self.seat, self.turn, self.rules = seat, seat.turn, seat.turn.rules
        self.moves, self.given = moves, given
        self._steps: dict[Position, tuple[Step, ...]] = {}

    def of(self, position: Position, keep: Keep = STOP) -> tuple[Step, ...]:
        """Steps whose weighted sum is the move's value. Without a crew there is only one move."""
        if position.cargo is not None and keep is STOP:
            value = self.seat.value(self.seat.payoffs[self.turn.outcome(position)])
            return (Step(f"stop on {listed(position.cargo)}", Fraction(1), value),)
        if not position.rolls_left:
            return (Step("bust", Fraction(1), self.seat.value(self.seat.payoffs[0])),)
        if position.cargo is not None and keep is not STOP:
            position = self.rules.pick_up(position, keep)
        if position not in self._steps:
            self._steps[position] = self._throw(position)
        return self._steps[position]

    def _throw(self, position: Position) -> tuple[Step, ...]:
        if position.cargo is None:
            stages, cargoes = list(self._stages(position)), list(self._first_cargoes(position))
        else:
            stages, cargoes = [], list(self._rerolled(position))
        every = sum(fall.ways for fall in stages + cargoes)
        groups = self._groups(stages), self._groups(cargoes)
        names = [*map(_stages_name, groups[0])]
        names += ["crew with " * (position.cargo is None) + n for n in _cargo_names(groups[1])]
        return tuple(
            Step(name, Fraction(sum(f.ways for f in group), every), group[0].value, group[0].then)
            for name, group in zip(names, groups[0] + groups[1], strict=True)
        )

    def _groups(self, falls: list[_Fall]) -> list[list[_Fall]]:
        """Results of the same worth and the same next move, the worst first."""
        groups: dict[tuple[Fraction, Action | None], list[_Fall]] = {}
        for fall in falls:
            groups.setdefault((fall.value, fall.then), []).append(fall)
        return sorted(groups.values(), key=lambda group: group[0].value * self.seat.unit)

    # What one throw can give

    def _rerolled(self, in_hand: Position) -> Iterator[_Fall]:
        rules, table = self.rules, self.turn.table
        if isinstance(table, TotalsTable):
            throws = self._by_total(table.ways_after([1]))
        else:
            throws = rules.throws(rules.in_hand(in_hand))
        return (self._fall(rules.throw(in_hand, dice), ways) for dice, ways in throws)

    def _first_cargoes(self, position: Position) -> Iterator[_Fall]:
        rules, turn, left = self.rules, self.turn, position.rolls_left - 1
        if self.given and not self.given.holds(rules, left):
            return
        if isinstance(turn.table, TotalsTable):
            throws = self._by_total(turn.table.first_cargoes(turn.crew, position.held))
        else:
            every = rules.throws(rules.cargo_size)
            throws = list(zip(rules.cargoes(), turn.crew.first_cargoes(position.held, every)))
        yield from (self._fall(rules.position(cargo, left), ways) for cargo, ways in throws)

    def _by_total(self, ways: list[int]) -> list[tuple[Dice, int]]:
        """One cargo stands for all those of its total."""
        return [(at.cargo or (), count) for at, count in zip(self.turn.table.positions, ways)]

    def _stages(self, position: Position) -> Iterator[_Fall]:
        """Under a condition, a stage counts only as often as the condition then comes true."""
        turn, left = self.turn, position.rolls_left - 1
        for held, ways in turn.crew.steps[position.held].items():
            after = Position(held, None, left)
            ends = (
                self.given.ways(turn, self.moves, after)
                if self.given
                else turn.ways(self.moves, after)
            )
            if share := Fraction(ways * sum(ends), turn.roll_ways**left):
                yield _Fall(after, share, self.seat.expected(ends), "reroll" if left else None)

    # What a cargo is worth

    def _fall(self, position: Position, ways: int) -> _Fall:
        left, number = position.rolls_left, self.turn.table.number(position)
        value = self.seat.value(self._payoffs[left][number], self.turn.reroll_ways**left)
        then: Action = "stop" if self.moves[left][number] == NO_REROLL else "reroll"
        return _Fall(position, ways, value, then if left and self.rules.has_choices else None)

    @cached_property
    def _payoffs(self) -> list[list[int]]:
        """By rolls left and by position, the expected payoff times `reroll_ways ** rolls left`."""
        turn, levels = self.turn, list[list[int]]()
        for left, (moves, stops) in enumerate(zip(self.moves, turn.stops)):
            rerolls, scale = (
                turn.table.reroll_values(levels[-1]) if left else [],
                turn.reroll_ways**left,
            )
            pairs = zip(moves, (self.seat.payoffs[outcome] * scale for outcome in stops))
            levels.append([stop if move == NO_REROLL else rerolls[move] for move, stop in pairs])
        return levels


def _stages_name(group: list[_Fall]) -> str:
    if not group[0].position.rolls_left:
        return "bust"
    return _either([stage_name(fall.position.held) for fall in group], 4) + " held"


def _cargo_names(groups: list[list[_Fall]]) -> list[str]:
    """By their totals, if those tell the groups apart, or else by their dice."""
    cargoes: list[list[Cargo]] = [[fall.position.cargo or () for fall in g] for g in groups]
    totals = [sorted(set(map(sum, group))) for group in cargoes]
    if sum(map(len, totals)) == len(set().union(*totals)):
        return [f"total {', '.join(_runs(each))}" for each in totals]
    return [_either(list(map(listed, g)), max(1, _MOST_DICE // len(g[0]))) for g in cargoes]


def _runs(numbers: Iterable[int]) -> Iterator[str]:
    """`2 to 4`, `7` for 2, 3, 4 and 7."""
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        first, *rest = (number for _, number in pairs)
        yield f"{first} to {rest[-1]}" if rest else str(first)


def _either(names: Sequence[str], most: int) -> str:
    more = [f"{len(names) - most:,} more"] if len(names) > most else []
    return " or ".join([*names[:most], *more])
