"""The seats of a round."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from solver.game.rules import Score
from solver.game.setup import Setup
from solver.game.styles import BEST
from solver.output.document import Block, Cell, Document, Number, Record, Table, say
from solver.output.wording import value_name
from solver.questions.round import RoundValues
from solver.report.views.phrases import assumed, score_name, valued


def view(result: RoundValues) -> Document:
    setup = result._asked.setup
    place = "last" if setup.goal.last_at_stake else "first"
    blocks: list[Block] = [seats(setup, result.values)]
    if not setup.goal.sums_cargo:
        chance = Number(result.tie, chance=True)
        blocks.append(say(f"The chance of a tie for {place} place is ", chance, "."))
    if setup.goal.ante:
        blocks.append(say("Antes still to be paid are counted; those in the pot already are not."))
    if setup.goal.is_mean and setup.rules.low:
        blocks.append(
            say("These means count a bust as 0.", hint="For the mean given a crew, ask odds.")
        )
    blocks.append(assumed(setup))
    tie: Record = {"tie": Number(result.tie)}
    return Document(blocks, result, lambda: (row | tie for row in seat_records(result.values)))


def seats(setup: Setup, values: Sequence[Fraction]) -> Table:
    """Each seat's value, beside what tells it from the others."""
    columns: dict[str, Sequence[Cell]] = {"Seat": range(1, setup.players + 1)}
    if set(setup.styles) != {BEST}:
        columns["Style"] = setup.styles
    if any(setup.standings):
        columns["Standing"] = list(map(total_cell, setup.standings))
    if setup.scores:
        columns["Score"] = [*map(score_name, setup.scores), *[""] * (setup.players - setup.seat)]
    columns[value_name(setup)] = [valued(setup, value) for value in values]
    return Table(list(columns), list(zip(*columns.values(), strict=True)))


def total_cell(total: Score) -> Cell:
    return int(total) if total.denominator == 1 else score_name(Fraction(total))


def seat_records(values: Sequence[Fraction]) -> Iterator[Record]:
    return ({"seat": seat, "value": Number(value)} for seat, value in enumerate(values, 1))
