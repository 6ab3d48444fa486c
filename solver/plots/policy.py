"""The policy as a heat map: the best move, and by how much stopping beats re-rolling. A style's
map has the style's own moves instead."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from solver.answers.moves import Decision, Move, is_level
from solver.answers.phrases import rolls_left
from solver.answers.table import PolicyTable
from solver.engine.seat_turn import SeatTurn
from solver.game.dice import without
from solver.game.rules import Cargo, Rules
from solver.game.setup import Setup
from solver.output.wording import value_name
from solver.plots.model import Heat, Picture, Tile, axis, size
from solver.plots.pictures import assumed

_MOST_PANELS = 6
_COLOURS = "Stop on dark cells, and re-roll on light ones."
_GREY = "On grey, either will do."
_OF_TWO_DICE = "A light cell names the dice to throw."
_OF_MORE_DICE = "A cell says how many dice its cargoes re-roll, and has their average colour."


class _Shown(NamedTuple):
    """The move that is drawn for a position. A `shade` above 0 is dark, for stopping."""

    position: Decision
    move: Move
    shade: Fraction
    is_level: bool = False


Places = Callable[[Cargo, int], Iterable[tuple[int, int]]]  # the cells of a cargo, by rolls left


def policy(table: PolicyTable, about: str = "") -> Picture:
    """`about` begins the caption, in place of the settings of the game."""
    setup = table.question.setup
    shown = [_Shown(at, at.moves[0], _gain(setup, at), is_level(at)) for at in table.positions]
    panels, remarks = _panels(setup, shown, by_total=setup.rules.plays_by_total)
    key, scale = ["Stopping and re-rolling are equally good everywhere."], ""
    if not all(each.is_level for each in shown):
        key = [_COLOURS, _GREY] if any(each.is_level for each in shown) else [_COLOURS]
        if setup.rules.has_choices:
            scale = axis(f"Gain by stopping: {value_name(setup).lower()}", setup.goal.is_chance)
    caption = " ".join([about or assumed(setup), *key, *remarks])
    return Picture("The best move", caption, panels, scale)


def style_policy(table: PolicyTable, seat: SeatTurn) -> Picture:
    """The moves of the mover's style. `table` has the value of every move of that seat's turn."""
    setup, shown = table.question.setup, []
    for at in table.positions:
        keep = seat.turn.move(seat.policy.moves, at.position)
        move = next(move for move in at.moves if move.kept == keep)
        shown.append(_Shown(at, move, Fraction(1 if move.action == "stop" else -1)))
    panels, remarks = _panels(setup, shown, setup.rules.plays_by_total and _go_by_total(shown))
    if not all(each.move.best or each.position.locked for each in shown):
        remarks.insert(0, "A star marks a move that is not the best.")
    caption = " ".join([assumed(setup), _COLOURS, *remarks])
    return Picture(f"The moves of the style {setup.style}", caption, panels)


def _go_by_total(shown: Sequence[_Shown]) -> bool:
    """Whether cargoes of one total all stop, or all re-roll."""
    moves = {(sum(s.position.cargo or ()), s.position.rolls_left, s.move.action) for s in shown}
    return len(moves) == len({(total, left) for total, left, _ in moves})


def _panels(
    setup: Setup, shown: Sequence[_Shown], by_total: bool
) -> tuple[tuple[Heat, ...], list[str]]:
    """The heat maps, and how to read them. With `by_total`, a cargo's total settles its move."""
    rules, lefts = setup.rules, sorted({each.position.rolls_left for each in shown})
    if by_total or rules.cargo_size == 1:
        tiles = _tiles(setup, shown, lambda cargo, left: [(sum(cargo), left)], by_total=True)
        rows = range(lefts[0], lefts[-1] + 1)
        return (Heat("Cargo total", "Rolls left", rules.totals, rows, tiles),), []
    drawn = lefts if len(lefts) <= _MOST_PANELS else [*lefts[: _MOST_PANELS - 1], lefts[-1]]
    remarks = ["No die is locked yet."] if rules.locks else []
    if not all(each.is_level for each in shown):
        remarks.append(_OF_TWO_DICE if rules.cargo_size == 2 else _OF_MORE_DICE)
    if drawn != lefts:
        remarks.append("Not every number of rolls left is shown.")
    return tuple(_by_dice(setup, shown, left) for left in drawn), remarks


def _by_dice(setup: Setup, shown: Sequence[_Shown], left: int) -> Heat:
    """The panel for one number of rolls left, where the total does not settle the move.

    A cargo of two dice has an axis for each die. Larger ones go by total and worst die.
    """
    rules, faces = setup.rules, range(1, setup.rules.faces + 1)
    shown = [s for s in shown if s.position.rolls_left == left and not s.position.locked]
    if rules.cargo_size == 2:
        tiles = _tiles(setup, shown, lambda c, _: {(c[0], c[1]), (c[1], c[0])})
        return Heat("One cargo die", "The other die", faces, faces, tiles, rolls_left(left))
    tiles = _tiles(setup, shown, lambda cargo, _: [(sum(cargo), rules.worst_die(cargo))])
    return Heat("Cargo total", "Worst die", rules.totals, faces, tiles, rolls_left(left))


def _tiles(
    setup: Setup, shown: Sequence[_Shown], places: Places, by_total: bool = False
) -> tuple[Tile, ...]:
    cells: dict[tuple[int, int], list[_Shown]] = {}
    for each in shown:
        for place in places(each.position.cargo or (), each.position.rolls_left):
            cells.setdefault(place, []).append(each)
    return tuple(_tile(setup, place, cells[place], by_total) for place in sorted(cells))


def _tile(setup: Setup, place: tuple[int, int], alike: Sequence[_Shown], by_total: bool) -> Tile:
    shade = sum((each.shade for each in alike), Fraction(0)) / len(alike)
    moves = ",".join(sorted({_move_label(setup.rules, each, by_total) for each in alike}))
    star = "" if all(each.move.best for each in alike) else "*"
    level = all(each.is_level for each in alike)
    return Tile(*place, size(shade, setup.goal.is_chance), moves + star, level)


def _gain(setup: Setup, position: Decision) -> Fraction:
    """How much better stopping is than the best re-roll."""
    best = {move.action: move.value for move in reversed(position.moves)}
    return (best["stop"] - best.get("reroll", best["stop"])) * setup.goal.sign(setup.rules)


def _move_label(rules: Rules, shown: _Shown, by_total: bool) -> str:
    thrown = without(shown.position.cargo or (), shown.move.keep)
    if shown.is_level:
        return "either" if rules.cargo_size <= 2 and not by_total else "="
    if by_total:
        return "roll" if thrown else "stop"
    if rules.cargo_size > 2:
        return str(len(thrown))
    return "stop" if not thrown else "both" if len(thrown) == 2 else f"the {thrown[0]}"
