"""The chances in a match, and the Admiral's choices."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import accumulate
from typing import cast

from solver.output.document import Bar, Block, Cell, Document, Number, Record, Table, say
from solver.output.wording import value_name
from solver.questions.match import AdmiralChoices, GridCell, MatchValues
from solver.report.views.phrases import assumed, valued
from solver.report.views.round import seat_records, seats, total_cell


def view(result: MatchValues | AdmiralChoices) -> Document:
    if isinstance(result, AdmiralChoices):
        return _admiral(result)
    if result.distribution:
        return _alone(result, result.distribution)
    setup = result._asked.setup
    blocks: list[Block] = [seats(setup, result.values)]
    if result.grid:
        blocks.append(_grid(result.grid))
    return Document([*blocks, assumed(setup)], result, lambda: seat_records(result.values))


def _alone(result: MatchValues, chances: Mapping[Fraction, Fraction]) -> Document:
    setup, tallest = result._asked.setup, max(chances.values())
    at_least = dict(zip(reversed(list(chances)), accumulate(reversed(list(chances.values())))))
    rows: list[list[Cell]] = [
        [
            total_cell(total),
            Number(chance, chance=True),
            Number(at_least[total], chance=True, bare=True),
            Bar(chance / tallest),
        ]
        for total, chance in chances.items()
    ]
    value = say(f"{value_name(setup)}: ", valued(setup, result.values[0]), tone="strong")
    table = Table(["Final total", "Chance", "Or more", ""], rows)

    def records() -> Iterator[Record]:
        for total, chance in chances.items():
            yield {"total": total, "chance": Number(chance), "at_least": Number(at_least[total])}

    return Document([value, table, assumed(setup)], result, records)


def _grid(grid: tuple[GridCell, ...]) -> Table:
    cells = {cell.won: Number(cell.value, chance=True, bare=True, places=1) for cell in grid}
    own, other = (sorted(set(side)) for side in zip(*cells, strict=True))
    rows: list[list[Cell]] = [[a, *(cells.get((a, b), "") for b in other)] for a in own]
    caption = "Seat 1's chance as it starts a round, by rounds won: its own down, seat 2's across"
    return Table(["Won", *map(str, other)], rows, caption)


def _admiral(result: AdmiralChoices) -> Document:
    setup, admiral = result._asked.setup, cast(int, result.settings["admiral"])
    ranked = sorted(
        result.choices, key=lambda c: (-c.value, (c.seat - admiral - 1) % setup.players)
    )
    best = ranked[0]
    rows: list[list[Cell]] = [
        [
            f"Seat {choice.seat}" + " (you)" * (choice.seat == admiral),
            setup.standings[choice.seat - 1],
            Number(choice.value, chance=True),
            "" if choice is best else Number(best.value - choice.value, chance=True),
        ]
        for choice in ranked
    ]
    verdict = (
        "Start the round yourself." if best.seat == admiral else f"Make seat {best.seat} start."
    )
    marked = range(sum(choice.best for choice in ranked))
    table = Table(["Starter", "Standing", "Your match chance", "Cost"], rows, marked=marked)

    def records() -> Iterator[Record]:
        return ({"seat": c.seat, "value": Number(c.value), "best": c.best} for c in result.choices)

    return Document([say(verdict, tone="strong"), table, assumed(setup)], result, records)
