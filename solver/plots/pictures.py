"""The pictures of a distribution, the seats, a comparison, a match's chances and a policy."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from solver.answers import compare
from solver.answers.compare import Comparison
from solver.answers.moves import Decision, Move, is_level
from solver.answers.odds import Odds
from solver.answers.phrases import rolls_left, score_name
from solver.answers.table import PolicyTable
from solver.engine.seat_turn import SeatTurn
from solver.game.dice import without
from solver.game.rules import Cargo, Rules
from solver.game.setup import Setup
from solver.numerals import listed
from solver.output.wording import in_words, value_name
from solver.plots.model import Bars, Heat, Lines, Picture, Tile, axis, mark, size
from solver.reviews.record import PlayRecord

_MOST_PANELS = 6
_COLOURS = "Stop on dark cells, and re-roll on light ones."
_GREY = "On grey, either will do."
_OF_TWO_DICE = "A light cell names the dice to throw."
_OF_MORE_DICE = "A cell says how many dice its cargoes re-roll, and has their average colour."


def _assumed(setup: Setup) -> str:
    seat = f" Seat {setup.seat + 1} is to move." if setup.players > 1 else ""
    return f"{in_words(setup)}.{seat}"


def distribution(odds: Odds, places: int = 1) -> Picture:
    """`places` are the decimal places of the percentages on the bars."""
    chances = sorted(odds.distribution.items())
    marks = tuple(mark(score_name(score), chance, True, places) for score, chance in chances)
    title, bars = "How the turn ends", Bars("scores", "Score", "Chance (%)", marks)
    return Picture(title + _start_in_words(odds), _assumed(odds.question.setup), (bars,))


def _start_in_words(odds: Odds) -> str:
    """`, with 6 set aside and 2 rolls left`, or nothing for the odds of a whole turn."""
    own = odds.question.own
    parts = []
    if cargo := own.get("cargo"):
        parts.append(f"a cargo of {listed(cargo if isinstance(cargo, tuple) else [cargo])}")
    if isinstance(held := own.get("held"), tuple):
        parts.append(f"{listed(held) or 'nothing'} set aside")
    if isinstance(left := own.get("rolls_left"), int):
        parts.append(rolls_left(left))
    return f", with {' and '.join(parts)}" if parts else ""


def seats(
    setup: Setup, values: Sequence[Fraction], name: str, places: int | None = None
) -> Picture:
    """The value of each seat, which `name` says in words. Figures get so many decimal `places`."""
    chance = setup.goal.is_chance
    marks = tuple(mark(str(seat), value, chance, places) for seat, value in enumerate(values, 1))
    panel = Bars("seats", "Seat", axis(name, chance), marks)
    caption = f"{in_words(setup)}. The dashed line is the average seat."
    return Picture(f"{name}, by seat", caption, (panel,))


def comparison(result: Comparison) -> Picture:
    rows, low = result.rows, compare.any_low(result.rows)
    is_chance = all(row.setup.goal.is_chance for row in rows)

    def bars(name: str, values: Iterable[Fraction], chance: bool) -> Bars:
        marks = tuple(mark(row.name, value, chance) for row, value in zip(rows, values))
        return Bars("rows", axis(name, chance), result.vary.replace("-", " ").capitalize(), marks)

    goal, is_styled = compare.goal_name(rows), compare.any_styled(rows)
    panels = [bars(goal, (row.value for row in rows), is_chance)] if goal else []
    means = (row.mean_given_crew if low else row.mean for row in rows)
    panels.append(bars("Mean given a crew" if low else "Mean score", means, False))
    if is_styled:
        costs = (compare.loss(row, low) for row in rows)
        panels.append(bars("Cost against best play", costs, is_chance))
    if len({row.crew for row in rows}) > 1 or not is_styled:
        panels.append(bars("Chance of a crew", (row.crew for row in rows), True))
    return Picture(compare.title(result), f"{result.assumed()}.", tuple(panels))


def chances(setup: Setup, record: PlayRecord, values: Sequence[Sequence[Fraction]]) -> Picture:
    """`values` are by player, before each turn and after the last."""
    name, is_chance = value_name(setup), setup.goal.is_chance
    series = tuple(
        (player, tuple(size(value, is_chance) for value in own))
        for player, own in zip(record.names, zip(*values))
    )
    rounds = tuple(n for n, turn in enumerate(record.turns) if n and not turn.start.progress.scores)
    span = (-2, 102) if is_chance else ()
    panel = Lines("Turns played", axis(name, is_chance), series, rounds, span)
    caption = f"{in_words(setup)}."
    if setup.players > 1:
        caption += " Dotted lines part the rounds."
    return Picture(f"{name}, turn by turn", caption, (panel,))


# The policy as a heat map: the best move, and by how much stopping beats re-rolling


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
    caption = " ".join([about or _assumed(setup), *key, *remarks])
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
    caption = " ".join([_assumed(setup), _COLOURS, *remarks])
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
    best = position.best_by_action()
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
