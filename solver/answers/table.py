"""table: what do I do with every cargo?"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby
from typing import TYPE_CHECKING, Annotated, Unpack

from solver.answers.chart import CHART_HEADER, ChartEntry, chart_blocks, chart_records, has_chart
from solver.answers.moves import MOVE_HEADER, Decision, decision, is_level, move_name, move_records
from solver.answers.phrases import (
    assumed,
    before_memory,
    cargo_names,
    in_rows,
    rolls_left,
    valued,
    whose_turn,
)
from solver.answers.question import Question, question_of
from solver.answers.result import INTERNAL, OPTIONAL, Result, cited
from solver.answers.stopping import StopRules, Threshold, fit_rules, in_words, keep_words
from solver.engine.seat_turn import MoveValues, SeatTurn
from solver.engine.solve import AFRESH, Solver
from solver.game.dice import without
from solver.game.frozen import FrozenDict
from solver.game.rules import Rules
from solver.game.setup import Setup
from solver.limits.progress import track
from solver.options.admit import admit_listing
from solver.options.catalog import GameOptions, Option, RollsLeft
from solver.options.command import command
from solver.options.given import Given, read_options
from solver.options.positions import read_rolls_left
from solver.options.readers import whole
from solver.options.setup import for_best_play, read_setup
from solver.output.document import Block, Cell, Document, Table, say, table_of_columns
from solver.output.wording import value_name

if TYPE_CHECKING:
    from solver.engine.solved_round import SolvedRound


@command(
    "What do I do with every cargo?",
    "--variant shifting-cargo",
    "--players 4 --seat 4",
    "--output policy.md",
)
def table(
    *,
    rolls_left: RollsLeft = None,
    seat: Annotated[int | None, Option("N", "Show only this seat of the round.", whole(1))] = None,
    **options: Unpack[GameOptions],
) -> "PolicyTable":
    """Every move with every cargo, and the thresholds that sum them up."""
    given = read_options(table, {"rolls_left": rolls_left, "seat": seat, **options})
    return table_of(given, read_setup(given))


def table_of(given: Given, setup: Setup, solver: Solver = AFRESH) -> "PolicyTable":
    setup = for_best_play(given, setup)
    lefts, seat = read_rolls_left(given, setup, 1), _read_seat(given, setup)
    admit_listing(setup, None, len(lefts))
    own = {"rolls_left": given.whole_or_none("rolls_left")} | ({"seat": seat} if seat else {})
    return policy_table(question_of("table", given, setup, **own), lefts, solver, seat)


def _read_seat(given: Given, setup: Setup) -> int | None:
    seat = given.whole_or_none("seat")
    if seat and seat > setup.players:
        reason = f"give a seat from 1 to {setup.players}."
        if setup.players == 1:
            reason = "this game has no opponents. Play to win, with --players N."
        raise given.refusal("seat", reason)
    if seat and seat != setup.seat + 1 and not has_chart(setup):
        reason = f"seat {setup.seat + 1} is to move. Give the --scores of the seats before {seat}."
        if not setup.scores:
            reason = "in this game the best score so far does not settle a move. Give --scores."
        raise given.refusal("seat", reason)
    return seat


@dataclass(frozen=True, repr=False)
class PolicyTable(Result):
    """The answer of `table`. `value` is that of the whole turn, and `card` has the chart.

    A later `seat` has only those two, since its moves depend on the earlier scores.
    """

    positions: tuple[Decision, ...]
    thresholds: Mapping[int, Threshold | None]
    value: Fraction
    card: tuple[ChartEntry, ...] | None = field(default=None, metadata=OPTIONAL)
    stops: StopRules = field(default=FrozenDict(), compare=False, metadata=INTERNAL)

    @property
    def chart(self) -> tuple[ChartEntry, ...]:
        return self.card or ()

    def headline(self) -> str:
        return f"{value_name(self.question.setup)} with best play: {cited(self.value)}"

    def document(self) -> Document:
        setup, entries = self.question.setup, self.chart
        rule: list[Block] = [self.when_to_stop()] if self.thresholds else []
        later = groupby((entry for entry in entries if entry.seat > 1), lambda entry: entry.seat)
        chart = list(chart_blocks(setup, {f"Seat {seat}": list(own) for seat, own in later}))
        if not rule and not chart:
            rule = [say("With one roll there is nothing to decide.", tone="strong")]
        cargoes = list(_cargo_tables(self))
        game = assumed(setup, "" if entries else whose_turn(setup))
        is_later_seat = entries and entries[0].seat > 1
        return Document(
            [*rule, *chart, *cargoes, game],
            self,
            lambda: chart_records(entries) if is_later_seat else move_records(self.positions),
            header=CHART_HEADER if is_later_seat else MOVE_HEADER,
            for_terminal=[*cargoes, *chart, *rule, game],
        )

    def when_to_stop(self) -> Table:
        """The short table that sums up the moves of the seat to move."""
        rules = self.question.setup.rules
        rows = [{left: rule} for left, rule in self.stops.items()]
        columns: dict[str, Sequence[Cell]] = {"Rolls left": list(self.stops)}
        columns["Stop on"] = [in_words(rules, row) for row in rows]
        keeps = [keep_words(rules, row) for row in rows]
        if rules.reroll != "both" and set(keeps) != {""}:
            columns["Otherwise"] = ["it depends on the dice" if k is None else k for k in keeps]
        caption = "When seat 1 stops" if self.chart else "When to stop"
        if rules.remembers:
            caption += f", {before_memory(rules)}"
        return table_of_columns(columns, caption)


def policy_table(
    question: Question, lefts: Sequence[int], solver: Solver = AFRESH, seat: int | None = None
) -> PolicyTable:
    """Solve a game and give its table. With a `seat`, from 1, the chart has only that seat."""
    setup = question.setup
    if not has_chart(setup) or seat == 1:
        return turn_table(question, lefts, solver.turn(setup))
    solved = solver.round(setup)
    if seat is None:
        return turn_table(question, lefts, solved.seat_turn(()), solved)
    chart = tuple(_later_seats(setup, solved, [seat - 1], lefts))
    return PolicyTable(question, (), FrozenDict(), solved.values()[seat - 1], chart)


def turn_table(
    question: Question,
    lefts: Sequence[int],
    turn: SeatTurn,
    whole_round: "SolvedRound | None" = None,
) -> PolicyTable:
    """The table of a solved turn. With the `whole_round`, the later seats get a chart too."""
    setup, values, rules = question.setup, MoveValues(turn), turn.turn.rules
    own, chart = _entry(setup, values, lefts), None
    if whole_round:
        chart = (own, *_later_seats(setup, whole_round, range(1, setup.players), lefts))
    positions = [decision(values, at) for left in track(lefts) for at in rules.positions(left)]
    positions.sort(key=lambda each: bool(each.position.memory))
    value = turn.expected(values.ways(rules.start))
    return PolicyTable(question, tuple(positions), own.thresholds, value, chart, own.stops)


def _entry(now: Setup, values: MoveValues, lefts: Sequence[int]) -> ChartEntry:
    """When the seat to move stops, for each number of rolls left in `lefts`."""
    rolls = values.turn.rules.rolls
    fitted = {left: fit_rules(values, left) for left in lefts if left < rolls}
    limits = FrozenDict({left: threshold for left, (threshold, _) in fitted.items()})
    stops = FrozenDict({left: rule for left, (_, rule) in fitted.items()})
    return ChartEntry(now.seat + 1, now.to_beat if now.scores else None, rolls, limits, stops, now)


def _later_seats(
    setup: Setup, solved: "SolvedRound", seats: Sequence[int], lefts: Sequence[int]
) -> Iterator[ChartEntry]:
    """The chart's entries for later `seats`, against each score that they can have to beat.

    In a game that has a chart, the other earlier scores change no move unless they are level with
    that one. So they are put as far from it as they can be.
    """
    far, by_leader = -1 if setup.goal.last_at_stake else 0, dict[int | None, list[Fraction]]()
    for score, used in solved.seat_turn(()).turn.outcomes:
        by_leader.setdefault(used, []).append(score)
    for seat in track(seats):
        for used, leaders in by_leader.items():
            later = setup._replace(leader_used=used).turn_rules.scores()
            for score in sorted({*leaders, *later}, key=setup.rules.merit):
                first = [score] if score in leaders else [leaders[far], score]
                now = setup._replace(scores=(*first, *[later[far]] * seat)[:seat], leader_used=used)
                if now.to_beat == score:
                    yield _entry(now, MoveValues(solved.seat_turn(now.scores, used)), lefts)


def _cargo_tables(policy: PolicyTable) -> Iterator[Table]:
    setup, seat = policy.question.setup, " for seat 1" if policy.chart else ""
    for _, same in groupby(sorted(policy.positions, key=_table_key), _table_key):
        positions = list(same)
        left, memory = positions[0].rolls_left, positions[0].position.memory_in_words()
        when = f"{rolls_left(left)}, {memory}" if memory else rolls_left(left)
        if not memory and policy.thresholds[left] is None and setup.rules.cargo_size == 2:
            yield _grid(setup.rules, positions, f"Best move{seat}, {when}")
        yield _values(setup, positions, f"{value_name(setup)}{seat}, {when}")


def _table_key(decision: Decision) -> tuple[bool, int, list[tuple[str, object]]]:
    """There is a table for each number of rolls left and each memory, those with none first."""
    memory = decision.position.memory
    return bool(memory), decision.rolls_left, list(memory.items())


def _grid(rules: Rules, positions: list[Decision], caption: str) -> Table:
    by_cargo = {position.cargo: position for position in positions}
    faces = range(1, rules.faces + 1)

    def cell(first: int, second: int) -> str:
        cargo = min(first, second), max(first, second)
        if is_level(by_cargo[cargo]):
            return "either"
        thrown = without(cargo, by_cargo[cargo].moves[0].keep)
        return "stop" if not thrown else "both" if len(thrown) == 2 else str(thrown[0])

    rows: list[list[Cell]] = [[a, *(cell(a, b) for b in faces)] for a in faces]
    return Table(["Cargo", *map(str, faces)], rows, f"{caption}: stop, or the die to re-roll")


def _values(setup: Setup, positions: list[Decision], caption: str) -> Table:
    """Cargoes of one total with the same advice and values share a row."""
    groups: dict[tuple[int, tuple[Cell, ...]], list[tuple[int, ...]]] = {}
    actions = ["stop", "reroll"] if len(positions[0].moves) > 1 else ["stop"]
    for position in positions:
        cargo, best = position.cargo or (), position.moves[0]
        values = position.best_by_action()
        name = move_name(cargo, best) + (" or re-roll" if is_level(position) else "")
        cells = [valued(setup, values[action]) for action in actions]
        groups.setdefault((sum(cargo), (name, *cells)), []).append(cargo)
    by_total = setup.rules.plays_by_total
    rows = [
        [total if by_total else cargo_names(setup.rules, cargoes), *cells]
        for (total, cells), alike in sorted(groups.items(), key=lambda group: group[0][0])
        for cargoes in in_rows(setup.rules, alike)
    ]
    columns = ["Cargo", "Best move", "Stop", "Re-roll" if by_total else "Best re-roll"]
    return Table(columns[: 2 + len(actions)], rows, caption)
