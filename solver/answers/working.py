"""The working of `--explain`: one step of the recurrence, as sums to check with a pencil."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property, partial
from itertools import groupby
from typing import NamedTuple

from solver.answers.given_crew import GivenCrew
from solver.answers.moves import Action, Decision, Step
from solver.answers.phrases import rolls_left, valued
from solver.engine.cargo_table import NO_REROLL
from solver.engine.recurrence import Moves
from solver.engine.seat_turn import SeatTurn
from solver.engine.shortcuts import TotalsTable
from solver.game.crew import Crew
from solver.game.dice import Dice, without
from solver.game.frozen import FrozenDict
from solver.game.rules import STOP, Cargo, Keep, Position, Rules
from solver.game.setup import Setup
from solver.numerals import counted, listed
from solver.output.document import Block, Cell, Number, Paragraph, Table, say, table_of_columns
from solver.output.wording import capitalised, value_name

_MOST_DICE = 12  # in the name of a group; further cargoes are only counted
_CREW = "crew"  # the name of the last stage
_MOST_WAYS = 10**9  # nobody checks longer ones with a pencil, so those are percentages
_THEN = {"stop": "Stop", "reroll": "Re-roll", None: ""}
_NO_THROW = say("No dice are thrown, so there is nothing to add up.")


class _Fall(NamedTuple):
    """A position after a throw, the ways to it, and what it is worth."""

    position: Position
    ways: Fraction | int
    value: Fraction
    then: Action | None


class Working:
    """The sum behind the value of each move of a seat. `moves` says how the seat plays on."""

    def __init__(self, seat: SeatTurn, moves: Moves, given: GivenCrew | None = None) -> None:
        self.seat, self.turn, self.rules = seat, seat.turn, seat.turn.rules
        self.moves, self.given = moves, given
        self._steps = cache(self._throw)

    def of(self, position: Position, keep: Keep = STOP) -> tuple[Step, ...]:
        """Steps whose weighted sum is the move's value. Without a crew there is only one move."""
        if position.cargo is not None and keep is STOP:
            value = self.seat.value(self.seat.payoffs[self.turn.outcome(position)])
            return (Step(f"stop on {listed(position.cargo)}", Fraction(1), value),)
        if not position.rolls_left:
            return (Step("bust", Fraction(1), self.seat.value(self.seat.payoffs[0])),)
        if position.cargo is not None and keep is not STOP:
            position = self.rules.pick_up(position, keep)
        return self._steps(position)

    def added_to(self, decision: Decision) -> Decision:
        """A decision in which every move has its working."""
        moves = (replace(m, working=self.of(decision.position, m.kept)) for m in decision.moves)
        return replace(decision, moves=tuple(moves))

    def _throw(self, position: Position) -> tuple[Step, ...]:
        if position.cargo is None:
            stages, cargoes = list(self._stages(position)), list(self._first_cargoes(position))
        else:
            stages, cargoes = [], list(self._rerolled(position))
        every = sum(fall.ways for fall in stages + cargoes)
        short, whole = self._groups(stages), self._groups(cargoes)
        opening = "crew with " if position.cargo is None else ""
        names = [*map(_stages_name, short), *(opening + name for name in _cargo_names(whole))]
        return tuple(
            Step(name, Fraction(sum(f.ways for f in group), every), group[0].value, group[0].then)
            for name, group in zip(names, short + whole, strict=True)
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
        """The throws that leave the crew short. Under `--given`, only turns that count weigh."""
        turn, left = self.turn, position.rolls_left - 1
        for held, ways in turn.crew.steps[position.held].items():
            after = Position(held, None, left)
            ways_from = partial(self.given.ways, turn) if self.given else turn.ways
            ends = ways_from(self.moves, after)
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
            rerolls = turn.table.reroll_values(levels[-1]) if left else []
            scale = turn.reroll_ways**left
            pairs = zip(moves, (self.seat.payoffs[outcome] * scale for outcome in stops))
            levels.append([stop if move == NO_REROLL else rerolls[move] for move, stop in pairs])
        return levels


def _stages_name(group: list[_Fall]) -> str:
    names = [stage_name(fall.position.held) for fall in group]
    return f"{_either(names, 4)} held" if group[0].position.rolls_left else "bust"


def _cargo_names(groups: list[list[_Fall]]) -> list[str]:
    """A name for each group of cargoes: its totals if those tell it apart, or else its dice."""
    cargoes: list[list[Cargo]] = [[fall.position.cargo or () for fall in g] for g in groups]
    totals = [sorted(set(map(sum, group))) for group in cargoes]
    if sum(map(len, totals)) == len(set().union(*totals)):
        return [f"total {', '.join(_runs(each))}" for each in totals]
    return [_either(list(map(listed, g)), max(1, _MOST_DICE // len(g[0]))) for g in cargoes]


def _runs(numbers: Iterable[int]) -> Iterator[str]:
    """Rising numbers as runs: 2, 3, 4 and 7 give `2 to 4` and `7`."""
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        first, *rest = (number for _, number in pairs)
        yield f"{first} to {rest[-1]}" if rest else str(first)


def _either(names: Sequence[str], most: int) -> str:
    more = [f"{len(names) - most:,} more"] if len(names) > most else []
    return " or ".join([*names[:most], *more])


@dataclass(frozen=True)
class Stage:
    """How much of the crew is `held`, as a step on the way to the whole crew.

    `next` has, by name, the chance of each stage after one more roll. `by_roll` has the chance of
    being at this stage after each roll that is left.
    """

    name: str
    held: Dice
    next: Mapping[str, Fraction]
    by_roll: tuple[Fraction, ...]


def stage_name(held: Dice) -> str:
    return listed(held) or "nothing"


def stages_from(crew: Crew, position: Position) -> Iterator[Stage]:
    """Every stage that a position without a crew can lead to, and last the whole crew."""
    waiting = list(crew.waiting(position.held, position.rolls_left))[1:]
    for held in (held for held in crew.stages if not without(position.held, held)):
        steps = {stage_name(to): Fraction(n, crew.roll_ways) for to, n in crew.steps[held].items()}
        steps[_CREW] = 1 - sum(steps.values(), Fraction(0))
        by_roll = (Fraction(w.get(held, 0), crew.roll_ways**n) for n, w in enumerate(waiting, 1))
        yield Stage(stage_name(held), held, FrozenDict(steps), tuple(by_roll))
    whole = crew.chance_by_roll(position.held, position.rolls_left)[1:]
    yield Stage(_CREW, crew.rules.sequence, FrozenDict({_CREW: Fraction(1)}), tuple(whole))


def advice_working(setup: Setup, decisions: Sequence[Decision]) -> list[Block]:
    """A table for each re-roll. Cargoes that keep the same dice share it."""
    tables: dict[tuple[int, Keep], Table] = {}
    for decision in sorted(decisions, key=lambda decision: -decision.rolls_left):
        for move in decision.moves:
            keep = None if decision.cargo is None else move.keep
            if move.action == "reroll" and (key := (decision.rolls_left, keep)) not in tables:
                tables[key] = _move_table(setup, decision.position, keep, move.working or ())
    return [*tables.values(), _key(setup, decisions[0].position)] if tables else [_NO_THROW]


def odds_working(
    setup: Setup,
    start: Position,
    keep: Keep,
    steps: Sequence[Step],
    stages: Sequence[Stage] | None,
    given: bool,
) -> list[Block]:
    """The tables for the first throw of `odds`, after those for the crew if that is incomplete."""
    if not stages and keep is STOP:
        return [_NO_THROW]
    crew = _crew_working(setup.turn_rules, stages, start.rolls_left) if stages else ()
    return [*crew, _move_table(setup, start, keep, steps, given), _key(setup, start, given)]


def _move_table(
    setup: Setup, position: Position, keep: Keep, steps: Sequence[Step], given: bool = False
) -> Table:
    """A row for each result of a move's throw, and one for their sum.

    Chances are shown as ways, such as 6/36, unless they are `given` a condition.
    """
    rules = setup.rules
    thrown = rules.in_hand(position._replace(cargo=keep))
    every = rules.die_ways**thrown

    def chance(value: Fraction) -> Cell:
        as_ways = not given and every <= _MOST_WAYS
        return f"{value * every}/{every}" if as_ways else Number(value, chance=True, bare=True)

    total = sum((step.chance * step.value for step in steps), Fraction(0))
    columns: dict[str, list[Cell]] = {"Result": [*(capitalised(s.outcome) for s in steps), "Sum"]}
    if any(step.then for step in steps):
        columns["Then"] = [*(_THEN[step.then] for step in steps), ""]
    columns["Chance"] = [*(chance(step.chance) for step in steps), chance(Fraction(1))]
    columns["Worth"] = [*(valued(setup, step.value) for step in steps), ""]
    shares = (valued(setup, step.chance * step.value, bare=True) for step in steps)
    columns["Chance x worth"] = [*shares, valued(setup, total)]
    held = f"holding {listed(position.held)}, " if keep is STOP and position.held else ""
    kept = f"keeping {listed(keep)}, " if keep else held
    dice = counted(thrown, "die", "dice")
    caption = f"Throwing {dice}, {kept}with {rolls_left(position.rolls_left)}"
    return table_of_columns(columns, caption)._replace(marked={len(steps)})


def _key(setup: Setup, position: Position, given: bool = False) -> Paragraph:
    name = value_name(setup)
    key = f"Worth is the {name[0].lower()}{name[1:]} once that result has fallen."
    if given:
        key += " Each chance and worth is among the turns that count."
    elif position.cargo is None and setup.goal.is_mean and setup.rules.low:
        key += " A bust counts as 0: divide by the chance of a crew for the mean given a crew."
    return say(key)


def _crew_working(rules: Rules, stages: Sequence[Stage], left: int) -> Iterator[Block]:
    """How the chance of a crew adds up: the ways from stage to stage in one roll, and the chance
    of each stage after each roll."""
    names = [capitalised(stage.name) for stage in stages]
    rows: list[list[Cell]] = []
    for name, stage in zip(names, stages[:-1]):
        every = int(rules.die_ways ** (rules.dice - len(stage.held)))
        ways = (int(stage.next.get(to.name, 0) * every) for to in stages)
        rows.append([name, *(count or "" for count in ways), every])
    columns = ["Held", *(f"To {stage.name}" for stage in stages), "Out of"]
    yield Table(columns, rows, "The ways in which one roll adds to what is held")
    by_roll = enumerate(zip(*(stage.by_roll for stage in stages)), rules.rolls - left + 1)
    rows = [[roll, *(Number(c, chance=True, bare=True) for c in row)] for roll, row in by_roll]
    yield Table(["After roll", *names], rows, "The chance of what is held, among all turns")
    if len(rows) > 1:
        yield say("For the next row, multiply each chance by the ways from its stage, and add.")
