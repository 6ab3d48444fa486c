"""The policy as a heat map: the best move, and by how much stopping beats re-rolling."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction

from solver.answers.moves import Decision, is_level
from solver.answers.phrases import rolls_left
from solver.answers.stopping import clauses
from solver.answers.table import PolicyTable
from solver.game.dice import without
from solver.game.rules import Cargo, Rules
from solver.game.setup import Setup
from solver.output.wording import capitalised, value_name
from solver.plots.charts import Heat, Picture, Tile, axis, size
from solver.plots.pictures import assumed

_MOST_PANELS = 6

Places = Callable[[Cargo, int], Iterable[tuple[int, int]]]  # the cells of a cargo, by rolls left


def policy(table: PolicyTable) -> Picture:
    setup, lefts = table.question.setup, list(table.thresholds)
    rules, caption = setup.rules, " ".join([assumed(setup), *_colour_key(table)])
    moves_differ = not all(map(is_level, table.positions))
    if _by_total(rules):
        rows = range(lefts[0], lefts[-1] + 1)
        tiles = _tiles(setup, table.positions, lambda cargo, left: [(sum(cargo), left)])
        panels = [Heat("Cargo total", "Rolls left", rules.totals, rows, tiles)]
    else:
        shown = lefts if len(lefts) <= _MOST_PANELS else [*lefts[: _MOST_PANELS - 1], lefts[-1]]
        panels = [_by_dice(table, left) for left in shown]
        if rules.locks:
            caption += " No die is locked yet."
        if moves_differ:
            caption += _cell_key(rules)
        if shown != lefts:
            caption += " Not every number of rolls left is shown."
    scale = ""
    if rules.has_choices and moves_differ:
        scale = axis(f"Gain by stopping: {value_name(setup).lower()}", setup.goal.is_chance)
    return Picture("The best move", caption, tuple(panels), scale)


def _colour_key(table: PolicyTable) -> Iterator[str]:
    """How to read the colours, and where all moves are equal."""
    rules, level = table.question.setup.rules, list(map(is_level, table.positions))
    if not all(level):
        yield "Stop on dark cells, and re-roll on light ones."
        if any(level):
            yield "On grey cells, stopping and re-rolling are equally good."
    else:
        yield "Stopping and re-rolling are equally good everywhere."
    if any(rule.all_equal or rule.kind == "needs" for rule in table.stops.values()):
        yield f"{capitalised(clauses(rules, table.stops))}."


def _by_total(rules: Rules) -> bool:
    return rules.plays_by_total or rules.cargo_size == 1


def _cell_key(rules: Rules) -> str:
    if rules.cargo_size == 2:
        return " A light cell says what to re-roll."
    return (
        " A cell says how many dice to re-roll. If it stands for several cargoes, it has all their "
        "moves and their average colour."
    )


def _by_dice(table: PolicyTable, left: int) -> Heat:
    """The panel for one number of rolls left, where the total does not settle the move.

    A cargo of two dice has an axis for each die. Larger ones go by total and worst die.
    """
    setup = table.question.setup
    rules, faces = setup.rules, range(1, setup.rules.faces + 1)
    positions = [position for position in table.positions if position.rolls_left == left]
    positions = [position for position in positions if not position.locked]
    if rules.cargo_size == 2:
        tiles = _tiles(setup, positions, lambda c, _: {(c[0], c[1]), (c[1], c[0])})
        return Heat("One cargo die", "The other die", faces, faces, tiles, rolls_left(left))
    tiles = _tiles(setup, positions, lambda cargo, _: [(sum(cargo), rules.worst_die(cargo))])
    return Heat("Cargo total", "Worst die", rules.totals, faces, tiles, rolls_left(left))


def _tiles(setup: Setup, positions: Sequence[Decision], places: Places) -> tuple[Tile, ...]:
    cells: dict[tuple[int, int], list[Decision]] = {}
    for position in positions:
        for place in places(position.cargo or (), position.rolls_left):
            cells.setdefault(place, []).append(position)
    return tuple(_tile(setup, place, cells[place]) for place in sorted(cells))


def _tile(setup: Setup, place: tuple[int, int], alike: Sequence[Decision]) -> Tile:
    gain = sum((_gain(setup, position) for position in alike), Fraction(0)) / len(alike)
    moves = ",".join(sorted({_move_label(setup.rules, position) for position in alike}))
    return Tile(*place, size(gain, setup.goal.is_chance), moves, all(map(is_level, alike)))


def _gain(setup: Setup, position: Decision) -> Fraction:
    """How much better stopping is than the best re-roll."""
    best = {move.action: move.value for move in reversed(position.moves)}
    gain = best["stop"] - best.get("reroll", best["stop"])
    return gain * setup.goal.sign(setup.rules)


def _move_label(rules: Rules, position: Decision) -> str:
    thrown = without(position.cargo or (), position.moves[0].keep)
    if is_level(position):
        return "either" if rules.cargo_size <= 2 else "="
    if _by_total(rules):
        return "roll" if thrown else "stop"
    if rules.cargo_size > 2:
        return str(len(thrown))
    return "stop" if not thrown else "both" if len(thrown) == 2 else f"the {thrown[0]}"
