"""The picture of a race between two players."""

from collections.abc import Callable
from math import nan

from solver.answers.phrases import rolls_left
from solver.output.wording import in_words
from solver.questions.race import Cells, Race, RaceCell
from solver.report.plots.charts import Map, Picture

_SEATS = "You start the round", "You end the round"


def race_picture(race: Race, left: int) -> Picture:
    """`left` is the number of rolls left that the thresholds are for."""
    setup, panels = race._asked.setup, []
    totals = setup.rules.totals
    for name, cells in zip(_SEATS, race.seats, strict=True):
        stops = _grid(cells, lambda cell: cell.stops_at[left - 1] if cell.ways else nan)
        highest = max(totals[-1], *(cell.stops_at[left - 1] for cell in cells.values()))
        scale = f"Stop on this total or more, {rolls_left(left)}"
        panels.append(_map(f"{name}: when to stop", scale, stops, range(totals[0], highest + 1)))
        chances = _grid(cells, lambda cell: 100 * cell.ways / cell.unit)
        panels.append(_map(f"{name}: your chance", "Match chance (%)", chances, None))
    remarks = [
        f"{in_words(setup)}. Totals are those before your turn.",
        "Past the dashed line your rival has finished, and in the blank corner you cannot catch up."
        * setup.finish_round,
        "Some cargoes below the threshold may stop too." * (not setup.rules.plays_by_total),
        "Your rival has left you every roll." * setup.leader_sets_rolls,
    ]
    caption = " ".join(filter(None, remarks))
    return Picture("A race for cargo, by both totals", caption, tuple(panels))


def _grid(cells: Cells, value: Callable[[RaceCell], float]) -> tuple[tuple[float, ...], ...]:
    rows, columns = max(cells)
    return tuple(
        tuple(value(cells[own, rival]) for rival in range(columns + 1)) for own in range(rows + 1)
    )


def _map(title: str, scale: str, grid: tuple[tuple[float, ...], ...], steps: range | None) -> Map:
    return Map("Your rival's total", "Your total", grid, title, scale, steps)
