"""table: what do I do with every cargo?"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING, Annotated, Unpack

from solver.answers import stopping
from solver.answers.chart import CARD_HEADER, CardEntry, card_blocks, card_records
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
from solver.answers.stopping import StopRules, Threshold, fit_rules
from solver.engine.seat_turn import MoveValues, SeatTurn
from solver.engine.solve import AFRESH, Solver
from solver.game.dice import without
from solver.game.frozen import FrozenDict
from solver.game.rules import BUST, Rules
from solver.game.setup import Setup
from solver.limits.progress import track
from solver.options.admit import admit_listing, listing_size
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
    return table_of(given, read_setup(given, fits=_fits))


def _fits(given: Given, setup: Setup) -> bool:
    _read_seat(given, setup)
    return listing_size(setup, None, len(read_rolls_left(given, setup, 1))).fits


def table_of(given: Given, setup: Setup, solver: Solver = AFRESH) -> "PolicyTable":
    setup = for_best_play(given, setup)
    lefts, seat = read_rolls_left(given, setup, 1), _read_seat(given, setup)
    admit_listing(setup, None, len(lefts))
    own = {"rolls_left": given.whole_or_none("rolls_left")} | ({"seat": seat} if seat else {})
    return policy_table(question_of("table", given, setup, **own), lefts, solver, seat)


def _read_seat(given: Given, setup: Setup) -> int | None:
    if setup.players == 1:
        given.drop_unused("without opponents", "seat", cure="play for --goal win with --players N")
    seat = given.whole_or_none("seat")
    if seat and seat > setup.players:
        raise given.refusal("seat", f"give a seat from 1 to {setup.players}.")
    if seat and seat != setup.seat + 1 and not has_card(setup):
        reason = f"seat {setup.seat + 1} is to move. Give the --scores of the seats before {seat}."
        raise given.refusal("seat", reason)
    return seat


@dataclass(frozen=True, repr=False)
class PolicyTable(Result):
    """The answer of `table`. `value` is that of the whole turn.

    A later `seat` has only its `card` and `value`, since its moves depend on the earlier scores.
    """

    positions: tuple[Decision, ...]
    thresholds: Mapping[int, Threshold | None]
    value: Fraction
    card: tuple[CardEntry, ...] | None = field(default=None, metadata=OPTIONAL)
    stops: StopRules = field(default=FrozenDict(), compare=False, metadata=INTERNAL)

    def headline(self) -> str:
        return f"{value_name(self.question.setup)} with best play: {cited(self.value)}"

    def document(self) -> Document:
        setup, card = self.question.setup, self.card or ()
        rule: list[Block] = [_summary(self)] if self.thresholds else []
        later = groupby((entry for entry in card if entry.seat > 1), lambda entry: entry.seat)
        chart = list(card_blocks(setup, {f"Seat {seat}": list(entries) for seat, entries in later}))
        if not rule and not chart:
            rule = [say("With one roll there is nothing to decide.", tone="strong")]
        cargoes, game = list(_cargo_tables(self)), assumed(setup, "" if card else whose_turn(setup))
        is_later_seat = card and card[0].seat > 1
        return Document(
            [*rule, *chart, *cargoes, game],
            self,
            lambda: card_records(card) if is_later_seat else move_records(self.positions),
            header=CARD_HEADER if is_later_seat else MOVE_HEADER,
            for_terminal=[*cargoes, *chart, *rule, game],
        )


def policy_table(
    question: Question, lefts: Sequence[int], solver: Solver = AFRESH, seat: int | None = None
) -> PolicyTable:
    """Solve a game and give its table. With a `seat`, from 1, the chart has only that seat."""
    setup = question.setup
    if not has_card(setup) or seat == 1:
        return turn_table(question, lefts, solver.turn(setup))
    solved = solver.round(setup)
    if seat is None:
        return turn_table(question, lefts, solved.seat_turn(()), solved)
    card = tuple(_later_seats(setup, solved, [seat - 1], lefts))
    return PolicyTable(question, (), FrozenDict(), solved.values()[seat - 1], card)


def has_card(setup: Setup) -> bool:
    """Whether the later seats are listed too, each by the score that it has to beat."""
    by_place = not (setup.goal.solo or setup.goal.sums_cargo)
    return by_place and not setup.scores and setup.lookahead.whole_round


def turn_table(
    question: Question,
    lefts: Sequence[int],
    turn: SeatTurn,
    whole_round: "SolvedRound | None" = None,
) -> PolicyTable:
    """The table of a solved turn. With the `whole_round`, the later seats get a chart too."""
    setup, values, rules = question.setup, MoveValues(turn), turn.turn.rules
    own, card = _entry(setup, values, lefts), None
    if whole_round:
        card = (own, *_later_seats(setup, whole_round, range(1, setup.players), lefts))
    positions = [decision(values, at) for left in track(lefts) for at in rules.positions(left)]
    positions.sort(key=lambda each: bool(each.position.memory))
    value = turn.expected(values.ways(rules.start))
    return PolicyTable(question, tuple(positions), own.thresholds, value, card, own.stops)


def _entry(now: Setup, values: MoveValues, lefts: Sequence[int]) -> CardEntry:
    """When the seat to move stops, for each number of rolls left in `lefts`."""
    rolls = values.turn.rules.rolls
    fitted = {left: fit_rules(now, values, left) for left in lefts if left < rolls}
    limits = FrozenDict({left: threshold for left, (threshold, _) in fitted.items()})
    stops = FrozenDict({left: rule for left, (_, rule) in fitted.items()})
    return CardEntry(now.seat + 1, now.scores[0] if now.scores else None, rolls, limits, stops, now)


def _later_seats(
    setup: Setup, solved: "SolvedRound", seats: Sequence[int], lefts: Sequence[int]
) -> Iterator[CardEntry]:
    """The chart's entries for later `seats`, against each score that seat 1 can make.

    The players in between are taken to have busts, or under `avoid-last` the best score there is,
    so that only the score of seat 1 matters.
    """
    outcomes = solved.seat_turn(()).turn.outcomes
    best_score = cache(lambda rules: rules.scores()[-1])
    for seat in track(seats):
        for score, used in outcomes:
            rules = setup.rules._replace(rolls=used or setup.rules.rolls)
            others = best_score(rules) if setup.goal.last_at_stake else BUST
            if setup.goal.last_at_stake and rules.merit(score) > rules.merit(others) and seat > 1:
                continue  # a bonus that only the leader can get is never the worst of two scores
            now = setup._replace(scores=(score, *[others] * (seat - 1)), leader_used=used)
            yield _entry(now, MoveValues(solved.seat_turn(now.scores, used)), lefts)


def _summary(policy: PolicyTable) -> Table:
    rules = policy.question.setup.rules
    columns: dict[str, Sequence[Cell]] = {"Rolls left": list(policy.stops)}
    columns["Stop on"] = [stopping.long_words(rules, rule) for rule in policy.stops.values()]
    keeps = [stopping.otherwise(rules, rule) for rule in policy.stops.values()]
    if any(keeps) and rules.reroll != "both":
        columns["Otherwise"] = keeps
    caption = "When seat 1 stops" if policy.card else "When to stop"
    if rules.remembers:
        caption += f", {before_memory(rules)}"
    return table_of_columns(columns, caption)


def _cargo_tables(policy: PolicyTable) -> Iterator[Table]:
    setup, seat = policy.question.setup, " for seat 1" if policy.card else ""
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
        values: dict[str, Fraction] = {move.action: move.value for move in reversed(position.moves)}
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
