"""Games side by side."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import isqrt

from solver.game.goals import Target
from solver.game.setup import Setup
from solver.numerals import decimal
from solver.output.document import Block, Cell, Document, Number, Record, Table, say
from solver.output.wording import value_name
from solver.questions.compare import ComparedRow, Comparison
from solver.questions.table import StopRules, Threshold
from solver.report.views import stopping
from solver.report.views.phrases import valued

_PLACES = 4


def view(result: Comparison) -> Document:
    rows, columns = result.rows, _columns(result)
    blocks: list[Block] = [Table(list(columns), list(zip(*columns.values())), title(result))]
    if any(len(row.values or ()) > 1 for row in rows):
        blocks.append(_by_seat(result))
    blocks += map(say, _legend(rows))
    blocks.append(say(f"{result._assumed()}.", tone="quiet", hint=_hint(result)))
    return Document(blocks, result, lambda: map(_record, rows))


def option_name(result: Comparison) -> str:
    return result.vary.replace("-", " ").capitalize()


def title(result: Comparison) -> str:
    seats = {row._setup.seat + 1 for row in result.rows if row._setup.players > 1}
    whose = "One turn" if not seats else "The next turn" if seats != {1} else "Seat 1's turn"
    if result.vary in ("variant", "style"):
        return f"{whose}, {'in' if result.vary == 'style' else 'under'} each {result.vary}"
    return f"{whose}, for each value of {result.vary}"


def any_low(rows: Sequence[ComparedRow]) -> bool:
    """Under `low`, counting a bust as 0 would flatter it, so figures are given a crew."""
    return any(row._setup.rules.low for row in rows)


def any_styled(rows: Sequence[ComparedRow]) -> bool:
    return any(not row._setup.style.plays_for_goal for row in rows)


def goal_name(rows: Sequence[ComparedRow]) -> str | None:
    """What the rows' values are, unless they are only their means."""
    if all(row._setup.goal.is_mean for row in rows):
        return None
    if all(isinstance(row._setup.goal, Target) for row in rows) and len(_measures(rows)) > 1:
        return "Chance of the target"
    return "Value" if len(_measures(rows)) > 1 else value_name(rows[0]._setup)


def _measures(rows: Sequence[ComparedRow]) -> set[str]:
    return {value_name(row._setup) for row in rows}


def loss(row: ComparedRow, given_crew: bool) -> Fraction:
    return row.loses / row.crew if given_crew and row._setup.goal.is_mean else row.loses


def _columns(result: Comparison) -> dict[str, list[Cell]]:
    rows, low = result.rows, any_low(result.rows)
    columns: dict[str, list[Cell]] = {option_name(result): [row.name for row in rows]}
    if (goal := goal_name(rows)) == "Value":
        columns["Measure"] = [value_name(row._setup) for row in rows]
    if goal:
        columns[goal] = [valued(row._setup, row.value, bare=True) for row in rows]
    columns["Crew"] = [Number(row.crew, chance=True, bare=True) for row in rows]
    means = [row.mean_given_crew if low else row.mean for row in rows]
    columns["Mean given a crew" if low else "Mean"] = [Number(mean, bare=True) for mean in means]
    columns["Spread"] = [_spread(row, low) for row in rows]
    columns["Stops on"] = [stopping.listing(row._setup.rules, _choices(row)) for row in rows]
    if any_styled(rows):
        columns["Cost"] = [valued(row._setup, loss(row, low), bare=True) for row in rows]
    return columns


def _choices(row: ComparedRow) -> StopRules:
    return row._stops if row._setup.rules.has_choices else {}


def _spread(row: ComparedRow, given_crew: bool) -> str:
    """The standard deviation is text, for it has no fraction to show."""
    variance = row.variance
    if given_crew:
        variance = (variance + row.mean**2) / row.crew - row.mean_given_crew**2
    scale = 10 ** (_PLACES + 1)
    return decimal(Fraction(isqrt(int(variance * scale**2)), scale), _PLACES)


def _by_seat(result: Comparison) -> Table:
    tables = [(row.name, row._setup, row.values) for row in result.rows if row.values]
    return seats_table(option_name(result), tables, f"{goal_name(result.rows)}, by seat")


def seats_table(
    heading: str, tables: Sequence[tuple[Cell, Setup, Sequence[Fraction]]], caption: str
) -> Table:
    """A row of values for each table, which need not be equally large."""
    seats = range(max(len(values) for _, _, values in tables))
    rows: list[list[Cell]] = [
        [name, *(valued(setup, values[s], bare=True) if s < len(values) else "" for s in seats)]
        for name, setup, values in tables
    ]
    return Table([heading, *(f"Seat {seat + 1}" for seat in seats)], rows, caption)


def _legend(rows: Sequence[ComparedRow]) -> Iterator[str]:
    given = ", given a crew" * any_low(rows)
    yield f"Crew is the chance of a crew. Spread is the score's standard deviation{given}."
    rules = [rule for row in rows for rule in _choices(row).values()]
    if rules:
        yield "Stops on is the worst total to stop on, with 1 roll left, then 2, and so on."
    if any(row._setup.rules.locks for row in rows):
        yield "Where kept dice are locked, that is for a cargo with none locked yet."
    yield from stopping.special_key(rules, "better")
    if any_styled(rows):
        yield "Cost is what the style gives up against best play in that seat."


def _hint(result: Comparison) -> str:
    if result.vary != "variant":
        return ""
    return "To compare something else, add --vary, as in --vary rolls=1..5."


def threshold_record(rule: Threshold | None) -> Record:
    return {"on": rule.on, "stop_at": rule.stop_at} if rule else {"on": None, "stop_at": None}


def _record(row: ComparedRow) -> Record:
    exact = "crew", "mean", "mean_given_crew", "variance", "value", "loses"
    record: Record = {"name": row.name, "goal": row._setup.goal.name}
    record |= {name: Number(getattr(row, name)) for name in exact}
    for left, rule in row.thresholds.items():
        record |= {f"{key}_{left}": value for key, value in threshold_record(rule).items()}
    return record | {f"seat_{n}": Number(value) for n, value in enumerate(row.values or (), 1)}
